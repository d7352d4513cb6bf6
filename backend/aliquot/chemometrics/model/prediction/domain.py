"""Whether a row is like the training samples, with a limit that is set on held-out ones.

A row has four distances. The first three use every processed feature, selected or not: its
residual from the principal components, its distance within them, and that to the nearest training
row. The fourth is its distance along the model's own axes. Training rows lie unnaturally close to
a model of themselves, so each is measured by a model without its sample. The four limits then
stand equally far into their distances' tails, at the point where 95% of those rows pass them all.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.utils import gen_batches
from sklearn.utils.extmath import randomized_svd

from aliquot.chemometrics.algebra.axes import principal_axes
from aliquot.chemometrics.algebra.stack import Queries
from aliquot.chemometrics.arrays import Floats, Indices, count_distinct, members_of
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import Split, deal
from aliquot.chemometrics.model.prediction.bounds import upper_bound
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.prediction import Reason
from aliquot.chemometrics.validation.fitted import Fitted
from aliquot.errors import InputError

DISTANCES: tuple[Reason, ...] = ("new_pattern", "extreme", "no_neighbour", "extreme")
MOST_COMPONENTS = 10
FOLDS = range(5, 21)
BUDGET_SECONDS = 3
ENOUGH_SAMPLES = 400
"""Held-out samples, where folds are slow. They fix the share that passes to about one point."""
FEWEST_BATCHES = 5
GROSS = 10
"""A training row this many spreads past the median is no ordinary one, and sets no limit."""
LARGEST_EXACT = 600
"""On larger tables approximate components do as well, since the limits are set with them."""
ROUNDING = 1e-6
_BLOCK_ELEMENTS = 4_000_000


class Whitening:
    """Mahalanobis distance along some axes. One on which the rows do not vary is ignored."""

    def __init__(self, directions: Floats, rows: Floats) -> None:
        _, singular, turn = np.linalg.svd(rows @ directions.T, full_matrices=False)
        varies = singular > ROUNDING * singular.max(initial=0)
        spreads = singular[varies, None] / np.sqrt(len(rows))
        self._directions = turn[varies] @ directions / spreads

    def distance(self, rows: Floats) -> Floats:
        return np.asarray(np.linalg.norm(rows @ self._directions.T, axis=1))


class Ruler:
    """Measures rows against the training rows of one fitted model."""

    def __init__(self, fitted: Fitted, n_components: int) -> None:
        training = fitted.unselected()
        self._fitted, self._rows = fitted, training.scaled[0]
        self._squares = np.vecdot(self._rows, self._rows)
        self._components: Floats
        if min(len(fitted.study.data), training.stack.n_features) > LARGEST_EXACT:
            self._components = randomized_svd(self._rows, n_components, n_iter=3, random_state=0)[2]
        else:
            self._components = principal_axes(training.stack, n_components).directions
        self._plane = Whitening(self._components, self._rows)
        self._model_plane = Whitening(fitted.axes.directions, fitted.selected(training).scaled[0])
        self._floor = ROUNDING * np.sqrt(training.stack.total_variance[0])

    def measure(self, unselected: Queries) -> Floats:
        """(rows, 4) In the order of `DISTANCES`."""
        size = max(1, _BLOCK_ELEMENTS // max(self._rows.shape))
        blocks = gen_batches(unselected.values.shape[1], size)
        parts = (Queries(unselected.stack, unselected.values[:, block]) for block in blocks)
        return np.vstack([self._measure(part, is_training=False) for part in parts])

    def measure_training(self) -> Floats:
        """The same for the training rows, each of which is its own nearest."""
        return self._measure(self._fitted.unselected(), is_training=True)

    def _measure(self, unselected: Queries, is_training: bool) -> Floats:
        rows = unselected.scaled[0]
        residuals = rows @ self._components.T @ self._components
        residuals -= rows
        nearest = np.zeros(len(rows))
        if not is_training:
            squares = euclidean_distances(
                rows, self._rows, Y_norm_squared=self._squares, squared=True
            )
            nearest = np.sqrt(squares.min(axis=1))
        return np.column_stack(
            [
                np.sqrt(np.vecdot(residuals, residuals)) + self._floor,
                self._plane.distance(rows) + ROUNDING,
                nearest + self._floor,
                self._model_plane.distance(self._fitted.selected(unselected).scaled[0]) + ROUNDING,
            ]
        )


def _measure_unseen(model: StoredModel, test: Indices, n_components: int) -> Floats:
    """These training rows' distances from a model without them, which is freed on return."""
    fold = model.axes_without(Split(len(model.data), test, test), model.result.model.params)
    return Ruler(fold, n_components).measure(fold.unselected(model.data.signals.take(test)))


class Domain:
    def __init__(self, model: StoredModel, progress: Callable[[float], None]) -> None:
        units = _units(model.data)
        most = min(count_distinct(units) // 3, model.study.material.n_features // 2)
        n_components = int(np.clip(most, 1, MOST_COMPONENTS))
        tests, measured = _held_out(model, units), {}
        for done, test in enumerate(tests):
            progress(done / len(tests))
            # The one fold that holds out all the spread within the classes has no model.
            with suppress(InputError):
                measured[done] = _measure_unseen(model, test, n_components)
        if not measured:
            raise InputError("There are too few training samples to judge new ones by.")
        self._ruler = Ruler(model.fitted, n_components)
        rows = np.concatenate([tests[fold] for fold in measured])
        self._calibrate(np.vstack(list(measured.values())), rows, model)

    def _calibrate(self, distances: Floats, rows: Indices, model: StoredModel) -> None:
        median, upper = np.quantile(distances, [0.5, 0.84], axis=0)
        spread = np.maximum(upper - median, 0.01 * median)
        # On wide tables new rows fall nearer the centre of the axes than those that set them.
        # A row that is no further out than the training rows themselves is not extreme.
        own = self._ruler.measure_training()
        is_gross = (distances >= np.maximum(median + GROSS * spread, 2 * np.median(own, 0))).any(1)
        floor = np.quantile(np.delete(own, rows[is_gross], axis=0), 0.99, axis=0)
        floor = np.where(np.array(DISTANCES) == "extreme", 1.1 * floor, 0)

        distances, self._samples = distances[~is_gross], model.data.samples[rows[~is_gross]]
        depths = np.where(distances > floor, (distances - median) / spread, -np.inf).max(axis=1)
        depth = max(0, upper_bound(depths, self._samples))
        self._limits = np.maximum(median + depth * spread, floor)
        self._held_out = (distances / self._limits).max(axis=1)
        self.n_samples = count_distinct(self._samples)

    def ratios(self, unselected: Queries) -> Floats:
        """(rows, 4) Each distance over its limit. A row's own distance is the largest."""
        return np.asarray(self._ruler.measure(unselected) / self._limits)

    def sample_limit(self, n_replicates: int) -> float:
        """For the mean distance of so many replicates, which scatters less than that of one."""
        if n_replicates == 1:
            return 1.0
        sets = [
            each
            for rows in members_of(self._samples)
            for each in np.array_split(rows, -(-len(rows) // n_replicates))
        ]
        means = np.array([self._held_out[rows].mean() for rows in sets])
        return upper_bound(means, self._samples[[rows[0] for rows in sets]])


def _units(data: Dataset) -> Indices:
    """What is held out whole: whatever a new row will not share with the training rows."""
    if data.each_class_is_one_sample or data.n_samples < 3:
        return np.arange(len(data))
    return data.groups if data.n_groups >= FEWEST_BATCHES else data.samples


def _held_out(model: StoredModel, units: Indices) -> list[Indices]:
    data, affordable = model.data, int(BUDGET_SECONDS / model.fold_seconds)
    n_folds = int(np.clip(affordable, FOLDS[0], FOLDS[-1]))
    tests = deal(units, data.y if data.classes else None, n_folds)
    needed = int(np.ceil(len(tests) * ENOUGH_SAMPLES / count_distinct(units)))
    # Finding every held-out row's nearest neighbour outweighs the fits on a tall table.
    searching = len(tests[0]) * len(data) * (5e-9 + 5e-11 * model.study.material.n_features)
    return tests[: max(needed, int(BUDGET_SECONDS / (model.fold_seconds + searching)))]
