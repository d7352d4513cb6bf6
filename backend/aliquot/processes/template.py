"""The program of a template: it imports libraries once, and forks limited processes that have them.

It runs no task and starts no thread, so forking it is safe. It ends when its parent does.
"""

import os
import signal
import socket
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from aliquot.loading import load
from aliquot.processes import child


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _fork_for_orders() -> list[int]:
    """Each order on the standard input is a pair of pipes. Only a fork returns, with its pair."""
    signal.signal(signal.SIGCHLD, _reap)
    with socket.socket(fileno=os.dup(0)) as orders:
        while pipes := socket.recv_fds(orders, 1, 2)[1]:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return pipes
            for pipe in pipes:
                os.close(pipe)
    os._exit(0)


def serve(preload: list[str]) -> None:
    for module in preload:
        load(module)
    for stream, pipe in enumerate(_fork_for_orders()):
        os.dup2(pipe, stream)
        os.close(pipe)
    child.serve(preload)


def serve_as_fork(preload: list[str], orders: int) -> NoReturn:
    """`serve`, in a fork of its parent, whose port, lock and handlers it must not keep."""
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.dup2(orders, 0)
        silence = os.open(os.devnull, os.O_RDWR)
        # They stay open on nothing, since the parent's objects still know their numbers.
        for inherited in {int(fd.name) for fd in Path("/proc/self/fd").iterdir()} - {0, 2, silence}:
            os.dup2(silence, inherited)
        serve(preload)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)
