"""Many training folds prepared at once, without labels and without copying their rows.

A fold's scaled training matrix is Z = (X[train] - mean) * gain. Whatever a linear method needs
of Z is a sum over rows, so it is the sum over the whole pool less that over the few rows left
out. The pool is centred first, and a fold for which the subtraction would still cancel (it
leaves out a wild value, say) is told apart by `is_exact` and given a pool of its own.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from aliquot.chemometrics.arrays import EPSILON, Floats, Indices, Mask
from aliquot.chemometrics.memo import Memo
from aliquot.chemometrics.schemas.request import Scaling

LARGEST_CANCELLATION = 1e3
SMALLEST_SQUARES = 1e-200
"""A feature that varies less counts as constant, since its scaling would overflow."""
SCALE_POWER = {"autoscale": 0.5, "pareto": 0.25, "center": 0.0, "none": 0.0}
"""A feature is divided by this power of its training variance."""


def pad(lists: Sequence[Indices]) -> tuple[Indices, Mask]:
    """Lists of unequal length as rows, each repeating its last entry, and which are real."""
    lengths = np.array([len(each) for each in lists])
    is_real = np.arange(lengths.max()) < lengths[:, None]
    return np.concatenate(lists)[is_real.cumsum().reshape(is_real.shape) - 1], is_real


def _column_squares(rows: Floats) -> Floats:
    squares: Floats = np.einsum("fnp,fnp->fp", rows, rows)
    return squares


class Pool(Memo):
    """The rows that folds are cut from: one matrix for all, (1, n, p), or one each, (F, n, p)."""

    def __init__(self, values: Floats, n_turned: int = 0) -> None:
        self.values, self.n_turned = values, n_turned
        """If its columns are principal axes: of how many features."""
        self.origin = values.mean(axis=1)
        self.rows = values - self.origin[:, None]
        self.sums = self.rows.sum(axis=1)
        self.squares = _column_squares(self.rows)

    @cached_property
    def scatter(self) -> Floats:
        return np.asarray(self.rows.mT @ self.rows)


class FoldStack(Memo):
    """F folds of a pool, each without its `left_out` rows, centred and scaled on its own."""

    shift: Floats

    def __init__(
        self, pool: Pool, scaling: Scaling, left_out: Sequence[Indices] | None = None
    ) -> None:
        self.pool, self.scaling = pool, scaling
        n_pools, self.n_rows, self.n_features = pool.rows.shape
        if left_out is None:
            self._left_out = np.zeros((n_pools, 0), dtype=np.intp)
            self._is_left_out = np.zeros((n_pools, 0), dtype=bool)
        else:
            self._left_out, self._is_left_out = pad(left_out)
        self.n_folds = len(self._left_out)
        self.n_train = self.n_rows - self._is_left_out.sum(axis=1)

        # The mean rides along as one more row to take away, weighted by the training rows.
        self._removed = np.empty((self.n_folds, self._left_out.shape[1] + 1, self.n_features))
        left_rows = self._removed[:, :-1]
        pool.rows[0].take(self._left_out, axis=0, out=left_rows, mode="clip")
        left_rows[~self._is_left_out] = 0
        n_train = self.n_train[:, None]
        self.shift = self._removed[:, -1] = (pool.sums - left_rows.sum(axis=1)) / n_train
        self.mean = pool.origin + self.shift
        squares = pool.squares - _column_squares(left_rows) - n_train * self.shift**2

        # StandardScaler's rule for a feature that varies by rounding alone.
        rounding = n_train * (n_train * self.mean * EPSILON) ** 2 + SMALLEST_SQUARES
        self.is_exact = (pool.squares <= LARGEST_CANCELLATION * squares + rounding).all(axis=1)
        if pool.n_turned:  # No axis is scaled, so each need only be exact beside the whole.
            self.is_exact = pool.squares.sum() <= LARGEST_CANCELLATION * squares.sum(axis=1)
        self.is_constant = squares <= rounding
        variance = np.where(self.is_constant, 1.0, squares / n_train)
        self.scale = variance ** SCALE_POWER[scaling]
        self.gain = ~self.is_constant / self.scale
        self.squares = squares * self.gain**2

    @property
    def n_measured(self) -> int:
        """The features, also where the pool holds fewer axes in their place."""
        return self.pool.n_turned or self.n_features

    @property
    def is_wide(self) -> bool:
        return bool(self.n_features > self.n_train.min())

    @cached_property
    def total_variance(self) -> Floats:
        """(F,) The summed variance of the scaled features, or 1 if nothing varies."""
        total = self.squares.sum(axis=1) / self.n_train
        return np.where(total > 0, total, 1.0)

    @cached_property
    def is_training(self) -> Floats:
        """(F, n) 1 for a training row, otherwise 0."""
        weights = np.ones((self.n_folds, self.n_rows))
        weights[np.nonzero(self._is_left_out)[0], self._left_out[self._is_left_out]] = 0
        return weights

    def differences(self) -> Floats:
        """(F, F) How many rows only one of two folds trains on."""
        shared = self.is_training @ self.is_training.T
        return np.asarray(self.n_train + self.n_train[:, None] - 2 * shared)

    @cached_property
    def removed(self) -> Floats:
        """(F, m, p) Rows whose scatter is the pool's less the fold's, before scaling."""
        rows = self._removed.copy()
        rows[:, -1] *= np.sqrt(self.n_train[:, None])
        return rows

    @cached_property
    def scatter(self) -> Floats:
        """(F, p, p) Z'Z."""
        weighted = self._removed.copy()
        weighted[:, -1] *= self.n_train[:, None]
        scatter = weighted.mT @ self._removed
        np.subtract(self.pool.scatter, scatter, out=scatter)
        scatter *= self.gain[:, None]
        scatter *= self.gain[..., None]
        return scatter

    def totals(self, weights: Floats) -> Floats:
        """(F, m) Each of the weight vectors (F or 1, m, n) summed over the training rows."""
        if len(weights) == 1:
            return np.asarray(self.is_training @ weights[0].T)
        return (weights @ self.is_training[..., None])[..., 0]

    def sums(self, weights: Floats) -> Floats:
        """(F, m, p) Weight vectors (F or 1, m, n) times Z."""
        removed = np.empty((self.n_folds, weights.shape[1], self._removed.shape[1]))
        removed[..., :-1] = weights[0][:, self._left_out].swapaxes(0, 1)
        removed[..., -1] = self.totals(weights)
        sums = removed @ self._removed
        np.subtract(weights @ self.pool.rows, sums, out=sums)
        sums *= self.gain[:, None]
        return sums

    def times_scatter(self, vectors: Floats, out: Floats) -> Floats:
        """(F, m, p) Vectors (F, m, p) times Z'Z, in matrix products that serve all folds."""
        vectors = vectors * self.gain[:, None]
        if self.n_features < min(self.n_rows, 40 * self.n_folds):
            removed = vectors @ self._removed.mT
            removed[..., -1] *= self.n_train[:, None]
            product = times(vectors, self.pool.scatter) - removed @ self._removed
        else:
            scores = times(vectors, self.pool.rows.mT) - vectors @ self.shift[..., None]
            scores *= self.is_training[:, None]
            product = times(scores, self.pool.rows)
        np.multiply(product, self.gain[:, None], out=out)
        return out

    def training_rows(self, fold: int) -> Indices:
        return np.flatnonzero(self.is_training[fold])

    def unscaled_matrix(self, fold: int) -> Floats:
        values: Floats = self.pool.values[fold % len(self.pool.values)]
        return values[self.training_rows(fold)]

    def matrix(self, fold: int) -> Floats:
        """Z itself."""
        matrix = self.unscaled_matrix(fold)
        matrix -= self.mean[fold]
        matrix *= self.gain[fold]
        return matrix

    @property
    def offset(self) -> Floats:
        """(F, p) Undoes the centring when no scaling is wanted, for estimators that notice it."""
        return np.asarray(self.mean * (self.scaling == "none"))


def times(vectors: Floats, matrices: Floats) -> Floats:
    """Like `@`, but one large product in place of F small ones when the matrix is shared."""
    if len(matrices) > 1:
        return vectors @ matrices
    product: Floats = vectors.reshape(-1, vectors.shape[-1]) @ matrices[0]
    return product.reshape(*vectors.shape[:-1], -1)


class Queries(Memo):
    """Rows to predict, (F, t, p), each set scaled as its fold's training rows were."""

    def __init__(self, stack: FoldStack, values: Floats, rows: Indices | None = None) -> None:
        self.stack, self.values = stack, values
        self.rows = rows
        """(F, t) Which they are, if they are rows of the pool: those left out, or else all."""

    @cached_property
    def scaled(self) -> Floats:
        scaled: Floats = self.values - self.stack.mean[:, None]
        scaled /= self.stack.scale[:, None]
        return scaled
