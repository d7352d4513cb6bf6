"""Storing and describing experiments. A file is read in full before anything is written."""

from contextlib import closing
from functools import partial

from fastapi import HTTPException, Response
from sqlalchemy import Select, delete, select
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.db import lock, new_id
from aliquot.experiments import computation
from aliquot.experiments.access import can_edit, find_revision, visible_to
from aliquot.experiments.computation import Drafting, NewRevision, new_revision, outline
from aliquot.experiments.merging import merged
from aliquot.experiments.models import Experiment, SourceFile
from aliquot.experiments.schemas import ExperimentChange, ExperimentSummary, RevisionRecord
from aliquot.jobs.errands import Computed, Errands
from aliquot.jobs.pieces import add_in_pieces
from aliquot.jobs.spool import Spool
from aliquot.revisions import Revision
from aliquot.searching import holds


def create(
    session: Session,
    user: User | None,
    name: str | None,
    drafting: Drafting,
    credit: str | None = None,
) -> Experiment:
    with closing(Spool()) as spool:
        made = Errands.of(session).call(partial(new_revision, drafting, None), "files", spool)
        return store_first(session, user, name or made.name, made, credit)


def store_first(
    session: Session, user: User | None, name: str, made: NewRevision, credit: str | None = None
) -> Experiment:
    experiment = Experiment(id=new_id(), name=name, credit=credit, owner_id=user and user.id)
    session.add(experiment)
    session.flush()
    return _commit(session, experiment, made)


def revise(session: Session, experiment: Experiment, drafting: Drafting) -> Experiment:
    task = partial(new_revision, drafting, experiment.revision.id)
    with closing(Spool()) as spool:
        return store_next(session, experiment, Errands.of(session).call(task, "files", spool))


def store_next(session: Session, experiment: Experiment, made: NewRevision) -> Experiment:
    """Makes it the current revision, unless another was made while it was being read."""
    based_on = experiment.revision_number
    if lock(session, Experiment, experiment.id) is None or experiment.revision_number != based_on:
        raise HTTPException(409, "The experiment was changed meanwhile. Reload it and try again.")
    experiment.revision_number += 1
    return _commit(session, experiment, made)


def _commit(session: Session, experiment: Experiment, made: NewRevision) -> Experiment:
    own = {"experiment_id": experiment.id}
    files = [
        SourceFile(id=file_id, size=len(each.content), **own, **vars(each))
        for file_id, each in made.files.items()
    ]
    revision = Revision(number=experiment.revision_number, **own, **made.columns)
    add_in_pieces(session, revision, *files)
    session.refresh(experiment)
    session.commit()
    return experiment


def _outline(session: Session, revision: Revision) -> RevisionRecord:
    return Errands.of(session).call(partial(outline, revision.id), "unsized")


def change(session: Session, experiment: Experiment, wanted: ExperimentChange) -> Experiment:
    if wanted.options is not None or wanted.roles:
        options, present, base_id = wanted.options, experiment.revision, None
        if options and wanted.based_on not in (None, present.id):
            base = find_revision(session, experiment, wanted.based_on)
            then, now = (_outline(session, each).options for each in (base, present))
            options, base_id = merged(then, options, now), base.id
        asked = present.id, options, wanted.roles or {}, base_id
        with closing(Spool()) as spool:
            task = partial(computation.changed_revision, *asked)
            if made := Errands.of(session).call(task, "files", spool):
                store_next(session, experiment, made)
    if wanted.name is not None:
        experiment.name = wanted.name
    if wanted.shared is not None:
        experiment.shared = wanted.shared
    session.commit()
    return experiment


def remove_file(session: Session, experiment: Experiment, file_id: str) -> Experiment:
    """Earlier revisions still use the file, so its bytes stay."""
    if all(each.id != file_id for each in _outline(session, experiment.revision).files):
        raise HTTPException(404, "This experiment has no such file.")
    without = partial(computation.without_file, experiment.revision.id, file_id)
    return revise(session, experiment, without)


def find_file(session: Session, experiment: Experiment, file_id: str) -> SourceFile:
    file = session.get(SourceFile, file_id)
    if file is None or file.experiment_id != experiment.id:
        raise HTTPException(404, "This experiment has no such file.")
    return file


def remove(session: Session, experiment: Experiment) -> None:
    """The database deletes its files, revisions and analyses with it."""
    session.execute(delete(Experiment).where(Experiment.id == experiment.id))
    session.commit()


def search(user: User | None, text: str) -> Select[Experiment]:
    query = select(Experiment).where(visible_to(user), holds(Experiment.name, text))
    return query.order_by(Experiment.created_at.desc(), Experiment.id)


def summarise(user: User | None, experiment: Experiment) -> ExperimentSummary:
    return ExperimentSummary.like(
        experiment,
        revision_id=experiment.revision.id,
        n_rows=experiment.revision.n_rows,
        n_samples=experiment.revision.n_samples,
        n_features=experiment.revision.n_features,
        owner=experiment.owner.name if experiment.owner else None,
        can_edit=can_edit(user, experiment),
    )


def describe(
    user: User | None,
    experiment: Experiment,
    revision: Revision | None = None,
    compact: bool = False,
    status_code: int = 200,
) -> Response:
    """An `ExperimentDetail`."""
    revision = revision or experiment.revision
    summary = summarise(user, experiment).model_copy(update={"revision_id": revision.id})
    detail = partial(computation.detail_json, summary, revision.number, compact)
    return Computed(detail, "unsized", status_code=status_code)
