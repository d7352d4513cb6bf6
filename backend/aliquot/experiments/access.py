"""Who may read or change an experiment. Someone else's private one does not seem to exist."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy import ColumnElement, or_, select, true
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.models import Experiment, Revision
from aliquot.web.dependencies import DbSession


def visible_to(user: User | None) -> ColumnElement[bool]:
    return true() if user is None else or_(Experiment.owner_id == user.id, Experiment.shared)


def can_edit(user: User | None, experiment: Experiment) -> bool:
    return user is None or experiment.owner_id == user.id


def find_experiment(
    session: Session, user: User | None, experiment_id: str, write: bool = False
) -> Experiment:
    query = select(Experiment).where(Experiment.id == experiment_id, visible_to(user))
    experiment = session.scalar(query)
    if experiment is None:
        raise HTTPException(404, "There is no such experiment.")
    if write and not can_edit(user, experiment):
        raise HTTPException(
            403, "This experiment is shared read-only. Only its owner can change it."
        )
    return experiment


def find_revision(session: Session, experiment: Experiment, revision_id: str | None) -> Revision:
    """By default the current one."""
    revision = experiment.revision if revision_id is None else session.get(Revision, revision_id)
    if revision is None or revision.experiment_id != experiment.id:
        raise HTTPException(404, "This experiment has no such revision.")
    return revision


def _readable(experiment_id: str, session: DbSession, user: CurrentUser) -> Experiment:
    return find_experiment(session, user, experiment_id)


def _writable(experiment_id: str, session: DbSession, user: CurrentUser) -> Experiment:
    return find_experiment(session, user, experiment_id, write=True)


ReadableExperiment = Annotated[Experiment, Depends(_readable)]
WritableExperiment = Annotated[Experiment, Depends(_writable)]


def _revision(
    session: DbSession, experiment: ReadableExperiment, revision_id: str | None = None
) -> Revision:
    return find_revision(session, experiment, revision_id)


ReadableRevision = Annotated[Revision, Depends(_revision)]
"""The one named by `?revision_id=`, or else the current one."""
