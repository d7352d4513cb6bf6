"""Mutual information by nearest neighbours: Ross (2014), and Kraskov (2004) for a quantity.

The estimate counts the rows that are closer than a row's third neighbour. In a small class
scikit-learn finds that distance by another formula than it counts with, so rounding decides
whether the neighbour itself is counted. Here one formula does both.
"""

from functools import partial

import numpy as np
from scipy.special import digamma
from sklearn.feature_selection import mutual_info_regression

from aliquot.chemometrics.arrays import Floats, Targets
from aliquot.chemometrics.selection.base import Context
from aliquot.chemometrics.selection.ranking import Merit, Ranker

NEIGHBOURS = 3


def without_rounding_errors(values: Floats) -> Floats:
    """In standard deviations, to 8 decimals: what was equal but for rounding is then equal."""
    spread = values.std(axis=0)
    return np.asarray(np.round((values - values.mean(axis=0)) / (spread + (spread == 0)), 8))


def information_on_classes(X: Floats, y: Targets, seed: int) -> Floats:
    # A trace of noise parts equal values.
    X = without_rounding_errors(X) + 1e-10 * np.random.RandomState(seed).standard_normal(X.shape)
    classes = [np.sort(X[y == each], axis=0) for each in np.unique(y) if np.sum(y == each) > 1]
    if not classes:
        return np.zeros(X.shape[1])
    radii, expected = [], 0.0
    for rows in classes:
        # In sorted values, a row and its k nearest neighbours are a run of k + 1: the tightest.
        k, radius = min(NEIGHBOURS, len(rows) - 1), np.full(rows.shape, np.inf)
        for place in range(k + 1):
            inside = slice(place, len(rows) - k + place)
            reach = np.maximum(rows[inside] - rows[:-k], rows[k:] - rows[inside])
            radius[inside] = np.minimum(radius[inside], reach)
        radii.append(radius - 1e-14)  # Just short of the neighbour itself.
        expected += len(rows) * (digamma(k) - digamma(len(rows)))
    values, found = np.vstack(classes), []
    for x, radius in zip(values.T, np.vstack(radii).T, strict=True):
        ordered = np.sort(x)
        closer = ordered.searchsorted(x + radius, "right") - ordered.searchsorted(x - radius)
        found.append(digamma(np.maximum(closer, 1)).sum())
    information = digamma(len(values)) + (expected - np.array(found)) / len(values)
    return np.asarray(information.clip(0).round(10))


def information_on_quantity(X: Floats, y: Targets, seed: int) -> Floats:
    X, y, k = without_rounding_errors(X), without_rounding_errors(y), min(NEIGHBOURS, len(y) - 1)
    if not k:
        return np.zeros(X.shape[1])
    return np.asarray(mutual_info_regression(X, y, n_neighbors=k, random_state=seed).round(10))


class MutualInformation(Ranker):
    name = "mutual_information"
    label = "Mutual information"
    help = "Also finds curved relations, but is slower."

    def merit(self, context: Context) -> Merit:
        estimate = information_on_classes if context.has_classes else information_on_quantity
        return partial(estimate, seed=context.seed)

    def sentence(self, context: Context) -> str:
        return "with the highest mutual information with the label"

    def seconds(self, n_rows: int, n_features: int, n_classes: int, k: int, n_units: int) -> float:
        return n_features * (2e-5 + 2e-7 * n_rows if n_classes else 1e-3 + 4e-6 * n_rows)
