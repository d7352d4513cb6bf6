"""Exports whose rows are not what they seem, and plain tables that resemble them. Simulated."""

import numpy as np
import pytest

from aliquot.tables.layouts import layout, orientation
from tests.tables.support import noise, note, preview, read, spectra, with_features

TIMES = np.cumsum(np.resize([0.002, 0.0045], 120)).round(4)
PEAKS = spectra(3, 120)
SWEEP = np.r_[np.arange(-30, 30), np.arange(30, -30, -1)] / 100
CURRENT = (np.sin(np.linspace(0, 6, 120)) / 1e3).round(7)
SETTINGS = [[f"SETTING{n}", "QUANT", n / 2, "Its name"] for n in range(40)]
NAMES = [
    ["", "Pt", "T", "Vf", "Im", "Vu", "Sig", "Range", "Over"],
    ["", "#", "s", "V vs. Ref.", "A", "V", "V", "#", "bits"],
]


def points(potentials):
    measured = (potentials + (noise(len(potentials), 1)[:, 0] - 5) / 3000).round(5)
    cells = zip(measured, CURRENT, potentials, strict=False)
    return [["", n, n / 50, e, i, 0, set_e, 10, "....."] for n, (e, i, set_e) in enumerate(cells)]


def questions(reading):
    return [each.code for each in reading.notes if each.level != "info"]


@pytest.mark.parametrize("header", [[], [["time", "signal"]]])
@pytest.mark.parametrize("signal", [PEAKS[0], PEAKS[0] + np.resize([0, 9], 120)])
def test_an_unevenly_timed_chromatogram_is_one_sample(header, signal):
    rows = [*header, *np.c_[TIMES, signal].tolist()]
    assert read(rows).features.tolist() == [signal.tolist()]
    assert read(rows, orientation="rows").n_rows == 120


def test_several_unevenly_timed_traces_raise_the_question():
    reading = preview([["time", *"abc"], *np.c_[TIMES, PEAKS.T].tolist()])
    turn = note(reading, "maybe_transposed").fixes[0].options
    assert read([["time", *"abc"], *np.c_[TIMES, PEAKS.T].tolist()], **turn).n_rows == 3


def test_counts_by_channel_below_a_preamble_of_numbers():
    counts = (PEAKS[0] * 1e4).round()
    preamble = [["Label", "ring"], ["Duration", 28.5], ["Filter", 1], ["Channel#", "Intensity"]]
    assert read([*preamble, *enumerate(counts)]).features.tolist() == [counts.tolist()]


@pytest.mark.parametrize(
    "table",
    [
        [["", "Fe"], *enumerate(noise(120, 1)[:, 0])],
        [["", *"abc"], *([n, *row] for n, row in enumerate(noise(120, 3)))],
        [["Fe", "Cu", "Zn"], *sorted(noise(120, 3).tolist())],
        [["conc", "signal"], *np.c_[TIMES, 2 * TIMES + noise(120, 1)[:, 0] / 500].tolist()],
    ],
    ids=["index and one feature", "index", "sorted", "calibration"],
)
def test_a_long_plain_table_is_no_trace(table):
    reading = preview(table)
    assert (reading.table.n_rows, questions(reading)) == (120, [])


def test_a_potentiostats_cycles_are_one_curve_of_current_named_after_the_file():
    rows = points(SWEEP)
    export = [*SETTINGS, ["CURVE1", "TABLE"], *NAMES, *rows[:60]]
    reading = preview([*export, ["CURVE2", "TABLE"], *NAMES, *rows[60:]], filename="salt.dta")
    assert reading.table.features.tolist() == [CURRENT.tolist()]
    assert (reading.table.sample_names, reading.errors) == (["salt"], [])
    assert len(note(reading, "transposed").fixes) == 2


def test_a_short_table_below_a_longer_preamble():
    table = read([*SETTINGS, *NAMES, *points(np.full(10, 0.5))])
    assert (table.n_rows, table.feature_names[:2]) == (10, ["Vf", "Im"])


def test_a_line_of_spreads_below_each_measurement():
    rows = [["Position", "Sample", "Cd", "Hg"]]
    for n, values in enumerate(noise(15, 2)):
        rows += [[n + 7, f"soil {n}", *values], ["", "RSD", 1.5 + n, 2.5]]
    assert read(rows).features.tolist() == noise(15, 2).tolist()
    rows[1][0] = ""
    assert read(rows).n_rows == 15


def test_a_class_called_average_survives_a_gap_and_a_total():
    rows = with_features(quality=["good"] * 15 + ["average"] * 15)
    rows[20][1] = ""
    assert read([*rows, ["Total", 1.5, 2.5, 3.5]]).n_rows == 30


def test_columns_before_the_normalised_block_describe_the_peaks():
    samples, areas = ["a1", "a2", "b1", "b2"], (noise(9, 4) * 100).round(1)
    rows = [["", "", "", "Normalised abundance", "", "", "", "Raw abundance", "", "", ""]]
    rows += [["Compound", "m/z", "Maximum Abundance", *samples, *samples]]
    rows += [[f"peak {n}", 90 + n**2, max(x), *x, *(x + 1)] for n, x in enumerate(areas)]
    assert read(rows).sample_names == samples


def test_samples_that_each_have_a_few_of_the_compounds_ask_to_be_pivoted():
    lines = [[f"run {n}", f"acid {(n + k) % 8}", 3.5 * n + k] for n in range(9) for k in range(3)]
    table = [["Sample", "Compound", "Area"], *lines]
    assert read(table, **note(preview(table), "maybe_long").fixes[0].options).n_rows == 9


def test_a_site_is_a_label():
    assert preview(with_features(Site=["Chupas", "Wari"] * 5)).summary().suggested_label == "Site"


def test_a_few_samples_of_many_rows_may_be_classes():
    table = with_features(samples=np.repeat(["upper", "middle", "lower"], 20))
    answered = preview(table, **note(preview(table), "samples_or_classes").fixes[0].options)
    assert (answered.table.n_samples, answered.summary().suggested_label) == (60, "Class")


def test_dozens_of_rows_that_share_a_date_are_asked_about_and_not_grouped():
    rng, dates = np.random.default_rng(0), np.repeat(np.arange(8), 30)
    values = (rng.normal(size=(240, 8)) + 0.5 * rng.normal(size=(8, 8))[dates]).round(3)
    rows = ([f"era {d}", "xy"[d // 4], *x] for d, x in zip(dates, values, strict=True))
    reading = preview([["dated", "class", *"ABCDEFGH"], *rows])
    assert (reading.table.n_samples, questions(reading)) == (240, ["replicates_possible"])


def test_a_site_that_only_some_rows_state_does_not_group_them():
    rng, sites = np.random.default_rng(0), np.repeat(np.arange(4), 16)
    values = rng.normal(size=(200, 8))
    values[:64] += 0.8 * rng.normal(size=(4, 8))[sites]
    found = [*(f"cave {'ABCD'[n]}" for n in sites), *[""] * 136]
    rows = ([f, "xy"[n // 32 % 2], *x] for n, (f, x) in enumerate(zip(found, values, strict=True)))
    reading = preview([["found", "class", *"ABCDEFGH"], *rows])
    assert (reading.table.n_samples, questions(reading)) == (200, ["replicates_possible"])


def test_a_mean_under_any_name_above_its_spread():
    rows, runs = [["Run", "Time", "Cr", "Ni", "Cu"]], noise(12, 3)
    for block in np.split(runs, 4):
        rows += [[n + 1, f"17:2{n}:00", *x] for n, x in enumerate(block)]
        rows += [["Of three runs", "", *block.mean(0)], ["%RSD", "", *block.std(0)]]
    assert read(rows).features.tolist() == runs.tolist()


def test_a_bare_block_of_spectra_in_columns_keeps_its_first():
    block = (spectra(24, 120) + (noise(24, 120) - 5) / 1e3).round(5)
    reading = preview(block.T.tolist())
    assert (reading.table.features.tolist(), questions(reading)) == (block.tolist(), ["transposed"])
    assert read(block.T.tolist(), orientation="rows").n_rows == 120


@pytest.mark.parametrize("block", [noise(120, 24), np.sort(spectra(120, 24), axis=0)])
def test_other_bare_blocks_stay_in_rows(block):
    reading = preview(block.tolist())
    assert (reading.table.n_rows, questions(reading)) == (120, [])


def test_a_log_that_is_too_long_for_a_row_is_no_trace(monkeypatch):
    for module in layout, orientation:
        monkeypatch.setattr(module, "TRACE_LENGTHS", range(100, 110))
    assert read([["time", "signal"], *np.c_[TIMES, PEAKS[0]].tolist()]).n_rows == 120


def test_a_report_with_units_detector_and_analyte_below_the_names():
    def line(*cells):
        return [*cells, "", *cells]

    rows = [line("No.", "Injection Name", "Area", "Height", "Amount", "Width")]
    rows += [line("", "", "µS", "µS", "", ""), line("", "", *["CD_1"] * 4)]
    rows[1][5] = "min"
    rows += [["", "", *["Chloride"] * 4, "", "", "", *["Nitrate"] * 4]]
    for n, x in enumerate(noise(24, 8)):
        rows += [[n + 1, f"lake {n % 12}", *x[:4], "", n + 1, f"lake {n % 12}", *x[4:]]]
    table = read(rows)
    assert table.feature_names[3:5] == ["Width Chloride", "Area Nitrate"]
    assert (table.features.shape, table.n_samples) == ((24, 8), 12)
