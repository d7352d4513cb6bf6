"""The program of a template: it imports libraries once, and forks limited processes that have them.

It runs no task and starts no thread, so forking it is safe. It ends when its parent does.
"""

import os
import signal
import socket
from contextlib import suppress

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
