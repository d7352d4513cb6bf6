"""Support vector machines at their optimum: a path of C for each pair of classes, or a quantity.

Each fold starts from the most similar one before it. The problem is convex and is solved to the
end, so the start leaves no trace. An intercept that the optimum leaves open is the middle one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra import kernels
from aliquot.chemometrics.algebra.active_set import solve_machines
from aliquot.chemometrics.algebra.kernels import between, fold_gamma, pool_kernel, pool_rows
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.margins import solve_in_blocks
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.methods.adapter import no_solution, save_one_class
from aliquot.chemometrics.methods.base import Description, Model, Output, Settings, absolute
from aliquot.chemometrics.methods.kernel_reference import vote, wins_and_margins

SIMILAR = 0.25
"""A fold that differs in a larger share of its rows is a worse start than the C before."""


def pair_margins(kernel: Floats, dual: Floats, counts: Indices) -> Floats:
    """(..., t, pairs) Without intercepts, for the earlier class of each pair.

    In libsvm's layout: the kernel's columns come class by class, and each has a weight against
    every other class in `dual` (..., K - 1, columns).
    """
    if len(counts) <= 2:
        return kernel @ dual.mT
    own = [slice(*edges) for edges in pairwise([0, *counts.cumsum().tolist()])]
    # With the rows last, each class is one product and each pair two runs of memory.
    weights = np.moveaxis(dual, -2, 0).reshape(-1, dual.shape[-1])
    sums = np.empty((len(own), len(weights), len(kernel)))
    for each, out in zip(own, sums, strict=True):
        np.matmul(weights[:, each], kernel[:, each].T, out=out)
    sums = sums.reshape(len(own), len(own) - 1, *dual.shape[:-2], len(kernel))
    first, second = np.nonzero(~np.tri(len(counts), dtype=bool))
    return np.moveaxis(sums[first, second - 1] + sums[second, first], 0, -1)


@dataclass(frozen=True, eq=False)
class Machines:
    """One fold under one labelling, at the points of a path that differ in C alone."""

    order: Indices
    """The training rows, class by class."""
    counts: Indices
    """Of each class, or of all rows for a quantity."""
    path: Floats
    shares: Floats
    """(points, K - 1 or 1, the pool's rows) The weights over C."""
    intercepts: Floats
    """(points, pairs of trained classes or 1)"""

    @property
    def classes(self) -> Indices:
        return self.counts.nonzero()[0]

    @property
    def dual(self) -> Floats:
        """(points, trained classes - 1 or 1, training rows)"""
        dual, classes = self.shares[..., self.order] * self.path[:, None, None], self.classes
        if len(classes) == len(self.counts):
            return dual
        own = np.repeat(np.arange(len(classes)), self.counts[classes])
        is_earlier = np.arange(len(classes) - 1)[:, None] < own
        slots = np.where(is_earlier, classes[:-1, None], classes[1:, None] - 1)
        return np.take_along_axis(dual, slots[None], axis=1)


def _neighbours(stack: FoldStack) -> list[int | None]:
    """For each fold, the earlier one to start from."""
    if len(stack.pool.rows) > 1:
        return [None] * stack.n_folds
    differences = stack.differences()
    differences[~np.tri(stack.n_folds, k=-1, dtype=bool)] = np.inf
    is_similar = differences.min(axis=1) <= SIMILAR * stack.n_train
    return [int(f) if ok else None for f, ok in zip(differences.argmin(1), is_similar, strict=True)]


class ExactModel(Model):
    def __init__(
        self, label: str, stack: FoldStack, labels: Labels, path: Sequence[Settings]
    ) -> None:
        self._label, self._stack, self._labels, self._path = label, stack, labels, path
        alike = defaultdict(list)
        for point, settings in enumerate(path):
            alike[tuple(value for name, value in settings.items() if name != "C")].append(point)
        self._teams = list(alike.values())
        self._fits: dict[tuple[int, int, int], Machines] = {}
        for fold, neighbour in enumerate(stack.once(_neighbours)):
            for team in range(len(self._teams)):
                gram = None
                if stack.n_rows <= kernels.MOST_KERNEL_ROWS:
                    gram = pool_kernel(stack, fold, self._gamma(fold, team))
                for labelling in range(labels.n_labellings):
                    start = None if neighbour is None else self._fits[neighbour, team, labelling]
                    self._fits[fold, team, labelling] = self._fit(
                        fold, team, labelling, gram, start
                    )

    def _gamma(self, fold: int, team: int) -> float | None:
        """None for the linear kernel."""
        settings = self._path[self._teams[team][0]]
        if settings["kernel"] == "linear":
            return None
        gamma = settings["gamma"]
        assert isinstance(gamma, str | int | float)
        return fold_gamma(self._stack, fold, gamma)

    def _fit(
        self, fold: int, team: int, labelling: int, gram: Floats | None, start: Machines | None
    ) -> Machines:
        stack, n_classes = self._stack, self._labels.n_classes
        values = self._labels.values[fold % len(self._labels.values), labelling]
        order = stack.training_rows(fold)
        y, variance = values[order], stack.total_variance[fold]
        params = [absolute(self._path[point], variance, y) for point in self._teams[team]]
        path, epsilon = np.array([each["C"] for each in params], float), params[0].get("epsilon", 0)
        if n_classes:
            mean, counts = 0.0, np.bincount(y, minlength=n_classes)
            order = order[y.argsort(kind="stable")]
        else:
            mean, counts = y.mean(), np.array([len(y)])
        edges, n_trained = np.concatenate([[0], counts.cumsum()]), int(np.count_nonzero(counts))
        shape = (len(path), max(1, n_classes - 1), stack.n_rows)
        shares = np.zeros(shape) if start is None else start.shares * stack.is_training[fold]
        intercepts = np.zeros((len(path), max(1, n_trained * (n_trained - 1) // 2)))
        problem = (values - mean, float(epsilon), order, edges, path, shares)
        if n_trained > 1 or np.ptp(y):
            if gram is None:
                rows = pool_rows(stack, fold)
                solve_in_blocks(rows, self._gamma(fold, team), *problem, intercepts)
            else:
                solve_machines(gram, *problem, start is not None, intercepts)
        else:
            shares[:] = 0
        if np.isnan(intercepts.sum()):
            raise no_solution(self._label, path[-1])
        return Machines(order, counts, path, shares, intercepts + mean)

    def _kernel(self, queries: Queries, fold: int, team: int, block: slice) -> Floats:
        stack, gamma = self._stack, self._gamma(fold, team)
        if queries.rows is not None:
            return pool_kernel(stack, fold, gamma, queries.rows[fold, block])
        rows = queries.scaled[fold, block] + stack.shift[fold] * stack.gain[fold]
        return between(rows, pool_rows(stack, fold), gamma)

    def predict(self, queries: Queries) -> Iterator[Output]:
        stack, n_classes, n_queries = self._stack, self._labels.n_classes, queries.values.shape[1]
        shape = (stack.n_folds, self._labels.n_labellings, len(self._path))
        scores = np.full((*shape, max(1, n_classes), n_queries), -np.inf)
        verdicts = np.zeros((*shape, n_queries), dtype=np.intp)
        width = max(stack.n_rows, len(self._path) * n_classes**2)
        blocks = list(gen_batches(n_queries, max(1, kernels.MOST_KERNEL_ENTRIES // width)))
        for fold, team, index in np.ndindex(stack.n_folds, len(self._teams), len(blocks)):
            block, points = blocks[index], np.array(self._teams[team])
            kernel = self._kernel(queries, fold, team, block)
            for labelling in range(self._labels.n_labellings):
                fit = self._fits[fold, team, labelling]
                classes = fit.classes
                if n_classes and len(classes) == 1:
                    scores[fold, labelling, points, classes] = 1
                    verdicts[fold, labelling, points] = classes
                    continue
                margins = pair_margins(kernel[:, fit.order], fit.dual, fit.counts[classes])
                margins += fit.intercepts[:, None]
                if n_classes:
                    margins = margins.reshape(-1, margins.shape[2])
                    margins, winners = vote(wins_and_margins(margins, len(classes)))
                    verdicts[fold, labelling, points, block] = classes[winners].reshape(
                        len(points), -1
                    )
                margins = margins.reshape(len(points), -1, len(classes))
                scores[fold, labelling, points[:, None], classes, block] = margins.mT
        for point in range(len(self._path)):
            yield Output(scores[:, :, point], verdicts[:, :, point] if n_classes else None)

    def describe(self) -> Description:
        """A linear machine has one plane for a quantity or two classes, else one for each pair."""
        fit, n_classes = self._fits[0, 0, 0], self._labels.n_classes
        if self._gamma(0, 0) is not None or (n_classes and len(fit.classes) != 2):
            return Description()
        plane = fit.dual[0] @ pool_rows(self._stack, 0)[fit.order]
        if not n_classes:
            return Description(coefficients=plane, intercept=fit.intercepts[0])
        coefficients, intercept = np.zeros((n_classes, plane.shape[1])), np.full(n_classes, -np.inf)
        coefficients[fit.classes] = np.outer([0.5, -0.5], plane)
        intercept[fit.classes] = np.array([0.5, -0.5]) * fit.intercepts[0]
        return Description(coefficients=coefficients, intercept=intercept)

    def save(self, description: Description) -> Saved:
        """As scikit-learn holds a machine. It turns the signs round for two classes."""
        fit, n_features = self._fits[0, 0, 0], self._stack.n_features
        is_trained = fit.counts[: self._labels.n_classes] > 0
        if is_trained.sum() == 1:
            return save_one_class(is_trained, n_features)
        dual, counts = fit.dual[0], fit.counts[fit.classes]
        is_support, sign = dual.any(axis=0), -1 if len(counts) == 2 else 1
        return {
            "support": fit.order[is_support],
            "n_support": np.add.reduceat(is_support, counts.cumsum() - counts, dtype=np.intp),
            "dual": sign * dual[:, is_support],
            "intercept": sign * fit.intercepts[0],
            "gamma": np.array(self._gamma(0, 0) or 0.0),
            "offset": np.zeros(n_features),
            "is_trained": is_trained,
        }
