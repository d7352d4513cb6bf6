"""Label-free coordinates in which a fold's scatter Z'Z is diagonal."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from aliquot.chemometrics.algebra.labels import Labels, Replicates
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.arrays import EPSILON, Floats, divide

# Squaring Z loses half the digits. Past this spread of the leading eigenvalues, Z is decomposed.
LARGEST_SPREAD = 1e7
LEADING = 20


@dataclass(frozen=True, eq=False)
class Basis:
    values: Floats
    """(F, r) The diagonal of the scatter, largest first."""
    directions: Floats
    """(F, p, r)"""
    rows: Floats | None = None
    """(F, n, r) The training rows' coordinates, kept when rows are fewer than features."""

    def sums(self, stack: FoldStack, labels: Labels) -> Floats:
        """(F, B, K, r) The responses times Z, in this basis."""
        if labels.replicates is None and self.rows is None:
            sums = labels.sums(stack)
            return labels.by_labelling(
                sums.reshape(len(sums), -1, sums.shape[-1]) @ self.directions
            )
        if labels.replicates is None:
            return labels.by_labelling(self.weigh_rows(stack, labels.responses))
        by_sample = stack.once(_sample_sums, self, labels.replicates)
        return labels.by_labelling(labels.sample_responses @ by_sample)

    def weigh_rows(self, stack: FoldStack, weights: Floats) -> Floats:
        """(F, m, r) Weight vectors (F or 1, m, n) times Z, in this basis."""
        return stack.sums(weights) @ self.directions if self.rows is None else weights @ self.rows

    def locate(self, queries: Queries) -> Floats:
        """(F, t, r)"""
        return queries.once(_coordinates, self)

    def solve(self, vectors: Floats, weights: Floats, shifts: Floats) -> Floats:
        """Vectors (F, B, K, r) times (w Z'Z + s I)^-1, for weights and shifts (F, B)."""
        inverse = 1 / (weights[..., None] * self.values[:, None] + shifts[..., None])
        return np.asarray(vectors * inverse[:, :, None])


class OwnAxes(Basis):
    """The pool's columns as they are. The scatter is not diagonal, so each kind has its `solve`."""

    def sums(self, stack: FoldStack, labels: Labels) -> Floats:
        return labels.sums(stack)

    def locate(self, queries: Queries) -> Floats:
        return queries.scaled


def _sample_sums(stack: FoldStack, basis: Basis, replicates: Replicates) -> Floats:
    return basis.weigh_rows(stack, replicates.membership)


def _coordinates(queries: Queries, basis: Basis) -> Floats:
    return queries.scaled @ basis.directions


def eigenbasis(stack: FoldStack) -> Basis:
    """The principal axes of each fold. Beyond a fold's rank, values and directions are zero."""
    size = min(stack.n_features, int(stack.n_train.max()))
    values = np.zeros((stack.n_folds, size))
    directions = np.zeros((stack.n_folds, stack.n_features, size))
    rows = np.zeros((stack.n_folds, stack.n_rows, size)) if stack.is_wide else None
    can_square = True
    for fold in range(stack.n_folds):
        # Folds are alike: once one has too wide a spread, trying the next would be a waste.
        axes = _principal_axes(stack, fold) if can_square else None
        can_square = axes is not None
        fold_values, fold_directions, scores = axes or _singular_axes(stack, fold)
        rank = len(fold_values)
        values[fold, :rank], directions[fold, :, :rank] = fold_values, fold_directions
        if rows is not None:
            rows[fold, stack.training_rows(fold), :rank] = scores
    return Basis(values, directions, rows)


def _most_axes(stack: FoldStack, fold: int) -> int:
    return int(min(stack.n_train[fold] - 1, np.count_nonzero(~stack.is_constant[fold])))


def _principal_axes(stack: FoldStack, fold: int) -> tuple[Floats, Floats, Floats | None] | None:
    """From Z squared, unless that loses too many digits."""
    matrix = stack.matrix(fold) if stack.is_wide else None
    values, vectors = np.linalg.eigh(stack.scatter[fold] if matrix is None else matrix @ matrix.T)
    values, vectors, most = values[::-1], vectors[:, ::-1], _most_axes(stack, fold)
    if not (most and values[0] < LARGEST_SPREAD * values[min(most, LEADING) - 1]):
        return None
    rank = np.count_nonzero(values[:most] > 4 * EPSILON * values[0])
    values, vectors = values[:rank], np.ascontiguousarray(vectors[:, :rank])
    if matrix is None:
        return values, vectors, None
    return values, matrix.T @ (vectors / np.sqrt(values)), vectors * np.sqrt(values)


def _singular_axes(stack: FoldStack, fold: int) -> tuple[Floats, Floats, Floats]:
    matrix, most = stack.matrix(fold), _most_axes(stack, fold)
    left, singular, right = np.linalg.svd(matrix, full_matrices=False)
    rank = np.count_nonzero(singular[:most] > max(matrix.shape) * EPSILON * singular[0])
    return singular[:rank] ** 2, right[:rank].T, left[:, :rank] * singular[:rank]


def whitening(stack: FoldStack) -> Basis | None:
    """Coordinates in which each scatter is the identity, or None if one is singular.

    A Cholesky factor costs a tenth of the principal axes. Constant features get no weight.
    """
    if (np.count_nonzero(~stack.is_constant, axis=1) >= stack.n_train).any():
        return None
    factors = stack.scatter.copy()
    diagonal = np.arange(stack.n_features)
    factors[:, diagonal, diagonal] += stack.is_constant
    for factor in factors:
        # LAPACK reads the transposed view as its own column order, and works in place.
        if lapack.dpotrf(factor.T, lower=True, overwrite_a=True)[1]:
            return None
        lapack.dtrtri(factor.T, lower=True, overwrite_c=True)
    factors[:, diagonal, diagonal] *= ~stack.is_constant
    return Basis(np.ones(stack.squares.shape), factors)


def fix_signs(directions: Floats) -> Floats:
    """(A,) The signs that make each direction's largest entry positive, so plots do not flip."""
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return divide(largest, np.abs(largest), otherwise=1.0)[:, 0]
