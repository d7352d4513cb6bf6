"""Runs a reader's native library in a limited process, where a bad file harms nothing else."""

import os
import threading
from collections.abc import Callable

from aliquot.errors import InputError
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed, Value
from aliquot.tables.limits import MEGABYTE

_MAX_SECONDS = 120
N_PROCESSES = min(os.cpu_count() or 1, 4)
IS_INSIDE = threading.Event()
"""Set in a limited process that reads many files, whose readers then need none of their own."""
READERS = ProcessPool(size=N_PROCESSES, idle_memory=250 * MEGABYTE)


def run_isolated(task: Callable[[], Value], n_bytes: int) -> Value:
    """For a file of `n_bytes` unpacked. Each thread that calls gets a process, and so a core.

    The process imports the task's module, which therefore should import little. Raises TaskFailed.
    """
    if IS_INSIDE.is_set():
        try:
            return task()
        except InputError:
            raise
        except Exception as error:
            raise TaskFailed("crashed") from error
    limits = Limits(_MAX_SECONDS, memory=min(400 * MEGABYTE + 20 * n_bytes, 2000 * MEGABYTE))
    with READERS.borrow() as process:
        return process.run(task, limits)
