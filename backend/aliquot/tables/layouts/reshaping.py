"""Plate blocks, whose wells are gathered into rows."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import SEPARATOR, TEXT
from aliquot.tables.layouts.frame import Frame, Placed, unique_names

_PLATE_ROWS = {6: 4, 8: 6, 12: 8, 24: 16}
"""By the number of columns: plates of 24, 48, 96 and 384 wells."""
_ROW_A = re.compile(rf"(?:^|{SEPARATOR}) *A *{SEPARATOR}")


@dataclass(frozen=True)
class Plate:
    """A block headed 1, 2, 3 ... with rows A, B, C ...; `top` and `left` are those of well A1."""

    top: int
    left: int
    n_columns: int


def find_plates(grid: Grid) -> list[Plate]:
    plates = []
    below_a_one = np.flatnonzero((grid.numbers[:-1, :50] == 1).any(axis=1)) + 1
    for top in below_a_one.tolist():
        line = grid.lines[top]
        if not (match := _ROW_A.search(line, 0, 50)):
            continue
        left = line.count(SEPARATOR, 0, match.end())
        above = grid.numbers[top - 1, left:]
        n_columns = int(np.logical_and.accumulate(above == np.arange(1, len(above) + 1)).sum())
        rows = range(top, min(top + _PLATE_ROWS.get(n_columns, 0), len(grid.lines)))
        letters = "".join(grid.cell(row, left - 1) for row in rows)
        if letters and letters == ascii_uppercase[: _PLATE_ROWS[n_columns]]:
            plates.append(Plate(top, left, n_columns))
    return [plate for plate in plates if plate.n_columns == plates[0].n_columns]


def gather_wells(grid: Grid, plates: list[Plate]) -> Placed:
    """A row for each well that is not empty, and a column for each block."""
    if not plates:
        raise InputError(
            "The file has no plate: a block with the columns 1, 2, 3 ... and the rows A, B, C ...",
            "options.orientation",
        )
    n_columns = plates[0].n_columns
    down, across = np.divmod(np.arange(n_columns * _PLATE_ROWS[n_columns]), n_columns)
    rows = down[:, None] + [plate.top for plate in (plates[0], *plates)]
    columns = across[:, None] + [plate.left for plate in (plates[0], *plates)]
    used = grid.kinds[rows, columns].any(axis=1)
    if not used.any():
        raise InputError("Every well of the plate is empty.", "file")
    rows, columns = rows[used], columns[used]
    wells = [f"{ascii_uppercase[r]}{c + 1}" for r, c in zip(down[used], across[used], strict=True)]
    numbers, kinds = grid.numbers[rows, columns], grid.kinds[rows, columns]
    numbers[:, 0], kinds[:, 0] = np.nan, TEXT

    def text(column: int) -> list[str]:
        return list(map(grid.cell, rows[:, column], columns[:, column])) if column else wells

    titles = unique_names(
        ["Well", *(_title(grid, p) or f"Read {n + 1}" for n, p in enumerate(plates))]
    )
    frame = Frame(titles, numbers, kinds, lambda wanted: list(map(text, wanted)), grid.decimal)
    return Placed(frame, rows, columns)


def _title(grid: Grid, plate: Plate) -> str:
    """The label right of row A, or else a short line just above the block."""
    if beside := " ".join(filter(None, grid.row(plate.top)[plate.left + plate.n_columns :])):
        return beside
    for row in range(plate.top - 2, max(-1, plate.top - 4), -1):
        if texts := list(filter(None, grid.row(row))):
            return " ".join(texts) if len(texts) <= 2 else ""
    return ""
