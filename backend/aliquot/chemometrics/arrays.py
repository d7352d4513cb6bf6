"""Array types, and the letters that shapes are written in.

F folds, B labellings (the real labels, or permutations of them), K classes (1 for a quantity),
n rows, t test rows, p features, r basis directions, A components.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Targets = NDArray[Any]
"""Class codes, or the values of a quantity."""
Estimator = Any
"""Of scikit-learn, which has no types."""

EPSILON = float(np.finfo(float).eps)


def divide(numerator: NDArray[Any], denominator: NDArray[Any], otherwise: float = 0.0) -> Floats:
    """The quotient, or `otherwise` where the denominator is not positive."""
    result = np.full(np.broadcast(numerator, denominator).shape, float(otherwise))
    np.divide(numerator, denominator, out=result, where=denominator > 0)
    return result


def members_of(codes: Indices) -> list[Indices]:
    """The positions that hold each distinct code, in code order."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)


def first_of(codes: Indices) -> Indices:
    """For each position, the first position that holds the same code."""
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return first[inverse]


def varies_within(values: Targets, codes: Indices) -> Indices:
    """The codes whose positions hold more than one value."""
    return np.unique(codes[values != values[first_of(codes)]])


def linked(units: Indices, groups: Indices) -> Indices:
    """One code for all rows that a chain of shared units and groups connects."""
    ends = units, groups + units.max() + 1
    links = coo_array((np.ones(len(units)), ends), shape=(ends[1].max() + 1,) * 2)
    return np.asarray(connected_components(links, directed=False)[1][units], dtype=np.intp)


def count_distinct(values: NDArray[Any]) -> int:
    return len(np.unique(values))


def finite_or_none(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
