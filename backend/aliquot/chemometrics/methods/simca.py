"""DD-SIMCA: a principal component model of each class, which accepts a row or does not.

A row's score distance h and residual q each follow a scaled chi-squared law, whose mean (h0, q0)
and degrees of freedom (Nh, Nq) are estimated by moments. A class accepts the row when
Nh h / h0 + Nq q / q0 is at most the 95% point of chi-squared with Nh + Nq degrees of freedom.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import chdtri

from aliquot.chemometrics.arrays import Floats, Indices, count_distinct, divide
from aliquot.chemometrics.dialog import Setting
from aliquot.chemometrics.execution import Part, PartOutput, compute_part
from aliquot.chemometrics.labels import Labels
from aliquot.chemometrics.methods.base import (
    COMPONENTS,
    Cost,
    Grids,
    Method,
    Model,
    Output,
    Parameter,
    Settings,
    Shape,
    number,
)
from aliquot.chemometrics.request import AnalysisRequest
from aliquot.chemometrics.splitting import INNER_FOLDS, deal
from aliquot.chemometrics.stack import FoldStack, Queries
from aliquot.chemometrics.study import Study

SIGNIFICANCE = 0.05
MOST_TUNED_COMPONENTS = 10
ENOUGH_SENSITIVITY = 0.93
ACCEPTED_FROM = -1.0
"""A class's score is minus the distance over its limit."""


class Subspace:
    """The principal components of one class's rows."""

    def __init__(self, rows: Floats, count: int) -> None:
        self._centre = rows.mean(axis=0)
        _, singular, directions = np.linalg.svd(rows - self._centre, full_matrices=False)
        # One direction is always left over, so that there is a residual to model.
        rank = np.count_nonzero(singular > 1e-10 * singular[0])
        self.count = min(count, max(0, rank - 1))
        self._directions = directions[: self.count]
        self._variances = singular[: self.count] ** 2 / max(1, len(rows) - 1)

    def distances(self, rows: Floats, counts: Indices) -> Floats:
        """(2, counts, rows) h and q with each number of components."""
        centred = rows - self._centre
        scores = self._directions @ centred.T
        residual = ((centred - scores.T @ self._directions) ** 2).sum(axis=1)
        is_used = np.arange(self.count) < counts[:, None]
        return np.array([is_used / self._variances @ scores**2, residual + ~is_used @ scores**2])


@dataclass(frozen=True)
class Limit:
    means: Floats
    """h0 and q0."""
    freedom: Floats
    """Nh and Nq."""

    @classmethod
    def estimate(cls, distances: Floats) -> "Limit":
        means = distances.mean(axis=1)
        variances = distances.var(axis=1, ddof=min(1, distances.shape[1] - 1))
        freedom = np.clip(np.round(divide(2 * means**2, variances, otherwise=1)), 1, 250)
        return cls(means, freedom)

    @property
    def critical(self) -> float:
        return float(chdtri(self.freedom[self.means > 0].sum() or 1, SIGNIFICANCE))

    def ratio(self, distances: Floats) -> Floats:
        """The combined distance over its limit. A class with no spread accepts nothing."""
        if not self.means[1]:
            return np.full(distances.shape[1], np.inf)
        return divide(self.freedom, self.means) @ distances / self.critical


class ClassModel:
    def __init__(self, rows: Floats, groups: Indices, settings: Settings) -> None:
        is_tuned = settings["n_components"] == "auto"
        most = MOST_TUNED_COMPONENTS if is_tuned else int(number(settings, "n_components"))
        self._subspace = Subspace(rows, most)
        counts = np.arange(self._subspace.count + 1)
        held_out = None
        if is_tuned or settings["limits"] == "held_out":
            held_out, supported = _held_out_distances(rows, groups, counts)
            counts = counts[: supported + 1] if is_tuned else counts
        training = self._subspace.distances(rows, counts)
        held_out = training if held_out is None else held_out
        reference = held_out if settings["limits"] == "held_out" else training
        choices = (counts[1:] if is_tuned and len(counts) > 1 else counts[-1:])[::-1]
        limits = [Limit.estimate(reference[:, count]) for count in choices]
        sensitivities = [
            min(ENOUGH_SENSITIVITY, np.mean(limit.ratio(held_out[:, count]) <= 1))
            for count, limit in zip(choices, limits, strict=True)
        ]
        best = np.argmax(sensitivities)
        self.n_components, self.limit = int(choices[best]), limits[best]

    def distances(self, rows: Floats) -> Floats:
        """(2, rows) h and q."""
        return self._subspace.distances(rows, np.array([self.n_components]))[:, 0]


def _held_out_distances(
    rows: Floats, groups: Indices, counts: Indices
) -> tuple[Floats | None, int]:
    """Each row's distances from a model without its group, and the components all of those have."""
    units = groups if count_distinct(groups) > 1 else np.arange(len(rows))
    tests = deal(units, None, 2 * INNER_FOLDS)
    if len(tests) < 2:
        return None, counts[-1]
    distances, supported = np.empty((2, len(counts), len(rows))), counts[-1]
    for test in tests:
        subspace = Subspace(np.delete(rows, test, axis=0), counts[-1])
        distances[..., test] = subspace.distances(rows[test], counts)
        supported = min(supported, subspace.count)
    return distances, supported


class SimcaModel(Model):
    def __init__(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> None:
        self._shape = (stack.n_folds, labels.n_labellings, labels.n_classes)
        self.classes: list[dict[tuple[int, int, int], ClassModel]] = [{} for _ in path]
        """For each point of the path, the model of each (fold, labelling, class)."""
        for fold, labelling in product(range(stack.n_folds), range(labels.n_labellings)):
            matrix, y = stack.matrix(fold), labels.training(stack, fold, labelling)
            groups = labels.groups[stack.training_rows(fold)]
            for (models, settings), code in product(
                zip(self.classes, path, strict=True), np.unique(y).tolist()
            ):
                rows = y == code
                models[fold, labelling, code] = ClassModel(matrix[rows], groups[rows], settings)

    def predict(self, queries: Queries) -> Iterator[Output]:
        for models in self.classes:
            scores = np.full((*self._shape, queries.values.shape[1]), -np.inf)
            for cell, model in models.items():
                scores[cell] = -model.limit.ratio(model.distances(queries.scaled[cell[0]]))
            is_accepted = scores.max(axis=2) >= ACCEPTED_FROM
            yield Output(scores, np.where(is_accepted, scores.argmax(axis=2), -1))


class Simca(Method):
    name = "simca"
    label = "SIMCA"
    help = "DD-SIMCA models each class alone, so a sample may belong to several classes or none."
    task = "classification"
    score_kind = "closeness"
    accepted_from = ACCEPTED_FROM
    fewest_classes = 1
    is_batched = False
    parameters = (
        Parameter(
            COMPONENTS.setting.model_copy(
                update={
                    "choices": ["auto"],
                    "help": "Auto takes, for each class, the most that still accept about 95% "
                    "of its held-out rows.",
                }
            )
        ),
        Parameter(
            Setting(
                name="limits",
                label="Limits from",
                help="Limits from training rows are too tight, and reject many new samples.",
                kind="choice",
                choices=["held_out", "training"],
            )
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"n_components": ["auto"], "limits": ["held_out"]}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": max(1, min(shape.smallest_class - 1, shape.n_features) - 1)}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return SimcaModel(stack, labels, path)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        rows = shape.n_rows / shape.n_classes
        decomposition = 8e-5 + rows * shape.n_features * (2e-8 + 5e-10 * min(rows, shape.rank))
        return Cost(0, len(path) * shape.n_classes * (8e-4 + 11 * decomposition))


SIMCA = Simca()


def run_simca_analysis(data: Study, request: AnalysisRequest, part: Part) -> PartOutput:
    return compute_part(SIMCA, data, request, part)
