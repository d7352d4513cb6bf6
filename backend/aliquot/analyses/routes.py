from functools import partial

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses import service
from aliquot.analyses.access import ReadableAnalysis, WritableAnalysis, find_analysis
from aliquot.analyses.computation import check_draft
from aliquot.analyses.differences import differences
from aliquot.analyses.long_requests import detail_json, named_exclusions
from aliquot.analyses.models import Analysis, stored_request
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
from aliquot.experiments.access import OwnRevision, ReadableExperiment, ReadableRevision
from aliquot.experiments.selections import ROWS_TURN, SelectedRows, on_rows
from aliquot.jobs.dependencies import Queue, Wait
from aliquot.jobs.errands import Computed, from_table, lane_for
from aliquot.jobs.pieces import json_size
from aliquot.jobs.results import Abridge, result_response, stored_result
from aliquot.jobs.timing import Machine, seconds_left
from aliquot.paging import Page, Paging, paginate
from aliquot.revisions import Revision
from aliquot.web.bodies import SMALL_BODY, in_turn
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["analyses"])


@router.get("/catalog")
def get_catalog() -> Catalog:
    """The methods, validation schemes and preprocessing steps, with their settings."""
    return catalog()


@router.post(
    "/experiments/{experiment_id}/analyses/check",
    response_model=RequestCheck,
    dependencies=[ROWS_TURN],
)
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


@router.post("/experiments/{experiment_id}/analyses", status_code=202, dependencies=[ROWS_TURN])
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
    said = differences(session, experiment.id, {each.id for each in page.items})
    for each in page.items:
        each.differences = said.get(each.id, [])
    return page


@router.get("/analyses/{analysis_id}", response_model=AnalysisDetail)
async def get_analysis(
    analysis_id: str,
    queue: Queue,
    user: CurrentUser,
    wait: Wait = 0,
    abridge: Abridge = False,
) -> Response:
    """The state of an analysis, with its result once completed."""
    requests = [stored_request(analysis_id, each) for each in ("submitted", "request")]
    left, is_short = None, True

    def read(session: Session) -> Analysis:
        nonlocal left, is_short
        is_short = all(json_size(session, each) <= SMALL_BODY for each in requests)
        analysis = find_analysis(session, user, analysis_id, whole=is_short)
        left = None if analysis.ended else seconds_left(session, [analysis_id]) or 0.0
        return analysis

    analysis = await queue.waiters.read_when_ended(analysis_id, wait, read)
    if not is_short:
        result = stored_result(analysis) if analysis.status == "completed" else None
        state = AnalysisSummary.model_validate(analysis), left, requests
        content = partial(detail_json, *state, result, abridge)
        return Computed(content, "long" if result and not abridge else "brief")
    whole = AnalysisState.model_validate(analysis)
    whole.seconds_left = left
    return await result_response(queue, analysis, whole, abridge, CURRENT_START, current_result)


@router.get("/analyses/{analysis_id}/exclusions", response_model=list[NamedExclusion])
def list_exclusions(analysis: ReadableAnalysis, session: DbSession) -> Response:
    """The rows that it left out on purpose, with their samples."""
    revision = session.get_one(Revision, analysis.revision_id)
    request = stored_request(analysis.id)
    lane = lane_for(revision, "brief", json_size(session, request))
    return Computed(partial(named_exclusions, revision.id, request), lane)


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


def _n_rows(analysis_id: str, queue: Queue, user: CurrentUser) -> int:
    """A comparison keeps a deleted analysis's loss for each sample."""
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id, write=True)
        return session.get_one(Revision, analysis.revision_id).n_rows


@router.delete("/analyses/{analysis_id}", status_code=204, dependencies=[in_turn(_n_rows)])
def delete_analysis(analysis: WritableAnalysis, session: DbSession, queue: Queue) -> None:
    """Also stops it, if it is running."""
    queue.discard(session, analysis)
