"""What a kind of job does in the compute process, which knows nothing of the database."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Protocol

from aliquot.processes.child import ask_parent, report_progress
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table

Progress = Callable[[float], None]
GetTable = Callable[[], Table]
"""Fetches the work's table, which some work can do without."""
Columns = dict[str, object]


class Computation(Protocol):
    """Is pickled to the compute process. Raises InputError with a cause that the user can read."""

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        """One part's output, which depends on nothing but the arguments and this object."""

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        """The values to store in the owner's row: `result` as JSON bytes, and any others."""


@lru_cache(2)
def _table(revision_id: str) -> Table:
    return load_table(ask_parent(revision_id))


def run_part(computation: Computation, revision_id: str, part: int) -> bytes:
    return computation.run(partial(_table, revision_id), part, report_progress)


def assemble(computation: Computation, revision_id: str, outputs: list[bytes]) -> Columns:
    return computation.assemble(partial(_table, revision_id), outputs)


def run_whole(computation: Computation, revision_id: str) -> Columns:
    return assemble(computation, revision_id, [run_part(computation, revision_id, 0)])
