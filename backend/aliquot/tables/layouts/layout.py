"""Where in a grid the table lies: below any title, and with which rows as its header."""

import re
from dataclasses import dataclass

import numpy as np

from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import EMPTY, NUMBER, TEXT
from aliquot.tables.layouts.axis import MIN_POINTS, is_axis_like
from aliquot.tables.options import FileOptions

_SEARCHED_ROWS = 200
_MIN_AXIS_ROWS = 16
ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|")
ROLE_WORD = re.compile(r"class|meta|ignore|weight|[cmiw]|sample|metadata|feature|\S+=\S+|")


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
    """A column that steps evenly down the table, as wavelengths do."""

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
    survey = _Survey(grid, options.skip_rows or 0, allow_axis)
    rows = survey.rows
    axis_column, header, start = survey.axis_column, *survey.find_header()
    if options.skip_rows is not None and len(rows):
        header = rows[rows < start].tolist()
    if options.header_rows is not None:
        below = rows[rows >= (header[0] if header else start)]
        header, body = below[: options.header_rows].tolist(), below[options.header_rows :]
    else:
        body = rows[rows >= start]
    used = grid.kinds[header[0] if header else start :].any(axis=0)
    return Layout(header, body, np.flatnonzero(used), survey.measured, axis_column)


class _Survey:
    """Counts of each kind of cell by row, from which the header is told."""

    def __init__(self, grid: Grid, skip_rows: int, allow_axis: bool) -> None:
        self.grid = grid
        filled = np.count_nonzero(grid.kinds, axis=1)
        filled[:skip_rows] = 0
        self.filled = filled
        self.rows = np.flatnonzero(filled)
        # The width of the row that holds the median cell; a long preamble does not shift it.
        widths = np.sort(filled)
        self.width = int(widths[np.searchsorted(widths.cumsum(), widths.sum() / 2)])
        self.wide = filled * 2 > self.width

        valued, text = grid.kinds >= NUMBER, grid.kinds == TEXT
        numeric_rows = self.wide & valued.any(axis=1)
        n_values = valued[numeric_rows].sum(axis=0)
        is_measured = (n_values > 0) & (n_values >= text[numeric_rows].sum(axis=0))
        self.measured = np.flatnonzero(is_measured)
        self.n_values = (valued & is_measured).sum(axis=1)
        self.n_text = (text & is_measured).sum(axis=1)
        self.is_data = self.wide & (self.n_values > 0) & (self.n_values >= self.n_text)
        ends = np.r_[self.measured[:2], self.measured[-1:]].tolist() if allow_axis else []
        self.axis_column = min(filter(self._is_axis, ends), key=self._is_uneven, default=None)

    def find_header(self) -> tuple[list[int], int]:
        """The header rows, and the row at which the body starts."""
        if not self.is_data.any():
            wide = np.flatnonzero(self.wide)
            return wide[:1].tolist(), int(wide[0]) + 1 if len(wide) else len(self.wide)
        if self.axis_column is not None:
            start = int(self._number_rows(self.axis_column)[0])
            return self._rows_above_axis(start), start

        first = self._first_data_row()
        header = self._text_rows_above(first)
        for row in self.rows[self.rows >= first][:3].tolist():
            if not self._is_numeric_header(row, has_header=bool(header)):
                break
            header.append(row)
        if not header:
            return [], first
        for row in self.rows[self.rows > header[-1]][:3].tolist():
            if self.n_values[row] or not self._annotates_header(row):
                break
            header.append(row)
        return header, header[-1] + 1

    def _number_rows(self, column: int) -> Indices:
        return np.flatnonzero(self.wide & (self.grid.kinds[:, column] == NUMBER))

    def _is_axis(self, column: int) -> bool:
        rows = self._number_rows(column)
        positions = self.grid.numbers[rows, column]
        if len(rows) < _MIN_AXIS_ROWS or not is_axis_like(positions):
            return False
        is_counter = positions[0] in (0, 1) and positions[1] == positions[0] + 1
        return not is_counter and self.is_data[: rows[0]].sum() < len(rows) / 2

    def _is_uneven(self, column: int) -> bool:
        """A spectrum that only falls can pass for an axis, but not beside the real one."""
        steps = np.abs(np.diff(self.grid.numbers[self._number_rows(column), column]))
        return bool(steps.std() > 0.2 * steps.mean())

    def _rows_above_axis(self, start: int) -> list[int]:
        last = self.rows[self.rows < start][-1:].tolist()
        if self.width <= 2:  # One spectrum, whose preamble is as wide as its table.
            return [row for row in last if self.n_text[row] == 2]
        is_wide = self.filled * 2 >= self.width
        is_name_and_value = (self.filled == 2) & self.grid.kinds[:, :2].all(axis=1)
        return self._climb([row for row in last if is_wide[row]], is_wide & ~is_name_and_value)

    def _climb(self, header: list[int], could_be_header: np.ndarray) -> list[int]:
        """Across an empty row, only a full row is more header; a shorter one is a title."""
        for row in self.rows[self.rows < min(header, default=0)][::-1].tolist():
            is_joined = row == header[0] - 1 or self.filled[row] >= self.width > 2
            if not (is_joined and could_be_header[row]):
                break
            header.insert(0, row)
        return header

    def _first_data_row(self) -> int:
        """In a narrow table, a line of the preamble can look like data: `Points, 1000`."""
        data = np.flatnonzero(self.is_data)
        all_text = self.wide & (self.n_text == len(self.measured))
        for row in np.flatnonzero(all_text[:_SEARCHED_ROWS])[::-1].tolist():
            n_above = np.count_nonzero(data < row)
            is_repeat = self.grid.lines[row] in self.grid.lines[:row]
            is_wider = self.filled[row] > self.filled[data[:n_above]].max(initial=0)
            is_set_off = self.width <= 3 and row > 0 and not self.filled[row - 1]
            if 0 < n_above < len(data) / 2 and not is_repeat and (is_wider or is_set_off):
                return int(data[n_above])
        return int(data[0])

    def _text_rows_above(self, first: int) -> list[int]:
        named = (self.n_text * 2 >= len(self.measured)) & (self.filled * 2 >= self.width)
        header = self._climb(np.flatnonzero(named[:first])[-1:].tolist(), named & self.wide)
        # Measurements that have text for values look like more header. They belong to the body,
        # where their cells are named.
        header = header[:_SEARCHED_ROWS]
        for row in header[1:]:
            texts = self.grid.row(row)
            is_uniform = len(self.measured) <= 2 or len({texts[c] for c in self.measured}) == 1
            if is_uniform and texts[0] and not self._annotates_header(row):
                return header[: header.index(row)]
        return header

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
        in_order = len(values) >= 3 and _in_order(values)
        if has_header:
            return bool(len(values) >= MIN_POINTS and in_order and stands_out)

        is_text = grid.kinds[row] == TEXT
        names = [name for name, text in zip(grid.row(row), is_text, strict=True) if text]
        corner = np.flatnonzero(grid.kinds[below[-1]])[0]
        return bool(
            self.n_text[row]
            or grid.kinds[row, corner] == EMPTY
            or any(self._is_heading(name, below) for name in names[:20])
            or (in_order and len(values) >= 5 and not _in_order(body[-1]))
            or (stands_out and (in_order or len(last) >= 5))
        )

    def _is_heading(self, name: str, below: Indices) -> bool:
        """`Class` is one, unless it comes again below: `Group A`, `Test`."""
        known = vocabulary.describes_rows(name) or name in vocabulary.AXIS
        return known and not any(name in self.grid.lines[row] for row in below[1:4])

    def _annotates_header(self, row: int) -> bool:
        """Units, or Orange's types and roles, of which a row may hold only one."""
        texts = self.grid.row(row)
        # Dashes beside a name are a measurement that failed.
        could_be_units = bool(self.n_text[row]) or not (self.grid.kinds[row] == TEXT).any()
        return (
            is_type_row(texts)
            or all(ROLE_WORD.fullmatch(text) for text in texts)
            or (could_be_units and is_unit_row(texts))
        )


def is_type_row(texts: list[str]) -> bool:
    """Orange's types, of which a list of the possible values is one."""
    n_types = sum(bool(text and ORANGE_TYPE.fullmatch(text)) for text in texts)
    return n_types * 2 >= len(texts) and all(ORANGE_TYPE.fullmatch(t) or " " in t for t in texts)


def is_unit_row(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    return sum(map(vocabulary.is_unit, filled)) * 2 > len(filled)


def _in_order(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool(((steps >= 0).all() or (steps <= 0).all()) and np.mean(steps != 0) > 0.5)
