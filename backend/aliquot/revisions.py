"""Stored revisions and their tables. A revision never changes, so the cache is never stale."""

import threading
from functools import partial
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import JSON, ForeignKey, LargeBinary, String, UniqueConstraint, select
from sqlalchemy.orm import Mapped, Session, mapped_column
from sqlalchemy.orm.exc import StaleDataError

from aliquot.db import Base
from aliquot.tables.limits import MAX_CELLS
from aliquot.tables.output.codec import (
    dump_borrowing,
    dump_table,
    lender_of,
    load_table,
    read_stored,
)
from aliquot.tables.table import Table

_MAX_TABLES = 16
_CAPACITY = 2 * MAX_CELLS


class Revision(Base):
    """The table that some source files give under some options. It never changes."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("experiment_id", "number"),)

    experiment_id: Mapped[str] = mapped_column(ForeignKey("experiments.id", ondelete="CASCADE"))
    number: Mapped[int]
    n_rows: Mapped[int]
    n_samples: Mapped[int]
    n_features: Mapped[int]
    data_hash: Mapped[str] = mapped_column(String(64))
    record: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
    """A `RevisionRecord`: the files and options, and what the reader made of them."""
    content: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    """The table, as `dump_table` writes it."""


def _size(table: Table) -> int:
    return max(table.n_rows * len(table.column_names), _CAPACITY // _MAX_TABLES)


@cached(
    LRUCache(_CAPACITY, getsizeof=_size),
    key=lambda session, revision_id: revision_id,
    condition=threading.Condition(),
)
def revision_table(session: Session, revision_id: str) -> Table:
    """The same object while it is cached, so that work keyed on a table is shared too."""
    return load_table(stored_table(session, revision_id))


def _own_content(session: Session, revision_id: str) -> bytes:
    content = session.scalar(select(Revision.content).filter_by(id=revision_id))
    if content is None:
        raise StaleDataError("The revision has been deleted.")
    return content


def stored_table(session: Session, revision_id: str) -> bytes:
    return read_stored(partial(_own_content, session), revision_id)


def content_after(session: Session, previous_id: str, table: Table) -> bytes:
    """A revision borrows from the latest that is stored whole, so a change of role costs little."""
    previous = _own_content(session, previous_id)
    lender_id = lender_of(previous)
    lender = load_table(_own_content(session, lender_id) if lender_id else previous)
    return dump_borrowing(table, lender, lender_id or previous_id) or dump_table(table)
