"""Rows below the header that are not measurements: repeated headers, notes and totals."""

from itertools import takewhile

import numpy as np

from aliquot.phrases import name_rows
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES
from aliquot.tables.layouts.frame import as_index
from aliquot.tables.layouts.layout import Layout
from aliquot.tables.notes import Note, fix, info, quoted, warning

_MAX_SUMMARY_ROWS = 10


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
    """A lone cell, a note beside the table's columns, or the narrow rows that close the file."""
    if len(layout.columns) < 2 or not len(layout.measured) or not len(rows):
        return np.zeros(len(rows), dtype=bool)
    kinds = grid.kinds[as_index(rows)]
    filled = np.count_nonzero(kinds, axis=1)
    n_values = (kinds[:, as_index(layout.measured)] >= NUMBER).sum(axis=1)
    remarks: np.ndarray = (filled == 1) & (n_values == 0)
    is_usual = filled >= np.median(filled)
    remarks[~is_usual] |= ~kinds[~is_usual][:, kinds[is_usual].any(axis=0)].any(axis=1)
    footer = (filled <= 2) & (len(layout.columns) > 4) & (n_values < filled)
    if layout.axis_column is not None:
        # A full row below spectra in columns is their class or a reference value.
        is_narrow = filled <= max(2, len(layout.columns) / 2)
        footer |= (kinds[:, layout.axis_column] == TEXT) & is_narrow
    if footer[-1] and not footer.all():
        # A name with a class from above is a measurement whose values are all missing.
        texts = np.flatnonzero(kinds[-1] == TEXT).tolist()
        columns = grid.columns(texts, [*rows[~footer][-200:], rows[-1]])
        footer[-1] = len(texts) != 2 or not any(each[-1] in each[:-1] for each in columns)
    remarks |= np.logical_and.accumulate((remarks | footer)[::-1])[::-1] & ~footer.all()
    return remarks


def _summaries(grid: Grid, layout: Layout, rows: Indices) -> list[int]:
    if len(rows) < 3 or not len(layout.measured):
        return []
    first_columns = [c for c in layout.columns[:3].tolist() if (grid.kinds[rows, c] == TEXT).any()]
    labels = grid.columns(first_columns, rows)
    words = {t for c in labels for t in set(c) if not t[-1:].isdigit() and t in vocabulary.SUMMARY}
    values = grid.numbers[as_index(rows)][:, as_index(layout.measured[-200:])]

    def is_closing(position: int) -> bool:
        """At the foot a word is enough, unless other rows share its class: good, average, poor."""
        cells = [(column[position], column) for column in labels if column[position]]
        return bool(cells) and cells[0][0] in words and all(c.count(t) == 1 for t, c in cells)

    found = list(takewhile(is_closing, range(len(rows) - 1, 1, -1)[:_MAX_SUMMARY_ROWS]))
    # In a few rows of small numbers, one that has a name may be the sum of the others by chance.
    is_long = len(rows) > (MAX_REPLICATES if any(column[-1] for column in labels) else 3)
    if is_long and _agrees(values[-1], values[:-1].sum(axis=0, where=~np.isnan(values[:-1]))):
        found.append(len(rows) - 1)

    # Elsewhere the numbers must show it: a mean of the rows above, and the statistics after it.
    worded = [p for c in labels if words for p, text in enumerate(c) if text in words and p > 1]
    for n_tried, p in enumerate(worded):
        if n_tried > 2 * len(found) + _MAX_SUMMARY_ROWS:
            break  # The word is a class.
        means = (values[p - n : p].mean(axis=0) for n in range(2, min(p, MAX_REPLICATES) + 1))
        if found[-1:] == [p - 1] or any(_agrees(values[p], mean) for mean in means):
            found.append(p)
    return sorted({int(rows[position]) for position in found})


def _agrees(row: np.ndarray, expected: np.ndarray) -> bool:
    """To the rounding of a spreadsheet, in nearly every column that has a value."""
    has_value = ~np.isnan(row) & (row != 0)
    close = np.isclose(row, expected, rtol=1e-3, atol=0)[has_value]
    return len(close) >= 2 and bool(close.mean() > 0.8)
