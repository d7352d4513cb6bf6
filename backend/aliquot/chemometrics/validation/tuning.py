"""Choosing among candidates inside each training fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask, Targets
from aliquot.chemometrics.data.splitting import Split, inner_splits
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.validation.loop import cross_validate
from aliquot.chemometrics.validation.merit import class_weights, merit, row_weights
from aliquot.chemometrics.validation.study import Study

TIE = 1e-9


@dataclass(frozen=True)
class Tuning:
    merits: Floats
    """(outer folds, B, candidates) Pooled balanced accuracy, or minus the mean squared error."""
    names_one_class: Mask

    @property
    def chosen(self) -> Indices:
        """(outer folds, B) The simplest of the best, passing over any that names a single class."""
        best = self.merits.max(axis=-1, keepdims=True)
        is_best = self.merits >= best - TIE * np.abs(best)
        chosen: Indices = (is_best * (2 - self.names_one_class)).argmax(axis=-1)
        return chosen


def tune(
    method: Method, study: Study, outer: Sequence[Split], labellings: Targets, strata: Targets
) -> Tuning:
    """Score each candidate in the inner loop of each outer fold, whose folds follow `strata`."""
    n_classes = study.shape.n_classes
    inner = [inner_splits(study.data, study.request, split, strata) for split in outer]
    owner = np.repeat(np.arange(len(outer)), [len(splits) for splits in inner])
    weights = np.array([class_weights(labellings, splits, n_classes) for splits in inner])
    shape = (len(outer), len(labellings), len(study.candidates))
    merits, lowest, highest = np.zeros(shape), np.full(shape, n_classes), np.full(shape, -1)
    splits = [split for splits in inner for split in splits]
    for batch in cross_validate(method, study, splits, labellings):
        cells = np.ix_(owner[batch.folds], batch.labellings)
        weight = row_weights(weights[cells], batch.truth, batch.is_real)
        gains = np.empty((*batch.truth.shape[:2], shape[2]))
        low, high = np.zeros((2, *gains.shape), dtype=np.intp)
        for index, output in enumerate(batch.outputs):
            gains[..., index] = merit(output.predicted, batch.truth, weight)
            if n_classes:
                low[..., index] = output.predicted.min(axis=-1)
                high[..., index] = output.predicted.max(axis=-1)
        for fold, outer_fold in enumerate(owner[batch.folds]):
            cell = (outer_fold, batch.labellings)
            merits[cell] += gains[fold]
            lowest[cell] = np.minimum(lowest[cell], low[fold])
            highest[cell] = np.maximum(highest[cell], high[fold])
    return Tuning(merits, (lowest == highest) & (n_classes > 0))
