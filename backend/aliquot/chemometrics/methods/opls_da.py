"""OPLS-DA: PLS-DA, with its components turned so that only the first ones follow the classes.

Within the span of the PLS weights W, K - 1 directions covary with K classes and the others do not.
Scores along the others are taken out first, and what is then left along the first is predictive.
The span is unchanged, so the predictions are those of PLS-DA. For two classes these are the
components of Trygg and Wold's algorithm: the first PLS weight, and each later one in turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.algebra.basis import fix_signs
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.arrays import Estimator, Floats, Targets, divide
from aliquot.chemometrics.methods.base import (
    Cost,
    Description,
    Grids,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
    integers,
)
from aliquot.chemometrics.methods.pls import PlsModel
from aliquot.chemometrics.methods.pls_da import PlsClassifier, PlsDa
from aliquot.chemometrics.schemas.request import Scaling
from aliquot.chemometrics.schemas.result import SPlot

MOST_TUNED = 9


class OplsClassifier(PlsClassifier):
    """OPLS-DA predicts as PLS-DA does with its predictive and orthogonal components together."""

    def __init__(self, n_orthogonal: int, tol: float = 1e-24) -> None:
        self.n_orthogonal, self.tol = n_orthogonal, tol

    def fit(self, X: Floats, y: Targets) -> Self:
        n_predictive = max(1, len(np.unique(y)) - 1)
        self.n_components = min(n_predictive + self.n_orthogonal, X.shape[1], len(X) - 1)
        return super().fit(X, y)


class OplsModel(PlsModel):
    def __init__(self, stack: FoldStack, labels: Labels, n_orthogonal: list[int]) -> None:
        # A fold that lacks a class has one predictive component less.
        self._n_predictive = np.maximum(np.count_nonzero(labels.means(stack), axis=-1) - 1, 1)
        self._totals = [self._n_predictive + each for each in n_orthogonal]
        distinct = np.unique(self._n_predictive)[:, None] + n_orthogonal
        super().__init__(stack, labels, np.unique(distinct).tolist())

    def predict(self, queries: Queries) -> Iterator[Output]:
        outputs = super().predict(queries)
        if len(self._counts) == len(self._totals):
            return outputs
        scores = np.array([output.scores for output in outputs])
        picks = (
            np.searchsorted(self._counts, each)[None, ..., None, None] for each in self._totals
        )
        return (Output(np.take_along_axis(scores, pick, axis=0)[0]) for pick in picks)

    def describe(self) -> Description:
        description, Z = super().describe(), self._stack.matrix(0)
        assert description.axes is not None
        if not len(description.axes.directions):
            return description
        weights = np.linalg.qr(description.axes.directions.T)[0].T
        cross = self._labels.sums(self._stack)[0, 0] @ weights.T
        n_predictive = min(int(self._n_predictive[0, 0]), len(weights))
        axes = _turn(Z, weights, cross, n_predictive)
        scores = axes.directions[:n_predictive] @ Z.T
        products, lengths = scores @ Z, np.linalg.norm(scores, axis=1, keepdims=True)
        s_plot = SPlot(
            covariance=(products / (len(Z) - 1)).tolist(),
            correlation=divide(products, lengths * np.linalg.norm(Z, axis=0)).tolist(),
        )
        return replace(description, axes=axes, s_plot=s_plot)


def _turn(Z: Floats, weights: Floats, cross: Floats, n_predictive: int) -> Axes:
    """From orthonormal weights (A, p) and their covariances with the classes (K, A)."""
    n_orthogonal = len(weights) - n_predictive
    mixtures = np.eye(len(weights))
    mixtures[:n_predictive] = np.linalg.svd(cross)[2][:n_predictive]
    orthogonal_first = np.roll(np.linalg.qr(mixtures.T)[0].T @ weights, n_orthogonal, axis=0)
    triangle = np.asarray(np.linalg.qr(Z @ orthogonal_first.T, mode="r"))
    directions = np.linalg.solve(triangle.T / triangle.diagonal(), orthogonal_first)
    directions = np.roll(directions, n_predictive, axis=0)
    directions *= fix_signs(directions)[:, None]
    scores = directions @ Z.T
    squares = np.vecdot(scores, scores)
    loadings = scores @ Z / squares[:, None]
    names = [f"Predictive {n + 1}" for n in range(n_predictive)]
    names += [f"Orthogonal {n + 1}" for n in range(n_orthogonal)]
    explained = squares * np.vecdot(loadings, loadings) / np.sum(Z**2)
    return Axes("pls", directions, loadings, explained, names)


class OplsDa(PlsDa):
    name = "opls_da"
    label = "OPLS-DA"
    help = "Predicts as PLS-DA does, and plots what parts the classes apart from what does not."
    sentence = (
        "orthogonal partial least squares discriminant analysis (OPLS-DA), with one predictive "
        "component fewer than there are classes"
    )
    is_compared = False  # It would only repeat PLS-DA.
    parameters = (
        Parameter(
            name="n_orthogonal",
            label="Orthogonal components",
            help="How many patterns that have nothing to do with the classes are set aside.",
            kind="integer",
            minimum=0,
            maximum=100,
            tunable=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        # The score plot needs one, which the inner folds of a tiny table cannot hold.
        fewest = int(shape.n_features >= shape.n_classes and shape.n_rows > 2 * shape.n_classes)
        return {"n_orthogonal": list(range(fewest, MOST_TUNED + 1))}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_orthogonal": max(0, shape.rank - (shape.n_classes - 1))}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return OplsModel(stack, labels, integers(path, "n_orthogonal"))

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return OplsClassifier(int(params["n_orthogonal"]))

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        counts = integers(path, "n_orthogonal")
        return super().cost(shape, [{"n_components": n + shape.n_classes - 1} for n in counts])
