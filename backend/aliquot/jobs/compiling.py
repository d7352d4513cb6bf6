"""Compiling the methods' kernels when a worker starts, so that no analysis has to."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from aliquot.chemometrics.compiled import compile_modules, uncompiled_modules
from aliquot.processes.supervisor import LimitedProcess, Limits, TaskFailed

log = logging.getLogger(__name__)

_LIMITS = Limits(seconds=600, memory=2**30)


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """In a process of its own, which takes the compiler's memory with it when it ends."""
    if not (modules := uncompiled_modules()):
        yield
        return
    process = LimitedProcess()
    threading.Thread(target=_compile, args=(process, modules), name="compiler", daemon=True).start()
    try:
        yield
    finally:
        process.kill()


def _compile(process: LimitedProcess, modules: list[str]) -> None:
    try:
        process.run(partial(compile_modules, modules), _LIMITS)
    except TaskFailed as failure:
        if failure.cause != "died":  # As when the worker stops.
            log.warning("Analyses will compile what they need, as this failed: %s", failure)
    process.kill()
