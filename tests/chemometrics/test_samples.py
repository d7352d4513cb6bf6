"""What counts as a sample, a feature and a quantity, once the label is known. Simulated data."""

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.assembly.summary import answer, headline
from aliquot.chemometrics.planning.check import suited_method
from aliquot.chemometrics.schemas.upgrades import request_from_format_1
from aliquot.reports.methods_text import describe_methods
from tests.chemometrics.builders import check, codes, make_table, predicted, refusal, run
from tests.reports.builders import publish
from tests.reports.scripts import assert_script_agrees

ROWS = np.arange(60)


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def advice(checked, code):
    return next(each for each in checked.advice if each.code == code)


def rocks():
    """Twelve rocks, five lines on each. `kind` carries no signal."""
    X = noise(12, 8).repeat(5, axis=0) + 0.1 * noise(60, 8, seed=1)
    names = [f"ROCK-{row // 5 + 1} ( line {row % 5 + 1} )" for row in ROWS]
    return make_table(X, sample_name=names, kind=np.array(["north", "south"])[ROWS // 5 % 2])


def test_replicates_found_with_the_label_stay_in_one_fold():
    table, params = rocks(), {"n_neighbors": 3}
    result = run(table, "knn", params=params)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    y = table.annotations["kind"].text
    expected = cross_val_predict(model, table.features, y, groups=ROWS // 5, cv=LeaveOneGroupOut())
    assert predicted(result).tolist() == list(expected)
    assert "of 12 unseen samples" in answer(result)
    assert "replicates_grouped" in codes(result.notices)
    assert check(table, **result.request.model_dump()).request == result.request

    undo = advice(check(table), "replicates_grouped").fix
    assert check(table, **undo.changes).n_samples == 60


def test_a_rerun_keeps_the_regrouped_samples_of_its_test_set():
    table = rocks()
    table.annotations["kind"].text[:10] = ["QC"] * 10
    first = run(table, holdout={"fraction": 0.2}).request
    held = {name.split()[0] for name in first.holdout.samples}
    assert (len(held), len(first.holdout.samples)) == (2, 10)
    assert held.isdisjoint({"ROCK-1", "ROCK-2"})
    kept = first.model_dump(include={"holdout", "group_replicates"})
    second = run(table, exclusions=[{"row": 59, "reason": "spike"}], **kept).request
    assert (second.holdout, second.group_replicates) == (first.holdout, first.group_replicates)


def test_a_request_of_format_1_keeps_the_samples_and_the_controls():
    table = rocks()
    table.annotations["kind"].text[:5] = ["QC"] * 5
    stored = check(table, cv_folds=5).request.model_dump(mode="json")
    del stored["group_replicates"], stored["include_quality_controls"]
    checked = check(table, **request_from_format_1(stored))
    assert (checked.n_rows, checked.n_samples) == (60, 60)


def test_a_grouping_by_no_column_is_refused():
    assert refusal(rocks(), group_replicates={"column": "tray"})[0] == "group_replicates"


def test_an_open_question_is_asked_and_withholds_the_word_unseen():
    kinds = np.repeat(["Control", "Treated"], 6)
    names = [f"{kind}_{row % 6 + 1}" for row, kind in enumerate(kinds)]
    table = make_table(noise(12, 3), sample_name=names, kind=kinds)
    result = run(table)
    assert "unseen" not in answer(result)
    assert "may be replicates" in answer(result)
    asked = advice(check(table), "replicates_undecided")
    separate, together = (run(table, **fix.changes) for fix in (asked.fix, *asked.other_fixes))
    assert "of 12 unseen samples" in answer(separate)
    assert headline(separate) != headline(result)
    assert (together.n_samples, "recognition" in codes(together.notices)) == (2, True)


def test_recordings_are_not_unseen_samples():
    gas = np.repeat(list("abcdef"), 120)
    result = run(make_table(noise(720, 6).cumsum(axis=0), kind=gas))
    assert result.n_samples == 6
    assert "unseen" not in answer(result)


@pytest.mark.parametrize(("name", "is_time"), [("month", True), ("Loss per month", False)])
def test_a_rate_does_not_order_the_samples(name, is_time):
    table = make_table(noise(60, 4), kind=list("ab" * 30), **{name: ROWS // 6})
    assert ("time" in codes(check(table).advice)) == is_time


def test_a_feature_that_gives_the_label_is_named():
    X = noise(60, 6)
    table = make_table(X, kind=np.where(X[:, 2] > 0, "gain", "loss"))
    [notice] = [each for each in run(table).notices if each.code == "feature_gives_label"]
    assert (notice.level, notice.message[:10]) == ("warning", "“f2” alone")
    without = check(table, **advice(check(table), "feature_gives_label").fix.changes)
    assert without.n_features == 5
    assert "feature_gives_label" not in codes(without.notices)


@pytest.mark.parametrize(
    ("method", "label", "columns", "n_rows"),
    [
        ("lda", "kind", {"kind": ["case", "blank", "control", "QC"]}, 45),
        ("lda", "kind", {"kind": ["a", "b", "Pooled QC", "quality_control"]}, 30),
        ("lda", "kind", {"kind": list("abab"), "SampleType": ["study"] * 3 + ["QC"]}, 45),
        ("pls", "dose", {"dose": [0, 5, 10, 5], "Sample type": ["study"] * 3 + ["qc"]}, 45),
        ("pls", "dose", {"dose": ["0", "5", "10", "QC"]}, 45),
        ("pca", "kind", {"kind": ["a", "b", "c", "QC"]}, 60),
        ("lda", "province", {"province": ["ON", "BC", "AB", "QC"]}, 60),
        ("lda", "kind", {"kind": ["study", "study", "study", "QC"]}, 60),
    ],
)
def test_quality_controls_are_left_out_until_taken_in(method, label, columns, n_rows):
    table = make_table(noise(60, 4), **{name: cells * 15 for name, cells in columns.items()})
    result = run(table, method, label)
    assert result.n_rows == n_rows
    assert ("quality_controls" in codes(result.notices)) == (n_rows < 60)
    if n_rows < 60:
        take_in = advice(check(table, method, label), "quality_controls").fix
        assert check(table, "lda", label, **take_in.changes).n_rows == 60


@pytest.mark.parametrize(
    ("name", "levels", "method"),
    [
        ("Concentration", range(1, 9), "pls"),
        ("dose", [0, 1, 2], "pls"),
        ("dose", ["0", "1", "2", "QC"], "pls"),
        ("Glucose (mM)", [1, 2, 3, 4], "pls"),
        ("caffeine_uM", [1, 2, 3, 4], "pls"),
        ("Pb", [0, 5, 10, 20, 50, 100], "pls"),
        ("y", [0.1, 0.2, 0.5, 1.0], "pls"),
        ("dose", [0, 10], "lda"),
        ("Dose group", [1, 2, 3, 4], "lda"),
        ("class", [10, 20, 30, 40, 50], "lda"),
        ("target", [0, 1, 2], "lda"),
        ("oil", range(1, 9), "lda"),
    ],
)
def test_a_concentration_is_a_quantity(name, levels, method):
    table = make_table(noise(3 * len(levels), 4), **{name: np.repeat(levels, 3)})
    assert suited_method(table, name) == method


def test_readings_of_one_standard_stay_in_one_fold():
    level = np.tile(np.arange(8), 3)
    X = level[:, None] + noise(8, 6)[level] + 0.05 * noise(24, 6, seed=1)
    result = run(make_table(X, dose=level), "pls", "dose", params={"n_components": 3})
    model = make_pipeline(StandardScaler(), PLSRegression(3, scale=False))
    expected = cross_val_predict(model, X, level, groups=level, cv=LeaveOneGroupOut())
    assert predicted(result) == pytest.approx(expected.ravel())
    with_controls = make_table(np.r_[X, X[:3] + 1], dose=[*level, "QC", "QC", "QC"])
    assert check(with_controls, "pls", "dose").n_samples == 8
    named = make_table(X, dose=level, sample_name=[f"S{100 + row}" for row in range(24)])
    assert check(named, "pls", "dose").request.group_replicates == "undecided"
    assert check(make_table(noise(24, 6), dose=level), "pls", "dose").n_samples == 24


@pytest.mark.parametrize("averaged", [False, True])
def test_the_script_and_the_methods_paragraph_follow_the_grouping(averaged):
    table = rocks()
    table.annotations["kind"].text[:10] = ["QC"] * 10
    publication = publish(table, average_replicates=averaged)
    assert_script_agrees(publication)
    text = describe_methods(publication)
    assert "60 measurements of 12 samples" in text
    assert "Quality-control rows (10) were left out" in text
