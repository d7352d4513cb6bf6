"""Points coloured by a column that the analysis did not use as its label."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd

from aliquot.chemometrics.data.columns import encode, filled_rows, is_quantity
from aliquot.chemometrics.figures.description import Style
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import nth_style, palette
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.tables.groups import quality_controls

CONTROLS, CONTROL_STYLE = "QC", Style(color="#7048e8", marker="star")
"""No class has a colour like it."""
MOST_OFFERED_FEATURES = 300
"""A longer list is of no use on a page. Any feature can still be asked for by name."""


@dataclass(frozen=True, eq=False)
class Recoloured(Subject):
    column: str = ""
    classes: frozenset[object] = frozenset()

    @property
    def label(self) -> str:
        return self.column

    @cached_property
    def styles(self) -> dict[str, Style]:
        every = palette(self.table, self.column).classes if self.classes else []
        return {name: nth_style(index) for index, name in enumerate(every) if name in self.classes}


@dataclass(frozen=True, eq=False)
class WithControls(Subject):
    classes: frozenset[object] = frozenset()

    @cached_property
    def styles(self) -> dict[str, Style]:
        own = Subject(self.table, self.result).styles | {CONTROLS: CONTROL_STYLE}
        return {name: style for name, style in own.items() if name in self.classes}


def recoloured(subject: Subject, asked: Asked, points: Predictions) -> tuple[Subject, Predictions]:
    """As if the column that is asked for were the label."""
    table, wanted = subject.table, asked.options.color_by
    few = len(table.feature_names) <= MOST_OFFERED_FEATURES
    features = [name for name in table.feature_names if few or name == wanted]
    names = [subject.label, *table.annotations, *features]
    offered = {name: f"Colour by {name}" if name else "One colour" for name in names}
    if (name := asked.one("color_by", "Colour by", offered)) == subject.label:
        return subject, points
    column = table.column(name)
    filled = filled_rows(column, np.arange(table.n_rows))
    is_scale = name not in table.annotations or is_quantity(column, filled)
    rows, starts = points.rows.values, points.rows.edges[:-1]
    # An average of replicates has their mean, or the class that they share.
    if is_scale and column.numbers is not None:
        means = pd.Series(column.numbers[rows]).groupby(points.rows.owners).mean().to_numpy()
        labels = np.where(np.isnan(means), np.array(None), means)
    else:
        codes, (codes_of_filled, names) = np.full(table.n_rows, np.nan), encode(column, filled)
        codes[filled] = codes_of_filled
        low, high = np.fmin.reduceat(codes[rows], starts), np.fmax.reduceat(codes[rows], starts)
        labels = np.array([*names, None], dtype=object)[np.where(low == high, low, -1).astype(int)]
    points = Predictions.placed(points.rows, points.names(), labels)
    classes = frozenset(() if is_scale else labels)
    parts = {each.name: getattr(subject, each.name) for each in fields(Subject)}
    return Recoloured(**parts, column=name, classes=classes), points


def with_controls(subject: Subject, points: Predictions) -> tuple[Subject, Predictions]:
    """QC injections as a class of their own, where another column than the label marks them."""
    found = quality_controls(subject.table.annotations, subject.label or None)
    if found is None or found[0] == subject.label:
        return subject, points
    is_control = np.logical_and.reduceat(found[1][points.rows.values], points.rows.edges[:-1])
    labels = np.where(is_control, np.array(CONTROLS, dtype=object), points.true_labels)
    points = Predictions.placed(points.rows, points.names(), labels)
    parts = {each.name: getattr(subject, each.name) for each in fields(Subject)}
    return WithControls(**parts, classes=frozenset(labels)), points
