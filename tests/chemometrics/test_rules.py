"""The defaults of a request, and what is refused before it is queued."""

from dataclasses import replace

import numpy as np
import pytest

from aliquot.chemometrics.analysis import assemble, count_parts, run_part
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.planning.check import check_request
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation.tuning import Tuning
from aliquot.errors import InputError

from .builders import check, codes, make_table, refusal, run, simulate, simulated_table


def plain(n_samples, n_replicates=1, n_features=3, named=True, n_classes=2, **columns):
    sample = np.repeat(np.arange(n_samples), n_replicates)
    rng = np.random.default_rng(0)
    defaults = {"kind": sample % n_classes, "amount": rng.normal(size=n_samples)[sample]}
    defaults |= {"sample_name": sample} if named else {}
    return make_table(rng.normal(size=(len(sample), n_features)), **defaults | columns)


PLS = {"method": "pls", "label_column": "amount"}


@pytest.mark.parametrize(
    ("table", "fields", "scheme", "folds"),
    [
        (plain(12, 6), {}, "group", 12),
        (plain(12, 6), PLS, "group", 12),
        (plain(12, 6), {"rows": list(range(30))}, "group", 5),
        (plain(12, 6), {"average_replicates": True}, "group", 12),
        (plain(12, 4), {"label_column": "sample_name"}, "kfold", 8),
        (plain(3, 3), {"label_column": "sample_name"}, "kfold", 2),
        (plain(12, 4, n_classes=12), {}, "kfold", 8),
        (plain(201, 2, n_classes=3), {}, "group", 10),
        (plain(201, 2), {}, "stratified_group", 10),
        (plain(12, 6), {"cv_method": "kfold"}, "kfold", 5),
        (plain(12, 6), {"cv_method": "stratified"}, "stratified", 10),
        (plain(8), {"cv_method": "stratified"}, "stratified", 4),
        (plain(4), {"cv_method": "kfold"}, "kfold", 4),
        (plain(12, 6), {"cv_method": "none"}, "none", None),
        (plain(12, 6), {"cv_method": "none", "cv_folds": 4}, "kfold", 4),
        (plain(12, 6), {"cv_method": "leave_one_out", "cv_folds": 4}, "kfold", 4),
        (plain(60, named=False), {}, "stratified", 10),
        (plain(60, named=False), PLS, "kfold", 5),
        (plain(49, named=False), {}, "leave_one_out", None),
        (plain(12, 6), {"method": "pca", "cv_method": "group", "cv_folds": 3}, "none", None),
    ],
)
def test_default_scheme(table, fields, scheme, folds):
    checked = check(table, **fields)
    assert checked.errors == []
    assert (checked.request.cv_method, checked.request.cv_folds) == (scheme, folds)
    assert check_request(table, checked.request).request == checked.request


@pytest.mark.parametrize("method", catalog().methods, ids=lambda method: method.name)
@pytest.mark.parametrize("n_features", [4, 80])
def test_every_method_runs_with_its_defaults_on_a_small_table(method, n_features):
    X, columns = simulate(0, sizes=(3, 2), replicates=(2, 3), n_features=n_features)
    X[0, 0] = np.nan
    table = make_table(X, spectral=n_features > 4, **columns)
    fields = {"feature_selection": {}} if (method.name, n_features) == ("least_squares", 80) else {}
    fields |= {"params": {"blank": 0}} if method.analyte_help else {}  # The table has no blanks.
    label = "amount" if method.question == "Predict a quantity" else "kind"
    result = run(table, method.name, label, **fields)
    assert check_request(table, result.request).request == result.request
    usual = "center" if n_features > 4 else "autoscale"
    assert result.request.scaling == (usual if method.is_scaled else "none")
    assert type(result).model_validate_json(result.model_dump_json()) == result


def test_lda_is_classic_only_with_twice_as_many_training_rows_as_features():
    assert check(plain(11, 2, n_features=10)).request.params == {"shrinkage": 0}
    assert min(check(plain(11, 2, n_features=11)).request.params["shrinkage"]) == 1e-6


TWO_LABELS = np.array([0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1])


@pytest.mark.parametrize(
    ("table", "fields", "field", "words"),
    [
        (plain(8), {"method": "magic"}, "method", "magic"),
        (plain(8), {"label_column": None}, "label_column", "Choose"),
        (plain(8), {"label_column": "colour"}, "label_column", "colour"),
        (plain(8), {"rows": [0, 2, 4]}, "label_column", "only one class"),
        (plain(8), {"rows": [8, -1]}, "rows", "0 to 7"),
        (plain(8), {"rows": []}, "rows", "No rows"),
        (plain(8), {"features": ["f9"]}, "features", "f9"),
        (plain(8), {"cv_folds": 10}, "cv_folds", "at most 8"),
        (plain(8), {"cv_folds": 1}, "cv_folds", "at least 2"),
        (plain(7), {"cv_method": "stratified", "cv_folds": 4}, "cv_folds", "Too small: 1 (3)."),
        (plain(8), {"label_column": "amount"}, "label_column", "one row per class"),
        (plain(8), PLS | {"cv_method": "stratified"}, "cv_method", "quantity"),
        (plain(4, kind=list("1a23")), {"method": "pls"}, "label_column", "“a” in row 2"),
        (plain(8), {"cv_repeats": 2}, "cv_repeats", "the same"),
        (plain(8), {"gap": 1}, "gap", "Walk-Forward"),
        (plain(8), {"params": {"depth": 2}}, "params.depth", "shrinkage"),
        (plain(8), {"params": {"shrinkage": 2}}, "params.shrinkage", "0 to 1"),
        (plain(8), {"params": {"shrinkage": []}}, "params.shrinkage", "not 0"),
        (plain(8), {"feature_selection": {"k": 4}}, "feature_selection.k", "At most 3"),
        (plain(8), {"holdout": {"fraction": 0.01}}, "holdout", "no row"),
        (plain(8), {"holdout": {"column": "kind", "values": ["x"]}}, "holdout.values", "x"),
        (plain(8), {"method": "pca", "n_permutations": 9}, "n_permutations", "PCA"),
        (plain(8), {"cv_method": "none", "n_permutations": 9}, "n_permutations", "needs"),
        (plain(20), {"cv_method": "time_series", "n_permutations": 9}, "n_permutations", "time"),
        (plain(8), {"preprocessing": [{"step": "axis_range"}]}, "preprocessing", "no spectral"),
        (plain(8), {"preprocessing": [{"step": "savgol"}]}, "preprocessing", "at least 11"),
        (plain(6, 2, kind=TWO_LABELS), {"average_replicates": True}, "average_replicates", "of 0 "),
        (plain(6, 2, kind=TWO_LABELS), {"n_permutations": 9}, "n_permutations", "of 0 "),
        (plain(6, 2, n_classes=6), {"cv_method": "group"}, "cv_method", "never seen"),
        (
            plain(6, 3),
            {"label_column": "sample_name", "average_replicates": True},
            "label_column",
            "Averaging leaves only one row per class",
        ),
        (
            plain(14, n_features=90),
            PLS | {"params": {"n_components": 13}},
            "params.n_components",
            "at most 12",
        ),
        (
            make_table([[1, 2], [1, 2], [3, 5], [3, 5]], kind=list("aabb")),
            {},
            "label_column",
            "no spread",
        ),
        (
            make_table([[1, 2], [1, 0], [3, 5], [-3, 6]], kind=list("aabb")),
            {"preprocessing": [{"step": "log"}]},
            "preprocessing",
            "rows 2, 4 (columns f0, f1)",
        ),
        (
            plain(4, day=["01/02/2024", "02/01/2024", "03/01/2024", "04/01/2024"]),
            {"order_column": "day"},
            "order_column",
            "day first or month first",
        ),
    ],
)
def test_refusals_name_the_field_and_the_cause(table, fields, field, words):
    found, message = refusal(table, **fields)
    assert (found, words in message) == (field, True), message


def test_tuning_grids_are_capped_by_the_smallest_inner_fold():
    table = plain(14, n_features=90)
    assert check(table, **PLS).request.params["n_components"] == list(range(1, 10))
    capped = check(table, **PLS, params={"n_components": [20, 2, 5]})
    assert capped.request.params["n_components"] == [2, 5]


def test_ties_at_a_perfect_score_go_to_the_simplest_model():
    X, columns = simulate(0, sizes=(6, 6), n_features=30, signal=0)
    X += 30 * (columns["kind"] == "A")[:, None]
    table = make_table(X, **columns)
    assert run(table, "pls_da", feature_selection={}).model.params == {"k": 1, "n_components": 1}
    assert run(table).model.params == {"shrinkage": 1}


def test_a_tie_never_goes_to_a_model_that_names_one_class():
    merits, names_one_class = np.array([[[0.5, 0.4, 0.5, 0.5]]]), np.array([[[1, 0, 0, 0]]]) > 0
    assert Tuning(merits, names_one_class).chosen.tolist() == [[2]]


def test_a_class_of_one_sample_is_named_with_an_offer_to_leave_it_out():
    table = simulated_table(sizes=(5, 4, 1))
    checked = check(table)
    offer = next(each for each in checked.advice if each.code == "lone_class")
    assert "lone_class" in codes(checked.notices)
    assert offer.message.endswith("C.")
    assert run(table, **offer.fix.changes).classes == ["A", "B"]


def test_advice_leads_to_a_request_that_runs_and_ends_the_advice():
    sample = np.repeat(np.arange(24), 2)
    dates = [f"2024-03-{1 + code:02}" for code in sample]
    table = plain(24, 2, kind=(sample % 4 == 0) * 1, plate=sample // 8, date=dates)
    for fields, code in [
        ({"cv_method": "kfold"}, "replicates"),
        ({"cv_folds": 5}, "imbalance"),
        (PLS | {"cv_folds": 4}, "small"),
        ({"cv_method": "none"}, "validate"),
        ({"feature_selection": {"scope": "all_rows"}}, "select_inside"),
        ({}, "batch"),
        ({}, "time"),
    ]:
        fix = next(each.fix for each in check(table, **fields).advice if each.code == code)
        fixed = check(table, **fields | fix.changes)
        assert fixed.errors == []
        assert code not in codes(fixed.advice)


@pytest.mark.parametrize(
    ("fields", "field"),
    [({"cv_method": "stratified"}, "cv_method"), ({"group_column": "day"}, "group_column")],
)
def test_split_replicates_are_said_beside_the_field_and_on_the_result(fields, field):
    table = plain(10, 3, day=np.arange(30) % 3)
    for notices in (check(table, **fields).notices, run(table, **fields).notices):
        assert [each.field for each in notices if each.code == "splits_replicates"] == [field]
    assert "splits_replicates" not in codes(run(table).notices)


def test_rows_with_an_empty_label_are_dropped_and_numbers_still_index_the_table():
    result = run(plain(9, kind=["", "a", "b", "a", "", "b", "a", "b", "a"]))
    assert [each.row for each in result.cv.predictions] == [1, 2, 3, 5, 6, 7, 8]
    assert "unlabelled_rows" in codes(result.notices)


def test_averaged_predictions_list_their_rows():
    first = run(plain(8, 3), average_replicates=True).cv.predictions[1]
    assert (first.row, first.rows, first.sample) == (None, [3, 4, 5], "1")


def test_every_row_may_have_a_gap():
    X, columns = simulate(0)
    X[np.arange(len(X)), np.arange(len(X)) % 6] = np.nan
    result = run(make_table(X, **columns))
    assert result.cv.pooled.n == len(X)
    assert any(f"{len(X)} missing values" in each.message for each in result.notices)


@pytest.mark.parametrize("fields", [{}, PLS])
def test_a_column_that_recodes_the_label_is_no_feature(fields):
    X, columns = simulate(0)
    code = np.unique(columns["kind"], return_inverse=True)[1]
    X[:, 2] = 0.01 * columns["amount"] + 1 if fields else 7 - code
    result = run(make_table(X, **columns), **fields)
    assert result.model.features == ["f0", "f1", "f3", "f4", "f5"]


@pytest.mark.parametrize("named", [False, True])
def test_copied_rows_stay_in_one_fold(named):
    X = np.random.default_rng(0).normal(size=(30, 3))[np.arange(60) % 30]
    columns = {"sample_name": np.arange(60)} if named else {}
    result = run(make_table(X, kind=np.arange(60) % 2, **columns))
    folds = [each.fold for each in result.cv.predictions]
    assert folds[:30] == folds[30:]


def test_a_score_below_chance_is_explained():
    X = np.random.default_rng(0).normal(size=(20, 1)) * 1e-3
    X[:, 0] += np.arange(20) // 2
    assert "below_chance" in codes(run(make_table(X, kind=np.arange(20) % 2)).notices)


def test_parts_give_the_same_result_in_any_order_as_one_part_would(monkeypatch):
    table = simulated_table()
    fields = {"n_permutations": 30, "cv_folds": 4, "feature_curve": True, "leakage_check": True}
    whole = run(table, "pls_da", **fields)
    for name in ("QUICK_SECONDS", "SHORTEST_PART", "LONGEST_PART"):
        monkeypatch.setattr(f"aliquot.chemometrics.planning.parts.{name}", 1e-3)
    table, request = simulated_table(), AnalysisRequest.model_validate(whole.request)
    numbers = range(count_parts(table, request))
    outputs = {part: run_part(table, request, part, lambda _: None) for part in numbers[::-1]}
    cut = assemble(table, request, [outputs[part] for part in numbers])

    assert len(numbers) > 20
    assert cut.permutation.null == pytest.approx(whole.permutation.null)
    assert (cut.summary, cut.cv.pooled, cut.leakage) == (
        whole.summary,
        whole.cv.pooled,
        whole.leakage,
    )
    assert cut.feature_curve == whole.feature_curve
    with pytest.raises(InputError, match="Run it again"):
        assemble(table, request, list(outputs.values()))


def test_feature_curve_points_equal_separate_analyses():
    table = simulated_table()
    curve = run(table, feature_curve=True).feature_curve
    assert [point.k for point in curve] == [1, 2, 3, 5, 6]
    alone = run(table, feature_selection={"k": 3})
    assert (curve[2].pooled, curve[2].stability) == (
        alone.cv.pooled,
        alone.feature_selection.stability,
    )
    assert sum(each.frequency for each in alone.feature_selection.frequencies) == pytest.approx(3)


@pytest.mark.parametrize(
    "fields", [{"label_column": "amount"}, {"method": "ridge", "label_column": "kind"}]
)
def test_a_method_of_the_wrong_kind_comes_with_the_right_one(fields):
    table = plain(30, kind=list("abc") * 10)
    checked = check(table, **fields)
    assert checked.errors[0].field == "label_column"
    assert check(table, **fields | checked.advice[0].fix.changes).errors == []


def test_columns_are_found_in_any_letter_case_and_the_sample_as_sample_name():
    table = make_table(np.eye(12), Oil=np.arange(12) // 3, KIND=np.arange(12) // 6)
    table = replace(table, sample_column="Oil")
    request = check(table, label_column="kind", group_column="sample_name").request
    assert (request.label_column, request.group_column) == ("KIND", "Oil")
    assert check(table, label_column="sample_name").request.cv_method == "kfold"


@pytest.mark.parametrize("n_features", [4, 80])
def test_a_class_that_only_the_holdout_set_has_leaves_the_axes_intact(n_features):
    table = simulated_table(n_features=n_features)
    result = run(table, params={"shrinkage": 0}, holdout={"column": "kind", "values": ["B"]})
    assert (result.score_plot.axes, result.holdout.pooled.accuracy) == (["LD1"], 0)


def test_a_copied_row_counts_towards_its_class_and_stays_with_its_twin():
    X = np.random.default_rng(0).normal(size=(56, 3))
    X[1] = X[0]
    cv = run(make_table(X, kind=np.arange(56) // 7)).cv
    assert (cv.method, cv.n_folds) == ("stratified", 7)
    assert cv.predictions[0].fold == cv.predictions[1].fold
