"""What the measurements say about rows that may be replicates. Distances are taken on ranks."""

from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Indices = NDArray[np.intp]

MOST_ROWS = 800
MOST_FEATURES = 128
CLEAR, HINT, SUGGESTIVE = -log(0.002), -log(0.02), -log(0.05)
"""Of `Evidence.surprise`. Its bound is several times the p-value."""


def examined(rows: Indices) -> Indices:
    """Of many rows: the first, whose replicates lie beside them, and a draw from all the rest."""
    if len(rows) <= MOST_ROWS:
        return rows
    half = MOST_ROWS // 2
    drawn = np.random.default_rng(0).choice(rows[half:], half, replace=False)
    return np.concatenate([rows[:half], np.sort(drawn)])


def spread_evenly(n: int, most: int) -> Indices:
    return np.linspace(0, n - 1, min(n, most)).astype(np.intp)


def ranks(features: NDArray[np.float64], rows: Indices) -> NDArray[np.float64]:
    """Shape (rows, at most MOST_FEATURES), centred. A missing value gets the middle rank."""
    columns = spread_evenly(features.shape[1], MOST_FEATURES)
    ranked = pd.DataFrame(features[np.ix_(rows, columns)]).rank()
    return np.array((ranked - ranked.mean()).fillna(0))


@dataclass(frozen=True)
class Evidence:
    share: float = 0
    """Of the rows that have a replicate, those whose nearest neighbour is one."""
    chance: float = 0
    surprise: float = 0
    """Minus the logarithm of an upper bound on the p-value."""


class Likeness:
    def __init__(self, features: NDArray[np.float64], rows: Indices) -> None:
        self._features, self._rows = features, rows

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Squared. Ties fall at random, since the row above must not be favoured."""
        values = ranks(self._features, self._rows)
        values += np.random.default_rng(0).uniform(0, 1e-3, values.shape)
        lengths = np.einsum("ij,ij->i", values, values)
        return np.asarray(lengths[:, None] + lengths - 2 * values @ values.T)

    def step_ratio(self, blocks: Indices, classes: Indices) -> float:
        """The usual step from a row to the next inside a block, over a small one between blocks."""
        steps = np.diagonal(self.distances, 1)
        is_step = (np.diff(self._rows) == 1) & (np.diff(classes) == 0)
        inside, across = (steps[is_step & ((np.diff(blocks) == 0) == each)] for each in (1, 0))
        if not len(inside):
            return 1
        if not len(across):  # The class changes at every border, so no series runs on.
            return 0
        return float(np.median(inside) / np.quantile(across, 0.25))


class Neighbours:
    """Each sample's nearest other sample of its class, judged by its first row."""

    def __init__(self, likeness: Likeness, samples: Indices, classes: Indices) -> None:
        self._likeness, self._samples = likeness, samples
        self._firsts = np.unique(samples, return_index=True)[1]
        self._classes = classes[self._firsts]

    @cached_property
    def _nearest(self) -> Indices:
        distances = self._likeness.distances[np.ix_(self._firsts, self._firsts)]
        distances[self._classes[:, None] != self._classes] = np.inf
        np.fill_diagonal(distances, np.inf)
        return np.asarray(distances.argmin(axis=1))

    def weigh(self, groups: Indices) -> Evidence:
        """Whether neighbours share a group more often than if groups were dealt at random."""
        groups, classes = groups[self._firsts], self._classes
        _, cells, sizes = np.unique(
            groups * (classes.max() + 1) + classes, return_inverse=True, return_counts=True
        )
        chances = (sizes[cells] - 1) / np.maximum(1, np.bincount(classes)[classes] - 1)
        is_open = (chances > 0) & (chances < 1)
        if not is_open.any():
            return Evidence()
        nearest, own = self._nearest, np.arange(len(groups))
        hits = groups[nearest] == groups
        # Two rows that are each other's neighbour are one piece of evidence.
        counted = is_open & ((nearest[nearest] != own) | (own < nearest) | ~is_open[nearest])
        share, chance = float(hits[counted].mean()), float(chances[counted].mean())
        surprise = counted.sum() * _divergence(share, chance) if share > chance else 0
        return Evidence(float(hits[is_open].mean()), float(chances[is_open].mean()), surprise)


def _divergence(share: float, chance: float) -> float:
    """Kullback-Leibler, the exponent of Chernoff's bound on a binomial tail."""
    pairs = ((share, chance), (1 - share, 1 - chance))
    return float(sum(seen * np.log(seen / expected) for seen, expected in pairs if seen))
