"""PLS-DA: PLS on one 0/1 response per class."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from aliquot.chemometrics.algebra.latent import converged_pls
from aliquot.chemometrics.arrays import Estimator, Floats, Targets
from aliquot.chemometrics.methods.base import (
    Parameters,
)
from aliquot.chemometrics.methods.pls import Pls
from aliquot.chemometrics.schemas.request import Scaling


class PlsClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """PLS on one 0/1 response per class. The largest response wins."""

    def __init__(self, n_components: int, tol: float = 1e-24) -> None:
        self.n_components, self.tol = n_components, tol

    def fit(self, X: Floats, y: Targets) -> Self:
        self.classes_ = np.unique(y)
        self.pls_ = converged_pls(self.n_components, self.tol).fit(X, y[:, None] == self.classes_)
        return self

    def decision_function(self, X: Floats) -> Floats:
        return np.asarray(self.pls_.predict(X))

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[self.decision_function(X).argmax(axis=1)])


class PlsDa(Pls):
    name = "pls_da"
    label = "PLS-DA"
    help = "PLS on class membership: suits many correlated features."
    sentence = (
        "partial least squares discriminant analysis (PLS-DA), taking the class with the "
        "largest predicted response"
    )
    task = "classification"
    score_kind = "score"
    predicts_membership = True

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return PlsClassifier(int(params["n_components"]))
