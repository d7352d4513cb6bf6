"""A model that is linear in a fold's basis."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from aliquot.chemometrics.algebra.basis import Basis
from aliquot.chemometrics.algebra.stack import Queries
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.methods.base import Description, Model, Output


def project(vectors: Floats, rows: Floats) -> Floats:
    """(F, B, m, t) Vectors (F, B, m, r) against rows (F, t, r), in one product per fold."""
    products = vectors.reshape(len(vectors), -1, vectors.shape[-1]) @ rows.mT
    return products.reshape(*vectors.shape[:-1], rows.shape[1])


class LinearModel(Model):
    basis: Basis

    @abstractmethod
    def solutions(self) -> Iterator[tuple[Floats, Floats]]:
        """Weights (F, B, K, r) and intercepts (F, B, K) for each point of the path."""

    def predict(self, queries: Queries) -> Iterator[Output]:
        for weights, intercept in self.solutions():
            scores = project(weights, self.basis.locate(queries))
            scores += intercept[..., None]
            yield Output(scores)

    def describe(self) -> Description:
        weights, intercept = next(self.solutions())
        coefficients = np.asarray(weights[0, 0] @ self.basis.directions[0].T)
        return Description(coefficients=coefficients, intercept=intercept[0, 0])
