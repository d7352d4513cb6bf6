"""Locks are taken from the top, as a cascading delete takes them, so the two cannot deadlock."""

from typing import Any

from sqlalchemy import Select, SQLColumnExpression, String, bindparam, column, select, table
from sqlalchemy.orm import Session

from aliquot.db import lock
from aliquot.jobs.models import KINDS, Job, Work
from aliquot.revisions import Revision


def _kept_from_deletion(table_name: str, row_id: SQLColumnExpression[Any]) -> Select[str]:
    """By name, as the features that own these tables stand on the queue."""
    rows = table(table_name, column("id", String))
    return select(rows.c.id).where(rows.c.id == row_id).with_for_update(read=True, key_share=True)


_OF_REVISION = select(Revision.experiment_id).where(Revision.id == bindparam("revision_id"))
_EXPERIMENT_OF_REVISION = _kept_from_deletion("experiments", _OF_REVISION.scalar_subquery())
_ABOVE_WORK = select(
    _kept_from_deletion("experiments", Job.experiment_id).scalar_subquery(),
    _kept_from_deletion("analyses", Job.analysis_id).scalar_subquery(),
    _kept_from_deletion("released_models", Job.model_id).scalar_subquery(),
).where(Job.owner_id == bindparam("work_id"), Job.part == 0)


def keep_experiment(session: Session, revision_id: str) -> str | None:
    """The id of the revision's experiment, which stays until the transaction ends."""
    return session.scalar(_EXPERIMENT_OF_REVISION, {"revision_id": revision_id})


def lock_work(session: Session, kind: str, work_id: str) -> Work | None:
    """The work as it is now; None if it has been deleted."""
    session.execute(_ABOVE_WORK, {"work_id": work_id})
    return lock(session, KINDS[kind], work_id)
