"""Reads one sheet of a workbook, in a limited process.

It runs apart from the server, because a sheet is unpacked to its full rectangle at once: two cells
far apart can take gigabytes before their distance is known.
"""

import datetime
import io
import re
from itertools import product
from typing import cast

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from aliquot.tables.formats.workbook_display import Display, read_display

Merges = list[tuple[tuple[int, int], tuple[int, int]]]
_NUMBER_AS_TEXT = re.compile(r" *-?\d[\d.,]* *")
_RESERVED = dict.fromkeys([0x00, 0x01, 0x02, 0x1F])


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell).translate(_RESERVED)


def _open_sheet(workbook: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merges]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []


def _count_numbers(sheet: CalamineSheet) -> int:
    return sum(
        type(cell) in (float, int) or (type(cell) is str and bool(_NUMBER_AS_TEXT.fullmatch(cell)))
        for row in (sheet.iter_rows() if sheet.start else [])
        for cell in row
    )


def _contents(
    content: bytes, sheet: CalamineSheet, merges: Merges, as_shown: bool, skip_hidden: bool
) -> dict[str, object]:
    rows = sheet.to_python(skip_empty_area=False) if sheet.start else []
    height, width = len(rows), len(rows[0]) if rows else 0
    try:
        display, has_display = read_display(content, sheet.name, (height, width)), True
    except Exception:  # Instruments write workbooks of which only the values are in order.
        display, has_display = Display(), False
    has_percent = False
    for row, cells in enumerate(rows):
        for column in display.percent.get(row, []):
            if column < width and type(cell := cells[column]) in (float, int):
                has_percent = True
                if as_shown:  # A spreadsheet shows 15 digits at most.
                    cells[column] = f"{cast(float, cell) * 100:.15g}%"
    # A name merged down over its replicates belongs to each of them.
    for (top, left), (bottom, right) in merges:
        if left == right and top < height and left < width:
            for cells in rows[top + 1 : bottom + 1]:
                cells[left] = rows[top][left]
    hidden_rows = [r for r in display.hidden_rows if r < height and set(rows[r]) != {""}]
    hidden_columns = [
        c for c in display.hidden_columns if c < width and any(row[c] != "" for row in rows)
    ]
    if skip_hidden:  # Emptied, so that the other cells keep their addresses.
        for row in hidden_rows:
            rows[row] = [""] * width
        for cells, column in product(rows, hidden_columns):
            cells[column] = ""
    return {
        "lines": ["\x1f".join(map(_text, row)) for row in rows],
        "has_display": has_display,
        "has_percent": has_percent,
        "hidden_rows": hidden_rows,
        "hidden_columns": hidden_columns,
    }


def _read_best(
    content: bytes, wanted: str | None, as_shown: bool, skip_hidden: bool, max_cells: int
) -> dict[str, object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    listed = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in listed]
    visible = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
    candidates = (visible or names) if wanted is None else [n for n in names if n == wanted]
    if not candidates:
        return {"sheets": names}
    sheets = (_open_sheet(workbook, name) for name in candidates)
    best, best_merges, best_size, counts = None, [], (-1, -1), {}
    for sheet, merges in sheets:
        shape = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
        if shape[0] * shape[1] > max_cells:
            return {"sheets": names, "sheet": sheet.name, "shape": shape}
        size = (_count_numbers(sheet) if len(candidates) > 1 else 0, sheet.height * sheet.width)
        counts[sheet.name] = size[0]
        if size > best_size:
            best, best_merges, best_size = sheet, merges, size
    assert best is not None
    contents = _contents(content, best, best_merges, as_shown, skip_hidden)
    rivals = [name for name, n in counts.items() if name != best.name and 2 * n > best_size[0]]
    return {"sheets": names, "sheet": best.name, "rivals": rivals, **contents}


def read(
    content: bytes, wanted: str | None, as_shown: bool, skip_hidden: bool, max_cells: int
) -> dict[str, object]:
    try:
        return _read_best(content, wanted, as_shown, skip_hidden, max_cells)
    except PasswordError:
        return {"failure": "password"}
    except CalamineError as error:
        return {"failure": "large" if "limit" in str(error) else "damaged"}
