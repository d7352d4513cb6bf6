from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses import service
from aliquot.analyses.access import ReadableAnalysis, WritableAnalysis, find_analysis
from aliquot.analyses.computation import check_draft
from aliquot.analyses.differences import differences
from aliquot.analyses.long_requests import detail_json, named_exclusions
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import (
    AnalysisChange,
    AnalysisDetail,
    AnalysisState,
    AnalysisSummary,
    DraftRequest,
    ListedAnalysis,
    Name,
    NamedExclusion,
)
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.schemas.dialog import Catalog, RequestCheck
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import CURRENT_START, current_result
from aliquot.db import in_session
from aliquot.experiments.access import OwnRevision, ReadableExperiment, ReadableRevision
from aliquot.experiments.selections import SelectedRows, on_rows
from aliquot.jobs.dependencies import Queue, Wait
from aliquot.jobs.errands import Computed, from_table
from aliquot.jobs.results import Abridge, result_response, stored_result
from aliquot.jobs.timing import Machine, seconds_left
from aliquot.paging import Page, Paging, paginate
from aliquot.revisions import Revision
from aliquot.web.bodies import SMALL_BODY
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["analyses"])
_REQUEST_SIZE = select(func.length(Analysis.request_text)).filter_by(id=bindparam("id"))


@router.get("/catalog")
def get_catalog() -> Catalog:
    """The methods, validation schemes and preprocessing steps, with their settings."""
    return catalog()


@router.post("/experiments/{experiment_id}/analyses/check", response_model=RequestCheck)
def check_analysis(
    request: DraftRequest,
    revision: ReadableRevision,
    session: DbSession,
    queue: Queue,
    rows: SelectedRows,
) -> Response:
    """Fills in the defaults and lists what would keep the request from running. Stores nothing."""
    draft, limits = AnalysisRequest.like(on_rows(request, rows)), queue.errands.job_limits
    pace = Machine.of(session).pace
    return Computed(*from_table(revision, "brief", check_draft, draft, limits, pace))


@router.post("/experiments/{experiment_id}/analyses", status_code=202)
def submit_analysis(
    request: AnalysisRequest,
    revision: OwnRevision,
    session: DbSession,
    queue: Queue,
    user: CurrentUser,
    rows: SelectedRows,
    name: Name | None = None,
) -> AnalysisSummary:
    """Queues an analysis, or answers 422 with the errors that `analyses/check` gives."""
    plan = service.plan(queue, revision, on_rows(request, rows))
    analysis = service.submit(session, queue, user, revision, plan, name)
    return AnalysisSummary.model_validate(analysis)


@router.get("/experiments/{experiment_id}/analyses")
def list_analyses(
    experiment: ReadableExperiment, session: DbSession, paging: Paging
) -> Page[ListedAnalysis]:
    """Newest first."""
    analyses = select(Analysis).filter_by(experiment_id=experiment.id)
    newest_first = analyses.order_by(Analysis.created_at.desc(), Analysis.id)
    page = paginate(session, newest_first, paging, ListedAnalysis.model_validate)
    said = differences(session, experiment.id, {(a.method, a.label_column) for a in page.items})
    for each in page.items:
        each.differences = said.get(each.id, [])
    return page


@router.get("/analyses/{analysis_id}", response_model=AnalysisDetail)
async def get_analysis(
    analysis_id: str,
    http: Request,
    queue: Queue,
    user: CurrentUser,
    wait: Wait = 0,
    abridge: Abridge = False,
) -> Response:
    """The state of an analysis, with its result once completed."""
    left, size = None, 0

    def read(session: Session) -> Analysis:
        nonlocal left, size
        size = session.scalar(_REQUEST_SIZE, {"id": analysis_id}) or 0
        analysis = find_analysis(session, user, analysis_id, whole=size <= SMALL_BODY)
        left = None if analysis.ended else seconds_left(session, [analysis_id]) or 0.0
        return analysis

    def read_requests(session: Session) -> dict[str, str]:
        found = find_analysis(session, user, analysis_id)
        return {"submitted": found.submitted_text, "request": found.request_text}

    analysis = await queue.waiters.read_when_ended(analysis_id, wait, read)
    if size > SMALL_BODY:
        await http.state.turn.take(size // 8)  # It is held twice, but as text.
        requests = await run_in_threadpool(in_session, queue.sessions, read_requests)
        result = stored_result(analysis) if analysis.status == "completed" else None
        state = AnalysisSummary.model_validate(analysis), left, requests
        content = partial(detail_json, *state, result, abridge)
        return Computed(content, "brief" if abridge else "long")
    whole = AnalysisState.model_validate(analysis)
    whole.seconds_left = left
    return await result_response(queue, analysis, whole, abridge, CURRENT_START, current_result)


@router.get("/analyses/{analysis_id}/exclusions", response_model=list[NamedExclusion])
def list_exclusions(analysis: ReadableAnalysis, session: DbSession) -> Response:
    """The rows that it left out on purpose, with their samples."""
    revision = session.get_one(Revision, analysis.revision_id)
    return Computed(*from_table(revision, "brief", named_exclusions, analysis.request_text))


@router.patch("/analyses/{analysis_id}")
def rename_analysis(
    change: AnalysisChange, analysis: WritableAnalysis, session: DbSession
) -> AnalysisSummary:
    analysis.name = change.name
    session.commit()
    return AnalysisSummary.model_validate(analysis)


@router.post("/analyses/{analysis_id}/cancel")
def cancel_analysis(
    analysis: WritableAnalysis, session: DbSession, queue: Queue
) -> AnalysisSummary:
    """Stops a queued or running analysis. One that has ended stays as it is."""
    queue.cancel(session, analysis)
    return AnalysisSummary.model_validate(analysis)


@router.delete("/analyses/{analysis_id}", status_code=204)
def delete_analysis(analysis: WritableAnalysis, session: DbSession, queue: Queue) -> None:
    """Also stops it, if it is running."""
    queue.discard(session, analysis)
