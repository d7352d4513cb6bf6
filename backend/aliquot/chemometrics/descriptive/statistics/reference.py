"""The same p- and q-values from SciPy, one feature at a time, for the script and the tests."""

import numpy as np
import pandas as pd
from scipy import stats

from aliquot.chemometrics.arrays import Floats


def repeated_anova(values: Floats) -> float:
    """For (samples, classes), with the Greenhouse-Geisser correction. SciPy has no such test."""
    n = len(values)
    values = values - values.mean(axis=1, keepdims=True)
    covariance = np.cov(values.T)
    f = n * (values.mean(axis=0) ** 2).sum() / np.trace(covariance)
    freedom = np.trace(covariance) ** 2 / (covariance**2).sum()
    return float(stats.f.sf(f, freedom, freedom * (n - 1)))


def against_zero(changes: Floats, by_ranks: bool) -> float:
    if len(changes) < 2 or not (changes.any() if by_ranks else np.ptp(changes)):
        return np.nan
    return float((stats.wilcoxon(changes) if by_ranks else stats.ttest_1samp(changes, 0)).pvalue)


def between_classes(values: "pd.Series[float]", is_paired: bool, by_ranks: bool) -> float:
    """`values` are indexed by sample and label."""
    if is_paired:
        whole = values.unstack().dropna().to_numpy()
        if whole.shape[1] == 2:
            return against_zero(whole[:, 1] - whole[:, 0], by_ranks)
        if len(whole) < 2 or not np.ptp(whole, axis=1).any():
            return np.nan
        return float(
            stats.friedmanchisquare(*whole.T).pvalue if by_ranks else repeated_anova(whole)
        )
    classes = [each.to_numpy() for _, each in values.dropna().groupby(level=1) if len(each) > 1]
    if len(classes) < 2 or not np.ptp(np.concatenate(classes)):
        return np.nan
    is_two, varies = values.index.unique(1).size == 2, [np.ptp(each) > 0 for each in classes]
    if by_ranks:
        return float((stats.mannwhitneyu if is_two else stats.kruskal)(*classes).pvalue)
    if not (any(varies) if is_two else all(varies)):
        return np.nan
    return float((stats.ttest_ind if is_two else stats.f_oneway)(*classes, equal_var=False).pvalue)


def against_quantity(values: "pd.Series[float]", is_paired: bool, by_ranks: bool) -> float:
    values = values.dropna()
    if is_paired:
        samples = [each.droplevel(0) for _, each in values.groupby(level=0) if len(each) > 1]
        slopes = np.array([stats.linregress(each.index, each).slope for each in samples])
        # Rounding errors must not break ties between equal slopes.
        return against_zero((slopes / (np.abs(slopes).max(initial=0) or 1)).round(10), by_ranks)
    y = values.index.get_level_values(1)
    if len(values) < 3 or values.nunique() < 2 or y.nunique() < 2:
        return np.nan
    return float((stats.spearmanr if by_ranks else stats.pearsonr)(y, values).pvalue)


def p_and_q_values(
    X: pd.DataFrame,
    y: "pd.Series[float]",
    samples: object,
    subjects: list[int],
    classes: list[int],
    is_paired: bool,
    by_ranks: bool,
) -> pd.DataFrame:
    """`subjects` has a number for each row's sample; `classes` lists those tested, if any."""
    means = X.groupby([pd.Series(subjects, X.index), y]).mean()
    if classes:
        means = means[means.index.isin(classes, level=1)]
        means.index = pd.MultiIndex.from_tuples(list(means.index))
    test = between_classes if classes else against_quantity
    p = np.array([test(values, is_paired, by_ranks) for _, values in means.items()])
    q = p.copy()
    q[~np.isnan(p)] = stats.false_discovery_control(p[~np.isnan(p)])
    return pd.DataFrame({"p": p, "q": q})
