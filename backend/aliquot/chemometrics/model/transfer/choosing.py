"""Fitting corrections, and choosing among them by leaving one standard out.

The choice is made again without each standard in turn, so that no standard's error after the
transfer owes anything to that standard.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import isqrt

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, divide
from aliquot.chemometrics.model.correction import Correction
from aliquot.chemometrics.model.transfer.filtering import filtered_pairs, fit_filter
from aliquot.chemometrics.model.transfer.piecewise import fit_piecewise, held_out_pairs, penalties
from aliquot.chemometrics.model.transfer.standards import Standards
from aliquot.chemometrics.schemas.transfer import METHODS, Setting, TransferRequest, Tried
from aliquot.errors import InputError

WINDOWS = (1, 7, 21)
PENALTIES = (1.0, 0.1, 0.01, 0.001)
FLOORS = (0.1, 0.01, 0.001, 0.0001)
FEWEST_FOR_SLOPES = 5
FEWEST_OTHERS = 10
LEAST_CORRELATION = 0.9
"""Under it, the standards span too little for a slope: it would flatten the predictions."""
MOST_COMPARED, MOST_VALUES = 40, 4_000_000
"""The choice takes every pair of standards, so past these it rests on an even share of them."""


@dataclass(frozen=True, eq=False)
class Choice:
    setting: Setting
    correction: Correction
    held_out: list[Correction]
    """For each standard, one that was chosen and fitted without it."""
    tried: list[Tried]


def settings_for(standards: Standards, request: TransferRequest, may_mix: bool) -> list[Setting]:
    """In the order of `METHODS`. `may_mix` says that features have neighbours, as in a spectrum."""
    if request.window and request.method != "pds":
        raise InputError(f"A window belongs to {METHODS['pds']} alone.", "method")
    if request.penalty and request.method not in ("filter", "pds"):
        raise InputError(f"A penalty belongs to the filter, or to {METHODS['pds']}.", "method")
    if request.window and not request.window % 2:
        raise InputError("The window must be an odd number of points.", "window")
    if (request.window or 1) > 1 and not may_mix:
        raise InputError("A window of several points needs whole spectra.", "window")
    obstacles = {}
    if len(standards.others) < FEWEST_OTHERS:
        obstacles["filter"] = (
            f"the training table, with {FEWEST_OTHERS} samples that are no standards"
        )
    if len(standards) < FEWEST_FOR_SLOPES:
        few = f"at least {FEWEST_FOR_SLOPES} standards, and there are {len(standards)}"
        obstacles = {"filter": few, "slope_bias": few, "pds": few}
    if not standards.is_quantity:
        obstacles["slope_bias"] = "a model that predicts a quantity"
    if not standards.originals:
        paired = "standards that were measured on both instruments, under the same names"
        obstacles |= {"filter": paired, "pds": paired}
    if request.method != "auto" and (obstacle := obstacles.get(request.method)):
        raise InputError(f"Correcting by {METHODS[request.method]} needs {obstacle}.", "method")
    widths = [request.window] if request.window else WINDOWS if may_mix else [1]
    asked = [request.penalty] if request.penalty else []
    grids: dict[str, Iterable[tuple[int | None, float | None]]] = {
        "filter": product([None], asked or FLOORS),
        "pds": product(widths, asked or PENALTIES),
    }
    return [
        Setting(method=method, window=window, penalty=penalty)
        for method in METHODS
        if method not in obstacles and request.method in ("auto", method)
        for window, penalty in grids.get(method, [(None, None)])
    ]


def choose(standards: Standards, settings: list[Setting]) -> Choice:
    n, p = standards.new.shape
    n_compared = min(n, MOST_COMPARED, max(10, isqrt(MOST_VALUES // p)))
    compared = np.linspace(0, n - 1, n_compared).round().astype(np.intp)
    few = standards.take(compared)
    losses = np.array([_losses(few, each) for each in settings])
    overall = np.diagonal(losses, axis1=1, axis2=2)
    best, finalists = _pick(settings, overall)
    picks = np.full(n, best)
    for place, standard in enumerate(compared):
        picks[standard] = _pick(settings, np.delete(losses[:, place], place, axis=1))[0]
    every = np.arange(n)
    return Choice(
        settings[best],
        fit(standards, settings[best], every),
        [fit(standards, settings[picks[i]], np.delete(every, i)) for i in every],
        [
            Tried(label=settings[i].label, error=np.sqrt(overall[i].mean()), chosen=i == best)
            for i in finalists
            if np.isfinite(overall[i]).all()
        ],
    )


def fit(standards: Standards, setting: Setting, used: Indices) -> Correction:
    new, anchors = standards.new[used], standards.anchors[used]
    if setting.window:
        return fit_piecewise(new, anchors, setting.window, _ridge(standards, setting))
    if setting.penalty:
        return fit_filter(standards, used, setting.penalty)
    moved = Correction((anchors - new).mean(axis=0), only_for_domain=setting.method == "none")
    if setting.method == "none" or not standards.is_quantity:
        return moved
    answers, targets = standards.answers(moved.for_answers(new)), standards.targets[used]
    slope, bias = _line(answers, targets, setting.method == "slope_bias")
    return replace(moved, slope=float(slope), bias=float(bias))


def _ridge(standards: Standards, setting: Setting) -> Floats:
    assert setting.window and setting.penalty
    divisor = standards.model.predictor.scale.divisor
    return penalties(standards.anchors, divisor, setting.window, setting.penalty)


def _line(answers: Floats, targets: Floats, has_slope: bool) -> tuple[Floats, Floats]:
    """Slope and bias, by least squares along the last axis."""
    centred = answers - answers.mean(axis=-1, keepdims=True)
    slope = divide(np.vecdot(centred, targets), has_slope * np.vecdot(centred, centred), 1)
    return slope, targets.mean(axis=-1) - slope * answers.mean(axis=-1)


def _losses(standards: Standards, setting: Setting) -> Floats:
    """(n, n) Entry [i, j] is the squared error of j under a fit without i and j."""
    new, anchors, n = standards.new, standards.anchors, len(standards)
    if setting.method == "none":
        rows = new[None]
    elif setting.window:
        rows = held_out_pairs(new, anchors, setting.window, _ridge(standards, setting))
    elif setting.penalty:
        rows = filtered_pairs(standards, setting.penalty)
    elif standards.is_quantity:
        return np.array([_line_losses(standards, setting, left) for left in range(n)])
    else:
        shifts, is_pair = anchors - new, 1 - np.eye(n)[..., None]
        rows = new + (shifts.sum(axis=0) - shifts - is_pair * shifts[:, None]) / (n - 1 - is_pair)
    if standards.is_quantity:
        answers = standards.answers(rows.reshape(-1, new.shape[1])).reshape(-1, n)
        return np.broadcast_to((answers - standards.targets) ** 2, (n, n))
    return np.broadcast_to(distances(standards, rows - anchors) ** 2, (n, n))


def _line_losses(standards: Standards, setting: Setting, left: int) -> Floats:
    """The rows are shifted once, without `left`. For a linear model the bias makes up for that."""
    others, targets = np.delete(np.arange(len(standards)), left), standards.targets
    shift = (standards.anchors - standards.new)[others].mean(axis=0)
    answers, has_slope = standards.answers(standards.new + shift), setting.method == "slope_bias"
    ours, theirs = (each[others] - each[others].mean() for each in (answers, targets))
    if has_slope and ours @ theirs <= LEAST_CORRELATION * np.sqrt(ours @ ours * (theirs @ theirs)):
        return np.full(len(standards), np.inf)
    losses = np.empty(len(standards))
    for tested in range(len(standards)):
        used = others[others != tested]
        slope, bias = _line(answers[used], targets[used], has_slope)
        losses[tested] = (slope * answers[tested] + bias - targets[tested]) ** 2
    return losses


def distances(standards: Standards, differences: Floats) -> Floats:
    """In standard deviations of the scores, along the axes that the model works with."""
    model = standards.model
    scores = differences / model.predictor.scale.divisor @ model.score_plane.directions.T
    return np.asarray(np.linalg.norm(scores, axis=-1) / np.sqrt(max(1, scores.shape[-1])))


def _pick(settings: list[Setting], losses: Floats) -> tuple[int, list[int]]:
    """The first method within a standard error of the best, and each method's best setting."""
    means, finalists = losses.mean(axis=1), dict[str, int]()
    for index, setting in enumerate(settings):
        if means[index] < means[finalists.setdefault(setting.method, index)]:
            finalists[setting.method] = index
    best = int(means.argmin())

    def is_near(index: int) -> bool:
        if index == best or not np.isfinite(means[index]):
            return index == best
        excess = losses[index] - losses[best]
        margin = excess.std(ddof=1) / np.sqrt(len(excess)) + 1e-12 * means[0]
        return bool(excess.mean() <= margin)

    return next(filter(is_near, finalists.values())), [*finalists.values()]
