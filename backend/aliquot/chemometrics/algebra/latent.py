"""Partial least squares for a batch of folds and labellings, after Dayal and MacGregor (1997).

Z is never deflated. With S = Y'Z, a component's weight w is the leading right singular vector
of S. Its rotation r = w - sum_j (p_j . w) r_j gives scores Z r orthogonal to all earlier ones.
Then p = Z'Z r / (r'Z'Z r), c = S r / (r'Z'Z r), and S loses c (Z'Z r)'. So all that is needed
of Z is a product with Z'Z: shared matrix products for a few labellings, and for many a mere
scaling in the fold's eigenbasis.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.linalg import lapack
from sklearn.cross_decomposition import PLSRegression

from aliquot.chemometrics.algebra.basis import Basis, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.schemas.request import Scaling

# What is left of S below this share of its start is rounding: the component is left empty.
EXHAUSTED = 1e-14
EIGENBASIS_FROM = 12
"""Labellings from which an eigenbasis pays for itself."""
MANY_RESPONSES = 10
"""From here on, one eigenvector of each matrix in turn is quicker than all of them at once."""


def converged_pls(n_components: int, tol: float = 1e-24) -> Estimator:
    """The plain form of PLS. The default tolerance stops well short of the exact components."""
    return PLSRegression(n_components, scale=False, tol=tol, max_iter=100_000)


@dataclass(frozen=True)
class Components:
    """Rotations come at any length; `response_loadings` make up for it."""

    basis: Basis | None
    """The coordinates of the arrays' last axis; None for the features themselves."""
    rotations: Floats
    """(F, B, A, r)"""
    products: Floats
    """(F, B, A, r) Z'Z times the rotations."""
    response_loadings: Floats
    """(F, B, A, K)"""
    inverse_squares: Floats
    """(F, B, A) One over the scores' sum of squares; zero for an empty component."""

    def in_features(self, vectors: Floats) -> Floats:
        return vectors if self.basis is None else vectors @ self.basis.directions.mT[:, None]

    @property
    def explained_response(self) -> Floats:
        """(F, B, A) The sum of squares of Y that each component explains."""
        return divide(_dot(self.response_loadings, self.response_loadings), self.inverse_squares)

    def weights(self) -> tuple[Floats, Floats]:
        """The unit weights (F, B, A, r), and the length (F, B, A) of each within its rotation.

        A rotation is its weight plus earlier ones, and weights are orthogonal: that is QR.
        """
        weights, triangle = np.linalg.qr(self.rotations.mT)
        return weights.mT, np.abs(np.einsum("fbaa->fba", triangle))

    def vip(self) -> Floats:
        """(F, B, p) Variable importance in projection."""
        shares = divide(self.explained_response, self.explained_response.sum(-1, keepdims=True))
        weights = self.in_features(self.weights()[0])
        squares: Floats = weights.shape[-1] * np.einsum("fba,fbap->fbp", shares, weights**2)
        return np.sqrt(squares)


def fit_components(stack: FoldStack, labels: Labels, n_components: int) -> Components:
    """No more than the stack has dimensions."""
    if not needs_eigenbasis(stack.pool, stack.scaling, labels.n_in_all):
        return _extract(None, labels.sums(stack), stack.times_scatter, n_components)
    basis = stack.once(eigenbasis)
    cross = basis.sums(stack, labels)
    # Spelled out for every labelling, the scaling runs as one flat loop.
    diagonal = np.repeat(basis.values[:, None], labels.n_labellings, axis=1)
    return _extract(basis, cross, partial(np.multiply, diagonal), n_components)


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
    basis: Basis | None,
    cross: Floats,
    times_scatter: Callable[[Floats, Floats], Floats],
    count: int,
) -> Components:
    n_folds, n_labellings, n_responses, size = cross.shape
    count = min(count, size)
    # Each component's block is contiguous in memory.
    rotations, products = np.moveaxis(np.empty((2, count, n_folds, n_labellings, size)), 1, 3)
    response_loadings = np.empty((n_folds, n_labellings, count, n_responses))
    inverse_squares = np.empty((n_folds, n_labellings, count))
    floor, loss = EXHAUSTED**2 * _dot(cross, cross).sum(axis=-1), np.empty_like(cross)
    for a in range(count):
        weight, rotation = _leading_direction(cross), rotations[:, :, a]
        if a:
            overlaps = np.matvec(products[:, :, :a], weight) * inverse_squares[:, :, :a]
            np.vecmat(overlaps, rotations[:, :, :a], out=rotation)
            np.subtract(weight, rotation, out=rotation)
        else:
            rotation[...] = weight
        product = times_scatter(rotation, products[:, :, a])
        covariances = _dot(cross, rotation[:, :, None])
        is_left = np.abs(covariances).sum(axis=-1) > floor
        inverse = inverse_squares[:, :, a] = divide(is_left, _dot(rotation, product))
        response = response_loadings[:, :, a] = covariances * inverse[..., None]
        if a + 1 < count:
            cross -= np.einsum("fbk,fbr->fbkr", response, product, out=loss)
    return Components(basis, rotations, products, response_loadings, inverse_squares)


def _leading_direction(cross: Floats) -> Floats:
    """The leading right singular vector, at any length."""
    if cross.shape[2] <= 2:
        # Two centred 0/1 responses mirror each other.
        return cross[:, :, 0]
    products, size = cross @ cross.mT, cross.shape[2]
    if size < MANY_RESPONSES:
        mixture = np.linalg.eigh(products)[1][..., -1]
    else:
        last = partial(lapack.dsyevx, range="I", il=size, iu=size)
        vectors = [last(each.T)[1] for each in products.reshape(-1, size, size)]
        mixture = np.reshape(vectors, cross.shape[:3])
    direction: Floats = np.vecmat(np.ascontiguousarray(mixture), cross)
    return direction
