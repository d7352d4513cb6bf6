"""The worker: Celery's thread pool, its compute processes, and a sweeper.

`aliquot worker` and the embedded server run the same one.
"""

import logging
import os
import socket
import threading
from contextlib import ExitStack, suppress
from datetime import timedelta

from celery.worker import WorkController, state
from sqlalchemy import delete
from sqlalchemy.exc import OperationalError

from aliquot.db import new_id, now
from aliquot.jobs import broker, sweeper
from aliquot.jobs.compiling import compiling_ahead
from aliquot.jobs.models import WorkerRecord
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.tasks import run_analysis
from aliquot.jobs.timing import measure_pace

log = logging.getLogger(__name__)


class Worker:
    """Runs in threads of its own from `with` to the end of the block. One to a process."""

    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._id = new_id()
        self._name = f"{socket.gethostname()}:{os.getpid()}"
        self._pace = 1.0
        self._stopping = threading.Event()
        self._compiler = ExitStack()
        self._consumer = threading.Thread(target=self._consume, name="celery", daemon=True)
        self._sweeper = threading.Thread(target=self._keep_sweeping, name="sweeper", daemon=True)

    def __enter__(self) -> "Worker":
        settings = self._queue.settings
        self._pool = self._queue.errands.pool

        @self._queue.celery.task(name=broker.TASK, shared=False)
        def task(job_id: str) -> None:
            run_analysis(self._queue, self._pool, self._name, job_id)

        self._queue.celery.set_default()  # Where the pool's threads look the task up.
        if settings.embedded:
            sweeper.expire_everything(self._queue)
        self._report_alive()
        self._consumer.start()
        self._sweeper.start()
        self._compiler.enter_context(compiling_ahead())
        return self

    def __exit__(self, *_: object) -> None:
        """Running jobs go back to the queue; what they had computed of their part is dropped."""
        self._stopping.set()
        self._pool.close()
        self._compiler.close()
        # As Celery's own signal handlers do: the value is an exit code.
        state.should_stop = 0  # type: ignore[assignment]
        broker.arrived.set()
        self._consumer.join(timeout=10)
        self._sweeper.join(timeout=10)
        state.should_stop = None
        with suppress(OperationalError), self._queue.sessions.begin() as session:
            session.execute(delete(WorkerRecord).filter_by(id=self._id))

    @property
    def running(self) -> bool:
        return self._consumer.is_alive()

    def _consume(self) -> None:
        WorkController(
            app=self._queue.celery,
            pool_cls="threads",
            concurrency=self._pool.size,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def _report_alive(self) -> None:
        """A worker that Redis cannot reach runs nothing, so its record is left to expire."""
        if not broker.answers(self._queue.celery):
            return
        settings = self._queue.settings
        record = WorkerRecord(
            id=self._id,
            name=self._name,
            concurrency=settings.concurrency,
            pace=self._pace,
            alive_until=now() + timedelta(seconds=settings.lease_seconds),
        )
        with self._queue.sessions.begin() as session:
            session.merge(record)
            session.execute(delete(WorkerRecord).where(WorkerRecord.alive_until < now()))

    def _keep_sweeping(self) -> None:
        self._pace = measure_pace()
        while self.running and not self._stopping.is_set():
            try:
                self._report_alive()
                sweeper.sweep(self._queue)
            except OperationalError as error:
                log.warning("The sweeper cannot use the database: %s", error.orig)
            except Exception:
                log.exception("A sweep failed")
            self._stopping.wait(self._queue.settings.lease_seconds / 5)
