from fastapi import APIRouter

from aliquot.jobs.dependencies import Queue
from aliquot.jobs.status import WorkerStatus, worker_status
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["server"])


@router.get("/workers")
def get_workers(session: DbSession, queue: Queue) -> WorkerStatus:
    """Whether anything is there to run analyses, and how much is waiting."""
    return worker_status(session, queue.celery)
