"""Rows of a table as points, in the colour and marker of their class."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from aliquot.chemometrics.figures.description import ColorScale, Points, Style
from aliquot.chemometrics.figures.style import NEUTRAL, PLAIN, SEQUENTIAL
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.prediction import NewPrediction
from aliquot.chemometrics.schemas.records import Prediction
from aliquot.errors import listing

MOST_LISTED_CLASSES = 60
"""Past this a legend is unreadable, and a mark for each class is slow to draw."""
NO_LABEL = "No label"
UNLABELLED = Style(color=NEUTRAL, marker="circle-open")


def rows_of(point: Prediction | NewPrediction) -> list[int]:
    return point.rows or [point.row or 0]


def show_label(label: str | float | None) -> str:
    return f"{label:.6g}" if isinstance(label, float) else label or "No class"


def hover(point: Prediction | NewPrediction) -> str:
    rows = rows_of(point)
    place = f"Rows {listing((row + 1 for row in rows), 6)}" if rows[1:] else f"Row {rows[0] + 1}"
    text = place if place == point.sample else f"{point.sample}\n{place}"
    return text if point.true is None else f"{text}\nLabel: {show_label(point.true)}"


def class_legend(subject: Subject, marks: Sequence[Points]) -> list[str]:
    drawn = {mark.name for mark in marks}
    return [name for name in dict.fromkeys([*subject.styles, NO_LABEL]) if name in drawn]


def label_scale(subject: Subject, points: Sequence[Prediction]) -> ColorScale | None:
    """For a label that is a quantity."""
    if not (values := [each.true for each in points if isinstance(each.true, float)]):
        return None
    return ColorScale(title=subject.label, colors=SEQUENTIAL, low=min(values), high=max(values))


def row_points(
    subject: Subject,
    points: Sequence[Prediction],
    coordinates: ArrayLike,
    *,
    hovers: list[str] | None = None,
    shaded: bool = False,
    named: bool = False,
) -> list[Points]:
    """A mark per class, for coordinates (axes, points). A point that lacks one is left out."""
    places, styles = np.asarray(coordinates, dtype=float), subject.styles
    hovers = hovers or [hover(each) for each in points]
    is_listed = len(styles) <= MOST_LISTED_CLASSES
    # Classes that are not listed share a mark with the first that looks like them.
    firsts: dict[Style, str] = {}
    group_of: dict[object, str] = {
        name: name if is_listed else firsts.setdefault(own, name) for name, own in styles.items()
    }
    # True gathers what has a value but no class, such as a quantity.
    groups: dict[str | bool | None, list[int]] = defaultdict(list)
    for index in np.flatnonzero(np.isfinite(places).all(axis=0)).tolist():
        true = points[index].true
        groups[group_of.get(true, None if true is None and subject.label else True)].append(index)
    marks = []
    looks: list[tuple[str | bool | None, str | None, Style]] = [
        *((name, name if is_listed else None, own) for name, own in styles.items()),
        (True, None, UNLABELLED if styles else PLAIN),
        (None, NO_LABEL, UNLABELLED),
    ]
    for group, name, style in looks:
        if members := groups.get(group):
            own = [points[index] for index in members]
            marks.append(
                Points(
                    name=name,
                    style=style,
                    **dict(zip("xyz", places[:, members].tolist(), strict=False)),
                    hover=[hovers[index] for index in members],
                    size=5 if len(points) > 1_000 else 8,
                    shades=[each.true for each in own] if shaded and group is True else None,
                    labels=[each.sample for each in own] if named else None,
                    rows=[rows_of(each) for each in own],
                )
            )
    return marks
