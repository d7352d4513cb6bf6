"""From predicted rows to metrics, a verdict for each sample, and lists that users can read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask, Ragged, Targets, count_distinct
from aliquot.chemometrics.assembly.aggregation import class_metrics, quantity_metrics
from aliquot.chemometrics.assembly.intervals import accuracy_interval, rmse_interval
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.metrics.base import ClassSets, QuantitySets
from aliquot.chemometrics.schemas.records import (
    ClassMetrics,
    Evaluation,
    Interval,
    QuantityMetrics,
)
from aliquot.chemometrics.schemas.rows import Predictions


@dataclass(frozen=True, eq=False)
class Predicted:
    """Predictions for rows of a dataset. With repeats, a row appears once in each."""

    data: Dataset
    rows: Indices
    predicted: Targets
    scores: Floats
    repeats: Indices
    folds: Indices | None = None
    accepted_from: float | None = None
    """The score from which a class accepts a row, for a method that works that way."""

    @classmethod
    def of_all_rows(
        cls, data: Dataset, predicted: Targets, scores: Floats, accepted_from: float | None
    ) -> "Predicted":
        rows = np.arange(len(data))
        return cls(data, rows, predicted, scores, np.zeros_like(rows), None, accepted_from)

    @property
    def true(self) -> Targets:
        return self.data.y[self.rows]

    def in_sets(self, sets: Indices) -> ClassSets | QuantitySets:
        if self.data.classes is None:
            return QuantitySets(self.true, self.predicted, sets)
        return ClassSets(self.true, self.predicted, self.scores, sets)

    @cached_property
    def pooled(self) -> ClassMetrics | QuantityMetrics:
        repeats = self.in_sets(self.repeats)
        if isinstance(repeats, QuantitySets):
            return quantity_metrics(repeats)
        return class_metrics(repeats, self.data.classes or [])

    @cached_property
    def _members(self) -> Ragged:
        """The positions of each sample's rows, repeat by repeat."""
        codes = self.repeats * len(self.data.sample_names) + self.data.samples[self.rows]
        return Ragged.by_code(codes)

    @cached_property
    def by_sample(self) -> "Predicted":
        """The majority of a sample's replicates, ties going to the mean score; or their mean."""
        order, starts = self._members.values, self._members.edges[:-1]
        scores, predicted = mean_scores(self.scores[order], starts), self.predicted[order]
        if self.data.classes is None:
            verdicts = scores[:, 0]
        else:
            verdicts = majority(predicted, scores, starts, self.accepted_from)
        first = order[starts]
        return replace(
            self,
            rows=self.rows[first],
            predicted=verdicts,
            scores=scores,
            repeats=self.repeats[first],
            folds=None,
        )

    def listed(self) -> Predictions:
        data, kind = self.data, np.intp if self.data.classes else float
        return Predictions(
            rows=data.table_rows.take(self.rows),
            is_merged=data.averaged,
            samples=data.samples[self.rows],
            sample_names=data.sample_names,
            classes=data.classes,
            true=self.true.astype(kind, copy=False),
            predicted=self.predicted.astype(kind, copy=False),
            repeats=self.repeats,
            scores=self.scores if data.classes else None,
            folds=self.folds,
            accepted=None if self.accepted_from is None else _codes(self._is_accepted),
        )

    @property
    def _is_accepted(self) -> Mask:
        return self.scores >= (self.accepted_from or 0)

    def listed_by_sample(self) -> Predictions:
        members = self._members
        rows = self.data.table_rows.take(self.rows).joined(members)
        listed = replace(self.by_sample.listed(), rows=rows, is_merged=True)
        if self.data.classes is None or len(members) == len(self.rows):
            return listed
        voted, votes = self._tally(listed.predicted)
        listed = replace(listed, voted=voted, votes=votes)
        if self.accepted_from is None:
            return listed
        # Mean scores may speak against a majority, so acceptance is counted as votes are.
        counts = np.add.reduceat(self._is_accepted[members.values].astype(int), members.edges[:-1])
        needed, has_votes = np.ones(len(members)), members.sizes > 1
        needed[has_votes] = votes.take(has_votes).firsts
        needed[has_votes & (listed.predicted < 0)] = np.inf
        return replace(listed, accepted=_codes(counts >= needed[:, None]))

    def _tally(self, verdicts: Indices) -> tuple[Ragged, Ragged]:
        """The classes that several replicates got, and how many each: the verdict, then by size."""
        members, n_options = self._members, self.scores.shape[1] + 1
        ballots = members.owners * n_options + self.predicted[members.values].astype(np.intp) + 1
        ballots = ballots[np.repeat(members.sizes > 1, members.sizes)]
        cast, first, counts = np.unique(ballots, return_index=True, return_counts=True)
        owners, codes = cast // n_options, cast % n_options - 1
        order = np.lexsort((first, -counts, codes != verdicts[owners], owners))
        sizes = np.bincount(owners, minlength=len(members))
        return Ragged.sized(codes[order], sizes), Ragged.sized(counts[order], sizes)

    @property
    def judged(self) -> "Predicted":
        """What the headline counts: samples, unless a sample has no single label to get right."""
        data = self.data
        is_recognition = data.each_class_is_one_sample and self.folds is not None
        return self if data.mixed_samples or is_recognition else self.by_sample

    def interval(self) -> Interval | None:
        judged = self.judged
        samples = self.data.samples[judged.rows]
        if isinstance(judged.pooled, ClassMetrics):
            return accuracy_interval(judged.pooled.accuracy, count_distinct(samples))
        samples = np.unique(samples, return_inverse=True)[1]
        errors = np.bincount(samples, (judged.predicted - judged.true) ** 2) / np.bincount(samples)
        return rmse_interval(judged.pooled.rmse, errors, judged.pooled.bias or 0)

    def baseline(self) -> float:
        """The headline figure for always answering the largest class, or the mean."""
        true = self.judged.true
        return float(np.bincount(true).max() / len(true) if self.data.classes else true.std())

    def evaluate(self) -> Evaluation:
        has_verdicts = not self.data.mixed_samples
        return Evaluation(
            pooled=self.pooled,
            per_sample=self.by_sample.pooled if has_verdicts else None,
            interval=self.interval(),
            predictions=self.listed(),
            sample_predictions=self.listed_by_sample() if has_verdicts else Predictions.of([]),
        )


def _codes(is_chosen: Mask) -> Ragged:
    return Ragged.sized(np.nonzero(is_chosen)[1], is_chosen.sum(axis=1))


def majority(
    predicted: Targets, scores: Floats, starts: Indices, accepted_from: float | None
) -> Targets:
    """Of each run of rows, which has these mean `scores`. No class is -1."""
    options = np.append(np.arange(scores.shape[1]), -1)
    votes = np.add.reduceat((predicted[:, None] == options).astype(int), starts)
    no_class = np.full((len(scores), 1), accepted_from or -np.inf)
    # Equal means, as of votes, must not be told apart by the rounding of their sums.
    strength = np.nan_to_num(np.hstack([scores, no_class]).round(12))
    is_leading = votes == votes.max(axis=1, keepdims=True)
    return np.asarray(options[np.where(is_leading, strength, -np.inf).argmax(axis=1)])


def mean_scores(scores: Floats, starts: Indices) -> Floats:
    """Over each run of rows, counting only those whose model knew the class."""
    is_known = np.isfinite(scores)
    counts = np.add.reduceat(is_known.astype(int), starts)
    sums = np.add.reduceat(np.where(is_known, scores, 0), starts)
    return np.where(counts > 0, sums / np.maximum(counts, 1), -np.inf)
