"""The tests, on all features at once. NaN is a missing value, and a figure that is undefined.

Each takes (samples, features) arrays, and gives a statistic and a two-sided p-value per feature.
Ties need no correction of their own: the sum of squares of the ranks already holds it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from aliquot.chemometrics.arrays import Floats, Indices, members_of

Tested = tuple[Floats, Floats]
ROUNDING = 1e-14
"""Of a value. A smaller spread is what averaging equal values leaves."""
MOST_EXACT_U, MOST_EXACT_SIGNED, MOST_ENUMERATED = 8, 50, 13
"""The sample sizes up to which SciPy's rank tests are exact."""


@dataclass(frozen=True)
class Moments:
    n: Floats
    mean: Floats
    squares: Floats
    """Summed, about the mean."""

    @property
    def variance(self) -> Floats:
        return self.squares / (self.n - 1)


def moments(X: Floats) -> Moments:
    """Along the first axis."""
    n = (~np.isnan(X)).sum(axis=0).astype(float)
    mean = np.nansum(X, axis=0) / n
    squares = np.nansum((X - mean) ** 2, axis=0)
    return Moments(n, mean, np.where(squares > n * (ROUNDING * mean) ** 2, squares, 0))


def class_moments(classes: list[Floats]) -> Moments:
    """(K, p)"""
    each = [moments(values) for values in classes]
    return Moments(*np.array([[one.n, one.mean, one.squares] for one in each]).swapaxes(0, 1))


def between_share(classes: list[Floats]) -> Floats:
    """Eta squared: the share of the sum of squares that lies between the classes."""
    whole, each = moments(np.vstack(classes)), class_moments(classes)
    between = np.nansum(each.n * (each.mean - whole.mean) ** 2, axis=0)
    return np.where(whole.squares > 0, between / whole.squares, np.nan)


def ranks(X: Floats, axis: int = 0) -> Floats:
    return np.asarray(stats.rankdata(X, axis=axis, nan_policy="omit"))


def ranks_by_class(classes: list[Floats]) -> list[Floats]:
    return np.split(ranks(np.vstack(classes)), np.cumsum([len(each) for each in classes[:-1]]))


def _two_sided(t: Floats, freedom: Floats) -> Tested:
    t = np.where(np.isfinite(t), t, np.nan)
    return t, 2 * stats.t.sf(np.abs(t), freedom)


def welch_t(classes: list[Floats]) -> Tested:
    each = class_moments(classes)
    errors = each.variance / each.n
    freedom = errors.sum(axis=0) ** 2 / (errors**2 / (each.n - 1)).sum(axis=0)
    return _two_sided((each.mean[1] - each.mean[0]) / np.sqrt(errors.sum(axis=0)), freedom)


def welch_anova(classes: list[Floats]) -> Tested:
    each = class_moments(classes)
    k, weights = (each.n > 0).sum(axis=0), np.where(each.n > 0, each.n / each.variance, 0)
    shares, means = weights / weights.sum(axis=0), np.nan_to_num(each.mean)
    between = (weights * (means - (shares * means).sum(axis=0)) ** 2).sum(axis=0) / (k - 1)
    doubt = np.where(each.n > 0, (1 - shares) ** 2 / (each.n - 1), 0).sum(axis=0) / (k**2 - 1)
    f = between / (1 + 2 * (k - 2) * doubt)
    return f, stats.f.sf(f, k - 1, 1 / (3 * doubt))


def kruskal_wallis(classes: list[Floats]) -> Tested:
    n = class_moments(classes).n
    h = (n.sum(axis=0) - 1) * between_share(ranks_by_class(classes))
    return h, stats.chi2.sf(h, (n > 0).sum(axis=0) - 1)


def u_statistic(classes: list[Floats]) -> tuple[Floats, Floats, Floats]:
    """Of the second class; the two sizes; and the sum of squares of all ranks."""
    ranked = ranks_by_class(classes)
    n = np.array([(~np.isnan(each)).sum(axis=0) for each in ranked])
    u = np.nansum(ranked[1], axis=0) - n[1] * (n[1] + 1) / 2
    return u, n, moments(np.vstack(ranked)).squares


def _alike(keys: Floats, wanted: np.typing.NDArray[np.bool_]) -> list[Indices]:
    """The wanted features, in groups of one key."""
    columns = np.flatnonzero(wanted)
    return [columns[each] for each in members_of(keys[columns].astype(np.intp)) if len(each)]


def mann_whitney(classes: list[Floats]) -> Tested:
    u, n, squares = u_statistic(classes)
    pairs, total = n.prod(axis=0), n.sum(axis=0)
    z = (np.abs(u - pairs / 2) - 0.5) / np.sqrt(pairs * squares / (total * (total - 1)))
    p = np.where(squares * pairs > 0, np.minimum(2 * stats.norm.sf(z), 1), np.nan)
    is_small = (pairs > 0) & (n.min(axis=0) <= MOST_EXACT_U)
    is_exact = is_small & (12 * squares > total**3 - total - 1)
    for same in _alike(n[0] * len(classes[1]) + n[1], is_exact):
        # Sorting moves the missing values to the end.
        filled = (
            np.sort(each[:, same], axis=0)[: size[same[0]]]
            for each, size in zip(classes, n, strict=True)
        )
        p[same] = stats.mannwhitneyu(*filled, method="exact").pvalue
    return u, p


def one_sample_t(changes: Floats) -> Tested:
    each = moments(changes)
    return _two_sided(each.mean / np.sqrt(each.variance / each.n), each.n - 1)


def signed_rank(changes: Floats) -> Tested:
    """Wilcoxon's test. Changes of zero are dropped."""
    n, ranked = moments(changes).n, ranks(np.abs(np.where(changes == 0, np.nan, changes)))
    rising, total = np.nansum(ranked * (changes > 0), axis=0), np.nansum(ranked, axis=0)
    w, squares = np.minimum(rising, total - rising), np.nansum(ranked**2, axis=0)
    p = 2 * stats.norm.cdf((w - total / 2) / np.sqrt(squares / 4))
    is_plain = np.abs(6 * squares - n * (n + 1) * (2 * n + 1)) < 1
    is_exact = (total > 0) & (n <= np.where(is_plain, MOST_EXACT_SIGNED, MOST_ENUMERATED))
    halves = np.sort(np.nan_to_num(2 * ranked[:, is_exact]), axis=0)[-MOST_EXACT_SIGNED:]
    patterns, pattern_of = np.unique(halves.astype(np.intp), axis=1, return_inverse=True)
    columns = np.flatnonzero(is_exact)
    for pattern, same in zip(patterns.T, members_of(pattern_of.ravel()), strict=False):
        # The chance of each sum of doubled ranks, when each rank is in it by the toss of a coin.
        chances = np.eye(1, pattern.sum() + 1)[0]
        for half in pattern[pattern > 0]:
            chances = (chances + np.roll(chances, half)) / 2
        p[columns[same]] = 2 * chances.cumsum()[(2 * w[columns[same]]).astype(np.intp)]
    return w, np.minimum(p, 1)


def _within_samples(classes: list[Floats]) -> tuple[Floats, Floats, Floats]:
    """The samples' number, the sum of squares between classes, and the residuals (n, K, p)."""
    values = np.stack(classes, axis=1)
    values = values - values.mean(axis=1, keepdims=True)
    each = moments(values)
    residuals = np.nan_to_num(values - each.mean) * (each.squares.sum(axis=0) > 0)
    return each.n[0], each.n[0] * (each.mean**2).sum(axis=0), residuals


def partial_share(classes: list[Floats]) -> Floats:
    """Partial eta squared: as `between_share`, once each sample's own level is removed."""
    _, between, residuals = _within_samples(classes)
    return np.asarray(between / (between + (residuals**2).sum(axis=(0, 1))))


def repeated_anova(classes: list[Floats]) -> Tested:
    """With Greenhouse and Geisser's correction, so that the classes need not be equally spread."""
    n, between, residuals = _within_samples(classes)
    error, by_feature = (residuals**2).sum(axis=(0, 1)), residuals.transpose(2, 0, 1)
    is_tall = len(residuals) > len(classes)
    products = by_feature.mT @ by_feature if is_tall else by_feature @ by_feature.mT
    freedom = error**2 / (products**2).sum(axis=(1, 2))
    f = between * (n - 1) / error
    return f, stats.f.sf(f, freedom, freedom * (n - 1))


def friedman(classes: list[Floats]) -> Tested:
    ranked = list(ranks(np.stack(classes)))
    q = moments(ranked[0]).n * (len(classes) - 1) * between_share(ranked)
    return q, stats.chi2.sf(q, len(classes) - 1)


def regression(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The slope of each column of X on the same of y, and their correlation."""
    up, across = moments(X), moments(y)
    products = np.nansum((X - up.mean) * (y - across.mean), axis=0) * (up.squares > 0)
    products = np.where(across.squares > 0, products, np.nan)
    return products / across.squares, np.clip(
        products / np.sqrt(up.squares * across.squares), -1, 1
    )


def pearson(X: Floats, y: Floats) -> Tested:
    r, freedom = regression(X, y)[1], moments(X).n - 2
    return r, 2 * stats.t.sf(np.abs(r) * np.sqrt(freedom / (1 - r**2)), freedom)


def spearman(X: Floats, y: Floats) -> Tested:
    return pearson(ranks(X), ranks(y))
