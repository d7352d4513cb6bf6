from typing import Literal, Self

import numpy as np
from pydantic import Field
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.metrics.pairwise import nan_euclidean_distances
from sklearn.pipeline import make_pipeline
from sklearn.utils import gen_batches

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals

MOST_VIEWED_ROWS = 5_000
"""Filling gaps from neighbours compares every pair of rows."""
NEIGHBOURS = 5
MOST_DISTANCES = 4_000_000
FILLS = {
    "median": "the feature's median",
    "mean": "the feature's mean",
    "half_minimum": "half the feature's smallest positive value",
    "knn": "the mean of the 5 nearest rows",
}


class EmptyFeatureFiller(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fills features that no training row has with the median of all other values.

    An imputer would put zeros there, which break a logarithm and spike a spectrum.
    """

    def fit(self, X: Floats, y: object = None) -> Self:
        self.is_empty_ = np.isnan(X).all(axis=0)
        self.fill_ = np.nanmedian(X) if 0 < self.is_empty_.sum() < X.shape[1] else 1.0
        return self

    def transform(self, X: Floats) -> Floats:
        return np.where(np.isnan(X) & self.is_empty_, self.fill_, X) if self.is_empty_.any() else X


class MedianFiller(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What EmptyFeatureFiller and SimpleImputer's medians give, without slow masked arrays."""

    def fit(self, X: Floats, y: object = None) -> Self:
        self.fills_ = np.empty(X.shape[1])
        # A few columns at a time, which stay in the cache. Sorting puts the gaps last.
        for block in gen_batches(X.shape[1], max(16, 2**16 // len(X))):
            columns = X[:, block].T.copy()
            columns.sort()
            n, each = len(X) - np.isnan(columns).sum(axis=1), np.arange(len(columns))
            self.fills_[block] = (columns[each, (n - 1) // 2] + columns[each, n // 2]) / 2
        if (is_empty := np.isnan(self.fills_)).any():
            self.fills_[is_empty] = 1.0 if is_empty.all() else np.median(X[~np.isnan(X)])
        return self

    def transform(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.fills_, X)


def half_minimum(values: Floats) -> float:
    positive = values[values > 0]
    return float(positive.min() / 2) if len(positive) else 0.0


def fill_from_neighbours(X: Floats, training: Floats) -> Floats:
    """As KNNImputer does. A row that shares no feature with any donor gets the donors' mean."""
    filled, gaps = X.copy(), np.isnan(X)
    if not len(rows := np.flatnonzero(gaps.any(axis=1))):
        return filled
    for batch in gen_batches(len(rows), max(1, MOST_DISTANCES // len(training))):
        block = rows[batch]
        distances = nan_euclidean_distances(X[block], training)
        for column in np.flatnonzero(gaps[block].any(axis=0)):
            is_taker, is_donor = gaps[block, column], ~np.isnan(training[:, column])
            apart, values = distances[is_taker][:, is_donor], training[is_donor, column]
            nearest = apart.argpartition(min(NEIGHBOURS, len(values)) - 1)[:, :NEIGHBOURS]
            counts = ~np.isnan(np.take_along_axis(apart, nearest, axis=1))
            sums = (values[nearest] * counts).sum(axis=1)
            filled[block[is_taker], column] = divide(sums, counts.sum(axis=1), values.mean())
    return filled


class Impute(Step, title="Fill missing values"):
    """Fill each gap from the training rows of its feature."""

    step: Literal["impute"]
    strategy: Literal["median", "mean", "half_minimum", "knn"] = Field("median", title="Fill with")

    mixes_features = False
    takes_any_features = fills_gaps = can_fail = True

    @property
    def learns(self) -> bool:
        return True

    def reference(self, features: Signals) -> Estimator:
        strategy = half_minimum if self.strategy == "half_minimum" else self.strategy
        imputer = KNNImputer() if strategy == "knn" else SimpleImputer(strategy=strategy)
        return make_pipeline(EmptyFeatureFiller(), imputer)

    def transformer(self, features: Signals) -> Estimator:
        return MedianFiller() if self.strategy == "median" else self.reference(features)

    @property
    def needs_training_rows(self) -> bool:
        return self.strategy == "knn"

    def save(self, transformer: Estimator) -> Saved:
        if isinstance(transformer, MedianFiller):
            return {"fills": transformer.fills_}
        filler, imputer = transformer
        others = np.nan if self.strategy == "knn" else imputer.statistics_
        return {"fills": np.where(filler.is_empty_, filler.fill_, others)}

    def apply(self, saved: Saved, signals: Signals) -> Floats:
        filled = np.where(np.isnan(signals.values), saved["fills"], signals.values)
        if self.strategy != "knn":
            return filled
        training = np.where(np.isnan(saved["training"]), saved["fills"], saved["training"])
        return fill_from_neighbours(filled, training)

    def sentence(self, features: Signals, unit: str) -> str:
        return f"filling of missing values with {FILLS[self.strategy]}"

    def check_view(self, n_rows: int) -> None:
        if self.strategy == "knn" and n_rows > MOST_VIEWED_ROWS:
            raise cannot_run(
                f"A plot can fill gaps from neighbours for up to {MOST_VIEWED_ROWS:,} rows. "
                "Select fewer rows or fill with the median; an analysis has no such limit."
            )

    def seconds(self, n_rows: int, n_features: int) -> float:
        search = 2e-4 * n_features + n_rows**2 * (2e-8 + 2e-10 * n_features)
        return 6e-8 * n_rows * n_features + search * (self.strategy == "knn")

    def stand_in(self) -> Step:
        return Impute(step="impute", strategy="mean")


MEDIANS = Impute(step="impute", strategy="median")
