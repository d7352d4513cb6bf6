"""The forest and boosting in plain NumPy. The exported script gets this source.

They split as scikit-learn's trees do, but in double precision, and with a rule for equally good
splits that rounding cannot sway. So trees can be grown in a faster way and come out the same.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from aliquot.chemometrics.algebra.growing import CLOSE, MIDWAY, TIE, next_chance
from aliquot.chemometrics.arrays import Floats, Indices, Targets

TREES_PER_DRAW = 96

Times = NDArray[np.uint8]


class PlainTrees(BaseEstimator):  # type: ignore[misc]
    """Trees whose splits most lower the squared error. For 0/1 columns that is Gini's rule."""

    max_depth: int | None
    min_samples_leaf: int
    max_features: str | float

    def n_tried(self, n_features: int) -> int:
        share = self.max_features
        if isinstance(share, str):
            return max(1, int({"sqrt": np.sqrt, "log2": np.log2}[share](n_features)))
        return max(1, int(share * n_features))

    def grow(self, X: Floats, Y: Floats, weights: Floats, chance: int) -> dict[str, Any]:
        """A node has a `value`. Unless it is a leaf, it has a `split`, a `left` and a `right`."""
        root: dict[str, Any] = {}
        features, n_tried = list(range(X.shape[1])), self.n_tried(X.shape[1])
        waiting = [(root, np.flatnonzero(weights), 0)]
        while waiting:
            node, rows, depth = waiting.pop()
            own, weight = Y[rows], weights[rows]
            node["value"] = weight @ own / weight.sum()
            error = (weight @ (own - node["value"]) ** 2).sum()
            is_pure = error <= TIE**2 * (weight @ own**2).sum()
            if is_pure or depth == self.max_depth or len(rows) < 2 * self.min_samples_leaf:
                continue
            residuals, first = weight[:, None] * (own - node["value"]), 0
            # Further features are drawn only while none of them can be split.
            for last in range(n_tried, len(features) + 1):
                for place in range(first, last):
                    chance = next_chance(chance)
                    other = place + (chance * (len(features) - place) >> 32)
                    features[place], features[other] = features[other], features[place]
                tried, first = features[first:last], last
                if found := self.split(X.T[tried][:, rows], residuals, weight, error):
                    node.update(split=(tried[found[0]], found[1]), left={}, right={})
                    goes_left = X[rows, tried[found[0]]] <= found[1]
                    waiting.append((node["right"], rows[~goes_left], depth + 1))
                    waiting.append((node["left"], rows[goes_left], depth + 1))
                    break
        return root

    def split(
        self, columns: Floats, residuals: Floats, weight: Floats, error: float
    ) -> tuple[int, float] | None:
        """The column and threshold of the first split that is as good as any."""
        order, values = columns.argsort()[:, :-1], np.sort(columns)
        low, high = values[:, :-1], values[:, 1:]
        sums, left, total = residuals[order].cumsum(1), weight[order].cumsum(1), weight.sum()
        gains = np.vecdot(sums, sums) * total / (left * (total - left))
        gains[high - low <= CLOSE * (1 + abs(low))] = -np.inf
        gains[:, : self.min_samples_leaf - 1] = -np.inf
        gains[:, len(weight) - self.min_samples_leaf :] = -np.inf
        if (best := gains.max()) < 0:
            return None
        at = divmod(int((gains >= best - TIE * error).argmax()), low.shape[1])
        return at[0], low[at] + MIDWAY * (high[at] - low[at])

    @staticmethod
    def answers(tree: dict[str, Any], X: Floats) -> Floats:
        found, waiting = np.empty((len(X), len(tree["value"]))), [(tree, np.arange(len(X)))]
        while waiting:
            node, rows = waiting.pop()
            if "split" not in node:
                found[rows] = node["value"]
            elif len(rows):
                goes_left = X[rows, node["split"][0]] <= node["split"][1]
                waiting += [(node["left"], rows[goes_left]), (node["right"], rows[~goes_left])]
        return found


class SampleForest(ClassifierMixin, PlainTrees):  # type: ignore[misc]
    """Each tree draws each sample, with all its rows, a Poisson number of times with mean 1.

    Samples are numbered from 0. Trees that would draw the first number that the training rows
    lack are passed over. That changes no odds, and gives the forests that each leave out one
    sample most of their trees in common.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: str | float = "sqrt",
        random_state: int = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def all_draws(self, groups: Indices) -> Iterator[tuple[Times, Indices]]:
        """For batch after batch of trees: how often each draws each sample, and their seeds."""
        for batch in count():
            chance = np.random.default_rng([self.random_state, batch])
            seeds = chance.integers(2**32, size=TREES_PER_DRAW)
            times = np.empty((groups.max() + 2, TREES_PER_DRAW), dtype=np.uint8)
            # In blocks, since the numbers come eight times as large as they are kept.
            for block in np.array_split(times, len(times) // 4096 + 1):
                block[:] = chance.poisson(size=block.shape)
            draws_any = times[groups].any(axis=0)
            yield times.T[draws_any], seeds[draws_any]

    def draws(self, groups: Indices) -> tuple[Times, Indices]:
        """Those of this forest's trees."""
        absent = np.bincount(groups, minlength=groups.max() + 2).argmin()
        batches, times, seeds = self.all_draws(groups), [], np.empty(0, dtype=np.int64)
        while len(seeds) < self.n_estimators:
            more_times, more_seeds = next(batches)
            is_usable = more_times[:, absent] == 0
            times.append(more_times[is_usable])
            seeds = np.append(seeds, more_seeds[is_usable])
        return np.vstack(times)[: self.n_estimators], seeds[: self.n_estimators]

    def fit(self, X: Floats, y: Targets, groups: Indices | None = None) -> Self:
        groups = np.arange(len(y)) if groups is None else np.asarray(groups)
        self.classes_ = np.unique(y)
        X, Y = np.asarray(X), 1.0 * (np.asarray(y)[:, None] == self.classes_)
        self.trees_ = [
            self.grow(X, Y, 1.0 * times[groups], int(seed))
            for times, seed in zip(*self.draws(groups), strict=True)
        ]
        return self

    def predict_proba(self, X: Floats) -> Floats:
        votes = sum(self.answers(tree, np.asarray(X)) for tree in self.trees_)
        return np.asarray(votes / self.n_estimators)

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


class BoostedTrees(RegressorMixin, PlainTrees):  # type: ignore[misc]
    """From the mean, each tree adds a share of its fit to what is still unexplained."""

    def __init__(
        self,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int | None = 3,
        min_samples_leaf: int = 1,
        max_features: str | float = 1.0,
        random_state: int = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def seeds(self) -> Indices:
        return np.random.default_rng(self.random_state).integers(2**32, size=self.n_estimators)

    def fit(self, X: Floats, y: Floats) -> Self:
        self.mean_, self.trees_ = np.mean(y), []
        X, residuals = np.asarray(X), np.asarray(y)[:, None] - self.mean_
        for seed in self.seeds():
            self.trees_.append(self.grow(X, residuals, np.ones(len(X)), int(seed)))
            residuals -= self.learning_rate * self.answers(self.trees_[-1], X)
        return self

    def predict(self, X: Floats) -> Floats:
        steps = sum(self.answers(tree, np.asarray(X))[:, 0] for tree in self.trees_)
        return np.asarray(self.mean_ + self.learning_rate * steps)
