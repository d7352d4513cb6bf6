"""Warm compute processes, and the limits that they run under."""

import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import psutil

from aliquot.jobs import child
from aliquot.settings import Settings

if TYPE_CHECKING:
    from aliquot.jobs.child import Task

_TICK = 0.1
_LONGEST_TICK = 5.0
"""A longer one means that the machine slept, through which the clock of Windows runs on."""
_PRELOAD = "aliquot.analyses.computation"
_SMALLER = "Try fewer features, folds or permutations, or a simpler method."
_CRASHED = (
    "Aliquot met an unexpected error while computing this. It is a fault of the program, not of "
    "your data; the details are under Failures in the admin pages."
)


class ProcessDied(Exception):
    pass


class Failure(Exception):
    """Trying again would end the same way."""

    def __init__(self, reason: str, traceback: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.traceback = traceback


class ComputeProcess:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=child.serve, args=(far_end, _PRELOAD), daemon=True)
        self._process.start()
        far_end.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def run(
        self,
        task: "Task",
        revision_id: str,
        fetch_table: Callable[[], bytes],
        on_tick: Callable[[float], None],
    ) -> Any:
        """The task's value. If `on_tick` raises, or a limit is passed, the process is killed."""
        try:
            self._pipe.send((revision_id, task))
            reply, value = self._supervise(fetch_table, on_tick)
        except BaseException as error:
            self.kill()
            # psutil.Error, since macOS may deny access to a process that has just died.
            if isinstance(error, EOFError | OSError | psutil.Error):
                raise ProcessDied from error
            raise
        match reply:
            case "refused":
                raise Failure(value)
            case "crashed":
                raise Failure(_CRASHED, value)
            case "out of memory":
                raise Failure(f"The computation ran out of memory. {_SMALLER}", value)
        return value

    def _supervise(
        self, fetch_table: Callable[[], bytes], on_tick: Callable[[float], None]
    ) -> tuple[child.Reply, Any]:
        seconds, progress = 0.0, 0.0
        while True:
            started = time.monotonic()
            if self._pipe.poll(_TICK):
                reply, value = self._pipe.recv()
                if reply == "table":
                    self._pipe.send_bytes(fetch_table())
                elif reply == "progress":
                    progress = value
                else:
                    return reply, value
            on_tick(progress)
            seconds += min(time.monotonic() - started, _LONGEST_TICK)
            self._check_limits(seconds)

    def _check_limits(self, seconds: float) -> None:
        time_limit, memory_limit = self._settings.job_seconds, self._settings.job_memory_mb
        if seconds > time_limit:
            limit = f"the time limit of {time_limit:g} seconds (ALIQUOT_JOB_SECONDS)"
            raise Failure(f"One step of the computation passed {limit}. {_SMALLER}")
        if psutil.Process(self._process.pid).memory_info().rss > memory_limit * 2**20:
            limit = f"the memory limit of {memory_limit} MB (ALIQUOT_JOB_MEMORY_MB)"
            raise Failure(f"The computation passed {limit}. {_SMALLER}")


class ProcessPool:
    """Starts processes one ahead of need, since each takes a second to load and holds memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.size = settings.concurrency + 1
        """One more than the cores, for quick work while long work fills them."""
        self.closed = False
        self._lock = threading.Lock()
        self._idle = [ComputeProcess(settings) for _ in range(2)]
        self._busy: set[ComputeProcess] = set()

    @contextmanager
    def borrow(self) -> Iterator[ComputeProcess]:
        with self._lock:
            if self.closed:
                raise ProcessDied
            self._idle = [process for process in self._idle if process.alive]
            # The one used last is the likeliest to hold the table.
            process = self._idle.pop() if self._idle else ComputeProcess(self._settings)
            self._busy.add(process)
            self._keep_one_idle()
        try:
            yield process
        finally:
            with self._lock:
                self._busy.remove(process)
                if process.alive:
                    self._idle.append(process)
                self._keep_one_idle()

    def _keep_one_idle(self) -> None:
        if not self.closed and not self._idle and len(self._busy) < self.size:
            self._idle.append(ComputeProcess(self._settings))

    def close(self) -> None:
        with self._lock:
            self.closed = True
            for process in (*self._idle, *self._busy):
                process.kill()
