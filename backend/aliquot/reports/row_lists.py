"""A result's lists with a line per row or sample: chosen, sorted, and read a page at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from aliquot.chemometrics.arrays import Floats, Indices, Mask, Ragged, first_of
from aliquot.chemometrics.figures.performance import training_verdicts
from aliquot.chemometrics.figures.points import show_label
from aliquot.chemometrics.figures.style import natural
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.diagnostics import FlaggedRow
from aliquot.chemometrics.schemas.rows import Prediction, Predictions
from aliquot.errors import InputError, listing
from aliquot.schema import LongList, Schema

ListName = Literal["predictions", "samples", "scores", "distances"]
Key = Callable[[], NDArray[Any]]


class Choice(Schema):
    source: Literal["cross_validation", "holdout", "training", "external"] = "cross_validation"
    """Of `predictions` and `samples`. `external` needs `prediction`."""
    unit: Literal["row", "sample"] = "row"
    out_of_fold: bool = False
    """Of `scores`."""
    only: Literal["wrong", "outliers"] | None = None
    true: str | None = None
    predicted: str | None = None
    """With `true`, a cell of the confusion matrix. Empty for what no class accepted."""
    row: int | None = None
    """Only the lines that hold this row of the table."""
    order: str | None = None
    """A field of a line, such as `sample`, `scores.0` or `coordinates.1`. By default the worst
    come first."""
    descending: bool = False


class RowLine(Prediction):
    """Each list fills the fields that it has."""

    coordinates: list[float] | None = None
    t2: float | None = None
    q: float | None = None
    excess: float | None = None
    """The larger of T² and Q, each over its 95% limit."""
    flag: FlaggedRow | None = None
    n: int | None = None
    """How many predictions a line of `samples` gathers."""
    n_wrong: int | None = None
    taken_for: list[str] | None = None
    """The wrong answers, the most frequent first."""


class Lines(Schema):
    items: list[RowLine]
    total: int
    """How many were chosen."""
    offset: int
    limit: int
    n_all: int
    n_unusual: int
    """Of all: the wrong predictions, or the rows past a limit."""


class SelectedRows(Schema):
    rows: LongList[int] = Field(max_length=1_000_000)


class SelectedSamples(Schema):
    samples: list[str]
    rows: list[int]
    """All their rows in the analysis."""


@dataclass(frozen=True, eq=False)
class RowList:
    points: Predictions
    badness: NDArray[Any]
    is_unusual: Mask
    is_singled_out: Mask
    """What `only` keeps."""
    keys: dict[str, Key] = field(default_factory=dict)
    more: Callable[[int], dict[str, Any]] = lambda index: {}
    order: Indices = field(default_factory=lambda: np.arange(0))

    def page(self, offset: int, limit: int) -> Lines:
        shown = self.order[offset : offset + limit]
        pairs = zip(self.points.take(shown).plain(), shown.tolist(), strict=True)
        return Lines(
            items=[RowLine(**own, **self.more(index)) for own, index in pairs],
            total=len(self.order),
            offset=offset,
            limit=limit,
            n_all=len(self.points),
            n_unusual=int(self.is_unusual.sum()),
        )


def _ranks(texts: list[Any]) -> NDArray[Any]:
    """In the order of the pages. None has no rank."""
    known = sorted(set(texts) - {None}, key=lambda text: natural(str(text)))
    rank_of: dict[Any, int] = {text: rank for rank, text in enumerate(known)}
    return np.array([rank_of.get(text) for text in texts], dtype=float)


def _source(subject: Subject, choice: Choice) -> Predictions:
    result, new = subject.result, subject.prediction
    if choice.source == "training":
        rows = result.training_predictions
        votes = choice.unit == "sample" and result.task == "classification"
        return training_verdicts(result) if votes and len(rows) > result.n_samples else rows
    records = {"cross_validation": result.cv, "holdout": result.holdout}
    if (record := records.get(choice.source, new.external_test if new else None)) is None:
        raise InputError("This analysis has no such predictions.", "source")
    # Where every sample is one row, the rows also tell their folds.
    says_more = 0 < len(record.sample_predictions) < len(record.predictions)
    return (
        record.sample_predictions if choice.unit == "sample" and says_more else record.predictions
    )


def _predictions(subject: Subject, choice: Choice) -> RowList:
    points, classes = _source(subject, choice), subject.result.classes or []
    is_wrong = points.predicted != points.true
    keys: dict[str, Key] = {"wrong": lambda: is_wrong, "repeat": lambda: points.repeats}
    if points.folds is not None:
        keys["fold"] = lambda: np.asarray(points.folds)
    if points.classes is None:
        keys["residual"] = lambda: points.predicted - points.true
        return RowList(points, np.abs(keys["residual"]()), is_wrong, is_wrong, keys)

    def named(key: str) -> Key:
        return lambda: _ranks([own[key] and str(own[key]) for own in _each(points)])

    if points.scores is not None:
        places = np.array([*(classes.index(x) if x in classes else -1 for x in points.classes), -1])
        chosen = {"true": places[points.true], "predicted": places[points.predicted]}
        codes: dict[Any, Indices | int] = {**chosen, **{k: k for k in range(len(classes))}}
        keys |= {f"scores.{name}": partial(_score, points.scores, at) for name, at in codes.items()}
    keys |= {"votes": named("votes"), "accepted": named("accepted")}
    return RowList(points, is_wrong, is_wrong, is_wrong, keys)


def _each(points: Predictions) -> Iterator[dict[str, Any]]:
    return (own for batch in points.batches() for own in batch.plain())


def _score(scores: Floats, places: Indices | int) -> Floats:
    return np.where(np.greater_equal(places, 0), scores[np.arange(len(scores)), places], np.nan)


def _samples(subject: Subject, choice: Choice) -> RowList:
    """The chosen predictions, gathered by sample and label."""
    every = _source(subject, choice)
    points = every.take(_in_cell(every, choice))
    labels = np.unique(points.true, return_inverse=True)[1]
    members = Ragged.by_code(first_of(points.samples * (labels.max(initial=0) + 1) + labels))
    is_wrong = points.predicted != points.true
    n_wrong = np.bincount(members.owners, is_wrong[members.values], len(members))
    # Repeats test a row several times.
    rows = points.rows.joined(members)
    is_new = np.diff([rows.values, rows.owners], prepend=-1).any(axis=0)
    rows = Ragged.sized(rows.values[is_new], np.bincount(rows.owners[is_new], minlength=len(rows)))

    def taken_for(index: int) -> list[str]:
        own = members.values[members.edges[index] : members.edges[index + 1]]
        answers = points.labels(points.predicted[own[is_wrong[own]]])
        return [show_label(label) for label, _ in Counter(answers).most_common()]

    def more(index: int) -> dict[str, Any]:
        return {"n": len(members[index]), "n_wrong": n_wrong[index], "taken_for": taken_for(index)}

    keys: dict[str, Key] = {
        "n": lambda: members.sizes,
        "n_wrong": lambda: n_wrong,
        "taken_for": lambda: _ranks([n and taken_for(i) for i, n in enumerate(map(int, n_wrong))]),
    }
    gathered = replace(points.take(members.firsts), rows=rows, is_merged=True)
    return RowList(gathered, n_wrong / members.sizes, n_wrong > 0, n_wrong > 0, keys, more)


def _scores(subject: Subject, choice: Choice) -> RowList:
    points, plot = subject.result.training_predictions, subject.result.score_plot
    if folds := subject.out_of_fold:
        points, plot = subject.held_out(folds)[0], folds.scores
    if plot is None:
        raise InputError("This analysis has no scores.", "name")
    places, none = np.array(plot.coordinates), np.zeros(len(points), dtype=bool)
    keys: dict[str, Key] = {f"coordinates.{k}": axis.view for k, axis in enumerate(places)}
    return RowList(points, none, none, none, keys, lambda i: {"coordinates": places[:, i].tolist()})


def _distances(subject: Subject, choice: Choice) -> RowList:
    if not (found := subject.diagnostics and subject.diagnostics.outliers):
        raise InputError("This analysis has no T² and Q.", "name")
    t2, q, flags = np.array(found.t2), np.array(found.q), {f.index: f for f in found.flagged}
    excess = np.maximum(t2 / found.limits.t2, q / (found.limits.q or np.inf))
    gravity = np.zeros(len(t2))
    gravity[list(flags)] = [1 + each.is_outlier + each.has_wild_value for each in found.flagged]
    badness = np.argsort(np.lexsort((-np.arange(len(t2)), excess, gravity)))
    keys: dict[str, Key] = {"t2": t2.view, "q": q.view, "excess": excess.view, "flag": gravity.view}
    keys["feature"] = lambda: _ranks(
        [flags[i].feature if i in flags else None for i in range(len(q))]
    )

    def more(index: int) -> dict[str, Any]:
        return {"t2": t2[index], "q": q[index], "excess": excess[index], "flag": flags.get(index)}

    points = subject.result.training_predictions
    return RowList(points, badness, gravity > 0, gravity > 1, keys, more)


_LISTS = {
    "predictions": _predictions,
    "samples": _samples,
    "scores": _scores,
    "distances": _distances,
}


def _in_cell(points: Predictions, choice: Choice) -> Mask:
    is_chosen = np.ones(len(points), dtype=bool)
    for values, wanted in (points.true, choice.true), (points.predicted, choice.predicted):
        if wanted is not None:
            is_chosen &= np.equal(points.labels(values), np.array(wanted or None, dtype=object))
    return is_chosen


def row_list(subject: Subject, name: ListName, choice: Choice) -> RowList:
    made = _LISTS[name](subject, choice)
    points = made.points

    def by_label(values: NDArray[Any]) -> NDArray[Any]:
        return values if points.classes is None else _ranks([*points.classes, None])[values]

    keys: dict[str, Key] = made.keys | {
        "sample": lambda: _ranks(points.names()),
        "row": lambda: points.rows.firsts,
        "true": lambda: by_label(points.true),
        "predicted": lambda: by_label(points.predicted),
    }
    if choice.order is None:
        key = -made.badness.astype(float)
    elif choice.order in keys:
        key = keys[choice.order]().astype(float) * (-1 if choice.descending else 1)
    else:
        raise InputError(f"This list can be ordered by {listing(keys, 20)}.", "order")
    is_chosen = _in_cell(points, choice) & (made.is_singled_out | (choice.only is None))
    if choice.row is not None:
        holders = points.rows.owners[points.rows.values == choice.row]
        is_chosen &= np.bincount(holders, minlength=len(points)) > 0
    # What is missing comes last, in either direction.
    order = np.argsort(np.where(np.isfinite(key), key, np.nan), kind="stable")
    return replace(made, order=order[is_chosen[order]])


def samples_of(subject: Subject, rows: list[int]) -> SelectedSamples:
    result = subject.result
    parts = [result.training_predictions, *([result.holdout.predictions] if result.holdout else [])]
    held = [part.rows.owners[np.isin(part.rows.values, rows)] for part in parts]
    names = dict.fromkeys(
        name for part, own in zip(parts, held, strict=True) for name in part.take(own).names()
    )
    whole = [part.rows.take(np.array([x in names for x in part.names()])).values for part in parts]
    return SelectedSamples(samples=list(names), rows=np.concatenate(whole).tolist())
