from functools import partial

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.analyses.models import SavedModel
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.db import in_session
from aliquot.experiments.drafts import inherited_options
from aliquot.experiments.revisions import stored_table
from aliquot.jobs.dependencies import Queue
from aliquot.portable.file import Packed
from aliquot.portable.routine.growing import reading_as_before
from aliquot.released import service
from aliquot.released.isolated import run_limited
from aliquot.released.logbook import TrainingTable
from aliquot.released.schemas import ModelDetail, Release
from aliquot.reports.release import pack_stored

router = APIRouter(tags=["models"])


@router.post("/analyses/{analysis_id}/models", status_code=201)
async def release_model(
    analysis_id: str, queue: Queue, user: CurrentUser, asked: Release | None = None
) -> ModelDetail:
    """Releases the final model. A name that you have used before gets its next version."""

    def gather(session: Session) -> tuple[partial[Packed], service.Training]:
        analysis = find_analysis(session, user, analysis_id, write=True, whole=True)
        require_completed(analysis)
        table = stored_table(session, analysis.revision_id)
        options = inherited_options(session, analysis.revision_id)
        saved = select(SavedModel.stage, SavedModel.content).filter_by(analysis_id=analysis_id)
        task = partial(
            pack_stored,
            (asked and asked.name) or analysis.name,
            analysis.finished_at or analysis.created_at,
            table,
            analysis.result or b"",
            options,
            **dict(session.execute(saved).all()),
        )
        grown = select(TrainingTable).filter_by(experiment_id=analysis.experiment_id)
        if earlier := session.scalar(grown):
            task = partial(reading_as_before, task, earlier.intake, earlier.reads)
        request = load_result(analysis.result or b"").request
        return task, service.Training(table, request, options)

    task, training = await run_in_threadpool(in_session, queue.sessions, gather)
    packed = await run_limited(queue.settings, task)

    def store(session: Session) -> ModelDetail:
        model = service.store(session, user, packed, training=training, analysis_id=analysis_id)
        return service.describe(model, user)

    return await run_in_threadpool(in_session, queue.sessions, store)
