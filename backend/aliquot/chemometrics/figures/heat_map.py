"""The clustered heat map, of a clustering and of Explore alike."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.descriptive.hca import scaled_rows
from aliquot.chemometrics.figures.description import (
    Cells,
    ColorScale,
    Figure,
    FigureAxis,
    Mark,
    Points,
    Spans,
    Style,
    Tick,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import MOST_LISTED_CLASSES, show_label
from aliquot.chemometrics.figures.style import PLAIN, round_step, spectral_axis
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.figures.trees import (
    Branching,
    branches,
    clustering_of,
    how_clustered,
    leaf_axis,
)
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.phrases import name_rows

MOST_COLUMNS, MOST_CELLS, MOST_ROW_NAMES, MOST_COLUMN_NAMES = 300, 120_000, 50, 60
DIVERGING = ["#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"]
UNITS = {"autoscale": "SD from the mean", "center": "Difference from the mean"}
TREE_SHARE, STRIPE_SHARE = 0.13, 0.025
"""Of the map's own width or height."""


@dataclass(frozen=True)
class Arrangement:
    rows: Branching
    columns: Indices
    column_tree: Branching | None
    """A spectrum keeps its order."""
    stretch: int
    cells: Floats
    """In the order of `rows` and `columns`."""


def arrange(unscaled: Signals, X: Floats, rows: Branching) -> Arrangement:
    """Of many features, those that vary most; of a spectrum, the extreme of each stretch."""
    most = min(MOST_COLUMNS, MOST_CELLS // len(X))
    if unscaled.positions is None:
        varying = np.sort(np.argsort(-unscaled.values.std(axis=0), kind="stable")[:most])
        tree = Branching.by_ward(X[:, varying].T)
        columns = varying[tree.order]
        return Arrangement(rows, columns, tree, 1, X[rows.order][:, columns])
    stretch = -(-X.shape[1] // most)
    columns = np.arange(0, X.shape[1], stretch)
    highest, lowest = (each.reduceat(X, columns, axis=1) for each in (np.maximum, np.minimum))
    cells = np.where(highest >= -lowest, highest, lowest)
    return Arrangement(rows, columns, None, stretch, cells[rows.order])


def _stripe(
    labels: Sequence[str | float | None], styles: dict[str, Style], at: float
) -> list[Points]:
    """A marker for each row's class, or a stem as long as its quantity."""
    size, hovers = float(np.clip(560 / len(labels), 4, 9)), [show_label(x) for x in labels]
    if amounts := {row: x for row, x in enumerate(labels) if isinstance(x, float)}:
        ends = np.array(list(amounts.values()))
        ends = (at * (1.8 - 1.6 * (ends - ends.min()) / (np.ptp(ends) or 1))).tolist()
        stems = Spans(along="x", low=[1.8 * at - 0.5] * len(ends), high=[x - 0.5 for x in ends])
        hover = [hovers[row] for row in amounts]
        return [
            Points(style=PLAIN, x=stems.high, y=list(amounts), size=2, spans=stems, hover=hover)
        ]
    rows_of: dict[object, list[int]] = {}
    for row, label in enumerate(labels):
        rows_of.setdefault(label, []).append(row)
    return [
        Points(
            name=name,
            style=style,
            x=[at - 0.5] * len(own),
            y=own,
            size=size,
            spans=Spans(
                along="x", low=[1.8 * at - 0.5] * len(own), high=[0.2 * at - 0.5] * len(own)
            ),
            hover=[name] * len(own),
        )
        for name, style in styles.items()
        if (own := rows_of.get(name))
    ]


def _round_ticks(positions: Floats) -> list[Tick]:
    """At the columns where a spectrum passes round values."""
    step = round_step((np.ptp(positions) or 1) / 7)
    values = step * np.arange(np.ceil(positions.min() / step), positions.max() // step + 1)
    order = np.argsort(positions)
    places = np.interp(values, positions[order], order)
    # Within a gap of the axis, several would fall on one place.
    is_apart = np.abs(np.diff(places, prepend=np.inf)) > len(positions) / 25
    return [
        Tick(at=at, text=f"{x:g}") for at, x in zip(places[is_apart], values[is_apart], strict=True)
    ]


def describe_map(
    arranged: Arrangement,
    features: Signals,
    axis: FigureAxis | None,
    samples: Sequence[str],
    table_rows: Sequence[Sequence[int]],
    labels: Sequence[str | float | None],
    styles: dict[str, Style],
    scaling: str,
    caption: str,
) -> Figure:
    """From the left: the rows' tree, their labels, and the map under the tree of its columns."""
    rows, columns, cells = arranged.rows, arranged.columns, arranged.cells
    (n, p), x = cells.shape, FigureAxis(title="Feature", scale="category")
    if axis and features.positions is not None:
        direction = -1 if axis.reversed == (features.positions[-1] > features.positions[0]) else 1
        columns, cells = columns[::direction], cells[:, ::direction]
        x.title, x.ticks = axis.title, _round_ticks(features.positions[columns])
    names = [features.names[each] for each in columns]
    samples = [samples[row] for row in rows.order]
    places = (name_rows(np.array(table_rows[row])).capitalize() for row in rows.order)
    hovers = ["\n".join(dict.fromkeys(pair)) for pair in zip(samples, places, strict=True)]
    x.ticks = x.ticks or leaf_axis(names, MOST_COLUMN_NAMES).ticks
    stripe = _stripe([labels[row] for row in rows.order], styles, -STRIPE_SHARE * p / 2)
    left = -0.5 - STRIPE_SHARE * p * bool(stripe)
    across = left - TREE_SHARE * p * rows.heights / (rows.heights.max(initial=0) or 1)
    marks: list[Mark] = [
        Cells(values=_rounded(cells), row_names=hovers, column_names=names),
        branches(across, rows.places),
        *stripe,
    ]
    x.range, y = [left - 1.03 * TREE_SHARE * p, p - 0.5], leaf_axis(samples, MOST_ROW_NAMES)
    if tree := arranged.column_tree:
        up = -0.5 - TREE_SHARE * n * tree.heights / (tree.heights.max(initial=0) or 1)
        marks.append(branches(tree.places, up))
        y.range = [-0.5 - 1.03 * TREE_SHARE * n, n - 0.5]
        caption += " Features are in the order of Ward's clustering."
    if arranged.stretch > 1:
        caption += f" A cell shows the most extreme of {arranged.stretch} neighbouring points."
    elif p < len(features.names):
        caption += (
            f" All {len(features.names):,} features are used; the {p} that vary most are drawn."
        )
    if stripe and not styles:
        caption += " The stems on the left grow with the label."
    if n > MOST_ROW_NAMES:
        caption += f" One row in {-(-n // MOST_ROW_NAMES)} is named."
    # The 99th percentile, so that one wild cell does not wash out all the others.
    limit = np.quantile(np.abs(cells), 0.99) or np.abs(cells).max() or 1
    legend = [mark.name for mark in stripe if mark.name]
    return Figure(
        title="Clustered heat map",
        caption=caption,
        x=x,
        y=y,
        marks=marks,
        legend=legend if len(legend) <= MOST_LISTED_CLASSES else [],
        color_scale=ColorScale(
            title=UNITS.get(scaling, "Scaled value"), colors=DIVERGING, low=-limit, high=limit
        ),
        wide=True,
        height=760,
    )


def _rounded(cells: Floats) -> list[list[float]]:
    """To what a colour or a tooltip can show, which makes the answer a third as long."""
    decimals = 5 - int(np.floor(np.log10(np.abs(cells).max() or 1)))
    rounded: list[list[float]] = cells.round(min(decimals, 100)).tolist()
    return rounded


def heat_map(subject: Subject, asked: Asked) -> Figure | None:
    if (found := clustering_of(subject)) is None:
        return None
    study = find_study(subject.table, subject.result.request)
    features, X = study.material.processed, scaled_rows(study)
    arranged = arrange(features, X - X.mean(axis=0), Branching.of(np.array(found.linkage)))
    scaling = "center" if study.scaling == "none" else study.scaling
    caption = (
        f"Features are {SCALINGS[scaling].sentence}. Rows are in the order of the dendrogram "
        f"({how_clustered(subject)})."
    )
    labels = [each.true for each in subject.result.training_predictions]
    axis, rows = spectral_axis(subject.table), study.data.table_rows
    return describe_map(
        arranged, features, axis, found.leaves, rows, labels, subject.styles, scaling, caption
    )
