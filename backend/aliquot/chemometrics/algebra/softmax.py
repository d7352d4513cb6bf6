"""Many penalised multinomial regressions on the same rows, solved together to their optima.

Each minimises sum_i weight_i (logsumexp(z_i) - z_i[y_i]) + sum_j penalty_j |W_j|^2 / 2 with
z = W x. A fold is a choice of weights and its scaling a choice of penalties, so one matrix product
gives the logits of all. The solver is L-BFGS, preconditioned by the problems' mean Hessian in the
principal axes of the rows: whole for the leading axes, and diagonal for the rest. That sets the
speed alone. Each problem is strictly convex, so its optimum owes nothing to the others.
"""

from dataclasses import dataclass, fields
from functools import partial
from typing import Self

import numpy as np

from aliquot.chemometrics.algebra.cross_entropy import cross_entropy
from aliquot.chemometrics.algebra.quasi_newton import History
from aliquot.chemometrics.algebra.stack import SCALE_POWER, SMALLEST_SQUARES, FoldStack, Pool, times
from aliquot.chemometrics.arrays import EPSILON, Floats, Indices, Mask
from aliquot.chemometrics.schemas.request import Scaling

DENSE_UNKNOWNS, DENSE_AXES = 240, 30
"""The whole Hessian is kept for at most so many over all classes, and so many for each."""
VERY_WIDE = 20
"""Features for each row."""
LONGEST_ROUND = 32
MOST_ROUNDS = 100
LONGEST_STEP = 30.0
"""In logits. Where classes are separated, there is too little curvature to limit a step."""
LEAST_CURVATURE = 1e-12
"""For the intercept, which has none in a fold of one class."""


@dataclass(frozen=True, eq=False)
class Design:
    """A pool's rows, scaled as a whole and led by a one. G is the number of matrices in it."""

    rows: Floats
    """(G, n, r)"""
    scale: Floats
    """(G, p)"""
    scores: Floats
    """(G, n, a) The rows on their principal axes, largest first."""
    axes: Floats | None
    """(G, a, r) None if `rows` are the scores."""
    features: Floats | None
    """(G, r - 1, p) Leads from the scores back to the features, if `rows` are the scores."""


def _with_ones(rows: Floats) -> Floats:
    return np.concatenate([np.ones((*rows.shape[:2], 1)), rows], axis=2)


def _in_row_space(rows: Floats, scale: Floats) -> Design:
    """Where all features have the same penalty, the optimum lies in it."""
    axes, singular, left = np.linalg.svd(rows.mT, full_matrices=False)
    scores = _with_ones(left.mT * singular[:, None])
    return Design(scores, scale, scores, None, axes.mT)


def has_own_designs(pool: Pool, scaling: Scaling) -> bool:
    """Whether each fold does better in its own row space than in the features with all others."""
    return bool(SCALE_POWER[scaling] and pool.rows.shape[2] > VERY_WIDE * pool.rows.shape[1])


def design_of(stack: FoldStack) -> Design:
    if has_own_designs(stack.pool, stack.scaling):
        return _in_row_space(stack.pool.rows * stack.gain[:, None], stack.scale)
    return stack.pool.once(_shared_design, stack.scaling)


def _shared_design(pool: Pool, scaling: Scaling) -> Design:
    n_rows, n_features = pool.rows.shape[1:]
    varies = pool.squares > SMALLEST_SQUARES
    scale = np.where(varies, pool.squares / n_rows, 1.0) ** SCALE_POWER[scaling]
    rows = pool.rows / scale[:, None]
    if not SCALE_POWER[scaling]:
        return _in_row_space(rows, scale)
    if n_features > n_rows:
        axes = np.linalg.svd(rows, full_matrices=False)[2]
    else:
        axes = np.linalg.eigh(rows.mT @ rows)[1].mT[:, ::-1]
    axes = np.pad(axes, ((0, 0), (1, 0), (1, 0)))
    axes[:, 0, 0] = 1
    rows = _with_ones(rows)
    return Design(rows, scale, rows @ axes.mT, axes, None)


@dataclass(frozen=True, eq=False)
class Problems:
    """P of them. A first axis of length one serves all."""

    rows: Floats
    scores: Floats
    axes: Floats | None
    weights: Floats
    """(P, n) 1 for a training row, otherwise 0."""
    codes: Indices
    """(P or 1, n) Each row's class."""
    is_trained: Mask
    """(P, K, 1)"""
    is_free: Mask
    """(P, 1, r) The other coefficients stay zero."""
    penalty: Floats
    """(P, 1, r)"""

    def take(self, kept: Indices | Mask) -> Self:
        arrays = (getattr(self, each.name) for each in fields(self))
        return type(self)(*(a if a is None or len(a) == 1 else a[kept] for a in arrays))

    def logits(self, planes: Floats) -> Floats:
        return times(planes, self.rows.mT)

    def evaluate(self, planes: Floats, logits: Floats) -> tuple[Floats, Floats]:
        """The objective (P,) and its slope in the logits (P, K, n)."""
        loss, errors = cross_entropy(logits, self.codes, self.weights, self.is_trained[..., 0])
        return loss + _dot(planes * self.penalty, planes) / 2, errors

    def gradient(self, planes: Floats, errors: Floats) -> Floats:
        gradient = times(errors, self.rows)
        gradient += self.penalty * planes
        return gradient


def _dot(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.vecdot(first.reshape(len(first), -1), second.reshape(len(first), -1)))


class _Preconditioner:
    """Nearly the inverse Hessian: of the problems' mean if they share one, else of each."""

    def __init__(self, problems: Problems, errors: Floats, is_shared: bool) -> None:
        scores, n_classes = problems.scores, errors.shape[1]
        is_own = problems.codes[:, None] == np.arange(n_classes)[:, None]
        by_row = np.abs(errors + is_own * problems.weights[:, None]).mT
        penalty = problems.penalty[..., 1:].mean(axis=2, keepdims=True)
        if is_shared:
            pairs = np.ascontiguousarray(by_row.swapaxes(0, 1)).mT
            curvature = (pairs @ pairs.mT)[None] / -len(errors)
            penalty = penalty.mean(axis=0, keepdims=True)
        else:
            curvature = -by_row[..., None] * by_row[:, :, None]
        own = np.arange(n_classes)
        curvature[..., own, own] = 0
        curvature[..., own, own] = -curvature.sum(axis=3)
        diagonal = curvature[..., own, own].mT @ scores**2
        # The intercept has no penalty. One in the features' units would drown its curvature.
        diagonal[..., 0] += LEAST_CURVATURE
        diagonal[..., 1:] += penalty
        self.n_lead = lead = min(scores.shape[2], DENSE_AXES, max(2, DENSE_UNKNOWNS // n_classes))
        leading, size = scores[..., :lead], n_classes * lead
        first, second = np.triu_indices(n_classes)
        weighted = curvature[..., first, second].mT[:, :, None] * leading.mT[:, None]
        blocks = times(weighted.reshape(len(weighted), -1, scores.shape[1]), leading)
        hessian = np.empty((len(blocks), n_classes, n_classes, lead, lead))
        hessian[:, first, second] = blocks.reshape(len(blocks), -1, lead, lead)
        hessian[:, second, first] = hessian[:, first, second]
        # Adding the same to every class changes nothing, so that direction may get any curvature.
        hessian += np.eye(lead) * diagonal[..., :lead].mean(axis=1)[:, None, None, None] / n_classes
        hessian = hessian.swapaxes(2, 3).reshape(-1, size, size)
        ridge = np.tile(np.where(np.arange(lead), penalty[:, 0], 0), n_classes)
        every = np.arange(size)
        hessian[:, every, every] += ridge + 1e-11 * hessian[:, every, every]
        self.inverse, self.rest, self.beyond = np.linalg.inv(hessian), 1 / diagonal, 1 / penalty

    def keep(self, kept: Mask) -> None:
        if len(self.inverse) > 1:
            self.inverse, self.rest = self.inverse[kept], self.rest[kept]
            self.beyond = self.beyond[kept]

    def apply(self, problems: Problems, gradient: Floats) -> Floats:
        axes, is_trained, is_free = problems.axes, problems.is_trained, problems.is_free
        is_whole = is_trained.all() and is_free.all()
        gradient = gradient if is_whole else gradient * is_free
        along = gradient if axes is None else times(gradient, axes.mT)
        step = along * self.rest
        leading = along[..., : self.n_lead].reshape(len(step), 1, -1)
        step[..., : self.n_lead] = times(leading, self.inverse).reshape(*step.shape[:2], -1)
        if axes is not None and axes.shape[1] < axes.shape[2]:
            step = times(step - along * self.beyond, axes) + gradient * self.beyond
        elif axes is not None:
            step = times(step, axes)
        # At the optimum the planes of the trained classes add up to zero.
        step -= (is_trained / is_trained.sum(axis=1, keepdims=True)).mT @ step
        return np.asarray(step if is_whole else step * (is_trained & is_free))


def minimise(problems: Problems, start: Floats, tolerance: float, is_shared: bool) -> Mask:
    """Moves the planes (P, K, r) until no step would change a logit by more than `tolerance`.

    Tells which problems got that far.
    """
    is_open, history = np.ones(len(start), dtype=bool), History(len(start), start[0].size)
    for index in range(MOST_ROUNDS):
        if not is_open.any():
            break
        # The curvature changes fastest at first.
        length = min(LONGEST_ROUND, 4 + 9 * index)
        _round(problems, start, is_open, history, length, tolerance, is_shared)
    # With heavy tails, folds can be too unlike for their mean Hessian to serve.
    for place in np.flatnonzero(is_open & is_shared):
        alone = problems.take(np.array([place]))
        if not minimise(alone, start[place : place + 1], tolerance, is_shared=False).all():
            break
        is_open[place] = False
    return ~is_open


def _round(
    problems: Problems,
    best: Floats,
    is_open: Mask,
    history: History,
    length: int,
    tolerance: float,
    is_shared: bool,
) -> None:
    """Some steps under one preconditioner. Updates `best` and `is_open`."""
    places = np.flatnonzero(is_open)
    problems, planes = problems.take(places), best[places]
    logits = problems.logits(planes)
    loss, errors = problems.evaluate(planes, logits)
    gradient = problems.gradient(planes, errors)
    preconditioner = _Preconditioner(problems, errors, is_shared)
    for _ in range(length):
        step = history.direction(places, gradient, partial(preconditioner.apply, problems))
        change = problems.logits(step)
        reach = (np.maximum(change.max(axis=1), -change.min(axis=1)) * problems.weights).max(axis=1)
        slope = _dot(gradient, step)
        rounding = 1e3 * EPSILON * (loss + logits.shape[2])
        if reach.max() > LONGEST_STEP:
            size = LONGEST_STEP / np.maximum(reach, LONGEST_STEP)
            step *= size[:, None, None]
            change *= size[:, None, None]
            slope *= size
        planes += step
        logits += change
        new_loss, errors = problems.evaluate(planes, logits)
        for _ in range(30):
            far = np.flatnonzero(new_loss > loss + 1e-4 * slope + rounding)
            if not len(far):
                break
            rise = new_loss[far] - loss[far] - slope[far]
            cut = np.clip(-slope[far] / (2 * rise), 0.1, 0.5)
            for position, move in ((planes, step), (logits, change)):
                position[far] -= move[far] * (1 - cut[:, None, None])
                move[far] *= cut[:, None, None]
            slope[far] *= cut
            new_loss[far], errors[far] = problems.take(far).evaluate(planes[far], logits[far])
        loss, before, gradient = new_loss, gradient, problems.gradient(planes, errors)
        history.add(places, step, gradient - before)
        is_open[places[reach <= tolerance]] = False
        kept = is_open[places]
        # Dropping the finished ones copies everything, so it waits for several.
        if kept.mean() < 0.9:
            best[places] = planes
            if not kept.any():
                return
            problems = problems.take(kept)
            places, planes, logits = places[kept], planes[kept], logits[kept]
            loss, gradient = loss[kept], gradient[kept]
            preconditioner.keep(kept)
    best[places] = planes
