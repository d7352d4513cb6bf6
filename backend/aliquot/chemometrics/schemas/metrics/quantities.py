"""Metrics of a predicted quantity."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.schemas.metrics.base import QuantityMetric, QuantitySets

ROUNDING = 1e-9
"""A bias under this share of the RMSE is what rounding leaves of a least-squares fit's zero."""


@QuantityMetric.named(
    "RMSE", ranks_models=True, set_labels={"training": "RMSEC", "cv": "RMSECV", "test": "RMSEP"}
)
def rmse(sets: QuantitySets) -> Floats:
    """Root mean square error: the typical error, in the label's units."""
    return np.sqrt(sets.mean(sets.errors**2))


@QuantityMetric.named("MAE")
def mae(sets: QuantitySets) -> Floats:
    """Mean absolute error: less swayed by a few large errors."""
    return sets.mean(np.abs(sets.errors))


@QuantityMetric.named("Bias")
def bias(sets: QuantitySets) -> Floats:
    """The mean of predicted minus reference."""
    mean = sets.mean(sets.errors)
    return np.where(np.abs(mean) < ROUNDING * rmse.compute(sets), 0.0, mean)


@QuantityMetric.named("Q²", decimals=3, training_key="r2")
def q2(sets: QuantitySets) -> Floats:
    """The share of variance predicted (R² for training). 1 is perfect; 0 is no better than the
    mean."""
    return 1 - divide(sets.mean(sets.errors**2), sets.variance(sets.true), otherwise=np.nan)


@QuantityMetric.named("RPD")
def rpd(sets: QuantitySets) -> Floats:
    """The spread of the reference values over that of the errors. Higher is better, but it ignores
    a bias."""
    variance = sets.variance(sets.true)
    ratio = divide(variance, sets.variance(sets.errors), otherwise=np.nan)
    return np.where(variance > 0, np.sqrt(ratio), np.nan)
