"""One file as a frame, with what was assumed on the way and where each cell came from."""

from dataclasses import dataclass, field

import numpy as np

from aliquot.errors import InputError
from aliquot.tables import cells
from aliquot.tables.body import measurement_rows, name_rows
from aliquot.tables.frame import Frame
from aliquot.tables.grid import Grid, Indices, column_letters
from aliquot.tables.headers import read_header
from aliquot.tables.layout import Layout, find_layout
from aliquot.tables.notes import Note, count, fix, info, quoted, warning
from aliquot.tables.options import FileOptions, Orientation
from aliquot.tables.orientation import judge_orientation
from aliquot.tables.source import Source
from aliquot.tables.summary import FileLayout
from aliquot.tables.transposed import transpose

_NO_ROWS = "The file is not a table of measurements: it has no rows below its header."


@dataclass
class Sheet:
    source: Source
    options: FileOptions
    grid: Grid
    layout: FileLayout
    frame: Frame
    rows: Indices
    """For each row of the frame, its row in the grid; its column, if the file is transposed."""
    columns: Indices
    notes: list[Note] = field(default_factory=list)

    @property
    def is_transposed(self) -> bool:
        return self.layout.orientation == "columns"

    def position(self, row: int, column: int) -> tuple[int, int]:
        """Where a cell of the frame lies in the grid."""
        at = int(self.rows[row]), int(self.columns[column])
        return (at[1], at[0]) if self.is_transposed else at

    def cell(self, row: int, column: int) -> str:
        return self.grid.cell(*self.position(row, column))

    def place(self, row: int, column: int) -> str:
        """For a message, in the terms of the user's spreadsheet."""
        line, letter = self.position(row, column)
        name = quoted(self.frame.names[column])
        where = (
            f"row {line + 1} ({name})" if self.is_transposed else f"row {line + 1}, column {name}"
        )
        return f"{where}, cell {column_letters(letter)}{line + 1}"


def read_sheet(source: Source, opened: tuple[Grid, FileLayout], options: FileOptions) -> Sheet:
    grid, found = opened
    layout, orientation, notes = _orient(grid, options)
    body, body_notes = measurement_rows(grid, layout, options.keep_summary_rows)
    if not len(body):
        raise InputError(_NO_ROWS, "file")
    notes += _file_notes(grid, found, layout, options)

    if orientation == "columns":
        frame, rows, columns, frame_notes = transpose(grid, layout, body, source.stem)
    else:
        rows, columns, header = body, layout.columns, read_header(grid, layout)
        frame = Frame(
            header.names,
            grid.numbers[rows].take(columns, axis=1),
            grid.kinds[rows].take(columns, axis=1),
            lambda wanted: grid.columns(columns[list(wanted)].tolist(), rows),
            grid.decimal,
            header.declared,
        )
        frame_notes = header.notes
    _mark_missing(frame, options.missing_values)
    resolved = found.model_copy(
        update={
            "orientation": orientation,
            "skip_rows": layout.top,
            "header_rows": len(layout.header),
        }
    )
    return Sheet(
        source, options, grid, resolved, frame, rows, columns, notes + frame_notes + body_notes
    )


def _orient(grid: Grid, options: FileOptions) -> tuple[Layout, Orientation, list[Note]]:
    layout = find_layout(grid, options, allow_axis=options.orientation != "rows")
    if not len(layout.body):
        raise InputError(_NO_ROWS, "file")
    if options.orientation:
        return layout, options.orientation, []
    verdict = judge_orientation(grid, layout)
    if verdict.in_columns:
        message = f"Samples are read from the file's columns, because {verdict.reason}."
        note = warning if verdict.is_doubtful else info
        undo = fix("Samples are in rows", orientation="rows")
        return layout, "columns", [note("transposed", message, undo)]
    if layout.axis_column is not None:
        layout = find_layout(grid, options, allow_axis=False)
    message = "Each row is read as a measurement, but the samples may be in the columns."
    doubt = warning(
        "maybe_transposed", message, fix("Samples are in columns", orientation="columns")
    )
    return layout, "rows", [doubt] if verdict.is_doubtful else []


def _file_notes(grid: Grid, found: FileLayout, layout: Layout, options: FileOptions) -> list[Note]:
    notes = []
    if options.sheet is None and len(found.sheets) > 1:
        message = (
            f"Of {count(len(found.sheets), 'sheet')}, {quoted(found.sheet or '')} is read: "
            "it holds the most numbers."
        )
        notes.append(info("sheet", message))
    if options.encoding is None and (found.encoding or "").startswith("cp"):
        message = (
            f"The text is read as {found.encoding}. If letters look wrong, choose another encoding."
        )
        notes.append(info("encoding", message))
    if options.decimal is None and grid.decimal == "," and not grid.undecided:
        notes.append(info("decimal_comma", "Numbers are read with a decimal comma."))
    above = np.flatnonzero(grid.kinds[: layout.top].any(axis=1))
    if options.skip_rows is None and len(above):
        message = f"Left out as a title or notes above the table: {name_rows(above)}."
        notes.append(info("title_rows", message, fix("Start at the first row", skip_rows=0)))
    return notes


def _mark_missing(frame: Frame, spellings: list[str]) -> None:
    """A number such as -999 is missing however it is written."""
    if not spellings:
        return
    values = [x for text in spellings if (x := cells.parse_number(text, frame.decimal)) is not None]
    missing = np.isin(frame.numbers, values) & (frame.kinds != cells.BELOW_LIMIT)
    unread = (frame.kinds == cells.TEXT) | (frame.kinds == cells.BELOW_LIMIT)
    with_text = np.flatnonzero(unread.any(axis=0)).tolist()
    wanted = {text.strip().casefold() for text in spellings}
    for column, texts in zip(with_text, frame.fetch(with_text), strict=True):
        missing[:, column] |= [text.casefold() in wanted for text in texts]
    frame.kinds[missing], frame.numbers[missing] = cells.MISSING, np.nan
