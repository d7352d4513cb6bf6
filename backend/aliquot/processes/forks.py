"""Limited processes that start at once, and share their libraries' memory: forks of a template."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from subprocess import Popen

import psutil

from aliquot.loading import load
from aliquot.processes import template
from aliquot.processes.supervisor import ONE_THREAD, LimitedProcess, launch

CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and the system libraries of macOS do not survive one."""


class _Fork(LimitedProcess):
    """It is not our child. Until it has told its id, only the closing of its pipe ends it."""

    def __init__(self, requests: int, replies: int) -> None:
        self._connect(0, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"))

    @property
    def alive(self) -> bool:
        return self._listener.is_alive() and not self._requests.closed

    def _end(self) -> None:
        if self._pid and self.alive:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
            self._listener.join()


class Template:
    _process: "Popen[bytes] | psutil.Process"

    def __init__(self, preload: Sequence[str]) -> None:
        self._preload = preload
        self._launch()

    def _launch(self) -> None:
        self._orders, far_end = socket.socketpair()
        with far_end:
            # Libraries fix their number of threads when they load.
            has_pools = "numpy" in sys.modules and not ONE_THREAD.items() <= os.environ.items()
            if threading.active_count() > 1 or has_pools:
                self._process = launch(template, self._preload, far_end.fileno())
                return
            # A process that is just starting will need the first module too, so it is loaded once.
            os.environ.update(ONE_THREAD)
            load(self._preload[0])
            if not (pid := os.fork()):
                template.serve_as_fork(list(self._preload), far_end.fileno())
            self._process = psutil.Process(pid)

    def fork(self) -> LimitedProcess:
        """Does not wait for the template's imports. A template that has died is replaced."""
        (stdin, requests), (replies, stdout) = os.pipe(), os.pipe()
        try:
            socket.send_fds(self._orders, [b"."], [stdin, stdout])
        except ConnectionError:
            self.kill()
            self._launch()
            socket.send_fds(self._orders, [b"."], [stdin, stdout])
        finally:
            os.close(stdin)
            os.close(stdout)
        return _Fork(requests, replies)

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._process.wait()
        self._orders.close()
