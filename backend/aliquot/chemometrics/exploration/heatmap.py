"""A heat map whose rows, and features unless they form a spectrum, are in clustered order."""

from typing import Literal

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import dendrogram, linkage
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.arrays import Floats, members_of
from aliquot.chemometrics.exploration.measurements import (
    Measurements,
    Overview,
    ProcessedViewRequest,
    for_display,
)
from aliquot.schema import Schema

MAX_ROWS = 400
MAX_COLUMNS = 300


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


def heat_map(raw: Measurements, request: HeatMapRequest) -> HeatMap:
    data = raw.processed(request.preprocessing)
    units = data.samples if request.average_replicates else data.rows
    members = members_of(pd.factorize(pd.Series(units))[0])
    spaced = np.linspace(0, len(members) - 1, min(len(members), MAX_ROWS)).round().astype(int)
    shown = [members[index] for index in spaced]
    unscaled = np.array([data.X[rows].mean(axis=0) for rows in shown])
    scaling = request.scaling or ("autoscale" if data.positions is None else "center")
    X = StandardScaler(with_std=scaling == "autoscale").fit_transform(unscaled)
    row_order, row_tree = cluster(X)

    column_tree: list[Branch] = []
    if data.positions is None:
        stretch = 1
        varying = np.sort(np.argsort(-unscaled.std(axis=0), kind="stable")[:MAX_COLUMNS])
        order, column_tree = cluster(X[:, varying].T)
        columns = varying[order]
        cells = X[:, columns]
    else:
        stretch = -(-X.shape[1] // MAX_COLUMNS)
        columns = np.arange(0, X.shape[1], stretch)
        highest = np.maximum.reduceat(X, columns, axis=1)
        lowest = np.minimum.reduceat(X, columns, axis=1)
        cells = np.where(highest >= -lowest, highest, lowest)

    return HeatMap(
        **dict(data.overview()),
        scaling=scaling,
        rows=[
            MapRow(
                rows=data.rows[shown[index]].tolist(),
                sample=data.samples[shown[index][0]],
                label=_shared([data.labels[row] for row in shown[index]]),
                values=for_display(cells[index]),
            )
            for index in row_order
        ],
        columns=[data.feature_names[column] for column in columns],
        positions=None if data.positions is None else data.positions[columns].tolist(),
        stretch=stretch,
        n_available=len(members),
        row_tree=row_tree,
        column_tree=column_tree,
    )


def _shared(labels: list[str]) -> str:
    return labels[0] if len(set(labels)) == 1 else ""


def cluster(points: Floats) -> tuple[list[int], list[Branch]]:
    """The order of the points in Ward's dendrogram, and its branches."""
    if len(points) < 2:
        return [0], []
    tree = dendrogram(linkage(points, method="ward"), no_plot=True)
    # SciPy draws leaf i at 10 i + 5.
    positions = (np.array(tree["icoord"]) - 5) / 10
    return tree["leaves"], [
        Branch(positions=corners, heights=heights)
        for corners, heights in zip(positions.tolist(), tree["dcoord"], strict=True)
    ]
