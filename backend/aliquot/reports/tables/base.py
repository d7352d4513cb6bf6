from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from aliquot.phrases import percent

Item = TypeVar("Item")
Cell = str | float | None
Columns = dict[str, Sequence[Cell] | None]


class Rounded(float):
    """A number that is stored whole, and printed as `text`."""

    text: str

    def __new__(cls, value: float, text: str) -> Self:
        rounded = super().__new__(cls, value)
        rounded.text = text
        return rounded


class Share(Rounded):
    """A number from 0 to 1 that people read as a percentage."""


def share(value: float | None, beside: Sequence[float] = ()) -> Share | None:
    return None if value is None else Share(value, percent(value, beside))


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


@dataclass(frozen=True)
class ResultTable:
    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def tabulate(
    title: str, note: str, items: Iterable[Item], columns: dict[str, Callable[[Item], Cell]]
) -> ResultTable:
    rows = [[read(item) for read in columns.values()] for item in items]
    return ResultTable(title, note, list(columns), rows)


def from_columns(title: str, note: str, columns: Columns) -> ResultTable:
    """Columns that are None are left out."""
    given = {name: cells for name, cells in columns.items() if cells is not None}
    return ResultTable(title, note, list(given), list(zip(*given.values(), strict=True)))


def filled(table: ResultTable) -> ResultTable:
    """Without the columns that are empty throughout."""
    kept = [at for at in range(len(table.header)) if any(r[at] is not None for r in table.rows)]
    rows = [[row[at] for at in kept] for row in table.rows]
    return replace(table, header=[table.header[at] for at in kept], rows=rows)
