"""What a set of folds can get wrong: losing a class or a level, and splitting a sample."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betaincc

from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import ROW_WISE, Split, gathers_levels
from aliquot.chemometrics.schemas.request import AnalysisRequest

SMALLEST_TRAINING_SHARE = 1 / 4
"""Of a class's samples. A fold that trains on less has all but lost the class."""


def lost_classes(data: Dataset, request: AnalysisRequest, splits: Sequence[Split]) -> Indices:
    """The classes that some fold tests after training on little or none of them.

    A class of a single sample is not among them, since no folds could do better.
    """
    leaves_one_out = request.cv_method == "leave_one_out" or (
        request.cv_method == "group" and request.cv_folds == data.n_groups
    )
    if not data.classes or not splits or leaves_one_out:
        return np.empty(0, dtype=np.intp)
    n_classes = len(data.classes)
    units = data.loose_units if request.cv_method in ROW_WISE else data.groups
    cells = units * n_classes + data.y
    _, cell_of_row, n_rows = np.unique(cells, return_inverse=True, return_counts=True)
    weights = 1 / n_rows[cell_of_row]
    sizes = np.bincount(data.y, weights, n_classes)
    # The first folds of a walk forward train on little of every class.
    least = 0 if request.cv_method == "time_series" else SMALLEST_TRAINING_SHARE * sizes
    is_lost = np.zeros(n_classes, dtype=bool)
    for split in splits:
        kept = sizes - np.bincount(data.y[split.left_out], weights[split.left_out], n_classes)
        is_tested = np.bincount(data.y[split.test], minlength=n_classes) > 0
        is_lost |= is_tested & (kept < np.maximum(least - 1e-6, 1e-6))
    return np.flatnonzero(is_lost & (sizes > 1.5))


def follows_levels(data: Dataset, request: AnalysisRequest, splits: Sequence[Split]) -> bool:
    """Whether Group K-Fold puts the samples with like values of a quantity in one fold."""
    if data.classes or request.cv_method != "group" or request.cv_folds == data.n_groups:
        return False
    tests = [each.test for each in splits if not each.repeat]
    return gathers_levels(data.groups, data.y, tests) or _differ_in_mean(data, tests)


def _differ_in_mean(data: Dataset, tests: Sequence[Indices]) -> bool:
    """Much, and far beyond chance by ANOVA, as when the levels in rotation overlap."""
    folds = [data.y[test[np.unique(data.groups[test], return_index=True)[1]]] for test in tests]
    y, k = np.concatenate(folds), len(folds)
    between = sum(len(each) * (each.mean() - y.mean()) ** 2 for each in folds)
    if between <= (total := y.var() * len(y)) / 10 or not total or k == len(y):
        return False
    return bool(betaincc((k - 1) / 2, (len(y) - k) / 2, min(1, between / total)) < 1e-3)


def split_units(units: Indices, splits: Sequence[Split]) -> int:
    """How many units (samples, say) have rows on both sides of some split."""
    sizes, is_split = np.bincount(units), np.zeros(units.max() + 1, dtype=bool)
    for split in splits:
        left_out = np.bincount(units[split.left_out], minlength=len(sizes))
        tested = units[split.test]
        is_split[tested] |= left_out[tested] < sizes[tested]
    return int(is_split.sum())
