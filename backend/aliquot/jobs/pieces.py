"""Reading a binary value of the database without ever holding a large one whole."""

import sqlite3
from collections.abc import Generator
from functools import cache

from sqlalchemy import (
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
from aliquot.jobs.computation import Stored

PIECE = 2 * 2**20
_POSTGRESQL_PIECE = 8 * PIECE
"""It inflates a compressed value from its start for every piece."""


@cache
def _measuring(table: str, column: str) -> Executable:
    columns = Base.metadata.tables[table].c
    size = func.length(columns[column])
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
            return
        # SQLite's substr would load all of it.
        place = select(literal_column("rowid", Integer), columns.id).where(is_wanted)
        if (row := session.scalar(place)) is None:
            raise StaleDataError("It has been deleted.")
        with driver.blobopen(stored.table, stored.column, row, readonly=True) as blob:
            while piece := blob.read(PIECE):
                yield piece


def for_child(sessions: Sessions, stored: Stored) -> bytes | Generator[bytes]:
    """As the answer to a compute process's question."""
    with sessions() as session:
        size, whole = measure(session, stored, PIECE)
    return read_pieces(sessions, stored, size) if whole is None else whole
