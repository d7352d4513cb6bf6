"""Methods with no work to share go through their scikit-learn estimator, one fit at a time."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.dummy import DummyClassifier

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.archive import Saved, fitted_attributes, with_attributes
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask
from aliquot.chemometrics.methods.base import (
    Answers,
    Description,
    Method,
    Model,
    Output,
    Parameters,
    Settings,
    absolute,
)
from aliquot.chemometrics.schemas.request import Scaling
from aliquot.errors import InputError


def training_matrix(stack: FoldStack, fold: int) -> Floats:
    return np.asarray(stack.matrix(fold) + stack.offset[fold])


def unchecked() -> Any:
    """The request was validated once; scikit-learn need not do so again for every fit."""
    return config_context(assume_finite=True, skip_parameter_validation=True)


class EstimatorMethod(Method):
    is_batched = False

    @abstractmethod
    def estimator(self, params: Parameters, seed: int) -> Estimator: ...

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return self.estimator(params, seed)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return EstimatorModel(self, stack, labels, path, seed)

    def fit_one(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        return self.estimator(params, seed).fit(stack.once(training_matrix, fold), y)

    def inputs(self, queries: Queries, fold: int, params: Parameters) -> Floats:
        return np.asarray(queries.scaled[fold] + queries.stack.offset[fold])

    def classify(self, estimator: Estimator, inputs: Floats) -> tuple[Floats, Indices]:
        """Scores (t, trained classes), and each row's verdict as a position among them."""
        scores = estimator.predict_proba(inputs)
        return scores, scores.argmax(axis=1)

    def describe(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Description:
        if hasattr(estimator, "coef_"):
            return describe_plane(estimator, estimator.coef_, stack)
        return Description(importances=getattr(estimator, "feature_importances_", None))

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        """By default its public attributes, which `evaluate_estimator` gives to a new one."""
        return fitted_attributes(estimator)

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        """Over the trained classes only. The estimator was fitted on rows + `saved["offset"]`."""
        estimator = with_attributes(self.estimator(params, 0), saved)
        inputs = rows + saved["offset"]
        if self.task == "regression":
            return estimator.predict(inputs).reshape(-1, 1), None
        return self.classify(estimator, inputs)

    def evaluate(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        if "offset" not in saved:  # No estimator was fitted.
            return super().evaluate(saved, params, rows)
        known, winners = self.evaluate_estimator(saved, params, rows)
        if self.task == "regression":
            return known, None
        trained = np.flatnonzero(saved["is_trained"])
        scores = np.full((len(rows), len(saved["is_trained"])), -np.inf)
        scores[:, trained] = known
        return scores, trained[known.argmax(axis=1) if winners is None else winners]


def describe_plane(estimator: Estimator, coefficients: Floats, stack: FoldStack) -> Description:
    """A row per class, or one for a quantity. scikit-learn gives two classes only one row."""
    intercept = estimator.intercept_ + coefficients @ stack.offset[0]
    if len(getattr(estimator, "classes_", ())) == 2:
        halves = np.array([-0.5, 0.5])
        coefficients, intercept = halves[:, None] * coefficients, halves * intercept
    return Description(coefficients=coefficients, intercept=intercept)


def save_one_class(is_trained: Mask, n_features: int) -> Saved:
    flat = np.zeros((len(is_trained), n_features))
    return {"coefficients": flat, "intercept": np.where(is_trained, 1, -np.inf)}


def no_solution(label: str, C: float) -> InputError:
    return InputError(
        f"{label} finds no solution with C = {C:g} on values of this size. "
        "Choose Autoscale, or a smaller C.",
        "params.C",
    )


class EstimatorModel(Model):
    def __init__(
        self,
        method: EstimatorMethod,
        stack: FoldStack,
        labels: Labels,
        path: Sequence[Settings],
        seed: int,
    ) -> None:
        self._method, self._stack, self._labels = method, stack, labels
        self._cells = list(product(range(stack.n_folds), range(labels.n_labellings)))
        # It warns of slow convergence, and of many classes, as when each sample is one.
        with unchecked(), warnings.catch_warnings(action="ignore", category=UserWarning):
            self._fits = [
                [self._fit(fold, labelling, settings, seed) for fold, labelling in self._cells]
                for settings in path
            ]

    def _fit(
        self, fold: int, labelling: int, settings: Settings, seed: int
    ) -> tuple[Estimator, Parameters]:
        y = self._labels.training(self._stack, fold, labelling)
        params = absolute(settings, self._stack.total_variance[fold], y)
        if self._labels.n_classes and np.ptp(y) == 0:
            return DummyClassifier().fit(y, y), params
        return self._fit_one(fold, y, params, seed), params

    def _fit_one(self, fold: int, y: Floats, params: Parameters, seed: int) -> Estimator:
        return self._method.fit_one(self._stack, fold, y, params, seed)

    def predict(self, queries: Queries) -> Iterator[Output]:
        n_classes = self._labels.n_classes
        shape = (self._stack.n_folds, self._labels.n_labellings, queries.values.shape[1])
        for fits in self._fits:
            scores = np.full((*shape[:2], max(1, n_classes), shape[2]), -np.inf)
            verdicts = np.empty(shape, dtype=np.intp)
            with unchecked():
                for cell, (estimator, params) in zip(self._cells, fits, strict=True):
                    if isinstance(estimator, DummyClassifier):
                        verdicts[cell] = estimator.classes_[0]
                        scores[cell][estimator.classes_] = 1.0
                        continue
                    inputs = self._method.inputs(queries, cell[0], params)
                    if n_classes:
                        known, winners = self._method.classify(estimator, inputs)
                        scores[cell][estimator.classes_] = known.T
                        verdicts[cell] = estimator.classes_[winners]
                    else:
                        scores[cell] = estimator.predict(inputs)
            yield Output(scores, verdicts if n_classes else None)

    def describe(self) -> Description:
        estimator, params = self._fits[0][0]
        if isinstance(estimator, DummyClassifier):
            return Description()
        described = self._method.describe(estimator, self._stack, params)
        n_classes = self._labels.n_classes
        if described.coefficients is None or not n_classes:
            return described
        # A class that the training rows lack gets a row too, which can never win.
        coefficients = np.zeros((n_classes, self._stack.n_features))
        intercept = np.full(n_classes, -np.inf)
        coefficients[estimator.classes_] = described.coefficients
        intercept[estimator.classes_] = described.intercept
        return Description(coefficients=coefficients, intercept=intercept)

    def save(self, description: Description) -> Saved:
        (estimator, params), stack = self._fits[0][0], self._stack
        is_trained = np.isin(np.arange(self._labels.n_classes), getattr(estimator, "classes_", ()))
        if isinstance(estimator, DummyClassifier):
            return save_one_class(is_trained, stack.n_features)
        saved = self._method.save_estimator(estimator, stack, params)
        return saved | {"offset": stack.offset[0], "is_trained": is_trained}
