from fastapi import APIRouter

from aliquot.jobs.status import WorkerStatus, worker_status
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["server"])


@router.get("/workers")
def get_workers(session: DbSession) -> WorkerStatus:
    """Whether anything is there to run analyses, and how much is waiting."""
    return worker_status(session)
