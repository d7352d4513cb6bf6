"""Whether the samples of a file are its rows or its columns. Headings propose; the values choose.

Features differ from each other in size far more than samples do, and a spectrum is smooth along
its axis. Columns of like values with names of one pattern are samples.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import TEXT, parse_number
from aliquot.tables.layouts import axis
from aliquot.tables.layouts.axis import counts_rows, find_bands, is_smooth, is_swept
from aliquot.tables.layouts.layout import TRACE_LENGTHS, Layout, is_unit_row, states_roles
from aliquot.tables.notes import Note, fix, info, warning

DATA_FILE = re.compile(r"\.(mz(ml|xml|data)|raw|cdf|wiff|d)\b|peak (area|height)|^area:", re.I)
_ELEMENT_OR_OXIDE = re.compile(r"\d*([A-Z][a-z]?\d?O\d?[tT]?|[A-Z][a-z]\d*)(?![^\W_])")
_AXIS, _CURVES = "the first column is a spectral axis", "they are like curves over one axis"


@dataclass(frozen=True)
class Verdict:
    in_columns: bool
    reason: str = ""
    is_doubtful: bool = False


def judge_orientation(grid: Grid, layout: Layout) -> Verdict:
    header = [grid.row(row) for row in layout.header]
    is_across = any(find_bands(row, None) for row in header)
    if layout.axis_column is not None and (verdict := _by_curves(grid, layout, is_across)):
        return verdict
    if is_across or not header or not len(layout.measured):
        return Verdict(False) if header else _by_smoothness(grid, layout)
    top, down = header[-1], grid.columns([layout.name_column], layout.body[:2000])[0]
    has_distinct_rows = len(set(down)) >= 0.9 * len(down)
    first_rows = [*layout.header, layout.body[0]]
    if has_distinct_rows and any(_gives_classes(grid, layout, row) for row in first_rows):
        return Verdict(True, "a row below their names gives their classes")
    if any(band.axis.unit and len(band.columns) > len(down) / 2 for band in find_bands(down, None)):
        return Verdict(True, _AXIS)
    if _are_compositions(grid.numbers[np.ix_(layout.body[:5000], layout.measured[-50:])]):
        return Verdict(True, "each adds up to 100%", is_doubtful=True)
    # Above a column of elements, `Sample` heads its own row.
    are_formulas = sum(map(bool, map(_ELEMENT_OR_OXIDE.match, down))) > 0.6 * len(down)
    if any(name in names.SAMPLE | names.CLASS for name in top[:2]) and not are_formulas:
        return Verdict(False)
    if any(name in names.MASS_TO_CHARGE for name in top[:20]):
        return Verdict(True, "each row is a peak with its m/z")
    if sum(bool(DATA_FILE.search(top[column])) for column in layout.measured[:50]) >= 3:
        return Verdict(True, "the columns are named after data files")
    # A few names may come twice, as one taste does from a sensor and from a panel.
    are_replicates = len(set(down)) < 0.7 * len(down)
    return Verdict(False) if are_replicates else _by_sizes(grid, layout, down, are_formulas)


def describe_verdict(grid: Grid, layout: Layout, verdict: Verdict) -> list[Note]:
    """A doubt shows both readings, with the options for each."""
    ways = ["rows", "columns"] if verdict.in_columns else ["columns", "rows"]
    fixes = [fix(f"Read samples from the {way}", orientation=way) for way in ways]
    turned = f"Samples are read from the file's columns, because {verdict.reason}."
    if not verdict.is_doubtful:
        return [info("transposed", turned, fixes[0])] if verdict.in_columns else []
    down = grid.columns([layout.axis_column or layout.name_column], layout.body[:2])[0]
    across = [grid.cell(layout.top, column) for column in layout.measured[-2:]]
    are_named = layout.header and not is_swept(grid.numbers[layout.body, layout.axis_column or 0])
    a, b = (f", such as {listing(texts)}" if are_named else "" for texts in (down, across))
    question = f"Are the samples the {count(len(layout.body), 'row')}{a}, or the columns{b}?"
    if verdict.in_columns:
        return [warning("transposed", f"{turned} {question}", *fixes)]
    return [warning("maybe_transposed", f"Each row is read as a measurement. {question}", *fixes)]


def _by_curves(grid: Grid, layout: Layout, is_across: bool) -> Verdict | None:
    """A column steps: an axis, or else the time of a log or the level of a calibration."""
    column, header = layout.axis_column or 0, list(map(grid.row, layout.header))
    body = layout.body[~np.isnan(grid.numbers[layout.body, column])]
    if any(row[column] in names.AXIS for row in header):
        return Verdict(True, _AXIS)
    heading, *headings = header[-1][column:] if header else [""]
    x, curves = grid.numbers[body, column], grid.numbers[np.ix_(body, layout.measured[:51])].T
    curves = curves[layout.measured[:51] > column]
    texts = grid.columns(np.setdiff1d(layout.columns, layout.measured)[:9].tolist(), body[:99])
    is_index = x[:1].sum() in (0, 1) and counts_rows(x)
    if not len(curves) or (is_index and is_across) or any(len(set(text)) > 1 for text in texts):
        return None
    # A long pair of columns is one trace, however noisy, if its first is evenly spread.
    is_trace = len(layout.columns) == 2 and len(x) in TRACE_LENGTHS and heading not in names.AMOUNT
    if (is_swept(x) and column > layout.measured[0]) or not is_smooth(curves):
        strides = np.abs(np.diff(x[::10]))
        is_even = is_trace and not counts_rows(x) and strides.std() < strides.mean() / 5
        return Verdict(True, _CURVES, is_doubtful=True) if is_even or is_swept(x) else None
    are_sensors = all(re.sub(r"\d+", "", text) in names.FEATURE for text in headings or [""])
    is_log = (heading in names.CLOCK or (is_index and are_sensors)) and len(curves) > 1
    if is_across and len(set(headings)) > len(headings) / 2:  # Both ways, as in a fluorescence map.
        is_longer = len(curves) < 20 and len(body) > 3 * len(curves) and not is_log
        return Verdict(is_longer, _AXIS, is_doubtful=not is_log)
    are_numbers = all(parse_number(text) is not None for text in headings if text)
    is_unnamed = names.words(heading) in ("", "x") or heading in names.SAMPLE
    is_plain = len(header) != 1 or is_unnamed or are_numbers
    if column == layout.columns[0] and is_plain and not is_index:
        return Verdict(True, _AXIS)
    # A calibration only rises or falls, and the channels of a log differ in size.
    steps = np.diff(curves[:, :: max(1, curves.shape[1] // 15)])
    has_peaks = np.mean(np.abs(np.nansum(steps, 1)) < 0.7 * np.nansum(np.abs(steps), 1)) > 0.5
    in_columns = bool(has_peaks and np.ptp(axis.log_sizes(curves.T)) < 1 and not is_log)
    return Verdict(in_columns, _CURVES, in_columns or is_trace or len(curves) > 1)


def _by_smoothness(grid: Grid, layout: Layout) -> Verdict:
    """A bare block of numbers, whose level runs on from row to row, may be spectra side by side."""
    values = grid.numbers[np.ix_(layout.body[:5000], layout.columns[:200])]
    if len(values) not in TRACE_LENGTHS or values.shape[1] < 20 or is_smooth(values[:, 1:]):
        return Verdict(False)
    by_row, by_column = values[:, 1:].mean(axis=1), values[:, 1:].mean(axis=0)
    runs_on = is_smooth(by_row[None]) and np.isfinite(values[:, 0]).all()
    return Verdict(bool(runs_on and by_row.var() > 5 * by_column.var()), _CURVES, bool(runs_on))


def _are_compositions(values: np.ndarray) -> bool:
    """Whether most columns add up to 100 or to 1, as the shares within a sample do."""
    totals = np.nansum(values, axis=0)
    is_closed = np.isclose(totals, 100, rtol=0.005) | np.isclose(totals, 1, rtol=0.005)
    is_closed &= (values > 0).sum(axis=0) > 2  # Unlike a column of flags with a single 1.
    return bool(is_closed.sum() >= max(4, 0.7 * len(totals)))


def _gives_classes(grid: Grid, layout: Layout, row: int) -> bool:
    """MetaboAnalyst's second row: `Label, healthy, healthy, ill, ill`."""
    texts, column = grid.row(row), layout.name_column
    values = [texts[c] for c in layout.measured if texts[c] and c != column]
    counts = Counter(values)
    is_grouping = len(values) >= 4 and 2 <= len(counts) <= len(values) * 0.6
    if row not in layout.header:
        # A sample may be called "Control group", but then its values are no codes or words.
        are_codes = is_grouping and all(v.isdigit() or parse_number(v) is None for v in counts)
        return are_codes and texts[column] in names.CLASS
    if texts[column] in names.CLASS:
        return len(layout.header) > 1 and len(counts) < len(values)
    is_below_names = len(set(grid.row(layout.top))) > len(values) * 0.9
    is_headed = bool(texts[column]) and len(layout.columns) - len(layout.measured) == 1
    recur = is_grouping and min(counts.values()) >= 2 and not is_unit_row(values)
    return recur and is_below_names and is_headed and not states_roles(values)


def _by_sizes(grid: Grid, layout: Layout, down: list[str], are_formulas: bool) -> Verdict:
    body, columns, top = layout.body[:2000], layout.measured[:2000], grid.row(layout.top)
    if len(columns) < 3 or any(name in names.CLASS | names.REPLICATE for name in top):
        return Verdict(False)
    values, is_serial = grid.numbers[np.ix_(body, columns)], _is_serial([top[c] for c in columns])
    has_series = is_serial.sum() >= max(4, len(columns) / 2)
    logs = np.ma.log(np.ma.masked_invalid(np.abs(values[:, is_serial] if has_series else values)))
    if min(logs.shape) < 2 or not logs.count():
        return Verdict(False)
    by_row, by_column = logs.mean(axis=1).var(), logs.mean(axis=0).var()
    noise = logs.var() - by_row - by_column if min(logs.shape) >= 4 else np.inf
    corner, is_named = top[layout.name_column], grid.kinds[body[0], layout.name_column] == TEXT
    rows_differ = bool(is_named and by_row > max(5 * by_column, noise))
    columns_differ = by_column > max(5 * by_row, noise)
    reason = "the rows differ in size as features do, and the columns are alike"
    # Samples too can differ in size, as in a dilution series, but seldom by powers of ten.
    if rows_differ and by_row > 1 and are_formulas:
        return Verdict(True, reason, is_doubtful=True)
    if is_named and corner in names.FEATURE and not columns_differ:
        return Verdict(True, f'"{corner}" heads the rows')
    if not has_series or corner in names.SAMPLE:
        return Verdict(False, is_doubtful=rows_differ)
    if re.sub(r"\d+", "", top[columns[is_serial][0]]) in names.FEATURE:
        return Verdict(False)
    # Peaks are sorted by retention time. Their sizes do not follow it, as they would a dose.
    levels = logs.mean(axis=1).filled(logs.mean())
    if by_row > 3 * by_column and len(body) >= 16 and not is_smooth(levels[None]):
        orders = (x for x in values.T[~is_serial] if axis.in_order(x) and (x % 1).any())
        if any(abs(np.corrcoef(order, levels)[0, 1]) <= 0.5 for order in orders):
            return Verdict(True, "the rows are peaks in order, and the columns are alike", True)
    if is_named and corner in names.SUBSTANCE:
        return Verdict(not columns_differ, reason, is_doubtful=True)
    in_columns = rows_differ and (by_row > 1 or _is_serial(down).mean() < 0.8)
    return Verdict(in_columns, reason, is_doubtful=rows_differ)


def _is_serial(texts: list[str]) -> np.ndarray:
    """Which names share a pattern of words and numbers with others: `HU_011`, `3_JamA`."""
    shapes = [re.sub(r"[^\W\d_]+", "a", re.sub(r"\d+", "#", text)) for text in texts]
    common = {shape for shape, n in Counter(shapes).most_common(4) if "#" in shape and n > 1}
    return np.array([shape in common for shape in shapes])
