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
FREE = Cost(0, 0)


def fold_cost(method: Method, study: Study, is_final: bool = False) -> Cost:
    """Of one outer fold, with its inner loop."""
    shape = study.shape
    if study.arms:
        share = 1 if is_final else study.searches_per_fold
        return _total([search_cost(study)], share, plus=_winner_cost(study))
    if not is_final and _leaves_one_sample_out_of_one_matrix(study):
        shape = replace(shape, n_sharing=len(study.splits))
    outer = _path_cost(method, study, shape, [study.candidates[len(study.candidates) // 2]])
    if not study.is_tuned:
        return outer
    inner = _path_cost(method, study, _inner(shape), study.candidates)
    fixed = Cost(3 * STACK_SECONDS + 5e-5 * len(study.candidates), 0)
    return _total([inner], INNER_FOLDS, plus=_total([fixed, outer]))


def _inner(shape: Shape) -> Shape:
    n_test = shape.n_rows // INNER_FOLDS
    return replace(shape, n_rows=shape.n_rows - n_test, n_test=n_test, n_sharing=0)


def _total(costs: Sequence[Cost], times: float = 1, plus: Cost = FREE) -> Cost:
    return Cost(
        prepare=plus.prepare + times * sum(each.prepare for each in costs),
        per_labelling=plus.per_labelling + times * sum(each.per_labelling for each in costs),
        alone=plus.prepare_alone + times * sum(each.prepare_alone for each in costs),
    )


def search_cost(study: Study) -> Cost:
    """Of choosing among all arms on one training set."""
    costs, again = [], 0.0
    for team in study.teams:
        own = team.study
        shape = replace(_inner(_turned(own)), keeps_pool=not study.is_large)
        costs.append(_path_cost(team.method, own, shape, own.candidates))
        if study.is_large:  # No room to keep a recipe's rows from one search to the next.
            again += recipe_seconds(own.material.recipe, len(study.data), own.shape.n_features)
            again += own.is_turned * eigenbasis_seconds(own.shape)
    return _total(costs, INNER_FOLDS, plus=Cost(again, 0))


def _turned(study: Study) -> Shape:
    if not study.is_turned:
        return study.shape
    return replace(
        study.shape, n_features=min(len(study.data), study.shape.n_features), is_turned=True
    )


def _winner_cost(study: Study) -> Cost:
    """Of one outer fold. Which arm wins is not known, so the simplest stands for it."""
    method, own = study.arms[0].method, study.arms[0].study
    return _total(
        [_path_cost(method, own, _turned(own), own.candidates[:1]), Cost(STACK_SECONDS, 0)]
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
    if study.arms:  # The winner is also validated alone.
        listing += len(study.splits) * _winner_cost(study).prepare_alone
    return cost.prepare_alone + cost.per_labelling + axes + listing


def recipe_seconds(recipe: Sequence[Step], n_rows: int, n_features: int) -> float:
    return sum(5e-4 + step.seconds(n_rows, n_features) for step in recipe)


def _path_cost(method: Method, study: Study, shape: Shape, candidates: list[Candidate]) -> Cost:
    n_features, selector = study.material.n_features, study.selector
    cells = shape.n_rows * n_features
    prepare = 1e-8 * shape.n_test * n_features
    if learned := study.material.learned_steps:
        shape = replace(shape, keeps_pool=False)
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
