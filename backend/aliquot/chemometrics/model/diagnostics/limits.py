"""What T² and Q stay under, for ordinary rows that the components were fitted to."""

import numpy as np
from scipy.special import betainccinv, chdtri

from aliquot.chemometrics.arrays import Floats, Indices, divide, members_of

SIGNIFICANCE = 0.05
Q_OUTLIER_SIGNIFICANCE = 0.01
"""For a whole table. So far out Q's tail is extrapolated, and this gives about 5% in truth."""
SUSPECT = 3
"""Standard deviations of the cube root of Q, which is nearly normal."""
ROUNDING = 1e-9
WILD = 30
WILDER_THAN_USUAL = 10


def t2_limit(n_components: int, n_rows: int, n_classes: int, significance: float) -> float:
    """A row is part of the variance that it is measured by, so its T² is a scaled Beta variable.

    The F limit is for new rows. On a small table it lies above the largest T² that can occur.
    """
    spare = n_rows - n_classes - n_components
    share = betainccinv(n_components / 2, spare / 2, significance) if spare > 0 else 1 + ROUNDING
    return float((n_rows - 1) * (n_rows - n_classes) / n_rows * share)


def residual_skew(residuals: Floats) -> float:
    """That of Q, were the rows normal: a sum of chi-squares, weighted by the eigenvalues."""
    # Single precision takes half the time, and gives far more digits than the limit has.
    single = np.empty(residuals.shape, np.float32)
    np.divide(residuals, np.linalg.norm(residuals), out=single, casting="same_kind")
    short = min(single, single.T, key=len)
    scatter = short @ short.T
    squared = scatter @ scatter.T  # Told that it is symmetric, BLAS does half the work.
    cubes, squares = np.vecdot(squared, scatter).sum(dtype=float), np.trace(squared, dtype=float)
    return float(8 * cubes / (2 * squares) ** 1.5)


def q_limit(q: Floats, skew: float, significance: float) -> float:
    """A shifted chi-square (Pearson's) with the mean and spread of the ordinary rows' Q.

    The eigenvalues misjudge that spread: too narrow where noise differs from row to row, too wide
    where features outnumber rows. An outlier would widen its own limit, so the rows are first
    judged without the suspects.
    """
    middle, upper = np.quantile(roots := np.cbrt(q), [0.5, 0.84])
    unsuspected = q[roots <= middle + SUSPECT * (upper - middle)]
    ordinary = q[q <= _pearson(unsuspected, skew, Q_OUTLIER_SIGNIFICANCE / len(q))]
    return max(_pearson(ordinary, skew, significance), ROUNDING * q.max())


def _pearson(q: Floats, skew: float, significance: float) -> float:
    mean, spread = q.mean(), q.std(ddof=min(1, len(q) - 1))
    # No weighted sum of chi-squares is less skewed than a plain one of the same mean and spread.
    freedom = 8 / max(skew, 2 * spread / (mean or 1)) ** 2
    reach = (chdtri(freedom, significance) - freedom) / np.sqrt(2 * freedom)
    return float((mean + reach * spread) * (1 + ROUNDING))


def class_spreads(squares: Floats, classes: Indices) -> Floats:
    """For each row, how large its class's squared distances are beside all classes'.

    Cube roots of such distances are nearly normal. Each class's median is drawn towards the
    common one by as much as chance could explain (James-Stein), so that few rows decide little.
    """
    roots, members = np.cbrt(squares), members_of(classes)
    centres, sizes = np.array([(np.median(roots[rows]), len(rows)) for rows in members]).T
    if len(members) == 1 or not (common := np.median(roots)):
        return np.ones(len(squares))
    within = (1.48 * np.median(np.abs(roots - centres[classes]))) ** 2
    chance = np.pi / 2 * within / sizes
    real = max(0, centres.var(ddof=1) - chance.mean())
    weights = divide(np.array(real), real + chance) * (centres > 0)
    spreads: Floats = (common + weights * (centres - common))[classes] ** 3
    return spreads / float(spreads.mean())


def _some(rows: Indices) -> Indices:
    """Enough to fix a median, in a fraction of the time."""
    return np.random.default_rng(0).permutation(rows)[:300]


def wild_cells(rows: Floats, classes: Indices) -> dict[int, int]:
    """The feature of each row that has a value far from all others, such as a typing error.

    Such a value hides from T² and Q: it sets its own feature's scale, and draws a component
    towards itself. Medians and quantiles are not moved by it.
    """
    gaps, groups = np.empty_like(rows), members_of(classes)
    for members in groups:
        gaps[members] = np.abs(rows[members] - np.median(rows[_some(members)], axis=0))
    usual = np.quantile(gaps[_some(np.arange(len(rows)))], 0.9, axis=0, method="lower")
    # A feature that is nearly always the same, as an undetected compound is, has no scale.
    usual[usual <= ROUNDING * gaps.max(axis=0)] = np.inf
    for members in groups:
        gaps[members] /= np.maximum(usual, np.median(gaps[_some(members)], axis=0))
    wildest = gaps.max(axis=1)
    limit = max(WILD, WILDER_THAN_USUAL * np.quantile(wildest, 0.75, method="lower"))
    return {row: int(gaps[row].argmax()) for row in np.flatnonzero(wildest > limit).tolist()}
