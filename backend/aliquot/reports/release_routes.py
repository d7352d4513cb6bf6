from contextlib import closing

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.db import in_session
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.results import stored_result
from aliquot.jobs.spool import Spool
from aliquot.released import service
from aliquot.released.logbook import TrainingTable
from aliquot.released.schemas import ModelDetail, Release
from aliquot.reports.computation import Releasing

router = APIRouter(tags=["models"])


@router.post("/analyses/{analysis_id}/models", status_code=201)
async def release_model(
    analysis_id: str, queue: Queue, user: CurrentUser, asked: Release | None = None
) -> ModelDetail:
    """Releases the final model. A name that you have used before gets its next version."""

    def gather(session: Session) -> Releasing:
        analysis = find_analysis(session, user, analysis_id, write=True)
        require_completed(analysis)
        grown = select(TrainingTable).filter_by(experiment_id=analysis.experiment_id)
        earlier = session.scalar(grown)
        return Releasing(
            name=(asked and asked.name) or analysis.name,
            finished_at=analysis.finished_at or analysis.created_at,
            revision_id=analysis.revision_id,
            result=stored_result(analysis),
            saved={each.stage: each.stored for each in analysis.saved_models},
            earlier=(earlier.intake, earlier.reads) if earlier else None,
        )

    def store(session: Session) -> ModelDetail:
        return service.describe(service.store(session, user, new, analysis_id=analysis_id), user)

    releasing = await run_in_threadpool(in_session, queue.sessions, gather)
    with closing(Spool()) as spool:
        new = await queue.errands.run(releasing.pack, "long", spool)
        return await run_in_threadpool(in_session, queue.sessions, store)
