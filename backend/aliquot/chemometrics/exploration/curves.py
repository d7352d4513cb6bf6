"""Spectra or response profiles, thinned so that a browser can draw them and no spike is lost."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.utils import gen_batches

from aliquot.chemometrics.arrays import Floats, Indices, divide, members_of
from aliquot.chemometrics.exploration.measurements import Measurements, Overview, for_display
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.stretches import find_stretches
from aliquot.schema import Schema

MAX_CURVES = 300
MAX_MEANS = 60
TOTAL_POINTS = 150_000
FEWEST_POINTS = 500
BLOCK_CELLS = 2**16


class Line(Schema):
    features: list[int] | None
    """Which features the values belong to, where the line was thinned."""
    values: list[float | None]


class Curve(Line):
    row: int
    sample: str
    label: str


class MeanCurve(Line):
    label: str
    n_rows: int


class Curves(Overview):
    feature_names: list[str]
    positions: list[float] | None
    """On the spectral axis, one per feature."""
    gaps: list[int]
    """The features that follow a gap in the axis, which no line should bridge."""
    value_title: str
    curves: list[Curve]
    """At most 300 rows: the spikiest, the most remote, and an even share of every class."""
    means: list[MeanCurve]
    """Of all rows of each class; empty for a quantity, or with more than 60 classes."""


def curves(raw: Measurements, recipe: Sequence[AnyStep]) -> Curves:
    # Chosen on the raw values, the same rows are shown before and after a recipe.
    chosen = choose_rows(raw.X, None if raw.label_scale else raw.labels, MAX_CURVES)
    data = raw.processed(recipe) if recipe else raw
    n_points = max(FEWEST_POINTS, TOTAL_POINTS // len(chosen))
    stretches = [] if data.positions is None else find_stretches(data.positions.tobytes())
    measured = (
        "Measured value" if raw.quantity is None else raw.quantity[0].upper() + raw.quantity[1:]
    )
    return Curves(
        **dict(data.overview()),
        feature_names=data.feature_names,
        positions=None if data.positions is None else data.positions.tolist(),
        gaps=[stretch.columns.start for stretch in stretches[1:]],
        value_title="Processed value" if recipe else measured,
        curves=[
            Curve(
                row=int(data.rows[index]),
                sample=data.samples[index],
                label=data.labels[index],
                **dict(thin(data.X[index], n_points)),
            )
            for index in chosen
        ],
        means=_class_means(data),
    )


def thin(values: Floats, n_points: int) -> Line:
    """Keeps both ends, and the lowest and highest point of each of `n_points` / 2 stretches."""
    if len(values) <= n_points:
        return Line(features=None, values=for_display(values))
    width = -(-2 * len(values) // n_points)
    padded = np.pad(values, (0, -len(values) % width), constant_values=np.nan)
    stretches = padded.reshape(-1, width)
    starts = np.arange(0, len(padded), width)
    lowest = np.where(np.isnan(stretches), np.inf, stretches).argmin(axis=1)
    highest = np.where(np.isnan(stretches), -np.inf, stretches).argmax(axis=1)
    kept = np.unique(np.r_[0, starts + lowest, starts + highest, len(values) - 1])
    return Line(features=kept.tolist(), values=for_display(values[kept]))


def choose_rows(X: Floats, classes: list[str] | None, limit: int) -> Indices:
    """Up to `limit` rows in table order, those that a chemist must not miss among them."""
    if len(X) <= limit:
        return np.arange(len(X))
    # Without the mean curve's own peaks, what is sharp in a row is particular to that row.
    mean, (sharpness, remoteness) = _mean_curve(X), np.empty((2, len(X)))
    for block in gen_batches(len(X), max(1, BLOCK_CELLS // X.shape[1])):
        residuals = X[block] - mean
        residuals[np.isnan(residuals)] = 0
        sharpness[block] = np.abs(np.diff(residuals, axis=1)).max(axis=1, initial=0)
        remoteness[block] = np.abs(residuals).max(axis=1)
    by_class = pd.Series(0, index=classes or [""] * len(X)).groupby(level=0)
    # Multiples of the golden ratio spread evenly over a class however few are taken.
    turn = (by_class.cumcount().to_numpy() * 0.618034) % 1
    preferred = [np.argsort(-score)[: limit // 6] for score in (sharpness, remoteness)]
    return np.sort(pd.unique(np.concatenate([*preferred, np.argsort(turn)]))[:limit])


def _mean_curve(X: Floats) -> Floats:
    """Unlike `nanmean`, it makes no copy."""
    is_known = ~np.isnan(X)
    return divide(X.sum(axis=0, where=is_known), is_known.sum(axis=0), np.nan)


def _class_means(data: Measurements) -> list[MeanCurve]:
    labels, codes, sizes = np.unique(data.labels, return_inverse=True, return_counts=True)
    if data.label_scale or len(labels) > MAX_MEANS:
        return []
    means = (
        _mean_curve(data.X if len(labels) == 1 else data.X[rows]) for rows in members_of(codes)
    )
    return [
        MeanCurve(label=label, n_rows=size, **dict(thin(mean, TOTAL_POINTS // MAX_MEANS)))
        for label, size, mean in zip(labels.tolist(), sizes.tolist(), means, strict=True)
    ]
