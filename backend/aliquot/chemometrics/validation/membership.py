"""R²Y and Q² of a method that predicts a 0/1 response for each class, as PLS-DA does."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, divide


def squared_errors(scores: Floats, truth: Indices) -> Floats:
    """(..., t) From scores (..., K, t). A class that the model never saw is predicted as 0."""
    errors = np.where(np.isfinite(scores), scores, 0)
    errors -= truth[..., None, :] == np.arange(scores.shape[-2])[:, None]
    return np.asarray(np.einsum("...kt,...kt->...t", errors, errors))


def class_shares(labellings: Indices, n_classes: int) -> Floats:
    """(B, K)"""
    cells = labellings + n_classes * np.arange(len(labellings))[:, None]
    counts = np.bincount(cells.ravel(), minlength=n_classes * len(labellings))
    return np.asarray(counts.reshape(-1, n_classes) / labellings.shape[1])


def variances(labellings: Indices, n_classes: int) -> Floats:
    """(B,) Of the responses, summed over the classes."""
    return np.asarray(1 - np.sum(class_shares(labellings, n_classes) ** 2, axis=1))


def correlations(labellings: Indices, y: Indices, n_classes: int) -> Floats:
    """(B,) Between the centred responses of each labelling and those of `y`, without its sign."""
    by_chance = class_shares(labellings, n_classes) @ class_shares(y[None], n_classes)[0]
    spreads = np.sqrt(variances(labellings, n_classes) * variances(y[None], n_classes))
    return divide(np.abs((labellings == y).mean(axis=1) - by_chance), spreads)
