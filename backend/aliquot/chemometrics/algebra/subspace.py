"""A few directions that give one labelling the same fits as a wide fold's whole eigenbasis.

The weights (Z'Z + s I)^-1 Z'y equal Z'(ZZ' + s I)^-1 y. Once ZZ' is tridiagonal, which takes a
third of the time of its eigenvectors, each shift s and each leading eigenvector costs next to
nothing. A fit within the span of these answers finds them again, so that span can be the basis.

Lanczos' iteration builds only the corner of the tridiagonal matrix that a vector needs. On a large
fold that is far quicker, unless the shifts are small beside a long tail of eigenvalues. One shift
alone takes a Cholesky factor.
"""

from collections.abc import Callable
from functools import cached_property, partial
from math import sqrt

import numpy as np
from scipy.linalg import blas, lapack, qr, solve_banded
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.basis import LARGEST_SPREAD, Basis, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool
from aliquot.chemometrics.arrays import Floats

FEWEST_ROWS = 200
ROWS_PER_DIRECTION = 5
LARGEST_CONDITION = 1e11
BLOCK = 256
USUAL_STEPS, ROWS_PER_STEP = 110, 10
"""An iteration that needs more steps is given up, having cost a fifth of the direct way."""
FEWEST_ROWS_FOR_ARPACK, ROWS_PER_COMPONENT = 700, 25
RESIDUAL, TUNING_RESIDUAL = 1e-10, 1e-8
"""The fits along a path of shifts are only ranked, and the one that wins is made again."""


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


def _solve_tridiagonal(diagonal: Floats, beside: Floats, vectors: Floats, shifts: Floats) -> Floats:
    above, below = np.r_[0, beside], np.r_[beside, 0]
    return np.hstack([solve_banded((1, 1), [above, diagonal + s, below], vectors) for s in shifts])


class Tridiagonal:
    """ZZ' = Q T Q', with Q kept as reflections."""

    def __init__(self, gram: Floats) -> None:
        reduced, self._diagonal, self._beside, self._scalars, _ = lapack.dsytrd(
            gram, lower=True, lwork=64 * len(gram)
        )
        self._reflections = np.asfortranarray(reduced[1:, :-1])

    def _rotate(self, vectors: Floats, transposed: str) -> Floats:
        room = 64 * (vectors.shape[1] + 65)
        rest = lapack.dormqr("L", transposed, self._reflections, self._scalars, vectors[1:], room)
        return np.vstack([vectors[:1], rest[0]])

    def solve(self, vectors: Floats, shifts: Floats) -> Floats:
        rotated = self._rotate(vectors, "T")
        return self._rotate(_solve_tridiagonal(self._diagonal, self._beside, rotated, shifts), "N")

    def leading(self, count: int) -> tuple[Floats, Floats]:
        """Eigenvalues, rising, and their vectors. Finding all values is quicker than bisection."""
        n, matrix = len(self._diagonal), (self._diagonal, self._beside)
        values = lapack.dsterf(*matrix)[0][-count:]
        vectors = lapack.dstein(*matrix, values, np.ones(n, np.intc), np.full(n, n, np.intc))[0]
        return values, self._rotate(vectors, "N")


class Gram:
    """A fold's ZZ'."""

    def __init__(self, stack: FoldStack, fold: int) -> None:
        self._matrix = _gram(stack, fold)
        self._times = partial(blas.dsymv, 1.0, self._matrix, lower=True)

    @cached_property
    def _tridiagonal(self) -> Tridiagonal:
        return Tridiagonal(self._matrix)

    def solve(self, vectors: Floats, shifts: Floats) -> Floats:
        """(n, shifts * m) (ZZ' + s I)^-1 times the vectors (n, m), in any order."""
        if len(shifts) == 1:
            shifted = self._matrix.copy(order="F")
            np.fill_diagonal(shifted, shifted.diagonal() + shifts[0])
            return np.asarray(lapack.dposv(shifted, vectors, lower=True, overwrite_a=True)[1])
        # The direct way costs about as much as n / 2 steps, whatever the number of vectors.
        most_steps = len(vectors) // max(ROWS_PER_STEP, 3 * vectors.shape[1])
        if most_steps < USUAL_STEPS:
            return self._tridiagonal.solve(vectors, shifts)
        solved = []
        for vector in vectors.T:
            if (found := self._iterate(vector, shifts, most_steps)) is None:
                return self._tridiagonal.solve(vectors, shifts)
            solved.append(found)
        return np.hstack(solved)

    def _iterate(self, vector: Floats, shifts: Floats, most_steps: int) -> Floats | None:
        """Lanczos' iteration, until the smallest shift, which is the slowest, is solved."""
        basis, (diagonal, beside) = np.zeros((most_steps, len(vector))), np.zeros((2, most_steps))
        length = float(np.linalg.norm(vector))
        size, residual, pivot, smallest = length, 1.0, np.inf, shifts.min()
        for step in range(most_steps * (length > 0)):
            basis[step], beside[step], known = vector / size, size, basis[: step + 1]
            vector = self._times(basis[step])
            diagonal[step] = vector @ basis[step]
            for against in (known[-2:], known):  # The second pass takes out rounding.
                vector -= (against @ vector) @ against
            pivot = diagonal[step] + smallest - size**2 / pivot
            size = sqrt(vector @ vector)
            if (residual := residual * size / abs(pivot)) < TUNING_RESIDUAL:
                start = length * np.eye(step + 1, 1)
                corner = diagonal[: step + 1], beside[1 : step + 1]
                return known.T @ _solve_tridiagonal(*corner, start, shifts)
            if 3 * step > most_steps and residual > 0.02:  # At this pace it will not arrive.
                break
        return None

    def leading(self, count: int) -> Floats | None:
        """(n, count) Eigenvectors by rising value, or None if squaring has lost the least."""
        n = len(self._matrix)
        if n >= max(FEWEST_ROWS_FOR_ARPACK, ROWS_PER_COMPONENT * count):
            operator = LinearOperator((n, n), self._times, dtype=float)
            start = np.random.default_rng(0).normal(size=n)
            try:
                values, vectors = eigsh(operator, count, v0=start, tol=RESIDUAL)
            except ArpackError:  # Nothing varies.
                return None
        else:
            values, vectors = self._tridiagonal.leading(count)
        return vectors if values.max() < LARGEST_SPREAD * values.min() else None


def _combined(stack: FoldStack, combinations: list[Floats]) -> tuple[Floats, Floats]:
    """Each fold's weights (training rows, m) over all rows, (F, m, n); and those times Z."""
    weights = np.zeros((stack.n_folds, combinations[0].shape[1], stack.n_rows))
    for fold, own in enumerate(combinations):
        weights[fold][:, stack.training_rows(fold)] = (own - own.mean(axis=0)).T
    # Weights that add up to zero need no centred rows.
    return weights, weights @ stack.pool.rows * stack.gain[:, None]


def _span(stack: FoldStack, sums: Floats) -> Basis:
    """The principal axes within each fold's vectors (F, m, p)."""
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
    vectors = []
    for fold in range(stack.n_folds):
        if (found := stack.once(Gram, fold).leading(count)) is None:
            return stack.once(eigenbasis)
        vectors.append(found[:, ::-1])
    weights, sums = _combined(stack, vectors)
    singular = np.linalg.norm(sums, axis=-1)[:, None]
    return Basis(singular[:, 0] ** 2, sums.mT / singular, weights.mT * singular)


def shifted_basis(stack: FoldStack, labels: Labels, shifts: Callable[[], Floats]) -> Basis:
    """One that holds the labels' sums Z'y, and (Z'Z + s I)^-1 Z'y for the `shifts` (F, S)."""
    fits = partial(is_worthwhile, stack.n_train.min(), stack.n_features)
    if max(labels.n_in_all, labels.n_labellings) > 1 or not fits(1):
        return stack.once(eigenbasis)
    values, responses = shifts(), labels.responses
    if labels.n_classes:  # Once they are centred, the last class follows from the others.
        responses = responses[:, : max(1, labels.n_classes - 1)]
    size = responses.shape[1] * (values.shape[1] + 1)
    if not fits(size) or (stack.squares.sum(axis=1) >= LARGEST_CONDITION * values.T).any():
        return stack.once(eigenbasis)

    def combinations(fold: int) -> Floats:
        own = responses[fold % len(responses)][:, stack.training_rows(fold)].T
        own = own - own.mean(axis=0)
        return np.hstack([own, stack.once(Gram, fold).solve(own, values[fold])])

    return _span(stack, _combined(stack, list(map(combinations, range(stack.n_folds))))[1])
