"""Score plots: the rows along a model's axes, with an ellipse for each class."""

import numpy as np
from scipy.special import chdtri

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.arrays import Floats, members_of
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.result import Ellipse, ScorePlot

MOST_PLOTTED_AXES = 10
ELLIPSE_RADIUS = float(np.sqrt(chdtri(2, 0.05)))
AXIS_PREFIX = {"pca": "PC", "lda": "LD", "pls": "LV"}


def score_plot(axes: Axes, scaled_rows: Floats, data: Dataset) -> ScorePlot | None:
    directions = axes.directions[:MOST_PLOTTED_AXES]
    if not len(directions):
        return None
    coordinates = directions @ scaled_rows.T
    numbered = [f"{AXIS_PREFIX[axes.kind]}{index + 1}" for index in range(len(directions))]
    return ScorePlot(
        kind=axes.kind,
        axes=(axes.names or numbered)[: len(directions)],
        explained_variance=axes.explained[: len(directions)].tolist(),
        coordinates=coordinates.tolist(),
        ellipses=class_ellipses(coordinates, data),
    )


def class_ellipses(coordinates: Floats, data: Dataset) -> list[Ellipse]:
    """For coordinates (A, rows). A class under three points has none."""
    if data.classes is None:
        return []
    return [
        Ellipse(
            label=data.classes[data.y[rows[0]]],
            mean=coordinates[:, rows].mean(axis=1).tolist(),
            covariance=np.atleast_2d(np.cov(coordinates[:, rows])).tolist(),
            radius=ELLIPSE_RADIUS,
        )
        for rows in members_of(data.y)
        if len(rows) >= 3 and data.y[rows[0]] >= 0
    ]
