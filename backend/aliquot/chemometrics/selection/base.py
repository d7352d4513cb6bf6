"""What a selector must provide: given a training fold, a mask for each number of features."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask, members_of
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.selection.plain import SelectWholeSensors
from aliquot.chemometrics.selection.units import Units


@dataclass(frozen=True)
class Context:
    """What a selector knows beside the training rows."""

    features: Signals
    """The names and positions that the recipe leaves."""
    n_classes: int
    """0 for a quantity."""
    seed: int
    units: Units
    """What `k` counts."""

    @property
    def has_classes(self) -> bool:
        return self.n_classes > 0

    @property
    def sets(self) -> dict[str, Any]:
        """The units as a `SelectInTurn` takes them: in runs, which keeps a script short."""
        if self.units.noun == "feature":
            return {}
        codes = self.units.of_feature
        starts = np.flatnonzero(np.diff(codes, prepend=-1))
        return {"sets": codes[starts], "sizes": np.diff(starts, append=len(codes))}


@dataclass(frozen=True, eq=False)
class Chosen:
    mask: Mask
    """(B, p)"""
    merit: Floats
    """(B, p) Results list the chosen features from the highest down."""
    order: Indices | None = None
    """(B, features) Given where every larger choice starts with these, and all are equally many."""

    def by_width(self) -> list[tuple[Indices, Indices]]:
        """The labellings that keep equally many features, and those (labellings, k) in order."""
        if self.order is not None:
            return [(np.arange(len(self.order)), np.sort(self.order, axis=1))]
        teams = members_of(np.count_nonzero(self.mask, axis=1))
        columns = (np.flatnonzero(self.mask[team]) % self.mask.shape[1] for team in teams)
        return [(t, own.reshape(len(t), -1)) for t, own in zip(teams, columns, strict=True)]

    @property
    def ranking(self) -> Indices:
        """Under the first labelling, best first."""
        columns = np.flatnonzero(self.mask[0])
        return columns[np.argsort(-self.merit[0, columns], kind="stable")]


def take_first(order: Indices, units: Units, sizes: Sequence[int]) -> list[Chosen]:
    """For each size, from units (B, at least the largest size) that are listed best first."""
    merit = np.full((len(order), len(units)), -np.inf)
    np.put_along_axis(merit, order, -np.arange(order.shape[1]), axis=1)
    merit = merit if units.noun == "feature" else merit[:, units.of_feature]
    members, is_real = units.members
    if not is_real.all():
        return [Chosen(merit > -k, merit) for k in sizes]
    features = members[order].reshape(len(order), -1)
    return [Chosen(merit > -k, merit, features[:, : k * members.shape[1]]) for k in sizes]


class Selector(ABC):
    name: str
    label: str
    help: str
    keeps_exactly_k = False
    """Of the units. Otherwise it may round up, and gets one labelling at a time."""
    knows_units = False
    """Its reference keeps whole units by itself, and it builds on what it has already chosen."""
    has_own_units = False
    """It cuts the features into units itself, and judges a unit as a whole."""
    holds_rows_out = False
    """Its reference's `fit` then takes `groups`, a code for each independent sample."""
    most_tuned = 200
    """The largest `k` that is tried by default."""

    @abstractmethod
    def reference(self, k: int, context: Context) -> Estimator:
        """A plain scikit-learn selector of at least `k` features, with merits in `scores_`."""

    @abstractmethod
    def sentence(self, context: Context) -> str:
        """Completes "The 10 features ... were selected"."""

    def units(self, features: Signals, n_intervals: int | None) -> Units:
        """What it keeps or drops, unless sensors are asked for. It may refuse the table."""
        return Units.single(features.names)

    def estimator(self, k: int, context: Context) -> Estimator:
        """The reference, made to keep whole sensors where that is asked."""
        if self.knows_units or context.units.noun == "feature":
            return self.reference(k, context)
        return SelectWholeSensors(self.reference(k, context), k, **context.sets)

    def seconds(self, n_rows: int, n_features: int, n_classes: int, k: int, n_units: int) -> float:
        """Roughly, on one core, for one fold and labelling."""
        return n_features * (6e-8 + 1e-10 * max(1, n_classes) * n_rows)

    def choose(
        self, stack: FoldStack, labels: Labels, sizes: Sequence[int], context: Context
    ) -> list[Chosen]:
        """For a single fold, and each of the rising `sizes`. Override it to share work."""
        X, y = stack.matrix(0) + stack.offset[0], labels.training(stack, 0, 0)
        groups = {"groups": labels.groups[stack.training_rows(0)]} if self.holds_rows_out else {}
        fits = (self.estimator(k, context).fit(X, y, **groups) for k in sizes)
        return [Chosen(fit.get_support()[None], fit.scores_[None]) for fit in fits]


def default_sizes(n_features: int) -> list[int]:
    """The numbers of features to try, roughly evenly spaced on a log scale."""
    sizes = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000]
    return [size for size in sizes if size < n_features] + [n_features]
