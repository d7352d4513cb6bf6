"""How many workers there are, and how much waits for them."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from aliquot.jobs.kinds import KINDS
from aliquot.jobs.models import UNDER_WAY, Status, live_workers
from aliquot.schema import Schema


class WorkerStatus(Schema):
    n_workers: int
    """With none, analyses are accepted and wait."""
    n_cores: int
    n_queued: int
    """Analyses and other work, of all users, that has not started."""
    n_running: int


def count_work(session: Session, statuses: Sequence[Status] = UNDER_WAY, **columns: object) -> int:
    counts = (
        select(func.count(model.id)).where(model.status.in_(statuses)).filter_by(**columns)
        for model in KINDS.values()
    )
    return sum(session.scalar(count) or 0 for count in counts)


def worker_status(session: Session) -> WorkerStatus:
    workers = live_workers(session)
    return WorkerStatus(
        n_workers=len(workers),
        n_cores=sum(worker.concurrency for worker in workers),
        n_queued=count_work(session, ["queued"]),
        n_running=count_work(session, ["running"]),
    )
