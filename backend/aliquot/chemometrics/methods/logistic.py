"""Logistic regression with an L2 penalty."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import softmax

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.softmax import Solver, design_of
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.adapter import EstimatorMethod, no_solution, save_one_class
from aliquot.chemometrics.methods.base import (
    Answers,
    Cost,
    Description,
    Grids,
    Model,
    Output,
    Parameters,
    Relative,
    Settings,
    Shape,
    absolute,
    eigenbasis_seconds,
)
from aliquot.chemometrics.methods.linear import project
from aliquot.chemometrics.methods.logistic_reference import ConvergedLogistic, penalised_logistic
from aliquot.chemometrics.methods.shared_parameters import (
    PENALTY,
    SOLVER,
    TOLERANCE,
    for_library,
    stopping,
    stops_early,
)
from aliquot.chemometrics.schemas.request import Scaling

FINAL_TOLERANCE, TUNING_TOLERANCE = 1e-10, 1e-6
"""In logits. Of the fits along a path only the verdicts are used, which are mostly clear sooner."""
WEAKEST_SHARED = 1e9
"""C times the variance. Past it, rounding would keep traces of a start that saw the test rows."""
MOST_CLASSES, MOST_PRODUCTS, MOST_SPECTRAL_PRODUCTS = 30, 500_000, 5_000_000
"""Of rows, features and classes. Beyond these the optimum costs more than an early stop."""


def _tour(stack: FoldStack) -> list[int]:
    """All folds, each followed by the most similar one that is left."""
    if len(stack.pool.rows) > 1:
        return list(range(stack.n_folds))
    differences, tour = stack.differences(), [0]
    for _ in range(stack.n_folds - 1):
        differences[:, tour[-1]] = np.inf
        tour.append(int(differences[tour[-1]].argmin()))
    return tour


class LogisticModel(Model):
    def __init__(
        self, method: "Logistic", stack: FoldStack, labels: Labels, path: Sequence[Settings]
    ) -> None:
        self._stack, self._design, self._label = stack, stack.once(design_of), method.label
        is_own = labels.by_labelling(labels.responses)
        self._is_trained = np.vecdot(is_own, stack.is_training[:, None, None]) > 0
        self._planes = np.zeros((len(path), *self._is_trained.shape, self._design.rows.shape[2]))
        variances = stack.total_variance.tolist()
        self._path = [[float(absolute(a, v, labels.values)["C"]) for v in variances] for a in path]
        for labelling in range(labels.n_labellings):
            alike = defaultdict(list)
            for fold in stack.once(_tour):
                alike[self._is_trained[fold, labelling].tobytes()].append(fold)
            for folds in alike.values():
                self._solve(folds, labelling, labels.values[:, labelling])

    def _solve(self, folds: list[int], labelling: int, y: Indices) -> None:
        """Folds that train the same classes."""
        stack, design = self._stack, self._design
        classes = np.flatnonzero(self._is_trained[folds[0], labelling])
        if len(classes) < 2:
            return
        codes, is_tuning = np.searchsorted(classes[:-1], y), len(self._path) > 1
        holds_its_tests = is_tuning and stack.n_train.max() < stack.n_rows
        solver = Solver(len(classes), design)
        fits = np.zeros((len(folds), len(classes), design.rows.shape[2]))
        for point, weakness in enumerate(self._path):
            for fold, planes in zip(folds, fits, strict=True):
                is_faint = weakness[fold] * stack.total_variance[fold] > WEAKEST_SHARED
                if is_faint:
                    planes[:] = 0
                if is_faint or fold == folds[0] or len(stack.pool.rows) > 1:
                    trend = np.zeros(planes.shape)
                    solver.forget()
                # It starts from its fit at the last C, moved as the fold before was from there.
                last, own = planes.copy(), fold % len(design.rows)
                planes += trend
                if not solver.minimise(
                    design.rows[own],
                    design.columns[own],
                    codes[fold % len(codes)],
                    stack.is_training[fold],
                    # scikit-learn gives two classes one plane, the difference of these two.
                    (1 + (len(classes) == 2)) / weakness[fold],
                    planes,
                    TUNING_TOLERANCE if is_tuning else FINAL_TOLERANCE,
                    design.lengths[own] if holds_its_tests else np.empty(0),
                ):
                    raise no_solution(self._label, weakness[fold])
                trend = planes - last
            self._planes[point, np.array(folds)[:, None], labelling, classes] = fits

    def predict(self, queries: Queries) -> Iterator[Output]:
        stack, design, is_trained = self._stack, self._design, self._is_trained[..., None]
        if queries.rows is None:  # Then the stack leaves no rows out.
            rows = (
                queries.scaled * ~stack.is_constant[:, None] + (stack.shift * stack.gain)[:, None]
            )
            rows = rows @ design.axes.mT
        else:
            rows = design.rows[
                np.arange(stack.n_folds)[:, None] % len(design.rows), queries.rows, 1:
            ]
        for planes in self._planes:
            logits = np.where(is_trained, project(planes[..., 1:], rows) + planes[..., :1], -np.inf)
            yield Output(np.where(is_trained, softmax(logits, axis=2), -np.inf))

    def describe(self) -> Description:
        if self._is_trained.sum() < 2:
            return Description()
        stack, planes = self._stack, self._planes[0, 0, 0]
        coefficients = planes[:, 1:] @ self._design.axes[0] * ~stack.is_constant[0]
        intercept = planes[:, 0] + coefficients @ (stack.shift * stack.gain)[0]
        intercept[~self._is_trained[0, 0]] = -np.inf
        return Description(coefficients=coefficients, intercept=intercept)

    def save(self, description: Description) -> Saved:
        is_trained, n_features = self._is_trained[0, 0], self._stack.n_features
        if description.coefficients is None or description.intercept is None:
            return save_one_class(is_trained, n_features)
        return {
            "planes": description.coefficients[is_trained],
            "intercept": description.intercept[is_trained],
            "offset": np.zeros(n_features),
            "is_trained": is_trained,
        }


class Logistic(EstimatorMethod):
    name = "logistic"
    label = "Logistic regression"
    help = "Straight boundaries with class probabilities, assuming nothing about the spread."
    sentence = "logistic regression with an L2 penalty"
    task = "classification"
    score_kind = "probability"
    finest_range = 1e-5
    weighs_rows = True
    parameters = (PENALTY, SOLVER, TOLERANCE)

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        powers = (0, 2, 4, 6) if shape.is_spectral else (-1, 0, 1, 2, 3)
        # On values as small as a second derivative's, the usual tolerance is met before any step.
        tolerance = Relative(1e-3, variance_power=0.5, at_most=1e-4)
        products = shape.n_rows * shape.n_features * shape.n_classes
        most = MOST_SPECTRAL_PRODUCTS if shape.is_spectral else MOST_PRODUCTS
        is_large = products > most or shape.n_classes > MOST_CLASSES
        grids: Grids = {"C": [Relative(10.0**power, variance_power=-1) for power in powers]}
        return grids | stopping(given, 1e-4 if "C" in given else tolerance, is_large)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        if stops_early(path[0]):
            return super().fit(stack, labels, path, seed)
        return LogisticModel(self, stack, labels, path)

    def labellings_at_once(self, settings: Settings) -> int:
        return 0 if stops_early(settings) else 1

    def needs_basis(self, pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
        return bool(SCALE_POWER[scaling])

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        options = for_library(params)
        C = float(options.pop("C"))
        return penalised_logistic(C, **options) if stops_early(params) else ConvergedLogistic(C)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        return {"planes": estimator.coef_, "intercept": estimator.intercept_}

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        logits = (rows + saved["offset"]) @ saved["planes"].T + saved["intercept"]
        return softmax(np.outer(logits, [0, 1]) if logits.shape[1] == 1 else logits, axis=1), None

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        if not stops_early(path[0]):
            prepare = 1e-4 if shape.keeps_pool else eigenbasis_seconds(shape)
            if not shape.is_spectral:  # Spectra are seldom scaled, and then share their design.
                prepare += shape.n_rows * shape.n_features * (5e-9 + 6e-11 * shape.rank)
            step = 5e-7 + shape.n_classes * shape.n_rows * (3e-9 + 1.5e-10 * shape.rank)
            return Cost(prepare, 2e-5 * len(path) + (len(path) + 2) * 13 * step)
        iterations = 60 if shape.is_spectral else 12
        size = shape.n_features * shape.n_classes
        step = 1e-4 + 6e-8 * size + shape.n_rows * (3e-8 * shape.n_classes + 3e-10 * size)
        return Cost(0, len(path) * (1e-3 + iterations * step))
