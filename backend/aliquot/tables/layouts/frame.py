"""Named columns of cells, before any has a role, and how their names match those of another."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary
from aliquot.tables.cells import notation
from aliquot.tables.cells.grid import Grid, Indices, column_letters
from aliquot.tables.cells.notation import BELOW_LIMIT, EMPTY, NUMBER, TEXT, with_decimal_point
from aliquot.tables.layouts.axis import Band
from aliquot.tables.notes import quoted
from aliquot.tables.options import DecimalMark
from aliquot.tables.table import Annotation, Role

Mask = NDArray[np.bool_]
_SHORT_NUMBER = 14
_POSITION = re.compile(r"(?:x|nm)?[ _]?(-?\d+(?:\.\d+)?) ?(?:nm|cm-1)?", re.IGNORECASE)
_LOCAL = re.compile(r",|\..*\.|[^ -~]")


class Origin(NamedTuple):
    """A grid, and two arrays that broadcast to a frame's shape and say where each cell lies."""

    grid: Grid
    rows: Indices
    columns: Indices


@dataclass(eq=False)
class Frame:
    names: list[str]
    numbers: NDArray[np.float64]
    kinds: NDArray[np.uint8]
    fetch: Callable[[Sequence[int]], list[list[str]]]
    """The text of some columns, which is cut from the file only on demand."""
    decimal: DecimalMark = "."
    declared: dict[str, Role] = field(default_factory=dict)
    """Roles that the file itself states."""
    hints: list[str] = field(default_factory=list)
    """Headings that may name a spectral axis."""
    band: Band | None = None
    """The spectrum, where the file itself states it. All other columns describe it."""
    origin: Origin | None = None
    """For one that was read from cells, which can be wrong in ways that measured spectra cannot."""
    _text: dict[int, list[str]] = field(default_factory=dict, init=False)

    @property
    def n_rows(self) -> int:
        return len(self.numbers)

    @cached_property
    def index(self) -> dict[str, int]:
        return _index_of(tuple(self.names))

    def load_text(self, columns: Iterable[int]) -> dict[str, list[str]]:
        """By their names. Several columns cost little more than one."""
        columns = list(columns)
        wanted = [column for column in columns if column not in self._text]
        for column, text in zip(wanted, self.fetch(wanted) if wanted else [], strict=True):
            self._text[column] = text
            for row in np.flatnonzero(self.kinds[:, column] == NUMBER).tolist():
                if len(text[row]) > _SHORT_NUMBER:
                    text[row] = notation.without_rounding_error(text[row])
        return {self.names[column]: self._text[column] for column in columns}

    def text(self, column: int) -> list[str]:
        return self.load_text([column])[self.names[column]]

    def place(self, row: int, column: int) -> str:
        """For a message, in the terms of the user's spreadsheet."""
        if not self.origin:
            return f"spectrum {row + 1}"
        line, letter = (each[row, column] for each in np.broadcast_arrays(*self.origin[1:]))
        kind, name = "column" if self.origin.rows.shape[1] == 1 else "feature", self.names[column]
        return f"row {line + 1}, {kind} {quoted(name)}, cell {column_letters(letter)}{line + 1}"

    def annotation(self, column: int) -> Annotation:
        """In a column of numbers, missing values are empty and the decimal mark is a point."""
        text, kinds, numbers = self.text(column), self.kinds[:, column], self.numbers[:, column]
        is_number = (kinds >= NUMBER) & (kinds != BELOW_LIMIT)
        if (kinds == TEXT).any() or not is_number.any():
            return Annotation(text)
        shown = [c if kind >= NUMBER else "" for c, kind in zip(text, kinds.tolist(), strict=True)]
        shown = [(_LOCAL.search(c) and with_decimal_point(c, self.decimal)) or c for c in shown]
        if any(cell.endswith("%") for cell in set(shown)):  # A workbook's 7% is a text's 7.0%.
            spelling: dict[float, str] = {}
            shown = list(map(spelling.setdefault, numbers.tolist(), shown))
        # Cells that read alike are one value, whatever their rounding errors.
        first: dict[str, float] = {}
        return Annotation(shown, np.array(list(map(first.setdefault, shown, numbers.tolist()))))


def cut_out(
    grid: Grid, names: list[str], rows: Indices, columns: Indices, written: Mapping[int, list[str]]
) -> Frame:
    """The cells at these places, of which row -1 is empty. `written` columns hold text instead."""
    lines, letters = np.broadcast_arrays(rows, columns)
    is_block = rows.shape[1] == len(columns) == 1 and not written
    if is_block:
        down, across = as_index(rows[:, 0]), as_index(columns[0])
        numbers, kinds = grid.numbers[down][:, across], grid.kinds[down][:, across]
    else:
        numbers, kinds = grid.numbers[rows, columns], grid.kinds[rows, columns]
        numbers[lines < 0], kinds[lines < 0] = np.nan, EMPTY
    for column, cells in written.items():
        numbers[:, column], kinds[:, column] = np.nan, np.where(cells, TEXT, EMPTY)

    def fetch(wanted: Sequence[int]) -> list[list[str]]:
        if is_block:
            return grid.columns(columns[0, list(wanted)].tolist(), rows[:, 0])
        row = cache(grid.row)
        places = ((c, zip(lines[:, c].tolist(), letters[:, c], strict=True)) for c in wanted)
        return [written.get(c) or [row(r)[k] if r >= 0 else "" for r, k in at] for c, at in places]

    origin = Origin(grid, rows, columns)
    return Frame(unique_names(names), numbers, kinds, fetch, grid.decimal, origin=origin)


@lru_cache(maxsize=4)
def _index_of(names: tuple[str, ...]) -> dict[str, int]:
    """Thousands of files with the same columns share one."""
    return {name: column for column, name in enumerate(names)}


def as_index(positions: Indices) -> Indices | slice:
    """A slice where the positions are consecutive, since that selects without copying."""
    if len(positions) and (np.diff(positions) == 1).all():
        return slice(positions[0], positions[-1] + 1)
    return positions


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A name that is in use gets ` (2)`, ` (3)` and so on."""
    names, used, copies, result = list(names), set(taken), Counter[str](), []
    if len(used.union(names)) == len(used) + len(names):
        return names
    for name in names:
        candidate = name
        while candidate in used:
            copies[name] += 1
            candidate = f"{name} ({copies[name] + 1})"
        used.add(candidate)
        result.append(candidate)
    return result


def known_names(
    found: Sequence[str], wanted: Sequence[str], aliases: Mapping[str, str]
) -> dict[str, str]:
    """For each column that matches a known one, or its alias, the known name."""
    known = match_names(found, wanted)
    present = {*found, *known.values()} if aliases else set()
    absent = [alias for alias, name in aliases.items() if name not in present]
    left = [name for name in found if name not in known] if absent else []
    return known | {name: aliases[alias] for name, alias in match_names(left, absent).items()}


def match_names(
    found: Sequence[str], known: Sequence[str], loose: Callable[[str], str] | None = None
) -> dict[str, str]:
    """Exact matches, then those that differ only in spelling and leave no doubt."""
    exact = set(found) & set(known)
    key = loose or _column_key
    ours, theirs = (_by_key(tuple(filterfalse(exact.__contains__, x)), key) for x in (found, known))
    return {name: name for name in exact} | {ours[k]: theirs[k] for k in ours if k in theirs}


@lru_cache(maxsize=8)
def _by_key(names: tuple[str, ...], key: Callable[[str], str]) -> dict[str, str]:
    """Those that share their key with no other. Every file of a folder is held to the same ones."""
    keys = {name: key(name) for name in names}
    counts = Counter(keys.values())
    return {k: name for name, k in keys.items() if k and counts[k] == 1}


def _column_key(name: str) -> str:
    """`900`, `900.0` and `900 nm` are one wavelength. `Fe (ppm)` is not `Fe (ppb)`."""
    name = name.translate(notation.PLAIN_MINUS)
    if position := _POSITION.fullmatch(name):
        return f"{float(position[1]):.10g}"
    if any(map(str.isalpha, name)) and name in vocabulary.SAMPLE:
        return "sample"
    return re.sub(r"[\s_]+", " ", name.casefold())
