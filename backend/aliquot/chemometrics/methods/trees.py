"""What ensembles of decision trees share."""

from collections.abc import Sequence
from math import log2, sqrt

from aliquot.chemometrics.arrays import Estimator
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
