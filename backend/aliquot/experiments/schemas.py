from datetime import datetime
from typing import Any, Literal, Self

from pydantic import model_validator

from aliquot.schema import LongDict, Name, Schema
from aliquot.tables.notes import Note
from aliquot.tables.options import FileLayout, ImportOptions, JoinOptions
from aliquot.tables.output.description import ColumnSummary, TableSummary, TableWindow
from aliquot.tables.photo_schemas import PhotoView
from aliquot.tables.plate_schemas import PlatesView
from aliquot.tables.table import Role

FileUse = Literal["table", "append", "join"]
ExperimentName = Name


class FileRecord(Schema):
    id: str
    filename: str
    size: int
    """In bytes."""
    use: FileUse
    options: JoinOptions | None
    """Null for the files that the experiment began with, which are read by its options."""
    layout: FileLayout
    n_rows: int | None = None
    """How many of the table's rows it gave. Null for plates and for joined files."""


class RevisionRecord(Schema):
    """Stored with each revision."""

    format_version: Literal[2] = 2
    options: ImportOptions
    files: list[FileRecord]
    notes: list[Note]
    summary: TableSummary

    @property
    def column_names(self) -> frozenset[str]:
        """With the names that renamed columns have in their files."""
        pairs = ((column.name, column.former_name) for column in self.summary.columns)
        return frozenset(name for pair in pairs for name in pair if name)

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """It read percentages as stored. Appended files share the first file's scale."""
        if fields.get("format_version") != 1:
            return fields
        scale = {"percent": "stored"}
        files = [
            each | {"options": each["options"] | scale} if each["use"] == "join" else each
            for each in fields["files"]
        ]
        return fields | {"format_version": 2, "options": fields["options"] | scale, "files": files}


class ExperimentSummary(Schema):
    id: str
    name: str
    created_at: datetime
    revision_id: str
    n_rows: int
    n_samples: int
    n_features: int
    owner: str | None
    shared: bool
    can_edit: bool
    credit: str | None
    """Where the data of an example came from."""


class CompactColumns(Schema):
    """`columns` in an eighth of the space, for a table with very many."""

    names: list[str]
    n_distinct: list[int]
    n_missing: list[int]
    others: dict[int, ColumnSummary]
    """By position, the columns that are more than a plain feature."""


class ExperimentDetail(TableSummary, ExperimentSummary):
    compact_columns: CompactColumns | None = None
    revision_number: int
    options: ImportOptions
    files: list[FileRecord]
    notes: list[Note]


class ExperimentChange(Schema):
    """A change of `options` or `roles` reads the files again and makes a revision."""

    name: ExperimentName | None = None
    shared: bool | None = None
    options: ImportOptions | None = None
    """Replaces all the options, but for `percent`, which stays unless it is given."""
    based_on: str | None = None
    """The id of the revision whose options were edited. Only what differs from those is applied, so
    that changes made since are kept."""
    roles: LongDict[Role] | None = None
    """Changes these roles and keeps the other options."""


class ImportPreview(TableSummary):
    """The table as it would be stored."""

    can_import: bool
    """False while a note is an error."""
    notes: list[Note]
    """Errors first, then warnings."""
    layout: FileLayout
    """Of the file that was sent; for a stored experiment, of its first file."""
    head: TableWindow
    """The first 50 rows: every column that is not a feature, and the first 30 features."""
    plates: PlatesView | None
    """Set when the files hold plates."""
    photos: list[PhotoView] = []
    """The grid of each photograph. `plates.photos` has a reduced picture as well."""

    @model_validator(mode="after")
    def _list_photos(self) -> Self:
        shown = self.plates.photos if self.plates else []
        self.photos = [each.model_copy(update={"picture": None}) for each in shown]
        return self


class UploadState(Schema):
    id: str
    """To send as the form field `upload`, in place of `file`."""
    name: str
    """Of the folder or the zip, or else of the first file."""
    n_files: int
    """With zips unpacked, and without hidden files, readme files and licences."""
    n_read: int
    """How many of them a call has parsed so far."""


class FileFormat(Schema):
    name: str
    title: str


class Example(Schema):
    key: str
    name: str
    description: str
    credit: str
    simulated: bool
    suggested_label: str
