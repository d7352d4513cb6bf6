"""Ordinary least squares: principal component regression that keeps every component."""

import numpy as np
from sklearn.linear_model import LinearRegression

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.methods.base import Parameters, Settings
from aliquot.chemometrics.methods.filtered import FilterMethod
from aliquot.chemometrics.schemas.request import Scaling


class LeastSquares(FilterMethod):
    name = "least_squares"
    label = "Least squares"
    help = "Multiple linear regression, for a handful of features that do not repeat each other."
    sentence = "multiple linear regression (ordinary least squares)"
    parameters = ()
    needs_independent_features = True
    is_compared = False  # The weakest penalties of ridge's grid give the same model.

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        return divide(np.ones(1), eigenvalues)

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return LinearRegression(tol=1e-14)
