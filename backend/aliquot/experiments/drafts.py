"""A revision in the making: some files and options, read but not yet stored."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.experiments.models import Revision, SourceFile
from aliquot.experiments.schemas import FileRecord, FileUse, ImportPreview, RevisionRecord
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.notes import Note
from aliquot.tables.options import FileLayout, FileOptions, ImportOptions, JoinOptions
from aliquot.tables.output.description import window
from aliquot.tables.reader import Reading, read_table

_PREVIEW_ROWS = 50
_PREVIEW_FEATURES = 30
_PREVIEW_ANNOTATIONS = 200
_KEPT = ["sheet", "encoding", "delimiter", "orientation", "skip_rows", "header_rows"]
_Options = TypeVar("_Options", bound=FileOptions)
_READING_ORDER: list[FileUse] = ["table", "append", "join"]


def _stored(session: Session, file: FileRecord) -> Source:
    query = select(SourceFile.content).where(SourceFile.id == file.id)
    return Source(file.filename, session.scalar(query) or b"")


@cached(LRUCache(256), key=lambda session, revision_id: revision_id, lock=threading.Lock())
def inherited_options(session: Session, revision_id: str) -> ImportOptions:
    """A revision's options, with the scale, the pivot and the names that new samples follow."""
    record = RevisionRecord.model_validate(session.get_one(Revision, revision_id).record)
    options, first = record.options, record.files[0]
    scale = first.layout.percent
    if options.percent == "stored" and not scale:  # A record of format 1 does not say.
        scale = open_file(_stored(session, first), options).layout.percent
    rename = {each.former_name: each.name for each in record.summary.columns if each.former_name}
    found = {"percent": scale or options.percent, "pivot": first.layout.pivot, "rename": rename}
    return options.model_copy(update=found)


@dataclass(frozen=True)
class DraftFile:
    source: Source
    use: FileUse
    options: JoinOptions = field(default_factory=JoinOptions)
    id: str = field(default_factory=new_id)
    is_stored: bool = False
    kept: Mapping[str, object] = field(default_factory=dict)
    """The layout that it was stored with, which holds whatever today's guess would be."""

    def differs(self, layout: FileLayout) -> bool:
        return any(getattr(layout, name) != value for name, value in self.kept.items())

    def pinned(self, options: _Options, fields: Sequence[str]) -> _Options:
        kept = {name: self.kept[name] for name in fields if name in self.kept}
        return options.model_copy(update=kept) if kept else options


@dataclass(frozen=True)
class Draft:
    options: ImportOptions
    files: list[DraftFile]
    """In the order in which they are read."""
    settled: frozenset[str] = frozenset()
    """The columns that were proposed as features when it was stored."""

    @classmethod
    def of_upload(cls, sources: list[Source], options: ImportOptions) -> "Draft":
        alike = JoinOptions(**options.model_dump(include=set(FileOptions.model_fields)))
        further = [DraftFile(source, "append", alike) for source in sources[1:]]
        return cls(options, [DraftFile(sources[0], "table"), *further])

    @classmethod
    def of_revision(cls, session: Session, revision: Revision) -> "Draft":
        record = RevisionRecord.model_validate(revision.record)
        files = []
        for each in record.files:
            options = each.options or JoinOptions()
            kept = {} if each.layout.measured else each.layout.model_dump(include=set(_KEPT))
            files.append(DraftFile(_stored(session, each), each.use, options, each.id, True, kept))
        settled = frozenset(
            column.former_name or column.name
            for column in record.summary.columns
            if column.role == "feature"
            and not {column.name, column.former_name} & record.options.roles.keys()
        )
        return cls(record.options, files, settled)

    def with_options(self, options: ImportOptions) -> "Draft":
        """Values change a hundredfold only when that is asked for."""
        scale = options.percent or self.options.percent
        draft = replace(self, options=options.model_copy(update={"percent": scale}))
        first, fields = self.files[0], [*_KEPT, "pivot"]
        changed = [name for name in fields if getattr(options, name) != getattr(self.options, name)]
        if not changed:
            return draft
        # What was worked out from a field goes when the user changes that field.
        standing = fields[: min(fields.index(changed[0]), fields.index("orientation"))]
        kept = {name: value for name, value in first.kept.items() if name in standing}
        files = [replace(first, kept=kept), *self.files[1:]]
        return replace(draft, files=files, settled=frozenset())

    def with_files(self, sources: list[Source], use: FileUse, options: FileOptions) -> "Draft":
        own = JoinOptions(**options.model_dump())
        files = [*self.files, *(DraftFile(source, use, own) for source in sources)]
        return replace(self, files=sorted(files, key=lambda each: _READING_ORDER.index(each.use)))

    @cached_property
    def reading(self) -> Reading:
        """A stored layout is imposed only if it is not found again, so that its notes stay."""
        if any(each.kept for each in self.files):
            for fields in [], _KEPT[: _KEPT.index("skip_rows")]:
                with suppress(InputError):
                    reading = self._read_keeping(fields)
                    if not any(map(DraftFile.differs, self.files, reading.layouts)):
                        return reading
        return self._read_keeping(_KEPT)

    def _read_keeping(self, fields: Sequence[str]) -> Reading:
        first = self.files[0]
        appended, joined = (
            [(f.source, f.pinned(f.options, fields)) for f in self.files if f.use == use]
            for use in ("append", "join")
        )
        options = first.pinned(self.options, fields)
        return read_table(first.source, options, appended, joined, self.settled)

    def record(self) -> RevisionRecord:
        files = [
            FileRecord(
                id=each.id,
                filename=each.source.filename,
                size=len(each.source.content),
                use=each.use,
                options=None if each.use == "table" else each.options,
                layout=layout,
            )
            for each, layout in zip(self.files, self.reading.layouts, strict=True)
        ]
        notes, summary = self._notes([0]), self.reading.summary()
        return RevisionRecord(options=self.options, files=files, notes=notes, summary=summary)

    def preview(self) -> ImportPreview:
        sent = [position for position, each in enumerate(self.files) if not each.is_stored] or [0]
        table = self.reading.table
        shown = {
            *list(table.annotations)[:_PREVIEW_ANNOTATIONS],
            *table.feature_names[:_PREVIEW_FEATURES],
        }
        narrowed = replace(
            table, column_names=[name for name in table.column_names if name in shown]
        )
        head = window(narrowed, slice(0, _PREVIEW_ROWS), slice(0, None))
        head.n_columns = len(table.column_names)
        return ImportPreview(
            **dict(self.reading.summary()),
            can_import=not self.reading.errors,
            notes=self._notes(sent),
            layout=self.reading.layouts[sent[0]],
            head=head,
            plates=table.plates,
        )

    def _notes(self, sent: list[int]) -> list[Note]:
        """A fix changes the options that were sent, so it is kept only where those apply."""
        allowed = (ImportOptions if 0 in sent else JoinOptions).model_fields.keys()
        return [
            note.model_copy(
                update={
                    "fixes": [
                        fix
                        for fix in note.fixes
                        if (note.file or 0) in sent and fix.options.keys() <= allowed
                    ]
                }
            )
            for note in self.reading.notes
        ]
