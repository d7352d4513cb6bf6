"""DD-SIMCA written out plainly, sharing nothing with the fast form in simca.py."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy.stats import chi2, norm, t
from sklearn.base import BaseEstimator, ClassifierMixin

from aliquot.chemometrics.arrays import Floats, Indices, Mask, Targets


def subspace(X: Floats, members: Mask, kept: Mask, most: int, power: float) -> tuple[int, Any]:
    """A class's model from the kept rows alone: its components, and its distances with some."""
    variance = np.where(np.ptp(X[kept], axis=0) > 0, X[kept].var(axis=0), np.inf)
    gain = (X.var(axis=0) / variance) ** power  # Scales again, without the other rows.
    rows = X[members & kept] * gain
    centre = rows.mean(axis=0)
    _, singular, directions = np.linalg.svd(rows - centre, full_matrices=False)
    supported = min(most, max(0, int(np.sum(singular > 1e-10 * singular[0])) - 1))

    def distances(new: Floats, count: int) -> Floats:
        centred, count = new * gain - centre, min(count, supported)
        scores = centred @ directions[:count].T
        h = (scores**2 / singular[:count] ** 2).sum(axis=1) * (len(rows) - 1)
        return np.array([h, ((centred - scores @ directions[:count]) ** 2).sum(axis=1)])

    return supported, distances


def over_limit(distances: Floats, reference: Floats, significance: float) -> Floats:
    """The combined distance over its limit, from chi-squared laws fitted to `reference`."""
    means = reference.mean(axis=1)
    if not means[1]:
        return np.full(distances.shape[1], np.inf)
    variances = reference.var(axis=1, ddof=min(1, reference.shape[1] - 1))
    freedom = np.divide(2 * means**2, variances, out=np.ones(2), where=variances > 0)
    freedom, used = freedom.round().clip(1, 250), means > 0
    limit = chi2.isf(significance, freedom[used].sum())
    return np.asarray((freedom[used] / means[used]) @ distances[used] / limit)


class PlainSimca(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """DD-SIMCA. A row takes the closest class that accepts it, or -1 if none does.

    The scaling before it divided each feature by its variance to the power `scaling_power`.
    """

    def __init__(self, n_components: Any, limits: Any, scaling_power: float) -> None:
        self.n_components, self.limits, self.scaling_power = n_components, limits, scaling_power

    def fit(self, X: Floats, y: Targets, groups: Indices) -> Self:
        self.classes_ = np.unique(y)
        self.models_ = [self.fit_class(X, y == each, groups) for each in self.classes_]
        return self

    def fit_class(self, X: Floats, members: Mask, groups: Indices) -> Callable[[Floats], Floats]:
        rows, is_auto, power = X[members], self.n_components == "auto", self.scaling_power
        most = 10 if is_auto else self.n_components
        most, distances = subspace(X, members, members | True, most, power)
        units = np.unique(groups[members], return_inverse=True)[1]
        units = units if units.any() else np.arange(len(rows))
        fold_of = np.full(len(X), -1)
        fold_of[members] = units % 10
        folds = np.unique(units % 10).tolist() if len(rows) > 1 else []
        tests = [fold_of[members] == fold for fold in folds]
        models = [subspace(X, members, fold_of != fold, most, power) for fold in folds]
        significance, n = 0.05, units.max() + 1
        if self.limits == "held_out" and n > 1:  # Few samples need a wider limit.
            significance = max(1e-6, norm.cdf(t.ppf(0.05, n - 1) * np.sqrt(1 + 1 / n)))

        def held_out(count: int) -> Floats:
            found: Floats = distances(rows, count)
            for test, (_, from_the_rest) in zip(tests, models, strict=True):
                found[:, test] = from_the_rest(rows[test], count)
            return found

        def reference(count: int) -> Floats:
            return held_out(count) if self.limits == "held_out" else distances(rows, count)

        def sensitivity(count: int) -> float:
            new, known = held_out(count), reference(count)
            ratios = [over_limit(new[:, test], known[:, ~test], significance) for test in tests]
            return min(0.93, float(np.mean(np.concatenate(ratios) <= 1)))

        count = most
        if is_auto and tests:  # The most components that still accept enough held-out rows.
            counts = range(min(most, *(supported for supported, _ in models)), 0, -1)
            count = max(counts, key=sensitivity, default=0)
        return lambda new: over_limit(distances(new, count), reference(count), significance)

    def decision_function(self, X: Floats) -> Floats:
        return -np.transpose([model(X) for model in self.models_])

    def predict(self, X: Floats) -> Targets:
        closeness = self.decision_function(X)
        return np.where(closeness.max(axis=1) >= -1, self.classes_[closeness.argmax(axis=1)], -1)
