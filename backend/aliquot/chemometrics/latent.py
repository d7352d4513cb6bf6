"""Partial least squares for a batch of folds and labellings, after Dayal and MacGregor (1997).

Z is never deflated. With S = Y'Z, a component's weight w is the leading right singular vector
of S. Its rotation r = w - sum_j (p_j . w) r_j gives scores Z r orthogonal to all earlier ones.
Then p = Z'Z r / (r'Z'Z r), c = S r / (r'Z'Z r), and S loses c (Z'Z r)'. So all that is needed
of Z is a product with Z'Z: shared matrix products for a few labellings, and for many a mere
scaling in the fold's eigenbasis.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.basis import Basis, eigenbasis
from aliquot.chemometrics.labels import Labels
from aliquot.chemometrics.request import Scaling
from aliquot.chemometrics.stack import SCALE_POWER, FoldStack, Pool

# What is left of S below this share of its start is rounding: the component is left empty.
EXHAUSTED = 1e-14
EIGENBASIS_FROM = 12
"""Labellings from which an eigenbasis pays for itself."""


@dataclass(frozen=True)
class Components:
    basis: Basis | None
    """The coordinates of the arrays' last axis; None for the features themselves."""
    weights: Floats
    """(F, B, A, r) Of unit length."""
    rotations: Floats
    """(F, B, A, r)"""
    loadings: Floats
    """(F, B, A, r)"""
    response_loadings: Floats
    """(F, B, A, K)"""
    score_squares: Floats
    """(F, B, A)"""

    def in_features(self, vectors: Floats) -> Floats:
        return vectors if self.basis is None else vectors @ self.basis.directions.mT[:, None]

    @property
    def explained_response(self) -> Floats:
        """(F, B, A) The sum of squares of Y that each component explains."""
        return self.score_squares * _dot(self.response_loadings, self.response_loadings)

    def vip(self) -> Floats:
        """(F, B, p) Variable importance in projection."""
        shares = divide(self.explained_response, self.explained_response.sum(-1, keepdims=True))
        weights = self.in_features(self.weights)
        return np.sqrt(weights.shape[-1] * np.einsum("fba,fbap->fbp", shares, weights**2))


def fit_components(stack: FoldStack, labels: Labels, n_components: int) -> Components:
    if not needs_eigenbasis(stack.pool, stack.scaling, labels.n_in_all):
        cross = labels.by_labelling(stack.sums(labels.responses))
        return _extract(None, cross, stack.times_scatter, n_components)
    basis = stack.once(eigenbasis)
    diagonal = basis.values[:, None]
    return _extract(basis, basis.sums(stack, labels), lambda v: v * diagonal, n_components)


def needs_eigenbasis(pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
    return n_labellings >= EIGENBASIS_FROM or pool.once(_has_wild_rows, scaling)


def _has_wild_rows(pool: Pool, scaling: Scaling) -> bool:
    """Whether a few rows so outweigh the rest that products with Z'Z would drown the others."""
    half = pool.rows.shape[1] // 2
    gaps = pool.rows[:, : half + 1] - pool.rows[:, -half - 1 :]
    weights = divide(pool.squares > 0, pool.squares ** (2 * SCALE_POWER[scaling]))
    sizes = np.matvec(np.square(gaps, out=gaps), weights)
    return bool((sizes.max(axis=1) > 1e6 * np.median(sizes, axis=1)).any())


def _dot(left: Floats, right: Floats) -> Floats:
    products: Floats = np.vecdot(left, right)
    return products


def _extract(
    basis: Basis | None, cross: Floats, times_scatter: Callable[[Floats], Floats], count: int
) -> Components:
    n_folds, n_labellings, n_responses, size = cross.shape
    weights, rotations, loadings = np.empty((3, n_folds, n_labellings, count, size))
    response_loadings = np.empty((n_folds, n_labellings, count, n_responses))
    score_squares = np.empty((n_folds, n_labellings, count))
    floor = EXHAUSTED**2 * _dot(cross, cross).sum(axis=-1)
    for a in range(count):
        weight = _leading_direction(cross)
        length = _dot(weight, weight)
        inverse_length = divide(length > floor, np.sqrt(length))[..., None]
        rotation = np.multiply(weight, inverse_length, out=weights[:, :, a])
        if a:
            overlaps = np.matvec(loadings[:, :, :a], rotation)
            rotation = rotation - np.vecmat(overlaps, rotations[:, :, :a])
        rotations[:, :, a] = rotation
        product = times_scatter(rotation)
        squares = score_squares[:, :, a] = _dot(rotation, product)
        inverse_squares = divide(squares > 0, squares)[..., None]
        np.multiply(product, inverse_squares, out=loadings[:, :, a])
        response = response_loadings[:, :, a] = np.matvec(cross, rotation) * inverse_squares
        cross -= response[..., None] * product[:, :, None]
    return Components(basis, weights, rotations, loadings, response_loadings, score_squares)


def _leading_direction(cross: Floats) -> Floats:
    """The leading right singular vector, at any length."""
    if cross.shape[2] <= 2:
        # Two centred 0/1 responses mirror each other.
        return cross[:, :, 0]
    mixture = np.linalg.eigh(cross @ cross.mT)[1][..., -1]
    direction: Floats = np.vecmat(np.ascontiguousarray(mixture), cross)
    return direction
