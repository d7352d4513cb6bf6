"""A value that about 95% of new cases stay under, from the values of held-out ones."""

import numpy as np
from scipy.special import stdtrit
from scipy.stats import rankdata

from aliquot.chemometrics.arrays import Floats, Indices

COVERAGE = 0.95


def upper_bound(values: Floats, samples: Indices) -> float:
    """A new case is equally likely to take any rank among n + 1, so rank 0.95 (n + 1) bounds it.

    Under 19 cases there is no such rank, and Student's bound reaches past the largest.
    """
    n = _independent_cases(values, samples)
    level = COVERAGE * (n + 1) / n
    if level <= 1 or len(values) < 2:
        return float(np.quantile(values, min(level, 1), method="interpolated_inverted_cdf"))
    reach = stdtrit(max(n - 1, 1), COVERAGE) * np.sqrt(1 + 1 / n)
    return float(max(values.max(), values.mean() + reach * values.std(ddof=1)))


def _independent_cases(values: Floats, samples: Indices) -> float:
    """Replicates count for less the more they agree: the rows over Kish's design effect."""
    _, codes, sizes = np.unique(samples, return_inverse=True, return_counts=True)
    ranks = rankdata(values)
    if len(sizes) in (1, len(values)) or not ranks.var():
        return len(values)
    within = np.sum((ranks - (np.bincount(codes, ranks) / sizes)[codes]) ** 2)
    agreement = max(0.0, 1 - within / (len(values) - len(sizes)) / ranks.var(ddof=1))
    return float(len(values) / (1 + (sizes.mean() - 1) * agreement))
