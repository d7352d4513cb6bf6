"""DD-SIMCA's principal component model of one class, which accepts a row or does not.

A row's score distance h and residual q each follow a scaled chi-squared law, whose mean (h0, q0)
and degrees of freedom (Nh, Nq) are estimated by moments. A class accepts the row when
Nh h / h0 + Nq q / q0 is at most the 95% point of chi-squared with Nh + Nq degrees of freedom.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, ndtr, stdtrit
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.algebra.subspace import Tridiagonal
from aliquot.chemometrics.arrays import Floats, Indices, Mask, divide, members_of
from aliquot.chemometrics.data.splitting import INNER_FOLDS, deal
from aliquot.chemometrics.methods.base import Settings, number

SIGNIFICANCE = 0.05
MOST_TUNED_COMPONENTS = 10
ENOUGH_SENSITIVITY = 0.93
FAINTEST_SQUARE = 1e-7
"""Of the largest. Products of rows give a component above this to nine digits."""
ROWS_PER_COMPONENT = 4
"""With more, finding only the first components is quicker than finding all."""
BATCH_ELEMENTS = 100_000


def _leading(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """Each matrix's first singular values and directions; from its products where those suffice."""
    n_rows, n_features = centred.shape[1:]
    if count := min(count, n_rows - 1, n_features):
        is_wide = n_rows < n_features
        products = centred @ centred.mT if is_wide else centred.mT @ centred
        if products.shape[1] > ROWS_PER_COMPONENT * count:
            pairs = (Tridiagonal(each.T).leading(count) for each in products)
            squares, vectors = map(np.array, zip(*pairs, strict=True))
        else:
            squares, vectors = np.linalg.eigh(products)
        squares, vectors = squares[:, ::-1][:, :count], vectors.mT[:, ::-1][:, :count].copy()
        if (squares[:, -1] > FAINTEST_SQUARE * squares[:, 0]).all():
            singular = np.sqrt(squares)
            return singular, vectors @ centred / singular[..., None] if is_wide else vectors
    return np.linalg.svd(centred, full_matrices=False)[1:]


@dataclass(frozen=True, eq=False)
class Subspace:
    """The principal components of one class's rows. A first axis, if any, runs over several."""

    centre: Floats
    directions: Floats
    variances: Floats

    @classmethod
    def of(cls, rows: Floats, count: int) -> tuple["Subspace", Indices]:
        """One for each matrix, and how many components each has."""
        centre = rows.mean(axis=1)
        singular, directions = _leading(rows - centre[:, None], count + 1)
        # One direction is always left over, so that there is a residual to model.
        is_kept = singular[:, 1 : count + 1] > 1e-10 * singular[:, :1]
        counts = is_kept.sum(axis=1)
        is_kept = is_kept[:, : (count := counts.max())]
        variances = np.where(is_kept, singular[:, :count] ** 2 / max(1, rows.shape[1] - 1), np.inf)
        return cls(centre, directions[:, :count] * is_kept[..., None], variances), counts

    def distances(self, rows: Floats, counts: Indices) -> Floats:
        """(..., counts, 2, rows) h and q with each number of components."""
        centred = rows - self.centre[..., None, :]
        scores = self.directions @ centred.mT
        centred -= scores.mT @ self.directions
        is_used = np.arange(scores.shape[-2]) < counts[:, None]
        leverage = is_used / self.variances[..., None, :] @ scores**2
        residual = np.vecdot(centred, centred)[..., None, :] + ~is_used @ scores**2
        return np.stack([leverage, residual], axis=-2)


@dataclass(frozen=True)
class Limit:
    """Arrays run over (h, q), and optionally over other things before that."""

    means: Floats
    """h0 and q0."""
    freedom: Floats
    """Nh and Nq."""
    significance: float

    @classmethod
    def estimate(cls, distances: Floats, significance: float, among: Mask) -> "Limit":
        """From the rows that `among` marks. Its leading axes give several limits at once."""
        count = among.sum(axis=-1)
        means = np.vecdot(distances, among) / count
        variances = np.vecdot((distances - means[..., None]) ** 2, among) / np.maximum(1, count - 1)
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


def fit_classes(
    training: Pool, y: Indices, groups: Indices, power: float, settings: Settings
) -> Iterator[tuple[int, ClassModel]]:
    """`training` holds the rows of all classes, each feature divided by variance ** `power`."""
    alike = defaultdict(list)
    for members in members_of(y):
        own = groups[members].tolist()
        ranks = {group: rank for rank, group in enumerate(sorted(set(own)))}
        alike[tuple(map(ranks.get, own) if len(ranks) > 1 else range(len(own)))].append(members)
    for units, classes in alike.items():
        size = max(1, BATCH_ELEMENTS // (len(units) * training.values.shape[2]))
        for batch in (np.array(classes[each]) for each in gen_batches(len(classes), size)):
            models = _fit_alike(training, batch, np.array(units), power, settings)
            yield from zip(y[batch[:, 0]].tolist(), models, strict=True)


def _fit_alike(
    training: Pool, members: Indices, units: Indices, power: float, settings: Settings
) -> Iterator[ClassModel]:
    """Classes whose `members` (classes, rows) fall into groups in the same way."""
    is_tuned, is_held_out = settings["n_components"] == "auto", settings["limits"] == "held_out"
    most = MOST_TUNED_COMPONENTS if is_tuned else int(number(settings, "n_components"))
    whole, ranks = Subspace.of(rows := training.values[0, members], most)
    counts, chosen, significance = np.arange(ranks.max() + 1), ranks, SIGNIFICANCE
    reference, tests = whole.distances(rows, counts), deal(units, None, 2 * INNER_FOLDS)
    if (is_tuned or is_held_out) and len(tests) > 1:
        held_out, supported = _held_out_distances(training, members, tests, power, counts)
        if is_held_out:
            reference, significance = held_out, _allow_for_few(units.max() + 1)
    if is_tuned and len(tests) > 1:
        # Each held-out group is judged by limits that it had no part in, like a new sample.
        is_test = np.zeros((len(tests), 1, 1, len(units)), dtype=bool)
        for marks, test in zip(is_test, tests, strict=True):
            marks[..., test] = True
        limits = Limit.estimate(reference, significance, ~is_test[:, None])
        accepted = ((limits.ratio(held_out) <= 1) & is_test).any(axis=0)
        sensitivity = np.minimum(accepted.mean(axis=-1), ENOUGH_SENSITIVITY)
        supported = np.minimum(supported, ranks)[:, None]
        sensitivity[(counts < np.minimum(1, supported)) | (counts > supported)] = -1
        chosen = counts[-1] - sensitivity[:, ::-1].argmax(axis=1)
    reference = reference[np.arange(len(members)), chosen]
    limits = Limit.estimate(reference, significance, np.ones(len(units), bool))
    is_used = training.once(_gain, power) > 0
    for i, rank in enumerate(ranks):
        subspace = Subspace(whole.centre[i], whole.directions[i, :rank], whole.variances[i, :rank])
        limit = Limit(limits.means[i], limits.freedom[i], significance)
        yield ClassModel(is_used, subspace, int(chosen[i]), limit)


def _allow_for_few(n_samples: int) -> float:
    """A limit from few samples must be wider to pass 95% of new ones, as with Student's t."""
    quantile = stdtrit(n_samples - 1, SIGNIFICANCE) * np.sqrt(1 + 1 / n_samples)
    return max(1e-6, float(ndtr(quantile)))


def _gain(rows: Pool, power: float, without: Indices | None = None) -> Floats:
    """What scaling would multiply each feature by, were it learned without some of the rows.

    A feature that does not vary has no scale to measure a residual in, so it is left out.
    """
    if not power:
        return np.ones(rows.values.shape[2])
    kept = np.delete(rows.values[0], [] if without is None else without, axis=0)
    varies = np.ptp(kept, axis=0) > 0
    kept -= kept.mean(axis=0)
    return divide(varies, np.einsum("np,np->p", kept, kept) / len(kept)) ** power


def _gains_without(rows: Pool, power: float, groups: list[Indices]) -> Floats:
    """`_gain` without each group in turn, from the sums over all rows where that is exact."""
    if not power:
        return np.ones((len(groups), rows.values.shape[2]))
    stack = FoldStack(rows, "autoscale", groups)
    gains: Floats = stack.gain ** (2 * power)
    for index in np.flatnonzero(~stack.is_exact):
        gains[index] = _gain(rows, power, groups[index])
    return gains


def _held_out_distances(
    training: Pool, members: Indices, tests: list[Indices], power: float, counts: Indices
) -> tuple[Floats, Indices]:
    """(classes, counts, 2, rows) Each member's distances from a model and a scaling without it.

    Its whole group is left out. Also, for each class, the most components that all those have.
    """
    (n_classes, n), n_features = members.shape, training.values.shape[2]
    distances, supported = np.empty((n_classes, len(counts), 2, n)), np.full(n_classes, counts[-1])
    size, rows = max(1, BATCH_ELEMENTS // (members.size * n_features)), training.values[0]
    gains = _gains_without(training, power, [own[test] for own in members for test in tests])
    gains = divide(gains, training.once(_gain, power)).reshape(n_classes, len(tests), 1, -1)
    for alike in members_of(np.array([len(test) for test in tests])):
        for batch in (alike[start : start + size] for start in range(0, len(alike), size)):
            held = np.array([tests[index] for index in batch])
            is_kept = np.ones((len(batch), n), dtype=bool)
            is_kept[np.arange(len(batch))[:, None], held] = False
            kept, unseen = (
                (rows[members[:, each]] * gains[:, batch]).reshape(-1, each.shape[1], n_features)
                for each in (is_kept.nonzero()[1].reshape(len(batch), -1), held)
            )
            subspaces, ranks = Subspace.of(kept, counts[-1])
            found = subspaces.distances(unseen, counts)
            distances[..., held] = np.moveaxis(found.reshape(n_classes, -1, *found.shape[1:]), 1, 3)
            supported = np.minimum(supported, ranks.reshape(n_classes, -1).min(axis=1))
    return distances, supported
