"""The Celery task: claim a job, compute it in a supervised process, store what it gave."""

import logging
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from aliquot.db import is_disk_full
from aliquot.experiments.models import Revision
from aliquot.jobs import child
from aliquot.jobs.leases import Lease, LeaseLost, claim
from aliquot.jobs.processes import ComputeProcess, Failure, ProcessDied, ProcessPool
from aliquot.jobs.queue import JobQueue

log = logging.getLogger(__name__)

Value = TypeVar("Value")

# Renewing also publishes the progress and notices a cancellation, so it is frequent.
_RENEW_SECONDS = 0.4
_DISK_FULL = "The server's disk is full, so the result could not be stored."


def run_analysis(queue: JobQueue, pool: ProcessPool, worker: str, job_id: str) -> None:
    try:
        if not pool.closed and (lease := claim(queue, job_id, worker)):
            try:
                _attempt(lease, pool)
            except LeaseLost:
                log.info("%s: stopped, as it is no longer wanted here", lease)
        if not pool.closed:
            with queue.sessions() as session:
                queue.release(session)
    except OperationalError as error:
        log.warning("job %s: left to the sweeper, as the database failed: %s", job_id, error.orig)


def _attempt(lease: Lease, pool: ProcessPool) -> None:
    log.debug("%s: started", lease)
    try:
        with pool.borrow() as process:
            _compute(lease, process)
    except ProcessDied:
        lease.give_back(lost=not pool.closed)
    except Failure as failure:
        if failure.traceback:
            log.error("%s: %s", lease, failure.traceback)
        _persist(lease, partial(lease.fail, failure.reason, failure.traceback))
    except LeaseLost:
        raise
    except Exception as error:
        if is_disk_full(error):
            lease.fail(_DISK_FULL)
        elif isinstance(error, OperationalError):
            raise
        else:
            log.exception("%s: could not be run", lease)
            lease.fail("The worker met an unexpected error.", traceback.format_exc())


def _compute(lease: Lease, process: ComputeProcess) -> None:
    work, computation, output = _persist(lease, lease.read)
    renewed = time.monotonic()

    def fetch_table() -> bytes:
        with lease.queue.sessions() as session:
            content = session.scalar(select(Revision.content).filter_by(id=work.revision_id))
        if content is None:
            raise LeaseLost
        return content

    def on_tick(progress: float) -> None:
        nonlocal renewed
        if time.monotonic() - renewed > _RENEW_SECONDS:
            with suppress(OperationalError):  # The database may be back before the lease ends.
                lease.renew(progress if output is None else 1.0)
            renewed = time.monotonic()

    def run(task: Callable[..., object], *arguments: object) -> Any:
        bound = partial(task, computation, *arguments)
        return process.run(bound, work.revision_id, partial(_persist, lease, fetch_table), on_tick)

    if work.n_parts == 1:
        columns = run(child.run_whole)
    else:
        if output is None:
            output = run(child.run_part, lease.job.part)
        outputs = _persist(lease, partial(lease.store_output, output))
        if outputs is None:
            return
        columns = run(child.assemble, outputs)
    _persist(lease, partial(lease.complete, columns))


def _persist(lease: Lease, step: Callable[[], Value]) -> Value:
    """Tries for the length of a lease, so that a restart of the database wastes no computing."""
    deadline = time.monotonic() + lease.queue.settings.lease_seconds
    while True:
        try:
            return step()
        except OperationalError as error:
            if is_disk_full(error) or time.monotonic() > deadline:
                raise
            time.sleep(_RENEW_SECONDS)
