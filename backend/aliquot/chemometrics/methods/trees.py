"""What ensembles of decision trees share."""

from collections.abc import Sequence
from math import log2, sqrt
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.adapter import EstimatorMethod
from aliquot.chemometrics.methods.base import (
    Cost,
    Parameter,
    Parameters,
    Settings,
    Shape,
    number,
)
from aliquot.chemometrics.schemas.dialog import Setting

LEAF_CHILD = -1
MOST_PATHS = 1_000_000

TREES = Parameter(
    Setting(
        name="n_estimators", label="Trees", kind="integer", minimum=1, maximum=5000, tunable=True
    )
)
DEPTH = Parameter(
    Setting(
        name="max_depth",
        label="Greatest depth",
        help="How many questions a tree may ask in a row.",
        kind="integer",
        choices=["unlimited"],
        minimum=1,
        maximum=100,
        tunable=True,
    )
)
LEAF = Parameter(
    Setting(
        name="min_samples_leaf",
        label="Fewest rows in a leaf",
        kind="integer",
        minimum=1,
        maximum=10_000,
        tunable=True,
    ),
    larger_is_simpler=True,
)
SPLIT_FEATURES = Parameter(
    Setting(
        name="max_features",
        label="Features tried per split (share)",
        help="1 is all features. Or the square root or logarithm of their number.",
        kind="number",
        choices=["sqrt", "log2"],
        minimum=0,
        maximum=1,
        tunable=True,
    ),
    positive=True,
    phrases={
        "1": "all features tried per split",
        "sqrt": "the square root of the number of features tried per split",
        "log2": "the base-2 logarithm of the number of features tried per split",
    },
)


def _find_leaves(saved: Saved, inputs: Floats) -> Indices:
    """(t * trees,) Where each row ends in each tree. Trees compare in single precision."""
    values, roots, children = inputs.astype(np.float32), saved["roots"], saved["children"]
    nodes = np.tile(roots, len(values))
    under_way = np.arange(len(nodes))
    while len(under_way := under_way[children[nodes[under_way], 0] != LEAF_CHILD]):
        at, (row, tree) = nodes[under_way], np.divmod(under_way, len(roots))
        goes_right = values[row, saved["features"][at]] > saved["thresholds"][at]
        nodes[under_way] = roots[tree] + children[at, goes_right.astype(np.intp)]
    return nodes


def sum_leaves(saved: Saved, rows: Floats) -> Floats:
    """(t, K) Added tree by tree, as scikit-learn does, so that ties stay ties."""
    n_trees, width = len(saved["roots"]), max(1, saved["is_trained"].sum())
    held = saved["values"], saved["classes"], saved["starts"]
    leaves, sums = (
        csr_array(held, shape=(len(saved["features"]), width)),
        np.zeros((len(rows), width)),
    )
    for block in gen_batches(len(rows), max(1, MOST_PATHS // n_trees)):
        found = _find_leaves(saved, rows[block] + saved["offset"])
        paths = np.ones(len(found)), found, np.arange(0, len(found) + 1, n_trees)
        reached = csr_array(paths, shape=(len(found) // n_trees, leaves.shape[0]))
        sums[block] = (reached @ leaves).toarray()
    return sums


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
    seconds_per_tree: float
    levels: float
    """Roughly how many times a tree sorts all rows."""

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        return self.ensemble(**spelled(params), random_state=seed)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        """The nodes of all trees in a row. Values are sparse, as most leaves hold one class."""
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
        seconds = 0.0
        for settings in path:
            share = settings["max_features"]
            tried = shape.n_features * share if isinstance(share, int | float) else None
            sorting = (tried or sqrt(shape.n_features)) * shape.n_rows * log2(shape.n_rows + 1)
            tree = self.seconds_per_tree + 6e-9 * self.levels * sorting
            seconds += number(settings, "n_estimators") * tree
        return Cost(0, seconds)
