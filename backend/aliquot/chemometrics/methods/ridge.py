"""Ridge regression."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.linear_model import Ridge

from aliquot.chemometrics.algebra.basis import Basis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.algebra.subspace import shifted_basis
from aliquot.chemometrics.algebra.turned import downdated
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.methods.base import (
    Cost,
    Grids,
    Model,
    Parameter,
    Parameters,
    Relative,
    Settings,
    Shape,
    downdate_seconds,
    number,
)
from aliquot.chemometrics.methods.filtered import FilterMethod
from aliquot.chemometrics.methods.linear import LinearModel
from aliquot.chemometrics.schemas.request import Scaling


def _alpha(stack: FoldStack, settings: Settings) -> Floats:
    """(F, 1)"""
    if isinstance(alpha := settings["alpha"], Relative):
        return alpha.factor * stack.total_variance[:, None]
    return np.full((stack.n_folds, 1), number(settings, "alpha"), dtype=float)


class Solved(LinearModel):
    """On a basis in which the scatter is not diagonal."""

    def __init__(self, stack: FoldStack, labels: Labels, basis: Basis, alphas: Floats) -> None:
        self.basis, self._alphas = basis, alphas
        self._sums, self._intercept = basis.sums(stack, labels), labels.means(stack)

    def solutions(self) -> Iterator[tuple[Floats, Floats]]:
        for alpha in self._alphas.T[..., None]:
            yield self.basis.solve(self._sums, np.ones_like(alpha), alpha), self._intercept


def _alphas(stack: FoldStack, path: Sequence[Settings]) -> Floats:
    """(F, S)"""
    return np.hstack([_alpha(stack, settings) for settings in path])


class RidgeRegression(FilterMethod):
    name = "ridge"
    label = "Ridge"
    help = "Least squares with all coefficients held back, for correlated features."
    sentence = "ridge regression"
    parameters = (
        Parameter(
            name="alpha",
            label="Alpha",
            help="Larger values hold the coefficients back more.",
            kind="number",
            minimum=0,
            maximum=1e30,
            tunable=True,
            larger_is_simpler=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"alpha": [Relative(factor, variance_power=1) for factor in np.logspace(3, -7, 21)]}

    def search_grids(self, shape: Shape) -> Grids:
        return {"alpha": self.default_grids(shape, {})["alpha"][2::2]}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        if basis := downdated(stack, labels, partial(_alphas, stack, path)):
            return Solved(stack, labels, basis, _alphas(stack, path))
        return super().fit(stack, labels, path, seed)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        cost = super().cost(shape, path)
        return replace(cost, alone=downdate_seconds(shape, len(path)) or cost.alone)

    def basis(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> Basis:
        return shifted_basis(stack, labels, partial(_alphas, stack, path))

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        return divide(eigenvalues > 0, eigenvalues + _alpha(stack, settings))

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return Ridge(**params, solver="svd")
