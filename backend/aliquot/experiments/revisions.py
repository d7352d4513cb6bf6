"""The tables of stored revisions. A revision never changes, so the cache is never stale."""

import threading

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.experiments.models import Revision
from aliquot.tables.limits import MAX_CELLS
from aliquot.tables.output.codec import load_table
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
    content = session.scalar(select(Revision.content).where(Revision.id == revision_id))
    if content is None:
        raise StaleDataError("The revision has been deleted.")
    return load_table(content)
