"""The figure that tuning and the permutation test compare, as a weighted sum over test rows.

Balanced accuracy gives a correct row the weight 1 / (classes x rows of its class), and mean
squared error gives each error 1 / rows. Being sums, both can be added up across folds and parts.
"""

from collections.abc import Sequence

import numpy as np

from aliquot.chemometrics.arrays import Floats, Mask, Targets, divide
from aliquot.chemometrics.data.splitting import Split


def class_weights(labellings: Targets, splits: Sequence[Split], n_classes: int) -> Floats:
    """(B, K) The weight of a row of each class, among all that these splits test."""
    rows = np.concatenate([np.empty(0, dtype=np.intp), *(split.test for split in splits)])
    if not n_classes:
        return np.full((len(labellings), 1), 1 / max(1, len(rows)))
    cells = labellings[:, rows] + n_classes * np.arange(len(labellings))[:, None]
    counts = np.bincount(cells.ravel(), minlength=n_classes * len(labellings))
    counts = counts.reshape(-1, n_classes)
    return divide(counts > 0, counts * np.count_nonzero(counts, axis=1, keepdims=True))


def row_weights(weights: Floats, truth: Targets, is_real: Mask) -> Floats:
    """(F, B, t) From class weights (F or 1, B, K); padding weighs nothing."""
    if weights.shape[-1] > 1:
        weights = np.take_along_axis(weights, truth, axis=-1)
    return weights * is_real[:, None]


def merit(predicted: Targets, truth: Targets, weights: Floats) -> Floats:
    """(F, B) Each fold's share of balanced accuracy, or of minus the mean squared error."""
    gains = predicted == truth if truth.dtype.kind == "i" else -np.square(predicted - truth)
    merits: Floats = np.einsum("fbt,fbt->fb", gains, weights)
    return merits
