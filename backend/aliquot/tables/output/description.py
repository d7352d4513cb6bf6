"""A table described for people: its counts, its columns, and windows onto its cells."""

from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from aliquot.schema import Schema
from aliquot.tables.groups import count_distinct
from aliquot.tables.table import Annotation, Quantity, Role, Table

MAX_LISTED_VALUES = 100


class ValueCount(Schema):
    value: str
    n_rows: int


class ColumnSummary(Schema):
    name: str
    role: Role
    numeric: bool
    """Every cell is a number or missing."""
    n_distinct: int
    """Different values, not counting empty cells."""
    n_missing: int
    values: list[ValueCount]
    """The first 100 different values in table order. Empty for a feature."""
    generated: bool = False
    """The reader added it in settling the samples, so no other column can be built from it."""
    former_name: str | None = None
    """Its name in the file, if it was renamed or a description named it."""
    reason: str | None = None
    """Why a column of numbers was not proposed as a feature."""


class AxisSummary(Schema):
    name: str
    unit: str | None
    first: float
    last: float
    quantity: Quantity | None = None
    """The kind of value, where the file says."""


class TableSummary(Schema):
    n_rows: int
    n_samples: int
    n_features: int
    n_missing: int
    """Missing values among the features."""
    sample_column: str | None
    suggested_label: str | None
    """The column most likely to be what the user wants to predict."""
    axis: AxisSummary | None
    """Set when the features are a spectrum."""
    columns: list[ColumnSummary]
    n_plates: int = 0
    """How many plates the rows were made from."""


class TableWindow(Schema):
    """A rectangle of cells. Features are numbers (null if missing); other cells are text."""

    row_offset: int
    column_offset: int
    n_rows: int
    """Of the whole table."""
    n_columns: int
    """Of the whole table."""
    columns: list[str]
    samples: list[str]
    """The sample of each row of the window."""
    rows: list[list[float | str | None]]


def summarise(
    table: Table, reasons: Mapping[str, str], label: str | None, generated: Collection[str]
) -> TableSummary:
    missing = np.isnan(table.features).sum(axis=0)
    distinct = count_distinct(table.features)
    columns = {
        name: ColumnSummary(
            name=name, role="feature", numeric=True, n_distinct=d, n_missing=m, values=[]
        )
        for name, d, m in zip(table.feature_names, distinct.tolist(), missing.tolist(), strict=True)
    }
    for name, column in table.annotations.items():
        columns[name] = _summarise_annotation(name, table.role(name), column, reasons.get(name))
    for name in generated:
        columns[name].generated = True
    axis = None
    if table.axis:
        first, last = table.axis.positions[[0, -1]]
        axis = AxisSummary.like(table.axis, first=first, last=last)
    return TableSummary.like(
        table,
        n_features=len(table.feature_names),
        n_missing=int(missing.sum()),
        suggested_label=label,
        axis=axis,
        n_plates=len(table.plates.plates) if table.plates else 0,
        columns=[columns[name] for name in table.column_names],
    )


def _summarise_annotation(
    name: str, role: Role, column: Annotation, reason: str | None
) -> ColumnSummary:
    counts = Counter(column.text)
    n_missing = counts.pop("", 0)
    listed = list(counts.items())[:MAX_LISTED_VALUES]
    return ColumnSummary(
        name=name,
        role=role,
        numeric=column.numbers is not None,
        n_distinct=len(counts),
        n_missing=n_missing,
        values=[ValueCount(value=value, n_rows=n) for value, n in listed],
        reason=reason if role == "metadata" else None,
    )


def window(table: Table, rows: slice, columns: slice) -> TableWindow:
    names = table.column_names[columns]
    position = {name: index for index, name in enumerate(table.feature_names)}
    cells = [
        table.annotations[name].text[rows]
        if name in table.annotations
        else [None if x != x else x for x in table.features[rows, position[name]].tolist()]
        for name in names
    ]
    return TableWindow(
        row_offset=rows.start,
        column_offset=columns.start,
        n_rows=table.n_rows,
        n_columns=len(table.column_names),
        columns=names,
        samples=table.sample_names[rows],
        rows=[list(row) for row in zip(*cells, strict=True)],
    )
