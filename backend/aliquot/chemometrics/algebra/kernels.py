"""A fold's linear and RBF kernels."""

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool
from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.schemas.request import ParamValue

MOST_KERNEL_ROWS = 4000
"""Above this a kernel matrix is too large to keep, and its entries are computed on demand."""
MOST_KERNEL_ENTRIES = 2_000_000
"""Of a block that is computed at a time."""


def fold_kernel(
    stack: FoldStack, fold: int, kernel: ParamValue, gamma: ParamValue, rows: Floats | None = None
) -> Floats:
    """Of scaled rows, by default the training rows themselves, against the training rows."""
    training, offset = stack.once(FoldStack.matrix, fold), stack.offset[fold]
    rows = training if rows is None else rows
    if kernel == "linear":
        return np.asarray((rows + offset) @ (training + offset).T)
    return rbf(rows, training, fold_gamma(stack, fold, gamma))


def fold_gamma(stack: FoldStack, fold: int, gamma: ParamValue) -> float:
    if not isinstance(gamma, str):
        return gamma
    # The variance over all cells, as scikit-learn takes it: within features plus between them.
    within = stack.squares[fold].mean() / stack.n_train[fold]
    variance = within + stack.offset[fold].var() if gamma == "scale" else 1
    return float(1 / (stack.n_features * variance)) if variance else 1.0


def rbf(rows: Floats, training: Floats, gamma: float) -> Floats:
    # Written out, because scikit-learn's checks of its arguments take longer than this does.
    exponents = rows @ training.T
    exponents *= 2 * gamma
    exponents -= gamma * np.vecdot(rows, rows)[:, None]
    exponents -= gamma * np.vecdot(training, training)
    if rows is training:
        # libsvm's path, and so its answer within tolerance, depends on these being exactly equal.
        np.fill_diagonal(exponents, 0)
    return np.asarray(np.exp(exponents, out=exponents))


def between(rows: Floats, training: Floats, gamma: float | None) -> Floats:
    """The RBF kernel, or without a gamma the linear one."""
    return np.asarray(rows @ training.T) if gamma is None else rbf(rows, training, gamma)


def kernel_times(rows: Floats, training: Floats, gamma: float | None, weights: Floats) -> Floats:
    if gamma is None:
        return np.asarray(rows @ (weights @ training))
    training, weights = training[weights != 0], weights[weights != 0]
    blocks = gen_batches(len(rows), max(1, MOST_KERNEL_ENTRIES // (1 + len(weights))))
    return np.concatenate([rbf(rows[block], training, gamma) @ weights for block in blocks])


def pool_rows(stack: FoldStack, fold: int) -> Floats:
    """All of them, scaled as the fold. A machine's intercept makes up for their other centre."""
    return np.asarray(stack.pool.rows[fold % len(stack.pool.rows)] * stack.gain[fold])


def _pool_products(pool: Pool, is_distance: bool) -> Floats:
    products = pool.rows[0] @ pool.rows[0].T
    if is_distance:
        squares = products.diagonal().copy()
        products *= -2
        products += squares[:, None] + squares
    return np.asarray(products)


def pool_kernel(
    stack: FoldStack, fold: int, gamma: float | None, among: Indices | slice = slice(None)
) -> Floats:
    """Of some of `pool_rows` against all. Folds that only centre share the products."""
    is_shared = len(stack.pool.rows) == 1 and stack.n_rows <= MOST_KERNEL_ROWS
    if SCALE_POWER[stack.scaling] or not is_shared:
        rows = pool_rows(stack, fold)
        return between(rows if isinstance(among, slice) else rows[among], rows, gamma)
    products = stack.pool.once(_pool_products, gamma is not None)[among]
    if gamma is None:
        return products
    exponents = -gamma * products
    return np.asarray(np.exp(exponents, out=exponents))
