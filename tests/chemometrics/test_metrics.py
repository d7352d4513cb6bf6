import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binomtest, bootstrap
from sklearn import metrics as reference

from aliquot.chemometrics.assembly.intervals import accuracy_interval, rmse_interval
from aliquot.chemometrics.selection.agreement import stability
from aliquot.phrases import percent

from .builders import make_table, run, simulate, simulated_table

pytestmark = pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true")


def class_figures(predictions, classes):
    true, predicted = zip(*((p.true, p.predicted or "none") for p in predictions), strict=True)
    scores, present = np.array([each.scores for each in predictions]), sorted(set(true))
    named = sorted({*true, *predicted} - {"none"})
    areas = [
        reference.roc_auc_score(np.array(true) == name, scores[:, classes.index(name)])
        for name in present
    ]
    return {
        "accuracy": reference.accuracy_score(true, predicted),
        "balanced_accuracy": reference.balanced_accuracy_score(true, predicted),
        "f1_macro": reference.f1_score(true, predicted, average="macro", labels=named),
        "mcc": reference.matthews_corrcoef(true, predicted),
        "kappa": reference.cohen_kappa_score(true, predicted),
        "roc_auc": np.mean(areas),
    }


def quantity_figures(predictions, classes):
    true, predicted = np.array([(each.true, each.predicted) for each in predictions]).T
    return {
        "rmse": reference.root_mean_squared_error(true, predicted),
        "mae": reference.mean_absolute_error(true, predicted),
        "bias": np.mean(predicted - true),
        "q2": reference.r2_score(true, predicted),
        "rpd": true.std() / (predicted - true).std(),
    }


@pytest.mark.parametrize(
    ("method", "label"), [("lda", "kind"), ("knn", "kind"), ("simca", "kind"), ("pls", "amount")]
)
def test_all_three_aggregations(method, label):
    table = simulated_table(sizes=(9, 7, 6), signal=0.6)
    result = run(table, method, label, cv_folds=3, cv_repeats=2)
    cv, figures = result.cv, class_figures if label == "kind" else quantity_figures

    def by(field, predictions):
        values = sorted({getattr(each, field) for each in predictions})
        sets = [[p for p in predictions if getattr(p, field) == value] for value in values]
        return pd.DataFrame([figures(each, result.classes) for each in sets])

    folds = by("fold", cv.predictions)
    assert len(folds) == 6
    assert cv.fold_mean == approx(folds.mean().to_dict())
    assert cv.fold_std == approx(folds.std(ddof=0).to_dict())
    for ours, predictions in [(cv.pooled, cv.predictions), (cv.per_sample, cv.sample_predictions)]:
        expected = by("repeat", predictions).mean().to_dict()
        assert {name: getattr(ours, name) for name in expected} == approx(expected)


def test_rates_of_each_class():
    cv = run(simulated_table(signal=0.5)).cv
    true, predicted = zip(*((each.true, each.predicted) for each in cv.predictions), strict=True)
    assert cv.pooled.confusion_matrix == reference.confusion_matrix(true, predicted).tolist()
    matrices = reference.multilabel_confusion_matrix(true, predicted).reshape(-1, 4)
    for ours, (tn, fp, fn, tp) in zip(cv.pooled.per_class, matrices, strict=True):
        expected = (tp / (tp + fn), tn / (tn + fp), tp / (tp + fp))
        assert (ours.sensitivity, ours.specificity, ours.precision) == approx(expected)


def test_a_samples_verdict_is_the_majority_and_ties_go_to_the_mean_score():
    result = run(simulated_table(sizes=(15, 15, 15), replicates=(2, 3), signal=0.2))
    n_ties = 0
    for verdict in result.cv.sample_predictions:
        rows = [result.cv.predictions[row] for row in verdict.rows]
        votes = [sum(each.predicted == name for each in rows) for name in result.classes]
        scores = np.mean([each.scores for each in rows], axis=0)
        assert verdict.predicted == max(zip(votes, scores, result.classes, strict=True))[2]
        n_ties += votes.count(max(votes)) > 1
    assert n_ties


def test_figures_that_a_one_sample_fold_cannot_define_are_null():
    classes, quantity = run(simulated_table()).cv, run(simulated_table(), "pls", "amount").cv
    assert classes.fold_mean["roc_auc"] is classes.folds[0].metrics["f1_macro"] is None
    assert quantity.fold_mean["q2"] is None
    assert classes.pooled.roc_auc > 0.5 < quantity.pooled.q2


def test_the_interval_counts_samples():
    cv = run(simulated_table(signal=0.7)).cv
    expected = binomtest(int(cv.per_sample.n_correct), 15).proportion_ci(method="wilson")
    assert (cv.interval.low, cv.interval.high) == approx(tuple(expected))
    assert accuracy_interval(1, 30).high == approx(1)


def test_one_fold_that_happens_to_hold_two_classes_gives_no_fold_mean():
    X, columns = simulate(sizes=(6, 6), replicates=(3, 3))
    columns["kind"][0] = "A" if columns["kind"][0] == "B" else "B"
    cv = run(make_table(X, **columns)).cv
    assert sum(fold.metrics["roc_auc"] is not None for fold in cv.folds) == 1
    for figures in (cv.fold_mean, cv.fold_std):
        assert {name for name, value in figures.items() if value is not None} == {"accuracy"}


@pytest.mark.parametrize("n", [10, 40])
@pytest.mark.parametrize("bias", [0, 1, 3, 10])
def test_the_rmse_interval_covers_the_true_error(n, bias):
    errors = np.random.default_rng(0).normal(bias, size=(1000, n))
    intervals = [rmse_interval(np.sqrt(np.mean(e**2)), e**2, e.mean()) for e in errors]
    assert 0.93 < np.mean([each.low < np.hypot(1, bias) < each.high for each in intervals]) < 0.98


def test_a_bias_is_not_taken_for_spread_and_is_explained():
    X, columns = simulate(sizes=(30, 30), replicates=(1, 1), signal=4)
    is_new = np.arange(60) < 25
    columns["amount"] -= 30 * is_new
    holdout = {"column": "new", "values": ["True"]}
    result = run(make_table(X, **columns, new=is_new), "pls", "amount", holdout=holdout)
    errors = [each.predicted - each.true for each in result.holdout.predictions]
    expected = bootstrap([errors], lambda e: np.sqrt(np.mean(e**2)), n_resamples=999, rng=0)
    interval, figures = result.holdout.interval, result.holdout.pooled

    assert (interval.low, interval.high) == approx(tuple(expected.confidence_interval), rel=0.01)
    assert figures.q2 < 0 < 3 < figures.rpd
    assert result.summary.count(" on average") == 1
    assert f"too high on average. Q² ({figures.q2:.3f}) counts this bias; RPD" in result.summary


@pytest.mark.parametrize(
    ("share", "shown"),
    [(26 / 30, "87%"), (0.125, "13%"), (0.0364, "3.6%"), (0.0996, "10%"), (0.9996, "99.9%")],
)
def test_the_rounding_of_percentages(share, shown):
    assert [percent(each) for each in (share, 0, 1e-4, 1)] == [shown, "0%", "<0.1%", "100%"]


@pytest.mark.parametrize(
    ("shares", "shown"),
    [
        ([0.972, 0.974, 0.85], "97.2% 97.4% 85.0%"),
        ([0.9721, 0.9724], "97.21% 97.24%"),
        ([0.1 + 0.2, 0.3, 0.972], "30% 30% 97%"),
    ],
)
def test_compared_percentages_can_be_told_apart(shares, shown):
    assert " ".join(percent(each, shares) for each in shares) == shown


def test_stability_is_one_for_equal_sets_and_zero_for_random_ones():
    assert stability(np.array([1.0, 1, 0, 0, 0]), 10) == 1
    sets = np.argsort(np.random.default_rng(0).random((40, 200)), axis=1) < 20
    assert stability(sets.mean(axis=0), 40) == approx(0, abs=0.01)
