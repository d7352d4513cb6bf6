"""What a selector must provide: given a training fold, a mask for each number of features."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask
from aliquot.chemometrics.preprocessing.signals import Signals


@dataclass(frozen=True)
class Context:
    """What a selector knows beside the training rows."""

    features: Signals
    """The names and positions that the recipe leaves."""
    has_classes: bool
    seed: int


@dataclass(frozen=True, eq=False)
class Chosen:
    mask: Mask
    """(B, p)"""
    merit: Floats
    """(B, p) Results list the chosen features from the highest down."""

    @property
    def columns(self) -> Indices:
        """(B, chosen) In the table's order."""
        columns: Indices = np.flatnonzero(self.mask) % self.mask.shape[1]
        return columns.reshape(len(self.mask), -1)

    @property
    def ranking(self) -> Indices:
        """Under the first labelling, best first."""
        columns: Indices = self.columns[0]
        return columns[np.argsort(-self.merit[0, columns], kind="stable")]


class Selector(ABC):
    name: str
    label: str
    help: str
    keeps_exactly_k = False
    """Otherwise it may round up, as to whole intervals, and gets one labelling at a time."""

    @abstractmethod
    def reference(self, k: int, context: Context) -> Estimator:
        """A plain scikit-learn selector of at least `k` features, with merits in `scores_`."""

    @abstractmethod
    def sentence(self, context: Context) -> str:
        """Completes "The 10 features ... were selected"."""

    def check(self, context: Context) -> None:  # noqa: B027
        """Refuse a table that it does not suit."""

    def seconds(self, n_rows: int, n_features: int, n_classes: int) -> float:
        """Roughly, on one core, for one fold and labelling."""
        return n_features * (6e-8 + 1e-10 * max(1, n_classes) * n_rows)

    def choose(
        self, stack: FoldStack, labels: Labels, sizes: Sequence[int], context: Context
    ) -> list[Chosen]:
        """For a single fold, and each of the rising `sizes`. Override it to share work."""
        X, y = stack.matrix(0) + stack.offset[0], labels.training(stack, 0, 0)
        fits = (self.reference(k, context).fit(X, y) for k in sizes)
        return [Chosen(fit.get_support()[None], fit.scores_[None]) for fit in fits]


def default_sizes(n_features: int) -> list[int]:
    """The numbers of features to try, roughly evenly spaced on a log scale."""
    sizes = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000]
    return [size for size in sizes if size < n_features] + [n_features]
