"""Choosing among candidates inside each training fold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import itemgetter

import numpy as np

from aliquot.chemometrics.algebra.stack import pad
from aliquot.chemometrics.arrays import Floats, Indices, Mask, Targets, count_distinct, members_of
from aliquot.chemometrics.data.splitting import Split, inner_splits
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.validation.loop import STACK_ELEMENTS, Batch, cross_validate
from aliquot.chemometrics.validation.merit import class_weights, merit, row_weights
from aliquot.chemometrics.validation.study import Study

TIE = 1e-9
NEAR_TIE = {"classification": 0.5, "regression": 1}
"""In standard errors of the best merit. With less for a quantity, lucky recipes win too often."""


@dataclass(frozen=True)
class Tuning:
    merits: Floats
    """(outer folds, B, candidates) Pooled balanced accuracy, or minus the mean squared error."""
    names_one_class: Mask
    arm_starts: Sequence[int] = ()
    """Of a search: where each arm's candidates start, and where the last arm's end."""
    n_samples: Sequence[int] = ()
    """(outer folds,) How many the merits rest on."""
    has_classes: bool = True

    @property
    def chosen(self) -> Indices:
        """(outer folds, B) The simplest of the best, passing over any that names a single class."""
        if not self.arm_starts:
            return _simplest(self.merits, self.names_one_class)
        return self._winner(self._best_of_arms())

    def ranking(self) -> list[int]:
        """Each arm's best in the first fold: the winner, and then the others by their merit."""
        best, winner = self._best_of_arms()[0, 0].tolist(), self.chosen[0, 0]
        return sorted(best, key=lambda index: (index != winner, -self.merits[0, 0, index]))

    def _best_of_arms(self) -> Indices:
        """(outer folds, B, arms)"""
        best = [
            start + _simplest(self.merits[..., start:stop], self.names_one_class[..., start:stop])
            for start, stop in pairwise(self.arm_starts)
        ]
        return np.stack(best, axis=-1)

    def _winner(self, entrants: Indices) -> Indices:
        """Among so many, a slight lead is luck. So the simplest that is near the best wins."""
        merits = np.take_along_axis(self.merits, entrants, axis=-1)
        best = merits.max(axis=-1, keepdims=True)
        # Of one sample: binomial for accuracy, chi-squared for a squared error.
        variance = np.abs(best * (1 - best)) if self.has_classes else 2 * best**2
        near = NEAR_TIE["classification" if self.has_classes else "regression"]
        margin = near * np.sqrt(variance / np.reshape(self.n_samples, (-1, 1, 1)))
        is_poor = np.take_along_axis(self.names_one_class, entrants, axis=-1)
        place = _simplest(merits, is_poor, margin)
        return np.take_along_axis(entrants, place[..., None], axis=-1)[..., 0]


def _simplest(merits: Floats, names_one_class: Mask, margin: Floats | float = 0) -> Indices:
    best = merits.max(axis=-1, keepdims=True)
    is_best = merits >= best - margin - TIE * np.abs(best)
    first: Indices = (is_best * (2 - names_one_class)).argmax(axis=-1)
    return first


def _fit_once_each(
    method: Method, study: Study, splits: Sequence[Split], labellings: Targets
) -> Iterator[tuple[Batch, Iterator[Targets]]]:
    """`cross_validate` with each candidate's predictions. Splits that train alike share a fit.

    Two outer folds often have such inner folds, each of which tests the other's outer test rows.
    """
    alike = defaultdict(list)
    for index, split in enumerate(splits):
        alike[np.sort(split.left_out).tobytes()].append(index)
    teams = list(alike.values())
    joint = [splits[team[0]] for team in teams]
    for index, team in enumerate(teams):
        if team[1:]:
            tests = np.concatenate([splits[each].test for each in team])
            joint[index] = replace(joint[index], test=np.unique(tests))
    for batch in cross_validate(method, study, joint, labellings):
        predictions: Iterator[Targets] = (output.predicted for output in batch.outputs)
        folds = np.concatenate([teams[fold] for fold in batch.folds])
        if len(folds) > len(batch.folds):
            rows, is_real = pad([splits[fold].test for fold in folds])
            fits = np.repeat(np.arange(len(batch.folds)), [len(teams[f]) for f in batch.folds])
            places = np.empty((len(batch.folds), len(study.data)), dtype=np.intp)
            np.put_along_axis(places, batch.rows, np.arange(batch.rows.shape[1]), axis=1)
            cells = fits[:, None], slice(None), places[fits[:, None], rows]
            batch = replace(batch, rows=rows, is_real=is_real, truth=batch.truth[cells].mT)
            predictions = map(np.matrix_transpose, map(itemgetter(cells), predictions))
        yield replace(batch, folds=folds), predictions


def tune(
    method: Method, study: Study, outer: Sequence[Split], labellings: Targets, strata: Targets
) -> Tuning:
    """Score each candidate in the inner loop of each outer fold, whose folds follow `strata`."""
    n_classes = study.shape.n_classes
    inner = [inner_splits(study.data, study.request, split, strata) for split in outer]
    # Inner folds of one number train on like rows. In one stack, each fit can start the next.
    places = sorted((place, fold) for fold, own in enumerate(inner) for place in range(len(own)))
    owner = np.array([fold for _, fold in places], dtype=np.intp)
    weights = np.array([class_weights(labellings, splits, n_classes) for splits in inner])
    shape = (len(outer), len(labellings), len(study.candidates))
    merits, lowest, highest = np.zeros(shape), np.full(shape, n_classes), np.full(shape, -1)
    splits = [inner[fold][place] for place, fold in places]
    for batch, predictions in _fit_once_each(method, study, splits, labellings):
        cells = np.ix_(owner[batch.folds], batch.labellings)
        weight = row_weights(weights[cells], batch.truth, batch.is_real)
        gains = np.empty((*batch.truth.shape[:2], len(batch.candidates)))
        low, high = np.zeros((2, *gains.shape), dtype=np.intp)
        for index, predicted in enumerate(predictions):
            gains[..., index] = merit(predicted, batch.truth, weight)
            if n_classes:
                low[..., index] = predicted.min(axis=-1)
                high[..., index] = predicted.max(axis=-1)
        tried = slice(batch.candidates.start, batch.candidates.stop)
        for fold, outer_fold in enumerate(owner[batch.folds]):
            cell = outer_fold, batch.labellings, tried
            merits[cell] += gains[fold]
            lowest[cell] = np.minimum(lowest[cell], low[fold])
            highest[cell] = np.maximum(highest[cell], high[fold])
    n_samples = [count_distinct(study.independent[each.train]) for each in outer if study.arms]
    arm_starts = study.arm_starts.tolist() if study.arms else []
    names_one_class = (lowest == highest) & (n_classes > 0)
    merits[np.isnan(merits)] = -np.inf
    return Tuning(merits, names_one_class, arm_starts, n_samples, n_classes > 0)


def choose(
    method: Method,
    study: Study,
    splits: Sequence[Split],
    searches: Indices,
    labellings: Targets,
    strata: Targets,
) -> Indices:
    """(splits, B) Splits with one code in `searches` choose once, on the rows that all train on."""
    shared = []
    for members in members_of(searches):
        split = splits[members[0]]
        if len(members) > 1:
            split = replace(split, left_out=np.concatenate([splits[i].left_out for i in members]))
        shared.append(split)
    # So many at a time that their merits fit in memory.
    size = max(1, STACK_ELEMENTS // (len(labellings) * len(study.candidates)))
    chosen = [
        tune(method, study, shared[start : start + size], labellings, strata).chosen
        for start in range(0, len(shared), size)
    ]
    return np.asarray(np.concatenate(chosen)[searches - searches[0]])
