"""How well the replicates of each sample agree.

For each feature, one-way analysis of variance by sample (ISO 5725-2) gives the repeatability
variance s_r^2 = MS_within and the variance between samples s_L^2 = (MS_between - MS_within) / n0,
where n0 is the effective number of replicates.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.exploration.measurements import Measurements, Overview
from aliquot.schema import Schema


class Replicate(Schema):
    row: int
    sample: str
    label: str
    distance: float
    """Root mean square difference from its sample's median, in overall standard deviations."""
    worst_feature: str
    """The feature in which it differs most."""
    unusual: bool


class Repeatability(Schema):
    feature: str
    position: float | None
    mean: float
    within_sd: float
    between_sd: float | None
    """Null where there is only one sample."""
    between_share: float | None
    """The share of the variance that lies between samples: the intraclass correlation."""


class Agreement(Overview):
    n_replicated: int
    """Samples with more than one row. Only their rows are listed."""
    limit: float | None
    """A distance above it is unusual: the upper quartile plus three interquartile ranges."""
    median_between_share: float | None
    replicates: list[Replicate]
    features: list[Repeatability]


def agreement(data: Measurements) -> Agreement:
    codes, _ = pd.factorize(np.array(data.samples, dtype=object))
    sizes = np.bincount(codes)
    replicated = np.flatnonzero(sizes[codes] > 1)
    # Squares of 1e-200 or 1e200 are no doubles. Dividing by a power of two changes no digit.
    units = np.ldexp(1.0, np.frexp(np.abs(data.X).max(axis=0))[1] - 1)
    data = replace(data, X=data.X / units)
    replicates, limit = _distances(data, codes, replicated) if len(replicated) else ([], None)
    features = _repeatability(data, codes, units) if len(replicated) else []
    shares = [feature.between_share for feature in features if feature.between_share is not None]
    return Agreement(
        **dict(data.overview()),
        n_replicated=int((sizes > 1).sum()),
        limit=limit,
        median_between_share=float(np.median(shares)) if shares else None,
        replicates=replicates,
        features=features,
    )


def _distances(
    data: Measurements, codes: Indices, replicated: Indices
) -> tuple[list[Replicate], float]:
    # The median keeps one bad replicate from making its siblings look bad too.
    medians = pd.DataFrame(data.X).groupby(codes).median().to_numpy()
    spread = np.where(np.ptp(data.X, axis=0) > 0, data.X.std(axis=0), 1)
    squares = ((data.X[replicated] - medians[codes[replicated]]) / spread) ** 2
    distances = np.sqrt(squares.mean(axis=1))
    lower, upper = np.quantile(distances, [0.25, 0.75])
    limit = float(upper + 3 * (upper - lower))
    return [
        Replicate(
            row=int(data.rows[index]),
            sample=data.samples[index],
            label=data.labels[index],
            distance=distance,
            worst_feature=data.feature_names[worst],
            unusual=distance > limit,
        )
        for index, distance, worst in zip(
            replicated, distances.tolist(), squares.argmax(axis=1), strict=True
        )
    ], limit


def _repeatability(data: Measurements, codes: Indices, units: Floats) -> list[Repeatability]:
    sizes = np.bincount(codes)
    n_rows, n_samples = len(codes), len(sizes)
    # Shifted by one of its own values, a constant feature is exactly zero.
    X = data.X - data.X[0]
    means = pd.DataFrame(X).groupby(codes).mean().to_numpy()
    within = ((X - means[codes]) ** 2).sum(axis=0) / (n_rows - n_samples)
    between: list[float] | list[None] = [None] * len(within)
    if n_samples > 1:
        mean_square = sizes @ (means - X.mean(axis=0)) ** 2 / (n_samples - 1)
        n0 = (n_rows - sizes @ sizes / n_rows) / (n_samples - 1)
        between = (np.maximum(mean_square - within, 0) / n0).tolist()
    positions = [None] * len(within) if data.positions is None else data.positions.tolist()
    return [
        Repeatability(
            feature=name,
            position=position,
            mean=mean * unit,
            within_sd=noise**0.5 * unit,
            between_sd=None if signal is None else signal**0.5 * unit,
            between_share=None
            if signal is None or not signal + noise
            else signal / (signal + noise),
        )
        for name, position, mean, noise, signal, unit in zip(
            data.feature_names, positions, data.X.mean(axis=0), within, between, units, strict=True
        )
    ]
