"""Named columns of cells, a row per measurement, before any column has a role."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.cells.notation import (
    BELOW_LIMIT,
    NUMBER,
    TEXT,
    with_decimal_point,
    without_rounding_error,
)
from aliquot.tables.layouts.axis import Band
from aliquot.tables.options import DecimalMark
from aliquot.tables.table import Annotation, Role

_SHORT_NUMBER = 14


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
    _text: dict[int, list[str]] = field(default_factory=dict, init=False)

    @property
    def n_rows(self) -> int:
        return len(self.numbers)

    @cached_property
    def index(self) -> dict[str, int]:
        return _index_of(tuple(self.names))

    def load_text(self, columns: Iterable[int]) -> None:
        wanted = [column for column in columns if column not in self._text]
        for column, text in zip(wanted, self.fetch(wanted) if wanted else [], strict=True):
            rows = np.flatnonzero(self.kinds[:, column] == NUMBER).tolist()
            self._text[column] = text
            for row in rows:
                if len(text[row]) > _SHORT_NUMBER:
                    text[row] = without_rounding_error(text[row])

    def text(self, column: int) -> list[str]:
        self.load_text([column])
        return self._text[column]

    def annotation(self, column: int) -> Annotation:
        """In a column of numbers, missing values are empty and the decimal mark is a point."""
        text, kinds, numbers = self.text(column), self.kinds[:, column], self.numbers[:, column]
        is_number = (kinds >= NUMBER) & (kinds != BELOW_LIMIT)
        if (kinds == TEXT).any() or not is_number.any():
            return Annotation(text)
        shown = [
            (with_decimal_point(cell, self.decimal) or cell if _is_local(cell) else cell)
            if kind >= NUMBER
            else ""
            for cell, kind in zip(text, kinds.tolist(), strict=True)
        ]
        if any(cell.endswith("%") for cell in set(shown)):  # A workbook's 7% is a text's 7.0%.
            spelling: dict[float, str] = {}
            shown = list(map(spelling.setdefault, numbers.tolist(), shown))
        # Cells that read alike are one value, whatever their rounding errors.
        first: dict[str, float] = {}
        return Annotation(shown, np.array(list(map(first.setdefault, shown, numbers.tolist()))))


class Placed(NamedTuple):
    """A frame, and two arrays that broadcast to its shape and say where each cell came from."""

    frame: Frame
    grid_rows: NDArray[np.intp]
    grid_columns: NDArray[np.intp]


@lru_cache(maxsize=4)
def _index_of(names: tuple[str, ...]) -> dict[str, int]:
    """Thousands of files with the same columns share one."""
    return {name: column for column, name in enumerate(names)}


def _is_local(cell: str) -> bool:
    return "," in cell or cell.count(".") > 1 or not cell.isascii()


def as_index(positions: NDArray[np.intp]) -> NDArray[np.intp] | slice:
    """A slice where the positions are consecutive, since that selects without copying."""
    if len(positions) and (np.diff(positions) == 1).all():
        return slice(positions[0], positions[-1] + 1)
    return positions


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A name that is in use gets ` (2)`, ` (3)` and so on."""
    used = set(taken)
    next_number: dict[str, int] = {}
    result = []
    for name in names:
        candidate = name
        while candidate in used:
            next_number[name] = next_number.get(name, 1) + 1
            candidate = f"{name} ({next_number[name]})"
        used.add(candidate)
        result.append(candidate)
    return result
