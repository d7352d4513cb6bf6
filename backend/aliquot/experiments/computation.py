"""Errands that read an experiment's files, and describe its revisions."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache, cached
from pydantic_core import to_json

from aliquot.chemometrics.memo import empty_for_room
from aliquot.experiments.drafts import Draft
from aliquot.experiments.schemas import (
    CompactColumns,
    ExperimentDetail,
    ExperimentSummary,
    ImportPreview,
    RevisionRecord,
)
from aliquot.experiments.sent import Sent, SentFile
from aliquot.experiments.stale import without_stale_options
from aliquot.jobs.computation import Shelf, Stored
from aliquot.portable.intake import settled_options
from aliquot.tables.combine.opening import expect_files, forget_parsed
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.limits import check_small
from aliquot.tables.options import FolderOptions, ImportOptions, JoinOptions
from aliquot.tables.output.codec import dump_borrowing, dump_table, lender_of, load_table
from aliquot.tables.output.description import ColumnSummary
from aliquot.tables.table import Role, Table

Drafting = Callable[[Shelf], Draft]

_COLUMN_DEFAULTS = {
    name: each.default
    for name, each in ColumnSummary.model_fields.items()
    if not each.is_required()
}
empty_for_room(forget_parsed)


def _fields(revision_id: str, shelf: Shelf) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(shelf.read(Stored("revisions", revision_id, "record")))
    return fields


def record_of(revision_id: str, shelf: Shelf) -> RevisionRecord:
    return RevisionRecord.model_validate(_fields(revision_id, shelf))


def stored_file(file_id: str) -> Stored:
    return Stored("source_files", file_id, "content")


def inherited_options(revision_id: str, shelf: Shelf) -> ImportOptions:
    """A revision's options, with the scale, the pivot and the names that new samples follow."""
    record = record_of(revision_id, shelf)
    options, first = record.options, record.files[0]
    layout = first.layout
    if options.percent == "stored" and not layout.percent:  # A record of format 1 does not say.
        source = Source(first.filename, shelf.read(stored_file(first.id)))
        layout.percent = open_file(source, options).layout.percent
    former = {each.name: each.former_name for each in record.summary.columns if each.former_name}
    return settled_options(options, layout, former)


def stored_draft(record: RevisionRecord, shelf: Shelf) -> Draft:
    check_small(len(record.files), "files")
    expect_files(len(record.files))
    sources = [Source(each.filename, shelf.read(stored_file(each.id))) for each in record.files]
    return Draft.of_revision(record, sources)


def uploaded(sent: Sent, options: ImportOptions, shelf: Shelf) -> Draft:
    folder = sent.folder(shelf)
    return replace(Draft.of_upload(folder.files, options), name=folder.name)


def with_options(revision_id: str, options: ImportOptions, shelf: Shelf) -> Draft:
    draft = stored_draft(record_of(revision_id, shelf), shelf)
    return without_stale_options(draft.with_options(options))


def without_file(revision_id: str, file_id: str, shelf: Shelf) -> Draft:
    return stored_draft(record_of(revision_id, shelf), shelf).without({file_id})


def joined(revision_id: str, file: SentFile, options: JoinOptions, shelf: Shelf) -> Draft:
    draft = stored_draft(record_of(revision_id, shelf), shelf)
    return draft.with_joined(file.source(shelf), options)


def appended(revision_id: str, sent: Sent, options: FolderOptions, shelf: Shelf) -> Draft:
    folder, record = sent.folder(shelf), record_of(revision_id, shelf)
    features = [c.former_name or c.name for c in record.summary.columns if c.role == "feature"]
    return stored_draft(record, shelf).with_appended(folder.files, options, features)


def preview(drafting: Drafting, shelf: Shelf) -> ImportPreview:
    return drafting(shelf).preview()


@dataclass(frozen=True)
class NewRevision:
    name: str
    columns: dict[str, object]
    """Of its row."""
    files: dict[str, SentFile]
    """Those that are not stored yet, by id."""

    @classmethod
    def of(cls, draft: Draft, previous_id: str | None, shelf: Shelf) -> "NewRevision":
        draft = without_stale_options(draft) if previous_id else draft
        draft.reading.raise_errors()
        table = draft.reading.table
        columns = {
            "n_rows": table.n_rows,
            "n_samples": table.n_samples,
            "n_features": len(table.feature_names),
            "data_hash": table.data_hash,
            "record": shelf.keep(json.dumps(draft.record().model_dump(mode="json")).encode()),
            "content": shelf.keep(_borrowing(previous_id, table, shelf) or dump_table(table)),
        }
        files = {
            each.id: SentFile(each.source.filename, shelf.keep(each.source.content))
            for each in draft.files
            if not each.is_stored
        }
        return cls(draft.name, columns, files)


def _borrowing(previous_id: str | None, table: Table, shelf: Shelf) -> bytes | None:
    """A revision borrows from the latest that is stored whole, so a change of role costs little."""
    if previous_id is None:
        return None
    content = shelf.read(Stored("revisions", previous_id, "content"))
    if lender_id := lender_of(content):
        content = shelf.read(Stored("revisions", lender_id, "content"))
    return dump_borrowing(table, load_table(content), lender_id or previous_id)


def new_revision(drafting: Drafting, previous_id: str | None, shelf: Shelf) -> NewRevision:
    return NewRevision.of(drafting(shelf), previous_id, shelf)


def changed_revision(
    revision_id: str,
    options: ImportOptions | None,
    roles: dict[str, Role],
    base_id: str | None,
    shelf: Shelf,
) -> NewRevision | None:
    """None if nothing changes. The options may have been edited from an earlier revision's."""
    draft = stored_draft(record_of(revision_id, shelf), shelf)
    if base_id:
        columns = draft.former_columns | record_of(base_id, shelf).column_names
        draft = replace(draft, former_columns=columns)
    changed = draft.with_options(_with_roles(options or draft.options, roles))
    return None if changed.options == draft.options else NewRevision.of(changed, revision_id, shelf)


def _with_roles(options: ImportOptions, roles: dict[str, Role]) -> ImportOptions:
    """A new sample column replaces the old one, and so does a new role for the old one."""
    kept, sample_column = options.roles, options.sample_column
    if "sample" in roles.values():
        kept, sample_column = {name: role for name, role in kept.items() if role != "sample"}, None
    elif isinstance(sample_column, str) and sample_column in roles:
        sample_column = False
    return options.model_copy(update={"roles": kept | roles, "sample_column": sample_column})


def outline(revision_id: str, shelf: Shelf) -> RevisionRecord:
    """Without its columns."""
    return _split_record(revision_id, True, shelf)[0]


def detail_json(summary: ExperimentSummary, number: int, compact: bool, shelf: Shelf) -> bytes:
    """Of the revision that the summary names."""
    record, columns = _split_record(summary.revision_id, compact, shelf)
    detail = ExperimentDetail(
        **dict(summary) | dict(record.summary),
        revision_number=number,
        options=record.options,
        files=record.files,
        notes=record.notes,
    )
    fields, name = dict(detail), "compact_columns" if compact else "columns"
    del fields[name]
    return b'%s,"%s":%s}' % (to_json(fields)[:-1], name.encode(), columns)


@cached(LRUCache(2), key=lambda *asked: asked[:2], lock=threading.Lock())
def _split_record(revision_id: str, compact: bool, shelf: Shelf) -> tuple[RevisionRecord, bytes]:
    """The columns go out as they were stored: a model for each would take ten times as long."""
    fields = _fields(revision_id, shelf)
    columns, fields["summary"]["columns"] = fields["summary"]["columns"], []
    bare = RevisionRecord.model_validate(fields)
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
