"""What a metric is, and what it is computed from: many sets of predictions at once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Targets
from aliquot.chemometrics.schemas.request import Task
from aliquot.phrases import figure, percent

Source = Literal["training", "cv", "test"]
"""Rows that a model was fitted to, that folds left out, or that were held out or came later."""


@dataclass(frozen=True, eq=False)
class ClassSets:
    """Predicted classes. A prediction of -1, no class, is wrong and is no false positive."""

    true: Indices
    predicted: Indices
    scores: Floats
    sets: Indices
    """The fold or repeat of each row."""

    def _tally(self, codes: Indices, weights: Targets) -> Floats:
        n_classes = self.scores.shape[1]
        size = (self.sets.max() + 1) * n_classes
        counts = np.bincount(self.sets * n_classes + codes, weights, size)
        return counts.reshape(-1, n_classes).astype(float)

    @cached_property
    def actual(self) -> Floats:
        """(sets, K) The rows of each class."""
        return self._tally(self.true, np.ones(len(self.true)))

    @cached_property
    def assigned(self) -> Floats:
        """(sets, K) The rows assigned to each class."""
        return self._tally(np.maximum(self.predicted, 0), self.predicted >= 0)

    @cached_property
    def correct(self) -> Floats:
        """(sets, K) The rows that are both."""
        return self._tally(self.true, self.true == self.predicted)

    @cached_property
    def n(self) -> Floats:
        return np.bincount(self.sets).astype(float)

    def given_two_classes(self, values: Floats) -> Floats:
        """NaN for the sets of a single class."""
        return np.where(np.count_nonzero(self.actual, axis=1) > 1, values, np.nan)


@dataclass(frozen=True, eq=False)
class QuantitySets:
    true: Floats
    predicted: Floats
    sets: Indices
    """The fold or repeat of each row."""

    def mean(self, values: Floats) -> Floats:
        """(sets,) From a value per row."""
        return np.asarray(np.bincount(self.sets, values) / np.bincount(self.sets), dtype=float)

    def variance(self, values: Floats) -> Floats:
        # Taking off a value of the set first makes the variance of equal values exactly zero.
        shifted = values - values[np.unique(self.sets, return_index=True)[1]][self.sets]
        return self.mean((shifted - self.mean(shifted)[self.sets]) ** 2)

    @cached_property
    def errors(self) -> Floats:
        return self.predicted - self.true


Sets = TypeVar("Sets", ClassSets, QuantitySets)


@dataclass(frozen=True)
class Metric(Generic[Sets]):
    task: ClassVar[Task]
    key: str
    label: str
    help: str
    compute: Callable[[Sets], Floats]
    """A value per set, NaN where the set cannot define it."""
    is_share: bool = False
    """It lies between 0 and 1, and is shown as a percentage."""
    decimals: int | None = None
    """By default, three significant digits."""
    ranks_models: bool = False
    """Tuning, the feature curve and comparisons go by it."""
    training_key: str | None = None
    """Its name for training rows, if it has another there."""
    set_labels: Mapping[Source, str] = field(default_factory=dict, compare=False)
    """What chemists call it on each kind of rows."""

    @classmethod
    def named(cls, label: str, **traits: Any) -> Callable[[Callable[[Sets], Floats]], Self]:
        """Makes a function a metric, with its name as the key and its docstring as the help."""
        return lambda f: cls(f.__name__, label, " ".join((f.__doc__ or "").split()), f, **traits)

    def label_on(self, source: Source) -> str:
        return self.set_labels.get(source, self.label)

    def show(self, value: float) -> str:
        if self.is_share:
            return percent(value)
        return figure(value) if self.decimals is None else f"{value:z.{self.decimals}f}"


class ClassMetric(Metric[ClassSets]):
    task = "classification"


class QuantityMetric(Metric[QuantitySets]):
    task = "regression"
