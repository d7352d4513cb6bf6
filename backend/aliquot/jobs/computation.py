"""What a kind of job does in the compute process, which knows nothing of the database."""

import io
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Protocol, TypeVar, cast

from cachetools import TTLCache
from pydantic_core import to_json

from aliquot.chemometrics.memo import empty_for_room
from aliquot.chemometrics.schemas.packing import abridged, json_pieces
from aliquot.jobs.spool import STORED_PIECE, Kept, Spool, Spooled, pieces_of
from aliquot.processes.child import ask_parent, report_progress
from aliquot.tables.limits import MEGABYTE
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


@dataclass(frozen=True)
class StoredJson(Stored):
    """A JSON column, which is read as its text. A request can name a million rows."""


@dataclass(frozen=True)
class Listed(Stored):
    """The rows of `table` whose `column` is `id`. `listed_rows` reads them."""

    columns: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    having: tuple[str, ...] = ()
    """Columns that must not be null."""


Readable = Stored | Kept


@dataclass(frozen=True)
class Continuation:
    of: str
    """The job's `output`, the work's `result`, or else the id of a saved model."""
    place: int
    content: bytes


def first_piece(of: str, content: bytes) -> bytes:
    """Has the others stored."""
    for place, start in enumerate(range(STORED_PIECE, len(content), STORED_PIECE), 1):
        ask_parent(Continuation(of, place, content[start : start + STORED_PIECE]))
    return content[:STORED_PIECE]


class Shelf(Protocol):
    """How an errand reaches the database."""

    def table(self, revision_id: str) -> Table: ...

    def read(self, stored: Readable) -> bytes: ...

    def keep(self, content: bytes, for_later: bool = False) -> Spooled:
        """Puts it into the errand's spool, unless it lies in another. Errands may read it later."""


Content = Callable[[Shelf], object]
"""Gives text or bytes, an iterator of either, or something to be written as JSON."""


def listed_rows(shelf: Shelf, listed: Listed) -> Iterator[SimpleNamespace]:
    content = shelf.read(listed)
    pieces = io.BytesIO(content)
    while pieces.tell() < len(content):
        for row in pickle.load(pieces):
            yield SimpleNamespace(**dict(zip(listed.columns, row, strict=True)))


def stored_revision(read: Callable[[Stored], bytes], revision_id: str) -> bytes:
    return read_stored(lambda each: read(Stored("revisions", each, "content")), revision_id)


@lru_cache(2)
def _table(revision_id: str) -> Table:
    return load_table(stored_revision(ask_parent, revision_id))


_for_later: TTLCache[Readable, bytes] = TTLCache(400 * MEGABYTE, 900, getsizeof=len)
empty_for_room(_for_later.clear)


class _ChildShelf:
    def __init__(self) -> None:
        self._spooled: dict[int, tuple[bytes, Spooled]] = {}
        self._ahead: tuple[Spool | None, int, bytes] = None, 0, b""

    def table(self, revision_id: str) -> Table:
        return _table(revision_id)

    def read(self, stored: Readable) -> bytes:
        if isinstance(stored, bytes):
            return stored
        if isinstance(stored, Stored):
            return cast(bytes, ask_parent(stored))
        content = _for_later.get(stored) or self._read_ahead(stored)
        self._spooled[id(content)] = content, stored
        return content

    def _read_ahead(self, wanted: Spooled) -> bytes:
        """A folder's files follow each other, and a question for each would take longer."""
        if wanted.size >= STORED_PIECE:
            return cast(bytes, ask_parent(wanted))
        spool, start, held = self._ahead
        if spool is not wanted.spool or not 0 <= wanted.start - start <= len(held) - wanted.size:
            start, held = wanted.start, ask_parent(replace(wanted, size=STORED_PIECE))
            self._ahead = wanted.spool, start, held
        return held[wanted.start - start : wanted.start - start + wanted.size]

    def keep(self, content: bytes, for_later: bool = False) -> Spooled:
        if id(content) in self._spooled:
            kept = self._spooled[id(content)][1]
        else:
            places: list[Spooled] = [ask_parent(piece) for piece in pieces_of(content)]
            kept = replace(places[0], size=len(content))
        if for_later:
            _for_later[kept] = content
        return kept


def run_errand(task: Callable[[Shelf], Value]) -> Value:
    """In a compute process. Nothing that it sets is left for the next."""
    return copy_context().run(task, _ChildShelf())


CHILD_SHELF = _ChildShelf()
_HANDED_OVER = 2**20


def on_table(
    revision_id: str, compute: Callable[..., Value], arguments: tuple[object, ...], shelf: Shelf
) -> Value:
    return compute(shelf.table(revision_id), *arguments)


def as_stored(stored: Stored, shelf: Shelf) -> bytes:
    return shelf.read(stored)


def on_stored(stored: Stored, compute: Callable[[bytes], Value], shelf: Shelf) -> Value:
    return compute(shelf.read(stored))


def write(content: Content, shelf: Shelf) -> bytes:
    """Keeps the content a piece at a time, but for its end, which is returned."""
    made, held = content(shelf), bytearray()
    for piece in made if isinstance(made, Iterator) else [made]:
        text = piece if isinstance(piece, str | bytes) else to_json(piece)
        held += text.encode() if isinstance(text, str) else text
        while len(held) > _HANDED_OVER:
            shelf.keep(bytes(held[:_HANDED_OVER]))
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
    return first_piece(
        "output", computation.run(partial(_table, revision_id), part, report_progress)
    )


def assemble(
    computation: Computation, revision_id: str, outputs: Sequence[bytes | Stored]
) -> Columns:
    read = list(map(CHILD_SHELF.read, outputs))
    columns = computation.assemble(partial(_table, revision_id), read)
    if isinstance(result := columns.get("result"), bytes):
        columns["result"] = first_piece("result", result)
    return columns


def run_whole(computation: Computation, revision_id: str) -> Columns:
    return assemble(
        computation,
        revision_id,
        [computation.run(partial(_table, revision_id), 0, report_progress)],
    )
