"""Selectors that give each feature a merit of its own, and keep the best."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from sklearn.feature_selection import SelectKBest

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, Targets
from aliquot.chemometrics.selection.base import Chosen, Context, Selector, take_first

Merit = Callable[[Floats, Targets], Floats]


class SelectBestVarying(SelectKBest):  # type: ignore[misc]
    """Keeps the k features of highest merit. A constant feature comes last."""

    def fit(self, X: Floats, y: Targets) -> Self:
        self.scores_ = np.where(np.ptp(X, axis=0) > 0, super().fit(X, y).scores_, -1)
        return self


class Ranker(Selector):
    keeps_exactly_k = True

    @abstractmethod
    def merit(self, context: Context) -> Merit:
        """A plain function of X and y, with a value of 0 or more for each feature."""

    def merits(self, stack: FoldStack, labels: Labels, context: Context) -> Floats:
        """(B, p) Override it to share work between labellings. Only the order counts."""
        X, merit = stack.matrix(0) + stack.offset[0], self.merit(context)
        labellings = range(labels.n_labellings)
        return np.array([merit(X, labels.training(stack, 0, each)) for each in labellings], float)

    def reference(self, k: int, context: Context) -> Estimator:
        return SelectBestVarying(self.merit(context), k=k)

    def choose(
        self, stack: FoldStack, labels: Labels, sizes: Sequence[int], context: Context
    ) -> list[Chosen]:
        merit = self.merits(stack, labels, context)
        merit[:, stack.is_constant[0]] = -1
        # Among equals SelectKBest keeps the later feature; a nudge does so without a full sort.
        merit += (np.abs(merit) + 1e-200) * np.linspace(0, 1e-11, stack.n_features)
        merit = context.units.highest(merit)
        best = np.argpartition(merit, -sizes[-1], axis=1)[:, -sizes[-1] :]
        rows = np.arange(len(merit))[:, None]
        best = best[rows, np.argsort(-merit[rows, best], axis=1)]
        return take_first(best, context.units, sizes)
