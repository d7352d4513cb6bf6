"""Files whose measurements must be gathered into rows: plate blocks, and one value a line."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from aliquot.errors import InputError
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import EMPTY, NUMBER, SEPARATOR, TEXT
from aliquot.tables.groups import is_nested
from aliquot.tables.layouts.frame import Frame, Placed, unique_names
from aliquot.tables.limits import check_shape

_PLATE_ROWS = {6: 4, 8: 6, 12: 8, 24: 16}
"""By the number of columns: plates of 24, 48, 96 and 384 wells."""
_ROW_A = re.compile(rf"(?:^|{SEPARATOR}) *A *{SEPARATOR}")
_MAX_LONG_COLUMNS = 30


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


def find_long_columns(frame: Frame) -> tuple[int, int, int] | None:
    """The columns of sample, feature name and value, if each line holds one value."""
    if len(frame.names) > _MAX_LONG_COLUMNS:
        return None
    families = [
        (names.SAMPLE, names.SUBJECT, names.IDENTIFIER),
        (names.SUBSTANCE, names.FEATURE, names.AXIS),
        (names.RESULT,),
    ]
    found = [
        next((c for family in each for c, name in enumerate(frame.names) if name in family), None)
        for each in families
    ]
    sample, feature, value = found
    if sample is None or feature is None or value is None:
        return None
    return sample, feature, value


def is_long(frame: Frame, columns: tuple[int, int, int]) -> bool:
    """Most samples come with most features, which a table of one analyte a sample lacks."""
    samples, features = frame.text(columns[0]), frame.text(columns[1])
    n_pairs = len(set(zip(samples, features, strict=True)))
    n_samples, n_features = len(set(samples)), len(set(features))
    n_numeric = int(((frame.kinds >= NUMBER).mean(axis=0) > 0.5).sum())
    # Beside other numbers, a few recurring concentrations are the design, and those the results.
    values = frame.numbers[frame.kinds[:, columns[2]] == NUMBER, columns[2]]
    are_levels = n_numeric > 2 and len(np.unique(values)) <= len(values) / 4
    is_crossed = n_pairs >= max(2, n_features / 2 + 0.5) * n_samples
    return n_numeric <= 6 and is_crossed and not are_levels


def gather_long(long: Placed, columns: tuple[int, int, int]) -> Placed:
    """A sample's second value for a feature starts its second row."""
    frame, (sample, feature, value) = long.frame, columns
    frame.load_text(range(len(frame.names)))
    counters = [c for c, name in enumerate(frame.names) if name in names.REPLICATE]
    seen: dict[tuple[str, ...], int] = {}
    row_of: dict[tuple[object, ...], int] = {}
    column_of: dict[str, int] = {}
    rows, features = [], []
    for key in zip(*map(frame.text, [feature, sample, *counters]), strict=True):
        seen[key] = seen.get(key, 0) + 1
        rows.append(row_of.setdefault((*key[1:], seen[key]), len(row_of)))
        features.append(column_of.setdefault(key[0] or "Unnamed", len(column_of)))
    kept = [
        c
        for c in range(len(frame.names))
        if c not in (feature, value) and is_nested(rows, frame.text(c))
    ]
    check_shape(len(row_of), len(kept) + len(column_of))

    lines = np.full((len(row_of), len(kept) + len(column_of)), -1)
    lines[rows, : len(kept)] = np.arange(len(rows))[:, None]
    lines[rows, np.add(features, len(kept))] = np.arange(len(rows))
    sources = np.array([*kept, *[value] * len(column_of)])
    numbers, kinds = frame.numbers[lines, sources], frame.kinds[lines, sources]
    numbers[lines < 0], kinds[lines < 0] = np.nan, EMPTY

    def text(column: int) -> list[str]:
        cells = frame.text(sources[column])
        return [cells[line] if line >= 0 else "" for line in lines[:, column]]

    described = [frame.names[c] for c in kept]
    wide = Frame(
        unique_names([*described, *column_of]),
        numbers,
        kinds,
        lambda wanted: list(map(text, wanted)),
        frame.decimal,
        declared=dict.fromkeys(described, "metadata"),
        hints=[frame.names[feature]],
    )
    return Placed(wide, long.grid_rows[lines, 0], long.grid_columns[:, sources])
