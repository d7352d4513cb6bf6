"""A random forest that draws whole samples. The exported script gets its source."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.tree import DecisionTreeClassifier

from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets


class SampleForest(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Each tree draws each sample, with all its rows, a Poisson number of times with mean 1.

    Samples are numbered from 0. Trees that would draw the first number that the training rows
    lack are passed over. That changes no odds, and gives the forests that each leave out one
    sample most of their trees in common.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: str | float = "sqrt",
        random_state: int = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state

    def draws(self, groups: Indices) -> Iterator[tuple[Indices, np.random.RandomState]]:
        """Tree after tree: how often it draws each sample, and its source of chance."""
        chance = np.random.RandomState(0)
        for tree in count():
            chance.seed([self.random_state, tree, 0])
            times = chance.poisson(size=groups.max() + 2)
            if times[groups].any():
                chance.seed([self.random_state, tree, 1])
                yield times, chance

    @staticmethod
    def nudges(X: Floats) -> Floats:
        """For each feature: more than rounding, yet too little to reach the next value."""
        steps = np.diff(np.sort(X.astype(np.float32), axis=0), axis=0)
        # scikit-learn's trees split no values closer than 1e-7.
        finest = steps.min(axis=0, where=steps > 1e-7, initial=np.inf)
        return np.asarray(np.minimum(1e-6 * X.std(axis=0), finest / 4))

    def grow(
        self,
        X: NDArray[np.float32],
        y: Targets,
        weights: Indices,
        chance: np.random.RandomState,
        nudges: Floats,
    ) -> Estimator:
        tree = DecisionTreeClassifier(
            max_depth=self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            max_features=self.max_features,
            random_state=chance,
        ).fit(X, y, weights.astype(float), check_input=False)
        # A value midway between two others goes left, however the scaling has rounded it.
        tree.tree_.threshold[:] += nudges[tree.tree_.feature.clip(0)]
        return tree

    def fit(self, X: Floats, y: Targets, groups: Indices | None = None) -> Self:
        groups = np.arange(len(y)) if groups is None else np.asarray(groups)
        absent = np.bincount(groups, minlength=groups.max() + 2).argmin()
        usable = (draw for draw in self.draws(groups) if not draw[0][absent])
        single, nudges = X.astype(np.float32), self.nudges(X)
        self.classes_ = np.unique(y)
        self.estimators_ = [
            self.grow(single, y, times[groups], chance, nudges)
            for times, chance in islice(usable, self.n_estimators)
        ]
        return self

    def predict_proba(self, X: Floats) -> Floats:
        single = np.ascontiguousarray(X, dtype=np.float32)
        votes = sum(tree.tree_.predict(single) for tree in self.estimators_)
        return np.asarray(votes / self.n_estimators)

    def predict(self, X: Floats) -> Targets:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])

    @property
    def feature_importances_(self) -> Floats:
        total = sum(tree.tree_.compute_feature_importances() for tree in self.estimators_)
        return np.asarray(total / (np.sum(total) or 1))
