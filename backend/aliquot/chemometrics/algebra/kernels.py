"""A fold's linear and RBF kernels."""

import numpy as np

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.schemas.request import ParamValue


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
