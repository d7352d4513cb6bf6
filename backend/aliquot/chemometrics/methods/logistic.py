"""Logistic regression with an L2 penalty."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import softmax
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.softmax import (
    DENSE_UNKNOWNS,
    VERY_WIDE,
    Problems,
    design_of,
    has_own_designs,
    minimise,
)
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries, times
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
)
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

FINAL_TOLERANCE, TUNING_TOLERANCE = 1e-10, 1e-4
"""In logits. Of the fits along a path only the verdicts are used."""
ONWARD = 0.8
"""A fit starts from the last one, moved on by this share of the trend along log C."""
FEWEST_SHARING = 4
"""Fewer folds than this get a Hessian each."""
HESSIAN_ELEMENTS = 2_000_000
MOST_CLASSES, MOST_PRODUCTS, MOST_SPECTRAL_PRODUCTS = 30, 500_000, 5_000_000
"""Of rows, features and classes. Beyond these the optimum costs more than an early stop."""


def _first_twins(stack: FoldStack) -> Indices:
    """For each fold, the first with its training rows. Inner folds repeat between outer ones."""
    if len(stack.pool.rows) > 1:
        return np.arange(stack.n_folds)
    first: dict[bytes, int] = {}
    return np.array([first.setdefault(a.tobytes(), i) for i, a in enumerate(stack.is_training)])


class LogisticModel(Model):
    def __init__(
        self, method: "Logistic", stack: FoldStack, labels: Labels, path: Sequence[Settings]
    ) -> None:
        self._stack, self._design = stack, stack.once(design_of)
        shape = (stack.n_folds, labels.n_labellings, labels.n_classes)
        is_own = labels.by_labelling(labels.responses)
        self._codes = np.broadcast_to(is_own.argmax(axis=-2), (*shape[:2], stack.n_rows))
        self._is_trained = np.vecdot(is_own, stack.is_training[:, None, None]) > 0
        self._planes = np.zeros((len(path), *shape, self._design.rows.shape[2]))
        tolerance = TUNING_TOLERANCE if len(path) > 1 else FINAL_TOLERANCE
        is_shared = len(self._design.rows) == 1 and stack.n_folds >= FEWEST_SHARING
        weakness = [
            [float(absolute(each, variance, labels.values)["C"]) for each in path]
            for variance in stack.total_variance
        ]
        strides, twins = np.diff(np.log(weakness[0])), stack.once(_first_twins)
        for folds, labellings in self._teams(np.unique(twins), is_shared):
            problems = self._problems(folds, labellings, is_shared)
            planes = self._planes[0, folds, labellings]
            for point, C in enumerate(np.array(weakness)[folds].T):
                penalised = replace(problems, penalty=problems.penalty / C[:, None, None])
                if point > 1 and strides[point - 2] > 0:
                    share = ONWARD * np.clip(strides[point - 1] / strides[point - 2], 0, 1)
                    planes += share * (planes - self._planes[point - 2, folds, labellings])
                if not minimise(penalised, planes, tolerance, is_shared).all():
                    raise no_solution(method.label, C.max())
                self._planes[point, folds, labellings] = planes
        self._planes = self._planes[:, twins]

    def _teams(self, distinct: Indices, is_shared: bool) -> Iterator[tuple[Indices, Indices]]:
        """The folds and labellings of the problems that are solved together."""
        n_folds, (n_labellings, n_classes, width) = len(distinct), self._planes.shape[2:]
        dense = min(DENSE_UNKNOWNS, n_classes * width)
        alone = max(1, HESSIAN_ELEMENTS // (dense * (dense + n_classes * self._stack.n_rows)))
        for team in gen_batches(n_folds * n_labellings, n_folds if is_shared else alone):
            labellings, folds = np.divmod(np.arange(team.start, team.stop), n_folds)
            yield distinct[folds], labellings

    def _problems(self, folds: Indices, labellings: Indices, is_shared: bool) -> Problems:
        """With the penalty of C = 1."""
        stack, design = self._stack, self._design
        is_trained = self._is_trained[folds, labellings][..., None]
        penalty = np.ones((len(folds), 1, design.rows.shape[2]))
        is_free = penalty > 0
        penalty[..., 0] = 0
        if design.features is None:
            is_free[:, 0, 1:] = ~stack.is_constant[folds]
            ratio = (stack.scale / design.scale)[folds]
            penalty[:, 0, 1:] = np.where(is_free[:, 0, 1:], ratio**2, 1)
        # scikit-learn gives two classes one plane, which is the difference of these two.
        penalty *= 1 + (is_trained.sum(axis=1, keepdims=True) == 2)
        pools = folds if len(design.rows) > 1 else slice(None)
        return Problems(
            rows=design.rows[pools],
            scores=design.scores[pools],
            axes=None if design.axes is None else design.axes[pools],
            weights=stack.is_training[folds],
            codes=self._codes[folds[:1], labellings[:1]]
            if is_shared
            else self._codes[folds, labellings],
            is_trained=is_trained,
            is_free=is_free,
            penalty=penalty,
        )

    def _in_features(self, planes: Floats) -> tuple[Floats, Floats]:
        """Coefficients (F, B, K, p) and intercepts (F, B, K) for each fold's scaled rows."""
        stack, design = self._stack, self._design
        slopes = planes[..., 1:].reshape(len(planes), -1, planes.shape[-1] - 1)
        if design.features is not None:
            slopes = times(slopes, design.features)
        slopes = (slopes / design.scale[:, None]).reshape(*planes.shape[:3], -1)
        intercept = planes[..., 0] + np.vecdot(slopes, stack.shift[:, None, None])
        coefficients = slopes * (stack.scale * ~stack.is_constant)[:, None, None]
        return coefficients, np.where(self._is_trained, intercept, -np.inf)

    def predict(self, queries: Queries) -> Iterator[Output]:
        for planes in self._planes:
            coefficients, intercept = self._in_features(planes)
            logits = coefficients @ queries.scaled.mT[:, None] + intercept[..., None]
            yield Output(np.where(self._is_trained[..., None], softmax(logits, axis=2), -np.inf))

    def describe(self) -> Description:
        if self._is_trained.sum() < 2:
            return Description()
        coefficients, intercept = self._in_features(self._planes[0])
        return Description(coefficients=coefficients[0, 0], intercept=intercept[0, 0])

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
        return has_own_designs(pool, scaling)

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
            rows, width = shape.n_rows, min(shape.n_features, 2 * shape.n_rows)
            prepare = 1e-4
            if shape.is_spectral:  # Seldom scaled, and then solved in the row space.
                width = shape.rank
            elif shape.n_features > VERY_WIDE * rows:
                prepare += rows * shape.n_features * (4e-8 + 2e-10 * rows)
            step = shape.n_classes * (1.6e-8 * (rows + width) + 1.2e-10 * rows * width)
            return Cost(prepare, (len(path) + 2) * 12 * step)
        iterations = 60 if shape.is_spectral else 12
        size = shape.n_features * shape.n_classes
        step = 1e-4 + 6e-8 * size + shape.n_rows * (3e-8 * shape.n_classes + 3e-10 * size)
        return Cost(0, len(path) * (1e-3 + iterations * step))
