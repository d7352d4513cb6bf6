"""Reading a binary value of the database without ever holding a large one whole."""

import pickle
import sqlite3
from collections.abc import Generator
from contextlib import closing
from functools import cache
from itertools import count

from sqlalchemy import (
    ColumnElement,
    Executable,
    Integer,
    LargeBinary,
    bindparam,
    case,
    func,
    literal_column,
    select,
)
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.db import Base, Sessions
from aliquot.jobs.computation import STORED_PIECE, Listed, Stored
from aliquot.jobs.models import Piece

PIECE = 2 * 2**20
_POSTGRESQL_PIECE = 8 * PIECE
"""It inflates a compressed value from its start for every piece."""


def _is_continued(table: str, column: str) -> bool:
    return column in ("result", "output") or table == "saved_models"


@cache
def _measuring(table: str, column: str) -> Executable:
    columns = Base.metadata.tables[table].c
    size: ColumnElement[int] = func.length(columns[column])
    if _is_continued(table, column):
        rest = select(func.coalesce(func.sum(func.length(Piece.content)), 0))
        rest = rest.where(Piece.holder_id == columns.id)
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


def read_pieces(sessions: Sessions, stored: Stored, size: int) -> Generator[bytes]:
    with closing(_read_column(sessions, stored, size)) as own:
        for piece in own:
            size -= len(piece)
            yield piece
    for place in count(1):
        if size <= 0:
            return
        with sessions() as session:
            rest = session.scalar(select(Piece.content).filter_by(holder_id=stored.id, place=place))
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


def for_child(sessions: Sessions, stored: Stored) -> bytes | Generator[bytes]:
    """As the answer to a compute process's question."""
    if isinstance(stored, Listed):
        return _read_rows(sessions, stored)
    with sessions() as session:
        size, whole = measure(session, stored, PIECE)
    return read_pieces(sessions, stored, size) if whole is None else whole


def read_whole(sessions: Sessions, stored: Stored) -> bytes:
    found = for_child(sessions, stored)
    return found if isinstance(found, bytes) else b"".join(found)
