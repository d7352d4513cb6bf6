"""A few directions that give one labelling the same fits as a wide fold's whole eigenbasis.

The weights (Z'Z + s I)^-1 Z'y equal Z'(ZZ' + s I)^-1 y. Once ZZ' is tridiagonal, which takes a
third of the time of its eigenvectors, each shift s and each leading eigenvector costs next to
nothing. A fit within the span of these answers finds them again, so that span can be the basis.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.linalg import blas, eigh_tridiagonal, lapack, qr, solve_banded
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.basis import LARGEST_SPREAD, Basis, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool
from aliquot.chemometrics.arrays import Floats

FEWEST_ROWS = 200
ROWS_PER_DIRECTION = 5
LARGEST_CONDITION = 1e11
BLOCK = 256


def is_worthwhile(n_rows: int, n_features: int, n_directions: int) -> bool:
    return n_features > n_rows >= max(FEWEST_ROWS, ROWS_PER_DIRECTION * n_directions)


def _pool_gram(pool: Pool) -> Floats:
    return np.asarray(pool.rows[0] @ pool.rows[0].T)


def _gram(stack: FoldStack, fold: int) -> Floats:
    """ZZ' in LAPACK's order. Only the lower triangle counts."""
    rows, pool = stack.training_rows(fold), stack.pool
    if not SCALE_POWER[stack.scaling] and len(pool.rows) == 1:
        # Folds then differ only in their centre.
        gram = pool.once(_pool_gram)[np.ix_(rows, rows)]
        gram -= gram.mean(axis=0)
        gram -= gram.mean(axis=1, keepdims=True)
        return np.asarray(gram.T)
    gram = np.zeros((len(rows), len(rows)), order="F")
    for columns in gen_batches(stack.n_features, BLOCK):
        block = pool.values[fold % len(pool.values), rows, columns]
        block -= stack.mean[fold, columns]
        block *= stack.gain[fold, columns]
        blas.dsyrk(1.0, block.T, beta=1.0, c=gram, trans=True, lower=True, overwrite_c=True)
    return gram


class Tridiagonal:
    """ZZ' = Q T Q', with Q kept as reflections."""

    def __init__(self, stack: FoldStack, fold: int) -> None:
        gram = _gram(stack, fold)
        reduced, self._diagonal, self._beside, self._scalars, _ = lapack.dsytrd(
            gram, lower=True, lwork=64 * len(gram), overwrite_a=True
        )
        self._reflections = np.asfortranarray(reduced[1:, :-1])

    def _rotate(self, vectors: Floats, transposed: str) -> Floats:
        room = 64 * (vectors.shape[1] + 65)
        rest = lapack.dormqr("L", transposed, self._reflections, self._scalars, vectors[1:], room)
        return np.vstack([vectors[:1], rest[0]])

    def solve(self, vectors: Floats, shifts: Floats) -> Floats:
        """(n, shifts * m) (ZZ' + s I)^-1 times the vectors (n, m)."""
        rotated, solved = self._rotate(vectors, "T"), []
        for shift in shifts:
            bands = [np.r_[0, self._beside], self._diagonal + shift, np.r_[self._beside, 0]]
            solved.append(solve_banded((1, 1), bands, rotated))
        return self._rotate(np.hstack(solved), "N")

    def leading(self, count: int) -> Floats | None:
        """(n, count) Eigenvectors, or None if squaring has lost the last of them."""
        last = len(self._diagonal) - 1
        values, vectors = eigh_tridiagonal(
            self._diagonal, self._beside, select="i", select_range=(last + 1 - count, last)
        )
        return self._rotate(vectors, "N") if values[-1] < LARGEST_SPREAD * values[0] else None


def _span(stack: FoldStack, combinations: Callable[[int], Floats | None], size: int) -> Basis:
    """The principal axes within `size` combinations (training rows, size) of each fold's rows."""
    weights = np.zeros((stack.n_folds, size, stack.n_rows))
    for fold in range(stack.n_folds):
        if (found := combinations(fold)) is None:
            return stack.once(eigenbasis)
        weights[fold][:, stack.training_rows(fold)] = (found - found.mean(axis=0)).T
    # Weights that add up to zero need no centred rows.
    sums = weights @ stack.pool.rows * stack.gain[:, None]
    spans = [qr(each.T, mode="economic")[0] for each in sums]
    directions = np.array(spans) * ~stack.is_constant[..., None]
    scores = stack.pool.rows @ (directions * stack.gain[..., None])
    is_training = stack.is_training[..., None]
    scores -= is_training.mT @ scores / stack.n_train[:, None, None]
    left, singular, right = np.linalg.svd(scores * is_training, full_matrices=False)
    return Basis(singular**2, directions @ right.mT, left * singular[:, None] * is_training)


def leading_basis(stack: FoldStack, count: int) -> Basis:
    """At least the first `count` principal axes."""
    if stack.knows(eigenbasis) or not is_worthwhile(stack.n_train.min(), stack.n_features, count):
        return stack.once(eigenbasis)
    return _span(stack, lambda fold: stack.once(Tridiagonal, fold).leading(count), count)


def shifted_basis(stack: FoldStack, labels: Labels, shifts: Callable[[], Floats]) -> Basis:
    """One that holds the labels' sums Z'y, and (Z'Z + s I)^-1 Z'y for the `shifts` (F, S)."""
    fits = partial(is_worthwhile, stack.n_train.min(), stack.n_features)
    if max(labels.n_in_all, labels.n_labellings) > 1 or not fits(1):
        return stack.once(eigenbasis)
    values, responses = shifts(), labels.responses
    size = responses.shape[1] * (values.shape[1] + 1)
    if not fits(size) or (stack.squares.sum(axis=1) >= LARGEST_CONDITION * values.T).any():
        return stack.once(eigenbasis)

    def combinations(fold: int) -> Floats:
        own = responses[fold % len(responses)][:, stack.training_rows(fold)].T
        own = own - own.mean(axis=0)
        return np.hstack([own, stack.once(Tridiagonal, fold).solve(own, values[fold])])

    return _span(stack, combinations, size)
