"""From the samples' values to the figures of each feature, by the test that suits the design."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, members_of
from aliquot.chemometrics.descriptive.statistics import significance as tests
from aliquot.chemometrics.descriptive.statistics.design import Design

BLOCK_VALUES = 500_000
Columns = dict[str, Floats]
"""By the fields of `FeatureTest`. Classes are places in `Design.codes`."""


@dataclass(frozen=True)
class Test:
    name: str
    statistic: str
    run: Callable[..., tests.Tested]


_SLOPES = "of each sample's own slope"
TESTS = {
    ("two_classes", False, "welch"): Test("Welch's t-test", "t", tests.welch_t),
    ("two_classes", False, "rank"): Test("the Mann-Whitney test", "U", tests.mann_whitney),
    ("two_classes", True, "welch"): Test("the paired t-test", "t", tests.one_sample_t),
    ("two_classes", True, "rank"): Test("Wilcoxon's signed-rank test", "W", tests.signed_rank),
    ("several_classes", False, "welch"): Test("Welch's ANOVA", "F", tests.welch_anova),
    ("several_classes", False, "rank"): Test("the Kruskal-Wallis test", "H", tests.kruskal_wallis),
    ("several_classes", True, "welch"): Test(
        "repeated-measures ANOVA with the Greenhouse-Geisser correction", "F", tests.repeated_anova
    ),
    ("several_classes", True, "rank"): Test("Friedman's test", "χ²", tests.friedman),
    ("quantity", False, "welch"): Test("Pearson's correlation", "r", tests.pearson),
    ("quantity", False, "rank"): Test("Spearman's correlation", "r", tests.spearman),
    ("quantity", True, "welch"): Test(f"the t-test {_SLOPES}", "t", tests.one_sample_t),
    ("quantity", True, "rank"): Test(f"the signed-rank test {_SLOPES}", "W", tests.signed_rank),
}
EFFECTS = {
    ("two_classes", False): "Hedges' g",
    ("two_classes", True): "Cohen's dz",
    ("several_classes", False): "η²",
    ("several_classes", True): "Partial η²",
    ("quantity", False): "Correlation",
    ("quantity", True): "Cohen's dz",
}


def compare(design: Design, kind: str, X: Floats) -> Columns:
    """X has a row per unit. Features go in blocks, which keeps memory bounded."""
    one_block = _against_quantity if design.kind == "quantity" else _between_classes
    blocks = np.array_split(X, min(X.shape[1], 1 + X.size // BLOCK_VALUES), axis=1)
    with np.errstate(all="ignore"):
        found = [one_block(design, kind, np.ascontiguousarray(block)) for block in blocks]
    return {name: np.concatenate([each[name] for each in found]) for name in found[0]}


def _against_itself(test: Test, changes: Floats) -> Columns:
    (statistic, p), each = test.run(changes), tests.moments(changes)
    effect = each.mean / np.sqrt(each.variance)
    p = np.where(each.n > 1, p, np.nan)
    return {"n": each.n, "statistic": statistic, "p_value": p, "effect_size": effect}


def _against_quantity(design: Design, kind: str, X: Floats) -> Columns:
    test = TESTS[design.kind, design.is_paired, kind]
    y = np.where(np.isnan(X), np.nan, design.units.y[:, None])
    if design.is_paired:
        subjects = members_of(design.units.subjects)
        slopes = np.array([tests.regression(X[own], y[own])[0] for own in subjects])
        # Rounding errors must not break ties between equal slopes.
        steepest = np.fmax.reduce(np.abs(slopes))
        changes = (slopes / steepest).round(10)
        return _against_itself(test, changes) | {"slope": tests.moments(slopes).mean}
    (r, p), slope = test.run(X, y), tests.regression(X, y)[0]
    return {"n": tests.moments(X).n, "statistic": r, "p_value": p, "effect_size": r, "slope": slope}


def _between_classes(design: Design, kind: str, X: Floats) -> Columns:
    test = TESTS[design.kind, design.is_paired, kind]
    order = np.argsort(design.units.subjects, kind="stable")
    classes = [X[order[design.units.y[order] == code]] for code in design.codes]
    if design.is_paired:
        is_whole = ~np.isnan(classes).any(axis=0)
        classes = [np.where(is_whole, values, np.nan) for values in classes]
    # A class with a single value has no spread, and takes no part in that feature's test.
    classes = [np.where((~np.isnan(each)).sum(axis=0) > 1, each, np.nan) for each in classes]
    each, is_two = tests.class_moments(classes), design.kind == "two_classes"
    if is_two and design.is_paired:
        found = _against_itself(test, classes[1] - classes[0])
    else:
        statistic, p = test.run(classes)
        n = each.n[0] if design.is_paired else each.n.sum(axis=0)
        effect = _effect(design, classes, each)
        found = {"n": n, "statistic": statistic, "p_value": p, "effect_size": effect}
    levels = _mean_ranks(design, classes) if kind == "rank" else each.mean
    found |= _contrast(design, classes, each.mean, levels)
    is_compared = (each.n > 0).sum(axis=0) > 1
    return {name: np.where(is_compared | (name == "n"), x, np.nan) for name, x in found.items()}


def _effect(design: Design, classes: list[Floats], each: tests.Moments) -> Floats:
    if design.kind != "two_classes":
        return tests.partial_share(classes) if design.is_paired else tests.between_share(classes)
    freedom = each.n.sum(axis=0) - 2
    d = (each.mean[1] - each.mean[0]) / np.sqrt(each.squares.sum(axis=0) / freedom)
    return np.asarray(d * (1 - 3 / (4 * freedom - 1)))


def _mean_ranks(design: Design, classes: list[Floats]) -> Floats:
    """(K, p) What a rank test compares. One outlier can put the means in the other order."""
    if not design.is_paired:
        return tests.class_moments(tests.ranks_by_class(classes)).mean
    if len(classes) > 2:
        return tests.class_moments(list(tests.ranks(np.stack(classes)))).mean
    changes = classes[1] - classes[0]
    signed = np.sign(changes) * tests.ranks(np.abs(np.where(changes == 0, np.nan, changes)))
    return np.outer([-1, 1], np.nansum(signed, axis=0))


def _contrast(design: Design, classes: list[Floats], means: Floats, levels: Floats) -> Columns:
    """The second class against the first; of several, the highest against the lowest."""
    order, features = np.argsort(levels, axis=0, kind="stable"), np.arange(means.shape[1])
    lower, higher = order[0], order[(~np.isnan(means)).sum(axis=0) - 1, features]
    first, second, pair = 0 * features, 0 * features + 1, classes
    if design.kind != "two_classes":
        first, second = lower, higher
        pair = [np.full((max(map(len, classes)), len(features)), np.nan) for _ in range(2)]
        for values, places in zip(pair, (first, second), strict=True):
            for place in np.unique(places):
                values[: len(classes[place]), places == place] = classes[place][:, places == place]
    before, after = means[first, features], means[second, features]
    if design.log_base:
        fold = design.log_base ** (after - before)
    else:
        # Beside a negative value, zero is no natural origin and a ratio means nothing.
        fold = np.where((np.vstack(pair) < 0).any(axis=0), np.nan, after / before)
    differ = levels[higher, features] > levels[lower, features]
    u, n, _ = tests.u_statistic(pair)
    return {
        "difference": after - before,
        "fold_change": np.where(design.has_ratios & (fold > 0), fold, np.nan),
        "auc": u / n.prod(axis=0),
        "higher": np.where(differ, higher, np.nan),
        "lower": np.where(differ, lower, np.nan),
    }
