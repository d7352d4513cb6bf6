"""Array types, and the letters that shapes are written in.

F folds, B labellings (the real labels, or permutations of them), K classes (1 for a quantity),
n rows, t test rows, p features, r basis directions, A components.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import isfinite
from typing import Any, overload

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


@dataclass(frozen=True, eq=False)
class Ragged(Sequence[list[int]]):
    """Many short lists of integers, laid end to end."""

    values: Indices
    edges: Indices
    """Where each list starts, and where the last one ends."""

    @staticmethod
    def sized(values: Indices, sizes: Indices) -> "Ragged":
        return Ragged(values, np.concatenate([[0], sizes.cumsum()]))

    @staticmethod
    def of(lists: Sequence[Sequence[int]]) -> "Ragged":
        values = np.fromiter(chain.from_iterable(lists), np.intp)
        return Ragged.sized(values, np.fromiter(map(len, lists), np.intp))

    @staticmethod
    def singly(values: Indices) -> "Ragged":
        return Ragged(values, np.arange(len(values) + 1))

    @staticmethod
    def by_code(codes: Indices) -> "Ragged":
        """`members_of`, for when the codes are many."""
        order = np.argsort(codes, kind="stable")
        return Ragged.sized(order, np.unique(codes, return_counts=True)[1])

    @property
    def sizes(self) -> Indices:
        return np.diff(self.edges)

    @property
    def firsts(self) -> Indices:
        return self.values[self.edges[:-1]]

    @property
    def owners(self) -> Indices:
        """For each value, the list that holds it."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def take(self, chosen: NDArray[Any] | slice) -> "Ragged":
        starts = self.edges[:-1][chosen]
        sizes = self.edges[1:][chosen] - starts
        places = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        return Ragged.sized(self.values[places], sizes)

    def joined(self, groups: "Ragged") -> "Ragged":
        """For each group of these lists, their values in rising order."""
        taken = self.take(groups.values)
        order = np.lexsort((taken.values, np.repeat(groups.owners, taken.sizes)))
        return Ragged(taken.values[order], taken.edges[groups.edges])

    def __len__(self) -> int:
        return len(self.edges) - 1

    @overload
    def __getitem__(self, index: int | np.intp) -> list[int]: ...
    @overload
    def __getitem__(self, index: slice) -> "Ragged": ...
    def __getitem__(self, index: int | np.intp | slice) -> "list[int] | Ragged":
        if isinstance(index, slice):
            return self.take(index)
        return list(self.values[self.edges[:-1][index] : self.edges[1:][index]].tolist())

    def __iter__(self) -> Iterator[list[int]]:
        values = self.values.tolist()
        return (values[start:stop] for start, stop in pairwise(self.edges.tolist()))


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
    if values.dtype.kind == "i" and values.size and 0 <= values.min() <= values.max() < 2**21:
        return int(np.count_nonzero(np.bincount(values.ravel())))  # Codes need no hashing.
    return len(np.unique(values))


def finite_or_none(value: float) -> float | None:
    return float(value) if isfinite(value) else None
