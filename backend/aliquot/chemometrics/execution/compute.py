"""Computing one part of an analysis: some folds, some permutations, or the final model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aliquot.chemometrics.arrays import Floats, Targets
from aliquot.chemometrics.data.splitting import Split, all_rows, outer_splits
from aliquot.chemometrics.execution.final import fit_final_model
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.parts import FINAL, OBSERVED, PERMUTED, Work
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation import membership
from aliquot.chemometrics.validation.loop import STACK_ELEMENTS, Batch, cross_validate
from aliquot.chemometrics.validation.merit import class_weights, merit, row_weights
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Study
from aliquot.chemometrics.validation.tuning import choose

ALONE = "alone "
Arrays = dict[str, NDArray[Any]]
PartOutput = list[Arrays]
"""What each piece of work gave, in order."""


@dataclass(frozen=True)
class Part:
    works: list[Work]
    report_progress: Callable[[float], None]


def compute_part(method: Method, study: Study, request: AnalysisRequest, part: Part) -> PartOutput:
    outputs: PartOutput = []
    done, total = 0.0, sum(work.seconds for work in part.works)
    for work in part.works:
        if work.run == FINAL:
            outputs.append(fit_final_model(method, study))
            if study.arms and study.splits:
                outputs[-1] |= _winner_alone(study, int(outputs[-1]["candidate"]))
        elif work.run == PERMUTED:
            outputs.append(permuted_figures(method, study, work, request.random_state))
        else:
            variant = study if work.run == OBSERVED else study.once(variants, method)[work.run]
            outputs.append(predict_folds(method, variant, work.folds))
        done += work.seconds
        part.report_progress(done / total)
    return outputs


def _winner_alone(study: Study, index: int) -> Arrays:
    """The search's winner on its folds, as one who had tried recipes by hand would report it."""
    arm, candidate = study.arm_of(index)
    alone = replace(arm.study, splits=study.splits, candidates=[candidate])
    arrays = predict_folds(arm.method, alone, range(len(study.splits)))
    return {ALONE + name: array for name, array in arrays.items()}


def _nested(
    method: Method,
    study: Study,
    splits: Sequence[Split],
    folds: range,
    labellings: Targets,
    strata: Targets,
) -> Iterator[Batch]:
    """Each fold's test rows, predicted by the candidate that its training rows chose."""
    splits, chosen = splits[folds.start : folds.stop], None
    if study.is_tuned:
        chosen = choose(method, study, splits, study.search_of(folds), labellings, strata)
    return cross_validate(method, study, splits, labellings, chosen)


def predict_folds(method: Method, study: Study, folds: range) -> Arrays:
    """Under the real labels. Each array runs over the folds, or over their test rows."""
    y, splits = study.data.y, study.splits[folds.start : folds.stop]
    starts = np.cumsum([0] + [len(split.test) for split in splits])
    predicted = np.empty(starts[-1], dtype=y.dtype)
    scores = np.empty((starts[-1], study.shape.n_responses))
    chosen, variance = np.empty(len(splits), dtype=np.intp), np.empty(len(splits))
    columns = np.full((len(splits), study.most_selected), -1)
    for batch in _nested(method, study, study.splits, folds, y[None], y):
        output, stage = next(batch.outputs), batch.pipeline.stages[0][0]
        places = (starts[batch.folds, None] + np.arange(batch.rows.shape[1]))[batch.is_real]
        predicted[places] = output.predicted[:, 0][batch.is_real]
        scores[places] = batch.method.present(output.scores[:, 0].mT[batch.is_real])
        chosen[batch.folds] = batch.candidates[0]
        variance[batch.folds] = stage.stack.total_variance
        if (ranking := batch.pipeline.ranking) is not None:
            columns[batch.folds, : len(ranking)] = ranking
    return {
        "predicted": predicted,
        "scores": scores,
        "chosen": chosen,
        "variance": variance,
        "columns": columns,
    }


def _membership_errors(batch: Batch, scores: Floats) -> Floats:
    """(B,) Summed over the batch's folds."""
    errors = membership.squared_errors(scores, batch.truth)
    return np.asarray(np.einsum("fbt,ft->b", errors, batch.is_real))


def _training_errors(method: Method, study: Study, labellings: Targets, strata: Targets) -> Floats:
    """(B,) Of each labelling's final model."""
    whole = replace(all_rows(len(study.data)), test=np.arange(len(study.data)))
    errors = np.empty(len(labellings))
    for batch in _nested(method, study, [whole], range(1), labellings, strata):
        errors[batch.labellings] = _membership_errors(batch, next(batch.outputs).scores)
    return errors


def permuted_figures(method: Method, study: Study, work: Work, seed: int) -> Arrays:
    """What the work's folds add to each figure of each of its permutations."""
    data, shuffle = study.data, study.once(design_shuffle)
    size = 1 if shuffle.splits_again else max(1, STACK_ELEMENTS // len(data))
    merits, q2, r2y, correlation = np.zeros((4, len(work.permutations)))
    for start in range(0, len(merits), size):
        labellings = shuffle.labellings(seed, work.permutations[start : start + size])
        strata, splits = data.y, study.splits
        if shuffle.splits_again:
            strata = labellings[0]
            splits = outer_splits(data, study.request, strata)
        # Every repeat tests each row once, so the first tells the weights of all.
        first_repeat = [split for split in splits if split.repeat == 0]
        weights = class_weights(labellings, first_repeat, study.shape.n_classes)
        if data.classes is None:
            # The errors then add up to Q2 - 1. With unequal replicates the variance moves too.
            weights /= labellings.var(axis=1, keepdims=True)
        errors = np.zeros(len(labellings))
        for batch in _nested(method, study, splits, work.folds, labellings, strata):
            weight = row_weights(weights[None, batch.labellings], batch.truth, batch.is_real)
            output = next(batch.outputs)
            gains = merit(output.predicted, batch.truth, weight)
            merits[start + batch.labellings] += gains.sum(axis=0)
            if method.predicts_membership:
                errors[batch.labellings] += _membership_errors(batch, output.scores)
        if method.predicts_membership:
            own, n_classes = slice(start, start + size), study.shape.n_classes
            squares = len(data) * membership.variances(labellings, n_classes)
            q2[own] = -errors / (squares * study.request.cv_repeats)
            if work.folds.start == 0:  # What is no sum over the folds comes with the first.
                q2[own] += 1
                r2y[own] = 1 - _training_errors(method, study, labellings, strata) / squares
                correlation[own] = membership.correlations(labellings, data.y, n_classes)
    fit = {"q2": q2, "r2y": r2y, "correlation": correlation} if method.predicts_membership else {}
    return {"merits": merits / study.request.cv_repeats, **fit}
