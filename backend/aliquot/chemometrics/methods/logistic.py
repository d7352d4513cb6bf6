"""Logistic regression with an L2 penalty."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.methods.adapter import EstimatorMethod
from aliquot.chemometrics.methods.base import (
    PENALTY,
    TOLERANCE,
    Answers,
    Cost,
    Grids,
    Parameters,
    Relative,
    Settings,
    Shape,
)

# From release 1.10, scikit-learn takes `alpha` = 1 / C in place of `C`.
TAKES_ALPHA = "alpha" in LogisticRegression().get_params()


class Logistic(EstimatorMethod):
    name = "logistic"
    label = "Logistic regression"
    help = "Straight boundaries with class probabilities, assuming nothing about the spread."
    sentence = "logistic regression with an L2 penalty"
    task = "classification"
    score_kind = "probability"
    finest_range = 1e-5
    parameters = (PENALTY, TOLERANCE)

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        powers = (0, 2, 4, 6) if shape.is_spectral else (-1, 0, 1, 2, 3)
        # On values as small as a second derivative's, the usual tolerance is met before any step.
        tolerance = Relative(1e-3, variance_power=0.5, at_most=1e-4)
        return {
            "C": [Relative(10.0**power, variance_power=-1) for power in powers],
            "tol": [1e-4 if "C" in given else tolerance],
        }

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        if TAKES_ALPHA:
            params = {**params, "alpha": 1 / float(params["C"])}
            del params["C"]
        return LogisticRegression(**params, max_iter=5000)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        return {"planes": estimator.coef_, "intercept": estimator.intercept_}

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        logits = (rows + saved["offset"]) @ saved["planes"].T + saved["intercept"]
        return softmax(np.outer(logits, [0, 1]) if logits.shape[1] == 1 else logits, axis=1), None

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        iterations = 60 if shape.is_spectral else 12
        size = shape.n_features * shape.n_classes
        step = 1e-4 + 6e-8 * size + shape.n_rows * (3e-8 * shape.n_classes + 3e-10 * size)
        return Cost(0, len(path) * (1e-3 + iterations * step))
