"""One child process, and the limits that its tasks run under."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain
from queue import Empty, SimpleQueue
from types import ModuleType
from typing import IO, Any, Literal, TypeVar, cast

import psutil

from aliquot.errors import InputError
from aliquot.processes import child
from aliquot.processes.scratch import remove_scratch

Value = TypeVar("Value")
Cause = Literal["died", "time", "memory", "out of memory", "crashed"]

_TICK = 0.03
_LONGEST_TICK = 5.0
"""A longer one means that the machine slept, through which the clock of Windows runs on."""
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Not multiprocessing, whose children run the user's script again unless it guards against that.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "  # Ctrl-C is the parent's.
    "sys.path[:] = sys.argv[2:]; from {} import serve; serve(sys.argv[1].split())"
)


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int
    """Resident bytes."""


class TaskFailed(Exception):
    def __init__(self, cause: Cause, traceback: str | None = None) -> None:
        super().__init__(traceback or cause)
        self.cause = cause
        self.traceback = traceback


def launch(program: ModuleType, preload: Sequence[str], stdin: int) -> subprocess.Popen[bytes]:
    arguments = _PROGRAM.format(program.__name__), " ".join(preload), *map(str, sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", *arguments],
        stdin=stdin,
        stdout=subprocess.PIPE if stdin == subprocess.PIPE else subprocess.DEVNULL,
        env=os.environ | ONE_THREAD,
    )


class LimitedProcess:
    """Serves one thread at a time.

    It imports the first module of `preload` at once, and the others in pauses between tasks.
    """

    def __init__(self, *preload: str) -> None:
        self._process = launch(child, preload, subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._connect(self._process.pid, self._process.stdin, self._process.stdout)

    def _connect(self, pid: int, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._pid, self._requests = pid, requests
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._listener = threading.Thread(target=self._listen, args=[replies], daemon=True)
        self._listener.start()

    def _listen(self, replies: IO[bytes]) -> None:
        child.receive_all(replies, self._replies)
        self._replies.put(pickle.dumps(("died", None)))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        try:
            return psutil.Process(self._pid).memory_info().rss
        except psutil.Error:  # It has just died.
            return 0

    def _end(self) -> None:
        self._process.kill()
        self._process.wait()

    def kill(self) -> None:
        self._end()
        remove_scratch(self._pid)
        with suppress(OSError):
            self._requests.close()

    def run(
        self,
        task: Callable[[], Value],
        limits: Limits,
        on_tick: Callable[[float], None] = lambda progress: None,
        answer: Callable[[Any], object] = lambda question: None,
    ) -> Value:
        """The value of `task`, a function of an importable module or a `partial` of one.

        `on_tick` gets the task's progress many times a second, and cancels it by raising. The
        task's InputError is raised here; whatever else goes wrong with it is a TaskFailed.
        """
        try:
            self._send((task, limits.seconds))
            reply, value = self._supervise(limits, on_tick, answer)
        except BaseException:
            self.kill()
            raise
        if reply == "refused":
            raise InputError.of(value)
        if reply in ("crashed", "out of memory"):
            raise TaskFailed(reply, value)
        return cast(Value, value)

    def _send(self, message: object) -> None:
        with suppress(OSError, ValueError):  # It has died, which the next reply tells.
            child.send(self._requests, message)

    def _reply(self, answer: object) -> None:
        """A generator's bytes go one piece at a time, between an Ellipsis and a None."""
        if isinstance(answer, Generator):
            with closing(answer):
                for message in chain([...], answer):
                    self._send(message)
            answer = None
        self._send(answer)

    def _supervise(
        self, limits: Limits, on_tick: Callable[[float], None], answer: Callable[[Any], object]
    ) -> tuple[child.Reply, Any]:
        seconds, progress = 0.0, 0.0
        while True:
            started = time.monotonic()
            match self._next_reply():
                case "started", pid:  # On Windows, a virtual environment's Python is a launcher.
                    self._pid = pid
                case "question", question:
                    self._reply(answer(question))
                case "progress", share:
                    progress = share
                case "died", _:
                    raise TaskFailed("died")
                case reply, value:
                    return reply, value
            on_tick(progress)
            seconds += min(time.monotonic() - started, _LONGEST_TICK)
            if seconds > limits.seconds:
                raise TaskFailed("time")
            if self.memory > limits.memory:
                raise TaskFailed("memory")

    def _next_reply(self) -> Any:
        try:
            return pickle.loads(self._replies.get(timeout=_TICK))
        except Empty:
            return None if self.alive else ("died", None)
