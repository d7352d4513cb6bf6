"""What ridge and principal component regression share.

In a fold's eigenbasis both weight each coordinate on its own: the response's sum along it, over
its eigenvalue plus alpha for ridge, or over the eigenvalue alone up to a cut-off for PCR.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from aliquot.chemometrics.algebra.basis import Basis, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.methods.base import (
    Cost,
    Method,
    Model,
    Settings,
    Shape,
    eigenbasis_seconds,
    subspace_seconds,
)
from aliquot.chemometrics.methods.linear import LinearModel


class FilteredModel(LinearModel):
    def __init__(
        self, stack: FoldStack, labels: Labels, basis: Basis, filters: list[Floats]
    ) -> None:
        self.basis, self._filters = basis, filters
        self._sums, self._intercept = self.basis.sums(stack, labels), labels.means(stack)

    def solutions(self) -> Iterator[tuple[Floats, Floats]]:
        for factors in self._filters:
            yield self._sums * factors[:, None, None], self._intercept


class FilterMethod(Method):
    task = "regression"
    ignores_turning = True

    def basis(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> Basis:
        """The eigenbasis, or as much as the path needs."""
        return stack.once(eigenbasis)

    @abstractmethod
    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        """(F, r) What each coordinate's sum is multiplied by."""

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        basis = self.basis(stack, labels, path)
        filters = [self.factors(stack, basis.values, settings) for settings in path]
        return FilteredModel(stack, labels, basis, filters)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        point = 1e-9 * shape.rank + shape.n_test * (5e-9 + 5e-11 * shape.rank)
        per_labelling = 5e-11 * shape.rank**2 + len(path) * point
        return Cost(eigenbasis_seconds(shape), per_labelling, subspace_seconds(shape, len(path)))
