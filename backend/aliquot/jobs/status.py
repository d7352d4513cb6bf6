"""How many workers there are, and how much waits for them."""

from functools import lru_cache

from celery import Celery
from sqlalchemy import Executable, func, select, union_all
from sqlalchemy.orm import Session

from aliquot.jobs import broker
from aliquot.jobs.models import KINDS, Status, Work, live_workers
from aliquot.schema import Schema


class WorkerStatus(Schema):
    n_workers: int
    """With none, analyses are accepted and wait."""
    n_cores: int
    n_queued: int
    """Analyses and other work, of all users, that has not started."""
    n_running: int
    broker_answers: bool
    """While Redis does not, analyses are accepted and wait. Always true without Redis."""


@lru_cache
def _counting(
    models: tuple[type[Work], ...], *statuses: Status, **columns: str | None
) -> Executable:
    """Cached, since every submission counts and building the query is most of its cost."""
    counts = (
        select(func.count(model.id)).where(model.status.in_(statuses)).filter_by(**columns)
        for model in models
    )
    return union_all(*counts)


def count_work(session: Session, *statuses: Status, **columns: str | None) -> int:
    """Of every kind together."""
    return sum(session.scalars(_counting(tuple(KINDS.values()), *statuses, **columns)))


def worker_status(session: Session, celery: Celery) -> WorkerStatus:
    workers = live_workers(session)
    return WorkerStatus(
        n_workers=len(workers),
        n_cores=sum(worker.concurrency for worker in workers),
        n_queued=count_work(session, "queued"),
        n_running=count_work(session, "running"),
        broker_answers=broker.answers(celery),
    )
