"""Ranking methods that were cross-validated on the same folds.

Each method has a loss on each sample, so two methods differ by a sum of one term per sample. If
they are equally good, each term is as likely to have the other sign. Flipping signs at random
therefore tests the difference; for right-or-wrong verdicts of equal weight this is McNemar's exact
test. The leader was picked after seeing the scores, so each difference is held against the largest
that the same flips give among all pairs of methods.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.assembly.intervals import accuracy_interval
from aliquot.chemometrics.phrases import count, figure, join, percent
from aliquot.chemometrics.schemas.result import AnalysisResult, ClassMetrics, Interval, Notice
from aliquot.chemometrics.validation.permutation import p_value
from aliquot.schema import Schema

SIGNIFICANCE = 0.05
N_FLIPS = 9_999
MOST_FLIPPED_SAMPLES = 500
"""Above this, sums of flipped terms are drawn from the normal law that they then follow."""
SCORE_DECIMALS = 12

Metric = Literal["balanced_accuracy", "rmse"]


@dataclass(frozen=True, eq=False)
class Record:
    """What a ranking needs of one cross-validated result."""

    metric: Metric
    score: float
    interval: Interval | None
    baseline: float
    losses: Floats
    """Each sample's share of the error, in the order of their names."""
    warnings: list[Notice]


class Standing(Schema):
    rank: int
    """From 1. Equal scores share a rank."""
    score: float
    interval: Interval | None
    p_value: float | None
    """Of its difference from the leader, allowing for all pairs. Null for the leader."""
    is_behind: bool
    """The leader is better by more than the choice of samples explains."""


def read_record(result: AnalysisResult) -> Record:
    cv = result.cv
    assert cv is not None
    by_sample = cv.verdict_unit == "sample"
    judged = cv.per_sample if by_sample and cv.per_sample else cv.pooled
    verdicts = cv.sample_predictions if by_sample else cv.predictions
    samples = np.unique([each.sample for each in verdicts], return_inverse=True)[1]
    true = np.array([each.true for each in verdicts])
    warnings = [notice for notice in result.notices if notice.level == "warning"]
    if not isinstance(judged, ClassMetrics):
        errors = np.array([each.predicted for each in verdicts]) - true
        # Squares would leave the verdict to the few worst samples, and so part almost nothing.
        losses = np.bincount(samples, np.abs(errors) / len(errors)).astype(float)
        return Record("rmse", judged.rmse, cv.interval, cv.baseline, losses, warnings)
    _, classes, sizes = np.unique(true, return_inverse=True, return_counts=True)
    weights = 1 / (len(sizes) * sizes[classes])
    is_wrong = np.array([each.predicted != each.true for each in verdicts])
    losses = np.bincount(samples, weights * is_wrong).astype(float)
    score = judged.accuracy if judged.balanced_accuracy is None else judged.balanced_accuracy
    # Unequal weights carry the evidence of fewer samples (Kish's effective size).
    interval = accuracy_interval(score, round(1 / np.sum(np.bincount(samples, weights) ** 2)))
    return Record("balanced_accuracy", score, interval, 1 / len(sizes), losses, warnings)


def paired_p_values(losses: Floats, leader: int) -> list[float]:
    """For each row of `losses` (methods, samples), the p-value of `leader`'s lead over it."""
    pairs = np.triu_indices(len(losses), 1)
    terms = losses[pairs[0]] - losses[pairs[1]]
    # Methods that differ by rounding alone, as PLS and PCR can, do not differ.
    terms[np.abs(terms) <= 1e-9 * losses.mean()] = 0
    terms = divide(terms, np.linalg.norm(terms, axis=1, keepdims=True))[:, terms.any(axis=0)].T
    generator = np.random.default_rng(0)
    if len(terms) > MOST_FLIPPED_SAMPLES:
        root = np.linalg.qr(terms, mode="r")
        flipped = generator.standard_normal((N_FLIPS, len(root))) @ root
    else:
        flipped = (2.0 * generator.integers(2, size=(N_FLIPS, len(terms)), dtype=bool) - 1) @ terms
    largest = np.abs(flipped).max(axis=1, initial=0)
    leads = np.zeros((len(losses), len(losses)))
    leads[pairs] = -terms.sum(axis=0)
    return [p_value(lead, largest) for lead in (leads - leads.T)[leader]]


def rank(records: Sequence[Record]) -> list[Standing]:
    """A standing for each record, in their order. The first of equal scores is the leader."""
    sign = 1 if records[0].metric == "rmse" else -1
    costs = [float(f"{sign * record.score:.{SCORE_DECIMALS}g}") for record in records]
    leader = costs.index(min(costs))
    p_values = paired_p_values(np.array([record.losses for record in records]), leader)
    return [
        Standing(
            rank=1 + sum(other < cost for other in costs),
            score=record.score,
            interval=record.interval,
            p_value=None if index == leader else p,
            is_behind=p <= SIGNIFICANCE,
        )
        for index, (record, cost, p) in enumerate(zip(records, costs, p_values, strict=True))
    ]


def state_score(metric: Metric, score: float) -> str:
    return f"RMSE {figure(score)}" if metric == "rmse" else f"balanced accuracy {percent(score)}"


def describe_ranking(standings: dict[str, Standing], leader: Record) -> str:
    """The verdict in words, from the standings by method name, best first."""
    first = [name for name, each in standings.items() if each.rank == 1]
    close = [name for name, each in standings.items() if each.rank > 1 and not each.is_behind]
    behind = [name for name, each in standings.items() if each.is_behind]
    score, samples = state_score(leader.metric, leader.score), count(len(leader.losses), "sample")
    if len(standings) == 1:
        return f"Only {first[0]} has a result ({score}), so there is nothing to rank."
    sentences = [f"{join(first)} scored {'equally ' * (len(first) > 1)}best ({score})."]
    them = "them" if len(first) > 1 else "it"
    if close:
        sentences.append(f"On these {samples}, {join(close)} cannot be told apart from {them}.")
    if behind:
        others = "Every other method" if len(behind) > 1 and not close else join(behind)
        sentences.append(f"{others} did clearly worse.")
    span = leader.interval
    if span and (
        span.high >= leader.baseline if leader.metric == "rmse" else span.low <= leader.baseline < 1
    ):
        guess = "always answering the mean" if leader.metric == "rmse" else "guessing"
        sentences.append(f"Even the best is not clearly better than {guess}.")
    return " ".join(sentences)


def optimism_notice(n_methods: int, has_holdout: bool) -> Notice:
    remedy = (
        "The hold-out set played no part in the ranking: quote the winner's result on it."
        if has_holdout
        else "New samples, or a hold-out set, give a fair figure."
    )
    return Notice(
        code="winner_is_optimistic",
        message=f"The winner's score is a little optimistic: it was picked as the best of "
        f"{n_methods} on the same folds that scored it. {remedy}",
    )
