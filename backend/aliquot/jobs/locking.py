"""Locks are taken from the top, as a cascading delete takes them, so the two cannot deadlock."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.db import lock
from aliquot.experiments.models import Experiment
from aliquot.jobs.kinds import KINDS
from aliquot.jobs.models import Work

_KEEP_FROM_DELETION = (
    select(Experiment.id)
    .join(Analysis)
    .where(Analysis.id == bindparam("analysis_id"))
    .with_for_update(read=True, key_share=True, of=[Experiment, Analysis])
)


def lock_work(session: Session, kind: str, work_id: str, analysis_id: str) -> Work | None:
    """The work as it is now; None if it has been deleted."""
    session.execute(_KEEP_FROM_DELETION, {"analysis_id": analysis_id})
    return lock(session, KINDS[kind], work_id)
