"""How the values of columns divide the rows into groups."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.table import Annotation

MAX_REPLICATES = 12
MIN_UNNAMED_SAMPLES = 8
"""Fewer groups under an unknown heading are more likely classes."""
Values = Sequence[Hashable]
_CODE = re.compile(r"\d\d?|-1")


def codes_of(values: Values) -> NDArray[np.intp]:
    """Numbers the different values from 0, in the order in which they first come."""
    code_of = {value: code for code, value in enumerate(dict.fromkeys(values))}
    return np.fromiter(map(code_of.__getitem__, values), np.intp, len(values))


def is_nested(inner: Values, outer: Values) -> bool:
    """Whether each group of `inner` lies within one group of `outer`."""
    last = dict(zip(inner, outer, strict=True))
    return list(map(last.__getitem__, inner)) == list(outer)


def is_same_grouping(first: Values, second: Values) -> bool:
    return is_nested(first, second) and len(set(first)) == len(set(second))


def count_distinct(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """In each column, not counting NaN. A few columns at a time stay in the processor's cache."""
    counts = np.empty(values.shape[1], dtype=np.intp)
    for start in range(0, len(counts), 64):
        ordered = values[:, start : start + 64].T.copy()
        ordered.sort()
        steps = np.count_nonzero(ordered[:, 1:] > ordered[:, :-1], axis=1)
        counts[start : start + 64] = steps + ~np.isnan(ordered[:, 0])
    return counts


def combine(columns: Iterable[Sequence[str]]) -> list[str]:
    """Joined by a space, unless `a b` + `c` would then equal `a` + `b c`."""
    rows = list(zip(*columns, strict=True))
    joined = [" ".join(filter(None, row)) for row in rows]
    return joined if len(set(joined)) == len(set(rows)) else [" | ".join(row) for row in rows]


def class_columns(annotations: Mapping[str, Annotation]) -> list[str]:
    """The columns that may hold classes: a few recurring values, and not of the design."""
    return [
        name
        for name, column in annotations.items()
        if 2 <= len(set(column.text) - {""}) <= max(2, len(column.text) / 2)
        and (name in names.CLASS or name not in names.BOOKKEEPING)
        and (name in names.CLASS or column.numbers is None or is_coded(column))
    ]


def is_coded(column: Annotation) -> bool:
    values = set(column.text) - {""}
    return len(values) <= 30 and all(map(_CODE.fullmatch, values))


def is_amount(name: str, column: Annotation) -> bool:
    """Whether a column's levels are amounts, such as concentrations, rather than codes."""
    if column.numbers is None:
        return False
    levels = np.unique(column.numbers[~np.isnan(column.numbers)])
    if len(levels) < 3:
        return False
    if name in names.AMOUNT or names.has_unit(name):
        return True
    is_class = name in names.CLASS and name not in names.REFERENCE
    if is_class or name in names.IDENTIFIER or name in names.BOOKKEEPING:
        return False
    # Codes are whole, and follow each other: 1, 2, 3, or 101, 102, 201, 202.
    steps = np.diff(levels)
    return bool((levels % 1).any() or (len(levels) >= 5 and np.median(steps) > 1))


def quality_controls(
    annotations: Mapping[str, Annotation], label: str | None
) -> tuple[str, NDArray[np.bool_]] | None:
    """The column that marks pooled quality controls, and its rows that are."""
    for name in sorted(annotations, key=lambda name: name != label):
        column = annotations[name]
        if column.numbers is not None or name in names.PLACE:  # QC is also Quebec.
            continue
        if name == label or name in names.CLASS or name in names.SAMPLE_TYPE:
            marks = {value for value in set(column.text) if value in names.QUALITY_CONTROL}
            # Beside “sample” and “blank”, a pool is no swimming pool.
            if {"pool", "sample"} <= set(column.text):
                marks.add("pool")
            if marks:
                return name, np.array([value in marks for value in column.text])
    return None


def only_marks_controls(name: str, column: Annotation) -> bool:
    """Whether, but for the quality controls and blanks, all rows have one value."""
    if (found := quality_controls({name: column}, name)) is None:
        return False
    others = set(compress(column.text, ~found[1])) - {""}
    return sum(value not in names.BLANK for value in others) <= 1
