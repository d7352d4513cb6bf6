"""The tests of single features equal SciPy's, and count samples."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.metrics import roc_auc_score

from aliquot.chemometrics.descriptive.statistics import comparing
from aliquot.chemometrics.descriptive.statistics.reference import p_and_q_values
from tests.reports.builders import publish
from tests.reports.scripts import recompute

from .builders import check, codes, make_table, refusal, run

METHOD = "feature_statistics"


def found(table, label="kind", **fields):
    return run(table, METHOD, label, **fields).statistics


def column(statistics, field):
    return np.array([getattr(each, field) for each in statistics.features], dtype=float)


def design(n_samples, n_labels, is_paired, is_quantity):
    """Each row's sample and label, with one to three replicates of each."""
    rng = np.random.default_rng(n_samples)
    if is_paired:
        samples, labels = np.divmod(rng.permutation(n_samples * n_labels), n_labels)
    else:
        samples, labels = np.arange(n_samples), np.arange(n_samples) % n_labels
    counts = rng.integers(1, 4, len(samples))
    return samples.repeat(counts), (labels**2.0 if is_quantity else labels).repeat(counts)


@pytest.mark.parametrize("test", ["welch", "rank"])
@pytest.mark.parametrize("is_paired", [False, True])
@pytest.mark.parametrize(("n_labels", "label"), [(2, "kind"), (4, "kind"), (3, "dose")])
@pytest.mark.parametrize("n_samples", [9, 55])
def test_p_and_q_equal_scipys(n_samples, n_labels, label, is_paired, test, monkeypatch):
    monkeypatch.setattr(comparing, "BLOCK_VALUES", 100)
    samples, y = design(n_samples, n_labels, is_paired, label == "dose")
    rng = np.random.default_rng(1)
    X = rng.normal(size=(len(y), 10)) + np.outer(y, np.linspace(0, 1, 10))
    # Ties, a constant, an offset that dwarfs the spread, gaps, and a class with no values.
    X[:, :2] = rng.integers(0, 6, (n_samples, 100, 2))[samples, y.astype(int)] * 12
    X[:, 2], X[:, 3] = 0.5, X[:, 3] + 1e6
    X[:, 4:7][rng.random((len(y), 3)) < 0.3] = np.nan
    X[y == y.max(), 7] = np.nan
    named = y if label == "dose" else [f"class {each}" for each in y]
    table = make_table(X, sample_name=[f"s{each}" for each in samples], **{label: named})

    ours = found(table, label, params={"test": test})

    classes = [] if label == "dose" else list(range(n_labels))
    settings = samples.tolist(), classes, is_paired, test == "rank"
    theirs = p_and_q_values(pd.DataFrame(X), pd.Series(y), None, *settings)
    assert (ours.is_paired, ours.n_samples) == (is_paired, n_samples)
    assert 6 <= ours.n_tested == theirs["p"].count() < 10
    assert_allclose(column(ours, "p_value"), theirs["p"], rtol=1e-6)
    assert_allclose(column(ours, "q_value"), theirs["q"], rtol=1e-6)


def test_repeated_measures_anova_agrees_with_least_squares():
    """F from two nested linear models, and Greenhouse and Geisser's epsilon from contrasts."""
    values = np.random.default_rng(0).normal(size=(7, 3)) * [1, 2, 5] + [0, 1, 3]
    samples, labels = np.divmod(np.arange(21), 3)
    table = make_table(values.reshape(-1, 1), sample_name=samples, kind=np.array([*"abc"])[labels])

    def squares(*columns):
        design = np.column_stack(columns)
        return ((values.ravel() - design @ np.linalg.lstsq(design, values.ravel())[0]) ** 2).sum()

    without, error = squares(np.eye(7)[samples]), squares(np.eye(7)[samples], np.eye(3)[labels])
    f = (without - error) / 2 / (error / 12)
    contrasts = np.array([[1, -1, 0], [1, 1, -2]]) / np.sqrt([[2], [6]])
    spreads = np.linalg.eigvalsh(np.cov(contrasts @ values.T))
    epsilon = spreads.sum() ** 2 / (2 * (spreads**2).sum())
    (ours,) = found(table).features
    assert ours.statistic == pytest.approx(f)
    assert ours.p_value == pytest.approx(stats.f.sf(f, 2 * epsilon, 12 * epsilon))
    assert ours.effect_size == pytest.approx(1 - error / without)


def test_effects_are_against_the_control_and_ratios_need_amounts():
    control, case = np.array([1, 2, 4, 5.0]), np.array([4, 8, 9, 12, 15.0])
    values, kind = np.r_[control, case], ["control"] * 4 + ["case"] * 5
    table = make_table(np.c_[values, values - 3], kind=kind)

    amount, signed = found(table).features

    pooled = np.sqrt((3 * control.var(ddof=1) + 4 * case.var(ddof=1)) / 7)
    assert amount.statistic == pytest.approx(stats.ttest_ind(case, control, equal_var=False)[0])
    assert amount.effect_size == pytest.approx(6.6 / pooled * (1 - 3 / 27))
    assert (amount.difference, amount.fold_change) == pytest.approx((6.6, 3.2))
    assert amount.auc == pytest.approx(roc_auc_score(np.equal(kind, "case"), values))
    assert (amount.higher, signed.fold_change, signed.auc) == ("case", None, amount.auc)
    turned = found(table, params={"reference": "first"}).features[0]
    assert (turned.fold_change, turned.higher) == (pytest.approx(1 / 3.2), "case")
    geometric = pytest.approx(stats.gmean(case) / stats.gmean(control))
    logged = make_table(np.log2(values / 6)[:, None], kind=kind)
    assert found(logged, params={"logged": "log2"}).features[0].fold_change == geometric
    by_step = found(table, features=["f0"], preprocessing=[{"step": "log"}])
    assert by_step.features[0].fold_change == geometric


@pytest.mark.parametrize("samples", [range(12), [*range(6)] * 2], ids=["independent", "paired"])
def test_a_rank_test_names_the_class_that_ranks_higher(samples):
    values = np.c_[[1, 2, 3, 4, 5, 900, 11, 13, 15, 17, 19, 21]]
    table = make_table(values, sample_name=list(samples), kind=[*"aaaaaabbbbbb"])
    assert found(table).features[0].higher == "a"
    assert found(table, params={"test": "rank"}).features[0].higher == "b"


def test_several_classes_set_the_highest_against_the_lowest():
    values = np.array([4, 6, 9, 8, 12, 1, 3, 7.0])
    result = run(make_table(values[:, None], kind=[*"aaabbccd"]), METHOD)
    (test,) = result.statistics.features
    f = stats.f_oneway(values[:3], values[3:5], values[5:7])[0]
    assert (test.higher, test.lower, test.fold_change, test.auc, test.n) == ("b", "c", 5, 1, 7)
    assert test.effect_size == pytest.approx(2 * f / (2 * f + 4))
    assert "lone_class" in codes(result.notices)


@pytest.mark.parametrize("test", ["welch", "rank"])
@pytest.mark.parametrize("label", ["kind", "three", "dose"])
def test_noise_with_replicates_gives_no_discoveries(label, test):
    rng, samples = np.random.default_rng(0), np.arange(24).repeat(6)
    X = rng.normal(size=(24, 500))[samples] + 0.2 * rng.normal(size=(144, 500))
    labels = {"kind": samples % 2, "three": samples % 3, "dose": samples % 6}
    table = make_table(X, sample_name=[f"s{each}" for each in samples], **labels)

    ours = found(table, label, params={"test": test})

    assert (ours.n_discoveries, ours.n_samples) == (0, 24)
    assert 0.02 < np.mean(column(ours, "p_value") < 0.05) < 0.08
    by_row = stats.ttest_ind(X[samples % 2 == 0], X[samples % 2 == 1]).pvalue
    assert (stats.false_discovery_control(by_row) < 0.05).sum() > 100


def test_a_column_of_subjects_pairs_samples_in_the_script_too():
    X = np.random.default_rng(0).normal(size=(12, 3))
    table = make_table(X, kind=["before", "after"] * 6, patient=np.arange(12) // 2)
    publication = publish(table, METHOD, group_column="patient")
    ours, theirs = publication.result.statistics, stats.ttest_rel(X[1::2], X[::2])
    assert_allclose(column(ours, "statistic"), theirs.statistic)
    assert_allclose(recompute(publication)[0]["p"], theirs.pvalue)
    assert (ours.classes, ours.n_samples) == (["before", "after"], 6)


@pytest.mark.parametrize(
    ("samples", "kinds", "words"),
    [
        ("aaabbbccc", "xxxyyyzzz", "these have one: x, y, z"),
        ("aabbccddee", "xyxxxxyyyy", "The rows of a differ"),
        ("aabbccd", "xyxyxyx", "was measured for d"),
        ("abcd", "xxxx", "nothing to compare"),
    ],
)
def test_a_design_that_cannot_be_tested_is_refused(samples, kinds, words):
    X = np.random.default_rng(0).normal(size=(len(kinds), 3))
    field, message = refusal(make_table(X, sample_name=[*samples], kind=[*kinds]), METHOD)
    assert field == "label_column"
    assert words in message


def test_the_dialog_is_told_what_to_expect():
    X = np.random.default_rng(0).normal(size=(8, 3))
    X[0, 0] = np.nan
    table = make_table(X, kind=[*"aaabbb", "QC", "QC"])
    checked = check(table, METHOD, params={"test": "rank"})
    assert {"few_arrangements", "missing_values", "quality_controls"} <= codes(checked.notices)
    assert (checked.request.preprocessing, checked.n_rows) == ([], 6)
    assert refusal(table, METHOD, None)[0] == "label_column"
    assert refusal(table, METHOD, n_permutations=9)[0] == "n_permutations"


def test_small_amounts_are_not_taken_for_logarithms():
    amounts = np.linspace(3, 25, 12) * np.random.default_rng(0).lognormal(0, 0.1, (20, 12))
    for values, expected in (amounts, False), (np.log2(1000 * amounts), True):
        result = run(make_table(values, kind=["a", "b"] * 10), "feature_statistics")
        assert any(each.code == "maybe_logged" for each in result.notices) == expected
