"""Storing and describing experiments. A file is read in full before anything is written."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cachetools import LRUCache, cached
from fastapi import HTTPException
from pydantic_core import to_json
from sqlalchemy import Select, delete, select
from sqlalchemy.orm import Session, object_session

from aliquot.accounts.models import User
from aliquot.db import lock, new_id
from aliquot.experiments.access import can_edit, find_revision, visible_to
from aliquot.experiments.drafts import Draft
from aliquot.experiments.merging import merged
from aliquot.experiments.models import Experiment, SourceFile
from aliquot.experiments.schemas import (
    CompactColumns,
    ExperimentChange,
    ExperimentDetail,
    ExperimentSummary,
    RevisionRecord,
)
from aliquot.experiments.stale import without_stale_options
from aliquot.revisions import Revision, content_after
from aliquot.searching import holds
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import dump_table
from aliquot.tables.output.description import ColumnSummary
from aliquot.tables.table import Role, Table

WIDE = 10_000
_one_wide_record = threading.Lock()
_COLUMN_DEFAULTS = {
    name: each.default
    for name, each in ColumnSummary.model_fields.items()
    if not each.is_required()
}


def create(
    session: Session, user: User | None, name: str, draft: Draft, credit: str | None = None
) -> Experiment:
    experiment = Experiment(id=new_id(), name=name, credit=credit, owner_id=user and user.id)
    rows = _revision_rows(experiment.id, 1, draft, dump_table)
    session.add(experiment)
    session.flush()
    return _commit(session, experiment, rows)


def revise(session: Session, experiment: Experiment, draft: Draft) -> Experiment:
    """Makes the draft the current revision, unless another was made while it was being read."""
    based_on = experiment.revision_number
    dump = partial(content_after, session, experiment.revision.id)
    rows = _revision_rows(experiment.id, based_on + 1, without_stale_options(draft), dump)
    if lock(session, Experiment, experiment.id) is None or experiment.revision_number != based_on:
        raise HTTPException(409, "The experiment was changed meanwhile. Reload it and try again.")
    experiment.revision_number += 1
    return _commit(session, experiment, rows)


def _revision_rows(
    experiment_id: str, number: int, draft: Draft, dump: Callable[[Table], bytes]
) -> list[Revision | SourceFile]:
    draft.reading.raise_errors()
    table, record = draft.reading.table, draft.record()
    revision = Revision(
        experiment_id=experiment_id,
        number=number,
        n_rows=table.n_rows,
        n_samples=table.n_samples,
        n_features=len(table.feature_names),
        data_hash=table.data_hash,
        record=record.model_dump(mode="json"),
        content=dump(table),
    )
    files = [
        SourceFile(
            id=each.id,
            experiment_id=experiment_id,
            filename=each.source.filename,
            size=len(each.source.content),
            content=each.source.content,
        )
        for each in draft.files
        if not each.is_stored
    ]
    return [revision, *files]


def _commit(
    session: Session, experiment: Experiment, rows: list[Revision | SourceFile]
) -> Experiment:
    session.add_all(rows)
    session.flush()
    session.refresh(experiment)
    session.commit()
    return experiment


def change(session: Session, experiment: Experiment, wanted: ExperimentChange) -> Experiment:
    if wanted.options is not None or wanted.roles:
        draft = Draft.of_revision(session, experiment.revision)
        options = wanted.options or draft.options
        if wanted.options and wanted.based_on not in (None, experiment.revision.id):
            revision = find_revision(session, experiment, wanted.based_on)
            base = RevisionRecord.model_validate(revision.record)
            options = merged(base.options, options, draft.options)
            draft = replace(draft, former_columns=draft.former_columns | base.column_names)
        changed = draft.with_options(_with_roles(options, wanted.roles or {}))
        if changed.options != draft.options:
            revise(session, experiment, changed)
    if wanted.name is not None:
        experiment.name = wanted.name
    if wanted.shared is not None:
        experiment.shared = wanted.shared
    session.commit()
    return experiment


def _with_roles(options: ImportOptions, roles: dict[str, Role]) -> ImportOptions:
    """A new sample column replaces the old one, and so does a new role for the old one."""
    kept, sample_column = options.roles, options.sample_column
    if "sample" in roles.values():
        kept, sample_column = {name: role for name, role in kept.items() if role != "sample"}, None
    elif isinstance(sample_column, str) and sample_column in roles:
        sample_column = False
    return options.model_copy(update={"roles": kept | roles, "sample_column": sample_column})


def remove_file(session: Session, experiment: Experiment, file_id: str) -> Experiment:
    """Earlier revisions still use the file, so its bytes stay."""
    draft = Draft.of_revision(session, experiment.revision)
    if all(each.id != file_id for each in draft.files):
        raise HTTPException(404, "This experiment has no such file.")
    return revise(session, experiment, draft.without({file_id}))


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
    return ExperimentSummary(
        id=experiment.id,
        name=experiment.name,
        created_at=experiment.created_at,
        revision_id=experiment.revision.id,
        n_rows=experiment.revision.n_rows,
        n_samples=experiment.revision.n_samples,
        n_features=experiment.revision.n_features,
        owner=experiment.owner.name if experiment.owner else None,
        shared=experiment.shared,
        can_edit=can_edit(user, experiment),
        credit=experiment.credit,
    )


def describe(user: User | None, experiment: Experiment) -> ExperimentDetail:
    return _detail(user, experiment, experiment.revision, experiment.revision.record)


def _detail(
    user: User | None, experiment: Experiment, revision: Revision, fields: dict[str, Any]
) -> ExperimentDetail:
    record = RevisionRecord.model_validate(fields)
    return ExperimentDetail(
        **dict(summarise(user, experiment)) | dict(record.summary) | {"revision_id": revision.id},
        revision_number=revision.number,
        options=record.options,
        files=record.files,
        notes=record.notes,
    )


def describe_as_json(
    user: User | None, experiment: Experiment, revision: Revision, compact: bool
) -> bytes:
    if revision.n_features <= WIDE:
        bare, columns = _split_record(revision, compact)
    else:
        with _one_wide_record:
            bare, columns = _split_wide_record(revision, compact)
    fields = dict(_detail(user, experiment, revision, bare))
    name = "compact_columns" if compact else "columns"
    del fields[name]
    return b'%s,"%s":%s}' % (to_json(fields)[:-1], name.encode(), columns)


@cached(LRUCache(2), key=lambda revision, compact: (revision.id, compact))
def _split_wide_record(revision: Revision, compact: bool) -> tuple[dict[str, Any], bytes]:
    """Parsed, it takes up to 200 MB, so that is done once, and for one at a time."""
    parts = _split_record(revision, compact)
    if session := object_session(revision):
        session.expire(revision, ["record"])
    return parts


def _split_record(revision: Revision, compact: bool) -> tuple[dict[str, Any], bytes]:
    """The columns go out as they were stored: a model for each would take ten times as long."""
    summary = revision.record["summary"]
    bare, columns = revision.record | {"summary": summary | {"columns": []}}, summary["columns"]
    if not compact:
        return bare, to_json([_COLUMN_DEFAULTS | each for each in columns])
    lists = {key: [each[key] for each in columns] for key in ("n_distinct", "n_missing")}
    others = {
        position: ColumnSummary(**each)
        for position, each in enumerate(columns)
        if each["role"] != "feature" or any(map(each.get, _COLUMN_DEFAULTS))
    }
    made = CompactColumns(names=[each["name"] for each in columns], others=others, **lists)
    return bare, to_json(made)
