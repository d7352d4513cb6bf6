"""Imports no large library, so that a server can start the processes before it loads its own."""

from aliquot.processes.pool import ProcessPool
from aliquot.settings import Settings

PRELOAD = (
    "aliquot.predictions.computation",  # With it comes all that analyses need.
    "aliquot.predictions.reading",
    "aliquot.reports.report",
    # The server starts without these. Here each process would import them again.
    "chemotools.baseline",
    "chemotools.scatter",
    "clevercsv",
    "scipy.signal",
)


def start_pool(settings: Settings) -> ProcessPool:
    # One more than the cores, for quick work while long work fills them.
    return ProcessPool(settings.concurrency + 1, settings.job_memory_mb * 2**20, *PRELOAD)
