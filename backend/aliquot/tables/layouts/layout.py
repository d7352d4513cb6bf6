"""Where in a grid the table lies: its header, its measurements, and the rows that are neither."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from aliquot.phrases import name_rows
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import EMPTY, MISSING, NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES
from aliquot.tables.layouts.axis import MIN_POINTS, in_order, is_regular, is_smooth, is_swept
from aliquot.tables.layouts.frame import as_index
from aliquot.tables.limits import MAX_COLUMNS
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import FileOptions

_SEARCHED_ROWS = 200
_MIN_AXIS_ROWS = 16
TRACE_LENGTHS = range(100, MAX_COLUMNS)
"""So many numbers are not in order by chance, nor typed by hand, and still fit in a row."""
_MAX_SUMMARY_ROWS = 10
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time")
_ROLE_WORD = re.compile(r"class|meta|ignore|weight|[cmiw]|sample|metadata|feature|\S+=\S+|")


@dataclass(frozen=True)
class Layout:
    header: list[int]
    body: Indices
    """The rows below the header that are not empty."""
    columns: Indices
    """The columns that are not empty."""
    measured: Indices
    """The columns that hold mostly numbers."""
    axis_column: int | None = None
    """A column that steps down the table, as wavelengths do."""

    @property
    def name_column(self) -> int:
        """The column that names the rows: the first, unless only the last holds text."""
        is_last = np.array_equal(self.columns[:-1], self.measured)
        return int(self.columns[-1 if is_last else 0])

    @property
    def top(self) -> int:
        return self.header[0] if self.header else int(self.body[0])


def find_layout(grid: Grid, options: FileOptions, allow_axis: bool) -> Layout:
    """With `allow_axis`, the body may start where a column of wavelengths does."""
    survey = _Survey(grid, options.skip_rows or 0)
    rows, axis = survey.rows, survey.find_axis() if allow_axis else None
    header, start = (survey.above(axis[1]), axis[1]) if axis else survey.find_header()
    if options.skip_rows is not None:
        header = rows[rows < start].tolist()
    body = rows[rows >= start]
    if options.header_rows is not None:
        below = rows[rows >= min(header, default=start)]
        header, body = below[: options.header_rows].tolist(), below[options.header_rows :]
    used = grid.kinds[min(header, default=start) :].any(axis=0)
    return Layout(header, body, np.flatnonzero(used), survey.measured, axis[0] if axis else None)


class _Survey:
    """Counts of each kind of cell by row, from which the header is told."""

    def __init__(self, grid: Grid, skip_rows: int) -> None:
        self.grid = grid
        self.filled = filled = np.count_nonzero(grid.kinds, axis=1)
        filled[:skip_rows] = 0
        self.rows = np.flatnonzero(filled)
        valued, text = grid.kinds >= NUMBER, grid.kinds == TEXT
        # The width of the row that holds the median number; a long preamble does not shift it.
        weights = filled * (1 + 10 * (valued.sum(axis=1) * 2 > filled)) + 1e-9
        self.width = int(np.quantile(filled, 0.5, weights=weights, method="inverted_cdf"))
        self.wide = filled * 2 > self.width

        numeric_rows = self.wide & valued.any(axis=1)
        n_values = valued[numeric_rows].sum(axis=0)
        is_measured = (n_values > 0) & (n_values >= text[numeric_rows].sum(axis=0))
        self.measured = np.flatnonzero(is_measured)
        self.n_values = (valued & is_measured).sum(axis=1)
        self.n_text = (text & is_measured).sum(axis=1)
        self.is_data = self.wide & (self.n_values > 0) & (self.n_values >= self.n_text)

    def find_axis(self) -> tuple[int, int] | None:
        """A swept column, or the one at either end that steps best; and its first row."""
        ranks = {}
        ends = np.r_[self.measured[:2], self.measured[-1:]].tolist()
        for column in dict.fromkeys(ends + self.measured[:10].tolist()):
            rows = np.flatnonzero(self.wide & (self.grid.kinds[:, column] == NUMBER))
            if len(rows) < _MIN_AXIS_ROWS or self.is_data[: rows[0]].sum() >= len(rows) / 2:
                continue
            x, last = self.grid.numbers[np.ix_(rows, [column, self.measured[-1]])].T
            steps, is_counter = np.abs(np.diff(x)), x[0] in (0, 1) and x[1] == x[0] + 1
            # A long trace may be timed unevenly, or by its channel's number.
            is_trace = len(x) in TRACE_LENGTHS and self.width == len(self.measured) and in_order(x)
            is_trace = is_trace and (self.width == 2 or is_smooth(last[None]) > in_order(last))
            if is_swept(x) or (column in ends and (is_trace or (is_regular(x) and not is_counter))):
                is_uneven = steps.std() > 0.2 * steps.mean()  # As a falling spectrum is.
                start = int(rows[0])  # Where few of the curves have begun, the rows are narrow.
                while start and is_regular(self.grid.numbers[start - 1 : start + 2, column]):
                    start -= 1
                ranks[column, start] = not is_swept(x), is_uneven, is_counter
        return min(ranks, key=ranks.__getitem__, default=None)

    def above(self, start: int) -> list[int]:
        """The header rows of an axis that starts in this row."""
        last = self.rows[self.rows < start][-1:].tolist()
        if self.width <= 2:  # One spectrum, whose preamble is as wide as its table.
            headings = [TEXT, TEXT], [MISSING, TEXT]  # `nm` also reads as "not measured".
            return [row for row in last if self.grid.kinds[row, self.measured].tolist() in headings]
        is_wide = self.filled * 2 >= self.width
        could_be_header = is_wide & ~((self.filled == 2) & self.grid.kinds[:, :2].all(axis=1))
        return self._climb([row for row in last if is_wide[row]], could_be_header)

    def find_header(self) -> tuple[list[int], int]:
        """The header rows, and the row at which the body starts."""
        if not self.is_data.any():
            wide = np.flatnonzero(self.wide)
            return wide[:1].tolist(), int(wide[0]) + 1 if len(wide) else len(self.wide)
        first = self._first_data_row()
        named = (self.n_text * 2 >= len(self.measured)) & (self.filled * 2 >= self.width)
        header = self._climb(np.flatnonzero(named[:first])[-1:].tolist(), named & self.wide)
        # Measurements that have text for values look like more header. They belong to the body,
        # where their cells are named.
        header = header[:1] + list(takewhile(self._is_more_header, header[1:_SEARCHED_ROWS]))
        for row in self.rows[self.rows > max(header, default=first - 1)][:6].tolist():
            is_annotation = header and not self.n_values[row] and self._annotates_header(row)
            if not (is_annotation or self._is_numeric_header(row, has_header=bool(header))):
                break
            header.append(row)
        return header, header[-1] + 1 if header else first

    def _climb(self, header: list[int], could_be_header: np.ndarray) -> list[int]:
        """Across an empty row, only a full row is more header; a shorter one is a title."""
        for row in self.rows[self.rows < min(header, default=0)][::-1].tolist():
            is_joined = row == header[0] - 1 or self.filled[row] >= self.width > 2
            are_units = self.n_text[row] > 2 and is_unit_row(self.grid.row(row))
            if not (is_joined and (could_be_header[row] or are_units)):
                break
            header.insert(0, row)
        return header

    def _first_data_row(self) -> int:
        """In a narrow table, a line of the preamble can look like data: `Points, 1000`."""
        data = np.flatnonzero(self.is_data)
        all_text = self.wide & (self.n_text > 0.9 * len(self.measured))
        is_half_text = self.n_text == self.n_values
        # Below a header that is as wide, a row of text repeats it, or is a measurement that failed.
        headed, lines = (self.filled * all_text)[: data[0]].max(initial=0), self.grid.lines
        for row in np.flatnonzero(all_text[:_SEARCHED_ROWS])[::-1].tolist():
            above = data[data < row]
            is_set_off = self.width <= 3 and row > 0 and not self.filled[row - 1]
            is_unlike = ((self.filled[above] < self.filled[row]) | is_half_text[above]).all()
            is_repeat = 3 < self.filled[row] <= headed or lines[row] in lines[:row]
            if len(above) < len(data) / 2 and not is_repeat and (is_unlike or is_set_off):
                return int(data[len(above)])
        return int(data[0])

    def _is_more_header(self, row: int) -> bool:
        texts = self.grid.row(row)
        is_uniform = len(self.measured) <= 2 or len({texts[c] for c in self.measured}) == 1
        return not (is_uniform and texts[0]) or self._annotates_header(row)

    def _is_numeric_header(self, row: int, has_header: bool) -> bool:
        """A row of wavelengths, masses or sensor numbers, as against a first measurement."""
        grid = self.grid
        below = np.flatnonzero(self.is_data[row + 1 :])[:_SEARCHED_ROWS] + row + 1
        if not len(below) or not self.is_data[row]:
            return False
        columns = self.measured[grid.kinds[row, self.measured] >= NUMBER]
        values, body = grid.numbers[row, columns], grid.numbers[np.ix_(below, columns)]
        last = body[-max(1, len(body) - 2) :]  # The next rows may be headers too.
        low, high = np.fmin.reduce(last), np.fmax.reduce(last)
        margin = (high - low) + (np.abs(high) if len(last) < 5 else 0)
        stands_out = np.mean((values < low - margin) | (values > high + margin)) > 0.5
        if has_header:
            return bool(len(values) >= MIN_POINTS and in_order(values) and stands_out)

        # `Class` is a heading, unless it comes again below: `Group A`, `Test`.
        texts = np.compress(grid.kinds[row] == TEXT, grid.row(row))[:20].tolist()
        again = "".join(grid.lines[each] for each in below[1:4])
        return bool(
            self.n_text[row]
            or grid.kinds[row, np.flatnonzero(grid.kinds[below[-1]])[0]] == EMPTY
            or any(t in vocabulary.DESCRIPTION | vocabulary.AXIS for t in texts if t not in again)
            or (in_order(values) and len(values) >= 5 and not in_order(body[-1]))
            or (stands_out and (in_order(values) or len(last) >= 5))
        )

    def _annotates_header(self, row: int) -> bool:
        """Units, or Orange's types and roles, of which a row may hold only one."""
        texts = self.grid.row(row)
        # Dashes beside a name are a measurement that failed.
        could_be_units = bool(self.n_text[row]) or not (self.grid.kinds[row] == TEXT).any()
        return states_roles(texts) or (could_be_units and is_unit_row(texts))


def states_roles(texts: list[str]) -> bool:
    """A row of roles, or of Orange's types, of which a list of the possible values is one."""
    others = [text for text in texts if not _ORANGE_TYPE.fullmatch(text)]
    are_types = len(others) * 2 <= len(texts) and all(" " in text for text in others if text)
    return are_types or all(map(_ROLE_WORD.fullmatch, texts))


def is_unit_row(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    return sum(map(vocabulary.is_unit, filled)) * 2 > len(filled)


def measurement_rows(grid: Grid, layout: Layout, keep_sums: bool) -> tuple[Indices, list[Note]]:
    """The body without repeated headers, remarks and totals."""
    rows, notes = layout.body, []
    headers = [grid.lines[row].strip() for row in layout.header]
    repeated = np.array([grid.lines[row].strip() in headers for row in rows.tolist()], dtype=bool)
    if repeated.any():
        message = f"The header comes again in {name_rows(rows[repeated])}, which is left out."
        rows, notes = rows[~repeated], [info("repeated_header", message)]
    if not len(layout.measured) or not len(rows):
        return rows, notes
    if len(layout.columns) > 1 and len(remarks := rows[_are_remarks(grid, layout, rows)]):
        first = quoted(next(filter(None, grid.row(remarks[0]))))
        message = f"Left out for holding no measurement: {name_rows(remarks)} ({first})."
        rows, notes = np.setdiff1d(rows, remarks), [*notes, warning("text_rows", message)]
    if not keep_sums and len(rows) > 2 and len(sums := rows[_summaries(grid, layout, rows)]):
        message = f"Left out as totals or statistics of the other rows: {name_rows(sums)}."
        rows = np.setdiff1d(rows, sums)
        notes.append(info("summary_rows", message, fix("Keep them", keep_summary_rows=True)))
    return rows, notes


def _are_remarks(grid: Grid, layout: Layout, rows: Indices) -> np.ndarray:
    """A lone cell, a note outside the table's columns, or the narrow rows that close the file."""
    kinds = grid.kinds[as_index(rows)]
    filled = np.count_nonzero(kinds, axis=1)
    n_values = (kinds[:, as_index(layout.measured)] >= NUMBER).sum(axis=1)
    remarks: np.ndarray = (filled == 1) & (n_values == 0)
    is_usual = filled >= np.median(filled)
    outside = np.count_nonzero(kinds[:, ~kinds[is_usual].any(axis=0)], axis=1)
    remarks |= (outside == filled) | ((outside > 0) & (n_values == 0))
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
    """A word such as `Mean` proposes a row. It may be a class, so the table must confirm it."""
    first = layout.columns[:3]
    kinds = grid.kinds[np.ix_(rows, first)]
    labels = grid.columns(first[(kinds == TEXT).any(axis=0)].tolist(), rows)
    words = {t for c in labels for t in set(c) if not t[-1:].isdigit() and t in vocabulary.SUMMARY}
    worded = sorted({p for c in labels if words for p, t in enumerate(c) if t in words and p})
    values = grid.numbers[as_index(rows)][:, as_index(layout.measured[-200:])]
    # Such rows leave a cell empty that nearly every measurement fills, as its number.
    is_usual = np.delete(kinds > EMPTY, worded, axis=0).mean(axis=0) > 0.9
    have_gaps = len(worded) > 1 and not kinds[worded][:, is_usual].any(axis=0).all()
    found: list[int] = []
    for n_tried, p in enumerate(worded):
        own = [column for column in labels if column[p]]
        is_at_foot = p > 1 and len(rows) - p == len(worded) - n_tried <= _MAX_SUMMARY_ROWS
        is_closing = is_at_foot and own[0][p] in words and all(c.count(c[p]) == 1 for c in own)
        # A mean may go by any name, if it stands above a spread and leaves the same cells empty.
        tried = [p - 1, p] if not kinds[p].all() and (kinds[p] == kinds[p - 1]).all() else [p]
        for q in tried if n_tried <= 2 * len(found) + _MAX_SUMMARY_ROWS else []:
            means = (values[q - n : q].mean(0) for n in range(2, min(q, MAX_REPLICATES) + 1))
            found += [q] * any(_agrees(values[q], mean) for mean in means)
        if have_gaps or is_closing or found[-1:] == [p - 1]:
            found.append(p)
    # In a few rows of small numbers, one that has a name may be the sum of the others by chance.
    is_long = len(rows) > (MAX_REPLICATES if any(column[-1] for column in labels) else 3)
    if is_long and _agrees(values[-1], values[:-1].sum(axis=0, where=~np.isnan(values[:-1]))):
        found.append(len(rows) - 1)
    # Whatever their names, two rows that are the mean and the spread of the others are statistics.
    # But standards of 0, 5 and 10 have both at 5, so a spread must not repeat a row.
    others = values[:-2]
    is_mean = len(others) > 2 and _agrees(values[-2], others.mean(axis=0), 0.02)
    is_spread = is_mean and _agrees(values[-1], others.std(axis=0, ddof=1), 0.05)
    if is_spread and not any(_agrees(values[-1], row, 0.05) for row in others[:50]):
        found += [len(rows) - 2, len(rows) - 1]
    return sorted(set(found))


def _agrees(row: np.ndarray, expected: np.ndarray, tolerance: float = 1e-3) -> bool:
    """To the rounding of a spreadsheet, in nearly every column that has a value."""
    close = np.isclose(row, expected, rtol=tolerance, atol=0)[np.abs(row) > 0]
    return len(close) >= 2 and bool(close.mean() > 0.8)
