"""Folds that happen to follow the label, as they do when samples are measured in rotation."""

import json

import numpy as np
import pytest

from aliquot.chemometrics.data.splitting import all_rows, inner_splits
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.upgrades import load_result

from .builders import check, codes, make_table, run

PLS = {"method": "pls", "label_column": "amount"}


def rotation(n_samples, period, scatter=0.01):
    rng, level = np.random.default_rng(0), np.arange(n_samples) % period
    X = 5 * rng.normal(size=(period, 8))[level] + rng.normal(size=(n_samples, 8))
    amount = level + rng.normal(0, scatter, n_samples)
    kind, names = [f"c{each}" for each in level], np.arange(n_samples)
    return make_table(X, sample_name=names, kind=kind, amount=amount)


@pytest.mark.parametrize("scheme", catalog().cv_methods, ids=lambda scheme: scheme.name)
def test_the_catalog_says_what_a_scheme_takes(scheme):
    table, usual = rotation(30, 2), {"cv_method": scheme.name}

    def takes(**fields):
        checked = check(table, **usual | fields)
        return not checked.errors and checked.request.cv_method == scheme.name

    assert scheme.takes_folds == takes(cv_folds=3)
    usual |= {"cv_folds": 3} if scheme.takes_folds else {}
    assert scheme.takes_repeats == takes(cv_repeats=2)
    assert scheme.takes_order == takes(gap=1)
    assert scheme.validates == takes(leakage_check=True)


@pytest.mark.parametrize("period", [2, 3, 5, 10])
def test_default_folds_hold_every_class(period):
    result = run(rotation(210, period))
    assert result.cv.pooled.accuracy > 0.99
    assert result.cv.n_folds == 10
    for fold in result.cv.folds:
        assert len({row % period for row in fold.test_rows}) == period


@pytest.mark.parametrize(("period", "expected"), [(10, "lost_class"), (7, "below_chance")])
def test_a_result_of_format_1_tells_lost_classes_from_no_signal(period, expected):
    stored = run(rotation(210, period), cv_method="group").model_dump(mode="json")
    stored |= {"format_version": 1, "headline": "0%", "summary": "0 of 210."}
    stored["notices"] = [{"code": "below_chance", "message": "Read this as no signal."}]

    result = load_result(json.dumps(stored).encode())

    assert [each.code for each in result.notices] == [expected]
    is_lost = expected == "lost_class"
    assert ("pessimistic" in result.headline, "pessimistic" in result.summary) == (is_lost, is_lost)


def test_the_default_scheme_keeps_every_class_in_training_with_few_folds():
    result = run(rotation(30, 3), cv_folds=3)
    assert (result.cv.method, result.cv.pooled.accuracy) == ("stratified_group", 1)


@pytest.mark.parametrize("fields", [{}, {"cv_folds": 5}])
def test_default_folds_span_a_quantity(fields):
    cv = run(rotation(210, 10), **PLS, **fields).cv
    for fold in cv.folds:
        assert len({row % 10 for row in fold.test_rows}) == 10


def test_repeats_of_a_stratified_quantity_differ_and_can_be_permuted():
    fields = {"cv_method": "stratified_group", "cv_repeats": 2, "n_permutations": 19}
    result = run(rotation(40, 5), **PLS, **fields, params={"n_components": 4})
    assert result.cv.folds[0].test_rows not in [fold.test_rows for fold in result.cv.folds[1:]]
    assert result.permutation.p_value == 0.05


def test_inner_folds_span_a_quantity():
    table = rotation(40, 5)
    study = find_study(table, check(table, **PLS).request)
    for split in inner_splits(study.data, study.request, all_rows(40), study.data.y):
        assert len(set(split.test % 5)) == 5


def test_recognising_samples_never_loses_one_to_the_shuffle():
    X = np.random.default_rng(0).normal(size=(12, 3)) + np.arange(12)[:, None] // 3 * 9
    table = make_table(X, sample_name=np.arange(12) // 3)
    for seed in range(8):
        assert run(table, "lda", "sample_name", random_state=seed).cv.pooled.accuracy == 1


@pytest.mark.parametrize(
    ("table", "fields", "code"),
    [
        (rotation(210, 10), {"cv_method": "group"}, "lost_class"),
        (rotation(30, 3), {"cv_method": "group", "cv_folds": 3}, "lost_class"),
        (rotation(20, 10), {"cv_method": "kfold", "cv_folds": 2}, "lost_class"),
        (rotation(40, 5), PLS | {"cv_method": "group", "cv_folds": 5}, "lost_level"),
        (rotation(90, 3, scatter=1), PLS | {"cv_method": "group", "cv_folds": 3}, "lost_level"),
    ],
)
def test_a_chosen_scheme_that_loses_labels_is_named_with_a_way_out(table, fields, code):
    checked = check(table, **fields)
    fix = next(each.fix for each in checked.advice if each.code == "stratify")
    fixed = check(table, **fields | fix.changes)
    assert code in codes(checked.notices)
    assert (fixed.errors, code in codes(fixed.notices)) == ([], False)


def test_lost_classes_are_not_read_as_no_signal():
    result = run(rotation(30, 3), cv_method="group", cv_folds=3)
    assert result.headline == "0% of 30 samples correct (pessimistic)"
    assert "below_chance" not in codes(result.notices)


def test_a_class_that_starts_late_is_named_under_walk_forward():
    rows = np.arange(30)
    kind = np.where(rows >= 25, "late", np.where(rows % 2, "a", "b"))
    table = make_table(np.random.default_rng(0).normal(size=(30, 3)), kind=kind)
    notices = check(table, cv_method="time_series").notices
    assert ": late." in next(each.message for each in notices if each.code == "lost_class")
