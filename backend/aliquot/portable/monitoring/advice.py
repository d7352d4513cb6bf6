"""Whether to trust an answer, to measure again or to ask. The first doubt found decides."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import floor, log10
from statistics import fmean, stdev

from scipy.special import chdtri

from aliquot.chemometrics.schemas.advice import Action, Conformity, SampleAdvice, Specification
from aliquot.chemometrics.schemas.curves import FittedCurve
from aliquot.chemometrics.schemas.prediction import NewPrediction, PredictionResult
from aliquot.chemometrics.schemas.records import Interval
from aliquot.phrases import count, figure
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring import specification

AGREEING_SHARE = 0.75
SPREAD_LEVEL = 0.01
LEAST_ODDS = 2
LEAST_MARGIN = 0.2
LEAST_PRECISION = 0.5
NOT_DETECTED = "Not detected"
_DOUBTED_BATCHES = {
    "other_instrument": "The whole batch looks like another instrument's",
    "drift_uncorrected": "The run lacks the QC injections that the model needs",
}

Doubt = tuple[Action, str]


@dataclass(frozen=True)
class Standing:
    """What is set or learned after a release, and so is in no model's file."""

    limits: Specification = field(default_factory=Specification)
    drift: Mapping[str, str] = field(default_factory=dict)
    """The warning, by analyte. A model without analytes has it under ""."""


@dataclass(frozen=True)
class Apart:
    """What a model that averages replicates says of each alone. An average hides a mix-up."""

    rows: list[NewPrediction]
    n_averaged: int
    """In training. One row may err by the root of this times as much as their average."""


def advise(
    card: ModelCard,
    result: PredictionResult,
    standing: Standing,
    usual_gaps: float = 0,
    apart: Apart | None = None,
) -> list[SampleAdvice]:
    """For each sample. `usual_gaps` are the values that a training row may lack."""
    adviser = _Adviser(card, result, standing, usual_gaps, apart)
    return [adviser.advise(each) for each in result.samples]


def expected_error(entry: NewPrediction) -> float | None:
    """A calibration curve states only its interval, which is about four of these wide."""
    if entry.expected_error is None and entry.interval:
        return (entry.interval.high - entry.interval.low) / 4
    return entry.expected_error


class _Adviser:
    def __init__(
        self,
        card: ModelCard,
        result: PredictionResult,
        standing: Standing,
        usual_gaps: float,
        apart: Apart | None,
    ) -> None:
        self.card, self.result, self.standing, self.usual_gaps = card, result, standing, usual_gaps
        self.unit = specification.unit_of(card, standing.limits)
        self.curves = {each.analyte: each for each in card.curves}
        self.replicates: dict[tuple[str, str | None], list[NewPrediction]] = {}
        self.apart = apart
        for row in apart.rows if apart else result.rows:
            self.replicates.setdefault((row.sample, row.analyte), []).append(row)
        metrics = card.validations[0].metrics if card.validations else None
        self.records: dict[str, tuple[int, int]] = {}
        """By class, how often that answer was right in validation, and how often it was given."""
        if metrics and metrics.task == "classification":
            matrix = metrics.confusion_matrix
            repeats = max(1, round((sum(map(sum, matrix)) + sum(metrics.unassigned)) / metrics.n))
            for code, each in enumerate(metrics.per_class):
                right, given = matrix[code][code], sum(line[code] for line in matrix)
                self.records[each.name] = round(right / repeats), round(given / repeats)

    def advise(self, entry: NewPrediction) -> SampleAdvice:
        value, interval = entry.predicted, entry.interval if entry.in_domain else None
        curve = self.curves.get(entry.analyte)
        if is_blank := curve is not None and _is_blank(entry, curve):
            assert curve and curve.detection_limit
            value, interval = 0.0, Interval(low=0, high=curve.detection_limit)
        action, reason = next(self._doubts(entry, is_blank), ("trust", ""))
        limits = self.standing.limits
        stated = specification.describe_limits(self.card, limits, entry.analyte)
        if action == "trust" and interval and not is_blank:
            bounds = specification.range_of(limits, entry.analyte)
            if specification.spans(bounds, interval.low, interval.high):
                action, reason = "ask", "The model is not precise enough for these limits"
        conformity: Conformity | None = "undecided" if stated else None
        straddles = False
        if stated and action == "trust":
            passes = value in limits.accepted
            if isinstance(value, float):
                bounds = specification.range_of(limits, entry.analyte)
                passes = specification.is_within(bounds, value)
                if interval and specification.straddles(bounds, interval.low, interval.high):
                    straddles, reason = True, "Too near the limit to be sure of its side"
            conformity = "pass" if passes else "fail"
        answer, uncertainty = self._words(entry, interval, is_blank)
        return SampleAdvice(
            action=action,
            reason=reason,
            answer=answer,
            uncertainty=uncertainty,
            unit=self.unit,
            limits=stated,
            conformity=conformity,
            straddles=straddles,
        )

    def _words(
        self, entry: NewPrediction, interval: Interval | None, is_blank: bool
    ) -> tuple[str | None, str | None]:
        value = entry.predicted
        if is_blank and interval:
            return NOT_DETECTED, f"below {figure(interval.high)}"
        if self.card.task == "exploration":
            return "Like the known samples" if entry.in_domain else None, None
        if isinstance(value, float):
            answer, uncertainty = _rounded(value, entry.interval)
            return answer, uncertainty if interval else None
        right, given = self.records.get(value or "", (0, 0))
        return value, f"right in {right} of {given} tests" if given and entry.in_domain else None

    def _doubts(self, entry: NewPrediction, is_blank: bool) -> Iterator[Doubt]:
        """What no second measurement can mend comes first."""
        card = self.card
        if card.curves:
            if not ((curve := self.curves.get(entry.analyte)) and curve.responds):
                yield "ask", entry.remark or "There is no curve for it"
        elif card.task != "exploration" and not card.validations:
            yield "ask", "The model was never tested"
        elif card.beats_chance is False or _is_lost_in_transfer(card):
            yield "ask", "The model is no better than guessing"
        if (entry.analyte or "") in self.standing.drift:
            yield "ask", "The model has drifted from its reference values"
        if entry.reason == "unusable":
            yield "measure_again", "The measurement is empty or broken"
        if entry.reason == "incomplete":
            yield "measure_again", "Too many values are missing"
        for notice in self.result.notices:
            if notice.code in _DOUBTED_BATCHES:
                yield "ask", _DOUBTED_BATCHES[notice.code]
        if card.curves and not is_blank and (remark := entry.remark):
            is_high = remark.startswith("Above")
            yield ("measure_again", f"{remark}: dilute it") if is_high else ("ask", remark)
        n_rows = len(self.replicates.get((entry.sample, entry.analyte), [entry]))
        if entry.n_filled > self.usual_gaps * (1 if self.apart else n_rows):
            yield "measure_again", f"{count(entry.n_filled, 'value')} missing"
        if entry.extrapolated and not is_blank:
            yield "ask", "Far from the samples that the model knows"
        yield from self._doubts_about_replicates(entry)
        if not entry.in_domain and not is_blank:
            yield "measure_again", "Just outside the samples that the model knows"
        if card.task == "classification":
            yield from self._doubts_about_class(entry)

    def _doubts_about_replicates(self, entry: NewPrediction) -> Iterator[Doubt]:
        if entry.left_out:
            yield "measure_again", "A replicate is empty, broken or far from the others"
        if votes := entry.votes:
            n = sum(each.n for each in votes)
            if votes[0].n < AGREEING_SHARE * n:
                yield "measure_again", f"Replicates disagree: {votes[0].n} of {n} say so"
        rows = self.replicates.get((entry.sample, entry.analyte), [])
        if len(rows) < 2:
            return
        said = [(row.extrapolated or row).predicted for row in rows]
        if self.apart and isinstance(entry.predicted, str):
            # A noisier row may fit no class, which does not speak for another.
            named = [each for each in said if each is not None]
            if (n := named.count(entry.predicted)) < AGREEING_SHARE * len(named):
                yield "measure_again", f"Replicates disagree: {n} of {len(named)} say so"
        values = [each for each in said if isinstance(each, float)]
        errors = [error for row in rows if (error := expected_error(row))]
        if self.apart and (error := expected_error(entry)):
            errors = [error * self.apart.n_averaged**0.5]
        if errors and (degrees := len(values) - 1) > 0:
            # A single row's validated error includes its noise, so it bounds their spread.
            widest = fmean(errors) * (chdtri(degrees, SPREAD_LEVEL) / degrees) ** 0.5
            if stdev(values) > widest:
                span = f"{figure(min(values))} to {figure(max(values))}"
                yield "measure_again", f"Replicates disagree: {span}"

    def _doubts_about_class(self, entry: NewPrediction) -> Iterator[Doubt]:
        if entry.predicted is None:
            yield "ask", "It fits no class"
        if entry.accepted is not None:
            if len(entry.accepted) > 1:
                yield "ask", f"It could be {' or '.join(entry.accepted)}"
        elif entry.scores:
            scores = zip(self.result.classes or [], entry.scores, strict=True)
            others = {name: score for name, score in scores if score is not None}
            own = others.pop(str(entry.predicted), None)
            if own is not None and others:
                rival = max(others, key=others.__getitem__)
                is_share = self.result.score_kind in ("probability", "votes")
                needed = LEAST_ODDS * others[rival] if is_share else others[rival] + LEAST_MARGIN
                if own < needed:
                    yield "ask", f"It could also be {rival}"
        right, given = self.records.get(str(entry.predicted), (0, 0))
        if right <= LEAST_PRECISION * given:
            yield "ask", "In testing, this answer was not right more often than wrong"


def _is_lost_in_transfer(card: ModelCard) -> bool:
    if (transfer := card.transfer) is None or card.baseline is None:
        return False
    if transfer.measure == "misassigned":
        return 1 - transfer.after <= card.baseline
    return transfer.measure == "rmse" and transfer.after >= card.baseline


def _is_blank(entry: NewPrediction, curve: FittedCurve) -> bool:
    """A signal far below the blank's is a fault, and no sign that the analyte is absent."""
    value = (entry.extrapolated or entry).predicted
    if not (isinstance(value, float) and curve.decision_limit and curve.detection_limit):
        return False
    return -curve.detection_limit <= value < curve.decision_limit


def _rounded(value: float, interval: Interval | None) -> tuple[str, str | None]:
    """To the second digit of the uncertainty."""
    if interval is None or (half := (interval.high - interval.low) / 2) <= 0:
        return figure(value), None
    places = 1 - floor(log10(half))

    def text(number: float) -> str:
        if places > 8:
            return f"{number:.4g}"
        return f"{round(number, places) + 0.0:.{max(places, 0)}f}"

    if abs(interval.high - value - half) < 0.05 * half:
        return text(value), f"± {text(half)}"
    return text(value), f"{text(interval.low)} to {text(interval.high)}"
