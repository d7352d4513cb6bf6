"""Making a model's domain: its rulers, and limits that are set on held-out samples.

Training rows lie unnaturally close to a model of themselves, so each is measured by a model
without its sample. The limits then go into their distances' tails together, to the point where
95% of those rows pass them all.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
from sklearn.utils import gen_batches
from sklearn.utils.extmath import randomized_range_finder

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import Floats, Indices, count_distinct
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import Split, deal
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.domain.bounds import upper_bound
from aliquot.chemometrics.model.domain.neighbourhoods import (
    FEWEST_SAMPLES,
    means_by,
    neighbourhoods,
)
from aliquot.chemometrics.model.domain.ruler import (
    GENERAL,
    ROUNDING,
    Clouds,
    Domain,
    Plane,
    Ruler,
)
from aliquot.chemometrics.validation.fitted import Fitted
from aliquot.errors import InputError

MOST_COMPONENTS = 10
FOLDS = range(5, 21)
BUDGET_SECONDS = 3
ENOUGH_SAMPLES = 400
"""Held-out samples, where folds are slow. They fix the share that passes to about one point."""
FEWEST_BATCHES = 5
GROSS = 10
"""A training row this many spreads past the median is no ordinary one, and sets no limit."""
LARGEST_EXACT = 600
"""On larger tables approximate components do as well, since the limits are set with them."""
APPROXIMATE_AXES = 20
_BLOCK_ELEMENTS = 50_000
DISCRIMINANT_SHRINKAGES = (1e-4, 0.1)
"""Classes of spectra differ in faint directions, and those of noisy sensors in strong ones."""
FULL_SHRINKAGE = 0.01
GENERAL_DEPTH = 1.5
"""Beside class gauges the general limits stand so much deeper: few of the one in twenty ordinary
rows that may fail are spent on distances that seldom see a new class."""


def calibrate(
    model: Analysed, also_selected: bool, progress: Callable[[float], None]
) -> list[Domain]:
    """On all processed features, and then perhaps on those that selection keeps."""
    units, predictor = _units(model.data), model.predictor
    widths = [len(predictor.scale.mean), len(predictor.columns)][: 1 + also_selected]
    most = min(count_distinct(units) // 3, MOST_COMPONENTS)
    has_classes = model.result.task == "classification" and count_distinct(model.data.y) > 1

    # Where each class is one sample, a new case is a further reading, so the rows are the cases.
    cases = units if model.data.each_class_is_one_sample else model.data.samples

    def rulers(
        fit: Fitted | Analysed, columns: Indices, axes: Axes, without: Indices
    ) -> list[Ruler]:
        spaces = (fit.unselected_stack, columns), (fit.stack, np.arange(len(columns)))
        classes = np.delete(model.data.y, without) if has_classes else None
        samples = np.delete(cases, without)
        return [
            _make_ruler(*space, axes, classes, samples, max(1, min(most, width // 2)))
            for space, width in zip(spaces, widths, strict=False)
        ]

    def measure_unseen(test: Indices) -> list[Floats]:
        fold = model.axes_without(Split(len(model.data), test, test), model.result.model.params)
        unseen = fold.unselected(model.data.signals.take(test))
        own = rulers(fold, fold.columns, fold.axes, test)
        return [
            ruler.measure(rows.scaled[0])
            for ruler, rows in zip(own, (unseen, fold.selected(unseen)), strict=False)
        ]

    tests, measured = _held_out(model, units), {}
    for done, test in enumerate(tests):
        progress(done / len(tests))
        # The one fold that holds out all the spread within the classes has no model.
        with suppress(InputError):
            measured[done] = measure_unseen(test)
    if not measured:
        raise InputError("There are too few training samples to judge new ones by.")
    rows = np.concatenate([tests[fold] for fold in measured])
    final = rulers(model, predictor.columns, predictor.axes, rows[:0])
    domains = []
    for space, (ruler, *distances) in enumerate(zip(final, *measured.values(), strict=True)):
        training = (model.stack if space else model.unselected_stack).once(FoldStack.matrix, 0)
        own = ruler.measure(training, is_training=True)
        gap = _widest_gap(training, model.data) if model.result.task == "regression" else 0
        domains.append(_set_limits(ruler, own, np.vstack(distances), rows, cases, gap))
    return domains


def _widest_gap(rows: Floats, data: Dataset) -> float:
    """Between the means of adjacent levels, where standards share a few levels of the quantity.

    A held-out standard then has neighbours at its own level, which a new sample will not have.
    """
    levels = np.unique(data.y, return_inverse=True)[1]
    sizes = np.bincount(np.unique([levels, data.samples], axis=1)[0])
    if np.median(sizes) < FEWEST_SAMPLES:
        return 0
    return float(np.linalg.norm(np.diff(means_by(rows, levels), axis=0), axis=1).max(initial=0))


def _set_limits(
    ruler: Ruler, own: Floats, distances: Floats, rows: Indices, samples: Indices, gap: float
) -> Domain:
    """`own` are the training rows' distances, and `distances` those of the held-out `rows`."""
    median, upper = np.quantile(distances, [0.5, 0.84], axis=0)
    spread = np.maximum(upper - median, 0.01 * median)
    # On wide tables new rows fall nearer the centre of the axes than those that set them.
    # A row that is no further out than the training rows themselves is not extreme.
    is_gross = (distances >= np.maximum(median + GROSS * spread, 2 * np.median(own, 0))).any(1)
    floor = np.quantile(np.delete(own, rows[is_gross], axis=0), 0.99, axis=0)
    floor = np.where(np.array(ruler.reasons) == "extreme", 1.1 * floor, 0)
    if ruler.class_gauges:
        spread[: len(GENERAL)] *= GENERAL_DEPTH

    distances, samples = distances[~is_gross], samples[rows[~is_gross]]
    depths = np.where(distances > floor, (distances - median) / spread, -np.inf).max(axis=1)
    limits = np.maximum(median + max(0, upper_bound(depths, samples)) * spread, floor)
    limits = np.hypot(limits, gap * (np.array(ruler.reasons) == "no_neighbour"))
    return Domain(ruler, limits, (distances / limits).max(axis=1), samples)


def _make_ruler(
    stack: FoldStack,
    columns: Indices,
    axes: Axes,
    classes: Indices | None,
    samples: Indices,
    n_components: int,
) -> Ruler:
    """`axes` are the model's, on the stack's `columns`."""
    rows = stack.once(FoldStack.matrix, 0)
    floor = float(ROUNDING * np.sqrt(stack.total_variance[0]))

    def widen(directions: Floats) -> Floats:
        """From the features that reach the model to all."""
        wide = np.zeros((len(directions), rows.shape[1]))
        wide[:, columns] = directions
        return wide

    gauges: list[Plane | Clouds] = []
    if classes is not None:
        scatter = selected = _WithinScatter(rows, classes, floor)
        if len(columns) < rows.shape[1]:
            selected = _WithinScatter(rows[:, columns], classes, floor)
        planes = (_discriminants(selected.shrunk(each)) for each in DISCRIMINANT_SHRINKAGES)
        gauges = [Plane(widen(plane.directions), plane.points) for plane in planes]
        gauges.append(scatter.shrunk(FULL_SHRINKAGE))
    if min(rows.shape) <= LARGEST_EXACT:
        components = principal_axes(stack, n_components).directions
    elif classes is None:
        components = _approximate_axes(rows.__getitem__, rows.shape, n_components)[0]
    else:
        components = scatter.axes_of_all(rows)[:n_components]
    own = widen(axes.directions)
    scores, own_scores = np.vsplit(np.vstack([components, own]) @ rows.T, [len(components)])
    both = _whitened(components, scores.T), _whitened(own, own_scores.T)
    return Ruler(neighbourhoods(rows, scores.T, samples), components, *both, tuple(gauges), floor)


def _approximate_axes(
    rows: Callable[[slice], Floats], shape: tuple[int, ...], count: int
) -> tuple[Floats, Floats, float]:
    """Of centred rows, which come in blocks: the axes, the variances along them, and that in all.

    They are found in single precision, which takes half the time, and made exactly orthonormal.
    """
    blocks = list(gen_batches(shape[0], max(1, _BLOCK_ELEMENTS // shape[1])))
    squares = sum(np.vdot(each, each) for each in map(rows, blocks))
    single = np.empty(shape, np.float32)
    for block in blocks:
        np.divide(rows(block), np.sqrt(squares) or 1, out=single[block], casting="same_kind")
    sketch = randomized_range_finder(single.T, size=count + 10, n_iter=2, random_state=0)
    basis = np.linalg.qr(sketch.astype(float))[0]
    scores = (single @ basis.astype(np.float32)).astype(float)
    _, singular, turn = np.linalg.svd(scores, full_matrices=False)
    total = float(squares / shape[0])
    return turn[:count] @ basis.T, total * singular[:count] ** 2, total


def _whitened(directions: Floats, scores: Floats) -> Plane:
    """Mahalanobis distance along some axes. One on which the rows do not vary is ignored."""
    _, singular, turn = np.linalg.svd(scores, full_matrices=False)
    varies = singular > ROUNDING * singular.max(initial=0)
    spreads = singular[varies, None] / np.sqrt(len(scores))
    return Plane(turn[varies] @ directions / spreads, np.zeros((1, len(spreads))))


class _WithinScatter:
    def __init__(self, rows: Floats, classes: Indices, floor: float) -> None:
        codes, (n, p) = np.unique(classes, return_inverse=True)[1], rows.shape
        self._centres = means_by(rows, codes)

        def deviations(block: slice) -> Floats:
            return np.asarray(rows[block] - self._centres[codes[block]])

        if min(n, p) > LARGEST_EXACT:
            self._axes, self._variances, total = _approximate_axes(
                deviations, rows.shape, APPROXIMATE_AXES
            )
        else:
            within = deviations(slice(None))
            total = np.vdot(within, within) / n
            exact = principal_axes(FoldStack(Pool(within[None]), "center"), p)
            self._axes, self._variances = exact.directions, total * exact.explained
        self._mean = max(total, floor**2) / p
        self._other = max(0, total - self._variances.sum()) / max(1, p - len(self._axes))

    def axes_of_all(self, rows: Floats) -> Floats:
        """All scatter is that within the classes and that between them, so it lies along theirs."""
        basis = np.linalg.qr(np.vstack([self._axes, self._centres]).T)[0].T
        return np.asarray(np.linalg.svd((basis @ rows.T).T, full_matrices=False)[2] @ basis)

    def shrunk(self, shrinkage: float) -> Clouds:
        """Towards a sphere of the same mean variance."""
        variances = np.append(self._variances, self._other)
        spreads = np.sqrt((1 - shrinkage) * variances + shrinkage * self._mean)
        return Clouds(self._centres, self._axes, spreads[:-1], float(spreads[-1]))


def _discriminants(clouds: Clouds) -> Plane:
    """The directions in which the whitened class means differ."""
    centres = clouds.white_centres
    spanning = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[2]
    directions = clouds.whiten(spanning[: len(centres) - 1])
    return Plane(directions, clouds.centres @ directions.T)


def _units(data: Dataset) -> Indices:
    """What is held out whole: whatever a new row will not share with the training rows."""
    if data.each_class_is_one_sample or data.n_samples < 3:
        return np.arange(len(data))
    return data.groups if data.n_groups >= FEWEST_BATCHES else data.samples


def _held_out(model: Analysed, units: Indices) -> list[Indices]:
    data, affordable = model.data, int(BUDGET_SECONDS / model.fold_seconds)
    n_folds = int(np.clip(affordable, FOLDS[0], FOLDS[-1]))
    tests = deal(units, data.y if data.classes else None, n_folds)
    needed = int(np.ceil(len(tests) * ENOUGH_SAMPLES / count_distinct(units)))
    return tests[: max(needed, affordable)]
