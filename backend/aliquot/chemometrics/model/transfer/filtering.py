"""An offset, and a filter against the patterns in which the standards' differences vary.

A new row is a sample, which varies as training samples do (S), plus what the instrument adds, which
varies as the differences D do. Generalised least squares tells the two apart: from a row z, already
shifted and centred, it takes D' (D W D' + (n - 1) I)^-1 D W z, where W = (S + floor I)^-1.
S comes from training samples that are no standards, or it would explain a held-out one too well.
"""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.model.correction import Correction, Filter
from aliquot.chemometrics.model.transfer.standards import Standards


def _weighted(standards: Standards, differences: Floats, used: Indices, penalty: float) -> Floats:
    """D W. The floor is relative to the differences' variance, so that units do not matter."""
    axes, variances = standards.scatter_of_others
    floor = penalty * (differences[used].var(axis=0).sum() or 1)
    scores = differences @ axes.T
    return np.asarray((differences - scores @ axes) / floor + scores / (variances + floor) @ axes)


def fit_filter(standards: Standards, used: Indices, penalty: float) -> Correction:
    """It touches only the features that reach the model, so new samples need no others."""
    predictor, gaps = standards.model.predictor, standards.anchors - standards.new
    scale, columns = predictor.scale, predictor.columns
    shift, divisor = gaps[used].mean(axis=0), scale.divisor[columns]
    differences = (gaps - shift)[:, columns] / divisor
    weighted = _weighted(standards, differences, used, penalty)[used]
    strengths, turn = np.linalg.eigh(differences[used] @ weighted.T)
    patterns, weights = np.zeros((2, len(used), len(shift)))
    patterns[:, columns] = turn.T @ differences[used] * divisor
    weights[:, columns] = (turn / (strengths.clip(0) + len(used) - 1)).T @ weighted / divisor
    removed = Filter(patterns, weights)
    return Correction(shift - removed.part_of(shift - scale.mean), filter=removed)


def filtered_pairs(standards: Standards, penalty: float) -> Floats:
    """(n, n, p) Entry [i, j] is row j, corrected by a fit without rows i and j."""
    predictor, gaps, n = (
        standards.model.predictor,
        standards.anchors - standards.new,
        len(standards),
    )
    columns, each = predictor.columns, np.arange(n)
    divisor, centre = predictor.scale.divisor[columns], gaps.mean(axis=0)
    differences = (gaps - centre)[:, columns] / divisor
    shifted = predictor.scale(standards.new + centre)[:, columns]
    rows = np.empty((n, *gaps.shape))
    for left in each:
        is_used = (1 - np.eye(n)) * (each != left)
        shares = is_used / is_used.sum(axis=1, keepdims=True)
        centring = is_used[:, :, None] * (np.eye(n) - shares[:, None])
        weighted = _weighted(standards, differences, each[each != left], penalty)
        gram = differences @ weighted.T
        seen = centring @ (shifted @ weighted.T + shares @ gram)[..., None]
        ridge = (is_used.sum(axis=1) - 1)[:, None, None] * np.eye(n)
        amounts = centring @ np.linalg.solve(centring @ gram @ centring + ridge, seen)
        rows[left] = standards.new + shares @ gaps
        rows[left][:, columns] -= amounts[..., 0] @ differences * divisor
    return rows
