"""The habits of plate readers' software and of workbooks, filled with simulated numbers."""

import numpy as np
import pytest

from aliquot.tables.combine.folders import unpack
from aliquot.tables.combine.plate_files import read_new_plates
from aliquot.tables.formats.source import Source
from aliquot.tables.formats.spectrometers.signatures import SPECTROMETERS
from aliquot.tables.options import FileOptions, ImportOptions
from aliquot.tables.plates.finding import read_map
from tests.tables.support import as_bytes, noise, note, preview, read, xlsx
from tests.tables.test_plates import GEN5, MAP, VALUES, grid, read_files


def dated(*dates, **plate):
    export = "\r\n".join(GEN5)
    files = {f"{n}.txt": export.replace("4/21/2024", date) for n, date in enumerate(dates)}
    reading = read_files(files, plate=plate)
    return reading, [each.date[5:10] for each in reading.table.plates.plates]


@pytest.mark.parametrize(
    ("written", "expected", "is_told"),
    [
        (["4/11/2024", "21/11/2024"], ["11-04", "11-21"], False),
        (["4/11/2024", "4/21/2024"], ["04-11", "04-21"], False),
        (["4/11/2024", "5/11/2024"], ["11-04", "11-05"], True),
        (["4/11/2024", "4/12/2024"], ["04-11", "04-12"], True),
        (["3/3/2024"], ["03-03"], False),
    ],
)
def test_plates_agree_on_whether_the_day_comes_first(written, expected, is_told):
    reading, dates = dated(*written)
    assert dates == expected
    assert any(each.code == "date_order" for each in reading.notes) == is_told


def test_an_assumed_date_can_be_turned_round():
    told = note(dated("4/11/2024")[0], "date_order")
    assert told.message == "The date 4/11/2024 is read as 11 April 2024."
    assert dated("4/11/2024", **told.fixes[0].options["plate"])[1] == ["11-04"]


def test_gen5_with_a_column_for_each_well_and_a_line_for_each_read():
    rows = [
        *(line.split("\t") for line in GEN5[:13]),
        *[["Actual Temperature:", 23.8]] * 120,
        ["Results"],
        [None, "Well", "A1", "A2", "A3", "B1"],
        [None, "OD:600", None, None, None, 0.25],
        [None, "High:485,530", *["OVRFLW"] * 4],
        [None, "Low:485,530", 845, 505, "OVRFLW", 151],
    ]
    reading = preview(xlsx(Sheet1=rows))
    assert reading.table.feature_names == ["OD:600", "High:485,530", "Low:485,530"]
    np.testing.assert_array_equal(reading.table.features[:, 2], [845, 505, np.nan, 151])
    assert note(reading, "overflow").message.startswith("4 wells")


def envision_plate(number, values, formula=False):
    head, facts = (
        ("Formula", "Calc 1: Crosstalk = Crosstalk correction where Label : Lum(1) channel 1")
        if formula
        else ("Group,Label,ScanX,ScanY,Measinfo", "1,Lum(1),0,0,De=1st Ex=Top Em=Top Wdw=N/A (14)")
    )
    lines = [",".join(map(str, row)) + "," for row in values]
    return [
        "Plate information",
        f"Plate,Repeat,Barcode,{head},",
        f"{number},1,,{facts},",
        "",
        *lines,
        "",
    ]


def test_envision_grids_without_headings():
    values = noise(8, 12).round(3)
    lines = [
        *envision_plate(1, values * 2, formula=True),
        *envision_plate(1, values),
        *envision_plate(2, [[*row[:8], *[""] * 4] for row in values[:4]]),
        "Basic assay information",
        "Exported with EnVision Workstation version 1.14",
    ]
    reading = preview("\r\n".join(lines))
    np.testing.assert_array_equal(reading.table.features, values.reshape(-1, 1))
    assert '"Plate 2"' in note(reading, "unread_plates").message


def test_a_workbook_with_a_sheet_for_each_variable_is_one_map():
    salt, sugar = ([[n] * 6 for n in amounts] for amounts in ([0, 0, 5, 5], [1, 2, 1, 2]))
    book = xlsx(NaCl=grid(salt), Glucose=grid(sugar))
    found = read_map(Source("design.xlsx", book)).variables
    assert {name: cells["D1"] for name, cells in found.items()} == {"NaCl": "5", "Glucose": "2"}
    table = read_files({"plate_map.xlsx": book, "tea.csv": grid(VALUES)}).table
    assert (len(table.plates.plates), table.n_samples) == (1, 4)
    assert table.annotations["NaCl"].text == ["0"] * 12 + ["5"] * 12


def test_no_workbook_is_taken_for_a_spectrometers_file():
    book = xlsx(Plate=grid(VALUES.tolist()))
    assert [each.name for each in SPECTROMETERS if each.recognises(book)] == []


def test_a_map_for_a_smaller_plate_is_pointed_out():
    told = note(preview(grid(noise(8, 12)), plate={"map": MAP}), "smaller_map")
    assert "leaves out 72 wells" in told.message


def test_blanks_and_first_readings_that_are_not_used_lead_on_to_a_signal():
    unused = note(preview(grid(VALUES), plate={"map": MAP}), "blanks_unused")
    assert unused.level == "warning"
    ratios = read(grid(VALUES), **unused.fixes[1].options).features
    np.testing.assert_allclose(ratios, VALUES[:, :3].T / np.median(VALUES[:, 3:], axis=1))
    files = {"tea_after.csv": grid(VALUES * 3), "tea_before.csv": grid(VALUES)}
    subtract = note(read_files(files), "time_zero_unused").fixes[0].options
    np.testing.assert_allclose(
        read_files(files, **subtract).table.features.ravel(), 2 * VALUES.ravel()
    )


def test_a_copied_plate_is_told_once():
    reading = read_files({"a.csv": grid(VALUES), "b.csv": grid(VALUES)}, plate={"map": MAP})
    assert {"same_plates", "identical_rows"} & {n.code for n in reading.notes} == {"same_plates"}


def test_a_models_background_can_be_cleared():
    trained = read(grid(VALUES), plate={"map": MAP, "background": "none"}).plates
    files = [(Source("new.csv", as_bytes(grid(VALUES))), FileOptions())]
    kept, cleared = (
        read_new_plates(files, ImportOptions(plate=plate), trained, ["x"]).gathered
        for plate in ({}, {"background": None})
    )
    assert (kept.view.options.background, kept.notes) == ("none", [])
    assert cleared.view.worked.value == VALUES[0, 0]
    assert [each.code for each in cleared.notes] == ["other_formula"]


@pytest.mark.parametrize(
    ("stems", "name"),
    [
        (["B_repeat_1", "B_repeat_2", "D_repeat_1"], "B_repeat_1 and 2 more"),
        (["Teas 2024_run 1", "Teas 2024_run 12"], "Teas 2024_run"),
        (["wines", "wines reference"], "wines"),
    ],
)
def test_loose_files_are_not_named_after_one_of_them(stems, name):
    assert unpack([Source(f"{stem}.csv", b"a,b") for stem in stems]).name == name


def test_labels_survive_a_plate_with_a_remark_and_keep_their_exponents():
    names = [f"{ion}_{amount}_run_1" for ion in ("Cu", "Zn") for amount in ("1e-3", "10^-4")]
    names.append("Cu_1e-3_run_2_redo")
    table = read_files(
        {f"{n}.csv": grid(VALUES) for n in names}, plate={"map": MAP, "combine": "mean"}
    ).table
    assert table.annotations["Name part 2"].text[:2] == ["1e-3", "10^-4"]
    assert table.annotations["run"].text == ["1"] * 4 + ["2"]


def test_roles_outlast_a_change_of_reads_and_a_sensor_is_no_label():
    rows = [*grid(VALUES, title="dim"), *grid(VALUES * 2, title="bright")]
    both = preview(rows, plate={"map": MAP}, roles={"x": "metadata"})
    assert both.table.sensors == ["none", "none", "y", "y", "z", "z"]
    assert both.summary().suggested_label not in ("x_dim", "x_bright")
    one = preview(rows, plate={"map": MAP, "reads": [0]}, roles={"x_bright": "metadata"})
    assert one.table.feature_names == ["none", "x", "y", "z"]
    assert '"x_bright"' in note(one, "lost_roles").message
