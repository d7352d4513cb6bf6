import time
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.analyses.access import ReadableAnalysis, find_analysis
from aliquot.analyses.schemas import Name
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.comparisons import service
from aliquot.comparisons.models import Comparison
from aliquot.comparisons.schemas import (
    ComparisonChange,
    ComparisonCheck,
    ComparisonDetail,
    ComparisonRequest,
    ComparisonSummary,
)
from aliquot.comparisons.standings import describe, find_place, places, summarise
from aliquot.experiments.access import OwnRevision, ReadableExperiment, ReadableRevision, permitted
from aliquot.experiments.selections import ROWS_TURN, SelectedRows, on_rows
from aliquot.jobs.dependencies import Queue, Wait
from aliquot.jobs.models import UNDER_WAY
from aliquot.jobs.pieces import json_size
from aliquot.paging import Page, Paging, paginate
from aliquot.web.bodies import FEW_VALUES, in_turn
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["comparisons"])


def _find(session: Session, user: User | None, comparison_id: str, write: bool) -> Comparison:
    return permitted(session, user, session.get(Comparison, comparison_id), "comparison", write)


def _writable(comparison_id: str, session: DbSession, user: CurrentUser) -> Comparison:
    return _find(session, user, comparison_id, write=True)


WritableComparison = Annotated[Comparison, Depends(_writable)]


def _n_values(comparison_id: str, queue: Queue, user: CurrentUser) -> int:
    """At most, in its request, which `describe` parses."""
    with queue.sessions() as session:
        return json_size(session, _find(session, user, comparison_id, False).stored_request) // 2


@router.post("/experiments/{experiment_id}/comparisons/check", dependencies=[ROWS_TURN])
def check_comparison(
    request: ComparisonRequest,
    revision: ReadableRevision,
    session: DbSession,
    queue: Queue,
    rows: SelectedRows,
) -> ComparisonCheck:
    """Which methods would take part, and how long it would take. Stores nothing."""
    return service.check(session, queue, revision, on_rows(request, rows))


@router.post("/experiments/{experiment_id}/comparisons", status_code=202, dependencies=[ROWS_TURN])
def start_comparison(
    request: ComparisonRequest,
    revision: OwnRevision,
    session: DbSession,
    queue: Queue,
    user: CurrentUser,
    rows: SelectedRows,
    name: Name | None = None,
) -> ComparisonDetail:
    """Queues an analysis for each suitable method, with the same folds and settings."""
    return describe(service.start(session, queue, user, revision, on_rows(request, rows), name))


@router.get("/experiments/{experiment_id}/comparisons")
def list_comparisons(
    experiment: ReadableExperiment, session: DbSession, paging: Paging
) -> Page[ComparisonSummary]:
    """Newest first."""
    comparisons = select(Comparison).filter_by(experiment_id=experiment.id)
    newest_first = comparisons.order_by(Comparison.created_at.desc(), Comparison.id)
    return paginate(session, newest_first, paging, summarise)


@router.get("/comparisons/{comparison_id}")
async def get_comparison(
    comparison_id: str, http: Request, queue: Queue, user: CurrentUser, wait: Wait = 0
) -> ComparisonDetail:
    """The ranking of the methods that have finished, and the state of the others."""

    def read() -> ComparisonDetail:
        with queue.sessions() as session:
            return describe(_find(session, user, comparison_id, write=False))

    deadline = time.monotonic() + wait
    n_values = await run_in_threadpool(_n_values, comparison_id, queue, user)
    while True:
        if n_values > FEW_VALUES:
            await http.state.turn.take(n_values)
        # Readers hold a connection while one of them ranks, which needs another.
        async with http.app.state.session_slots:
            comparison = await run_in_threadpool(read)
        analyses = filter(None, (each.analysis for each in comparison.methods))
        pending = next((each.id for each in analyses if each.status in UNDER_WAY), None)
        if pending is None or (seconds := deadline - time.monotonic()) <= 0:
            return comparison
        del comparison  # While it waits, it holds neither that memory nor its turn.
        http.state.turn.end()
        read_analysis = partial(find_analysis, user=user, analysis_id=pending)
        with suppress(HTTPException):  # The analysis may be deleted while the comparison stays.
            await queue.waiters.read_when_ended(pending, seconds, read_analysis)


@router.get("/analyses/{analysis_id}/place")
def get_place(analysis: ReadableAnalysis, session: DbSession) -> Notice | None:
    """How the analysis fared in the comparison that made it; null if none did."""
    return find_place(session, analysis)


@router.patch("/comparisons/{comparison_id}")
def rename_comparison(
    change: ComparisonChange, comparison: WritableComparison, session: DbSession
) -> ComparisonSummary:
    comparison.name = change.name
    session.commit()
    return summarise(comparison)


@router.post("/comparisons/{comparison_id}/cancel", dependencies=[in_turn(_n_values)])
def cancel_comparison(
    comparison: WritableComparison, session: DbSession, queue: Queue
) -> ComparisonDetail:
    """Stops the analyses that are under way. Those that have finished are ranked."""
    service.cancel(session, queue, comparison)
    return describe(comparison)


@router.delete("/comparisons/{comparison_id}", status_code=204)
def delete_comparison(comparison: WritableComparison, session: DbSession, queue: Queue) -> None:
    """Stops the analyses that are under way. All of its analyses stay in the experiment."""
    service.cancel(session, queue, comparison)
    fared = places(session, comparison)
    for analysis in comparison.analyses:
        analysis.place = fared.get(analysis.method)
    session.delete(comparison)
    session.commit()
