"""Numbers that were assigned rather than measured: counters, replicate numbers and class codes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.groups import codes_of, count_distinct, is_bookkeeping, is_same_grouping
from aliquot.tables.layouts.frame import Frame

EDGE = 12
"""Counters and codes are looked for among this many columns at either end."""
_MAX_CODES = 30
FIRST_ROWS = 60
NUMBERED = re.compile(r"(\D*)(\d{1,6})")


def is_whole(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(((values == np.round(values)) | np.isnan(values)).all(axis=0))


def is_unnamed(name: str) -> bool:
    return name.startswith("Column ") and name[7:].isdigit()


def series_sizes(frame: Frame, columns: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of these columns, the length of the series (`f1`, `f2`, `f3`) it is in, or 0."""
    series: dict[str, dict[int, int]] = defaultdict(dict)
    for position, column in enumerate(columns.tolist()):
        if match := NUMBERED.fullmatch(frame.names[column]):
            series[match[1]][position] = int(match[2])
    sizes = np.zeros(len(columns), dtype=np.intp)
    for stem, members in series.items():
        is_unbroken = min(members.values()) <= 1 < len(members) >= max(members.values())
        if is_unbroken and stem != "Column " and not names.describes_rows(stem):
            sizes[list(members)] = len(members)
    return sizes


def has_label(frame: Frame, is_metadata: NDArray[np.bool_]) -> bool:
    for column in np.flatnonzero(is_metadata)[:50].tolist():
        name, recurs = frame.names[column], 2 <= len(set(frame.text(column))) <= frame.n_rows / 2
        if name in names.REFERENCE or name == "y" or (recurs and not is_bookkeeping(name)):
            return True
    return False


def find_codes(
    frame: Frame, columns: NDArray[np.intp], is_metadata: NDArray[np.bool_]
) -> Iterator[tuple[int, str]]:
    """Numbers that count or name the rows, their replicates or their classes."""
    # The first rows already rule out most columns of a large table.
    head = frame.numbers[:FIRST_ROWS, columns]
    n_distinct, whole = count_distinct(head), is_whole(head)
    open_ = whole | (n_distinct <= _MAX_CODES)
    values = frame.numbers[:, columns[open_]]
    n_distinct[open_], whole[open_] = count_distinct(values), is_whole(values)
    few = (n_distinct >= 2) & (n_distinct <= min(_MAX_CODES, frame.n_rows / 2))

    described = np.flatnonzero(is_metadata)[:50].tolist()
    frame.load_text(described)
    labels = {frame.names[column]: frame.text(column) for column in described}
    sizes = {name: len(set(text)) for name, text in labels.items() if name not in names.SAMPLE}
    has_class = any(name in names.CLASS for name in labels)
    # Among counts or presence flags, few whole values are the rule and say nothing.
    codes_stand_out = (few & whole).sum() <= len(columns) / 2

    # `f1` beside `f2` and `f3` is a feature, however much it looks like a counter or a code.
    is_single = whole & (series_sizes(frame, columns) == 0)
    counts_up = (np.diff(head, axis=0) == 1).all(axis=0) & (frame.n_rows >= 20)
    is_apart = _edges(is_single) | (is_single & counts_up)
    for position in np.flatnonzero(few | is_apart).tolist():
        column, numbers = int(columns[position]), frame.numbers[:, columns[position]]
        alike = [name for name in sizes if few[position] and sizes[name] == n_distinct[position]]
        codes = np.nan_to_num(numbers, nan=np.inf).tolist() if alike else []
        twins = (name for name in alike if is_same_grouping(labels[name], codes))
        if (codes_stand_out or frame.n_rows >= 20) and (twin := next(twins, None)):
            yield column, f"it only recodes {twin}"
        elif not is_apart[position]:
            continue
        elif reason := _names_rows(frame, column, stands_out=whole.mean() < 0.5):
            yield column, reason
        elif codes_stand_out and few[position] and np.nanmax(np.abs(numbers)) <= _MAX_CODES:
            n_runs = 1 + np.count_nonzero(np.diff(numbers))
            in_blocks = n_runs == n_distinct[position] and len(numbers) >= 3 * n_runs
            is_outcome = column == len(frame.names) - 1 and n_distinct[position] == 2
            if restarts(numbers) is not None:
                yield column, "a replicate number"
            elif ((in_blocks or is_unnamed(frame.names[column])) and not has_class) or (
                is_outcome and not has_label(frame, is_metadata)
            ):
                yield column, "a class code"


def _edges(eligible: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The eligible columns that reach either end without a break."""
    edge = np.zeros(len(eligible), dtype=bool)
    edge[:EDGE] = np.logical_and.accumulate(eligible[:EDGE])
    edge[::-1][:EDGE] |= np.logical_and.accumulate(eligible[::-1][:EDGE])
    return edge


def _names_rows(frame: Frame, column: int, stands_out: bool) -> str | None:
    """Whole numbers in order or, in the first column, without the repeats that chance gives."""
    values, is_index = frame.numbers[:, column], column == 0 and is_unnamed(frame.names[0])
    steps, n_distinct = np.diff(values), len(np.unique(values))
    is_from_start = len(steps) >= (7 if column else 3) and (steps == 1).all() and 0 <= values[0] < 2
    runs_on = len(steps) >= 9 and (steps * steps[0] > 0).all() and (abs(steps) == 1).mean() > 0.5
    is_dense = n_distinct == len(values) > np.ptp(values) / 3
    is_shuffled = column == 0 and is_dense and n_distinct >= (10 if is_index else 30)
    if is_from_start or runs_on or is_shuffled or (is_index and (steps > 0).all()):
        # Nobody counts rows as 1.10E+02, unless a program writes all numbers so, from 0 or 1.
        return None if values[0] > 1 and "e" in frame.text(column)[0].lower() else "a row counter"
    is_stamp = column == 0 and n_distinct == 1 and len(values) >= 5 and values[0] > 9999
    is_key = is_index and stands_out and n_distinct > max(9, 0.9 * len(values))
    return "an identifier" if is_stamp or is_key else None


def restarts(values: NDArray[np.float64]) -> NDArray[np.intp] | None:
    """For replicate numbers (1, 2, 3, 1, 2, 3), the block that each row lies in."""
    steps = np.diff(values)
    is_start = np.r_[True, steps <= 0]
    if not (values.min() <= 1 and 2 <= is_start.sum() <= len(values) / 1.8):
        return None
    shares = np.mean(values[is_start] == values.min()), np.mean(steps[steps > 0] == 1)
    return np.cumsum(is_start, dtype=np.intp) - 1 if min(shares) >= 0.8 else None


def constant_within_samples(
    frame: Frame, columns: NDArray[np.intp], samples: Sequence[str]
) -> list[int]:
    """Replicates never agree exactly, so a column in which they all do was not measured on them."""
    _, starts, codes = np.unique(codes_of(samples), return_index=True, return_inverse=True)
    if not len(columns) or len(samples) - len(starts) < 4:
        return []
    ends = frame.numbers[:, columns[[0, -1]]]
    if (np.abs(ends - ends[starts[codes]]) > 0).any(axis=0).all():  # Spares a large table the rest.
        return []
    values = frame.numbers[:, columns]
    constant = np.isclose(values, values[starts[codes]], 0, 0, equal_nan=True).all(axis=0)
    at_edge = _edges(constant & (series_sizes(frame, columns) == 0)) & (constant.mean() < 0.5)
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    return list(columns[at_edge & varies & (np.mean(values == 0, axis=0) <= 0.7)].tolist())
