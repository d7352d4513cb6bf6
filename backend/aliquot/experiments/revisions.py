"""The tables of stored revisions. A revision never changes, so the cache is never stale."""

import threading

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.experiments.models import Revision
from aliquot.tables.limits import MAX_CELLS
from aliquot.tables.output.codec import dump_borrowing, dump_table, lender_of, load_table
from aliquot.tables.table import Table

_MAX_TABLES = 16
_CAPACITY = 2 * MAX_CELLS


def _size(table: Table) -> int:
    return max(table.n_rows * len(table.column_names), _CAPACITY // _MAX_TABLES)


@cached(
    LRUCache(_CAPACITY, getsizeof=_size),
    key=lambda session, revision_id: revision_id,
    condition=threading.Condition(),
)
def revision_table(session: Session, revision_id: str) -> Table:
    """The same object while it is cached, so that work keyed on a table is shared too."""
    return load_table(_present(stored_table(session, revision_id)))


def _own_content(session: Session, revision_id: str) -> bytes | None:
    return session.scalar(select(Revision.content).filter_by(id=revision_id))


def _present(content: bytes | None) -> bytes:
    if content is None:
        raise StaleDataError("The revision has been deleted.")
    return content


def stored_table(session: Session, revision_id: str) -> bytes | None:
    """What `load_table` takes. None once the experiment is deleted."""
    content = _own_content(session, revision_id)
    if content and (lender_id := lender_of(content)):
        lent = _own_content(session, lender_id)
        return lent and content + lent
    return content


def content_after(session: Session, previous_id: str, table: Table) -> bytes:
    """A revision borrows from the latest that is stored whole, so a change of role costs little."""
    lender_id = lender_of(_present(_own_content(session, previous_id))) or previous_id
    return dump_borrowing(table, revision_table(session, lender_id), lender_id) or dump_table(table)
