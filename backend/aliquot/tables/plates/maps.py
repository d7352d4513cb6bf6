"""Plate maps from grids, from a list of wells and from an export."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import NUMBER, clean, with_decimal_point, without_rounding_error
from aliquot.tables.formats.plate import standard_shape
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.layouts.well_blocks import Block
from aliquot.tables.notes import quoted
from aliquot.tables.plate_schemas import (
    ROLE,
    SAMPLE,
    SENSOR,
    PlateMap,
    well_name,
    well_place,
)

Variables = dict[str, dict[str, str]]
WELL_HEADING = re.compile(r"wells?([ _]?(id|name|positions?))?|position", re.IGNORECASE)
_IDENTITY = re.compile(r"well id|sample( ids?)?|content|layout", re.IGNORECASE)
_BLANK = re.compile(r"(blk|blank)( [a-z]|[ _]?\d*)|bl\d+", re.IGNORECASE)
_ANY_SHEET = re.compile(
    r"(sheet|tabelle|feuil|hoja|plate|samples?|(plate[ _]?)?(map|layout))[ _]?\d*", re.IGNORECASE
)
_HEADER_ROWS = 40


def build_map(shape: tuple[int, int], variables: Variables) -> PlateMap:
    try:
        return PlateMap(rows=shape[0], columns=shape[1], variables=variables)
    except ValidationError as refusal:
        cause = refusal.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"The plate map cannot be used. {cause}.", "plate_map") from refusal


def _label(grid: Grid, row: int, column: int, cell: str) -> str:
    """A number is spelled as in the rest of a table."""
    if grid.kinds[row, column] != NUMBER:
        return " ".join(cell.split())
    plain = with_decimal_point(cell, grid.decimal) if "," in cell else cell
    return without_rounding_error(plain or cell)


def variable_name(block: Block) -> str:
    return block.corner if re.search(r"\w", block.corner) else block.title


def block_variables(grid: Grid, blocks: Sequence[Block]) -> Variables:
    """A grid without a name is called after its sheet, or else holds the samples."""
    sheet = grid.layout.sheet or ""
    is_named = sheet.lower() in (SENSOR, ROLE) or (
        len(grid.layout.sheets) > 1 and not _ANY_SHEET.fullmatch(sheet)
    )
    default = sheet if is_named else SAMPLE
    variables = {}
    for name, block in zip(
        unique_names(variable_name(b) or default for b in blocks), blocks, strict=True
    ):
        rows, columns = block.cells
        variables[name] = {
            well_name(row - block.top, column): _label(grid, row, block.left + column, cell)
            for row in range(rows.start, rows.stop)
            for column, cell in enumerate(grid.row(row)[columns])
            if cell
        }
    return variables


def merge_variables(sheets: Iterable[Variables]) -> Variables:
    """No sheet's grid takes the place of another's of the same name."""
    named = [each for variables in sheets for each in variables.items()]
    return dict(zip(unique_names(name for name, _ in named), (c for _, c in named), strict=True))


def find_well_column(grid: Grid) -> tuple[int, int] | None:
    """The row and column of a heading such as `Well`, with a well's name below it."""
    for row, line in enumerate(grid.lines[: min(_HEADER_ROWS, len(grid.lines) - 1)]):
        if re.search("well|position", line[:2000], re.IGNORECASE):
            for column, cell in enumerate(grid.row(row)[:100]):
                if WELL_HEADING.fullmatch(cell) and well_place(grid.cell(row + 1, column)):
                    return row, column
    return None


def shape_around(places: Sequence[tuple[int, int]]) -> tuple[int, int]:
    rows, columns = (max(each) + 1 for each in zip(*places, strict=True))
    return standard_shape(rows, columns) or (rows, columns)


def listed_map(grid: Grid) -> PlateMap | None:
    """One row a well, named in one column, or in two headed `row` and `column`."""
    top, column = find_well_column(grid) or (int(grid.kinds.any(axis=1).argmax()), None)
    names = grid.row(top)
    lowered = [name.lower() for name in names]
    naming = [lowered.index(each) for each in ("row", "column", "col") if each in lowered][:2]
    if column is None and len(naming) < 2:
        return None
    skipped = {column, *naming}
    variables: Variables = {n: {} for c, n in enumerate(names) if n and c not in skipped}
    places: dict[tuple[int, int], int] = {}
    for row in range(top + 1, len(grid.lines)):
        if not any(cells := grid.row(row)):
            continue
        typed = "".join(cells[c] for c in (naming if column is None else [column]))
        if not (place := well_place(typed)):
            message = f"Row {row + 1} of the plate map names no well: {quoted(typed)}."
            raise InputError(message, "plate_map")
        if places.setdefault(place, row) != row:
            rows = f"rows {places[place] + 1} and {row + 1}"
            raise InputError(f"The plate map lists {well_name(*place)} twice: {rows}.", "plate_map")
        for c, (name, cell) in enumerate(zip(names, cells, strict=True)):
            if name in variables and cell:
                variables[name][well_name(*place)] = _label(grid, row, c, cell)
    return build_map(shape_around(list(places)), variables) if places and variables else None


def map_of_export(
    layout: Mapping[str, Any], shape: tuple[int, int], measured: Sequence[str]
) -> PlateMap | None:
    """Its well IDs are the samples, and tell the blanks. A well without one is its own sample."""
    known = set(measured)
    is_nested = all(isinstance(each, dict) for each in layout.values())
    variables: Variables = {
        clean(name)[:200]: {
            well: " ".join(clean(str(text)).split())[:200]
            for well, text in cells.items()
            if well in known
        }
        for name, cells in (layout if is_nested else {SAMPLE: layout}).items()
    }
    if not (identity := next(filter(_IDENTITY.fullmatch, variables), None)):
        return None
    named = variables.pop(identity)
    samples = {well: named.get(well) or well for well in measured}
    blanks = {w: "blank" for w, name in named.items() if _BLANK.fullmatch(name)}
    others = {
        name: cells for name, cells in variables.items() if name.lower() not in (SAMPLE, ROLE)
    }
    return build_map(shape, {SAMPLE: samples, **({ROLE: blanks} if blanks else {}), **others})
