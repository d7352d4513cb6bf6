"""scikit-learn's support vector machines, taken on to their optimum.

libsvm keeps the kernel in single precision, so on spectra no tolerance gets it there.
"""

import warnings
from functools import lru_cache
from itertools import combinations
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, SVR

from aliquot.chemometrics.algebra.margins import refine
from aliquot.chemometrics.arrays import Floats, Indices, Targets


@lru_cache(4)
def sides_of_pairs(n_classes: int) -> csr_array:
    """(classes, pairs) 1 for a pair's earlier class, and -1 for its later one."""
    (earlier, later), each = np.triu_indices(n_classes, 1), eye_array(n_classes, format="csc")
    return csr_array(each[:, earlier] - each[:, later])


def wins_and_margins(pairs: Floats, n_classes: int) -> Floats:
    """As `SVC.decision_function`, from each pair's margin (t, pairs) for its earlier class."""
    if n_classes == 2:
        return np.asarray(-pairs[:, 0])
    sides, margins = sides_of_pairs(n_classes), pairs.T.copy()
    # A class starts with a win over each earlier one. A margin of zero goes to the earlier.
    wins, total = sides @ (margins >= 0) + np.arange(n_classes)[:, None], sides @ margins
    return np.asarray(wins + total / (3 * (np.abs(total) + 1))).T


def vote(scores: Floats) -> tuple[Floats, Indices]:
    if scores.ndim == 1:
        return np.outer(scores, [-0.5, 0.5]), (scores > 0).astype(np.intp)
    # Each score is a class's pairwise wins, plus less than a third. libsvm counts wins alone.
    return scores, scores.round().argmax(axis=1)


class ConvergedMachine(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self, kernel: str = "rbf", C: float = 1, gamma: float | str = "scale", epsilon: float = 0
    ) -> None:
        self.kernel, self.C, self.gamma, self.epsilon = kernel, C, gamma, epsilon

    def remember(self, X: Floats) -> Floats:
        """Keeps the training rows, and gives their kernel."""
        variance = X.var() if self.gamma == "scale" else 1
        usual = 1 / (X.shape[1] * variance) if variance else 1.0
        self.gamma_ = usual if isinstance(self.gamma, str) else self.gamma
        self.mean_, self.rows_ = X.mean(axis=0), X - X.mean(axis=0)
        return self.against_training(X)

    def against_training(self, X: Floats) -> Floats:
        options = {"gamma": self.gamma_} if self.kernel == "rbf" else {}
        return np.asarray(pairwise_kernels(X - self.mean_, self.rows_, self.kernel, **options))

    def solve(self, machine: SVC | SVR, kernel: Floats, y: Floats) -> tuple[Floats, float]:
        machine.set_params(kernel="precomputed", C=self.C, max_iter=100_000)
        with warnings.catch_warnings(action="ignore"):  # It need not get there by itself.
            machine.fit(kernel, y)
        weights, high = np.zeros(len(y)), np.full(len(y), float(self.C))
        weights[machine.support_] = machine.dual_coef_[0]
        low = -high
        if isinstance(machine, SVC):
            low, high = low * (y < 0), high * (y > 0)
        return refine(kernel, y, self.epsilon, low, high, weights)


class ConvergedSVC(ClassifierMixin, ConvergedMachine):  # type: ignore[misc]
    def fit(self, X: Floats, y: Targets) -> Self:
        self.classes_, kernel = np.unique(y), self.remember(X)
        pairs = list(combinations(self.classes_, 2))
        self.weights_, self.intercept_ = np.zeros((len(pairs), len(y))), np.zeros(len(pairs))
        for index, (first, second) in enumerate(pairs):
            rows = np.flatnonzero((y == first) | (y == second))
            self.weights_[index, rows], self.intercept_[index] = self.solve(
                SVC(), kernel[np.ix_(rows, rows)], np.where(y[rows] == first, 1.0, -1.0)
            )
        return self

    def decision_function(self, X: Floats) -> Floats:
        pairs = self.against_training(X) @ self.weights_.T + self.intercept_
        return wins_and_margins(pairs, len(self.classes_))

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[vote(self.decision_function(X))[1]])


class ConvergedSVR(RegressorMixin, ConvergedMachine):  # type: ignore[misc]
    def fit(self, X: Floats, y: Floats) -> Self:
        machine = SVR(epsilon=self.epsilon)
        self.weights_, intercept = self.solve(machine, self.remember(X), y - y.mean())
        self.intercept_ = intercept + y.mean()
        return self

    def predict(self, X: Floats) -> Floats:
        return np.asarray(self.against_training(X) @ self.weights_ + self.intercept_)
