"""Who may read or change an experiment. Someone else's private one does not seem to exist."""

from typing import Annotated, Protocol, TypeVar

from fastapi import Depends, HTTPException, Query
from sqlalchemy import ColumnElement, or_, select, true
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.models import Experiment
from aliquot.revisions import Revision
from aliquot.web.dependencies import DbSession


class _InExperiment(Protocol):
    @property
    def experiment_id(self) -> str: ...


_Found = TypeVar("_Found", bound=_InExperiment)


def not_found(what: str) -> HTTPException:
    return HTTPException(404, f"There is no such {what}. It may have been deleted.")


def visible_to(user: User | None) -> ColumnElement[bool]:
    return true() if user is None else or_(Experiment.owner_id == user.id, Experiment.shared)


def can_edit(user: User | None, experiment: Experiment) -> bool:
    return user is None or experiment.owner_id == user.id


def find_experiment(
    session: Session,
    user: User | None,
    experiment_id: str,
    write: bool = False,
    what: str = "experiment",
) -> Experiment:
    query = select(Experiment).where(Experiment.id == experiment_id, visible_to(user))
    experiment = session.scalar(query)
    if experiment is None:
        raise not_found(what)
    if write and not can_edit(user, experiment):
        raise HTTPException(
            403, "This experiment is shared read-only. Only its owner can change it."
        )
    return experiment


def permitted(
    session: Session, user: User | None, found: _Found | None, what: str, write: bool
) -> _Found:
    """Whoever may read or change an experiment may do the same to all that belongs to it."""
    if found is None:
        raise not_found(what)
    find_experiment(session, user, found.experiment_id, write, what)
    return found


def _readable(experiment_id: str, session: DbSession, user: CurrentUser) -> Experiment:
    return find_experiment(session, user, experiment_id)


def _writable(experiment_id: str, session: DbSession, user: CurrentUser) -> Experiment:
    return find_experiment(session, user, experiment_id, write=True)


ReadableExperiment = Annotated[Experiment, Depends(_readable)]
WritableExperiment = Annotated[Experiment, Depends(_writable)]


_RevisionId = Annotated[
    str | None, Query(description="A revision of the table; by default the current one.")
]


def find_revision(
    session: DbSession, experiment: ReadableExperiment, revision_id: _RevisionId = None
) -> Revision:
    revision = experiment.revision if revision_id is None else session.get(Revision, revision_id)
    if revision is None or revision.experiment_id != experiment.id:
        raise HTTPException(404, "This experiment has no such revision.")
    return revision


def _own_revision(
    session: DbSession, experiment: WritableExperiment, revision_id: _RevisionId = None
) -> Revision:
    return find_revision(session, experiment, revision_id)


ReadableRevision = Annotated[Revision, Depends(find_revision)]
OwnRevision = Annotated[Revision, Depends(_own_revision)]
"""Of an experiment that the user may add to."""
