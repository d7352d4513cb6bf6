"""Locks are taken from the top, as a cascading delete takes them, so the two cannot deadlock."""

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.db import Base, lock
from aliquot.experiments.models import Experiment, Revision
from aliquot.jobs.kinds import KINDS
from aliquot.jobs.models import Job, Work
from aliquot.released.models import ReleasedModel


def _kept_from_deletion(model: type[Base]) -> Select[str]:
    return select(model.id).with_for_update(read=True, key_share=True, of=model)


_EXPERIMENT_OF_REVISION = (
    _kept_from_deletion(Experiment).join(Revision).where(Revision.id == bindparam("revision_id"))
)
_ABOVE_WORK = select(
    _kept_from_deletion(Experiment).where(Experiment.id == Job.experiment_id).scalar_subquery(),
    _kept_from_deletion(Analysis).where(Analysis.id == Job.analysis_id).scalar_subquery(),
    _kept_from_deletion(ReleasedModel).where(ReleasedModel.id == Job.model_id).scalar_subquery(),
).where(Job.owner_id == bindparam("work_id"), Job.part == 0)


def keep_experiment(session: Session, revision_id: str) -> str | None:
    """The id of the revision's experiment, which stays until the transaction ends."""
    return session.scalar(_EXPERIMENT_OF_REVISION, {"revision_id": revision_id})


def lock_work(session: Session, kind: str, work_id: str) -> Work | None:
    """The work as it is now; None if it has been deleted."""
    session.execute(_ABOVE_WORK, {"work_id": work_id})
    return lock(session, KINDS[kind], work_id)
