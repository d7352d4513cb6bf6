"""What the plain estimators of selectors share. The exported script gets their source."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin

from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask, Targets


class SelectInTurn(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps k sets of features. `sizes` features in a row belong to each of `sets` in turn."""

    def __init__(self, k: int, sets: Indices | None = None, sizes: Indices | int = 1) -> None:
        self.k, self.sets, self.sizes = k, sets, sizes

    def set_of_feature(self, X: Floats) -> Indices:
        return np.arange(X.shape[1]) if self.sets is None else np.repeat(self.sets, self.sizes)

    def keep(self, X: Floats, order: list[int]) -> Self:
        """The first k different sets of `order`."""
        sets = self.set_of_feature(X)
        self.n_features_in_, self.scores_ = len(sets), np.zeros(len(sets))
        for place, chosen in enumerate(list(dict.fromkeys(order))[: self.k]):
            self.scores_[sets == chosen] = self.k - place
        return self

    def _get_support_mask(self) -> Mask:
        return self.scores_ > 0


class SelectWholeSensors(SelectInTurn):
    """Keeps the k sensors whose best features another selector ranks highest."""

    def __init__(self, ranker: Estimator, k: int, sets: Indices, sizes: Indices | int = 1) -> None:
        self.ranker, self.k, self.sets, self.sizes = ranker, k, sets, sizes

    def fit(self, X: Floats, y: Targets) -> Self:
        best_first = np.argsort(self.ranker.fit(X, y).scores_, kind="stable")[::-1]
        return self.keep(X, self.set_of_feature(X)[best_first].tolist())


def first_lowest(values: Floats) -> Indices:
    """Along the last axis. Values that differ by rounding alone count as equal."""
    return np.asarray((values <= values.min(axis=-1, keepdims=True) * (1 + 1e-6)).argmax(axis=-1))


def lowest_first(values: Floats) -> Indices:
    """Likewise, the order of all."""
    return np.argsort(np.log(values + 1e-300).round(6), axis=-1, kind="stable")
