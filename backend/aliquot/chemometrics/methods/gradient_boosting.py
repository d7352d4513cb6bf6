"""Gradient boosting of regression trees."""

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.methods.base import (
    Answers,
    Grids,
    Parameter,
    Parameters,
    Shape,
)
from aliquot.chemometrics.methods.trees import (
    DEPTH,
    LEAF,
    SPLIT_FEATURES,
    TREES,
    TreeMethod,
    sum_leaves,
)
from aliquot.chemometrics.schemas.dialog import Setting

LEARNING_RATE = Parameter(
    Setting(
        name="learning_rate",
        label="Learning rate",
        help="How much of its correction each tree adds.",
        kind="number",
        minimum=0,
        maximum=1,
        tunable=True,
    ),
    positive=True,
)


class GradientBoosting(TreeMethod):
    name = "gradient_boosting"
    label = "Gradient boosting"
    help = "Small trees, each correcting the last. Follows curves but cannot extrapolate."
    sentence = "gradient boosting of regression trees"
    task = "regression"
    parameters = (TREES, LEARNING_RATE, DEPTH, LEAF, SPLIT_FEATURES)
    ensemble, seconds_per_tree, levels = GradientBoostingRegressor, 3e-4, 3

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {
            "n_estimators": [100],
            "learning_rate": [0.1],
            "max_depth": [3],
            "min_samples_leaf": [1],
            "max_features": ["sqrt" if shape.is_wide else 1.0],
        }

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        mean = estimator.init_.predict(np.zeros((1, stack.n_features)))
        return super().save_estimator(estimator, stack, params) | {"mean": mean}

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        return saved["mean"] + float(params["learning_rate"]) * sum_leaves(saved, rows), None
