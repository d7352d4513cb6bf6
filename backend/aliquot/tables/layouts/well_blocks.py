"""Blocks of cells in the shape of a plate: columns headed 1, 2, 3 ... and rows A, B, C ..."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from aliquot.errors import InputError
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.formats.plate import SHAPES
from aliquot.tables.layouts.frame import Frame, cut_out
from aliquot.tables.plate_schemas import MAX_SIDE, row_letters, well_name

_MAX_LEFT = 200
_MAX_CANDIDATES = 5_000
_NO_BLOCK = "The file has no plate: a block with the columns 1, 2, 3 ... and the rows A, B, C ..."


@dataclass(frozen=True)
class Block:
    """`top` and `left` are those of well A1."""

    top: int
    left: int
    shape: tuple[int, int]
    corner: str
    title: str

    @property
    def cells(self) -> tuple[slice, slice]:
        rows, columns = self.shape
        return slice(self.top, self.top + rows), slice(self.left, self.left + columns)


def find_blocks(grid: Grid, any_shape: bool = False) -> list[Block]:
    """Only those in a standard plate's shape, and that are no part of a table, or `any_shape`."""
    numbers, kinds = grid.numbers[:-1, :_MAX_LEFT], grid.kinds
    # Starting from text keeps the search out of a large table's numbers.
    has_text = np.flatnonzero((kinds[1:, :_MAX_LEFT] == TEXT).any(axis=0))
    lefts = has_text[has_text + 2 < numbers.shape[1]] + 1
    rows, which = np.nonzero((numbers[:, lefts] == 1) & (numbers[:, lefts + 1] == 2))
    blocks: list[Block] = []
    for top, left in np.c_[rows + 1, lefts[which]][:_MAX_CANDIDATES].tolist():
        most = min(MAX_SIDE, len(grid.lines) - top)
        n_rows = next((row for row in range(most) if not _has_letter(grid, top, left, row)), most)
        if not n_rows:
            continue
        above = grid.numbers[top - 1, left : left + MAX_SIDE]
        shape = n_rows, int(np.logical_and.accumulate(above == np.arange(1, len(above) + 1)).sum())
        corner = grid.cell(top - 1, left - 1)
        block = Block(top, left, shape, corner, _title(grid, top, left, shape[1]))
        if any_shape or (shape in SHAPES and not _is_in_table(grid, block)):
            blocks.append(block)
    return blocks


def _has_letter(grid: Grid, top: int, left: int, row: int) -> bool:
    """After Z comes AA, or a."""
    cell = grid.cell(top + row, left - 1)
    return cell.upper() == row_letters(row) or (row >= 26 and cell == row_letters(row - 26).lower())


def _is_in_table(grid: Grid, block: Block) -> bool:
    """Samples called A, B, C with features numbered 1, 2, 3 give themselves away around it."""
    rows, columns = block.cells
    is_numeric = (grid.kinds[block.cells] >= NUMBER).mean() > 0.5
    names_rows = vocabulary.SAMPLE | vocabulary.CLASS | vocabulary.SUBJECT
    if is_numeric and block.top == 1 and block.corner in names_rows:
        return not (grid.kinds[rows.stop :] > 0).any()
    below = grid.numbers[rows.stop : rows.stop + 1, columns]
    goes_on = bool(below.size) and np.isfinite(below).all() and not (below[0, :2] == [1, 2]).all()
    neighbours = [c for c in (block.left - 2, columns.stop) if 0 <= c < grid.kinds.shape[1]]
    full = (column for column in neighbours if grid.kinds[block.top - 1 : rows.stop, column].all())
    has_more_columns = any(grid.cell(block.top, column) != "A" for column in full)
    has_more_rows = goes_on and grid.kinds[rows.stop, block.left - 1] and block.shape[0] < 8
    return bool(has_more_columns or has_more_rows)


def _title(grid: Grid, top: int, left: int, width: int) -> str:
    """The label right of row A, up to any next block; or else a short line just above the block."""
    beside = list(filter(None, grid.row(top)[left + width :]))
    if len(beside) <= 3 and (title := " ".join(takewhile("A".__ne__, beside))):
        return title
    lines = (grid.row(row)[max(0, left - 2) : left + width] for row in range(top - 1)[:-3:-1])
    above = list(filter(None, next(filter(any, lines), [])))
    return " ".join(above) if len(above) <= 2 else ""


def list_wells(grid: Grid) -> tuple[Frame, int]:
    """A row for each well that is not empty and a column for each block; and their top row."""
    if not (found := find_blocks(grid) or find_blocks(grid, any_shape=True)):
        raise InputError(_NO_BLOCK, "options.orientation")
    blocks = [block for block in found if block.shape == found[0].shape]
    down, across = np.divmod(np.arange(found[0].shape[0] * found[0].shape[1]), found[0].shape[1])
    rows = down[:, None] + [block.top for block in (blocks[0], *blocks)]
    columns = across[:, None] + [block.left for block in (blocks[0], *blocks)]
    used = grid.kinds[rows, columns].any(axis=1)
    if not used.any():
        raise InputError("Every well of the plate is empty.", "file")
    wells = list(map(well_name, down[used].tolist(), across[used].tolist()))
    titles = ["Well", *(block.title or f"Read {n + 1}" for n, block in enumerate(blocks))]
    return cut_out(grid, titles, rows[used], columns[used], {0: wells}), int(rows[used].min()) - 1
