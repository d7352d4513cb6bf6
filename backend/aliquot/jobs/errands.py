"""Computing that a request waits for, and that stores nothing: checks, views and exports.

It runs in a compute process, a few at a time. What takes only a moment on small data is spared the
trip, and runs in a thread. Requests wait for their turn without a thread or a connection.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Literal, TypeVar

from anyio import CapacityLimiter, from_thread, to_thread
from fastapi import HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import Session
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from aliquot.db import Sessions
from aliquot.errors import InputError
from aliquot.jobs.computation import CHILD_SHELF, Content, Shelf, Stored, on_table, write
from aliquot.jobs.pieces import PIECE, for_child, read_whole
from aliquot.processes.child import ask_parent
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed
from aliquot.revisions import Revision, revision_table
from aliquot.settings import Settings
from aliquot.tables.table import Table

Value = TypeVar("Value")
Lane = Literal["here", "brief", "long"]
"""In a thread; or in a process, where what a page needs at once never waits behind exports."""

AT_ONCE: dict[Lane, int] = {"here": 3, "brief": 2, "long": 2}
SMALL_ROWS, SMALL_FEATURES, SMALL_CELLS = 5_000, 20_000, 1_000_000
SMALL_BYTES = 2**20
"""Of stored results."""
MOST_SECONDS = 900
_PRELOAD = (
    "aliquot.analyses.computation",
    "aliquot.predictions.computation",
    "aliquot.reports.report",
)
_CHUNK = 2**18
_GRACE_SECONDS = 3.0
"""Stopping work costs its process, and a new one takes about this long to start."""
_REASONS = {
    "time": "This takes longer than the limit of {seconds:g} seconds. Ask for less at once.",
    "memory": "This needs more memory than the limit of {memory} MB (ALIQUOT_JOB_MEMORY_MB). "
    "Ask for less at once.",
    "out of memory": "The server has too little memory for this. Ask for less at once.",
}


def lane_for_size(n_bytes: int, otherwise: Lane) -> Lane:
    return "here" if n_bytes <= SMALL_BYTES else otherwise


def lane_for(revision: Revision, otherwise: Lane, n_bytes: int = 0) -> Lane:
    """`n_bytes` is the size of the results that are read beside the table."""
    is_small = (
        revision.n_rows <= SMALL_ROWS
        and revision.n_features <= SMALL_FEATURES
        and revision.n_rows * revision.n_features <= SMALL_CELLS
    )
    return lane_for_size(n_bytes, otherwise) if is_small else otherwise


@dataclass(frozen=True)
class _OwnShelf:
    sessions: Sessions

    def table(self, revision_id: str) -> Table:
        with self.sessions() as session:
            return revision_table(session, revision_id)

    def read(self, stored: Stored) -> bytes:
        return read_whole(self.sessions, stored)


class Errands:
    """A server's compute processes. Its embedded worker uses the same ones, and keeps them warm."""

    def __init__(self, settings: Settings, sessions: Sessions) -> None:
        self._settings, self._sessions = settings, sessions
        self._turns = {lane: CapacityLimiter(n) for lane, n in AT_ONCE.items()}
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        sessions.configure(info={"errands": self})

    @staticmethod
    def of(session: Session) -> "Errands":
        errands: Errands = session.info["errands"]
        return errands

    @property
    def job_limits(self) -> Limits:
        return Limits(self._settings.job_seconds, self._settings.job_memory_mb * 2**20)

    @property
    def pool(self) -> ProcessPool:
        settings = self._settings
        with self._lock:
            if self._pool is None:
                # One more than the cores, for quick work while long work fills them.
                size = settings.concurrency + 1
                self._pool = ProcessPool(size, self.job_limits.memory, *_PRELOAD)
            return self._pool

    def read(self, stored: Stored) -> bytes:
        """Into this process, so it must be small."""
        return read_whole(self._sessions, stored)

    def call(self, task: Callable[[Shelf], Value], lane: Lane) -> Value:
        """For a route's thread. The value comes back whole, so it must be small."""
        return (
            self._run(task, lane, None) if lane == "here" else from_thread.run(self.run, task, lane)
        )

    async def run(self, task: Callable[[Shelf], Value], lane: Lane) -> Value:
        return await to_thread.run_sync(self._run, task, lane, None, limiter=self._turns[lane])

    async def write(self, content: Content, lane: Lane, file: IO[bytes], request: Request) -> None:
        """Raises ClientDisconnect, so that what nobody waits for takes no turn."""
        next_look = 0.0

        def look(progress: float = 0.0) -> None:
            nonlocal next_look
            if time.monotonic() >= next_look:
                if from_thread.run(request.is_disconnected):
                    raise ClientDisconnect
                next_look = time.monotonic() + _GRACE_SECONDS

        def run() -> None:
            if lane != "here":
                look()
            keep = file.write if lane == "here" else ask_parent
            file.write(self._run(partial(write, content, keep), lane, file, look))

        await to_thread.run_sync(run, limiter=self._turns[lane])

    def _run(
        self,
        task: Callable[[Shelf], Value],
        lane: Lane,
        file: IO[bytes] | None,
        on_tick: Callable[[float], None] = lambda progress: None,
    ) -> Value:
        if lane == "here":
            return task(_OwnShelf(self._sessions))

        def answer(question: Stored | bytes) -> object:
            if isinstance(question, Stored):
                return for_child(self._sessions, question)
            assert file is not None
            return file.write(question)

        seconds, memory = (
            min(self._settings.job_seconds, MOST_SECONDS),
            self._settings.job_memory_mb,
        )
        try:
            with self.pool.borrow() as process:
                limits = Limits(seconds, memory * 2**20)
                return process.run(partial(task, CHILD_SHELF), limits, on_tick, answer)
        except TaskFailed as failure:
            if failure.cause in _REASONS:
                reason = _REASONS[failure.cause].format(seconds=seconds, memory=memory)
                raise InputError(reason) from None
            if failure.cause == "died":
                raise HTTPException(503, "The computing was interrupted. Try again.") from None
            raise


class Computed(Response):
    """Its content is computed once the route has returned, and so has given up its connection.

    A large one waits on disk, so that a slow client holds neither memory nor a process.
    """

    def __init__(
        self,
        content: Content,
        lane: Lane,
        media_type: str = "application/json",
        headers: Mapping[str, str] | Callable[[str], Mapping[str, str]] | None = None,
    ) -> None:
        """`headers` that depend on the content are made from its first line, which is not sent."""
        super().__init__(media_type=media_type)
        self._content, self._lane, self._headers_given = content, lane, headers or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, given = Request(scope, receive), self._headers_given
        with suppress(ClientDisconnect), SpooledTemporaryFile(2 * PIECE) as file:
            await request.app.state.queue.errands.write(self._content, self._lane, file, request)
            size = file.tell()
            file.seek(0)
            headers = dict(given(file.readline().decode()) if callable(given) else given)
            if size <= PIECE:
                response = Response(file.read(), self.status_code, headers, self.media_type)
            else:
                chunks: Iterator[bytes] = iter(partial(file.read, _CHUNK), b"")
                headers["Content-Length"] = str(size - file.tell())
                response = StreamingResponse(chunks, self.status_code, headers, self.media_type)
            await response(scope, receive, send)


def from_table(
    revision: Revision, lane: Lane, compute: Callable[..., Value], *arguments: object
) -> tuple[Callable[[Shelf], Value], Lane]:
    """The errand `compute(table, *arguments)` gives. `lane` is for a large table."""
    return partial(on_table, revision.id, compute, arguments), lane_for(revision, lane)
