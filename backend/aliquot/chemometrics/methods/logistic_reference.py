"""scikit-learn's logistic regression, taken to its optimum. The exported script gets its source."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression

from aliquot.chemometrics.arrays import Estimator, Floats, Targets


def penalised_logistic(C: float, **options: float | str) -> Estimator:
    """From release 1.10, scikit-learn takes `alpha` = 1 / C in place of `C`."""
    model = LogisticRegression(max_iter=5000, **options)
    return model.set_params(**{"alpha": 1 / C} if "alpha" in model.get_params() else {"C": C})


class ConvergedLogistic(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The same problem in units near one. On raw counts the solver would stop short."""

    def __init__(self, C: float = 1) -> None:
        self.C = C

    def fit(self, X: Floats, y: Targets) -> Self:
        self.mean_, self.unit_ = X.mean(axis=0), np.sqrt(X.var(axis=0).mean()) or 1.0
        model = penalised_logistic(self.C * self.unit_**2, solver="newton-cg", tol=1e-12)
        self.model_ = model.fit((X - self.mean_) / self.unit_, y)
        self.classes_ = self.model_.classes_
        return self

    def predict_proba(self, X: Floats) -> Floats:
        return np.asarray(self.model_.predict_proba((X - self.mean_) / self.unit_))

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])
