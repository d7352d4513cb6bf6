"""Forward interval PLS (iPLS): adds the interval with which PLS predicts held-out samples best.

PLS needs only products with the rows' Gram matrix: the next scores are Y's residual times it,
made orthogonal to the earlier ones. The Gram matrix of some intervals is the sum of theirs, so all
candidates, inner folds and labellings advance together, with no weight on held-out rows.
"""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask, Targets, divide
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.preprocessing.stretches import find_stretches
from aliquot.chemometrics.selection.base import Chosen, Context, Selector, take_first
from aliquot.chemometrics.selection.plain import SelectInTurn, first_lowest, lowest_first
from aliquot.chemometrics.selection.units import Units
from aliquot.errors import InputError

INTERVAL_COMPONENTS = 10
INTERVAL_FOLDS = 5
INTERVAL_STEPS = 10
NOTHING_LEFT = 1e-20
"""A component is not made once the covariance with Y, squared, has fallen to this share."""
USUAL_INTERVALS, USUAL_POINTS = 20, 10
BLOCK_ELEMENTS = 50_000


def held_out_rows(groups: Indices, seed: int) -> Mask:
    """(folds, rows) Whole groups, dealt at random: no labels are needed, so none can leak."""
    codes = np.unique(groups, return_inverse=True)[1]
    folds = np.random.RandomState(seed).permutation(codes.max() + 1)[codes] % INTERVAL_FOLDS
    return np.asarray((folds == np.arange(folds.max() + 1)[:, None]) & (folds.max() > 0))


def pls_errors(X: Floats, Y: Floats, is_test: Mask) -> Iterator[float]:
    """The held-out rows' squared error after each component of PLS on the others."""
    train = ~is_test
    X, Y = X - X[train].mean(axis=0), Y - Y[train].mean(axis=0)
    floor = NOTHING_LEFT * np.linalg.norm(Y[train].T @ X[train], 2) ** 2
    for _ in range(INTERVAL_COMPONENTS):
        _, singular, right = np.linalg.svd(Y[train].T @ X[train], full_matrices=False)
        if singular[0] ** 2 > floor:
            scores = X @ right[0]
            projection = scores[train] / (scores[train] @ scores[train])
            X, Y = (each - np.outer(scores, projection @ each[train]) for each in (X, Y))
        yield (Y[is_test] ** 2).sum()


class SelectIntervals(SelectInTurn):
    """Adds the interval that gives PLS the lowest cross-validated error, k times."""

    def __init__(
        self, k: int, has_classes: bool, seed: int, sets: Indices, sizes: Indices | int = 1
    ) -> None:
        self.k, self.has_classes, self.seed = k, has_classes, seed
        self.sets, self.sizes = sets, sizes

    def fit(self, X: Floats, y: Targets, groups: Indices) -> Self:
        sets, tests = self.set_of_feature(X), held_out_rows(groups, self.seed)
        Y = (y[:, None] == np.unique(y) if self.has_classes else y[:, None]).astype(float)
        order: list[int] = []
        for _ in range(min(self.k, INTERVAL_STEPS)):
            errors = np.full(sets.max() + 1, np.inf)
            for candidate in np.setdiff1d(sets, order):
                columns = X[:, np.isin(sets, [*order, candidate])]
                by_fold = [list(pls_errors(columns, Y, is_test)) for is_test in tests]
                errors[candidate] = np.sum(by_fold, axis=0).min()
            order.append(int(first_lowest(errors)))
        return self.keep(X, order + lowest_first(errors).tolist())


def _narrowed(factors: Floats) -> Floats:
    """(..., n, at most n) With the same Gram matrix."""
    is_wide = factors.shape[-1] > factors.shape[-2]
    return np.asarray(np.linalg.qr(factors.mT, mode="r")).mT if is_wide else factors


def _factors(stack: FoldStack, units: Units) -> Floats:
    """(units, n, r) Each times its transpose is the Gram matrix of that unit's features."""
    members, is_real = units.members
    return np.ascontiguousarray(_narrowed((stack.matrix(0)[:, members] * is_real).swapaxes(0, 1)))


def _errors(factors: Floats, chosen: Floats, responses: Floats, is_test: Mask) -> Floats:
    """(B, units) With each unit added to `chosen` (B, n, r), for responses (B, K, n)."""
    is_training = 1.0 - is_test[:, None]
    averaging = is_training / is_training.sum(axis=-1, keepdims=True)
    # Arrays run over (B, units, folds, K, n).
    centred = responses[:, None] - np.vecdot(responses[:, None], averaging)[..., None]
    residuals = np.repeat(centred[:, None], len(factors), axis=1)
    n_labellings, n_units, n_folds, n_responses, n_rows = residuals.shape
    earlier = np.empty((n_labellings, n_units, n_folds, INTERVAL_COMPONENTS, n_rows))
    lowest = np.full((n_labellings, n_units), np.inf)
    for a in range(INTERVAL_COMPONENTS):
        known = residuals * is_training
        products = known.reshape(n_labellings, n_units, -1, n_rows) @ factors @ factors.mT
        shared = known.reshape(n_labellings, -1, n_rows) @ chosen @ chosen.mT
        products = products.reshape(known.shape) + shared.reshape(known.shape)
        if n_responses == 1:
            scores, strength = products[..., 0, :], np.vecdot(products, known)[..., 0]
        else:
            values, mixtures = np.linalg.eigh(products @ known.mT)
            scores, strength = np.vecmat(mixtures[..., -1], products), values[..., -1]
        if not a:
            floor = NOTHING_LEFT * np.abs(strength)
        scores -= np.vecdot(scores, averaging[:, 0])[..., None]
        done = earlier[..., :a, :]
        scores -= np.vecmat(np.matvec(done, scores * is_training[:, 0]), done)
        length = np.sqrt(np.vecdot(scores * scores, is_training[:, 0]))
        scores = earlier[..., a, :] = scores * divide(strength > floor, length)[..., None]
        residuals -= np.matvec(known, scores)[..., None] * scores[..., None, :]
        errors = np.vecdot(residuals * residuals, 1 - is_training).sum(axis=(2, 3))
        np.minimum(lowest, errors, out=lowest)
    return lowest


def _forward(factors: Floats, responses: Floats, is_test: Mask, k: int) -> Indices:
    """(B, k) The units in their order of entry."""
    each, n_steps = np.arange(len(responses))[:, None], min(k, INTERVAL_STEPS)
    order = np.empty((len(responses), k), dtype=np.intp)
    chosen = np.empty((len(responses), factors.shape[1], 0))
    blocks = list(gen_batches(len(factors), 1 + BLOCK_ELEMENTS // (responses.size * len(is_test))))
    for step in range(n_steps):
        errors = np.hstack([_errors(factors[some], chosen, responses, is_test) for some in blocks])
        errors[each, order[:, :step]] = np.inf
        order[:, step] = first_lowest(errors)
        chosen = _narrowed(np.concatenate([chosen, factors[order[:, step]]], axis=-1))
    errors[each, order[:, :n_steps]] = np.inf
    order[:, n_steps:] = lowest_first(errors)[:, : k - n_steps]
    return order


class Intervals(Selector):
    name = "intervals"
    label = "Intervals (iPLS)"
    help = "For spectra: adds the stretch with which PLS predicts held-out samples best."
    keeps_exactly_k = knows_units = has_own_units = holds_rows_out = True
    most_tuned = 5

    def units(self, features: Signals, n_intervals: int | None) -> Units:
        """Of equal numbers of points, as far as no interval may span a gap."""
        positions, n_points = features.positions, len(features.names)
        if positions is None:
            raise InputError(
                "Intervals are stretches of a spectrum, and this table has no spectral axis. "
                "Choose Stepwise.",
                "feature_selection.method",
            )
        wanted = n_intervals or min(USUAL_INTERVALS, max(2, n_points // USUAL_POINTS), n_points)
        if wanted > n_points:
            raise InputError(
                f"{n_points:,} points cannot be cut into {wanted} intervals.",
                "feature_selection.n_intervals",
            )
        order, of_feature, names = np.argsort(positions), np.empty(n_points, np.intp), list[str]()
        for stretch in find_stretches(positions[order].tobytes()):
            own = order[stretch.columns]
            for part in np.array_split(own, max(1, round(wanted * len(own) / n_points))):
                of_feature[part] = len(names)
                names.append(" to ".join(dict.fromkeys(f"{x:g}" for x in positions[part[[0, -1]]])))
        return Units("interval", names, of_feature)

    def reference(self, k: int, context: Context) -> Estimator:
        return SelectIntervals(k, context.has_classes, context.seed, **context.sets)

    def sentence(self, context: Context) -> str:
        return (
            "that entered first in forward interval PLS, by the lowest squared error of up to "
            f"{INTERVAL_COMPONENTS} components over {INTERVAL_FOLDS} folds of whole samples,"
        )

    def seconds(self, n_rows: int, n_features: int, n_classes: int, k: int, n_units: int) -> float:
        n_steps, n_responses = min(k, INTERVAL_STEPS), n_classes if n_classes > 2 else 1
        width = min(2 * n_rows, (1 + n_steps / 2) * n_features / n_units)
        fit = n_rows * (2e-8 + n_responses * (1e-8 + 1.5e-10 * width))
        fit += (n_responses > 1) * (1.5e-6 + 1.5e-7 * n_responses**2)
        return n_steps * INTERVAL_COMPONENTS * (5e-5 + n_units * INTERVAL_FOLDS * fit)

    def choose(
        self, stack: FoldStack, labels: Labels, sizes: Sequence[int], context: Context
    ) -> list[Chosen]:
        rows, factors = stack.training_rows(0), stack.once(_factors, context.units)
        # Two 0/1 responses mirror each other.
        responses = labels.by_labelling(labels.responses)[0, :, int(labels.n_classes == 2) :]
        responses, is_test = responses[..., rows], held_out_rows(labels.groups[rows], context.seed)
        size = 1 + BLOCK_ELEMENTS // (responses[0].size * len(factors) * len(is_test))
        blocks = gen_batches(len(responses), size)
        order = [_forward(factors, responses[block], is_test, sizes[-1]) for block in blocks]
        return take_first(np.vstack(order), context.units, sizes)
