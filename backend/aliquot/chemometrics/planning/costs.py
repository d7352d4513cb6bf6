"""Rough computing times, from a study's shape alone, so that they never depend on the machine."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from aliquot.chemometrics.data.splitting import INNER_FOLDS
from aliquot.chemometrics.methods.base import (
    Cost,
    Method,
    Shape,
    eigenbasis_seconds,
    subspace_seconds,
)
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.validation.fitted import DEFAULT_AXES
from aliquot.chemometrics.validation.pipeline import fits_sizes_at_once
from aliquot.chemometrics.validation.study import Candidate, Study

STACK_SECONDS = 3e-4
"""The fixed cost of handling a fold on its own."""


def fold_cost(method: Method, study: Study, is_final: bool = False) -> Cost:
    """Of one outer fold, with its inner loop."""
    shape = study.shape
    if not is_final and _leaves_one_sample_out_of_one_matrix(study):
        shape = replace(shape, n_sharing=len(study.splits))
    outer = _path_cost(method, study, shape, [study.candidates[len(study.candidates) // 2]])
    if not study.is_tuned:
        return outer
    n_test = shape.n_rows // INNER_FOLDS
    inner_shape = replace(shape, n_rows=shape.n_rows - n_test, n_test=n_test, n_sharing=0)
    inner = _path_cost(method, study, inner_shape, study.candidates)
    fixed = 3 * STACK_SECONDS + 5e-5 * len(study.candidates)
    return Cost(
        prepare=fixed + outer.prepare + INNER_FOLDS * inner.prepare,
        per_labelling=outer.per_labelling + INNER_FOLDS * inner.per_labelling,
        alone=fixed + outer.prepare_alone + INNER_FOLDS * inner.prepare_alone,
    )


def _leaves_one_sample_out_of_one_matrix(study: Study) -> bool:
    if study.material.learned_steps or study.selector or study.n_folds != study.data.n_samples:
        return False
    return all(np.ptp(study.data.samples[split.left_out]) == 0 for split in study.splits[-2:])


def final_seconds(method: Method, study: Study) -> float:
    """The final model, its score plot and the listing of every row."""
    cost, shape = fold_cost(method, study, is_final=True), study.shape
    listing = 4e-5 * len(study.data) * study.request.cv_repeats
    axes = subspace_seconds(shape, DEFAULT_AXES) or eigenbasis_seconds(shape)
    return cost.prepare_alone + cost.per_labelling + axes + listing


def recipe_seconds(recipe: Sequence[Step], n_rows: int, n_features: int) -> float:
    return sum(5e-4 + step.seconds(n_rows, n_features) for step in recipe)


def _path_cost(method: Method, study: Study, shape: Shape, candidates: list[Candidate]) -> Cost:
    n_features, selector = study.material.n_features, study.selector
    cells = shape.n_rows * n_features
    prepare = 1e-8 * shape.n_test * n_features
    if learned := study.material.learned_steps:
        prepare += STACK_SECONDS + 5e-9 * cells + recipe_seconds(learned, shape.n_rows, n_features)
    if selector is None:
        cost = method.cost(shape, [candidate.settings for candidate in candidates])
        return Cost(prepare + cost.prepare, cost.per_labelling, prepare + cost.prepare_alone)
    units, most = study.context.units, candidates[-1].k or 0
    per_labelling = selector.seconds(shape.n_rows, n_features, shape.n_classes, most, len(units))
    if fits_sizes_at_once(method, study, candidates):
        scoring = len(candidates) * (1e-6 + 4e-9 * shape.n_test * shape.n_classes)
        per_labelling += 1e-9 * study.most_selected**3 + scoring
        return Cost(prepare + 4 * STACK_SECONDS + 2e-9 * cells, per_labelling)
    for size, same_k in groupby(candidates, key=lambda candidate: candidate.k or 0):
        k = units.most_features(size)
        narrow = replace(shape, n_features=k, is_singular=k > shape.n_rows - shape.n_classes)
        cost = method.cost(narrow, [candidate.settings for candidate in same_k])
        prepare += 2 * STACK_SECONDS
        per_labelling += cost.prepare_alone + cost.per_labelling + 3e-9 * shape.n_rows * k
    return Cost(prepare + 2e-9 * cells, per_labelling)
