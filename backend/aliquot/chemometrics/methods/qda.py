"""Regularised quadratic discriminant analysis.

A class's covariance is (1 - r) S + r v I, with S its own and v the features' mean variance. One
eigendecomposition of S serves every r. For a class with fewer rows than features it is that of the
rows' Gram matrix, and every direction that they do not span has the variance r v. What no training
row spans adds the same to every class, so a wide fold is handled in its eigenbasis.
"""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.basis import eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask, Targets, divide
from aliquot.chemometrics.methods.base import (
    Answers,
    Cost,
    Description,
    Grids,
    Method,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
    eigenbasis_seconds,
    number,
)
from aliquot.chemometrics.schemas.request import Scaling
from aliquot.errors import InputError
from aliquot.phrases import count

LEAST_REGULARISATION = 1e-12
BLOCK_ELEMENTS = 500_000


def class_densities(fit: Saved, X: Floats) -> Floats:
    """The logarithm of each class's prior times its normal density, but for a constant."""
    scores = []
    for index, mean in enumerate(fit["means"]):
        is_own, gaps = fit["owners"] == index, X - mean
        directions, variances = fit["directions"][is_own], fit["variances"][is_own]
        along = gaps @ directions.T
        across = ((gaps - along @ directions) ** 2).sum(axis=1) / fit["floor"]
        distances = (along**2 / variances).sum(axis=1) + across
        scores.append(-0.5 * (distances + np.log(variances / fit["floor"]).sum()))
    return np.asarray(np.transpose(scores) + np.log(fit["priors"]))


class RegularisedQda(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """On autoscaled features, scikit-learn's QDA; but a class may have fewer rows than features."""

    def __init__(self, reg_param: float) -> None:
        self.reg_param = reg_param

    def fit(self, X: Floats, y: Targets) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        variance = X.var(axis=0).sum() / max(1, np.count_nonzero(np.ptp(X, axis=0))) or 1
        floor = max(self.reg_param, LEAST_REGULARISATION) * variance
        means, directions, variances = [], [], []
        for rows in (X[y == each] for each in self.classes_):
            means.append(rows.mean(axis=0))
            _, singular, right = np.linalg.svd(rows - means[-1], full_matrices=False)
            directions.append(right)
            variances.append((1 - self.reg_param) * singular**2 / len(rows) + floor)
        self.fit_ = {
            "priors": counts / len(y),
            "means": np.array(means),
            "directions": np.vstack(directions),
            "variances": np.concatenate(variances),
            "owners": np.repeat(np.arange(len(means)), [len(each) for each in variances]),
            "floor": np.array(floor),
        }
        return self

    def predict_proba(self, X: Floats) -> Floats:
        return np.asarray(softmax(class_densities(self.fit_, X), axis=1))

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[class_densities(self.fit_, X).argmax(axis=1)])


class QuadraticModel(Model):
    """A cell is a fold under a labelling. Classes are decomposed only once rows are predicted."""

    def __init__(self, stack: FoldStack, labels: Labels, strengths: list[float]) -> None:
        self._stack, self._labels, self._strengths = stack, labels, np.array(strengths, dtype=float)
        self._basis = stack.once(eigenbasis) if stack.is_wide else None

    def predict(self, queries: Queries) -> Iterator[Output]:
        stack, labels = self._stack, self._labels
        tested = queries.scaled if self._basis is None else self._basis.locate(queries)
        shape = (len(self._strengths), stack.n_folds, labels.n_labellings, labels.n_classes)
        n_cells, (_, n_test, size) = shape[1] * shape[2], tested.shape
        variance = stack.total_variance / np.maximum(1, np.sum(~stack.is_constant, axis=1))
        floors = variance[:, None] * np.maximum(self._strengths, LEAST_REGULARISATION)
        scores = np.empty((n_cells, labels.n_classes, shape[0], n_test))
        for cells in gen_batches(n_cells, 1 + BLOCK_ELEMENTS // ((stack.n_rows + n_test) * size)):
            folds, labellings = np.divmod(np.arange(cells.start, cells.stop), shape[2])
            codes = labels.values[folds % len(labels.values), labellings]
            is_training = stack.is_training[folds] > 0
            for code in range(labels.n_classes):
                is_member = (codes == code) & is_training
                scores[cells, code] = self._score(folds, is_member, tested[folds], floors[folds])
        return map(Output, np.moveaxis(scores, 2, 0).reshape(*shape, n_test))

    def _rows(self, folds: Indices, members: Indices) -> Floats:
        stack = self._stack
        if self._basis is not None and self._basis.rows is not None:
            return self._basis.rows[folds[:, None], members]
        values = stack.pool.values[folds[:, None] % len(stack.pool.values), members]
        return np.asarray((values - stack.mean[folds, None]) * stack.gain[folds, None])

    def _score(self, folds: Indices, is_member: Mask, tested: Floats, floors: Floats) -> Floats:
        """(cells, path, t) For one class."""
        counts = is_member.sum(axis=1)
        members = np.argsort(~is_member, axis=1, kind="stable")[:, : max(1, counts.max())]
        shares = divide(np.take_along_axis(is_member, members, axis=1), counts[:, None])[..., None]
        rows = self._rows(folds, members)
        means = shares.mT @ rows
        rows, gaps = (rows - means) * np.sqrt(shares), tested - means
        is_short = rows.shape[1] < rows.shape[2]
        values, vectors = np.linalg.eigh(rows @ rows.mT if is_short else rows.mT @ rows)
        kept, floors = 1 - self._strengths[:, None], floors[..., None]
        variances = kept * values.clip(0)[:, None] + floors
        if is_short:
            spanned = (kept / variances) @ np.square(gaps @ rows.mT @ vectors).mT
            distances = (np.vecdot(gaps, gaps)[:, None] - spanned) / floors
        else:
            distances = (1 / variances) @ np.square(gaps @ vectors).mT
        volumes = np.log(variances / floors).sum(axis=-1, keepdims=True)
        priors = counts / self._stack.n_train[folds]
        log_priors = np.log(priors, out=np.full(len(priors), -np.inf), where=counts > 0)
        return np.asarray(log_priors[:, None, None] - 0.5 * (distances + volumes))

    def save(self, description: Description) -> Saved:
        y = self._labels.training(self._stack, 0, 0)
        fit = RegularisedQda(self._strengths[0]).fit(self._stack.matrix(0), y).fit_
        return fit | {"is_trained": np.isin(np.arange(self._labels.n_classes), y)}


class Qda(Method):
    name = "qda"
    label = "QDA"
    help = "Quadratic discriminant analysis: curved boundaries, for classes of unlike spread."
    sentence = "regularised quadratic discriminant analysis (QDA)"
    task = "classification"
    score_kind = "probability"
    parameters = (
        Parameter(
            name="reg_param",
            label="Regularisation",
            help="0 is classic QDA. Values up to 1 steady it when a class has few rows.",
            kind="number",
            minimum=0,
            maximum=1,
            tunable=True,
            larger_is_simpler=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        if 0 in given.get("reg_param", ()) and shape.smallest_class <= shape.n_features:
            raise InputError(
                "Without regularisation, every class needs more training rows than the "
                f"{count(shape.n_features, 'feature')}, and the smallest has "
                f"{shape.smallest_class}. Give a value above 0, or leave it to be tuned.",
                "params.reg_param",
            )
        return {"reg_param": [1, 0.5, 0.2, 0.1, 0.03, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6]}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return QuadraticModel(stack, labels, [number(each, "reg_param") for each in path])

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return RegularisedQda(float(params["reg_param"]))

    def evaluate(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        scores = np.full((len(rows), len(saved["is_trained"])), -np.inf)
        scores[:, saved["is_trained"]] = class_densities(saved, rows)
        return scores, None

    def present(self, scores: Floats) -> Floats:
        return np.where(np.isfinite(scores), softmax(scores, axis=1), -np.inf)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        size = min(shape.rank, shape.n_rows // shape.n_classes + 1)
        per_class = 3e-6 + 9e-8 * size**2 + 1.2e-10 * size**3 + 1e-8 * len(path) * size
        per_class += shape.n_test * shape.rank * (5e-9 + 1e-10 * size) + 5e-9 * shape.n_rows
        rows = shape.n_rows * shape.rank * (8e-9 + 1e-10 * size)
        return Cost(eigenbasis_seconds(shape) * shape.is_wide, rows + shape.n_classes * per_class)
