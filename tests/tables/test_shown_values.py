"""A cell is read as its author saw it, whichever way it was saved or pasted."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
import xlwt
from odf import table as odf
from odf.opendocument import OpenDocumentSpreadsheet
from odf.text import P

from tests.tables.support import note, preview, read, spectra, with_features, xlsx

# The last two columns are formatted as percentages; row 4 and column C are hidden.
STORED = [
    ["sample", "Fe", "Cu", "dose", "fat"],
    ["a", 1.5, 7.25, 0.07, 0.104],
    ["b", 2.5, 6.25, 0.07, 0.29],
    ["c", 3.5, 4.25, 1, -0.005],
    ["d", 4.25, 9.25, 1, 0.00001],
]
SHOWN = """
sample,Fe,Cu,dose,fat
a,1.5,7.25,7%,10.4%
b,2.5,6.25,7%,29%
c,3.5,4.25,100%,-0.5%
d,4.25,9.25,100%,0.001%
"""


def formatted_xlsx(rows=STORED, number_format="0.0%", hide=True):
    workbook, output = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.create_sheet("Data")
    for row in rows:
        sheet.append(row)
    for cells in sheet.iter_rows(min_col=len(rows[0]) - 1):
        cells[0].number_format, cells[1].number_format = number_format, number_format
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = hide
    workbook.save(output)
    return output.getvalue()


def formatted_xls():
    workbook, output = xlwt.Workbook(), io.BytesIO()
    workbook.add_sheet("Empty")
    sheet = workbook.add_sheet("Data")
    for r, row in enumerate(STORED):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell, xlwt.easyxf(num_format_str="0%" if c > 2 else "General"))
    sheet.row(3).hidden = sheet.col(2).hidden = True
    workbook.save(output)
    return output.getvalue()


def formatted_ods():
    document, sheet = OpenDocumentSpreadsheet(), odf.Table(name="Data")
    sheet.addElement(odf.TableColumn(numbercolumnsrepeated=2))
    sheet.addElement(odf.TableColumn(visibility="collapse"))
    for r, row in enumerate(STORED):
        sheet.addElement(line := odf.TableRow(visibility="filter" if r == 3 else "visible"))
        for c, cell in enumerate(row):
            kind = "percentage" if c > 2 else "float"
            value = {"valuetype": kind, "value": cell} if r and c else {"valuetype": "string"}
            line.addElement(element := odf.TableCell(**value))
            element.addElement(P(text=str(cell)))
    document.spreadsheet.addElement(sheet)
    document.write(output := io.BytesIO())
    return output.getvalue()


WRITERS = pytest.mark.parametrize("write", [formatted_xlsx, formatted_xls, formatted_ods])


@WRITERS
def test_percent_cells_give_the_table_that_their_text_gives(write):
    table = read(write())
    assert table.column("fat").numbers.tolist() == [10.4, 29, -0.5, 0.001]
    assert table.annotations["dose"].text == ["7%", "7%", "100%", "100%"]
    assert table.data_hash == read(SHOWN).data_hash


def test_percentages_can_be_fractions():
    fractions = read(xlsx(Data=STORED)).data_hash
    [offer] = note(preview(SHOWN), "percent").fixes
    for content in (formatted_xlsx(), SHOWN, SHOWN.replace(",", ";").replace(".", ",")):
        assert read(content, **offer.options).data_hash == fractions


@pytest.mark.parametrize("number_format", ['0.0" %"', r"0.0\%", "0.0_%"])
def test_a_percent_sign_that_is_only_a_unit_does_not_scale(number_format):
    assert read(formatted_xlsx(number_format=number_format)).column("fat").numbers[0] == 0.104


@pytest.mark.parametrize(("percent", "first"), [(None, 10.4), ("fraction", 0.104)])
def test_further_files_follow_the_scale_of_the_first(percent, first):
    table = read(SHOWN, append=[formatted_xlsx()], percent=percent)
    assert table.column("fat").numbers[[0, 4]].tolist() == [first, first]
    joined = read(with_features(sample=list("abcd")), join=formatted_xlsx(), percent=percent)
    assert joined.column("fat").numbers[0] == first


def test_a_percentage_is_one_class_in_all_files():
    table = read(SHOWN.replace("7%", "7.0%"), append=[formatted_xlsx()])
    assert set(table.annotations["dose"].text) == {"7.0%", "100%"}


@WRITERS
def test_hidden_rows_and_columns_are_named_and_can_be_left_out(write):
    hidden = note(preview(write()), "hidden")
    assert hidden.level == "warning"
    assert "1 row (4) and 1 column (C)" in hidden.message
    table = read(write(), **hidden.fixes[0].options)
    assert (table.sample_names, table.feature_names) == (["a", "b", "d"], ["Fe", "fat"])


def test_a_workbook_whose_formats_cannot_be_read_says_so():
    assert not note(preview(formatted_xlsx()), "cell_formats")
    with (
        zipfile.ZipFile(io.BytesIO(formatted_xlsx())) as whole,
        zipfile.ZipFile(output := io.BytesIO(), "w") as flawed,
    ):
        for name in whole.namelist():
            flawed.writestr(name, whole.read(name).replace(b'min="3"', b""))
    assert "read as 0.123" in note(preview(output.getvalue()), "cell_formats").message


@pytest.mark.parametrize("save", [lambda rows: xlsx(Data=rows), lambda rows: rows])
def test_a_rounding_error_makes_no_class(save):
    dose = read(save(with_features(dose=[0.6, 0.2 * 3, 0.1, 10.1 - 10, 1 / 3]))).annotations["dose"]
    assert dose.text == ["0.6", "0.6", "0.1", "0.1", str(1 / 3)]
    assert dose.numbers.tolist() == [0.6, 0.6, 0.1, 0.1, 1 / 3]
    mixed = read(save(with_features(group=[0.6, 0.2 * 3, "blank", "blank", "blank"])))
    assert set(mixed.annotations["group"].text) == {"0.6", "blank"}


@pytest.mark.parametrize("delimiter", ["\t", ";"])
@pytest.mark.parametrize("header", [["Sample", "A", "B"], None])
@pytest.mark.parametrize("name", ["Olive oil {}", "oil, cold pressed, no. {}", "oil{}"])
@pytest.mark.parametrize("cell", ["1,{}0E+02", "1{}0,0", "1{}0,0 %"])
def test_pasted_cells_are_not_cut_at_spaces_or_decimal_commas(delimiter, header, name, cell):
    rows = [[name.format(n), cell.format(n), cell.format(9 - n)] for n in (3, 1, 4, 5, 9, 2)]
    text = "\r\n".join(map(delimiter.join, filter(None, [header, *rows])))
    table = read(text, group_replicates=False)
    assert table.features[:2].tolist() == [[130, 160], [110, 180]]
    assert table.sample_names[0] == name.format(3)


def test_a_rising_value_with_an_exponent_is_no_row_counter():
    rows = (f"Olive oil {n}\t1,{n}E+02\t2,{n}E+02\t3,{n}E+02" for n in range(10, 40))
    assert read("\n".join(["Sample\tA\tB\tC", *rows])).features[0].tolist() == [110, 210, 310]


@pytest.mark.parametrize(
    ("text", "filename", "first_row"),
    [
        ("Abs\n0,51\n1,62\nNA\n0,48", "a.csv", [0.51]),
        ("Abs at 450 nm\n0.51\n1.62\n0.48", "a.txt", [0.51]),
        ("Abs, 450 nm\n0,51\n1,62\n0,48", "Pasted table.tsv", [0.51]),
        ("2,51\n1,62\n3,48", "Pasted table.tsv", [2.51]),
        ("0,51\n0,62\n0,48", "a.csv", [0.51]),
        ("Fe,Cu\n7,51\n1,62\n4,48", "Pasted table.tsv", [7, 51]),
        ("Fe,\tCu\n7.5,\t51\n1.5,\t62", "a.txt", [7.5, 51]),
        ("name Fe Cu Zn\na\t7.5 51 3\nb\t1.5 62 4", "a.txt", [7.5, 51, 3]),
    ],
)
def test_one_column_is_told_from_two(text, filename, first_row):
    assert read(text, filename=filename).features[0].tolist() == first_row


@pytest.mark.parametrize("minus", [*"-\u2212\u2013\u2011\uff0d", "- "])
def test_ways_to_write_a_negative_value(minus):
    assert read(f"id;Fe;Cu\na;{minus}1,25;2\nb;3;4").features[0].tolist() == [-1.25, 2]


@pytest.mark.parametrize(
    ("pattern", "minus"),
    [
        *(("{}", minus) for minus in "-\u2212\u2013"),
        *((pattern, "-") for pattern in ["E_{}", "E={}V", "I({})", "E{}"]),
        ("X{}", "."),
        ("E_{}", "m"),
    ],
)
def test_a_negative_axis_keeps_its_sign(pattern, minus):
    positions = np.arange(-30, 10) * 3 / 100
    names = [pattern.format(f"{x:.2f}".replace("-", minus)) for x in positions]
    table = read([["sample", *names], *([f"s{n}", *y] for n, y in enumerate(spectra(5, 40)))])
    assert table.feature_names == names
    assert table.axis.positions.tolist() == positions.tolist()


def test_a_hyphen_before_a_wavelength_is_no_minus():
    names = [f"nm-{x}" for x in range(900, 940)]
    assert read([names, *spectra(5, 40)]).axis.positions[0] == 900


def test_rows_that_are_appended_again_are_named():
    rows = with_features(sample=["oak", "elm", "ash", "fir"])
    assert not note(preview(rows[:3], append=[rows[:1] + rows[3:]]), "repeated_rows")
    repeated = note(preview(rows[:3], append=[rows[:1] + rows[2:]]), "repeated_rows")
    assert (repeated.level, repeated.file) == ("warning", 1)
    assert '"table.csv", and would count twice: 1 of 3 rows (elm)' in repeated.message
