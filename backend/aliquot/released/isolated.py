"""Model files are made and opened in limited processes, since one may come from anywhere."""

import logging
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from aliquot.errors import InputError
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed
from aliquot.settings import Settings
from aliquot.tables.limits import MEGABYTE

Value = TypeVar("Value")

_PROCESSES = ProcessPool(size=1, idle_memory=400 * MEGABYTE)
_AT_ONCE = CapacityLimiter(2)
_REASONS = {
    "time": "The model passed the time limit of {job_seconds:g} seconds (ALIQUOT_JOB_SECONDS).",
    "memory": "The model passed the memory limit of {job_memory_mb} MB (ALIQUOT_JOB_MEMORY_MB).",
    "out of memory": "The model needs more memory than there is.",
}


async def run_limited(settings: Settings, task: Callable[[], Value]) -> Value:
    """Under the limits of a job."""

    def run() -> Value:
        with _PROCESSES.borrow() as process:
            return process.run(task, Limits(settings.job_seconds, settings.job_memory_mb * 2**20))

    try:
        return await to_thread.run_sync(run, limiter=_AT_ONCE)
    except TaskFailed as failure:
        if reason := _REASONS.get(failure.cause):
            raise InputError(reason.format_map(dict(settings))) from None
        logging.getLogger(__name__).error(
            "Work on a model failed: %s", failure.traceback or failure
        )
        raise InputError("The model could not be used. The server's log has the cause.") from None
