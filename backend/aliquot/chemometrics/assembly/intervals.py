"""95% intervals around a headline figure. They count samples, not rows."""

import numpy as np
from scipy.special import chdtri, gammaincinv, ndtr, ndtri, stdtrit

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.schemas.records import Interval


def accuracy_interval(accuracy: float, n_samples: int) -> Interval:
    """Wilson's interval."""
    spread = ndtri(0.975) ** 2 / n_samples
    half = np.sqrt(spread * accuracy * (1 - accuracy) + spread**2 / 4)
    low, high = np.clip((accuracy + spread / 2 + np.array([-half, half])) / (1 + spread), 0, 1)
    return Interval(low=low, high=high)


def rmse_interval(rmse: float, squared_errors: Floats, bias: float) -> Interval | None:
    """Chi-squared, from one squared error per sample, with Satterthwaite's degrees of freedom.

    A normal error of variance v has a square of mean v + bias² and of variance 2v² + 4v bias², so
    a bias adds to the error but little to its uncertainty. A heavier tail widens the interval.
    """
    n, mean = len(squared_errors), squared_errors.mean()
    if n < 2 or not squared_errors.var():
        return None
    spread = max(mean - bias**2, 0) * n / (n - 1)
    offset = max(mean - spread, 0)
    variance = max(2 * spread**2 + 4 * spread * offset, squared_errors.var(ddof=1))
    freedom = 2 * n * mean**2 / variance
    # As far as the error is a bias, this is the interval of a mean, which needs Student's t.
    tail = ndtr(np.interp(offset / mean, [0, 1], [ndtri(0.025), stdtrit(n - 1, 0.025)]))
    # The lower quantile from its own tail: for two samples, 1 - tail rounds to 1.
    quantiles = np.array([chdtri(freedom, tail), 2 * gammaincinv(freedom / 2, tail)])
    low, high = rmse * np.sqrt(freedom / quantiles)
    return Interval(low=low, high=high)
