"""Rows below the header that are not measurements: repeated headers, notes and totals."""

import numpy as np

from aliquot.errors import listing
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES
from aliquot.tables.layouts.frame import as_index
from aliquot.tables.layouts.layout import Layout
from aliquot.tables.notes import Note, fix, info, quoted, warning

_MAX_SUMMARY_ROWS = 10


def name_rows(rows: Indices | list[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {listing(row + 1 for row in rows)}"


def measurement_rows(
    grid: Grid, layout: Layout, keep_summaries: bool
) -> tuple[Indices, list[Note]]:
    rows, notes = layout.body, []
    headers = [grid.lines[row].strip() for row in layout.header]
    repeated = np.array([grid.lines[row].strip() in headers for row in rows.tolist()], dtype=bool)
    if repeated.any():
        message = f"The header comes again in {name_rows(rows[repeated])}, which is left out."
        rows, notes = rows[~repeated], [info("repeated_header", message)]

    if (remarks := _remarks(grid, layout, rows)).any():
        first = next(text for text in grid.row(rows[remarks][0]) if text)
        message = (
            f"Left out for holding no measurement: {name_rows(rows[remarks])} ({quoted(first)})."
        )
        rows = rows[~remarks]
        notes.append(warning("text_rows", message))

    if not keep_summaries and (summaries := _summaries(grid, layout, rows)):
        message = f"Left out as totals or statistics of the other rows: {name_rows(summaries)}."
        rows = np.setdiff1d(rows, summaries)
        notes.append(info("summary_rows", message, fix("Keep them", keep_summary_rows=True)))
    return rows, notes


def _remarks(grid: Grid, layout: Layout, rows: Indices) -> np.ndarray:
    """A lone cell anywhere, or the narrow rows that close the file."""
    kinds = grid.kinds[as_index(rows)]
    filled = np.count_nonzero(kinds, axis=1)
    if len(layout.columns) < 2 or not len(layout.measured) or not len(rows):
        return np.zeros(len(rows), dtype=bool)
    n_values = (kinds[:, as_index(layout.measured)] >= NUMBER).sum(axis=1)
    remarks: np.ndarray = (filled == 1) & (n_values == 0)
    footer = (filled <= 2) & (len(layout.columns) > 4) & (n_values < filled)
    if layout.axis_column is not None:
        # A full row below spectra in columns is their class or a reference value.
        is_narrow = filled <= max(2, len(layout.columns) / 2)
        footer |= (kinds[:, layout.axis_column] == TEXT) & is_narrow
    if footer[-1] and not footer.all():
        footer[-1] = not _has_class_from_above(grid, rows[~footer], rows[-1])
    remarks |= np.logical_and.accumulate((remarks | footer)[::-1])[::-1] & ~footer.all()
    return remarks


def _has_class_from_above(grid: Grid, above: Indices, row: int) -> bool:
    """Then the row is a measurement whose values are all missing."""
    filled = np.flatnonzero(grid.kinds[row] == TEXT).tolist()
    columns = grid.columns(filled, [*above[-200:], row])
    return len(filled) == 2 and any(column[-1] in column[:-1] for column in columns)


def _summaries(grid: Grid, layout: Layout, rows: Indices) -> list[int]:
    if len(rows) < 3 or not len(layout.measured):
        return []
    first_columns = [c for c in layout.columns[:3].tolist() if (grid.kinds[rows, c] == TEXT).any()]
    labels = grid.columns(first_columns, rows)
    words = [
        {text for text in set(column) if not text[-1:].isdigit() and text in vocabulary.SUMMARY}
        for column in labels
    ]
    found = []

    # At the foot a word is enough, unless it is also a class: good, average, poor.
    for position in range(len(rows) - 1, max(1, len(rows) - 1 - _MAX_SUMMARY_ROWS), -1):
        cells = [
            (column, known) for column, known in zip(labels, words, strict=True) if column[position]
        ]
        if not cells:
            break
        column, known = cells[0]
        if column[position] not in known or column.count(column[position]) > 1:
            break
        if any(other[position] in other[:position] for other, _ in cells[1:]):
            break  # A sample called Std or Max, of a class that other samples have.
        found.append(position)
    values = grid.numbers[as_index(rows)][:, as_index(layout.measured[-200:])]
    # In a few rows of small numbers, one that has a name may be the sum of the others by chance.
    is_named = any(column[-1] for column in labels)
    if (
        not found
        and len(rows) > (MAX_REPLICATES if is_named else 3)
        and _agrees(values[-1], values[:-1].sum(axis=0, where=~np.isnan(values[:-1])))
    ):
        found.append(len(rows) - 1)

    # Elsewhere the numbers must show it: a mean of the rows above, and the statistics after it.
    for column, known in zip(labels, words, strict=True):
        positions = [p for p, text in enumerate(column if known else []) if text in known and p > 1]
        for n_tried, position in enumerate(positions):
            if n_tried > 2 * len(found) + _MAX_SUMMARY_ROWS:
                break  # The word is a class.
            follows = bool(found) and found[-1] == position - 1
            if follows or any(
                _agrees(values[position], values[position - n : position].mean(axis=0))
                for n in range(2, min(position, MAX_REPLICATES) + 1)
            ):
                found.append(position)
    return sorted({int(rows[position]) for position in found})


def _agrees(row: np.ndarray, expected: np.ndarray) -> bool:
    """To the rounding of a spreadsheet, in nearly every column that has a value."""
    has_value = ~np.isnan(row) & (row != 0)
    close = np.isclose(row, expected, rtol=1e-3, atol=0)[has_value]
    return len(close) >= 2 and bool(close.mean() > 0.8)
