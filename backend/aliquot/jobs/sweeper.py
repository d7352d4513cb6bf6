"""Mends what crashes leave behind. Every worker sweeps; each step is safe to repeat."""

from contextlib import suppress

from sqlalchemy import delete, select, update

from aliquot.db import now
from aliquot.jobs.leases import Lease, LeaseLost
from aliquot.jobs.models import UNDER_WAY, Job, WorkerRecord
from aliquot.jobs.queue import JobQueue


def expire_everything(queue: JobQueue) -> None:
    """For the start of an embedded server, whose earlier messages and workers died with it."""
    with queue.sessions.begin() as session:
        session.execute(update(Job).where(Job.status.in_(UNDER_WAY)).values(due_at=now()))
        session.execute(delete(WorkerRecord))


def sweep(queue: JobQueue) -> None:
    with queue.sessions() as session:
        overdue = select(Job).where(Job.status.in_(UNDER_WAY), Job.due_at <= now())
        jobs = session.scalars(overdue.order_by(Job.created_at)).all()
    for job in jobs:
        if job.status == "running":
            with suppress(LeaseLost):
                Lease(queue, job).give_back(lost=True, only_if_expired=True)
        elif not _republish(queue, job):
            break
    with queue.sessions() as session:
        queue.release(session)


def _republish(queue: JobQueue, job: Job) -> bool:
    """False if the broker is down. The job then stays overdue, for the next sweep."""
    if not queue.publish(job.id):
        return False
    count = job.n_republished + 1
    later = update(Job).values(n_republished=count, due_at=queue.republish_time(count))
    with queue.sessions.begin() as session:
        session.execute(later.where(Job.id == job.id, Job.status == "queued"))
    return True
