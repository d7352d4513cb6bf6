"""A hold-out set drawn by a fraction stays the same set when the analysis is run again."""

import numpy as np
import pytest

from .builders import check, codes, make_table, run, simulate

X, COLUMNS = simulate(sizes=(9, 8, 7), replicates=(3, 3))
ROWS = np.arange(len(X))
TABLE = make_table(X, **COLUMNS, batch=ROWS // 9, day=ROWS % 3, other=ROWS // 3 % 2)
FRACTION = {"holdout": {"fraction": 0.3}}


def held(result):
    return {row for each in result.holdout.predictions for row in each.rows or [each.row]}


def without(rows):
    return {"exclusions": [{"row": row} for row in rows]}


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        (TABLE, {}),
        (TABLE, {"group_column": "batch"}),
        (TABLE, {"group_column": "day"}),
        (TABLE, {"cv_method": "time_series"}),
        (make_table(X[::3], kind=COLUMNS["kind"][::3]), {}),
    ],
)
def test_exclusions_do_not_change_the_draw(table, fields):
    first = held(run(table, **FRACTION, **fields))
    trained = sorted(set(range(table.n_rows)) - first)
    for rows in (trained[:3], trained[-6:], sorted(first)[:3]):
        assert held(run(table, **FRACTION, **fields, **without(rows))) == first - set(rows)


@pytest.mark.parametrize(
    "change",
    [
        {"random_state": 7},
        {"label_column": "other"},
        {"method": "pls", "label_column": "amount"},
        {"average_replicates": True},
        {"group_column": "batch"},
        {"cv_method": "time_series"},
        {"rows": list(range(9, 72))},
    ],
)
def test_the_resolved_holdout_keeps_its_samples_whatever_else_changes(change):
    first = run(TABLE, **FRACTION)
    again = run(TABLE, holdout=first.request.holdout, **change)
    assert held(again) == held(first) & set(change.get("rows", ROWS))
    assert ("holdout_splits_groups" in codes(again.notices)) == ("group_column" in change)
    assert ("holdout_not_latest" in codes(again.notices)) == ("cv_method" in change)


def test_restored_rows_return_to_their_own_side():
    whole = held(run(TABLE, **FRACTION))
    excluded = run(TABLE, **FRACTION, **without(sorted(whole)[:4]))
    assert held(run(TABLE, holdout=excluded.request.holdout)) == whole


def test_rows_that_nothing_could_run_with_can_be_excluded():
    kind = COLUMNS["kind"].copy()
    kind[0] = "typo"
    table = make_table(X, **COLUMNS | {"kind": kind})
    assert check(table, **FRACTION, average_replicates=True, **without([0])).errors == []
