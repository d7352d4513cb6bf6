"""Putting work in the queue, and deciding which part is published next.

Quick work of one part is published at once. Other parts are held in the database, and only as many
are published as the live workers have cores. Works take turns, a part each, quick ones first.
Every worker has one thread more than its cores, so one quick part can always run beside long ones.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from kombu.exceptions import KombuError
from redis import RedisError
from sqlalchemy import (
    ColumnElement,
    ScalarSelect,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.orm import Session

from aliquot.db import Sessions, now, spilling
from aliquot.errors import LimitError
from aliquot.jobs.broker import TASK, check_certificate, create_celery
from aliquot.jobs.errands import Errands
from aliquot.jobs.locking import keep_experiment, lock_work
from aliquot.jobs.models import UNDER_WAY, UNFINISHED, Job, Piece, Status, Work, WorkerRecord
from aliquot.jobs.pieces import add_in_pieces
from aliquot.jobs.status import count_work
from aliquot.jobs.timing import Machine
from aliquot.jobs.waiting import Waiters
from aliquot.processes.pool import ProcessPool
from aliquot.settings import Settings

log = logging.getLogger(__name__)

_FIRST_QUICK_TURN = -(2**30)
_IS_QUICK = Job.turn < 0
_NO_SYNC = {"synchronize_session": False}
_CLOSE_PARTS = (
    update(Job)
    .where(Job.owner_id == bindparam("owner"))
    .values(
        status=case((Job.status.in_(UNFINISHED), "cancelled"), else_=Job.status),
        output=None,
        due_at=None,
    )
    .execution_options(**_NO_SYNC)
)
_PARTS = select(Job.id).where(Job.owner_id == bindparam("owner"))
_DROP_PIECES = delete(Piece).where(Piece.job_id.in_(_PARTS)).execution_options(**_NO_SYNC)
_DROP_OUTPUTS = delete(Piece).where(Piece.holder_id.in_(_PARTS)).execution_options(**_NO_SYNC)


def _count_released(*conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    released = Job.status.in_(UNDER_WAY), Job.turn.is_not(None), *conditions
    return select(func.count()).where(*released).correlate(None).scalar_subquery()


_CORES = select(func.coalesce(func.sum(WorkerRecord.concurrency), 0)).where(
    WorkerRecord.alive_until > bindparam("now")
)
_HAS_ROOM = (_count_released() < _CORES.scalar_subquery()) | (
    _IS_QUICK & (_count_released(_IS_QUICK) == 0)
)
_NEXT_HELD = select(Job.id, _HAS_ROOM).where(Job.status == "held").order_by(Job.turn).limit(1)
# Room is asked for again in the write, since another thread may be releasing too.
_RELEASE = (
    update(Job)
    .where(Job.id == bindparam("job_id"), Job.status == "held", _HAS_ROOM)
    .values(status="queued", due_at=bindparam("due"))
    .returning(Job.id)
    .execution_options(**_NO_SYNC)
)


def _first_turn(session: Session, quick: bool, behind: Sequence[Work]) -> int:
    rivals = Job.status == "held", _IS_QUICK if quick else ~_IS_QUICK
    if behind:
        ahead = Job.owner_id.in_([work.id for work in behind])
        if (last := session.scalar(select(func.max(Job.turn)).where(*rivals, ahead))) is not None:
            return last + 1
    current = session.scalar(select(func.min(Job.turn)).where(*rivals))
    return current or (_FIRST_QUICK_TURN if quick else 0)


class JobQueue:
    def __init__(
        self, settings: Settings, sessions: Sessions, pool: ProcessPool | None = None
    ) -> None:
        self.settings = settings
        self.sessions = sessions
        self.errands = Errands(settings, sessions, pool)
        self.celery = create_celery(settings)
        check_certificate(self.celery)
        self.waiters = Waiters(sessions, remote_workers=not settings.embedded)

    def submit(
        self,
        session: Session,
        work: Work,
        *,
        quick: bool,
        behind: Sequence[Work] = (),
        costs: Sequence[float] = (),
        n_early: int = 0,
        analysis_id: str | None = None,
        model_id: str | None = None,
    ) -> None:
        """Stores new work, which has its `id`, with a job for each part. Commits.

        Its turns come after those of the work `behind`, so that together they take one share.
        `costs` are the parts' seconds by a cost model, and the first `n_early` parts are early.
        The jobs are deleted with the model if one is given, else with the work's experiment, and
        with the analysis if one is given.
        """
        self._check_limit(session, work.user_id)
        shared = {
            "kind": work.kind,
            "owner_id": work.id,
            "experiment_id": None if model_id else keep_experiment(session, work.revision_id),
            "model_id": model_id,
            "analysis_id": analysis_id,
        }
        add_in_pieces(session, work)
        expected: Sequence[float | None] = Machine.of(session).expects(costs)
        expected = expected or [None] * work.n_parts
        if quick and work.n_parts == 1:
            job = Job(**shared, part=0, expected=expected[0])
            job.status, job.due_at = "queued", self.republish_time()
            session.add(job)
            session.commit()
            self.publish(job.id)
        else:
            turn = _first_turn(session, quick, behind)
            parts = [
                {"part": part, "turn": turn + part, "expected": seconds, "is_early": part < n_early}
                for part, seconds in enumerate(expected)
            ]
            session.execute(insert(Job), [{**shared, **part, "status": "held"} for part in parts])
            session.commit()
            self.release(session)
        log.info("%s %s: queued, %d part(s)", work.kind, work.id, work.n_parts)

    def _check_limit(self, session: Session, user_id: str | None) -> None:
        limit = self.settings.max_queued_per_user
        if count_work(session, *UNDER_WAY, user_id=user_id) >= limit:
            raise LimitError(
                f"You have too many analyses queued or running: the limit is {limit}. "
                "Wait for some to finish, or cancel them."
            )

    def cancel(self, session: Session, work: Work) -> None:
        """Leaves work that has ended as it is. A running part stops when it renews its lease."""
        if lock_work(session, work.kind, work.id) and not work.ended:
            self.end(session, work, "cancelled")

    def discard(self, session: Session, work: Work, has_log: bool = False) -> None:
        """Deletes work with its jobs, which stops it. Commits."""
        with spilling(session, has_log):
            session.delete(work)
            session.flush()
        session.execute(delete(Job).filter_by(owner_id=work.id))
        session.commit()
        self.waiters.wake(work.id)

    def end(self, session: Session, work: Work, status: Status, error: str | None = None) -> None:
        """Ends locked work, with whatever parts it has left. Commits."""
        work.status, work.error, work.finished_at = status, error, now()
        session.execute(_CLOSE_PARTS, {"owner": work.id})
        session.execute(
            _DROP_OUTPUTS if status == "completed" else _DROP_PIECES, {"owner": work.id}
        )
        session.commit()
        self.waiters.wake(work.id)
        log.info("%s %s: %s%s", work.kind, work.id, status, f". {error}" if error else "")

    def release(self, session: Session) -> None:
        """Publishes held parts while a core is free for them."""
        while held := session.execute(_NEXT_HELD, {"now": now()}).first():
            job_id, has_room = held
            if not has_room:
                return
            values = {"job_id": job_id, "now": now(), "due": self.republish_time()}
            released = session.scalar(_RELEASE, values)
            session.commit()
            if released:
                self.publish(job_id)

    def republish_time(self, n_republished: int = 0) -> datetime:
        """When a message that has not been claimed is taken for lost. Duplicates are harmless."""
        back_off = 2 ** min(n_republished, 4)
        return now() + timedelta(seconds=self.settings.lease_seconds / 4 * back_off)

    def publish(self, job_id: str) -> bool:
        try:
            self.celery.send_task(TASK, [job_id], ignore_result=True)
        except (KombuError, RedisError, OSError) as error:
            log.warning("job %s: not published, and will be tried again: %s", job_id, error)
            return False
        return True
