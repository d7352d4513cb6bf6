"""Metrics of a predicted quantity."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.schemas.metrics.base import QuantityMetric, QuantitySets

ROUNDING = 1e-9
"""A bias under this share of the RMSE is what rounding leaves of a least-squares fit's zero."""


def _rmse(sets: QuantitySets) -> Floats:
    return np.sqrt(sets.mean(sets.errors**2))


def _mae(sets: QuantitySets) -> Floats:
    return sets.mean(np.abs(sets.errors))


def _bias(sets: QuantitySets) -> Floats:
    bias = sets.mean(sets.errors)
    return np.where(np.abs(bias) < ROUNDING * _rmse(sets), 0.0, bias)


def _q2(sets: QuantitySets) -> Floats:
    return 1 - divide(sets.mean(sets.errors**2), sets.variance(sets.true), otherwise=np.nan)


def _rpd(sets: QuantitySets) -> Floats:
    variance = sets.variance(sets.true)
    ratio = divide(variance, sets.variance(sets.errors), otherwise=np.nan)
    return np.where(variance > 0, np.sqrt(ratio), np.nan)


RMSE = QuantityMetric(
    "rmse",
    "RMSE",
    "Root mean square error: the typical error, in the label's units.",
    _rmse,
    ranks_models=True,
    set_labels={"training": "RMSEC", "cv": "RMSECV", "test": "RMSEP"},
)
MAE = QuantityMetric("mae", "MAE", "Mean absolute error: less swayed by a few large errors.", _mae)
BIAS = QuantityMetric("bias", "Bias", "The mean of predicted minus reference.", _bias)
Q2 = QuantityMetric(
    "q2",
    "Q²",
    "The share of variance predicted (R² for training). 1 is perfect; 0 is no better than the "
    "mean.",
    _q2,
    decimals=3,
    training_key="r2",
)
RPD = QuantityMetric(
    "rpd",
    "RPD",
    "The spread of the reference values over that of the errors. Higher is better, but it "
    "ignores a bias.",
    _rpd,
)
