"""A fitted pipeline as arrays and plain values. Using one fits nothing.

kNN, support vector machines and filling from neighbours also need the training rows. Those are as
large as the table, so they are left out here, and put in by `with_training_rows`.
"""

from dataclasses import dataclass, replace

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.archive import Archive, Array, Saved
from aliquot.chemometrics.arrays import Floats, Targets
from aliquot.chemometrics.methods.base import Method, Output, Parameters
from aliquot.chemometrics.methods.registry import find_method
from aliquot.chemometrics.preprocessing.recipe import replay, replay_all, widen
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.signals import Signals


@dataclass(frozen=True, eq=False)
class Scale:
    mean: Array
    divisor: Array

    def __call__(self, values: Floats) -> Floats:
        scaled: Floats = values - self.mean
        scaled /= self.divisor
        return scaled


@dataclass(frozen=True, eq=False)
class Predictor:
    recipe: list[AnyStep]
    learned: list[Saved]
    """By each step of the recipe."""
    columns: Array
    """Which of the processed features reach the method."""
    scale: Scale
    """Of all processed features."""
    selected_scale: Scale
    method_name: str
    params: Parameters
    saved: Saved
    axes: Axes
    """Of the score plot."""
    has_own_axes: bool
    """Otherwise they are principal components of the method's input."""
    components: Axes | None
    """Those that the method is built on, which T² and Q then use."""
    probes: Array
    """The first and the last training row as they were read; in a `StoredModel`, two means."""
    processed_probes: Array
    """Some steps run in libraries. These show whether those still do what they did."""

    @property
    def method(self) -> Method:
        return find_method(self.method_name)

    @property
    def has_selection(self) -> bool:
        return not np.array_equal(self.columns, np.arange(len(self.scale.mean)))

    def process(self, signals: Signals) -> Floats:
        """Raw rows after the recipe, with the features that selection drops still in them."""
        return replay_all(self.recipe, self.learned, signals)

    def inputs(self, processed: Floats) -> Floats:
        """Selected and scaled, as the method takes them."""
        return self.selected_scale(processed[:, self.columns] if self.has_selection else processed)

    def predict(self, inputs: Floats) -> tuple[Targets, Floats]:
        """Each row's class code or quantity, and its scores (rows, K)."""
        scores, verdicts = self.method.evaluate(self.saved, self.params, inputs)
        if verdicts is None:
            verdicts = Output(scores.T[None, None]).predicted[0, 0]
        return verdicts, self.method.present(scores)

    def with_training_rows(self, signals: Signals, n_done: int = 0) -> tuple["Predictor", Floats]:
        """For the steps that need them, and those rows as processed. `n_done` steps have run."""
        learned, given = list(self.learned), signals
        for index, step in list(enumerate(self.recipe))[n_done:]:
            if step.needs_training_rows:
                learned[index] = learned[index] | {"training": signals.values}
            signals = replay(step, learned[index], signals)
        return replace(self, learned=learned), widen(self.recipe, given, signals).values


PREDICTORS = Archive(Predictor, b"ALIQUOT-PREDICTOR")
