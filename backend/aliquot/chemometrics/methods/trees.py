"""Ensembles of decision trees."""

from collections.abc import Sequence
from math import log2, sqrt

from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier

from aliquot.chemometrics.methods.adapter import Estimator, EstimatorMethod, Parameters
from aliquot.chemometrics.methods.base import (
    Cost,
    Grids,
    Parameter,
    Settings,
    Shape,
    number,
)
from aliquot.chemometrics.schemas.dialog import Setting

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
        label="Features tried per split",
        help="A share of the features, or their square root or logarithm.",
        kind="number",
        choices=["sqrt", "log2"],
        minimum=0,
        maximum=1,
        tunable=True,
    ),
    positive=True,
)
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


class TreeMethod(EstimatorMethod):
    # scikit-learn's trees split no values closer than 1e-7.
    finest_range = 1e-5
    ensemble: type
    seconds_per_tree: float
    levels: float
    """Roughly how many times a tree sorts all rows."""

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        depth, share = params["max_depth"], params["max_features"]
        spelled = {
            "max_depth": None if depth == "unlimited" else depth,
            # To scikit-learn the integer 1 is one feature, not all of them.
            "max_features": share if isinstance(share, str) else float(share),
        }
        return self.ensemble(**{**params, **spelled}, random_state=seed)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        seconds = 0.0
        for settings in path:
            share = settings["max_features"]
            tried = shape.n_features * share if isinstance(share, int | float) else None
            sorting = (tried or sqrt(shape.n_features)) * shape.n_rows * log2(shape.n_rows + 1)
            tree = self.seconds_per_tree + 6e-9 * self.levels * sorting
            seconds += number(settings, "n_estimators") * tree
        return Cost(0, seconds)


class RandomForest(TreeMethod):
    name = "random_forest"
    label = "Random forest"
    help = "Many decision trees vote. Needs no scaling and copes with odd features."
    task = "classification"
    score_kind = "votes"
    parameters = (TREES, DEPTH, LEAF, SPLIT_FEATURES)
    ensemble, seconds_per_tree, levels = RandomForestClassifier, 7e-4, 4

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {
            "n_estimators": [100],
            "max_depth": ["unlimited"],
            "min_samples_leaf": [1],
            "max_features": ["sqrt"],
        }


class GradientBoosting(TreeMethod):
    name = "gradient_boosting"
    label = "Gradient boosting"
    help = "Small trees, each correcting the last. Follows curves but cannot extrapolate."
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


RANDOM_FOREST, GRADIENT_BOOSTING = RandomForest(), GradientBoosting()
