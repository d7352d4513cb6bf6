"""One fold on the features that each labelling selected. Each labelling becomes a fold.

Means, scales, scatters and class sums of some features are entries of those of all, so they are
looked up. The rows themselves are copied only for a method that asks for them.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import Floats, Indices


def _by_feature(stack: FoldStack) -> Floats:
    """(p, training rows) Laid out so that picking a feature is one copy."""
    return np.ascontiguousarray(stack.unscaled_matrix(0).T)


class SelectedStack(FoldStack):
    def __init__(self, whole: FoldStack, columns: Indices) -> None:
        """`columns` is (F, k)."""
        self.whole, self.columns, self.scaling = whole, columns, whole.scaling
        (self.n_folds, self.n_features), self.n_rows = columns.shape, int(whole.n_train[0])
        self.n_train = np.full(self.n_folds, self.n_rows)
        self.mean, self.scale = whole.mean[0, columns], whole.scale[0, columns]
        self.gain, self.squares = whole.gain[0, columns], whole.squares[0, columns]
        self.is_constant = whole.is_constant[0, columns]
        self._left_out = np.zeros((self.n_folds, 0), dtype=np.intp)
        self._is_left_out = np.zeros((self.n_folds, 0), dtype=bool)

    @property
    def n_measured(self) -> int:
        return int(self.n_features)

    @cached_property
    def pool(self) -> Pool:  # type: ignore[override]
        return Pool(self.whole.once(_by_feature)[self.columns].mT)

    @cached_property
    def shift(self) -> Floats:  # type: ignore[override]
        return np.asarray(self.pool.sums / self.n_rows)

    @cached_property
    def _removed(self) -> Floats:  # type: ignore[override]
        return self.shift[:, None]

    @cached_property
    def scatter(self) -> Floats:
        if self.whole.n_features**2 > 1e3 * self.n_folds * self.n_features:
            return super().scatter
        return np.asarray(self.whole.scatter[0, self.columns[..., None], self.columns[:, None]])


@dataclass(frozen=True, eq=False, kw_only=True)
class SelectedLabels(Labels):
    """For any `SelectedStack` of these labellings."""

    all_means: Floats
    """(F, K)"""
    all_sums: Floats
    """(F, K, p) For every feature."""

    @classmethod
    def of(cls, whole: FoldStack, labels: Labels) -> "SelectedLabels":
        rows = whole.training_rows(0)
        return cls(
            labels.values[0][:, None, rows],
            labels.n_classes,
            labels.groups[rows],
            all_means=labels.means(whole)[0],
            all_sums=labels.once(Labels.sums, whole)[0],
        )

    def take(self, labellings: Indices) -> "SelectedLabels":
        means, sums = self.all_means[labellings], self.all_sums[labellings]
        values = self.values[labellings]
        return SelectedLabels(values, self.n_classes, self.groups, all_means=means, all_sums=sums)

    def means(self, stack: FoldStack) -> Floats:
        if not isinstance(stack, SelectedStack):
            return super().means(stack)
        return self.all_means[:, None].copy()

    def sums(self, stack: FoldStack) -> Floats:
        if not isinstance(stack, SelectedStack):
            return super().sums(stack)
        return np.take_along_axis(self.all_sums, stack.columns[:, None], axis=2)[:, None]
