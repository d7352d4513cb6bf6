"""What a description that comes from outside must meet before it is drawn."""

import re
from collections.abc import Iterator, Sized

from aliquot.chemometrics.figures.description import (
    Cells,
    Figure,
    Labels,
    Matrix,
    Placed,
    Points,
    Spans,
    Spots,
)
from aliquot.errors import InputError

MOST_MARKS, MOST_TEXTS, LONGEST_TITLE = 20_000, 50_000, 10_000
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


def require_drawable(figure: Figure) -> None:
    if fault := next(_faults(figure), None):
        raise InputError(fault, "figure")


def _faults(figure: Figure) -> Iterator[str]:
    axes = [each for each in (figure.x, figure.y, figure.z) if each]
    if (n := len(figure.marks) + len(figure.guides)) > MOST_MARKS:
        yield f"The figure has {n:,} marks and guides, and the limit is {MOST_MARKS:,}."
    n_names = sum(len(each.ticks or []) for each in axes if each.scale != "category")
    # Categories are skipped where they would overlap, so a wide table may name them all.
    if (n := n_names + _count_texts(figure)) > MOST_TEXTS:
        yield f"The figure has {n:,} names and labels, and the limit is {MOST_TEXTS:,}."
    if max(len(figure.title), *(len(each.title) for each in axes)) > LONGEST_TITLE:
        yield f"A title may have {LONGEST_TITLE:,} characters."
    for axis in axes:
        if axis.range is not None and len(axis.range) != 2:
            yield f"The range of the axis “{axis.title}” must have two ends."
    if (odd := next((c for c in _colors(figure) if not _COLOR.fullmatch(c)), None)) is not None:
        yield f"“{odd[:30]}” is not a colour such as #0072b2."
    for number, mark in enumerate(figure.marks, 1):
        if len(set(map(len, _parallel_lists(mark)))) > 1:
            yield f"The lists of mark {number} differ in length."


def _count_texts(figure: Figure) -> int:
    return sum(
        len(mark.texts if isinstance(mark, Labels) else mark.labels or [])
        for mark in figure.marks
        if isinstance(mark, Labels | Points)
    )


def _colors(figure: Figure) -> Iterator[str]:
    yield from figure.color_scale.colors if figure.color_scale else ()
    yield from (guide.style.color for guide in figure.guides)
    for mark in figure.marks:
        if isinstance(mark, Placed):
            yield mark.style.color
        if isinstance(mark, Spots):
            yield from mark.colors


def _parallel_lists(mark: Placed | Cells | Matrix) -> Iterator[Sized]:
    if isinstance(mark, Cells):
        yield from mark.values
    elif isinstance(mark, Matrix):
        yield from mark.counts
        yield from mark.shades
    else:
        for name, value in mark:
            if isinstance(value, Spans):
                yield from (value.low, value.high)
            elif isinstance(value, list) and name not in ("hover", "rows"):
                yield value
