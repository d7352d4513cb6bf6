"""Computing that a request waits for: checks, views, exports, and reading files.

It runs in a compute process, a few at a time. What takes only a moment on small data is spared the
trip, and runs in a thread. Requests wait for their turn without a thread or a connection.
"""

import logging
import threading
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

from anyio import CapacityLimiter, from_thread, to_thread
from cachetools import LRUCache, cached
from fastapi import HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import Session
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from aliquot.db import Sessions
from aliquot.errors import InputError
from aliquot.jobs.computation import (
    Content,
    Readable,
    Shelf,
    Stored,
    StoredJson,
    on_stored,
    on_table,
    run_errand,
    stored_revision,
    write,
)
from aliquot.jobs.compute_pool import start_pool
from aliquot.jobs.pieces import PIECE, for_child, json_size, measure, read_json, read_whole
from aliquot.jobs.spool import Spool, Spooled
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed
from aliquot.revisions import Revision
from aliquot.settings import Settings
from aliquot.tables.limits import NotSmall, only_small
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table
from aliquot.web.bodies import SMALL_BODY

Value = TypeVar("Value")
Lane = Literal["here", "brief", "long", "files", "unsized", "model"]
"""In a thread; or in a process, where what a page needs at once never waits behind exports.

The size of `files` shows only as they are read, so their task begins in a thread, and begins again
in a process if they prove large. So does `unsized` work, which must not wait behind imports.
A `model` file may come from anywhere, and never gets a thread.
"""

AT_ONCE: dict[Lane, int] = {"here": 3, "brief": 2, "long": 2, "files": 2, "model": 2}
SMALL_ROWS, SMALL_FEATURES, SMALL_CELLS = 5_000, 20_000, 1_000_000
SMALL_BYTES = 2**20
"""Of stored results."""
MOST_SECONDS = 900
_CHUNK = 2**18
_GRACE_SECONDS = 3.0
"""Stopping work costs its process, and a new one takes about this long to start."""
_REASONS = {
    "time": "This takes longer than the limit of {seconds:g} seconds. Ask for less at once.",
    "memory": "This needs more memory than the limit of {memory} MB (ALIQUOT_JOB_MEMORY_MB). "
    "Ask for less at once.",
    "out of memory": "The server has too little memory for this. Ask for less at once.",
}
_MODEL_REASONS = {
    "time": "The model passed the time limit of {seconds:g} seconds (ALIQUOT_JOB_SECONDS).",
    "memory": "The model passed the memory limit of {memory} MB (ALIQUOT_JOB_MEMORY_MB).",
    "out of memory": "The model needs more memory than there is.",
    "crashed": "The model could not be used. The server's log has the cause.",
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


@cached(
    LRUCache(16 * SMALL_CELLS, lambda each: max(each.n_rows * len(each.column_names), SMALL_CELLS)),
    key=lambda sessions, revision_id: revision_id,
    condition=threading.Condition(),
)
def revision_table(sessions: Sessions, revision_id: str) -> Table:
    """A small one. The same object while it is cached, so that work keyed on it is shared too."""
    return load_table(stored_revision(partial(read_whole, sessions), revision_id))


@dataclass
class _OwnShelf:
    sessions: Sessions
    spool: Spool | None

    def table(self, revision_id: str) -> Table:
        return revision_table(self.sessions, revision_id)

    def read(self, stored: Readable) -> bytes:
        return read_whole(self.sessions, stored)

    def keep(self, content: bytes, for_later: bool = False) -> Spooled:
        assert self.spool is not None
        return self.spool.add(content)


@dataclass
class _SmallShelf(_OwnShelf):
    """Raises NotSmall rather than read much."""

    room: int

    def table(self, revision_id: str) -> Table:
        return load_table(stored_revision(self.read, revision_id))

    def read(self, stored: Readable) -> bytes:
        if isinstance(stored, Stored):
            with self.sessions() as session:
                size, whole = measure(session, stored, min(self.room, PIECE))
        else:
            size, whole = len(stored), None
        self.room -= size
        if self.room < 0:
            raise NotSmall
        return whole or super().read(stored)


class Errands:
    """A server's compute processes. Its embedded worker uses the same ones, and keeps them warm."""

    def __init__(self, settings: Settings, sessions: Sessions, pool: ProcessPool | None) -> None:
        self._settings, self._sessions = settings, sessions
        self._turns = {lane: CapacityLimiter(n) for lane, n in AT_ONCE.items()}
        self._pool = pool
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
        with self._lock:
            self._pool = self._pool or start_pool(self._settings)
            return self._pool

    def call(self, task: Callable[[Shelf], Value], lane: Lane, spool: Spool | None = None) -> Value:
        """`run`, for a route's thread."""
        if lane == "here":
            return self._here(task, lane, spool)

        async def unless_stopped() -> list[Value]:
            """A server that stops cancels it, and would log whatever it raised."""
            with suppress(CancelledError):
                return [await self.run(task, lane, spool)]
            return []

        if not (values := from_thread.run(unless_stopped)):
            raise ClientDisconnect
        return values[0]

    async def run(
        self,
        task: Callable[[Shelf], Value],
        lane: Lane,
        spool: Spool | None = None,
        look: Callable[[], None] = lambda: None,
    ) -> Value:
        """The value comes back whole, so the task must `keep` what is large, in the spool.

        `look` is called before and while a process works, and stops it by raising.
        """
        if lane in ("here", "files", "unsized"):
            with suppress(NotSmall):
                here = partial(self._here, task, lane, spool)
                return await to_thread.run_sync(here, limiter=self._turns["here"])
        lane = "brief" if lane == "unsized" else lane
        is_awaited = True

        def look_while_awaited() -> None:
            """A server that stops cancels its requests, and must not wait for their errands."""
            if not is_awaited:
                raise ClientDisconnect
            look()

        apart = partial(self._apart, task, lane, spool, look_while_awaited)
        try:
            return await to_thread.run_sync(
                apart, limiter=self._turns[lane], abandon_on_cancel=True
            )
        finally:
            is_awaited = False

    def _here(self, task: Callable[[Shelf], Value], lane: Lane, spool: Spool | None) -> Value:
        if lane == "here":
            return task(_OwnShelf(self._sessions, spool))
        with only_small():
            return task(_SmallShelf(self._sessions, spool, 2 * SMALL_BYTES))

    def _apart(
        self,
        task: Callable[[Shelf], Value],
        lane: Lane,
        spool: Spool | None,
        look: Callable[[], None],
    ) -> Value:
        def answer(question: Readable | tuple[Spool, int]) -> object:
            if isinstance(question, Stored | Spooled):
                return for_child(self._sessions, question)
            if isinstance(question, tuple):
                return (tell := question[0].on_progress) and tell(question[1])
            assert spool is not None
            return spool.add(question)

        seconds, memory = self._settings.job_seconds, self._settings.job_memory_mb
        seconds = seconds if lane in ("files", "model") else min(seconds, MOST_SECONDS)
        reasons = _MODEL_REASONS if lane == "model" else _REASONS
        look()
        try:
            # The process that read files last has kept what it parsed, for the next preview.
            with self.pool.borrow(as_before=lane == "files") as process:
                limits = Limits(seconds, memory * 2**20)
                return process.run(partial(run_errand, task), limits, lambda _: look(), answer)
        except TaskFailed as failure:
            if failure.cause in reasons:
                if failure.traceback:
                    logging.getLogger(__name__).error("An errand failed: %s", failure.traceback)
                reason = reasons[failure.cause].format(seconds=seconds, memory=memory)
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
        status_code: int = 200,
    ) -> None:
        """`headers` that depend on the content are made from its first line, which is not sent."""
        super().__init__(status_code=status_code, media_type=media_type)
        self._content, self._lane, self._headers_given = content, lane, headers or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, given = Request(scope, receive), self._headers_given
        next_look = 0.0

        def look() -> None:
            """So that what nobody waits for takes no turn."""
            nonlocal next_look
            if time.monotonic() >= next_look:
                if from_thread.run(request.is_disconnected):
                    raise ClientDisconnect
                next_look = time.monotonic() + _GRACE_SECONDS

        with suppress(ClientDisconnect), closing(Spool()) as spool:
            errands, file = request.app.state.queue.errands, spool.file
            file.write(await errands.run(partial(write, self._content), self._lane, spool, look))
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


def from_stored_json(
    session: Session, stored: StoredJson, compute: Callable[[bytes], Value]
) -> Value:
    """The little that `compute` takes from its text. A long one is parsed in a process."""
    if json_size(session, stored) <= SMALL_BODY:
        return compute(read_json(session, stored))
    return Errands.of(session).call(partial(on_stored, stored, compute), "brief")


def from_table(
    revision: Revision, lane: Lane, compute: Callable[..., Value], *arguments: object
) -> tuple[Callable[[Shelf], Value], Lane]:
    """The errand `compute(table, *arguments)` gives. `lane` is for a large table."""
    return partial(on_table, revision.id, compute, arguments), lane_for(revision, lane)
