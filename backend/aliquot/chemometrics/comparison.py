"""Ranking methods that were cross-validated on the same folds.

Each method has a loss on each sample, so two methods differ by a sum of one term per sample. If
they are equally good, each term is as likely to have the other sign. Flipping signs at random
therefore tests the difference; for right-or-wrong verdicts of equal weight this is McNemar's exact
test. The leader was picked after seeing the scores, so each difference is held against the largest
that the same flips give among all pairs of methods. Samples of one plate, day or batch err
together, so under a group column the terms are those of whole groups.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from aliquot.chemometrics.arrays import Floats, Indices, divide, linked
from aliquot.chemometrics.assembly.intervals import accuracy_interval
from aliquot.chemometrics.data.columns import encode
from aliquot.chemometrics.schemas.caveats import Notice, caveats_on
from aliquot.chemometrics.schemas.records import ClassMetrics, Interval
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.validation.permutation import p_value
from aliquot.phrases import count, figure, join, percent
from aliquot.schema import Schema
from aliquot.tables.table import Table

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
    losses: Annotated[Floats, PlainValidator(np.array), PlainSerializer(np.ndarray.tolist)]
    """Each sample's share of the error, or each group's."""
    warnings: list[Notice]
    group_column: str | None = None


class Standing(Schema):
    rank: int
    """From 1. Equal scores share a rank."""
    score: float
    interval: Interval | None
    p_value: float | None
    """Of its difference from the leader, allowing for all pairs. Null for the leader."""
    is_behind: bool
    """The leader is better by more than the choice of samples explains."""


def _whole_groups(table: Table, name: str, verdicts: Predictions, samples: Indices) -> Indices:
    """A code per verdict. Groups that share a sample count as one."""
    sizes, groups = verdicts.rows.sizes, encode(table.column(name), verdicts.rows.values)[0]
    units: Indices = linked(np.repeat(samples, sizes), groups)[sizes.cumsum() - 1]
    return units


def read_record(result: AnalysisResult, read_table: Callable[[], Table]) -> Record:
    """The table is read only for a group column."""
    cv, column = result.cv, result.request.group_column
    assert cv is not None
    by_sample = cv.verdict_unit == "sample"
    judged = cv.per_sample if by_sample and cv.per_sample else cv.pooled
    verdicts = cv.sample_predictions if by_sample else cv.predictions
    samples = verdicts.sample_ranks()
    units = _whole_groups(read_table(), column, verdicts, samples) if column else samples
    true = verdicts.true
    warnings = [notice for notice in result.notices if notice.level == "warning"]
    if not isinstance(judged, ClassMetrics):
        errors = verdicts.predicted - true
        # Squares would leave the verdict to the few worst samples, and so part almost nothing.
        losses = np.bincount(units, np.abs(errors) / len(errors)).astype(float)
        return Record("rmse", judged.rmse, cv.interval, cv.baseline, losses, warnings, column)
    _, classes, sizes = np.unique(true, return_inverse=True, return_counts=True)
    weights = 1 / (len(sizes) * sizes[classes])
    is_wrong = verdicts.predicted != true
    losses = np.bincount(units, weights * is_wrong).astype(float)
    score = judged.accuracy if judged.balanced_accuracy is None else judged.balanced_accuracy
    # Unequal weights carry the evidence of fewer samples (Kish's effective size).
    interval = accuracy_interval(score, round(1 / np.sum(np.bincount(samples, weights) ** 2)))
    return Record("balanced_accuracy", score, interval, 1 / len(sizes), losses, warnings, column)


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


def describe_ranking(standings: dict[str, Standing], leader: Record) -> str:
    """The verdict in words, from the standings by method name, best first."""
    first = [name for name, each in standings.items() if each.rank == 1]
    close = [name for name, each in standings.items() if each.rank > 1 and not each.is_behind]
    behind = [name for name, each in standings.items() if each.is_behind]
    scores, n_units = [each.score for each in standings.values()], len(leader.losses)
    score = f"RMSECV {figure(leader.score)}"
    if leader.metric != "rmse":
        score = f"balanced accuracy {percent(leader.score, scores)}"
    units = count(n_units, "sample")
    if leader.group_column:
        units = f"{count(n_units, 'separate group')} of “{leader.group_column}”"
    if len(standings) == 1:
        return f"Only {first[0]} has a result ({score}), so there is nothing to rank."
    sentences = [f"{join(first)} scored {'equally ' * (len(first) > 1)}best ({score})."]
    them = "them" if len(first) > 1 else "it"
    if close and 2 / 2**n_units > SIGNIFICANCE:
        sentences.append(f"With only {units}, no method can be told apart from another.")
    elif close:
        sentences.append(f"On these {units}, {join(close)} cannot be told apart from {them}.")
    if behind:
        others = "Every other method" if len(behind) > 1 and not close else join(behind)
        sentences.append(f"{others} did clearly worse.")
    span = leader.interval
    if span and (
        span.high >= leader.baseline if leader.metric == "rmse" else span.low <= leader.baseline < 1
    ):
        guess = "always answering the mean" if leader.metric == "rmse" else "guessing"
        sentences.append(f"Even the best is not clearly better than {guess}.")
    sentences += [each.sentence for each in caveats_on("cv", leader.warnings)]
    return " ".join(sentences)


def describe_optimism(n_methods: int, has_holdout: bool) -> str:
    remedy = (
        "The hold-out set played no part in the ranking: quote the winner's result on it."
        if has_holdout
        else "New samples, or a hold-out set, give a fair figure."
    )
    return (
        f"The winner's score is a little optimistic: it was picked as the best of {n_methods} on "
        f"the same folds that scored it. {remedy}"
    )


def describe_place(standings: dict[str, Standing], name: str, has_holdout: bool) -> str:
    """What the reader of one method's result must know about the comparison that it was in."""
    place, n = standings[name].rank, len(standings)
    compared = f"{n} methods compared on the same folds ({join(list(standings))})"
    if place > 1:
        return f"{name} took place {place} among {compared}."
    is_shared = sum(each.rank == 1 for each in standings.values()) > 1
    best = f"{name} was the {'joint ' * is_shared}best of {compared}."
    remedy = (
        "the hold-out set played no part in it" if has_holdout else "new samples give fair ones"
    )
    return f"{best} That choice makes its cross-validated figures a little optimistic; {remedy}."
