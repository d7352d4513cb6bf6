from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.db import in_session
from aliquot.experiments.drafts import inherited_options
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.results import stored_result
from aliquot.released import service
from aliquot.released.logbook import TrainingTable
from aliquot.released.schemas import ModelDetail, Release
from aliquot.reports.computation import Releasing
from aliquot.revisions import stored_table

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
            options=inherited_options(session, analysis.revision_id),
            saved={each.stage: each.stored for each in analysis.saved_models},
            earlier=(earlier.intake, earlier.reads) if earlier else None,
        )

    releasing = await run_in_threadpool(in_session, queue.sessions, gather)
    packed, request = await queue.errands.run(releasing.pack, "long")

    def store(session: Session) -> ModelDetail:
        table = stored_table(session, releasing.revision_id)
        training = service.Training(table, request, releasing.options)
        model = service.store(session, user, packed, training=training, analysis_id=analysis_id)
        return service.describe(model, user)

    return await run_in_threadpool(in_session, queue.sessions, store)
