"""A revision in the making: some files and options, read but not yet stored."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from aliquot.errors import InputError
from aliquot.experiments.schemas import FileRecord, FileUse, ImportPreview, RevisionRecord
from aliquot.experiments.stored_shape import StoredShape
from aliquot.tables.combine.file_notes import by_level
from aliquot.tables.combine.sorting import Sorted, sort_files
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.samples import requested_sample
from aliquot.tables.limits import MOST_REFUSALS
from aliquot.tables.notes import Note, OptionFix, info, warning
from aliquot.tables.options import (
    FileLayout,
    FileOptions,
    FolderOptions,
    ImportOptions,
    JoinOptions,
)
from aliquot.tables.output.description import window
from aliquot.tables.reader import Reading, read_table

_PREVIEW_ROWS = 50
_PREVIEW_FEATURES = 30
_PREVIEW_ANNOTATIONS = 200
_KEPT = ["sheet", "encoding", "delimiter", "orientation", "skip_rows", "header_rows"]
_RESHAPING = ["decimal", "hidden", "keep_summary_rows", "photo", "trace"]
"""Options that ask for other rows or columns within the same layout."""
_AS_STORED = (
    "Rows that a new import leaves out, as statistics of the others, stay as they were stored. "
    "To leave them out, import the file again."
)
_Options = TypeVar("_Options", bound=FileOptions)
_READING_ORDER: list[FileUse] = ["table", "append", "join"]


@dataclass(frozen=True)
class DraftFile:
    source: Source
    use: FileUse
    options: JoinOptions | None = None
    """None for the files that the experiment began with, which are read by its options."""
    id: str = field(default_factory=partial(secrets.token_hex, 8))
    is_stored: bool = False
    kept: Mapping[str, object] = field(default_factory=dict)
    """The layout that it was stored with, which holds whatever today's guess would be."""
    keeps_summaries: bool = False
    """It was stored with rows that today's guess takes for statistics of the others."""

    def differs(self, layout: FileLayout) -> bool:
        return any(getattr(layout, name) != value for name, value in self.kept.items())

    def pinned(self, options: _Options, fields: Sequence[str]) -> _Options:
        kept = {name: self.kept[name] for name in fields if name in self.kept}
        kept |= {"keep_summary_rows": True} if self.keeps_summaries else {}
        return options.model_copy(update=kept) if kept else options


def _grouping(options: ImportOptions) -> object:
    return (
        requested_sample(options),
        options.sample_column,
        options.group_replicates,
        options.derived,
    )


def draft_files(found: Sorted, own: JoinOptions | None) -> list[DraftFile]:
    files = [DraftFile(source, "append", own) for source in found.measurements]
    if own is None:
        files[0] = replace(files[0], use="table")
    return files + [DraftFile(source, "join", options) for source, options in found.references]


@dataclass(frozen=True)
class Draft:
    options: ImportOptions
    files: list[DraftFile]
    """In the order in which they are read."""
    shape: StoredShape = field(default_factory=StoredShape)
    sent: FileOptions | None = None
    """The options that came with the new files, if those are added to a stored experiment."""
    remarks: Sequence[Note] = ()
    """About files that were sent and are not among `files`."""
    former_columns: frozenset[str] = frozenset()
    """Those of the revision that it was made from, by any of their names."""
    former_plates: frozenset[str] = frozenset()
    """Likewise the plates that its series name."""
    name: str = ""
    """Of what was sent."""

    @classmethod
    def of_upload(cls, sources: list[Source], options: ImportOptions) -> "Draft":
        found = sort_files(sources, options)
        return cls(options, draft_files(found, None), remarks=found.notes)

    @classmethod
    def of_revision(cls, record: RevisionRecord, sources: Sequence[Source]) -> "Draft":
        files = []
        for each, source in zip(record.files, sources, strict=True):
            is_stated = each.layout.measured or each.layout.plates
            kept = {} if is_stated else each.layout.model_dump(include=set(_KEPT))
            files.append(DraftFile(source, each.use, each.options, each.id, True, kept))
        series = (record.options.plate and record.options.plate.series) or []
        return cls(
            record.options,
            files,
            StoredShape.of(record),
            former_columns=record.column_names,
            former_plates=frozenset(name for each in series for name in each),
        )

    def with_options(self, options: ImportOptions) -> "Draft":
        """Values change a hundredfold only when that is asked for."""
        scale = options.percent or self.options.percent
        draft = replace(self, options=options.model_copy(update={"percent": scale}))
        if options.skip_files:
            draft = draft.without(
                {f.id for f in self.files if f.source.filename in options.skip_files}
            )
        if _grouping(options) != _grouping(self.options):
            draft = replace(draft, shape=self.shape.regrouped())
        if any(getattr(options, name) != getattr(self.options, name) for name in _RESHAPING):
            draft = replace(draft, shape=StoredShape(self.shape.features))
        fields = [*_KEPT, "pivot"]
        changed = [name for name in fields if getattr(options, name) != getattr(self.options, name)]
        if not changed:
            return draft
        # What was worked out from a field goes when the user changes that field.
        standing = fields[: min(fields.index(changed[0]), fields.index("orientation"))]
        files = [
            f if f.options else replace(f, kept={n: v for n, v in f.kept.items() if n in standing})
            for f in draft.files
        ]
        return replace(draft, files=files, shape=StoredShape())

    def with_joined(self, source: Source, options: JoinOptions) -> "Draft":
        return replace(self, files=[*self.files, DraftFile(source, "join", options)], sent=options)

    def with_appended(
        self, sources: list[Source], options: FolderOptions, features: Sequence[str]
    ) -> "Draft":
        found = sort_files(sources, options, features)
        own = JoinOptions(**options.model_dump(include=set(FileOptions.model_fields)))
        files = [*self.files, *draft_files(found, own)]
        files.sort(key=lambda each: _READING_ORDER.index(each.use))
        return replace(self, files=files, sent=options, remarks=found.notes)

    def without(self, file_ids: Collection[str]) -> "Draft":
        """The first file can go only if another came with it, which then takes its place."""
        files = [each for each in self.files if each.id not in file_ids]
        if not files or files[0].options:
            raise InputError("The first file cannot be removed. Delete the experiment instead.")
        return replace(self, files=[replace(files[0], use="table"), *files[1:]])

    @cached_property
    def reading(self) -> Reading:
        """With the rows and features that were stored, or else with a warning."""
        reading, file_ids = self._in_stored_layout(), [each.id for each in self.files]
        if other := set[str]().union(*self.shape.other_rows(file_ids, reading)):
            files = [replace(each, keeps_summaries=each.id in other) for each in self.files]
            with suppress(InputError):
                whole = replace(self, files=files)._in_stored_layout()
                if not self.shape.other_rows(file_ids, whole):
                    reading = replace(whole, notes=[*whole.notes, info("as_stored", _AS_STORED)])
        if not (found := self.shape.differences(file_ids, reading)):
            return reading
        message = (
            f"This release reads the stored files otherwise, and finds {' and '.join(found)}. "
            "Analyses keep the table that they ran on."
        )
        return replace(reading, notes=by_level([warning("read_afresh", message), *reading.notes]))

    def _in_stored_layout(self) -> Reading:
        """A stored layout is imposed only if it is not found again, so that its notes stay."""
        others = []
        if any(each.kept for each in self.files):
            for fields in [], _KEPT[: _KEPT.index("skip_rows")]:
                with suppress(InputError):
                    others.append(self._read_keeping(fields))
                    if not any(map(DraftFile.differs, self.files, others[-1].layouts)):
                        return others[-1]
        try:
            return self._read_keeping(_KEPT)
        except InputError:
            # An instrument's export that was stored as a plain table, and is none.
            if not others or not others[0].layouts[0].measured or others[0].errors:
                raise
            return others[0]

    def _read_keeping(self, fields: Sequence[str]) -> Reading:
        first = self.files[0]
        appended = [
            (f.source, f.pinned(f.options or self.options, fields))
            for f in self.files
            if f.use == "append"
        ]
        joined = [
            (f.source, f.pinned(f.options, fields))
            for f in self.files
            if f.use == "join" and f.options
        ]
        options = first.pinned(self.options, fields)
        roles = self.shape.features, self.shape.set_aside
        reading = read_table(first.source, options, appended, joined, *roles)
        new = [n for n, f in enumerate(self.files) if f.use == "append" and not f.is_stored]
        if self.sent and new and reading.unread.keys() >= set(new):
            raise InputError.of([reading.unread[n] for n in new[:MOST_REFUSALS]])
        return reading

    def record(self) -> RevisionRecord:
        sizes = iter(self.reading.rows_per_file)
        files = [
            FileRecord(
                id=each.id,
                filename=each.source.filename,
                size=len(each.source.content),
                use=each.use,
                options=each.options,
                layout=layout,
                n_rows=next(sizes, None),
            )
            for each, layout in zip(self.files, self.reading.layouts, strict=True)
        ]
        options = self.options.model_copy(update={"skip_files": [], "joins": {}})
        stored = [replace(each, is_stored=True) for each in self.files]
        remarks = [note.model_copy(update={"fixes": []}) for note in self.remarks]
        notes = Draft(options, stored).offered(self.reading.notes) + remarks
        summary = self.reading.summary()
        return RevisionRecord(options=options, files=files, notes=notes, summary=summary)

    def preview(self) -> ImportPreview:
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
            notes=[*self.offered(self.reading.notes), *self.remarks],
            layout=self.reading.layouts[min(self._governed)],
            head=head,
            plates=table.plates,
        )

    @cached_property
    def _governed(self) -> dict[int, DraftFile]:
        """The files to which the options that were sent apply."""
        return {
            position: each
            for position, each in enumerate(self.files)
            if not each.is_stored or (self.sent is None and each.options is None)
        }

    def offered(self, notes: Sequence[Note]) -> list[Note]:
        """A fix changes the options that were sent, so it is kept only where those apply."""
        return [
            note.model_copy(
                update={"fixes": [*filter(None, (self._as_sent(fix, note) for fix in note.fixes))]}
            )
            for note in notes
        ]

    def _as_sent(self, fix: OptionFix, note: Note) -> OptionFix | None:
        sent = self.sent or self.options
        file = self._governed.get(note.file or 0) or self._governed.get(note.last_file or 0)
        changes: dict[str, Any] = dict(fix.options)
        if file and isinstance(sent, FolderOptions):
            if "skip_files" in changes:
                names = {each.source.filename for each in self._governed.values()}
                if names.isdisjoint(changes["skip_files"]) or names <= set(changes["skip_files"]):
                    return None
                changes["skip_files"] = [*sent.skip_files, *changes["skip_files"]]
            elif file.use == "join" and file.options:
                if not changes.keys() <= JoinOptions.model_fields.keys():
                    return None
                joins = sent.joins | {file.source.filename: file.options.model_copy(update=changes)}
                changes = {
                    "joins": {n: o.model_dump(exclude_defaults=True) for n, o in joins.items()}
                }
        is_allowed = file and changes.keys() <= type(sent).model_fields.keys()
        return OptionFix(label=fix.label, options=changes) if is_allowed else None
