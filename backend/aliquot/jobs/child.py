"""The compute process. It knows tables and computations, and nothing of the database."""

import importlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from functools import lru_cache
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Literal

from aliquot.loading import loading_libraries

if TYPE_CHECKING:  # NumPy may only be imported once its threads are limited.
    from aliquot.jobs.computation import Columns, Computation, Progress
    from aliquot.tables.table import Table

    Task = Callable[[Table, Progress], object]

Reply = Literal["table", "progress", "done", "refused", "crashed", "out of memory"]

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_CACHED_TABLES = 2
_PROGRESS_SECONDS = 0.1


def run_part(computation: "Computation", part: int, table: "Table", progress: "Progress") -> bytes:
    return computation.run(table, part, progress)


def assemble(
    computation: "Computation", outputs: list[bytes], table: "Table", progress: "Progress"
) -> "Columns":
    return computation.assemble(table, outputs)


def run_whole(computation: "Computation", table: "Table", progress: "Progress") -> "Columns":
    return computation.assemble(table, [computation.run(table, 0, progress)])


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def serve(pipe: Connection, preload: str) -> None:
    """Answers (revision id, task) with (reply, value) until the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    with loading_libraries():
        importlib.import_module(preload)
    from aliquot.errors import InputError
    from aliquot.tables.output.codec import load_table

    @lru_cache(_CACHED_TABLES)
    def table(revision_id: str) -> "Table":
        pipe.send(("table", revision_id))
        return load_table(pipe.recv_bytes())

    reported = 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _PROGRESS_SECONDS:
            reported = time.monotonic()
            pipe.send(("progress", float(share)))

    def answer(revision_id: str, task: "Task") -> tuple[Reply, object]:
        try:
            return "done", task(table(revision_id), progress)
        except InputError as error:
            return "refused", str(error)
        except MemoryError:
            return "out of memory", traceback.format_exc()
        except Exception:
            return "crashed", traceback.format_exc()

    try:
        while True:
            pipe.send(answer(*pipe.recv()))
    except (EOFError, OSError):
        return
