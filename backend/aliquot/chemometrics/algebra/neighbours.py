"""The nearest training rows of each query.

In a large pool, a row's nearest rows are listed once for all folds. A fold only rescales the
features a little, which shrinks no squared distance by more than the smallest squared ratio of
gains. So where the fold's neighbours from the list are nearer than the list's end, shrunk by that
much, no other row can be nearer. The remaining queries are compared with every training row.
"""

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.schemas.request import Scaling

MOST_DISTANCES = 2_000_000
CACHED_VALUES = 100_000
BUNCH = 16
LISTED = 96
LISTED_PER_NEIGHBOUR = 4
FEWEST_ROWS_TO_LIST = 8000
ROUNDING = 1e-9


def _smallest(values: Floats, count: int) -> Indices:
    """(t, count) The columns of each row's smallest values, in no order."""
    n_rows, n_columns = values.shape
    n_bunches = n_columns // BUNCH
    if n_bunches < 8 * count:
        return values.argpartition(count - 1)[:, :count]
    # They lie in the bunches with the smallest minima, and a minimum is far quicker to find.
    minima = values[:, : BUNCH * n_bunches].reshape(n_rows, BUNCH, -1).min(axis=1)
    bunches = minima.argpartition(count)[:, None, : count + 1]
    columns = (bunches + n_bunches * np.arange(BUNCH)[:, None]).reshape(n_rows, -1)
    columns = np.hstack([columns, np.tile(np.arange(BUNCH * n_bunches, n_columns), (n_rows, 1))])
    near = np.take_along_axis(values, columns, axis=1)
    order = near.argpartition(count)[:, : count + 1]
    found: Indices = np.take_along_axis(columns, order, axis=1)
    near = np.take_along_axis(near, order, axis=1)
    # A tie for the last place is settled as in a short row.
    is_tied = near[:, :count].max(axis=1) == near[:, count]
    found[is_tied, :count] = values[is_tied].argpartition(count - 1)[:, :count]
    return found[:, :count]


def nearest(training: Floats, rows: Floats, count: int) -> Indices:
    """(t, count) Training rows, nearest first."""
    half_squares, found = np.vecdot(training, training) / 2, []
    height = min(len(rows), max(1, MOST_DISTANCES // len(training)))
    room = np.empty((height, len(training)))
    for block in gen_batches(len(rows), height):
        # Half the squared distance, less the query's own half square, orders the rows alike.
        remoteness = np.matmul(rows[block], training.T, out=room[: block.stop - block.start])
        np.subtract(half_squares, remoteness, out=remoteness)
        near = np.sort(_smallest(remoteness, count))
        order = np.take_along_axis(remoteness, near, axis=1).argsort(kind="stable")
        found.append(np.take_along_axis(near, order, axis=1))
    return np.vstack(found)


class Shortlists:
    """Each row's nearest rows in the whole pool, found when it is first asked for."""

    def __init__(self, pool: Pool, scaling: Scaling) -> None:
        whole = FoldStack(pool, scaling)
        self._scale, self._rows = whole.scale[0], pool.rows[0] / whole.scale[0]
        self._lists = np.full((whole.n_rows, LISTED), -1, dtype=np.int32)

    def search(
        self, stack: FoldStack, fold: int, rows: Indices, count: int
    ) -> tuple[Indices, Mask]:
        """(t, count) The fold's nearest listed rows, and for which queries they are certain."""
        if len(new := rows[self._lists[rows, 0] < 0]):
            self._lists[new] = nearest(self._rows, self._rows[new], LISTED)
        weights = (stack.gain[fold] * self._scale) ** 2
        ends = self._rows[self._lists[rows, -1]] - self._rows[rows]
        varying = weights[stack.pool.squares[0] > 0]
        reach = np.vecdot(ends, ends) * varying.min(initial=1)
        lists = np.sort(self._lists[rows])
        squares = self._rows**2 @ weights
        distances = np.where(stack.is_training[fold], squares, np.inf)[lists] + squares[rows, None]
        for block in gen_batches(len(rows), max(1, CACHED_VALUES // (LISTED * len(weights)))):
            listed = self._rows.take(lists[block], axis=0)
            distances[block] -= 2 * np.matvec(listed, self._rows[rows[block]] * weights)
        order = distances.argsort(kind="stable")[:, : count + 1]
        last, following = np.take_along_axis(distances, order[:, -2:], axis=1).T
        is_certain = last + ROUNDING * (last + squares[rows]) < np.minimum(reach, following)
        return np.take_along_axis(lists, order[:, :-1], axis=1), is_certain


def has_shortlists(n_rows: int, count: int) -> bool:
    return n_rows >= FEWEST_ROWS_TO_LIST and count * LISTED_PER_NEIGHBOUR <= LISTED


def neighbours(queries: Queries, count: int) -> Indices:
    """(F, count, t) Pool rows, nearest first; -1 past the size of a training fold."""
    stack = queries.stack
    found = np.full((stack.n_folds, count, queries.values.shape[1]), -1)
    for fold in range(stack.n_folds):
        rows, is_open = stack.training_rows(fold), np.ones(found.shape[2], dtype=bool)
        if queries.rows is not None and has_shortlists(len(rows), count):
            lists = stack.pool.once(Shortlists, stack.scaling)
            listed, is_certain = lists.search(stack, fold, queries.rows[fold], count)
            found[fold], is_open = listed.T, ~is_certain
        if is_open.any():
            near = nearest(stack.matrix(fold), queries.scaled[fold, is_open], min(count, len(rows)))
            found[fold][: near.shape[1], is_open] = rows[near.T]
    return found
