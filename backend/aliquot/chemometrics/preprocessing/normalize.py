from typing import Literal, Self

import numpy as np
from pydantic import Field
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import Normalizer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


class QuotientNormalizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """PQN: after sum normalisation, divide each row by its median ratio to the median row."""

    def fit(self, X: Floats, y: object = None) -> Self:
        self.reference_ = np.median(Normalizer("l1").transform(X), axis=0)
        return self

    def transform(self, X: Floats) -> Floats:
        # A zero is a peak that was not found: it says nothing about dilution.
        usable = (X != 0) & (self.reference_ != 0)
        quotients = np.divide(X, self.reference_, out=np.full(X.shape, np.nan), where=usable)
        # A row that shares no peak with the reference is normalised by its sum alone.
        sums = np.abs(X).sum(axis=1, keepdims=True)
        quotients = np.where(usable.any(axis=1, keepdims=True), quotients, sums)
        medians = np.nanmedian(quotients, axis=1, keepdims=True)
        return np.asarray(X / np.where(medians > 0, medians, sums + (sums == 0)))


class Normalize(Step, title="Row normalisation"):
    """Even out dilution: divide by the row's sum, or by its median quotient (PQN)."""

    step: Literal["normalize"]
    method: Literal["sum", "pqn"] = Field("sum", title="Divide by")

    takes_any_features = rescales = True

    @property
    def learns(self) -> bool:
        return self.method == "pqn"

    def reference(self, features: Signals) -> Estimator:
        return QuotientNormalizer() if self.method == "pqn" else Normalizer("l1")

    def sentence(self, features: Signals, unit: str) -> str:
        if self.method == "pqn":
            return "probabilistic quotient normalisation to the median row"
        return "normalisation of each row to a unit sum of absolute values"
