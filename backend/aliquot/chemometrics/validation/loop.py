"""The one cross-validation loop. Outer folds, tuning and permutations all run through it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aliquot.chemometrics.algebra.labels import Replicates
from aliquot.chemometrics.algebra.stack import FoldStack, Queries, pad
from aliquot.chemometrics.arrays import Indices, Mask, Targets, first_of, members_of
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.methods.base import Method, Output
from aliquot.chemometrics.validation.pipeline import (
    Pipeline,
    Training,
    fits_sizes_at_once,
    train_alone,
)
from aliquot.chemometrics.validation.study import Study

STACK_ELEMENTS = 4_000_000
"""Bounds the label-free arrays of a stack, and so memory."""
NONE = -1
"""As the chosen candidate: another branch of the search has it."""
BATCH_ELEMENTS = 150_000
"""Keeps the arrays of a batch of labellings in the processor's cache."""


@dataclass(frozen=True)
class Batch:
    """Some folds, fitted under some labellings."""

    folds: Indices
    labellings: Indices
    method: Method
    candidates: range
    """Of the study's."""
    rows: Indices
    """(F, t) The test rows, padded."""
    is_real: Mask
    truth: Targets
    """(F, B, t)"""
    pipeline: Pipeline
    outputs: Iterator[Output]
    """One per candidate."""


def cross_validate(
    method: Method,
    study: Study,
    splits: Sequence[Split],
    labellings: Targets,
    chosen: Indices | None = None,
) -> Iterator[Batch]:
    """Fit on each split under each labelling (B, rows), and predict its test rows.

    Tries every candidate of the study, or just the one that `chosen` (splits, B) names.
    """
    if not study.arms:
        yield from _fit_folds(method, study, splits, labellings, chosen)
        return
    start = 0
    for branch in study.teams if chosen is None else study.arms:
        stop, own = start + len(branch.study.candidates), None
        if chosen is not None:
            own = np.where((start <= chosen) & (chosen < stop), chosen - start, NONE)
        if own is None or own.max() > NONE:
            for batch in _fit_folds(branch.method, branch.study, splits, labellings, own):
                tried = batch.candidates
                yield replace(batch, candidates=range(start + tried.start, start + tried.stop))
            study.release(branch)
        start = stop


def _fit_folds(
    method: Method,
    study: Study,
    splits: Sequence[Split],
    labellings: Targets,
    chosen: Indices | None,
) -> Iterator[Batch]:
    n_labellings = len(labellings)
    if not splits:
        return
    height, width = _batch_shape(method, study, splits, n_labellings)
    replicates = _replicates(study, labellings)
    # Folds share a stack only if they fit the same candidates.
    if chosen is None or n_labellings == 1:
        alike = [np.arange(len(splits))] if chosen is None else members_of(chosen[:, 0])
        bundles = [each[i : i + height] for each in alike for i in range(0, len(each), height)]
    else:
        bundles = list(np.arange(len(splits))[:, None])
    if chosen is not None:
        bundles = [folds for folds in bundles if chosen[folds[0]].max() > NONE]
    for folds, training in _stacks(study, splits, bundles, replicates):
        rows, is_real = pad([splits[fold].test for fold in folds])
        queries = _queries(study, training, rows)
        teams = [np.arange(n_labellings)] if chosen is None else members_of(chosen[folds[0]])
        for team in teams:
            tried = range(len(study.candidates))
            if chosen is not None:
                if (index := chosen[folds[0], team[0]]) == NONE:
                    continue
                tried = tried[index : index + 1]
            candidates = study.candidates[tried.start : tried.stop]
            size = width * height // len(folds)
            for start in range(0, len(team), size):
                members = team[start : start + size]
                labels = labellings[members]
                pipeline = Pipeline(method, study, training, labels, candidates, n_labellings)
                truth, outputs = labels[:, rows].swapaxes(0, 1), pipeline.predict(queries)
                yield Batch(folds, members, method, tried, rows, is_real, truth, pipeline, outputs)


def _batch_shape(
    method: Method, study: Study, splits: Sequence[Split], n_labellings: int
) -> tuple[int, int]:
    """How many folds to stack, and how many labellings to give such a stack at a time."""
    enough = method.labellings_at_once(study.candidates[0].settings)
    if not enough or (study.selector and not study.selector.keeps_exactly_k):
        return 1, 1
    n_rows, n_features = len(study.data), study.material.n_features
    n_responses, n_left_out = study.shape.n_responses, max(len(s.left_out) for s in splits)
    if study.request.feature_selection is not None:
        widths = map(study.context.units.most_features, {each.k or 0 for each in study.candidates})
        narrowed = sum(k * (n_rows + k) for k in widths)
        if fits_sizes_at_once(method, study, study.candidates):
            narrowed = study.most_selected * (n_left_out + 4 * study.most_selected)
        largest = max(narrowed, n_responses * max(n_rows, n_features))
        return 1, max(1, 8 * BATCH_ELEMENTS // largest)
    if study.is_turned:
        n_features = study.pool.rows.shape[2]
    size, height = min(n_rows, n_features), 1
    if not study.material.learned_steps:
        per_fold = n_rows + 3 * n_left_out * n_features
        if method.needs_basis(study.pool, study.scaling, n_labellings):
            per_fold += 3 * size * n_features
        else:
            size = n_features
        height = STACK_ELEMENTS // per_fold
    per_cell = n_responses * max(n_rows if method.weighs_rows else size, n_left_out, n_responses)
    if n_labellings > 1:
        per_cell *= method.arrays_per_fit
    room = BATCH_ELEMENTS // (per_cell * min(n_labellings, enough))
    height = max(1, min(height, room, len(splits)))
    width = min(BATCH_ELEMENTS // (height * per_cell), STACK_ELEMENTS // (n_responses * n_rows))
    return height, max(1, width)


def _replicates(study: Study, labellings: Targets) -> Replicates | None:
    """The samples, if their rows share every label and summing them first would save work."""
    data = study.data
    most = min(len(data) // 2, 2 * study.material.n_features, len(labellings))
    if data.n_samples > most or data.n_samples * len(data) > STACK_ELEMENTS:
        return None
    is_shared = np.array_equal(labellings, labellings[:, first_of(data.samples)])
    return Replicates(data.samples) if is_shared else None


def _stacks(
    study: Study, splits: Sequence[Split], bundles: list[Indices], replicates: Replicates | None
) -> Iterator[tuple[Indices, Training]]:
    """Each bundle as a stack on the shared pool; then, one by one, folds that cannot share it."""
    can_share = np.array([len(split.left_out) <= split.n_train for split in splits])
    can_share &= not study.material.learned_steps
    for bundle in bundles:
        folds = bundle[can_share[bundle]]
        while len(folds):
            left_out = [splits[fold].left_out for fold in folds]
            stack = FoldStack(study.pool, study.scaling, left_out)
            if stack.is_exact.all():
                yield folds, Training(stack, slice(None), replicates=replicates)
                break
            can_share[folds] = stack.is_exact
            folds = folds[stack.is_exact]
    for fold in sorted(fold for bundle in bundles for fold in bundle[~can_share[bundle]].tolist()):
        yield np.array([fold]), train_alone(study, splits[fold])


def _queries(study: Study, training: Training, rows: Indices) -> Queries:
    if training.recipe is None:
        return Queries(training.stack, training.stack.pool.values[0, rows], rows)
    signals = study.material.row_recipe.output
    return Queries(training.stack, training.recipe.transform(signals.take(rows[0])).values[None])
