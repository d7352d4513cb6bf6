"""What a result says about itself: marked headlines, the leakage check, and twins."""

import numpy as np
import pytest

from aliquot.chemometrics.schemas.caveats import caveats_on
from aliquot.phrases import percent

from .builders import check, codes, make_table, run, simulate

X, COLUMNS = simulate(sizes=(8, 8), replicates=(3, 3), n_features=12, signal=0)
TABLE = make_table(X, **COLUMNS, day=np.arange(len(X)) % 3)
BY_DAY = {"holdout": {"column": "day", "values": ["0"]}}


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({}, "correct"),
        ({"cv_method": "stratified"}, "(optimistic)"),
        ({"group_column": "day"}, "(optimistic)"),
        ({"feature_selection": {"k": 2, "scope": "all_rows"}}, "(optimistic)"),
        ({"method": "pls", "label_column": "amount", "cv_method": "kfold"}, "(optimistic)"),
        ({"label_column": "sample_name"}, "(known samples)"),
        (BY_DAY, "correct"),
        (BY_DAY | {"cv_method": "none"}, "(optimistic)"),
    ],
)
def test_the_headline_is_marked_as_the_answer_is(fields, ending):
    result = run(TABLE, **fields)
    assert result.headline.endswith(ending)
    assert (" unseen samples " in result.summary) == (ending == "correct")


@pytest.mark.parametrize(
    ("kind", "fields", "is_marked"),
    [
        ("log", {}, True),
        ("log", {"cv_method": "time_series"}, False),
        ("log", {"group_column": "hour"}, False),
        ("log", {"group_column": "batch"}, True),
        ("untimed", {}, False),
        ("separate samples", {}, False),
        ("levels in turn", {}, False),
    ],
)
def test_shuffled_folds_of_one_log_are_optimistic(kind, fields, is_marked):
    assert analyse_log(kind, **fields).headline.endswith("(optimistic)") == is_marked


@pytest.mark.parametrize("cv_method", ["kfold", "none"])
def test_a_holdout_set_of_one_log_is_optimistic_unless_it_is_a_stretch(cv_method):
    pieces = {"rows": [row for row in range(300) if row // 10 % 4 == 3]}
    for holdout in {"fraction": 0.2}, pieces, {"column": "hour", "values": ["4"]}:
        notices = analyse_log("log", holdout=holdout, cv_method=cv_method).notices
        assert bool(caveats_on("holdout", notices)) == ("column" not in holdout)


def analyse_log(kind, **fields):
    rng, minutes = np.random.default_rng(0), np.arange(300)
    X = rng.normal(size=(300, 5)).cumsum(axis=0).cumsum(axis=0)
    X = rng.permutation(X) if kind == "separate samples" else X
    amount = minutes // 10 * 1.5 if kind == "levels in turn" else X[:, 0] + rng.normal(size=300)
    stamps = [f"2024-03-10 {each // 60:02}:{each % 60:02}" for each in minutes]
    times = {} if kind == "untimed" else {"Timestamp": stamps}
    table = make_table(X, amount=amount, hour=minutes // 60, batch=minutes // 5, **times)
    return run(table, "pls", "amount", group_replicates=False, **fields)


@pytest.mark.parametrize("fields", [{}, {"cv_method": "stratified"}, {"group_column": "day"}])
def test_the_honest_way_is_that_of_whole_samples_and_the_answer_concludes(fields):
    nearest = {"method": "knn", "params": {"n_neighbors": 1}}
    sound, result = run(TABLE, **nearest), run(TABLE, **nearest, leakage_check=True, **fields)
    honest, *shortcuts = result.leakage
    assert (honest.label, honest.per_sample) == ("Honest", sound.cv.per_sample)
    assert result.cv.per_sample in [way.per_sample for way in result.leakage]
    assert all(way.per_sample.accuracy > honest.per_sample.accuracy for way in shortcuts)
    plain, leaky = (percent(way.per_sample.accuracy) for way in result.leakage[:2])
    assert f"gives {plain} of the samples without shortcuts, against {leaky} " in result.summary


@pytest.mark.parametrize(
    ("table", "fields", "label"),
    [
        (TABLE, {"average_replicates": True}, "Honest"),
        (make_table(X[::3], kind=COLUMNS["kind"][::3]), {}, "Honest"),
        (TABLE, {"label_column": "sample_name"}, "Without shortcuts (known samples)"),
    ],
)
def test_where_nothing_can_leak_no_gain_is_reported(table, fields, label):
    result = run(table, leakage_check=True, **fields)
    assert [way.label for way in result.leakage] == [label]
    assert "nothing_to_leak" in codes(result.notices)
    assert result.summary.endswith("no shortcut that could flatter this model.")


@pytest.mark.parametrize("fields", [{}, {"average_replicates": True}, {"group_column": "day"}])
def test_twins_are_named_and_those_under_different_labels_get_a_warning(fields):
    sample, values = np.repeat(np.arange(8), 2), X[:16].copy()
    values[4:6], values[10:12] = values[:2], values[8:10]
    names, kind = [f"s{each}" for each in sample], np.array(["a", "b"])[sample % 2]
    table = make_table(values, sample_name=names, kind=kind, day=sample // 2)
    notices = {each.code: each for each in check(table, **fields).notices}
    assert ": s0 = s2." in notices["copied_samples"].message
    assert ": s4 (a) = s5 (b)." in notices["conflicting_twins"].message
    assert notices["conflicting_twins"].level == "warning"
