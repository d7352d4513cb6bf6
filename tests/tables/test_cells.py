"""Numbers, missing values and text as people type them."""

import numpy as np
import pytest

from aliquot.tables.cells.notation import SEPARATOR, classify
from aliquot.tables.cells.parsing import parse_rows
from tests.tables.support import note, preview, read, refusal


def column(*cells, delimiter="\t"):
    return f"sample{delimiter}Fe\n" + "".join(f"s{n}{delimiter}{c}\n" for n, c in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "987.5"], [1234, 987.5]),
        (["1.234", "987,5"], [1234, 987.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234,5", "0,123"], [1234.5, 0.123]),
        (["1 234,5", "1\u202f000", "1'000.5"], [1234.5, 1000, 1000.5]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["1.5", "2.25", "12,5"], [1.5, 2.25, 12.5]),
        (["1,5E-03", "\u22122,5", "12,5 %"], [0.0015, -2.5, 12.5]),
        (["(0.25)", "1.5-", "\uff12.5"], [-0.25, -1.5, 2.5]),
        (["<0.4", "< LOD", "n.d.", "BDL", "3.5"], [0.2, 0, 0, 0, 3.5]),
        (["1.5", "NA", "n/a", "-", "#DIV/0!", "NaN", "?"], [1.5, *[np.nan] * 6]),
    ],
)
def test_notations(cells, expected):
    np.testing.assert_array_equal(read(column(*cells)).features[:, 0], expected)


@pytest.mark.parametrize(
    ("content", "value", "readings"),
    [
        (column("1,234", "987"), "1,234", {1234, 1.234}),
        (column("1.234", "987", delimiter=";"), "1.234", {1234, 1.234}),
        (column("1,234", "1.25", "0.9"), "1,234", {1234, 1.234}),
    ],
)
def test_an_ambiguous_number_is_named_with_both_readings(content, value, readings):
    assert f'"{value}" in row 2' in refusal(content)
    fixes = note(preview(content), "ambiguous_number").fixes
    assert {read(content, **fix.options).features[0, 0] for fix in fixes} == readings


@pytest.mark.parametrize("cell", ["ca. 2", "inf", ">100", "1_0", "1.2.3", "1.7e308"])
@pytest.mark.parametrize("row", [0, 2])
def test_stray_text_is_an_error_that_names_the_cell(cell, row):
    cells = ["1.5", "2.5", "3.5", "4.5"]
    cells[row] = cell
    assert f'"{cell}" in row {row + 2}, column "Fe", cell B{row + 2}' in refusal(column(*cells))
    assert np.isnan(read(column(*cells), stray_text="missing").features[row, 0])


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("half_minimum", [0.2, 1.5]), ("zero", [0, 0]), ("missing", [np.nan] * 2)],
)
def test_below_limit_rules(rule, expected):
    reading = preview(column("<0.4", "<LOD", "3", "5"), below_limit=rule)
    np.testing.assert_array_equal(reading.table.features[:2, 0], expected)
    assert "2 values below the detection limit" in note(reading, "below_limit").message


def test_own_missing_values():
    table = read(column("1.5", "-999.0", "lost", "2.5"), missing_values=["-999", "Lost"])
    assert np.isnan(table.features[:, 0]).tolist() == [False, True, True, False]


def test_names_stay_as_typed():
    table = read('sample,class,Fe\n001,NA,1.5\n01,None,2.5\n 1 ,"EU, north",3.5\n')
    assert table.sample_names == ["001", "01", "1"]
    assert table.annotations["class"].text == ["NA", "None", "EU, north"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "茶"),
        ("utf-8", "茶 ✅"),
        ("utf-16", "茶"),
        ("utf-16-le", "thé"),
        ("cp1252", "Café crème"),
        ("cp1252", "Müller Öl"),
        ("cp1252", "dried at 60 °C"),
        ("cp1253", "Ελαιόλαδο Κρήτης"),
        ("cp1254", "Muğla çam f\u0131st\u0131ğ\u0131"),
        ("cp1250", "Świeży miód z Łodzi"),
        ("cp1251", "Чёрный чай из Краснодара"),
    ],
)
def test_encodings(encoding, name):
    text = f"sample,Fe (µg/g),Cu\r\n{name},1.5,2\r\nother,2.5,3\r\n"
    table = read(text.encode(encoding))
    assert (table.sample_names[0], table.feature_names[0]) == (name, "Fe (µg/g)")


@pytest.mark.parametrize("odd", ["", "NA", "-", "?", "nan", "<0.4", "1e200", "oil"])
def test_a_large_table_is_parsed_as_its_cells_are_one_by_one(odd):
    rows = [[f"S{row // 3}", *(f"{row}.{n}" for n in range(50)), "tea"] for row in range(100)]
    rows[3][7] = rows[40][1] = rows[99][50] = odd
    rows[41][1] = ""
    numbers, kinds = parse_rows([SEPARATOR.join(row) for row in rows], 52, ".")
    expected = np.array([[classify(cell, ".") for cell in row] for row in rows])
    np.testing.assert_array_equal(kinds, expected[..., 0])
    np.testing.assert_allclose(numbers, expected[..., 1], rtol=1e-15)
