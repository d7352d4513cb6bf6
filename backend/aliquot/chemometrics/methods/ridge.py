"""Ridge regression."""

import numpy as np
from sklearn.linear_model import Ridge

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.methods.base import (
    Grids,
    Parameter,
    Parameters,
    Relative,
    Settings,
    Shape,
    number,
)
from aliquot.chemometrics.methods.filtered import FilterMethod
from aliquot.chemometrics.schemas.dialog import Setting
from aliquot.chemometrics.schemas.request import Scaling


class RidgeRegression(FilterMethod):
    name = "ridge"
    label = "Ridge"
    help = "Least squares with all coefficients held back, for correlated features."
    sentence = "ridge regression"
    parameters = (
        Parameter(
            Setting(
                name="alpha",
                label="Alpha",
                help="Larger values hold the coefficients back more.",
                kind="number",
                minimum=0,
                maximum=1e30,
                tunable=True,
            ),
            larger_is_simpler=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"alpha": [Relative(factor, variance_power=1) for factor in np.logspace(3, -7, 21)]}

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        alpha = settings["alpha"]
        if isinstance(alpha, Relative):
            return 1 / (eigenvalues + alpha.factor * stack.total_variance[:, None])
        return divide(eigenvalues > 0, eigenvalues + number(settings, "alpha"))

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return Ridge(**params, solver="svd")
