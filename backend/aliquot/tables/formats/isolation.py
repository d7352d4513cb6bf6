"""Runs a reader's native library in a limited process, where a bad file harms nothing else."""

import os
from collections.abc import Callable

from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, Value
from aliquot.tables.limits import MEGABYTE

_MAX_SECONDS = 120
_READERS = ProcessPool(size=min(os.cpu_count() or 1, 4), idle_memory=200 * MEGABYTE)


def run_isolated(task: Callable[[], Value], n_bytes: int) -> Value:
    """For a file of `n_bytes` unpacked. Each thread that calls gets a process, and so a core.

    The process imports the task's module, which therefore should import little. Raises TaskFailed.
    """
    limits = Limits(_MAX_SECONDS, memory=min(400 * MEGABYTE + 20 * n_bytes, 2000 * MEGABYTE))
    with _READERS.borrow() as process:
        return process.run(task, limits)
