"""From predicted rows to metrics, a verdict for each sample, and lists that users can read."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Targets, count_distinct, members_of
from aliquot.chemometrics.assembly.aggregation import class_metrics, quantity_metrics
from aliquot.chemometrics.assembly.intervals import accuracy_interval, rmse_interval
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.metrics.base import ClassSets, QuantitySets
from aliquot.chemometrics.schemas.records import (
    ClassMetrics,
    Evaluation,
    Interval,
    Prediction,
    QuantityMetrics,
    Vote,
)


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
    def _members(self) -> list[Indices]:
        """The positions of each sample's rows, repeat by repeat."""
        return members_of(self.repeats * len(self.data.sample_names) + self.data.samples[self.rows])

    @cached_property
    def by_sample(self) -> "Predicted":
        """The majority of a sample's replicates, ties going to the mean score; or their mean."""
        order = np.concatenate(self._members)
        sizes = np.array([len(members) for members in self._members])
        starts = sizes.cumsum() - sizes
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

    def listed(self, table_rows: list[list[int]] | None = None) -> list[Prediction]:
        """`table_rows` are given for entries that stand for several rows."""
        data, classes, rows = self.data, self.data.classes, self.rows.tolist()
        is_merged = data.averaged or table_rows is not None
        table_rows = table_rows or [data.table_rows[row] for row in rows]
        nothing = [None] * len(rows)
        scores = np.where(np.isfinite(self.scores), self.scores, None)  # type: ignore[call-overload]
        accepted: list[list[str]] | None = None
        if self.accepted_from is not None and classes is not None:
            names = np.array(classes)
            accepted = [names[each].tolist() for each in self.scores >= self.accepted_from]
        return [
            Prediction(
                row=None if is_merged else members[0],
                rows=members if is_merged else None,
                sample=data.sample_names[sample],
                true=data.label(true),
                predicted=data.label(predicted),
                scores=row_scores,
                accepted=row_accepted,
                fold=fold,
                repeat=repeat,
            )
            for members, sample, true, predicted, row_scores, row_accepted, fold, repeat in zip(
                table_rows,
                data.samples[rows].tolist(),
                self.true.tolist(),
                self.predicted.tolist(),
                scores.tolist() if classes else nothing,
                accepted or nothing,
                nothing if self.folds is None else self.folds.tolist(),
                self.repeats.tolist(),
                strict=True,
            )
        ]

    def listed_by_sample(self) -> list[Prediction]:
        rows, table_rows = self.rows.tolist(), self.data.table_rows
        listed = self.by_sample.listed(
            [
                sorted(row for position in members.tolist() for row in table_rows[rows[position]])
                for members in self._members
            ]
        )
        for entry, members in zip(listed, self._members, strict=True):
            if self.data.classes is not None and len(members) > 1:
                self._show_votes(entry, members, self.data.classes)
        return listed

    def _show_votes(self, entry: Prediction, members: Indices, classes: list[str]) -> None:
        """Mean scores may speak against a majority, so acceptance is counted as votes are."""
        tally = Counter(self.predicted[members].tolist()).most_common()
        votes = [Vote(label=classes[code] if code >= 0 else None, n=n) for code, n in tally]
        entry.votes = sorted(votes, key=lambda vote: vote.label != entry.predicted)
        if self.accepted_from is not None:
            n_accepted = (self.scores[members] >= self.accepted_from).sum(axis=0)
            is_accepting = (n_accepted >= entry.votes[0].n) & (entry.predicted is not None)
            entry.accepted = list(compress(classes, is_accepting))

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
            sample_predictions=self.listed_by_sample() if has_verdicts else [],
        )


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
