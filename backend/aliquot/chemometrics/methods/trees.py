"""What ensembles of decision trees share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from math import log2, sqrt
from typing import Any

import numpy as np

from aliquot.chemometrics.algebra.ensembles import Grower, add_leaves, deals_lines, join_trees
from aliquot.chemometrics.algebra.growing import LEAF_CHILD
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets, divide
from aliquot.chemometrics.methods.adapter import EstimatorMethod, EstimatorModel
from aliquot.chemometrics.methods.base import (
    Cost,
    Model,
    Parameter,
    Parameters,
    Settings,
    Shape,
    Value,
    number,
)
from aliquot.chemometrics.methods.tree_reference import PlainTrees

OWN_SETTINGS = ("draw", "grower")

TREES = Parameter(
    name="n_estimators", label="Trees", kind="integer", minimum=1, maximum=5000, tunable=True
)
DEPTH = Parameter(
    name="max_depth",
    label="Greatest depth",
    help="How many questions a tree may ask in a row.",
    kind="integer",
    choices=["unlimited"],
    minimum=1,
    maximum=100,
    tunable=True,
)
LEAF = Parameter(
    name="min_samples_leaf",
    label="Fewest rows in a leaf",
    kind="integer",
    minimum=1,
    maximum=10_000,
    tunable=True,
    larger_is_simpler=True,
)
SPLIT_FEATURES = Parameter(
    name="max_features",
    label="Features tried per split (share)",
    help="1 is all features. Or the square root or logarithm of their number.",
    kind="number",
    choices=["sqrt", "log2"],
    minimum=0,
    maximum=1,
    tunable=True,
    positive=True,
    phrases={
        "1": "all features tried per split",
        "sqrt": "the square root of the number of features tried per split",
        "log2": "the base-2 logarithm of the number of features tried per split",
    },
)


def sum_leaves(saved: Saved, rows: Floats) -> Floats:
    """(t, K) For a stored model. scikit-learn's trees compare in single precision."""
    values = (rows + saved["offset"]).astype(float if "is_double" in saved else np.float32)
    return add_leaves(saved, values, np.zeros((len(rows), max(1, saved["is_trained"].sum()))))


def grower(plan: PlainTrees, stack: FoldStack, fold: int) -> Grower:
    n_tried = plan.n_tried(stack.n_features)
    return Grower(stack, fold, plan.max_depth, plan.min_samples_leaf, n_tried)


class GrownTrees:
    """What the compiled grower made of a fold, in the guise of a fitted estimator."""

    def __init__(self, batches: Iterable[Saved], n_features: int) -> None:
        self.trees, self._n_features = join_trees(list(batches)), n_features

    def sums(self, X: Floats, width: int) -> Floats:
        return add_leaves(self.trees, X, np.zeros((len(X), width)))

    def merits(self) -> Floats:
        """How much each node's split counts for its feature."""
        return self.trees["merits"]

    @property
    def feature_importances_(self) -> Floats:
        total = np.bincount(self.trees["features"], self.merits().clip(0), self._n_features)
        return divide(total, total.sum())

    def save(self) -> Saved:
        kept = {name: each for name, each in self.trees.items() if name != "merits"}
        return kept | {"is_double": np.ones(1, dtype=bool)}


class OwnTrees(EstimatorModel):
    _method: "TreeMethod"

    def _fit_one(self, fold: int, y: Floats, params: Parameters, seed: int) -> Estimator:
        plan, rows = self._method.estimator(params, seed), self._stack.training_rows(fold)
        return self._method.grow(plan, self._stack, fold, y, self._labels.groups[rows])


def spelled(params: Parameters) -> dict[str, Any]:
    """As scikit-learn takes them."""
    depth, share = params["max_depth"], params["max_features"]
    return params | {
        "max_depth": None if depth == "unlimited" else depth,
        # To scikit-learn the integer 1 is one feature, not all of them.
        "max_features": share if isinstance(share, str) else float(share),
    }


class TreeMethod(EstimatorMethod):
    # scikit-learn's trees split no values closer than 1e-7.
    finest_range = 1e-5
    ensemble: type
    """scikit-learn's."""
    plain: type
    """Ours."""
    seconds_per_tree: float
    """Of scikit-learn's, however small the table."""

    @abstractmethod
    def is_library(self, settings: Mapping[str, Value]) -> bool:
        """Whether scikit-learn is asked to grow the trees."""

    @abstractmethod
    def grow(
        self, plan: Any, stack: FoldStack, fold: int, y: Targets, groups: Indices
    ) -> GrownTrees:
        """The trees that fitting `plan` to the fold's rows would give."""

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        ensemble = self.ensemble if self.is_library(params) else self.plain
        own = {name: each for name, each in spelled(params).items() if name not in OWN_SETTINGS}
        return ensemble(**own, random_state=seed)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        model = EstimatorModel if self.is_library(path[0]) else OwnTrees
        return model(self, stack, labels, path, seed)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        """The nodes of all trees in a row. Values are sparse, as most leaves hold one class."""
        if isinstance(estimator, GrownTrees):
            return estimator.save()
        trees = [each.tree_ for each in np.array(estimator.estimators_, dtype=object).ravel()]
        values, classes, counts = [], [], [np.zeros(1, dtype=np.intp)]
        for tree in trees:
            is_held = (tree.value[:, 0] != 0) & (tree.children_left == LEAF_CHILD)[:, None]
            values.append(tree.value[:, 0][is_held])
            classes.append(is_held.nonzero()[1])
            counts.append(is_held.sum(axis=1))
        children = [np.column_stack([tree.children_left, tree.children_right]) for tree in trees]
        return {
            "roots": np.cumsum([0] + [tree.node_count for tree in trees[:-1]]),
            "children": np.concatenate(children, dtype=np.int32),
            "features": np.concatenate([tree.feature for tree in trees], dtype=np.int32),
            "thresholds": np.concatenate([tree.threshold for tree in trees]),
            "values": np.concatenate(values),
            "classes": np.concatenate(classes, dtype=np.int32),
            "starts": np.concatenate(counts).cumsum(dtype=np.int32),
        }

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        return Cost(0, sum(self._seconds(shape, settings) for settings in path))

    def most_leaves(self, n_rows: int, settings: Settings) -> int:
        """Of all trees together. Noisy labels come near it."""
        depth = settings["max_depth"]
        leaves = n_rows / number(settings, "min_samples_leaf")
        if isinstance(depth, int):
            leaves = min(leaves, 2 ** min(depth, 64))
        return int(number(settings, "n_estimators") * leaves)

    def _seconds(self, shape: Shape, settings: Settings) -> float:
        n, p, share = shape.n_rows, shape.n_features, settings["max_features"]
        tried = p * share if isinstance(share, int | float) else sqrt(p)
        depth = settings["max_depth"]
        levels = min(depth if isinstance(depth, int) else n, log2(n + 1))
        drawn = n * (0.63 if shape.n_classes else 1)
        if self.is_library(settings):
            tree = self.seconds_per_tree + 6e-9 * levels * tried * drawn * log2(n + 1)
            return number(settings, "n_estimators") * tree
        ordering = 5e-10 * p if deals_lines(tried, p) else 2e-9 * tried
        scanning = tried * (2e-9 if shape.n_classes else 6e-10)
        tree = 2e-6 + levels * (drawn * (1e-8 + ordering + scanning) + 2e-8 * shape.n_test)
        return 5e-4 + number(settings, "n_estimators") * tree
