"""DD-SIMCA: a model of each class, which accepts a row or does not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool, Queries
from aliquot.chemometrics.archive import Array, Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, members_of
from aliquot.chemometrics.methods.base import (
    Answers,
    Cost,
    Description,
    Grids,
    Method,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
)
from aliquot.chemometrics.methods.shared_parameters import COMPONENTS
from aliquot.chemometrics.methods.simca_class import ClassModel, Limit, Subspace, fit_classes
from aliquot.chemometrics.methods.simca_reference import PlainSimca
from aliquot.chemometrics.schemas.request import Scaling

ACCEPTED_FROM = -1.0
"""A class's score is minus the distance over its limit."""


def _unscaled_classes(pool: Pool, n_classes: int) -> Callable[..., ClassModel]:
    """Without scaling a class's model rests on its own rows alone, which most folds leave whole."""
    values = pool.values[0]

    @lru_cache(2 * n_classes)
    def fit(rows: bytes, groups: bytes, *settings: tuple[str, Any]) -> ClassModel:
        own, codes = values[np.frombuffer(rows, np.intp)], np.frombuffer(groups, np.intp)
        return next(fit_classes(Pool(own[None]), 0 * codes, codes, 0, dict(settings)))[1]

    return fit


class SimcaModel(Model):
    def __init__(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> None:
        self._shape = (stack.n_folds, labels.n_labellings, labels.n_classes)
        self.classes: list[dict[tuple[int, int, int], ClassModel]] = [{} for _ in path]
        """For each point of the path, the model of each (fold, labelling, class)."""
        for fold, labelling in product(range(stack.n_folds), range(labels.n_labellings)):
            matrix, y = stack.matrix(fold), labels.training(stack, fold, labelling)
            groups, training = labels.groups[rows := stack.training_rows(fold)], Pool(matrix[None])
            power = SCALE_POWER[stack.scaling]
            for models, settings in zip(self.classes, path, strict=True):
                if power or len(stack.pool.values) > 1 or stack.is_constant[fold].any():
                    for code, model in fit_classes(training, y, groups, power, settings):
                        models[fold, labelling, code] = model
                    continue
                fit = stack.pool.once(_unscaled_classes, labels.n_classes)
                for members in members_of(y):
                    own = (each[members].astype(np.intp).tobytes() for each in (rows, groups))
                    model = fit(*own, *settings.items())
                    centred = replace(model.subspace, centre=matrix[members].mean(axis=0))
                    models[fold, labelling, int(y[members[0]])] = replace(model, subspace=centred)

    def predict(self, queries: Queries) -> Iterator[Output]:
        for models in self.classes:
            scores = np.full((*self._shape, queries.values.shape[1]), -np.inf)
            for cell, model in models.items():
                scores[cell] = -model.shares(queries.scaled[cell[0]]).sum(axis=0)
            yield Output(scores, _verdicts(scores, axis=2))

    def save(self, description: Description) -> Saved:
        saved = {"n_classes": np.array(self._shape[2])}
        for (_, _, code), each in self.classes[0].items():
            own = {"is_used": each.is_used, "n_components": each.n_components}
            fields = own | vars(each.subspace) | vars(each.limit)
            saved |= {f"{code}.{name}": np.asarray(value) for name, value in fields.items()}
        return saved


def class_models(saved: Saved) -> dict[int, ClassModel]:
    """Of a stored model, by class code."""

    def read(code: int) -> ClassModel:
        def field(name: str) -> Array:
            return saved[f"{code}.{name}"]

        subspace = Subspace(field("centre"), field("directions"), field("variances"))
        limit = Limit(field("means"), field("freedom"), float(field("significance")))
        return ClassModel(field("is_used"), subspace, int(field("n_components")), limit)

    return {code: read(code) for code in range(saved["n_classes"]) if f"{code}.centre" in saved}


def _verdicts(scores: Floats, axis: int) -> Indices:
    return np.where(scores.max(axis) >= ACCEPTED_FROM, scores.argmax(axis), -1)


class Simca(Method):
    name = "simca"
    label = "SIMCA"
    help = "DD-SIMCA models each class alone, so a sample may belong to several classes or none."
    sentence = (
        "data-driven SIMCA at the 5% significance level, taking the closest class that accepts "
        "a row and counting a row that none accepts as wrong"
    )
    task = "classification"
    score_kind = "closeness"
    accepted_from = ACCEPTED_FROM
    fewest_classes = 1
    is_batched = False
    parameters = (
        COMPONENTS.model_copy(
            update={
                "choices": ["auto"],
                "help": "Auto takes, for each class, the most that still accept about 95% "
                "of its held-out rows.",
                "phrases": {
                    "auto": "for each class the most components, up to 10, that accept about 95% "
                    "of held-out rows",
                    "{}": "{} components for each class",
                },
            }
        ),
        Parameter(
            name="limits",
            label="Limits from",
            help="Limits from training rows are too tight, and reject many new samples.",
            kind="choice",
            choices=["held_out", "training"],
            phrases={
                "held_out": "limits from held-out samples, widened where those are few",
                "training": "limits from the training rows",
            },
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"n_components": ["auto"], "limits": ["held_out"]}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": max(1, min(shape.smallest_class - 1, shape.n_features) - 1)}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return SimcaModel(stack, labels, path)

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return PlainSimca(params["n_components"], params["limits"], SCALE_POWER[scaling])

    def evaluate(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        scores = np.full((len(rows), saved["n_classes"]), -np.inf)
        for code, model in class_models(saved).items():
            scores[:, code] = -model.shares(rows).sum(axis=0)
        return scores, _verdicts(scores, axis=1)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        rows = shape.n_rows / shape.n_classes
        decomposition = 1.5e-5 + rows * shape.n_features * (6e-9 + 1e-10 * min(rows, shape.rank))
        decomposition += 4e-8 * min(rows, shape.rank) ** 2
        is_shared = shape.is_spectral and shape.n_sharing  # Seldom scaled: one class changes.
        n_fitted = 1 + shape.n_classes / 10 if is_shared else shape.n_classes
        # Classes of one size are fitted together.
        return Cost(0, len(path) * (4.5e-4 * min(n_fitted, 5) + 8 * decomposition * n_fitted))
