"""One file as a frame, with what was assumed on the way and where each cell came from."""

from dataclasses import dataclass

import numpy as np

from aliquot.errors import InputError
from aliquot.phrases import name_rows
from aliquot.tables.cells import notation
from aliquot.tables.cells.grid import Grid, Indices, column_letters
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.plate import Plates
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.body import measurement_rows
from aliquot.tables.layouts.frame import Frame, Placed, as_index
from aliquot.tables.layouts.headers import read_header
from aliquot.tables.layouts.layout import find_layout
from aliquot.tables.layouts.long_tables import spread
from aliquot.tables.layouts.orientation import describe_verdict, judge_orientation
from aliquot.tables.layouts.spectra import frame_of
from aliquot.tables.layouts.transposed import transpose
from aliquot.tables.layouts.well_blocks import list_wells
from aliquot.tables.notes import Note, fix, info, quoted
from aliquot.tables.options import FileLayout, FileOptions

_NO_ROWS = "The file is not a table of measurements: it has no rows below its header."


@dataclass
class Sheet:
    source: Source
    options: FileOptions
    layout: FileLayout
    frame: Frame
    notes: list[Note]

    def place(self, row: int, column: int) -> str:
        return f"spectrum {row + 1}"


@dataclass
class GridSheet(Sheet):
    """Read from cells, which can be wrong in ways that measured spectra cannot."""

    grid: Grid
    grid_rows: Indices
    """With `grid_columns`, broadcast to the frame's shape: where each of its cells lies."""
    grid_columns: Indices

    def position(self, row: int, column: int) -> tuple[int, int]:
        shape = self.frame.kinds.shape
        line, letter = (
            np.broadcast_to(each, shape) for each in (self.grid_rows, self.grid_columns)
        )
        return int(line[row, column]), int(letter[row, column])

    def cell(self, row: int, column: int) -> str:
        return self.grid.cell(*self.position(row, column))

    def place(self, row: int, column: int) -> str:
        """For a message, in the terms of the user's spreadsheet."""
        line, letter = self.position(row, column)
        kind = "column" if self.layout.orientation == "rows" else "feature"
        name = quoted(self.frame.names[column])
        return f"row {line + 1}, {kind} {name}, cell {column_letters(letter)}{line + 1}"


def read_sheet(source: Source, opened: Grid | Measured | Plates, options: FileOptions) -> Sheet:
    if isinstance(opened, Plates):
        raise InputError("The file holds a plate, but a table is needed here.", "file")
    if isinstance(opened, Measured):
        layout = opened.layout.model_copy(update={"measured": True})
        sheet = Sheet(source, options, layout, frame_of(opened, source.stem), list(opened.notes))
    else:
        sheet = _read_grid(source, opened, options)
    _mark_missing(sheet.frame, options.missing_values)
    return sheet


def _read_grid(source: Source, grid: Grid, options: FileOptions) -> GridSheet:
    notes: list[Note] = []
    if options.orientation == "wells":
        placed = list_wells(grid)
        found = {"orientation": "wells", "skip_rows": int(placed.grid_rows.min()) - 1}
    else:
        placed, found, notes = _read_table(source, grid, options)
    layout = grid.layout.model_copy(update=found)
    above = np.flatnonzero(grid.kinds[: layout.skip_rows].any(axis=1))
    if options.skip_rows is None and len(above):
        message = f"Left out as a title or notes above the table: {name_rows(above)}."
        notes.insert(0, info("title_rows", message, fix("Start at the first row", skip_rows=0)))
    return GridSheet(source, options, layout, placed.frame, grid.notes + notes, grid, *placed[1:])


def _read_table(
    source: Source, grid: Grid, options: FileOptions
) -> tuple[Placed, dict[str, object], list[Note]]:
    """Also gives the fields of the file's layout that were settled."""
    orientation, notes = options.orientation or ("long" if options.pivot else None), []
    layout = find_layout(grid, options, allow_axis=orientation in (None, "columns"))
    if not orientation and len(layout.body):
        verdict = judge_orientation(grid, layout)
        notes = describe_verdict(grid, layout, verdict)
        orientation = "columns" if verdict.in_columns else "rows"
        if layout.axis_column is not None and not verdict.in_columns:
            layout = find_layout(grid, options, allow_axis=False)
    body, body_notes = measurement_rows(grid, layout, options.keep_summary_rows)
    if not len(body):
        raise InputError(_NO_ROWS, "file")
    if orientation == "columns":
        placed, frame_notes = transpose(grid, layout, body, source.stem, options.skip_rows or 0)
        pivot = None
    else:
        columns, (names, declared, frame_notes) = layout.columns, read_header(grid, layout)
        frame = Frame(
            names,
            grid.numbers[as_index(body)][:, as_index(columns)],
            grid.kinds[as_index(body)][:, as_index(columns)],
            lambda wanted: grid.columns(columns[list(wanted)].tolist(), body),
            grid.decimal,
            declared,
            hints=[text for row in layout.header for text in grid.row(row)[:5]],
        )
        placed, pivot, long_notes = spread(Placed(frame, body[:, None], columns[None, :]), options)
        notes += long_notes
    top = int(placed.grid_rows.min(where=placed.grid_rows >= 0, initial=layout.top))
    found = {"skip_rows": top, "header_rows": len(layout.header) + layout.top - top, "pivot": pivot}
    orientation = "long" if pivot else orientation
    return placed, {**found, "orientation": orientation}, notes + frame_notes + body_notes


def _mark_missing(frame: Frame, spellings: list[str]) -> None:
    """A number such as -999 is missing however it is written."""
    if not spellings:
        return
    values = [
        x for text in spellings if (x := notation.parse_number(text, frame.decimal)) is not None
    ]
    missing = np.isin(frame.numbers, values) & (frame.kinds != notation.BELOW_LIMIT)
    unread = (frame.kinds == notation.TEXT) | (frame.kinds == notation.BELOW_LIMIT)
    with_text = np.flatnonzero(unread.any(axis=0)).tolist()
    wanted = {text.strip().casefold() for text in spellings}
    for column, texts in zip(with_text, frame.fetch(with_text), strict=True):
        missing[:, column] |= [text.casefold() in wanted for text in texts]
    frame.kinds = np.where(missing, np.uint8(notation.MISSING), frame.kinds)
    frame.numbers = np.where(missing, np.nan, frame.numbers)
