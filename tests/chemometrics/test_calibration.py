"""Calibration curves, their limits and readings; and the recovery of a regression."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import aliquot
from aliquot.chemometrics.descriptive.calibration.unknowns import read_signals
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.reports.report import write_report
from aliquot.reports.tables.registry import find_table
from tests.reports.builders import publish
from tests.reports.scripts import recompute

from .builders import check, make_table, run

METHOD = {"method": "calibration_curve", "label_column": "concentration"}
LEVELS = np.array([0, 0, 0, 0, 1, 2, 4, 8, 12, 16, 24, 32.0])


def published(folder, name, **fields):
    table = aliquot.read_table(folder / "plates" / "detection-limit" / name)
    return aliquot.analyse(table, **METHOD, **fields)


def test_din_32645_gives_the_published_values(reference_data):
    result = published(reference_data, "din32645.csv", features=["signal"], params={"alpha": 0.01})
    curve = result.curve
    assert (curve.slope, curve.intercept, curve.residual_sd, curve.critical_signal) == (
        pytest.approx((9661.939, 2480.867, 192.294, 3155.393), abs=1e-3)
    )
    assert {each.key: each.concentration for each in curve.limits} == pytest.approx(
        {
            "decision_limit": 0.0698127,
            "detection_limit": 0.139625,
            "quantification_limit": 0.211950,
            "blank_decision_limit": 0.052757,
            "from_blanks": 0.053486,
            "from_residuals": 0.065677,
        },
        abs=1e-6,
    )
    read = result.read_back([3500]).iloc[0]
    assert (read.concentration, read.high - read.concentration) == (
        pytest.approx((0.105479, 0.074343), abs=1e-6)
    )
    assert "Each row was counted as one standard" in result.summary


def test_dnase_gives_the_published_logistic_from_eight_standards(reference_data):
    result = published(reference_data, "dnase-run1.csv", params={"model": "logistic4"})
    curve = result.curve
    assert curve.parameters == pytest.approx([-0.007897, 2.377239, 1.507403, 1.062579], abs=2e-6)
    assert (curve.midpoint, curve.residual_sum_of_squares) == (
        pytest.approx((4.51499, 0.00470725), rel=2e-6)
    )
    assert curve.degrees_of_freedom == 4
    assert "16 rows made 8 standards" in result.summary


def series(c=LEVELS, slope=2.0, seed=0, **columns):
    signal = 5 + slope * np.nan_to_num(c, nan=10) + np.random.default_rng(seed).normal(size=len(c))
    return make_table(signal[:, None], concentration=c, **columns)


def test_repeating_each_reading_changes_no_limit():
    once = series()
    thrice = make_table(
        np.repeat(once.features, 3, axis=0) + np.tile([-0.1, 0, 0.1], 12)[:, None],
        concentration=np.repeat(LEVELS, 3),
        sample_name=np.repeat(list("abcdefghijkl"), 3),
    )
    limits = [[e.concentration for e in run(t, **METHOD).curve.limits] for t in (once, thrice)]
    assert len(limits[0]) == 6
    assert limits[1] == pytest.approx(limits[0])


def test_a_falling_signal_has_the_limits_and_readings_of_its_mirror():
    c = np.append(LEVELS, np.nan)
    table = series(c)
    up, down = (run(make_table(s * table.features, concentration=c), **METHOD) for s in (1, -1))
    assert down.curve.quantification_limit == pytest.approx(up.curve.quantification_limit)
    assert down.curve.detection_limit == pytest.approx(up.curve.detection_limit)
    assert down.unknowns[0].low == pytest.approx(up.unknowns[0].low)
    assert up.unknowns[0].low < 10 < up.unknowns[0].high


def test_outside_the_standards_there_is_only_an_extrapolation():
    frame = pd.DataFrame({"concentration": LEVELS, "signal": series().features[:, 0]})
    result = aliquot.analyse(aliquot.Table.from_frame(frame), **METHOD)
    low, high = result.read_back([0, 500]).itertuples()
    assert low.remark == "Not detected; below the calibrated range (from 1)"
    assert high.remark == "Above the calibrated range (to 32)"
    assert high.concentration is None
    assert high.extrapolated == pytest.approx((500 - result.curve.intercept) / result.curve.slope)


def test_noise_gives_no_limits():
    result = run(series(np.append(LEVELS, np.nan), slope=0), **METHOD)
    assert (result.curve.limits, result.unknowns[0].concentration) == ([], None)
    assert "no_response" in [each.code for each in result.notices]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (series(np.array([0, 0, 1, 1, 2, 2.0])), "2 concentrations above zero"),
        (series(LEVELS - 1), "not their logarithms"),
        (make_table(np.eye(4), concentration=[1, 2, 3, 4]), "distance from the blank"),
    ],
)
def test_what_cannot_be_calibrated_is_refused(table, cause):
    checked = check(table, **METHOD)
    assert cause in checked.errors[0].message


def array():
    """Two analytes that share four blanks, and an unknown of the second."""
    c = np.r_[LEVELS, LEVELS[4:], np.nan]
    amount = np.nan_to_num(c, nan=6)[:, None]
    patterns = np.repeat([[3, 4, 0], [0, -6, 8]], [12, 9], axis=0)
    X = (
        50
        + patterns * amount / (1 + amount / 60)
        + np.random.default_rng(1).normal(0, 0.2, (21, 3))
    )
    return make_table(X, concentration=c, analyte=[""] * 4 + ["Cu"] * 8 + ["Pb"] * 9)


def test_each_analyte_gets_its_total_response_from_the_shared_blanks():
    table = array()
    result = run(table, **METHOD)
    distances = np.linalg.norm(table.features - table.features[:4].mean(axis=0), axis=1)
    line = linregress(LEVELS[4:], distances[12:20])
    assert [(each.analyte, each.n_blanks) for each in result.curves] == [("Cu", 4), ("Pb", 4)]
    assert result.curves[1].slope == pytest.approx(line.slope)
    assert "bent_line" in [each.code for each in result.notices]

    figure = describe(Subject(table, result), "calibration", FigureOptions(analyte="Pb"))
    band, curve, standards, blanks, unknowns = figure.marks
    assert standards.y == pytest.approx(distances[12:20])
    assert curve.y == pytest.approx(line.intercept + line.slope * np.array(curve.x))
    assert band.y[0] - curve.y[0] == pytest.approx(3.707428 * line.intercept_stderr)  # t(0.995; 6)
    assert blanks.y == pytest.approx([distances[:4].mean() * 4 / 3])
    assert unknowns.x == pytest.approx([(distances[20] - line.intercept) / line.slope])
    residuals = describe(Subject(table, result), "calibration-residuals").marks[0]
    assert np.polyfit(residuals.x, residuals.y, 1) == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("model", ["linear", "logistic4"])
def test_the_script_and_the_report_repeat_the_curves(model):
    publication = publish(array(), "calibration_curve", "concentration", params={"model": model})
    table, theirs = find_table(publication, "curves"), recompute(publication)[0]
    ours = pd.DataFrame(table.rows, columns=table.header)
    assert len(theirs.columns) >= 6
    np.testing.assert_allclose(ours[theirs.columns].astype(float), theirs, rtol=1e-4)
    assert "Calibration curve: Pb" in write_report(publication)


def test_a_regression_gets_its_line_recovery_and_limit_from_held_out_samples():
    generator, c = np.random.default_rng(0), np.repeat([0, 5, 10, 20.0], 8)
    X = c[:, None] * [1, 2, 3] + generator.normal(size=(32, 3))
    table = make_table(X, concentration=c, sample_name=[f"s{row // 2}" for row in range(32)])
    result = run(table, method="pls", label_column="concentration")
    means = np.array([each.predicted for each in result.cv.predictions]).reshape(16, 2).mean(axis=1)
    line, found = linregress(c[::2], means), result.recovery
    assert (found.n, found.slope, found.intercept) == pytest.approx(
        (16, line.slope, line.intercept)
    )
    assert found.detection_limit == pytest.approx(3.3 * means[:4].std(ddof=1) / line.slope)
    points = describe(Subject(table, result), "recovery").marks[0]
    assert points.y == pytest.approx(means[4:].reshape(3, 4).mean(axis=1) / [5, 10, 20])
    fitted = describe(Subject(table, result), "predicted").marks[-1]
    assert fitted.y == pytest.approx([line.intercept, line.intercept + 20 * line.slope])


def in_fours(levels, spread, seed=1):
    c = np.repeat(levels, 4)
    return c, 2 * c + spread(c) * np.random.default_rng(seed).normal(size=len(c))


def test_scatter_that_grows_with_the_concentration_is_said_in_the_answer():
    def result(spread):
        c, signals = in_fours([5, 25, 100, 600, 3000, 15000.0], spread)
        return run(make_table(signals[:, None], concentration=c), **METHOD, group_replicates=False)

    funnel, even = result(lambda c: 5 + 0.1 * c), result(lambda c: 5)
    assert "These limits are probably too high" in funnel.summary
    assert "unequal_scatter" in [each.code for each in funnel.notices]
    assert "too high" not in even.summary
    assert "unequal_scatter" not in [each.code for each in even.notices]
    assert read_signals(funnel.curves, [funnel.curve.intercept + 50])[0].low == 0


def test_concentration_and_response_open_as_a_calibration(tmp_path):
    c, signals = in_fours([0, 2.5, 10, 20, 30, 45], lambda c: 0.5, seed=0)
    # Neighbouring rows are alike for their level alone, and must not be taken for pairs.
    path = tmp_path / "standards.csv"
    pd.DataFrame({"Concentration": c, "Response": signals}).to_csv(path, index=False)
    table = aliquot.read_table(path)
    assert "24 rows, 24 samples, 1 feature" in repr(table)
    result = aliquot.analyse(table, method="calibration_curve", label_column="Concentration")
    assert result.curve.slope == pytest.approx(2, abs=0.03)
