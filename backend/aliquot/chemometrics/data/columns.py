"""Reading a table's column as classes, numbers or time, for the rows of an analysis."""

import warnings

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import Floats, Indices, count_distinct
from aliquot.chemometrics.schemas.request import Task
from aliquot.errors import InputError, listing
from aliquot.phrases import name_rows
from aliquot.tables.groups import is_amount, quality_controls
from aliquot.tables.infer.columns import annotation_of
from aliquot.tables.table import Annotation, Table


def spell_column(table: Table, name: str | None) -> str | None:
    """A name as the table spells it. `sample_name` stands for the sample column, however named."""
    if name is None or name in table.column_names:
        return name
    alike = [each for each in table.column_names if _plain(each) == _plain(name)]
    if len(alike) == 1:
        return alike[0]
    return (table.sample_column or name) if name == "sample_name" else name


def _plain(name: str) -> str:
    return name.replace("_", " ").strip().casefold()


def find_column(table: Table, name: str, field: str) -> Annotation:
    if name not in table.column_names:
        known = listing(table.annotations) or "only features"
        raise InputError(f"There is no column “{name}”. The table has {known}.", field)
    return table.column(name)


def _cells(column: Annotation, rows: Indices) -> list[str]:
    is_all = len(rows) == len(column.text) and bool((np.diff(rows) == 1).all())
    return column.text if is_all else [column.text[row] for row in rows.tolist()]


def filled_rows(column: Annotation, rows: Indices) -> Indices:
    if column.numbers is not None:
        return rows[~np.isnan(column.numbers[rows])]
    return rows.compress(np.fromiter(map(bool, _cells(column, rows)), bool, len(rows)))


def complete_column(table: Table, name: str, rows: Indices, field: str) -> Annotation:
    column = find_column(table, name, field)
    empty = np.setdiff1d(rows, filled_rows(column, rows))
    if len(empty):
        raise InputError(f"“{name}” is empty in {name_rows(empty)}.", field)
    return column


def encode(column: Annotation, rows: Indices) -> tuple[Indices, list[str]]:
    """A code per row and the names that the codes stand for, sorted as numbers where they are."""
    text = _cells(column, rows)
    names = sorted(dict.fromkeys(text))
    if column.numbers is not None:
        number_of = dict(zip(text, column.numbers[rows].tolist(), strict=True))
        names.sort(key=number_of.__getitem__)
    code_of = {name: code for code, name in enumerate(names)}
    return np.fromiter(map(code_of.__getitem__, text), np.intp, len(text)), names


def is_quantity(column: Annotation, rows: Indices) -> bool:
    """Whether a plot is better coloured by a scale than by classes."""
    return column.numbers is not None and count_distinct(column.numbers[rows]) > 24


def looks_measured(table: Table, name: str | None) -> bool:
    """Whether a column holds many numbers, most of them once: these cannot be classes."""
    numbers = table.column(name).numbers if name in table.column_names else None
    if numbers is None or name == table.sample_column:
        return False
    counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)[1]
    return bool(len(counts) > 10 and np.median(counts) == 1)


def suited_task(table: Table, label: str) -> Task:
    """What a label calls for, when the user has not said."""
    name = spell_column(table, label) or label
    if name not in table.column_names or name == table.sample_column:
        return "classification"
    column = table.column(name)
    if column.numbers is None and (controls := quality_controls({name: column}, name)):
        column = annotation_of(np.where(controls[1], "", column.text).tolist())
    has_many_values = is_quantity(column, filled_rows(column, np.arange(table.n_rows)))
    is_number = has_many_values or is_amount(name, column) or looks_measured(table, name)
    return "regression" if is_number else "classification"


def read_quantity(column: Annotation, name: str, rows: Indices) -> Floats:
    if column.numbers is not None:
        return column.numbers[rows]
    numbers = pd.to_numeric(pd.Series([column.text[row] for row in rows]), errors="coerce")
    values = numbers.to_numpy(dtype=float)
    text_rows = rows[~np.isfinite(values)]
    if len(text_rows):
        raise InputError(
            f"This method predicts a number, but “{name}” holds text, such as "
            f"“{column.text[text_rows[0]]}” in {name_rows(text_rows[:1])}. "
            "Choose a method for classes, or a numeric column.",
            "label_column",
        )
    return values


def read_time(table: Table, name: str, rows: Indices) -> Indices:
    """The rank of each row's date or number."""
    column = complete_column(table, name, rows, "order_column")
    if column.numbers is not None:
        return np.unique(column.numbers[rows], return_inverse=True)[1]
    cells = pd.Series([column.text[row] for row in rows])
    orders = _date_orders(cells)
    if not orders:
        raise InputError(
            f"“{name}” holds neither numbers nor dates of one format; it starts {cells[0]}.",
            "order_column",
        )
    if not np.array_equal(orders[0], orders[-1]):
        raise InputError(
            f"The dates in “{name}”, such as {cells[0]}, can be read day first or month first, "
            "and the order differs. Write them as year-month-day.",
            "order_column",
        )
    return orders[0]


def _date_orders(cells: "pd.Series[str]") -> list[Indices]:
    """The order of the dates under each reading that fits every cell."""
    readings = [pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)]
    if readings[0].isna().any():
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            readings = [
                pd.to_datetime(cells, dayfirst=dayfirst, errors="coerce", utc=True)
                for dayfirst in (True, False)
            ]
    return [pd.factorize(dates, sort=True)[0] for dates in readings if not dates.isna().any()]
