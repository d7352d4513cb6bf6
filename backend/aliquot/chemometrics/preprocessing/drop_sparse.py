from typing import Literal, Self

import numpy as np
from pydantic import Field
from sklearn.base import BaseEstimator, TransformerMixin

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Mask
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals


def has_few_gaps(X: Floats, percent: float) -> Mask:
    return np.asarray(100 * np.isnan(X).sum(axis=0) <= percent * len(X))


class SparseFeatureDropper(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def __init__(self, percent: float = 20) -> None:
        self.percent = percent

    def fit(self, X: Floats, y: object = None) -> Self:
        self.kept_ = has_few_gaps(X, self.percent)
        return self

    def transform(self, X: Floats) -> Floats:
        return X[:, self.kept_]


class ZerosForDropped(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Runs a pipeline that starts by dropping features, and gives zeros in their places."""

    def __init__(self, pipeline: Estimator) -> None:
        self.pipeline = pipeline

    def fit(self, X: Floats, y: object = None) -> Self:
        self.kept_ = self.pipeline.fit(X)[0].kept_
        return self

    def transform(self, X: Floats) -> Floats:
        whole = np.zeros(X.shape)
        for _, step in self.pipeline.steps:
            X = step.transform(X)
        whole[:, self.kept_] = X
        return whole


class DropSparse(Step, title="Drop features with many gaps"):
    """Drop each feature that is missing in too many of the training rows."""

    step: Literal["drop_sparse"]
    percent: float = Field(20, title="Most missing (%)", ge=0, le=99)

    mixes_features = changes_values = False
    chooses_features = can_fail = True

    @property
    def learns(self) -> bool:
        return True

    def reference(self, features: Signals) -> Estimator:
        return SparseFeatureDropper(self.percent)

    def chosen(self, saved: Saved) -> Mask:
        if not saved["kept_"].any():
            message = f"Every feature is missing in over {self.percent:g}% of the training rows."
            raise cannot_run(message)
        return np.asarray(saved["kept_"], dtype=bool)

    def check_place(self, before: list[Step], after: list[Step]) -> None:
        if before:
            raise cannot_run(f"“{self.label}” must be the first step.")
        if unfit := [each.label for each in after if not each.takes_any_features]:
            message = f"{unfit[0]} needs the same features in every fold, so it cannot follow"
            raise cannot_run(f"{message} “{self.label}”.")

    def sentence(self, features: Signals, unit: str) -> str:
        return f"removal of the features missing in over {self.percent:g}% of the training rows"
