"""Degenerate tables, extreme units and large designs: refused in a sentence, or they run."""

import numpy as np
import pytest
from sklearn.model_selection import StratifiedGroupKFold

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.planning.check import check_request
from aliquot.chemometrics.planning.parts import PERMUTED, plan_parts
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing import recipe as preprocessing
from aliquot.chemometrics.preprocessing.normalize import QuotientNormalizer
from aliquot.errors import InputError

from .builders import check, codes, make_table, predicted, refusal, run, simulate
from .random_cases import random_case

pytestmark = pytest.mark.filterwarnings("error")


def test_what_the_check_accepts_resolves_to_itself_and_runs():
    n_run = 0
    for seed in range(750):
        table, request = random_case(seed)
        checked = check_request(table, request)
        if checked.errors:
            continue
        assert check_request(table, checked.request).request == checked.request, seed
        if checked.estimated_seconds < 0.1:
            result, n_run = analyse(table, checked.request), n_run + 1
            assert type(result).model_validate_json(result.model_dump_json()) == result, seed
            if result.has_model:
                Analysed(table, result)  # Raises unless its saved form gives the same predictions.
    assert n_run > 100


def in_units(features=1.0, amounts=1.0):
    X, columns = simulate(0, sizes=(8, 8, 7), n_features=30, signal=0.8)
    columns["amount"] *= amounts
    return make_table(X * features, spectral=True, **columns)


def test_logistic_regression_learns_from_values_as_small_as_second_derivatives():
    usual, small = (run(in_units(unit), "logistic", cv_folds=3) for unit in (1, 1e-5))
    assert small.cv.pooled.accuracy == pytest.approx(usual.cv.pooled.accuracy, abs=0.04)


@pytest.mark.parametrize("unit", [1e-9, 1e20])
@pytest.mark.parametrize("method", ["svr", "gradient_boosting"])
def test_a_model_does_not_depend_on_the_unit_of_the_label(method, unit):
    usual, other = (run(in_units(1, each), method, "amount", cv_folds=3) for each in (1, unit))
    assert predicted(other) / unit == pytest.approx(predicted(usual), rel=1e-3)


def test_scikit_learns_trees_refuse_a_label_in_too_large_a_unit():
    params = {"grower": "scikit-learn"}
    field, message = refusal(in_units(1, 1e-10), "gradient_boosting", "amount", params=params)
    assert (field, "smaller unit" in message) == ("label_column", True)


@pytest.mark.parametrize(
    ("table", "method", "label", "field", "words"),
    [
        (in_units(1e37), "lda", "kind", "features", "in row 1; the limit is 1e+30"),
        (in_units(1e-200), "pca", "kind", "features", "too small"),
        (in_units(1, 1e200), "pls", "amount", "label_column", "“amount” is"),
        (in_units(1e-9), "random_forest", "kind", "scaling", "Choose Autoscale"),
    ],
)
def test_values_beyond_a_methods_reach_are_refused(table, method, label, field, words):
    found, message = refusal(table, method, label)
    assert (found, words in message) == (field, True), message


def test_autoscaling_brings_tiny_values_within_reach_of_trees():
    assert check(in_units(1e-9), "random_forest", scaling="autoscale").errors == []


@pytest.mark.parametrize("strategy", ["median", "half_minimum", "knn"])
def test_a_peak_that_one_sample_alone_has_survives_a_logarithm(strategy):
    X, columns = simulate(0)
    X[columns["sample_name"] != "s000", 2] = np.nan
    recipe = [{"step": "impute", "strategy": strategy}, {"step": "log"}]
    with_peak, without = (
        run(make_table(each, **columns), preprocessing=recipe) for each in (X, np.delete(X, 2, 1))
    )
    assert with_peak.cv.predictions[0].scores == pytest.approx(without.cv.predictions[0].scores)


def test_pqn_takes_the_sum_of_a_row_that_shares_no_peak_with_the_reference():
    normalizer = QuotientNormalizer().fit(np.array([[1.0, 3, 0]]))
    rows = normalizer.transform(np.array([[2.0, 6, 4], [0, 0, 5], [0, 0, 0]]))
    assert rows.tolist() == [[0.25, 0.75, 0.5], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("scaling", ["autoscale", "none"])
def test_classic_lda_takes_the_nearest_mean_in_a_fold_without_spread(n_classes, scaling):
    kind = np.arange(2 * n_classes) // 2
    X = 5 + np.eye(n_classes)[kind] + 0.1 * np.random.default_rng(0).normal(size=(len(kind), 1))
    table = make_table(X, kind=kind, day=np.arange(len(kind)) % 2)
    classic, shrunken = (
        run(table, group_column="day", scaling=scaling, params={"shrinkage": each})
        for each in (0, 1)
    )
    for one, other in zip(classic.cv.predictions, shrunken.cv.predictions, strict=True):
        assert one.scores == pytest.approx(other.scores)


@pytest.mark.parametrize(("method", "label"), [("lda", "kind"), ("pls", "amount")])
def test_mutual_information_runs_on_a_handful_of_rows(method, label):
    X = np.array([[0.0, 1], [1, 0], [5, 2], [7, 1]])
    table = make_table(X, kind=[0, 0, 1, 1], amount=[1, 3, 4, 9])
    selection = {"method": "mutual_information"}
    assert run(table, method, label, feature_selection=selection).cv.pooled.n == 4


def test_the_check_of_a_large_table_runs_slow_steps_on_few_rows(monkeypatch):
    seen, apply = [], preprocessing._apply

    def spy(step, transformer, signals):
        seen.append((getattr(step, "strategy", step.step), len(signals.rows)))
        return apply(step, transformer, signals)

    monkeypatch.setattr(preprocessing, "_apply", spy)
    monkeypatch.setattr(preprocessing, "MOST_REHEARSED_VALUES", 1000)
    X = 9 + np.random.default_rng(0).normal(size=(200, 49))
    X[3, 3] = np.nan
    recipe = [{"step": "impute", "strategy": "knn"}, {"step": "baseline"}, {"step": "log"}]
    _, message = refusal(make_table(X, kind=np.arange(200) % 2), preprocessing=recipe)
    assert seen == [("mean", 200), ("baseline", 20), ("log", 20)]
    assert "logarithm" in message


def grouped(n_samples, **columns):
    sample = np.repeat(np.arange(n_samples), 2)
    X = np.random.default_rng(0).normal(size=(len(sample), 2))
    return make_table(X, sample_name=sample, **{"kind": (sample % 4 == 0) * 1} | columns), sample


def test_stratified_groups_are_scikit_learns_until_its_search_would_be_slow():
    table, sample = grouped(40)
    kind = (sample % 4 == 0) * 1
    splitter = StratifiedGroupKFold(5, shuffle=True, random_state=42)
    folds = run(table, cv_method="stratified_group").cv.folds
    assert [each.test_rows for each in folds] == [
        test.tolist() for _, test in splitter.split(kind, kind, sample)
    ]
    table, sample = grouped(4000)
    request = check(table, cv_method="stratified_group", cv_folds=1000, cv_repeats=2).request
    splits = find_study(table, request).splits
    assert {(len(set(sample[s.test])), (sample[s.test] % 4 == 0).sum()) for s in splits} == {(4, 2)}
    assert splits[0].test.tolist() != splits[1000].test.tolist()


def test_walk_forward_folds_fit_the_rows_and_the_memory():
    six = make_table(np.eye(6), kind=np.arange(6) % 2)
    assert run(six, cv_method="time_series").cv.folds[0].n_train == 2
    _, message = refusal(grouped(10_000)[0], cv_method="time_series", cv_folds=9000)
    assert "at most 1000 folds" in message


def test_copies_across_groups_or_the_holdout_set_are_called_optimistic():
    X = np.random.default_rng(0).normal(size=(12, 2))[np.arange(24) % 12]
    table = make_table(X, kind=np.arange(24) % 2, plate=np.arange(24) // 6)
    assert "optimistic" in run(table, group_column="plate").summary
    summary = run(table, holdout={"column": "plate", "values": ["0"]}).summary
    assert summary.endswith("The hold-out figure is optimistic: the model saw some of its samples.")


def test_advice_offers_no_scheme_that_its_column_cannot_serve():
    sample = np.repeat(np.arange(12), 2)
    table, _ = grouped(12, day=np.array(["Mon", "Tue", "Wed"])[sample % 3], plate=np.arange(24) % 5)
    assert not codes(check(table, average_replicates=True).advice) & {"time", "batch"}


def test_a_batch_for_each_class_is_pointed_out():
    sample = np.repeat(np.arange(12), 2)
    table, _ = grouped(12, kind=sample % 3, batch=sample % 3)
    assert codes(check(table).advice) & {"confounded", "batch"} == {"confounded"}


def test_a_permutation_with_folds_of_its_own_is_not_split_again_for_each_fold():
    table, _ = grouped(40)
    request = check(table, cv_method="stratified", n_permutations=999).request
    parts = plan_parts(find_study(table, request), METHODS["lda"])
    works = [work for part in parts for work in part if work.run == PERMUTED]
    assert len(works) > 1
    assert sum(len(work.permutations) for work in works) < 1.25 * 999


@pytest.mark.parametrize("unit", [1e9, 1e25])
def test_an_svm_that_cannot_converge_ends_with_the_cause(unit, monkeypatch):
    monkeypatch.setattr("aliquot.chemometrics.methods.kernel.MOST_ITERATIONS", 10_000)
    X = unit * np.random.default_rng(0).normal(size=(40, 2))
    table, params = make_table(X, kind=np.arange(40) % 2), {"kernel": "linear", "C": 1}
    with pytest.raises(InputError, match="Choose Autoscale"):
        run(table, "svm", scaling="center", params=params)


def test_gamma_alone_asks_for_the_rbf_kernel():
    assert (
        check(
            in_units(), "svm", cv_folds=2, rows=list(range(30)), params={"gamma": 0.1}
        ).request.params["kernel"]
        == "rbf"
    )


def test_one_class_has_no_permutation_test():
    table, _ = grouped(8, kind=np.zeros(16))
    assert check(table, "simca").suggested_permutations == 0
    assert refusal(table, "simca", n_permutations=9)[0] == "n_permutations"


def test_a_recipe_that_fails_only_on_the_few_rows_of_a_fold_is_refused_beforehand():
    # Without the last row, the mean spectrum is flat.
    X = np.array(
        [[1, 2, 3, 4, 9], [9, 8, 7, 6, 1], [2, 6, 4, 5, 3], [8, 4, 6, 5, 7], [1, 9, 2, 7, 3]]
    )
    table, steps = make_table(X * 1.0, amount=np.arange(5.0)), [{"step": "emsc", "order": 1}]
    field, message = refusal(table, "pls", "amount", preprocessing=steps)
    assert field == "preprocessing" and "4 rows of one training fold" in message


def test_a_row_that_one_fold_would_fill_flat_is_refused_beforehand():
    X, columns = simulate(n_features=4)
    X[0], X[1, 3] = [2, 2, 2, np.nan], 2
    steps = [{"step": "impute"}, {"step": "snv"}]
    assert (
        "equal in row 1." in check(make_table(X, **columns), preprocessing=steps).errors[0].message
    )
