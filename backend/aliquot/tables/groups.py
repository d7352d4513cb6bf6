"""How the values of columns divide the rows into groups."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.table import Annotation

MAX_REPLICATES = 12
MIN_UNNAMED_SAMPLES = 8
"""Fewer groups under an unknown heading are more likely classes."""
Values = Sequence[Hashable]
_CODE = re.compile(r"\d\d?|-1")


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
        and (name in names.CLASS or not is_bookkeeping(name))
        and (name in names.CLASS or column.numbers is None or is_coded(column))
    ]


def is_bookkeeping(name: str) -> bool:
    families = (names.REPLICATE, names.DESIGN, names.COUNTER, names.SAMPLE, names.SUBJECT)
    return any(name in family for family in families)


def is_coded(column: Annotation) -> bool:
    values = set(column.text) - {""}
    return len(values) <= 30 and all(map(_CODE.fullmatch, values))
