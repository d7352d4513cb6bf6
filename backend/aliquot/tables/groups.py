"""How the values of columns divide the rows into groups."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from aliquot.tables import vocabulary as names
from aliquot.tables.table import Annotation

Values = Sequence[Hashable]


def is_nested(inner: Values, outer: Values) -> bool:
    """Whether each group of `inner` lies within one group of `outer`."""
    return len(set(zip(inner, outer, strict=True))) == len(set(inner))


def is_same_grouping(first: Values, second: Values) -> bool:
    return is_nested(first, second) and len(set(first)) == len(set(second))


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
    return len(values) <= 30 and all(value.isdigit() and len(value) <= 2 for value in values)
