"""`aliquot` commands in processes of their own that already have their libraries.

Loading them is three quarters of a server's start, and most tests are not about the start.
"""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from aliquot.cli import main
from aliquot.processes.forks import CAN_FORK
from aliquot.processes.supervisor import ONE_THREAD
from tests.support.servers import Server


def _run(arguments, folder, environment, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment | ONE_THREAD)
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), number)
    sys.stdin, sys.argv = os.fdopen(0), ["aliquot", *arguments]
    main()


class _Command:
    """As much of `subprocess.Popen` as the tests use. Its three `streams` are files."""

    def __init__(self, arguments, folder, environment, streams):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        self._process = context.Process(target=_run, args=[arguments, folder, environment, streams])
        self._process.start()
        self.args, self.pid = arguments, self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


class _ForkedServer(Server):
    def spawn(self, *arguments):
        log = self.folder / "log"
        log.touch()
        return self._fork(arguments, [os.devnull, log, log])

    def run(self, *arguments, stdin=""):
        with TemporaryDirectory() as folder:
            streams = [Path(folder, name) for name in ("in", "out", "err")]
            streams[0].write_text(stdin)
            code = self._fork(arguments, streams).wait(120)
            return subprocess.CompletedProcess(arguments, code, *map(Path.read_text, streams[1:]))

    def _fork(self, arguments, streams):
        self._started.append(
            _Command([*map(str, arguments)], self.folder, self.environment, streams)
        )
        return self._started[-1]


QuickServer = _ForkedServer if CAN_FORK else Server
