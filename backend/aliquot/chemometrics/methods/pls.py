"""Partial least squares regression."""

from collections.abc import Iterator, Sequence

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.algebra.basis import fix_signs
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.latent import converged_pls, fit_components, needs_eigenbasis
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.methods.base import (
    Cost,
    Description,
    Grids,
    Method,
    Model,
    Output,
    Parameters,
    Settings,
    Shape,
    eigenbasis_seconds,
    integers,
)
from aliquot.chemometrics.methods.linear import project
from aliquot.chemometrics.methods.shared_parameters import COMPONENTS
from aliquot.chemometrics.schemas.request import Scaling, Task

MOST_TUNED_COMPONENTS = 20


class PlsModel(Model):
    def __init__(self, stack: FoldStack, labels: Labels, counts: list[int]) -> None:
        self._stack, self._labels, self._counts = stack, labels, counts
        self.components = fit_components(stack, labels, max(counts))
        self._intercept = labels.means(stack)
        if labels.n_classes:
            self._intercept[self._intercept == 0] = -np.inf

    def predict(self, queries: Queries) -> Iterator[Output]:
        basis = self.components.basis
        rows = queries.scaled if basis is None else basis.locate(queries)
        predictions, done = self._intercept[..., None], 0
        for count in self._counts:
            loadings = self.components.response_loadings[:, :, done:count]
            rotations = self.components.rotations[:, :, done:count]
            # One product, in whichever order meets the rows with fewer vectors.
            if loadings.shape[2] > loadings.shape[3]:
                step = project(loadings.mT @ rotations, rows)
            else:
                step = np.einsum("fbak,fbat->fbkt", loadings, project(rotations, rows))
            predictions, done = np.add(step, predictions, out=step), count
            yield Output(predictions)

    def describe(self) -> Description:
        components = self.components
        is_used = components.inverse_squares[0, 0] > 0
        rotations = components.in_features(components.rotations)[0, 0, is_used]
        products = components.in_features(components.products)[0, 0, is_used]
        inverse_squares = components.inverse_squares[0, 0, is_used, None]
        explained = np.vecdot(products, products * inverse_squares) / self._stack.squares.sum()
        response_squares = self._labels.responses[0].var(axis=1).sum() * self._stack.n_rows
        # Scores are plotted for weights of unit length, as other programs do.
        lengths = (components.weights()[1][0, 0, is_used] * fix_signs(rotations))[:, None]
        return Description(
            axes=Axes("pls", rotations / lengths, products * inverse_squares * lengths, explained),
            coefficients=components.response_loadings[0, 0, is_used].T @ rotations,
            intercept=self._intercept[0, 0],
            vip=components.vip()[0, 0],
            r2x=float(explained.sum()),
            r2y=float(components.explained_response.sum() / (response_squares or 1)),
        )


class Pls(Method):
    name = "pls"
    label = "PLS"
    help = "Partial least squares: the standard calibration for spectra."
    sentence = "partial least squares (PLS) regression"
    task: Task = "regression"
    parameters = (COMPONENTS,)
    arrays_per_fit = 3
    ignores_turning = True

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        # K classes need K - 1 components before every one of them can win.
        most = max(MOST_TUNED_COMPONENTS, min(shape.n_classes + 10, 100))
        return {"n_components": list(range(1, most + 1))}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": shape.rank}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return PlsModel(stack, labels, integers(path, "n_components"))

    def needs_basis(self, pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
        return needs_eigenbasis(pool, scaling, n_labellings)

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return converged_pls(int(params["n_components"]))

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        count, size, responses = max(integers(path, "n_components")), shape.rank, shape.n_responses
        singular_vector = (responses > 2) * (1.5e-6 + 1.5e-7 * responses * min(responses, 8))
        component = 3e-7 + size * (5e-9 + 2e-10 * count + 2e-9 * responses) + singular_vector
        scoring = shape.n_test * len(path) * 1e-8 * responses
        sums = 5e-11 * size * (responses * size + count * shape.n_test)
        direct = count * (1.5e-10 * shape.n_features * size + 1e-5)
        return Cost(eigenbasis_seconds(shape), count * component + scoring + sums, alone=direct)
