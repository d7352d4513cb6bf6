"""Random forest classification.

The trees that did not draw a sample are a forest trained without it. So where folds leave out one
sample each, about three times a forest's trees serve them all. Scaling moves a tree's thresholds
with the values, so these trees can be grown on the pool as it is scaled for the final model.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from aliquot.chemometrics.algebra.ensembles import add_leaves, join_trees
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Floats, Indices, Targets, divide
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.methods.adapter import training_matrix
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
    Value,
    absolute,
)
from aliquot.chemometrics.methods.tree_reference import SampleForest
from aliquot.chemometrics.methods.trees import (
    DEPTH,
    LEAF,
    SPLIT_FEATURES,
    TREES,
    GrownTrees,
    OwnTrees,
    TreeMethod,
    grower,
    sum_leaves,
)
from aliquot.chemometrics.schemas.request import Scaling

MOST_VOTES = 4_000_000
SHARED_FORESTS = 3.2
"""How many forests' worth of trees it takes until enough lack each sample."""

DRAW = Parameter(
    name="draw",
    label="Drawn for each tree",
    help="Samples keeps replicates together. Rows draws each on its own, and is slower.",
    kind="choice",
    choices=["samples", "rows"],
    phrases={
        "samples": "whole samples drawn for each tree (Poisson bootstrap)",
        "rows": "rows drawn for each tree",
    },
)


class GrownForest(GrownTrees):
    def __init__(
        self, plan: SampleForest, stack: FoldStack, fold: int, y: Targets, groups: Indices
    ) -> None:
        rows, classes = stack.training_rows(fold), np.zeros(stack.n_rows, dtype=np.intp)
        self.classes_, classes[rows] = np.unique(y, return_inverse=True)
        draws = np.zeros((plan.n_estimators, stack.n_rows), dtype=np.uint8)
        times, seeds = plan.draws(groups)
        draws[:, rows] = times[:, groups]
        trees = grower(plan, stack, fold).forest(classes, len(self.classes_), draws, seeds)
        super().__init__(trees, stack.n_features)

    def predict_proba(self, X: Floats) -> Floats:
        return self.sums(X, len(self.classes_)) / len(self.trees["roots"])

    def merits(self) -> Floats:
        """Every tree counts the same."""
        merits, roots = super().merits(), self.trees["roots"]
        totals = np.add.reduceat(merits, roots)
        return divide(merits, np.repeat(totals, np.diff(roots, append=len(merits))))


class SharedTrees:
    """Each row's votes from the forest that lacks its sample. The trees are not kept."""

    def __init__(self, pool: Pool, scaling: Scaling) -> None:
        self._stack = FoldStack(pool, scaling)
        self._known: dict[Hashable, Floats] = {}

    def votes(self, forest: SampleForest, y: Targets, samples: Indices, n_classes: int) -> Floats:
        key = (*vars(forest).values(), y.tobytes())
        if key not in self._known:
            if len(self._known) * len(y) * n_classes > MOST_VOTES:
                self._known.clear()
            self._known[key] = self._count(forest, y, samples, n_classes)
        return self._known[key]

    def _count(self, forest: SampleForest, y: Targets, samples: Indices, n_classes: int) -> Floats:
        votes, wanted = np.zeros((len(y), n_classes)), np.full(len(y), forest.n_estimators)
        rows, batches = self._stack.once(training_matrix, 0), forest.all_draws(samples)
        while wanted.any():
            times, seeds = next(batches)
            is_left_out = (draws := times[:, samples]) == 0
            counted = is_left_out & (is_left_out.cumsum(axis=0) <= wanted)
            if (is_needed := counted.any(axis=1)).any():
                grown = grower(forest, self._stack, 0).forest(
                    y, n_classes, draws[is_needed], seeds[is_needed]
                )
                add_leaves(join_trees(list(grown)), rows, votes, counted[is_needed])
                wanted -= counted.sum(axis=0)
        return votes / forest.n_estimators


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
        return OwnTrees(self._method, self._stack, self._labels, self._path, self._seed)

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
    ensemble, plain, seconds_per_tree = RandomForestClassifier, SampleForest, 7e-4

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

    def is_library(self, settings: Mapping[str, Value]) -> bool:
        return settings["draw"] == "rows"

    def grow(
        self, plan: SampleForest, stack: FoldStack, fold: int, y: Targets, groups: Indices
    ) -> GrownTrees:
        return GrownForest(plan, stack, fold, y, groups)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        is_alone = stack.n_folds == labels.n_labellings == 1 and not self.is_library(path[0])
        if is_alone and _lacks_one_sample(stack, labels.groups):
            return ForestLessOneSample(self, stack, labels, path, seed)
        return super().fit(stack, labels, path, seed)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        cost = super().cost(shape, path)
        if self.is_library(path[0]) or not shape.n_sharing:
            return cost
        share = SHARED_FORESTS / shape.n_sharing
        return replace(cost, per_labelling=1e-4 + share * cost.per_labelling)

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        return sum_leaves(saved, rows) / len(saved["roots"]), None
