"""What a kind of job does in the compute process."""

from collections.abc import Callable
from typing import Protocol

from aliquot.tables.table import Table

Progress = Callable[[float], None]
Columns = dict[str, object]


class Computation(Protocol):
    """Is pickled to the compute process. Raises InputError with a cause that the user can read."""

    def run(self, table: Table, part: int, progress: Progress) -> bytes:
        """One part's output, which depends on nothing but the arguments and this object."""

    def assemble(self, table: Table, outputs: list[bytes]) -> Columns:
        """The values to store in the owner's row: `result` as JSON bytes, and any others."""
