"""Ridge and principal component regression.

In a fold's eigenbasis both weight each coordinate on its own: the response's sum along it, over
its eigenvalue plus alpha for ridge, or over the eigenvalue alone up to a cut-off for PCR.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from aliquot.chemometrics.algebra.basis import eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.methods.base import (
    COMPONENTS,
    Cost,
    Grids,
    Method,
    Model,
    Parameter,
    Relative,
    Settings,
    Shape,
    eigenbasis_seconds,
    number,
)
from aliquot.chemometrics.methods.linear import LinearModel
from aliquot.chemometrics.schemas.dialog import Setting


class FilteredModel(LinearModel):
    def __init__(self, stack: FoldStack, labels: Labels, filters: list[Floats]) -> None:
        self.basis = stack.once(eigenbasis)
        self._filters = filters
        self._sums, self._intercept = self.basis.sums(stack, labels), labels.means(stack)

    def solutions(self) -> Iterator[tuple[Floats, Floats]]:
        for factors in self._filters:
            yield self._sums * factors[:, None, None], self._intercept


class FilterMethod(Method):
    task = "regression"

    @abstractmethod
    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        """(F, r) What each coordinate's sum is multiplied by."""

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        eigenvalues = stack.once(eigenbasis).values
        filters = [self.factors(stack, eigenvalues, settings) for settings in path]
        return FilteredModel(stack, labels, filters)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        point = 1e-9 * shape.rank + shape.n_test * (5e-9 + 5e-11 * shape.rank)
        return Cost(eigenbasis_seconds(shape), 5e-11 * shape.rank**2 + len(path) * point)


class Ridge(FilterMethod):
    name = "ridge"
    label = "Ridge"
    help = "Least squares with all coefficients held back, for correlated features."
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


class Pcr(FilterMethod):
    name = "pcr"
    label = "PCR"
    help = "Principal component regression: least squares on the first principal components."
    parameters = (COMPONENTS,)

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"n_components": list(range(1, 26))}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": shape.rank}

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        is_kept = np.arange(eigenvalues.shape[1]) < number(settings, "n_components")
        return divide(is_kept, eigenvalues)


RIDGE, PCR = Ridge(), Pcr()
