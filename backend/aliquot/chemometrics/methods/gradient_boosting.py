"""Gradient boosting of regression trees."""

from collections.abc import Mapping

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets
from aliquot.chemometrics.methods.base import Answers, Grids, Parameter, Parameters, Shape, Value
from aliquot.chemometrics.methods.tree_reference import BoostedTrees
from aliquot.chemometrics.methods.trees import (
    DEPTH,
    LEAF,
    SPLIT_FEATURES,
    TREES,
    GrownTrees,
    TreeMethod,
    grower,
    sum_leaves,
)

LEARNING_RATE = Parameter(
    name="learning_rate",
    label="Learning rate",
    help="How much of its correction each tree adds.",
    kind="number",
    minimum=0,
    maximum=1,
    tunable=True,
    positive=True,
)
GROWER = Parameter(
    name="grower",
    label="Trees grown by",
    help="Both follow the same rule, but choose differently among equally good splits. "
    "scikit-learn is far slower.",
    kind="choice",
    choices=["aliquot", "scikit-learn"],
    phrases={"aliquot": "trees grown by Aliquot", "scikit-learn": "trees grown by scikit-learn"},
)


class GrownBoosting(GrownTrees):
    def __init__(self, plan: BoostedTrees, stack: FoldStack, fold: int, y: Targets) -> None:
        self.mean, self._rate = float(np.mean(y)), plan.learning_rate
        residuals = np.zeros(stack.n_rows)
        residuals[stack.training_rows(fold)] = y - self.mean
        trees = grower(plan, stack, fold).boost(residuals, self._rate, plan.seeds())
        super().__init__(trees, stack.n_features)

    def predict(self, X: Floats) -> Floats:
        return self.mean + self._rate * self.sums(X, 1)[:, 0]


class GradientBoosting(TreeMethod):
    name = "gradient_boosting"
    label = "Gradient boosting"
    help = "Small trees, each correcting the last. Follows curves but cannot extrapolate."
    sentence = "gradient boosting of regression trees"
    task = "regression"
    parameters = (TREES, LEARNING_RATE, DEPTH, LEAF, SPLIT_FEATURES, GROWER)
    ensemble, plain, seconds_per_tree = GradientBoostingRegressor, BoostedTrees, 3e-4

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        grids: Grids = {
            "n_estimators": [100],
            "learning_rate": [0.1],
            "max_depth": [3],
            "min_samples_leaf": [1],
            "max_features": ["sqrt" if shape.is_wide else 1.0],
        }
        return grids | {"grower": given["grower"]} if "grower" in given else grids

    def is_library(self, settings: Mapping[str, Value]) -> bool:
        return settings.get("grower") == "scikit-learn"

    def grow(
        self, plan: BoostedTrees, stack: FoldStack, fold: int, y: Targets, groups: Indices
    ) -> GrownTrees:
        return GrownBoosting(plan, stack, fold, y)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        mean = estimator.init_.constant_ if self.is_library(params) else estimator.mean
        return super().save_estimator(estimator, stack, params) | {"mean": np.ravel(mean)}

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        return saved["mean"] + float(params["learning_rate"]) * sum_leaves(saved, rows), None
