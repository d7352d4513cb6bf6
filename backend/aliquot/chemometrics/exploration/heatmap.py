"""A heat map whose rows, and features unless they form a spectrum, are in clustered order."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.arrays import Indices, members_of
from aliquot.chemometrics.exploration.measurements import (
    Measurements,
    Overview,
    ProcessedViewRequest,
    ViewFigure,
    for_display,
)
from aliquot.chemometrics.figures.heat_map import Arrangement, arrange, describe_map
from aliquot.chemometrics.figures.trees import Branching
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.schema import Schema

MAX_ROWS = 400


HeatMapScaling = Literal["autoscale", "center"]


class HeatMapRequest(ProcessedViewRequest):
    average_replicates: bool = False
    scaling: HeatMapScaling | None = None
    """By default `center` for spectra, otherwise `autoscale`."""


class Branch(Schema):
    """One merge of a dendrogram, as the four corners of its bracket."""

    positions: list[float]
    """0 is the first row or column of the map."""
    heights: list[float]


class MapRow(Schema):
    rows: list[int]
    """One row of the table, or the replicates that were averaged."""
    sample: str
    label: str
    values: list[float | None]


class HeatMap(Overview):
    scaling: HeatMapScaling
    rows: list[MapRow]
    """At most 400, evenly spaced through the table. Clustered on all features, by Ward's method."""
    columns: list[str]
    """At most 300: the features that vary most, or the first of each stretch of a spectrum."""
    positions: list[float] | None
    stretch: int
    """How many neighbouring points of a spectrum share a cell, which shows the most extreme."""
    n_available: int
    """How many rows or averaged samples there were to show."""
    row_tree: list[Branch]
    column_tree: list[Branch]


@dataclass(frozen=True)
class _Clustered:
    data: Measurements
    shown: list[Indices]
    """The rows of `data` that each line of the map stands for, before clustering."""
    n_available: int
    scaling: HeatMapScaling
    features: Signals
    arranged: Arrangement

    @property
    def samples(self) -> list[str]:
        return [self.data.samples[rows[0]] for rows in self.shown]

    @property
    def labels(self) -> list[str]:
        """Empty where averaged replicates differ."""
        held = ({self.data.labels[row] for row in rows} for rows in self.shown)
        return [each.pop() if len(each) == 1 else "" for each in held]


def _cluster(raw: Measurements, request: HeatMapRequest) -> _Clustered:
    data = raw.processed(request.preprocessing)
    units = data.samples if request.average_replicates else data.rows
    members = members_of(pd.factorize(pd.Series(units))[0])
    spaced = np.linspace(0, len(members) - 1, min(len(members), MAX_ROWS)).round().astype(int)
    shown = [members[index] for index in spaced]
    unscaled = np.array([data.X[rows].mean(axis=0) for rows in shown])
    scaling = request.scaling or ("autoscale" if data.positions is None else "center")
    X = StandardScaler(with_std=scaling == "autoscale").fit_transform(unscaled)
    features = Signals(unscaled, spaced, data.feature_names, data.positions)
    arranged = arrange(features, X, Branching.by_ward(X))
    return _Clustered(data, shown, len(members), scaling, features, arranged)


def _branches(tree: Branching | None) -> list[Branch]:
    pairs = zip(tree.places.tolist(), tree.heights.tolist(), strict=True) if tree else ()
    return [Branch(positions=positions, heights=heights) for positions, heights in pairs]


def heat_map(raw: Measurements, request: HeatMapRequest) -> HeatMap:
    found = _cluster(raw, request)
    data, arranged, samples, labels = found.data, found.arranged, found.samples, found.labels
    return HeatMap(
        **dict(data.overview()),
        scaling=found.scaling,
        rows=[
            MapRow(
                rows=data.rows[found.shown[index]].tolist(),
                sample=samples[index],
                label=labels[index],
                values=for_display(cells),
            )
            for index, cells in zip(arranged.rows.order, arranged.cells, strict=True)
        ],
        columns=[data.feature_names[column] for column in arranged.columns],
        positions=None if data.positions is None else data.positions[arranged.columns].tolist(),
        stretch=arranged.stretch,
        n_available=found.n_available,
        row_tree=_branches(arranged.rows),
        column_tree=_branches(arranged.column_tree),
    )


def heat_map_figure(raw: Measurements, request: HeatMapRequest) -> ViewFigure:
    found = _cluster(raw, request)
    data, scaling = found.data, found.scaling
    caption = (
        f"Features are then {SCALINGS[scaling].sentence}. Similar rows lie together (Ward's "
        "linkage, Euclidean distance), whatever their labels."
    )
    if len(found.shown) < found.n_available:
        caption += f" {len(found.shown)} of {found.n_available:,} rows, evenly spaced."
    labels = [(data.label_scale or {}).get(label, label) for label in found.labels]
    figure = describe_map(
        found.arranged,
        found.features,
        data.spectral_axis,
        found.samples,
        [data.rows[rows].tolist() for rows in found.shown],
        labels,
        data.styles,
        scaling,
        caption,
    )
    return data.shown_as(figure)
