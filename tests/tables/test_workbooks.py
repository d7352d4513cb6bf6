import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from aliquot.tables import limits
from tests.tables.support import preview, read, refusal, xlsx

ROWS = [["sample", "class", 900, "Cu"], ["001", 1, 1.234, 2], ["01", 2, 0.1 + 0.7, "3,5"]]


def xls(rows):
    workbook, output = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("Data")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    workbook.save(output)
    return output.getvalue()


def ods(rows):
    output = io.BytesIO()
    pd.DataFrame(rows).to_excel(output, engine="odf", header=False, index=False)
    return output.getvalue()


@pytest.mark.parametrize("write", [lambda rows: xlsx(Data=rows), xls, ods])
def test_formats_are_told_by_content(write):
    table = read(write(ROWS), filename="misnamed.csv")
    assert (table.sample_names, table.annotations["class"].text) == (["001", "01"], ["1", "2"])
    assert table.feature_names == ["900", "Cu"]
    assert table.features.tolist() == [[1.234, 2], [0.1 + 0.7, 3.5]]


def test_sheet_choice():
    content = xlsx(Notes=[["some", "words"]] * 50, Empty=[], Small=[["Fe"], [1.5]], Data=ROWS)
    [layout] = preview(content).layouts
    assert (layout.sheet, layout.sheets) == ("Data", ["Notes", "Empty", "Small", "Data"])
    assert read(content, sheet="Small").feature_names == ["Fe"]
    assert "Notes, Empty, Small, Data" in refusal(content, sheet="Other")
    assert '"Empty" is empty' in refusal(content, sheet="Empty")


def test_merged_cells_dates_and_places():
    day = datetime.datetime(2024, 3, 1)
    rows = [[], [None, "kind", "date", "Fe"], [None, "x", day, 1.5], [None, None, day, 2.5]]
    table = read(xlsx(merge=["B3:B4"], Data=rows))
    assert table.annotations["kind"].text == ["x", "x"]
    assert table.annotations["date"].text == ["2024-03-01"] * 2
    assert "cell D5" in refusal(xlsx(Data=[*rows, [None, "y", day, "lost"]]))


def test_damaged_workbooks_and_archives():
    assert "damaged" in refusal(xlsx(Data=ROWS)[:-100])
    assert "damaged" in refusal(xls(ROWS)[:600])
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as members:
        members.writestr("table.csv", "a,b\n1,2\n")
    assert "Unpack an archive" in refusal(archive.getvalue())


def test_size_is_limited_after_unpacking(monkeypatch):
    content = xlsx(Data=[[1] * 50] * 500)
    monkeypatch.setattr(limits, "MAX_BYTES", 2 * len(content))
    assert "Unpacked, the workbook" in refusal(content)


@pytest.mark.parametrize("far_cell", ["XFD1048576", "ALL50000"])
def test_a_sheet_that_spans_too_many_cells_is_refused(far_cell):
    workbook, output = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active[far_cell] = 1
    workbook.save(output)
    assert "20,000,000" in refusal(output.getvalue())


@pytest.mark.parametrize(
    ("line", "n_lines", "limit"),
    [
        (b"1," * 999 + b"1\n", 20_100, "20,000,000"),
        (b"1\n", 1_000_001, "1,000,000"),
        (b"1," * 200_001, 1, "200,000"),
    ],
    ids=["cells", "rows", "columns"],
)
def test_text_limits(line, n_lines, limit):
    assert f"the limit is {limit}" in refusal(line * n_lines)
