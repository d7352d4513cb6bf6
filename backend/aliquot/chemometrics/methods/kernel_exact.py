"""Support vector machines at their optimum: a path of C for each pair of classes, or a quantity."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from aliquot.chemometrics.algebra.kernels import fold_gamma, rbf
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.margins import solve_path
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Floats, Indices, Targets
from aliquot.chemometrics.methods.adapter import no_solution, save_one_class
from aliquot.chemometrics.methods.base import (
    Description,
    Model,
    Output,
    Parameters,
    Settings,
    absolute,
)
from aliquot.chemometrics.methods.kernel_reference import vote, wins_and_margins


@dataclass(frozen=True, eq=False)
class Machines:
    """One fold under one labelling, at the points of a path that differ in C alone."""

    cell: tuple[int, int]
    points: list[int]
    gamma: float | None
    """None for the linear kernel."""
    classes: Indices
    weights: Floats
    """(points, pairs or 1, training rows)"""
    intercepts: Floats


def _centred_kernel(
    stack: FoldStack, fold: int, gamma: float | None, rows: Floats | None = None
) -> Floats:
    """An offset would change only the intercept, and cost digits."""
    training = stack.once(FoldStack.matrix, fold)
    rows = training if rows is None else rows
    return np.asarray(rows @ training.T) if gamma is None else rbf(rows, training, gamma)


class ExactModel(Model):
    def __init__(
        self, label: str, stack: FoldStack, labels: Labels, path: Sequence[Settings]
    ) -> None:
        self._stack, self._labels, self._n_points = stack, labels, len(path)
        alike = defaultdict(list)
        for point, settings in enumerate(path):
            alike[tuple(value for name, value in settings.items() if name != "C")].append(point)
        self._fits = []
        for cell in product(range(stack.n_folds), range(labels.n_labellings)):
            y = labels.training(stack, *cell)
            for points in alike.values():
                params = [absolute(path[each], stack.total_variance[cell[0]], y) for each in points]
                try:
                    self._fits.append(self._fit(cell, y, points, params))
                except FloatingPointError:
                    raise no_solution(label, float(params[-1]["C"])) from None

    def _fit(
        self, cell: tuple[int, int], y: Targets, points: list[int], params: list[Parameters]
    ) -> Machines:
        stack, first, path = self._stack, params[0], [float(each["C"]) for each in params]
        gamma = fold_gamma(stack, cell[0], first["gamma"]) if first["kernel"] == "rbf" else None
        kernel, is_final = stack.once(_centred_kernel, cell[0], gamma), self._n_points == 1
        classes = np.unique(y).astype(np.intp) if self._labels.n_classes else np.zeros(0, np.intp)
        pairs = list(combinations([np.flatnonzero(y == each) for each in classes], 2))
        weights = np.zeros((len(path), max(1, len(pairs)), len(y)))
        intercepts = np.zeros(weights.shape[:2])
        for index, pair in enumerate(pairs):
            rows, targets = np.concatenate(pair), np.repeat([1.0, -1.0], [len(a) for a in pair])
            weights[:, index, rows], intercepts[:, index] = solve_path(
                kernel[rows][:, rows], targets, None, path, is_final
            )
        if not self._labels.n_classes:
            if np.ptp(y):
                weights[:, 0], intercepts[:, 0] = solve_path(
                    kernel, y - y.mean(), float(first["epsilon"]), path, is_final
                )
            intercepts += y.mean()
        return Machines(cell, points, gamma, classes, weights, intercepts)

    def predict(self, queries: Queries) -> Iterator[Output]:
        n_classes, n_queries = self._labels.n_classes, queries.values.shape[1]
        shape = (self._stack.n_folds, self._labels.n_labellings, self._n_points)
        scores = np.full((*shape, max(1, n_classes), n_queries), -np.inf)
        verdicts = np.zeros((*shape, n_queries), dtype=np.intp)
        for fit in self._fits:
            fold, classes = fit.cell[0], fit.classes
            kernel = _centred_kernel(self._stack, fold, fit.gamma, queries.scaled[fold])
            sums = fit.weights @ kernel.T + fit.intercepts[..., None]
            if not n_classes:
                scores[fit.cell][fit.points] = sums
                continue
            margins = sums.mT.reshape(-1, sums.shape[1])
            known, winners = np.ones((len(margins), 1)), np.zeros(len(margins), dtype=np.intp)
            if len(classes) > 1:
                known, winners = vote(wins_and_margins(margins, len(classes)))
            places = np.ix_(np.array(fit.points), classes)
            scores[fit.cell][places] = known.reshape(len(sums), n_queries, -1).mT
            verdicts[fit.cell][fit.points] = classes[winners].reshape(len(sums), -1)
        for point in range(self._n_points):
            yield Output(scores[:, :, point], verdicts[:, :, point] if n_classes else None)

    def describe(self) -> Description:
        """A linear machine has one plane for a quantity or two classes, else one for each pair."""
        fit, n_classes = self._fits[0], self._labels.n_classes
        if fit.gamma is not None or len(fit.classes) not in (0, 2):
            return Description()
        plane = fit.weights[0] @ self._stack.matrix(0)
        if not n_classes:
            return Description(coefficients=plane, intercept=fit.intercepts[0])
        coefficients, intercept = np.zeros((n_classes, plane.shape[1])), np.full(n_classes, -np.inf)
        coefficients[fit.classes] = np.outer([0.5, -0.5], plane)
        intercept[fit.classes] = np.array([0.5, -0.5]) * fit.intercepts[0]
        return Description(coefficients=coefficients, intercept=intercept)

    def save(self, description: Description) -> Saved:
        fit, n_features = self._fits[0], self._stack.n_features
        is_trained = np.isin(np.arange(self._labels.n_classes), fit.classes)
        if len(fit.classes) == 1:
            return save_one_class(is_trained, n_features)
        support = np.flatnonzero(fit.weights[0].any(axis=0))
        return {
            "support": support,
            "weights": fit.weights[0][:, support],
            "intercept": fit.intercepts[0],
            "gamma": np.array(fit.gamma or 0.0),
            "offset": np.zeros(n_features),
            "is_trained": is_trained,
        }
