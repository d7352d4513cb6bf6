"""Random forest classification.

The trees that did not draw a sample are a forest trained without it. So where folds leave out one
sample each, about three times a forest's trees serve them all. Scaling moves a tree's thresholds
with the values, so these trees can be grown on the pool as it is scaled for the final model.
"""

import warnings
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.methods.adapter import EstimatorModel, training_matrix, unchecked
from aliquot.chemometrics.methods.base import (
    Answers,
    Cost,
    Grids,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
    absolute,
    integers,
)
from aliquot.chemometrics.methods.sample_forest import SampleForest
from aliquot.chemometrics.methods.trees import (
    DEPTH,
    LEAF,
    SPLIT_FEATURES,
    TREES,
    TreeMethod,
    spelled,
    sum_leaves,
)
from aliquot.chemometrics.schemas.dialog import Setting
from aliquot.chemometrics.schemas.request import Scaling

MOST_VOTES = 4_000_000
SHARED_FORESTS = 3.2
"""How many forests' worth of trees it takes until enough lack each sample."""

DRAW = Parameter(
    Setting(
        name="draw",
        label="Drawn for each tree",
        help="Samples keeps replicates together. Rows draws each on its own, and is slower.",
        kind="choice",
        choices=["samples", "rows"],
    ),
    phrases={
        "samples": "whole samples drawn for each tree (Poisson bootstrap)",
        "rows": "rows drawn for each tree",
    },
)


class SharedTrees:
    """Each row's votes from the forest that lacks its sample. The trees are not kept."""

    def __init__(self, pool: Pool, scaling: Scaling) -> None:
        matrix = training_matrix(FoldStack(pool, scaling), 0)
        self._rows, self._nudges = matrix.astype(np.float32), SampleForest.nudges(matrix)
        self._known: dict[Hashable, Floats] = {}

    def votes(self, forest: SampleForest, y: Targets, samples: Indices, n_classes: int) -> Floats:
        key = (*vars(forest).values(), y.tobytes())
        if key not in self._known:
            if len(self._known) * len(y) * n_classes > MOST_VOTES:
                self._known.clear()
            with unchecked(), warnings.catch_warnings(action="ignore", category=UserWarning):
                self._known[key] = self._count(forest, y, samples, n_classes)
        return self._known[key]

    def _count(self, forest: SampleForest, y: Targets, samples: Indices, n_classes: int) -> Floats:
        votes, wanted = np.zeros((len(y), n_classes)), np.full(len(y), forest.n_estimators)
        draws = forest.draws(samples)
        while wanted.any():
            times, chance = next(draws)
            if len(rows := np.flatnonzero((times[samples] == 0) & (wanted > 0))):
                tree = forest.grow(self._rows, y, times[samples], chance, self._nudges)
                votes[rows[:, None], tree.classes_] += tree.tree_.predict(self._rows[rows])
                wanted[rows] -= 1
        return votes / forest.n_estimators


class OwnForests(EstimatorModel):
    def _fit_one(self, fold: int, y: Floats, params: Parameters, seed: int) -> Estimator:
        forest, rows = self._method.estimator(params, seed), self._stack.training_rows(fold)
        return forest.fit(self._stack.once(training_matrix, fold), y, self._labels.groups[rows])


class ForestLessOneSample(Model):
    """For one fold and labelling. It grows no trees of its own to predict the left-out rows."""

    def __init__(
        self,
        method: "RandomForest",
        stack: FoldStack,
        labels: Labels,
        path: Sequence[Settings],
        seed: int,
    ) -> None:
        self._method, self._stack, self._labels = method, stack, labels
        self._path, self._seed = path, seed

    @cached_property
    def _own(self) -> Model:
        return OwnForests(self._method, self._stack, self._labels, self._path, self._seed)

    def predict(self, queries: Queries) -> Iterator[Output]:
        if queries.rows is None:
            yield from self._own.predict(queries)
            return
        stack, labels, y = self._stack, self._labels, self._labels.values[0, 0]
        trees = stack.pool.once(SharedTrees, stack.scaling)
        is_trained = np.bincount(labels.training(stack, 0, 0), minlength=labels.n_classes) > 0
        for settings in self._path:
            forest = self._method.estimator(absolute(settings, 1, y), self._seed)
            votes = trees.votes(forest, y, labels.groups, labels.n_classes)[queries.rows[0]]
            yield Output(np.where(is_trained, votes, -np.inf).T[None, None])


def _lacks_one_sample(stack: FoldStack, samples: Indices) -> bool:
    is_left_out = stack.is_training[0] == 0
    return bool(is_left_out.any()) and np.array_equal(
        is_left_out, samples == samples[is_left_out.argmax()]
    )


class RandomForest(TreeMethod):
    name = "random_forest"
    label = "Random forest"
    help = "Many decision trees vote. Needs no scaling and copes with odd features."
    sentence = "a random forest"
    task = "classification"
    score_kind = "votes"
    parameters = (TREES, DEPTH, LEAF, SPLIT_FEATURES, DRAW)
    ensemble, seconds_per_tree, levels = RandomForestClassifier, 7e-4, 4

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {
            "n_estimators": [100],
            "max_depth": ["unlimited"],
            "min_samples_leaf": [1],
            "max_features": ["sqrt"],
            "draw": ["samples"],
        }

    def groups(self, data: Dataset) -> Indices:
        if data.each_class_is_one_sample:  # To pass over a sample would be to lose its class.
            return np.arange(len(data))
        return np.unique(data.samples, return_inverse=True)[1]

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        own = spelled(params)
        ensemble = self.ensemble if own.pop("draw") == "rows" else SampleForest
        return ensemble(**own, random_state=seed)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        if path[0]["draw"] == "rows":
            return super().fit(stack, labels, path, seed)
        if stack.n_folds == labels.n_labellings == 1 and _lacks_one_sample(stack, labels.groups):
            return ForestLessOneSample(self, stack, labels, path, seed)
        return OwnForests(self, stack, labels, path, seed)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        cost = super().cost(shape, path)
        if path[0]["draw"] == "rows":
            return cost
        # scikit-learn's own forest spends this long on copying and checking each tree.
        seconds = cost.per_labelling - 4e-4 * sum(integers(path, "n_estimators"))
        share = SHARED_FORESTS / shape.n_sharing if shape.n_sharing else 1
        return replace(cost, per_labelling=share * seconds)

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        return sum_leaves(saved, rows) / len(saved["roots"]), None
