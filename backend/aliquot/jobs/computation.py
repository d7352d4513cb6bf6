"""What a kind of job does in the compute process, which knows nothing of the database."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Protocol, TypeVar

from pydantic_core import to_json

from aliquot.chemometrics.schemas.packing import abridged, json_pieces
from aliquot.processes.child import ask_parent, report_progress
from aliquot.tables.output.codec import load_table, read_stored
from aliquot.tables.table import Table

Value = TypeVar("Value")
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


@dataclass(frozen=True)
class Stored:
    """Where a binary value lies in the database. None ever changes."""

    table: str
    id: str
    column: str = "result"


class Shelf(Protocol):
    """How an errand reaches the database."""

    def table(self, revision_id: str) -> Table: ...

    def read(self, stored: Stored) -> bytes: ...


Content = Callable[[Shelf], object]
"""Gives text or bytes, an iterator of either, or something to be written as JSON."""


@lru_cache(2)
def _table(revision_id: str) -> Table:
    return load_table(
        read_stored(lambda each: ask_parent(Stored("revisions", each, "content")), revision_id)
    )


class _ChildShelf:
    def table(self, revision_id: str) -> Table:
        return _table(revision_id)

    def read(self, stored: Stored) -> bytes:
        content: bytes = ask_parent(stored)
        return content


CHILD_SHELF = _ChildShelf()
_HANDED_OVER = 2**20


def on_table(
    revision_id: str, compute: Callable[..., Value], arguments: tuple[object, ...], shelf: Shelf
) -> Value:
    return compute(shelf.table(revision_id), *arguments)


def write(content: Content, keep: Callable[[bytes], object], shelf: Shelf) -> bytes:
    """Hands the content to `keep` a piece at a time, but for its end, which is returned."""
    made, held = content(shelf), bytearray()
    for piece in made if isinstance(made, Iterator) else [made]:
        text = piece if isinstance(piece, str | bytes) else to_json(piece)
        held += text.encode() if isinstance(text, str) else text
        while len(held) > _HANDED_OVER:
            keep(bytes(held[:_HANDED_OVER]))
            del held[:_HANDED_OVER]
    return bytes(held)


def result_json(opening: bytes, stored: bytes, abridge: bool) -> Iterator[bytes]:
    """Completes the JSON of a work's state."""
    cut, lengths = abridged(stored) if abridge else (None, b"{}")
    yield opening
    yield from [cut] if cut else json_pieces(stored)
    yield b',"abridged":%s}' % lengths


def read_result_json(
    opening: bytes,
    stored: Stored,
    abridge: bool,
    upgrade: Callable[[bytes], bytes],
    shelf: Shelf,
) -> Iterator[bytes]:
    return result_json(opening, upgrade(shelf.read(stored)), abridge)


def run_part(computation: Computation, revision_id: str, part: int) -> bytes:
    return computation.run(partial(_table, revision_id), part, report_progress)


def assemble(computation: Computation, revision_id: str, outputs: list[bytes]) -> Columns:
    return computation.assemble(partial(_table, revision_id), outputs)


def run_whole(computation: Computation, revision_id: str) -> Columns:
    return assemble(computation, revision_id, [run_part(computation, revision_id, 0)])
