"""Rows of a table as points, in the colour and marker of their class."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.figures.description import ColorScale, Points, Style
from aliquot.chemometrics.figures.style import NEUTRAL, PLAIN, SEQUENTIAL
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.prediction import NewPrediction
from aliquot.chemometrics.schemas.records import Prediction
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.errors import listing

MOST_LISTED_CLASSES = 60
"""Past this a legend is unreadable, and a mark for each class is slow to draw."""
MOST_POINTS, OUTERMOST = 50_000, 1_000
NO_LABEL = "No label"
UNLABELLED = Style(color=NEUTRAL, marker="circle-open")


def rows_of(point: Prediction | NewPrediction) -> list[int]:
    return point.rows or [point.row or 0]


def show_label(label: str | float | None) -> str:
    return f"{label:.6g}" if isinstance(label, float) else label or "No class"


def hover(point: Prediction | NewPrediction) -> str:
    return _hover(rows_of(point), point.sample, point.true)


def _hover(rows: list[int], sample: str, true: str | float | None) -> str:
    place = f"Rows {listing((row + 1 for row in rows), 6)}" if rows[1:] else f"Row {rows[0] + 1}"
    text = place if place == sample else f"{sample}\n{place}"
    return text if true is None else f"{text}\nLabel: {show_label(true)}"


def class_legend(subject: Subject, marks: Sequence[Points]) -> list[str]:
    drawn = {mark.name for mark in marks}
    return [name for name in dict.fromkeys([*subject.styles, NO_LABEL]) if name in drawn]


def label_scale(subject: Subject, points: Predictions) -> ColorScale | None:
    """For a label that is a quantity."""
    if not (values := [each for each in points.true_labels.tolist() if isinstance(each, float)]):
        return None
    return ColorScale(title=subject.label, colors=SEQUENTIAL, low=min(values), high=max(values))


def _drawn(places: Floats) -> Indices:
    """Of too many, a sample, and those at either end of each axis."""
    if (n := places.shape[1]) <= MOST_POINTS:
        return np.arange(n)
    order = np.argpartition(places, [OUTERMOST, n - OUTERMOST], axis=1)
    ends = np.hstack([order[:, :OUTERMOST], order[:, -OUTERMOST:]]).ravel()
    # At random, since a regular step could meet only some classes of a table in rotation.
    others = np.random.default_rng(0).choice(n, MOST_POINTS - len(ends), replace=False)
    return np.union1d(ends, others)


def row_points(
    subject: Subject,
    points: Predictions,
    coordinates: ArrayLike,
    *,
    note: Callable[[int], str] | None = None,
    shaded: bool = False,
    named: bool = False,
) -> list[Points]:
    """A mark per class, for coordinates (axes, points). A point that lacks one is left out.

    `note` gives a further line for the hover of the point at an index.
    """
    places, styles = np.asarray(coordinates, dtype=float), subject.styles
    placed = np.flatnonzero(np.isfinite(places).all(axis=0))
    drawn = placed[_drawn(places[:, placed])]
    points, places = points.take(drawn), places[:, drawn]
    rows, names, labels = list(points.rows), points.names(), points.true_labels.tolist()
    hovers = list(map(_hover, rows, names, labels))
    if note:
        hovers = [f"{text}\n{note(at)}" for text, at in zip(hovers, drawn.tolist(), strict=True)]
    is_listed = len(styles) <= MOST_LISTED_CLASSES
    # Classes that are not listed share a mark with the first that looks like them.
    firsts: dict[Style, str] = {}
    group_of: dict[object, str] = {
        name: name if is_listed else firsts.setdefault(own, name) for name, own in styles.items()
    }
    # True gathers what has a value but no class, such as a quantity.
    groups: dict[str | bool | None, list[int]] = defaultdict(list)
    for index, true in enumerate(labels):
        groups[group_of.get(true, None if true is None and subject.label else True)].append(index)
    marks = []
    looks: list[tuple[str | bool | None, str | None, Style]] = [
        *((name, name if is_listed else None, own) for name, own in styles.items()),
        (True, None, UNLABELLED if styles else PLAIN),
        (None, NO_LABEL, UNLABELLED),
    ]
    for group, name, style in looks:
        if members := groups.get(group):
            marks.append(
                Points(
                    name=name,
                    style=style,
                    **dict(zip("xyz", places[:, members].tolist(), strict=False)),
                    hover=[hovers[index] for index in members],
                    size=5 if len(points) > 1_000 else 8,
                    shades=[labels[index] for index in members]
                    if shaded and group is True
                    else None,
                    labels=[names[index] for index in members] if named else None,
                    rows=[rows[index] for index in members],
                    drawn_from=len(placed) if len(drawn) < len(placed) else None,
                )
            )
    return marks
