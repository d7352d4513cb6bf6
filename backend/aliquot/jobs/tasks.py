"""The Celery task: claim a job, compute it in a supervised process, store what it gave."""

import logging
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sqlalchemy.exc import OperationalError
from sqlalchemy.orm.exc import StaleDataError

from aliquot.db import is_disk_full
from aliquot.errors import InputError
from aliquot.jobs.computation import (
    Computation,
    Continuation,
    Stored,
    assemble,
    run_part,
    run_whole,
)
from aliquot.jobs.leases import Lease, LeaseLost, claim
from aliquot.jobs.pieces import for_child
from aliquot.jobs.queue import JobQueue
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import LimitedProcess, TaskFailed

log = logging.getLogger(__name__)

Value = TypeVar("Value")

# Renewing also publishes the progress and notices a cancellation, so it is frequent.
_RENEW_SECONDS = 0.4
_DISK_FULL = "The server's disk is full, so the result could not be stored."
_SMALLER = " Try fewer features, folds or permutations, or a simpler method."
_REASONS = {
    "time": "One step of the computation passed the time limit of {job_seconds:g} seconds "
    "(ALIQUOT_JOB_SECONDS)." + _SMALLER,
    "memory": "The computation passed the memory limit of {job_memory_mb} MB "
    "(ALIQUOT_JOB_MEMORY_MB)." + _SMALLER,
    "out of memory": "The computation ran out of memory." + _SMALLER,
    "crashed": "Aliquot met an unexpected error while computing this. It is a fault of the "
    "program, not of your data; the details are under Failures in the admin pages.",
}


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
    except InputError as error:
        _persist(lease, partial(lease.fail, str(error)))
    except TaskFailed as failure:
        if failure.cause == "died":  # The only failure that another attempt may not meet.
            lease.give_back(lost=not pool.closed)
            return
        if failure.traceback:
            log.error("%s: %s", lease, failure.traceback)
        reason = _REASONS[failure.cause].format_map(dict(lease.queue.settings))
        _persist(lease, partial(lease.fail, reason, failure.traceback))
    except LeaseLost:
        raise
    except StaleDataError:  # Its table has been deleted.
        raise LeaseLost from None
    except Exception as error:
        if is_disk_full(error):
            lease.fail(_DISK_FULL)
        elif isinstance(error, OperationalError):
            raise
        else:
            log.exception("%s: could not be run", lease)
            lease.fail("The worker met an unexpected error.", traceback.format_exc())


def _compute(lease: Lease, process: LimitedProcess) -> None:
    work, computation, output = _persist(lease, lease.read)
    limits = lease.queue.errands.job_limits
    renewed = time.monotonic()

    def answer(question: object) -> object:
        if isinstance(question, Continuation):
            lease.store_piece(question)
            return None
        if not isinstance(question, Stored):
            with lease.queue.sessions() as session:
                question = work.answer(session, question)
        return None if question is None else for_child(lease.queue.sessions, question)

    def on_tick(progress: float) -> None:
        nonlocal renewed
        if time.monotonic() - renewed > _RENEW_SECONDS:
            with suppress(OperationalError):  # The database may be back before the lease ends.
                lease.renew(progress if output is None else 1.0)
            renewed = time.monotonic()

    def run(task: Callable[..., Value], *arguments: object, of: Computation = computation) -> Value:
        bound = partial(task, of, work.revision_id, *arguments)
        return process.run(
            bound, limits, on_tick, lambda asked: _persist(lease, partial(answer, asked))
        )

    if work.n_parts == 1:
        columns = run(run_whole)
    else:
        if output is None:
            output = run(run_part, lease.job.part)
        outputs = _persist(lease, partial(lease.store_output, output))
        if outputs is not None and lease.job.is_early:
            early = run(assemble, outputs, of=_persist(lease, lease.read_early))
            _persist(lease, partial(lease.store_early, early))
            outputs = _persist(lease, partial(lease.store_output, output))
        if outputs is None:
            return
        columns = run(assemble, outputs)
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
