"""Holds `?wait=` requests open without a thread or a connection each."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from aliquot.db import Sessions
from aliquot.jobs.models import UNFINISHED, Job, Work

SomeWork = TypeVar("SomeWork", bound=Work)

FASTEST_POLL = 0.01
SLOWEST_POLL = 0.25


@dataclass(eq=False)
class _Waiter:
    work_id: str
    since: float = field(default_factory=time.monotonic)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Waiters:
    """Work that ends in this process wakes its waiters. One shared query finds the rest."""

    def __init__(self, sessions: Sessions, remote_workers: bool) -> None:
        self._sessions = sessions
        self._fastest_poll = FASTEST_POLL if remote_workers else SLOWEST_POLL
        self._waiters: set[_Waiter] = set()
        self._poller: asyncio.Task[None] | None = None

    async def read_when_ended(
        self, work_id: str, seconds: float, read: Callable[[Session], SomeWork]
    ) -> SomeWork:
        """What `read` returns once the work has ended, or after `seconds` if it has not."""

        def read_now() -> SomeWork:
            with self._sessions() as session:
                return read(session)

        waiter = _Waiter(work_id)
        self._waiters.add(waiter)  # Before the first read, or the end could fall between the two.
        try:
            work = await run_in_threadpool(read_now)
            if work.ended or not seconds:
                return work
            if self._poller is None or self._poller.done():
                self._poller = asyncio.create_task(self._poll())
            with suppress(TimeoutError):
                await asyncio.wait_for(waiter.woken.wait(), seconds)
            return await run_in_threadpool(read_now)
        finally:
            self._waiters.discard(waiter)

    def wake(self, work_id: str | None = None) -> None:
        """Wakes the waiters for this work, or all. Safe in any thread."""
        for waiter in self._waiters.copy():
            if work_id in (None, waiter.work_id):
                waiter.loop.call_soon_threadsafe(waiter.woken.set)

    async def _poll(self) -> None:
        polled = time.monotonic()
        while self._waiters:
            # Polling adds at most a tenth to the time that anyone has waited.
            shortest_wait = time.monotonic() - max(waiter.since for waiter in self._waiters)
            if time.monotonic() - polled >= min(shortest_wait / 10, SLOWEST_POLL):
                watched = {waiter.work_id for waiter in self._waiters}
                with suppress(SQLAlchemyError):  # The database may be back before the wait is over.
                    for work_id in await run_in_threadpool(self._ended, watched):
                        self.wake(work_id)
                polled = time.monotonic()
            await asyncio.sleep(self._fastest_poll)

    def _ended(self, work_ids: set[str]) -> set[str]:
        """Work ends with its last job, and deleted work has none."""
        unfinished = Job.owner_id.in_(work_ids), Job.status.in_(UNFINISHED)
        with self._sessions() as session:
            return work_ids - set(
                session.scalars(select(Job.owner_id).where(*unfinished).distinct())
            )
