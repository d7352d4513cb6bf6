"""Ensembles of trees as flat arrays: growing them on a fold, and reading their leaves.

The arrays are those of a stored model, and reading them needs no compiled code.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.growing import LEAF_CHILD, Rows, grow_trees
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Floats, Indices, Mask

MOST_PATHS = 1_000_000
"""Pairs of a row and a tree that are handled at once."""


def _sorted(pool: Pool, index: int) -> tuple[Floats, Rows, Rows]:
    """The values, and for each feature (p, n) the rows in its order and the rank of each."""
    values = np.require(pool.values[index], float, ["C", "W"])
    order, ranks = np.empty((2, *values.T.shape), dtype=np.uint32)
    for block in gen_batches(len(order), max(1, MOST_PATHS // len(values))):
        order[block] = np.ascontiguousarray(values.T[block]).argsort()
        np.put_along_axis(ranks[block], order[block], np.arange(len(values)), axis=1)
    return values, order, ranks


def deals_lines(n_tried: float, n_features: int) -> bool:
    """Whether keeping every feature in order is quicker than sorting those that are tried."""
    return 4 * n_tried > n_features


@dataclass(frozen=True)
class Grower:
    """Grows trees on rows of a pool, with thresholds in the scale of one fold."""

    stack: FoldStack
    fold: int
    max_depth: int | None
    fewest_rows: int
    n_tried: int

    def forest(
        self, classes: Indices, n_classes: int, draws: NDArray[np.uint8], seeds: Indices
    ) -> Iterator[Saved]:
        """In batches. `draws` (trees, n) says how often each tree draws each row of the pool."""
        labels = classes.astype(np.uint32), np.empty(0), 0.0
        for batch in self._batches(len(seeds), len(classes)):
            yield self._grow(labels, n_classes, np.ascontiguousarray(draws[batch]), seeds[batch])

    def boost(self, residuals: Floats, rate: float, seeds: Indices) -> Iterator[Saved]:
        labels = np.empty(0, dtype=np.uint32), residuals.astype(float), float(rate)
        draws = self.stack.is_training[None, self.fold].astype(np.uint8)
        for batch in self._batches(len(seeds), self._most_leaves):
            yield self._grow(labels, 1, draws, seeds[batch])

    @property
    def _most_leaves(self) -> int:
        return int(min(self.stack.n_rows, 2 ** (self.max_depth or 64)))

    def _batches(self, n_trees: int, size: int) -> Iterator[slice]:
        yield from gen_batches(n_trees, max(1, MOST_PATHS // size))

    def _grow(
        self,
        labels: tuple[Rows, Floats, float],
        width: int,
        draws: NDArray[np.uint8],
        seeds: Indices,
    ) -> Saved:
        stack, fold, pool = self.stack, self.fold, self.stack.pool
        values, order, ranks = pool.once(_sorted, fold % len(pool.values))
        centres = stack.mean[fold] - stack.offset[fold]
        table = values, centres, np.ascontiguousarray(stack.gain[fold]), order, ranks
        n, p = values.shape
        room = (
            np.empty((3, p * deals_lines(self.n_tried, p) + 2, n), dtype=np.uint32),
            np.empty(p, dtype=np.int64),
            np.empty((n + 1, 4), dtype=np.int64),
            np.zeros((2, width), dtype=np.int64),
            np.zeros(n // 64 + 1, dtype=np.uint64),
            np.empty(n, dtype=np.uint8),
            np.empty((2, n)),
        )
        most = 2 * len(seeds) * self._most_leaves
        most_values = len(seeds) * min(n, width * self._most_leaves)
        nodes: Saved = {
            "roots": np.empty(len(seeds), dtype=np.int64),
            "children": np.empty((most, 2), dtype=np.int32),
            "features": np.empty(most, dtype=np.int32),
            "thresholds": np.empty(most),
            "merits": np.empty(most),
            "starts": np.zeros(most + 1, dtype=np.int32),
            "classes": np.empty(most_values, dtype=np.int32),
            "values": np.empty(most_values),
        }
        limits = self.max_depth or n, self.fewest_rows, self.n_tried
        size = grow_trees(table, labels, draws, seeds, limits, room, tuple(nodes.values()))
        n_values = nodes["starts"][size]
        sizes = {"roots": None, "starts": size + 1, "classes": n_values, "values": n_values}
        return {name: each[: sizes.get(name, size)].copy() for name, each in nodes.items()}


def join_trees(batches: list[Saved]) -> Saved:
    if len(batches) == 1:
        return batches[0]
    joined = {name: np.concatenate([each[name] for each in batches]) for name in batches[0]}
    before = np.cumsum([0] + [len(each["features"]) for each in batches])
    roots = [each["roots"] + first for each, first in zip(batches, before, strict=False)]
    counts = np.concatenate([[0], *(np.diff(each["starts"]) for each in batches)])
    return joined | {"roots": np.concatenate(roots), "starts": counts.cumsum(dtype=np.int32)}


def _find_leaves(trees: Saved, values: Floats, rows: Indices, roots: Indices) -> Indices:
    """Where each of these rows ends in the tree of its root."""
    children, features, thresholds = (
        trees["children"].ravel(),
        trees["features"],
        trees["thresholds"],
    )
    cells, leaves = values.ravel(), roots.copy()
    at, paths, firsts = roots, np.arange(len(roots)), rows * values.shape[1]
    while len(paths):
        # Leaves of scikit-learn's trees have a negative feature.
        goes_right = cells.take(firsts + features[at], mode="clip") > thresholds[at]
        step = children[2 * at + goes_right]
        if len(under_way := np.flatnonzero(step != LEAF_CHILD)) < len(paths):
            leaves[paths] = at
            paths, firsts, roots, step = (each[under_way] for each in (paths, firsts, roots, step))
        at = roots + step
    return leaves


def add_leaves(trees: Saved, values: Floats, sums: Floats, counted: Mask | None = None) -> Floats:
    """Adds to `sums` (t, K) what the trees say of the rows, or those `counted` (trees, t) do.

    They are added tree by tree, as scikit-learn does, so that ties stay ties.
    """
    roots, starts = trees["roots"], trees["starts"]
    for block in gen_batches(len(values), max(1, MOST_PATHS // 16 // len(roots))):
        own = np.ascontiguousarray(values[block])
        pairs = np.ones((len(roots), len(own)), bool) if counted is None else counted[:, block]
        tree, rows = pairs.nonzero()
        leaves = _find_leaves(trees, own, rows, roots[tree])
        counts = starts[leaves + 1] - starts[leaves]
        held = np.repeat(starts[leaves + 1] - counts.cumsum(), counts) + np.arange(counts.sum())
        cells = np.repeat(rows, counts) * sums.shape[1] + trees["classes"][held]
        np.add.at(sums[block].reshape(-1), cells, trees["values"][held])
    return sums
