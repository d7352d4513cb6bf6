"""A worker's hold on a job, and every change that it may make while the hold lasts.

Each change locks the work's row first, which orders the parts of one piece of work.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import case, delete, func, select, update
from sqlalchemy.orm import Session

from aliquot.db import now
from aliquot.jobs.computation import Columns, Computation, Continuation, Stored
from aliquot.jobs.locking import lock_work
from aliquot.jobs.models import KINDS, Job, Piece, Work
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.timing import Tally, share_by_clock

log = logging.getLogger(__name__)

MAX_LOST = 3
_SMALL_OUTPUT = 2**15
GIVEN_UP = (
    f"The computation was interrupted {MAX_LOST} times, most likely because the machine ran out of "
    "memory. Try fewer features or rows, or a simpler method."
)


class LeaseLost(Exception):
    """The job was cancelled, deleted or given to another worker."""


def _lease_end(queue: JobQueue) -> datetime:
    return now() + timedelta(seconds=queue.settings.lease_seconds)


@dataclass
class Lease:
    queue: JobQueue
    job: Job
    """As it was when claimed."""
    since: float = field(default_factory=time.monotonic)
    correction: float = 1

    def __str__(self) -> str:
        job = self.job
        above = "" if job.analysis_id in (None, job.owner_id) else f"analysis {job.analysis_id}, "
        return f"{above}{job.kind} {job.owner_id}, part {job.part}, attempt {job.attempt}"

    @contextmanager
    def _locked(self) -> Iterator[tuple[Session, Work, Job]]:
        with self.queue.sessions() as session:
            work = lock_work(session, self.job.kind, self.job.owner_id)
            job = session.get(Job, self.job.id)
            if not (work and job and job.status == "running" and job.attempt == self.job.attempt):
                raise LeaseLost
            yield session, work, job
            session.commit()

    def read(self) -> tuple[Work, Computation, bytes | None]:
        """The work, how to compute it, and this part's output if an earlier attempt stored it."""
        with self.queue.sessions() as session:
            work = session.get(KINDS[self.job.kind], self.job.owner_id)
            if work is None:
                raise LeaseLost
            output = None
            if self.job.attempt > 1:
                output = session.scalar(select(Job.output).where(Job.id == self.job.id))
            return work, work.computation(), output

    def read_early(self) -> Computation:
        with self._locked() as (_, work, _):
            return work.early_computation()

    def renew(self, progress: float) -> None:
        with self._locked() as (session, work, job):
            self._advance(session, work, job, progress)

    def _advance(self, session: Session, work: Work, job: Job, progress: float) -> None:
        job.due_at, job.elapsed = _lease_end(self.queue), time.monotonic() - self.since
        if job.expected:  # One fit can take long, and compiled code reports nothing.
            by_clock = share_by_clock(job.elapsed, job.expected * self.correction)
            progress = max(progress, job.progress, by_clock)
        job.progress = progress
        tally = Tally.of(session, [work.id])
        self.correction = tally.correction
        work.progress = min(max(work.progress, tally.done / tally.expected), 0.99)

    def store_piece(self, piece: Continuation) -> None:
        """In place of what an earlier attempt stored from there on."""
        with self._locked() as (session, work, job):
            holder_id = {"output": job.id, "result": work.id}.get(piece.of, piece.of)
            job_id = job.id
            if holder_id == piece.of:  # A model outlives the prediction that made it.
                first = select(Job.id).filter_by(owner_id=job.analysis_id, part=0)
                job_id = session.scalars(first).one()
            later = Piece.holder_id == holder_id, Piece.field == "", Piece.place >= piece.place
            session.execute(delete(Piece).where(*later))
            session.add(
                Piece(job_id=job_id, holder_id=holder_id, place=piece.place, content=piece.content)
            )

    def store_output(self, output: bytes) -> list[bytes | Stored] | None:
        """Ends the job, unless it is the last: that one gets every output, or where it lies.

        The last of the early parts likewise gets theirs.
        """
        with self._locked() as (session, work, job):
            job.output = output
            self._advance(session, work, job, 1.0)
            awaited = [Job.owner_id == work.id, *[Job.is_early] * job.is_early]
            others = *awaited, Job.id != job.id, Job.status != "completed"
            if session.scalar(select(Job.id).where(*others).limit(1)):
                job.status = "completed"
                return None
            small = case((func.length(Job.output) <= _SMALL_OUTPUT, Job.output))
            outputs = select(Job.id, small).where(*awaited).order_by(Job.part)
            return [
                Stored(Job.__tablename__, job_id, "output") if own is None else own
                for job_id, own in session.execute(outputs)
            ]

    def store_early(self, columns: Columns) -> None:
        """The job is then an ordinary one, whose output is still to be handed in."""
        with self._locked() as (session, work, job):
            work.store(session, columns)
            job.is_early = False

    def complete(self, columns: Columns) -> None:
        with self._locked() as (session, work, job):
            work.store(session, columns)
            job.status, job.progress, work.progress = "completed", 1.0, 1.0
            self.queue.end(session, work, "completed")

    def fail(self, reason: str, traceback: str | None = None) -> None:
        with self._locked() as (session, work, job):
            job.status, job.traceback = "failed", traceback or reason
            self.queue.end(session, work, "failed", reason)

    def give_back(self, lost: bool, only_if_expired: bool = False) -> None:
        """Queues the job again. `lost` counts against it; an orderly stop does not."""
        with self._locked() as (session, work, job):
            if only_if_expired and job.due_at and job.due_at > now():
                return
            job.n_lost += lost
            if job.n_lost >= MAX_LOST:
                job.status, job.traceback = "failed", GIVEN_UP
                self.queue.end(session, work, "failed", GIVEN_UP)
                return
            job.status, job.n_republished = "queued", 0
            job.due_at = self.queue.republish_time()
        log.warning("%s: interrupted, and queued again", self)
        self.queue.publish(job.id)


def claim(queue: JobQueue, job_id: str, worker: str) -> Lease | None:
    """None if the job is no longer queued, as when its message is a duplicate."""
    queued = Job.id == job_id, Job.status == "queued"
    with queue.sessions() as session:
        owner = session.execute(select(Job.kind, Job.owner_id).where(*queued)).first()
        work = lock_work(session, *owner) if owner else None
        if work is None:
            return None
        taken = (
            update(Job)
            .where(*queued)
            .values(
                status="running", attempt=Job.attempt + 1, due_at=_lease_end(queue), worker=worker
            )
        )
        job = session.scalar(taken.returning(Job))
        if job is None:
            return None
        work.status, work.started_at = "running", work.started_at or now()
        session.commit()
        return Lease(queue, job)
