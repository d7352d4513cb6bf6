"""Whether the samples of a file are its rows or its columns. Headings propose; the values choose.

Features differ from each other in size far more than samples do, and a spectrum is smooth along
its axis. Columns of like values with names of one pattern are samples.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import TEXT, parse_number
from aliquot.tables.layouts.axis import MIN_POINTS, find_bands, is_smooth, log_sizes
from aliquot.tables.layouts.layout import Layout, is_type_row, is_unit_row
from aliquot.tables.notes import Note, fix, info, warning

DATA_FILE = re.compile(r"\.(mz(ml|xml|data)|raw|cdf|wiff|d)\b|peak (area|height)|^area:", re.I)
_ELEMENT_OR_OXIDE = re.compile(r"\d*([A-Z][a-z]?\d?O\d?[tT]?|[A-Z][a-z]\d*)(?![^\W_])")
_AXIS = "the first column is a spectral axis"


@dataclass(frozen=True)
class Verdict:
    in_columns: bool
    reason: str = ""
    is_doubtful: bool = False


def judge_orientation(grid: Grid, layout: Layout) -> Verdict:
    if not len(layout.measured):
        return Verdict(False)
    header = [grid.row(row) for row in layout.header]
    is_across = any(find_bands(row, None) for row in header)
    if layout.axis_column is not None and (verdict := _by_curves(grid, layout, header, is_across)):
        return verdict
    if is_across or not header:
        return Verdict(False)
    down = grid.columns([layout.name_column], layout.body[:2000])[0]
    has_distinct_rows = len(set(down)) >= 0.9 * len(down)
    if has_distinct_rows and _has_label_row(grid, layout):
        return Verdict(True, "a row below their names gives their classes")
    if any(band.axis.unit and len(band.columns) > len(down) / 2 for band in find_bands(down, None)):
        return Verdict(True, _AXIS)
    top = header[-1]
    # Above a column of elements, `Sample` heads its own row.
    if any(n in names.SAMPLE or n in names.CLASS for n in top[:2]) and not _are_formulas(down):
        return Verdict(False)
    if any(name in names.MASS_TO_CHARGE for name in top[:20]):
        return Verdict(True, "each row is a peak with its m/z")
    if sum(bool(DATA_FILE.search(top[column])) for column in layout.measured[:50]) >= 3:
        return Verdict(True, "the columns are named after data files")
    return _by_sizes(grid, layout, header[0], down) if has_distinct_rows else Verdict(False)


def describe_verdict(grid: Grid, layout: Layout, verdict: Verdict) -> list[Note]:
    """A doubt shows both readings, with the options for each."""
    ways = ["rows", "columns"] if verdict.in_columns else ["columns", "rows"]
    fixes = [fix(f"Read samples from the {way}", orientation=way) for way in ways]
    code, message = "maybe_transposed", "Each row is read as a measurement."
    if verdict.in_columns:
        code = "transposed"
        message = f"Samples are read from the file's columns, because {verdict.reason}."
    if not verdict.is_doubtful:
        return [info(code, message, fixes[0])] if verdict.in_columns else []
    down = grid.columns([layout.name_column], layout.body[:2])[0]
    across = [grid.cell(layout.top, column) for column in layout.measured[-2:]]
    message += (
        f" Are the samples the {count(len(layout.body), 'row')}, such as {listing(down)}, "
        f"or the columns, such as {listing(across)}?"
    )
    return [warning(code, message, *fixes)]


def _by_curves(
    grid: Grid, layout: Layout, header: list[list[str]], is_across: bool
) -> Verdict | None:
    """A column steps evenly: an axis, or else the time of a log or the level of a calibration."""
    column = layout.axis_column or 0
    if any(row[column] in names.AXIS for row in header):
        return Verdict(True, _AXIS)
    beside = layout.measured[layout.measured > column][:50]
    curves = grid.numbers[np.ix_(layout.body, beside)].T
    if len(layout.measured) < len(layout.columns) or not len(curves) or not is_smooth(curves):
        return None
    heading, headings = (header[-1][column], header[-1][column + 1 :]) if header else ("", [])
    is_log = heading in names.CLOCK and len(curves) > 1
    if is_across and len(set(headings)) > len(headings) / 2:  # Both ways, as in a fluorescence map.
        is_longer = len(curves) < 20 and len(layout.body) > 3 * len(curves) and not is_log
        return Verdict(is_longer, _AXIS, is_doubtful=not is_log)
    are_numbers = all(parse_number(text) is not None for text in headings if text)
    is_unnamed = names.words(heading) in ("", "x") or heading in names.SAMPLE
    if column == layout.columns[0] and (len(header) != 1 or is_unnamed or are_numbers):
        return Verdict(True, _AXIS)
    # A calibration only rises or falls, and the channels of a log differ in size.
    steps = np.diff(curves[:, :: max(1, curves.shape[1] // 15)])
    has_peaks = np.mean(np.abs(np.nansum(steps, 1)) < 0.7 * np.nansum(np.abs(steps), 1)) > 0.5
    in_columns = bool(has_peaks and np.ptp(log_sizes(curves.T)) < 1 and not is_log)
    return Verdict(in_columns, "they are like curves over one axis", in_columns or len(curves) > 2)


def _has_label_row(grid: Grid, layout: Layout) -> bool:
    """MetaboAnalyst's second row: `Label, healthy, healthy, ill, ill`."""
    has_names_only = len(layout.columns) - len(layout.measured) == 1
    for row in [*layout.header, *layout.body[:1].tolist()]:
        texts = grid.row(row)
        heading = texts[layout.name_column]
        values = [texts[c] for c in layout.measured if texts[c] and c != layout.name_column]
        counts = Counter(values)
        is_grouping = len(values) >= 4 and 2 <= len(counts) <= len(values) * 0.6
        if heading in names.CLASS and row not in layout.header:
            # A sample may be called "Control group", but then its values are no codes or words.
            return is_grouping and all(v.isdigit() or parse_number(v) is None for v in values)
        if heading in names.CLASS and len(layout.header) > 1 and len(counts) < len(values):
            return True
        if is_grouping and row in layout.header[1:] and heading and has_names_only:
            is_below_names = len(set(grid.row(layout.top))) > len(values) * 0.9
            is_annotation = is_unit_row(values) or is_type_row(values)
            if is_below_names and min(counts.values()) >= 2 and not is_annotation:
                return True
    return False


def _by_sizes(grid: Grid, layout: Layout, top: list[str], down: list[str]) -> Verdict:
    body, columns, corner = layout.body[:2000], layout.measured[:2000], top[layout.name_column]
    if len(columns) < 3 or any(n in names.CLASS or n in names.REPLICATE for n in top):
        return Verdict(False)
    values, is_serial = grid.numbers[np.ix_(body, columns)], _is_serial([top[c] for c in columns])
    has_series = is_serial.sum() >= max(4, len(columns) / 2)
    logs = np.ma.log(np.ma.masked_invalid(np.abs(values[:, is_serial] if has_series else values)))
    if min(logs.shape) < 2 or not logs.count():
        return Verdict(False)
    by_row, by_column = logs.mean(axis=1).var(), logs.mean(axis=0).var()
    noise = logs.var() - by_row - by_column if min(logs.shape) >= 4 else np.inf
    is_named = bool(grid.kinds[body[0], layout.name_column] == TEXT)
    rows_differ = bool(is_named and by_row > max(5 * by_column, noise))
    columns_differ = by_column > max(5 * by_row, noise)
    reason = "the rows differ in size as features do, and the columns are alike"
    # Samples too can differ in size, as in a dilution series, but seldom by powers of ten.
    if rows_differ and by_row > 1 and _are_formulas(down):
        return Verdict(True, reason, is_doubtful=True)
    if is_named and corner in names.FEATURE and not columns_differ:
        return Verdict(True, f'"{corner}" heads the rows')
    if not has_series or corner in names.SAMPLE:
        return Verdict(False, is_doubtful=rows_differ)
    if re.sub(r"\d+", "", top[columns[is_serial][0]]) in names.FEATURE:
        return Verdict(False)
    levels = logs.mean(axis=1).filled(logs.mean())
    if by_row > 3 * by_column and any(_is_peak_order(x, levels) for x in values.T[~is_serial]):
        return Verdict(True, "the rows are peaks in order, and the columns are alike", True)
    if is_named and corner in names.SUBSTANCE:
        return Verdict(not columns_differ, reason, is_doubtful=True)
    return Verdict(
        rows_differ and (by_row > 1 or _is_serial(down).mean() < 0.8), reason, rows_differ
    )


def _are_formulas(texts: list[str]) -> bool:
    return sum(bool(_ELEMENT_OR_OXIDE.match(text)) for text in texts) > 0.6 * len(texts)


def _is_serial(texts: list[str]) -> NDArray[np.bool_]:
    """Which names share a pattern of words and numbers with others: `HU_011`, `3_JamA`."""
    shapes = [re.sub(r"[^\W\d_]+", "a", re.sub(r"\d+", "#", text)) for text in texts]
    common = {shape for shape, n in Counter(shapes).most_common(4) if "#" in shape and n > 1}
    return np.array([shape in common for shape in shapes])


def _is_peak_order(column: NDArray[np.float64], levels: NDArray[np.float64]) -> bool:
    """Sorted like retention times, with which the sizes do not go as with a dose or a clock."""
    if len(column) < 2 * MIN_POINTS or not (np.diff(column) >= 0).all() or not (column % 1).any():
        return False
    is_trend = np.ptp(column) == 0 or abs(np.corrcoef(column, levels)[0, 1]) > 0.5
    return not is_trend and not is_smooth(levels[None])
