from datetime import timedelta
from functools import partial

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis, require_model
from aliquot.analyses.service import refits_quickly
from aliquot.db import new_id, now
from aliquot.diagnostics.computation import View
from aliquot.diagnostics.models import Diagnosis
from aliquot.errors import InputError
from aliquot.experiments.access import not_found
from aliquot.jobs.queue import JobQueue
from aliquot.revisions import Revision

RETRY_AFTER = timedelta(seconds=30)
"""A failure is kept this long. Its cause, such as a lack of memory, may have passed by then."""


async def wait_for(
    queue: JobQueue, user: User | None, analysis_id: str, seconds: float, view: View, row: int = 0
) -> Diagnosis:
    """The view once it has ended, or as it is after `seconds`. Queues it if it is new."""
    diagnosis_id = await run_in_threadpool(_request, queue, user, analysis_id, view, row)
    return await queue.waiters.read_when_ended(diagnosis_id, seconds, partial(_read, diagnosis_id))


def _request(queue: JobQueue, user: User | None, analysis_id: str, view: View, row: int) -> str:
    key = {"analysis_id": analysis_id, "view": view, "row": row}
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id)
        require_model(analysis)
        revision = session.get_one(Revision, analysis.revision_id)
        if not 0 <= row < revision.n_rows:
            raise InputError(f"The table's rows are numbered 0 to {revision.n_rows - 1}.", "row")
        if known := session.scalar(select(Diagnosis).filter_by(**key)):
            if known.status != "failed" or now() - (known.finished_at or now()) < RETRY_AFTER:
                return known.id
            session.execute(delete(Diagnosis).filter_by(id=known.id))
        user_id = user.id if user else None
        diagnosis = Diagnosis(id=new_id(), revision_id=revision.id, user_id=user_id, **key)
        quick = view == "contributions" or (view == "model" and refits_quickly(revision))
        try:
            queue.submit(session, diagnosis, quick=quick, analysis_id=analysis_id)
        except IntegrityError:  # Another request was first, or the analysis has just been deleted.
            session.rollback()
            return session.scalar(select(Diagnosis.id).filter_by(**key)) or diagnosis.id
        return diagnosis.id


def _read(diagnosis_id: str, session: Session) -> Diagnosis:
    diagnosis = session.get(Diagnosis, diagnosis_id)
    if diagnosis is None:
        raise not_found("analysis")
    return diagnosis
