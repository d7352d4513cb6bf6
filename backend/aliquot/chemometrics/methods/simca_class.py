"""DD-SIMCA's principal component model of one class, which accepts a row or does not.

A row's score distance h and residual q each follow a scaled chi-squared law, whose mean (h0, q0)
and degrees of freedom (Nh, Nq) are estimated by moments. A class accepts the row when
Nh h / h0 + Nq q / q0 is at most the 95% point of chi-squared with Nh + Nq degrees of freedom.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, ndtr, stdtrit

from aliquot.chemometrics.arrays import Floats, Indices, Mask, count_distinct, divide
from aliquot.chemometrics.data.splitting import INNER_FOLDS, deal
from aliquot.chemometrics.methods.base import (
    Settings,
    number,
)

SIGNIFICANCE = 0.05
MOST_TUNED_COMPONENTS = 10
ENOUGH_SENSITIVITY = 0.93
FAINTEST_SQUARE = 1e-7
"""Of the largest. Products of rows give a component above this to nine digits."""


def _leading(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """The first singular values and directions; from the rows' products where those suffice."""
    n_rows, n_features = centred.shape
    if count := min(count, n_rows - 1, n_features):
        is_wide = n_rows < n_features
        squares, vectors = np.linalg.eigh(centred @ centred.T if is_wide else centred.T @ centred)
        squares, vectors = squares[::-1][:count], vectors[:, ::-1][:, :count].T
        if squares[-1] > FAINTEST_SQUARE * squares[0]:
            singular = np.sqrt(squares)
            return singular, vectors @ centred / singular[:, None] if is_wide else vectors
    return np.linalg.svd(centred, full_matrices=False)[1:]


@dataclass(frozen=True, eq=False)
class Subspace:
    """The principal components of one class's rows."""

    centre: Floats
    directions: Floats
    variances: Floats

    @classmethod
    def of(cls, rows: Floats, count: int) -> "Subspace":
        centre = rows.mean(axis=0)
        singular, directions = _leading(rows - centre, count + 1)
        # One direction is always left over, so that there is a residual to model.
        rank = int(np.count_nonzero(singular > 1e-10 * singular[0]))
        count = min(count, max(0, rank - 1))
        kept = directions[:count].copy()  # A view would keep them all.
        return cls(centre, kept, singular[:count] ** 2 / max(1, len(rows) - 1))

    @property
    def count(self) -> int:
        return len(self.variances)

    def distances(self, rows: Floats, counts: Indices) -> Floats:
        """(counts, 2, rows) h and q with each number of components."""
        centred = rows - self.centre
        scores = self.directions @ centred.T
        residual = ((centred - scores.T @ self.directions) ** 2).sum(axis=1)
        is_used = np.arange(self.count) < counts[:, None]
        leverage = is_used / self.variances @ scores**2
        return np.stack([leverage, residual + ~is_used @ scores**2], axis=1)


@dataclass(frozen=True)
class Limit:
    """Arrays run over (h, q), and optionally over the numbers of components before that."""

    means: Floats
    """h0 and q0."""
    freedom: Floats
    """Nh and Nq."""
    significance: float

    @classmethod
    def estimate(cls, distances: Floats, significance: float) -> "Limit":
        means = distances.mean(axis=-1)
        variances = distances.var(axis=-1, ddof=min(1, distances.shape[-1] - 1))
        freedom = np.clip(np.round(divide(2 * means**2, variances, otherwise=1)), 1, 250)
        return cls(means, freedom, significance)

    def shares(self, distances: Floats) -> Floats:
        """What h and q each add to `ratio`. A class with no spread accepts nothing."""
        freedom = np.maximum(1, (self.freedom * (self.means > 0)).sum(axis=-1, keepdims=True))
        weights = divide(self.freedom, self.means) / chdtri(freedom, self.significance)
        return np.where(self.means[..., 1:, None] > 0, weights[..., None] * distances, np.inf)

    def ratio(self, distances: Floats) -> Floats:
        """The combined distance over its limit."""
        return np.asarray(self.shares(distances).sum(axis=-2))


@dataclass(frozen=True, eq=False)
class ClassModel:
    is_used: Mask
    """Of the features."""
    subspace: Subspace
    n_components: int
    limit: Limit

    def shares(self, rows: Floats) -> Floats:
        """(2, rows) What h and q each add to a row's distance over its limit."""
        distances = self.subspace.distances(rows * self.is_used, np.array([self.n_components]))
        return self.limit.shares(distances[0])


def fit_class(
    training: Floats, members: Indices, groups: Indices, power: float, settings: Settings
) -> ClassModel:
    """`training` holds the rows of all classes, each feature divided by variance ** `power`."""
    is_tuned, is_held_out = settings["n_components"] == "auto", settings["limits"] == "held_out"
    most = MOST_TUNED_COMPONENTS if is_tuned else int(number(settings, "n_components"))
    subspace = Subspace.of(training[members], most)
    counts = np.arange(subspace.count + 1)
    reference = held_out = subspace.distances(training[members], counts)
    units = groups[members] if count_distinct(groups[members]) > 1 else members
    tests, supported = deal(units, None, 2 * INNER_FOLDS), counts[-1]
    significance = SIGNIFICANCE
    if (is_tuned or is_held_out) and len(tests) > 1:
        held_out, supported = _held_out_distances(training, members, tests, power, counts)
        if is_held_out:
            reference, significance = held_out, _allow_for_few(count_distinct(units))
    n_components = int(counts[-1])
    if is_tuned and len(tests) > 1:
        # Each held-out group is judged by limits that it had no part in, like a new sample.
        accepted = []
        for test in tests:
            limit = Limit.estimate(np.delete(reference, test, axis=-1), significance)
            accepted.append(limit.ratio(held_out[..., test]) <= 1)
        sensitivity = np.minimum(np.hstack(accepted).mean(axis=1), ENOUGH_SENSITIVITY)
        choices = counts[min(1, supported) : supported + 1][::-1]
        n_components = int(choices[sensitivity[choices].argmax()])
    limit = Limit.estimate(reference[n_components], significance)
    return ClassModel(_gain(training, power) > 0, subspace, n_components, limit)


def _allow_for_few(n_samples: int) -> float:
    """A limit from few samples must be wider to pass 95% of new ones, as with Student's t."""
    quantile = stdtrit(n_samples - 1, SIGNIFICANCE) * np.sqrt(1 + 1 / n_samples)
    return max(1e-6, float(ndtr(quantile)))


def _gain(rows: Floats, power: float, without: Indices | None = None) -> Floats:
    """What scaling would multiply each feature by, were it learned without some of the rows.

    A feature that does not vary has no scale to measure a residual in, so it is left out.
    """
    if not power:
        return np.ones(rows.shape[1])
    kept = np.delete(rows, [] if without is None else without, axis=0)
    varies = np.ptp(kept, axis=0) > 0
    kept -= kept.mean(axis=0)
    return divide(varies, np.einsum("np,np->p", kept, kept) / len(kept)) ** power


def _held_out_distances(
    training: Floats, members: Indices, tests: list[Indices], power: float, counts: Indices
) -> tuple[Floats, int]:
    """Each member's distances from a model and a scaling without its group.

    Also the most components that all those models have.
    """
    distances, supported = np.empty((len(counts), 2, len(members))), counts[-1]
    applied = _gain(training, power)
    for test in tests:
        gain = divide(_gain(training, power, without=members[test]), applied)
        subspace = Subspace.of(training[np.delete(members, test)] * gain, counts[-1])
        distances[..., test] = subspace.distances(training[members[test]] * gain, counts)
        supported = min(supported, subspace.count)
    return distances, supported
