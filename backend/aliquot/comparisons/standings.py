"""A stored comparison as users read it. A result never changes, so what it gives is cached."""

from math import inf
from threading import Condition

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.orm import Session, object_session

from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import AnalysisSummary
from aliquot.chemometrics.comparison import (
    Record,
    Standing,
    describe_optimism,
    describe_place,
    describe_ranking,
)
from aliquot.chemometrics.figures.estimates import ranking_figure
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.comparisons.computation import has_holdout
from aliquot.comparisons.models import Comparison, Entry
from aliquot.comparisons.outcomes import Outcome, outcome_of, rank
from aliquot.comparisons.schemas import ComparedMethod, ComparisonDetail, ComparisonSummary
from aliquot.jobs.errands import from_stored_json
from aliquot.jobs.models import Status
from aliquot.jobs.timing import seconds_left


def _outcomes(comparison: Comparison) -> dict[str, Outcome]:
    return {entry.method: each for entry in comparison.entries if (each := outcome_of(entry))}


def _ranking(comparison: Comparison) -> dict[str, tuple[Record, Standing]]:
    """The methods that have finished, best first."""
    done = {method: each.record for method, each in _outcomes(comparison).items() if each.record}
    standings = rank([each for each in comparison.entries if each.method in done]) if done else []
    ranked = sorted(zip(done, done.values(), standings, strict=True), key=lambda each: each[2].rank)
    return {method: (record, standing) for method, record, standing in ranked}


def _status(analyses: list[Outcome]) -> Status:
    statuses = {analysis.status for analysis in analyses}
    if not all(analysis.ended for analysis in analyses):
        return "queued" if statuses == {"queued"} else "running"
    if "cancelled" in statuses:
        return "cancelled"
    return "completed" if "completed" in statuses else "failed"


def summarise(comparison: Comparison) -> ComparisonSummary:
    analyses, verdict = list(_outcomes(comparison).values()), None
    if all(analysis.ended for analysis in analyses) and (ranking := _ranking(comparison)):
        standings = {METHODS[method].label: standing for method, (_, standing) in ranking.items()}
        verdict = describe_ranking(standings, leader=next(iter(ranking.values()))[0])
    # A part is a roughly even share of the work, so a slow method weighs more.
    done = sum(each.n_parts * (1 if each.ended else each.progress) for each in analyses)
    return ComparisonSummary.like(
        comparison,
        status=_status(analyses),
        progress=done / sum(each.n_parts for each in analyses) if analyses else 1,
        summary=verdict,
    )


def _describe_entry(entry: Entry, standing: Standing | None) -> ComparedMethod:
    if (outcome := outcome_of(entry)) is None:
        reason: str | None = entry.refusal or "Its analysis was deleted."
    else:
        reason = "Cancelled before it finished." if outcome.status == "cancelled" else outcome.error
    return ComparedMethod(
        method=entry.method,
        label=METHODS[entry.method].label,
        analysis=AnalysisSummary.model_validate(entry.analysis) if entry.analysis else None,
        headline=outcome.headline if outcome else None,
        standing=standing,
        reason=reason,
    )


def _notices(records: list[Record], request: AnalysisRequest) -> list[Notice]:
    """The warnings that hold for every method, and the one caveat of ranking itself."""
    if len(records) < 2:
        return [notice for record in records for notice in record.warnings]
    common = [each for each in records[0].warnings if all(each in r.warnings for r in records)]
    optimism = describe_optimism(len(records), request.holdout is not None)
    return [*common, Notice(code="winner_is_optimistic", message=optimism)]


def describe(comparison: Comparison) -> ComparisonDetail:
    request, ranking = AnalysisRequest.model_validate(comparison.request), _ranking(comparison)
    records = [record for record, _ in ranking.values()]
    standings = {method: standing for method, (_, standing) in ranking.items()}
    methods = [_describe_entry(entry, standings.get(entry.method)) for entry in comparison.entries]
    methods.sort(key=lambda m: (m.standing.rank if m.standing else inf, bool(m.reason)))
    labelled = {METHODS[method].label: standing for method, standing in standings.items()}
    return ComparisonDetail(
        **dict(summarise(comparison)),
        request=request,
        metric="rmse" if METHODS[request.method].task == "regression" else "balanced_accuracy",
        baseline=records[0].baseline if records else None,
        methods=methods,
        figure=ranking_figure(labelled, records[0]) if records else None,
        notices=_notices(records, request),
        seconds_left=_seconds_left(comparison),
    )


def _seconds_left(comparison: Comparison) -> float | None:
    session, analyses = object_session(comparison), comparison.analyses
    if session is None or all(each.ended for each in analyses):
        return None
    return seconds_left(session, [each.id for each in analyses]) or 0.0


@cached(LRUCache(1024), key=lambda session, comparison: comparison.id, condition=Condition())
def _has_holdout(session: Session, comparison: Comparison) -> bool:
    return from_stored_json(session, comparison.stored_request, has_holdout)


def places(session: Session, comparison: Comparison) -> dict[str, str]:
    """By method, how each fared. Empty until the comparison has ended with two to rank."""
    ranking = _ranking(comparison)
    if len(ranking) < 2 or not all(each.ended for each in comparison.analyses):
        return {}
    standings = {METHODS[method].label: standing for method, (_, standing) in ranking.items()}
    is_tested = _has_holdout(session, comparison)
    return {name: describe_place(standings, METHODS[name].label, is_tested) for name in ranking}


def find_place(session: Session, analysis: Analysis) -> Notice | None:
    comparison = session.scalar(
        select(Comparison).join(Comparison.entries).where(Entry.analysis_id == analysis.id)
    )
    message = places(session, comparison).get(analysis.method) if comparison else analysis.place
    return Notice(code="compared", message=message) if message else None
