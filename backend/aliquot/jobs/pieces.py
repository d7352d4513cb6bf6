"""Reading and writing a binary value of the database without ever holding a large one whole."""

import pickle
import sqlite3
from collections.abc import Generator
from contextlib import closing, suppress
from functools import cache, partial
from itertools import count

from sqlalchemy import (
    ColumnElement,
    Executable,
    Integer,
    LargeBinary,
    Text,
    bindparam,
    case,
    cast,
    func,
    insert,
    literal_column,
    select,
)
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.db import Base, Sessions, spilling
from aliquot.jobs.computation import Listed, Readable, Stored, StoredJson
from aliquot.jobs.models import Piece
from aliquot.jobs.spool import STORED_PIECE, Kept, pieces_of

PIECE = 2 * 2**20
_POSTGRESQL_PIECE = 8 * PIECE
"""It inflates a compressed value from its start for every piece."""

_ADDED_IN_PIECES = {
    "source_files": ("source_file_id", ["content"]),
    "revisions": ("revision_id", ["record", "content"]),
    "predictions": ("prediction_id", ["content"]),
    "released_models": ("model_id", ["content", "training_table"]),
}
"""By table: how a piece names its row, and the columns that are continued."""


def add_in_pieces(session: Session, *rows: Base) -> None:
    """Adds and flushes new rows, whose large columns may hold what is still in a spool."""
    large: list[tuple[Base, str, str, Kept]] = []
    for row in rows:
        owner, columns = _ADDED_IN_PIECES.get(row.__tablename__, ("", []))
        large += [(row, owner, name, vars(row)[name]) for name in columns if name in vars(row)]
    is_large = sum(len(value) for *_, value in large) > STORED_PIECE
    with spilling(session, is_large):
        rests, n_bytes = [], 0
        for number, (row, owner, name, value) in enumerate(large, 1):
            pieces = pieces_of(value)
            setattr(row, name, next(pieces))
            session.add(row)
            rests.append((row, owner, name, pieces))
            n_bytes += len(value)
            if number == len(large) or (n_bytes > STORED_PIECE and large[number][0] is not row):
                _flush(session, rests)
                rests, n_bytes = [], 0
        session.add_all(rows)
        session.flush()


def _flush(session: Session, rests: list[tuple[Base, str, str, Generator[bytes]]]) -> None:
    session.flush()
    for row, owner, name, pieces in rests:
        session.expire(row, [name])
        for place, content in enumerate(pieces, 1):
            where = {owner: row.id, "holder_id": row.id, "field": name, "place": place}
            session.execute(insert(Piece), where | {"content": content})


def _field(table: str, column: str) -> str:
    return column if column in _ADDED_IN_PIECES.get(table, ("", []))[1] else ""


@cache
def _measuring(table: str, column: str) -> Executable:
    columns = Base.metadata.tables[table].c
    rest = select(func.coalesce(func.sum(func.length(Piece.content)), 0))
    rest = rest.where(Piece.holder_id == columns.id, Piece.field == _field(table, column))
    size: ColumnElement[int] = func.length(columns[column])
    size += case((size == STORED_PIECE, rest.scalar_subquery()), else_=0)
    is_wanted = columns.id == bindparam("id")
    return select(size, case((size <= bindparam("most"), columns[column]))).where(is_wanted)


def measure(session: Session, stored: Stored, most: int = 0) -> tuple[int, bytes | None]:
    """Its size, and the value itself if that has at most so many bytes."""
    query = _measuring(stored.table, stored.column)
    found = session.execute(query, {"id": stored.id, "most": most}).first()
    if found is None or found[0] is None:
        raise StaleDataError("It has been deleted.")
    return found[0], found[1]


@cache
def _as_text(table: str, column: str) -> dict[str, Executable]:
    columns = Base.metadata.tables[table].c
    text, is_wanted = cast(columns[column], Text), columns.id == bindparam("id")
    is_text = func.typeof(columns[column]) == "text"
    return {
        "text": select(text).where(is_wanted),
        "length": select(func.length(text)).where(is_wanted),
        "rowid": select(literal_column("rowid", Integer)).where(is_wanted, is_text),
    }


def json_size(session: Session, stored: StoredJson) -> int:
    """0 if there is none."""
    queries = _as_text(stored.table, stored.column)
    driver = session.connection().connection.driver_connection
    if not isinstance(driver, sqlite3.Connection):
        return session.scalar(queries["length"], {"id": stored.id}) or 0
    # SQLite's length would load all of it. The row may be deleted between these two steps.
    if row := session.scalar(queries["rowid"], {"id": stored.id}):
        opening = partial(driver.blobopen, stored.table, stored.column, row, readonly=True)
        with suppress(sqlite3.OperationalError), opening() as blob:
            return len(blob)
    return 0


def read_json(session: Session, stored: StoredJson) -> bytes:
    text: str | None = session.scalar(
        _as_text(stored.table, stored.column)["text"], {"id": stored.id}
    )
    if text is None:
        raise StaleDataError("It has been deleted.")
    return text.encode()


def read_pieces(sessions: Sessions, stored: Stored, size: int) -> Generator[bytes]:
    with closing(_read_column(sessions, stored, size)) as own:
        for piece in own:
            size -= len(piece)
            yield piece
    own_pieces = {"holder_id": stored.id, "field": _field(stored.table, stored.column)}
    for place in count(1):
        if size <= 0:
            return
        with sessions() as session:
            rest = session.scalar(select(Piece.content).filter_by(**own_pieces, place=place))
        if rest is None:
            raise StaleDataError("It has been deleted.")
        size -= len(rest)
        yield rest


def _read_column(sessions: Sessions, stored: Stored, size: int) -> Generator[bytes]:
    columns = Base.metadata.tables[stored.table].c
    is_wanted = columns.id == stored.id
    with sessions() as session:
        driver = session.connection().connection.driver_connection
        if not isinstance(driver, sqlite3.Connection):
            for start in range(1, size + 1, _POSTGRESQL_PIECE):
                cut = func.substr(
                    columns[stored.column], start, _POSTGRESQL_PIECE, type_=LargeBinary
                )
                if (piece := session.scalar(select(cut).where(is_wanted))) is None:
                    raise StaleDataError("It has been deleted.")
                yield piece
                if len(piece) < _POSTGRESQL_PIECE:
                    break
            return
        # SQLite's substr would load all of it.
        place = select(literal_column("rowid", Integer), columns.id).where(is_wanted)
        if (row := session.scalar(place)) is None:
            raise StaleDataError("It has been deleted.")
        with driver.blobopen(stored.table, stored.column, row, readonly=True) as blob:
            while piece := blob.read(PIECE):
                yield piece


def _read_rows(sessions: Sessions, listed: Listed) -> Generator[bytes]:
    columns = Base.metadata.tables[listed.table].c
    query = (
        select(*(columns[name] for name in listed.columns))
        .where(columns[listed.column] == listed.id)
        .where(*(columns[name].is_not(None) for name in listed.having))
        .order_by(*(columns[name] for name in listed.order))
    )
    with sessions() as session:
        for rows in session.execute(query.execution_options(yield_per=2000)).partitions():
            yield pickle.dumps(list(map(tuple, rows)))


def for_child(sessions: Sessions, stored: Readable) -> bytes | Generator[bytes]:
    """As the answer to a compute process's question."""
    if not isinstance(stored, Stored):
        return pieces_of(stored) if len(stored) > STORED_PIECE else next(pieces_of(stored))
    if isinstance(stored, Listed):
        return _read_rows(sessions, stored)
    with sessions() as session:
        if isinstance(stored, StoredJson):
            return read_json(session, stored)
        size, whole = measure(session, stored, PIECE)
    return read_pieces(sessions, stored, size) if whole is None else whole


def read_whole(sessions: Sessions, stored: Readable) -> bytes:
    found = for_child(sessions, stored)
    return found if isinstance(found, bytes) else b"".join(found)
