"""Limited processes that are kept for the next task."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from aliquot.processes.forks import CAN_FORK, Template
from aliquot.processes.supervisor import LimitedProcess, TaskFailed


class ProcessPool:
    """Lends a process to every thread that asks, and keeps up to `size` of them.

    One that a task leaves with more than `idle_memory` bytes is not kept. With modules to
    `preload`, which take time, processes start one ahead of need; otherwise only when needed.
    """

    def __init__(self, size: int, idle_memory: int, *preload: str) -> None:
        self.size = size
        self.closed = False
        self._idle_memory = idle_memory
        self._preload = preload
        self._template = Template(preload) if preload and CAN_FORK else None
        self._lock = threading.Lock()
        self._idle = [self._start() for _ in range(min(2, size) if preload else 0)]
        self._busy: set[LimitedProcess] = set()
        self._regular: LimitedProcess | None = None
        atexit.register(self.close)

    @contextmanager
    def borrow(self, as_before: bool = False) -> Iterator[LimitedProcess]:
        """Callers that ask `as_before` share one process, as far as it is idle."""
        with self._lock:
            if self.closed:
                raise TaskFailed("died")
            self._idle = [process for process in self._idle if process.alive]
            if as_before:
                self._idle.sort(key=lambda process: process is self._regular)
            # The one used last is the likeliest to have in its caches what the task needs.
            process = self._idle.pop() if self._idle else self._start()
            self._regular = process if as_before else self._regular
            self._busy.add(process)
            self._start_ahead()
        try:
            yield process
        finally:
            with self._lock:
                self._busy.remove(process)
                fit = process.alive and process.memory <= self._idle_memory
                if fit and len(self._idle) < self.size:
                    self._idle.append(process)
                else:
                    process.kill()
                self._start_ahead()

    def expect(self, n_tasks: int, module: str) -> None:
        """Starts processes for tasks that are about to come, and has them import their module."""
        with self._lock:
            n_lacking = min(n_tasks, self.size) - len(self._idle) - len(self._busy)
            self._idle += [LimitedProcess(module) for _ in range(n_lacking)]

    def _start(self) -> LimitedProcess:
        return self._template.fork() if self._template else LimitedProcess(*self._preload)

    def _start_ahead(self) -> None:
        if self._preload and not self.closed and not self._idle and len(self._busy) < self.size:
            self._idle.append(self._start())

    def close(self) -> None:
        with self._lock:
            self.closed = True
            if self._template:
                self._template.kill()
            for process in (*self._idle, *self._busy):
                process.kill()
