"""Ridge regression."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from aliquot.chemometrics.algebra.basis import Basis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.algebra.subspace import shifted_basis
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


def _alpha(stack: FoldStack, settings: Settings) -> Floats:
    """(F, 1)"""
    if isinstance(alpha := settings["alpha"], Relative):
        return alpha.factor * stack.total_variance[:, None]
    return np.full((stack.n_folds, 1), number(settings, "alpha"), dtype=float)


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

    def basis(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> Basis:
        return shifted_basis(stack, labels, lambda: np.hstack([_alpha(stack, at) for at in path]))

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        return divide(eigenvalues > 0, eigenvalues + _alpha(stack, settings))

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return Ridge(**params, solver="svd")
