"""Drift correction and filters, on a simulated run of two batches."""

from dataclasses import replace

import numpy as np
import pytest

from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import dump_model, load_model
from aliquot.errors import InputError
from aliquot.reports.report import write_report
from tests.reports.builders import publish
from tests.reports.scripts import assert_script_agrees

from .builders import check, make_table, run, run_and_save

ORDER = np.arange(64)
IS_QC = (ORDER % 4 == 0) | (ORDER % 32 == 31)
KIND = np.where(IS_QC, "QC", np.where(ORDER % 32 == 1, "blank", np.where(ORDER % 2, "A", "B")))
IS_STUDY = np.isin(KIND, ["A", "B"])
COLUMNS = {"kind": KIND, "injection order": ORDER + 1, "batch": np.where(ORDER < 32, "x", "y")}
ALL = {"correct_drift": True, "max_rsd": 0.2, "max_missing": 0.3, "min_blank_ratio": 3}
REQUEST = {"method": "lda", "label_column": "kind", "cv_folds": 3, "quality_control": ALL}


def simulate():
    """f5 is noisy, f6 is a contaminant, and the QCs mostly lack f7. Also gives it without drift."""
    generator = np.random.default_rng(0)
    spread = np.where(IS_QC, 0.02, 0.2)[:, None] + 0.6 * (np.arange(8) == 5)
    true = 1000 * np.exp(generator.normal(size=(64, 8)) * spread)
    true[KIND == "A", :2] *= 1.4
    true[KIND == "blank"] *= np.where(np.arange(8) == 6, 1, 0.01)
    true[IS_QC & (ORDER > 10), 7] = np.nan
    drift = np.exp(-(ORDER % 32) / 40 + 0.5 * (ORDER >= 32) + 0.1 * np.sin(ORDER / 7))
    return true * drift[:, None], true


def test_each_filter_says_what_it_removed_and_drift_is_gone():
    X, true = simulate()
    table = make_table(X, **COLUMNS)
    result = run(table, **REQUEST)
    features = result.quality.features
    assert [each.removed_by for each in features] == [None] * 5 + ["rsd", "blank", "missing"]
    assert result.model.features == ["f0", "f1", "f2", "f3", "f4"]
    assert (result.classes, result.n_rows) == (["A", "B"], IS_STUDY.sum())
    assert features[0].raw_rsd == pytest.approx(X[IS_QC, 0].std(ddof=1) / X[IS_QC, 0].mean())
    assert features[0].rsd < 0.06 < 0.25 < features[0].raw_rsd

    options = FigureOptions(feature="f0", stage="preprocessed")
    samples, controls = describe(Subject(table, result), "drift", options).marks
    assert np.log(samples.y / true[IS_STUDY, 0]).std() < 0.03
    assert np.std(controls.y, ddof=1) / np.mean(controls.y) == pytest.approx(features[0].rsd)
    after = describe(Subject(table, result), "qc-rsd").marks[1]
    assert after.x == pytest.approx(sorted(each.rsd for each in features if each.rsd))


def test_the_correction_cannot_make_noisy_controls_look_steady():
    X = np.exp(np.random.default_rng(0).normal(7, 0.25, (64, 300)))
    asked = {"correct_drift": True}
    found = run(make_table(X, **COLUMNS), method="pca", label_column="kind", quality_control=asked)
    before, after = np.median([(e.raw_rsd, e.rsd) for e in found.quality.features], axis=0)
    assert after >= before


GAPPY = {"preprocessing": [{"step": "drop_sparse"}, {"step": "normalize"}, {"step": "log"}]}


def with_gaps():
    """f1 lies just under the limit, so that folds differ on it; f2 lies far over it."""
    X, rows = simulate()[0], np.flatnonzero(IS_STUDY)
    X[rows[:8], 1] = X[rows[::2], 2] = np.nan
    return X


def test_held_out_rows_change_no_filter_and_no_correction():
    X = with_gaps()
    before = run(make_table(X, **COLUMNS), **REQUEST, **GAPPY)
    *changed, probe = before.cv.folds[0].test_rows
    X[changed] *= 7
    X[changed, :2] = np.nan
    after = run(make_table(X, **COLUMNS), **REQUEST, **GAPPY)
    old, new = ({e.row: e.scores for e in each.cv.predictions} for each in (before, after))
    assert new[probe] == pytest.approx(old[probe], abs=1e-9)
    assert after.model.coefficients[0][0] == 0 != before.model.coefficients[0][0]


def test_without_folds_sparse_features_leave_the_model():
    result = run(
        make_table(with_gaps(), **COLUMNS),
        **REQUEST | GAPPY | {"cv_method": "none", "cv_folds": None},
    )
    assert result.model.features == ["f0", "f1", "f3", "f4"]


@pytest.mark.parametrize("step", ["vector_norm", "snv", "msc", "detrend"])
def test_only_a_step_that_needs_no_axis_may_follow_the_dropping(step):
    recipe = [{"step": "drop_sparse"}, {"step": step}]
    checked = check(make_table(with_gaps(), **COLUMNS), **REQUEST, preprocessing=recipe)
    assert ["cannot follow" in each.message for each in checked.errors] == [True] * (
        step == "detrend"
    )


def test_the_script_and_the_report_repeat_it():
    table = make_table(with_gaps(), **COLUMNS)
    publication = publish(table, "pls_da", "kind", cv_folds=3, quality_control=ALL, **GAPPY)
    assert_script_agrees(publication)
    assert "leaving 5" in write_report(publication)


def test_a_new_run_is_corrected_by_its_own_controls_or_says_that_it_is_not():
    X = with_gaps()
    table = make_table(X, **COLUMNS)
    result, predictor = run_and_save(table, **REQUEST, **GAPPY)
    model = load_model(dump_model(model_of(table, result, predictor)))
    another_day = predict(model, make_table(X * np.arange(1, 9), **COLUMNS))
    for each in result.training_predictions:
        new = another_day.rows[each.row]
        assert new.scores is None or new.scores == pytest.approx(each.scores)
    assert sum(each.scores is not None for each in another_day.rows) >= IS_STUDY.sum()
    alone = predict(model, make_table(X[IS_STUDY]))
    assert "drift_uncorrected" in [each.code for each in alone.notices]


@pytest.mark.parametrize(
    ("columns", "fields", "cause"),
    [
        ({"kind": np.where(IS_QC, "A", KIND)}, {}, "needs 3 QC injections"),
        ({"batch": np.where(ORDER < 58, "x", "z")}, {}, "fewer in batch z"),
        ({}, {"include_quality_controls": True}, "cannot both"),
        ({}, {"preprocessing": [{"step": "log"}, {"step": "drop_sparse"}]}, "must be the first"),
    ],
)
def test_refusals_name_their_cause(columns, fields, cause):
    checked = check(make_table(simulate()[0], **COLUMNS | columns), **REQUEST, **fields)
    assert cause in checked.errors[0].message


@pytest.mark.parametrize("label", ["sex", "age", None])
def test_the_pca_draws_the_controls_whatever_the_label(label):
    columns = {
        "sample type": np.where(IS_QC, "QC", "sample"),
        "sex": np.where(IS_QC, "NA", np.where(ORDER % 2, "f", "m")),
        "age": np.where(IS_QC, np.nan, ORDER + 0.5),
    }
    table = make_table(simulate()[0], **columns)
    figure = describe(Subject(table, run(table, "pca", label)), "scores")
    points = {mark.name: mark for mark in figure.marks if mark.kind == "points"}
    assert points["QC"].rows == np.flatnonzero(IS_QC)[:, None].tolist()
    assert sum(len(mark.x) for mark in points.values()) == 64
    assert "QC" in figure.legend and "NA" not in figure.legend


def test_new_samples_may_lack_what_was_dropped_for_its_gaps():
    table = make_table(with_gaps(), **COLUMNS)
    result, predictor = run_and_save(table, **REQUEST, **GAPPY)
    model = model_of(table, result, predictor)

    def without(name):
        names = [each for each in table.feature_names if each != name]
        values = np.delete(table.features, table.feature_names.index(name), axis=1)
        columns = [each for each in table.column_names if each != name]
        return replace(table, column_names=columns, feature_names=names, features=values)

    assert predict(model, without("f2")).rows == predict(model, table).rows
    with pytest.raises(InputError, match="lack features of the model: f3"):
        predict(model, without("f3"))
