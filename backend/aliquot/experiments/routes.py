from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Response, UploadFile

from aliquot.accounts.dependencies import CurrentUser
from aliquot.experiments import examples, selections, service, staging
from aliquot.experiments.access import ReadableExperiment, ReadableRevision, WritableExperiment
from aliquot.experiments.drafts import Draft
from aliquot.experiments.models import Experiment
from aliquot.experiments.schemas import (
    Example,
    ExperimentChange,
    ExperimentDetail,
    ExperimentName,
    ExperimentSummary,
    FileFormat,
    ImportPreview,
    RevisionRecord,
    UploadState,
)
from aliquot.experiments.stale import without_stale_options
from aliquot.experiments.uploads import (
    IMPORT_SLOT,
    Files,
    FolderRoute,
    OptionsField,
    SentOptions,
    attachment,
    parse_options,
    read_upload,
    read_uploads,
)
from aliquot.jobs.computation import Stored, as_stored
from aliquot.jobs.errands import Computed, from_table, lane_for_size
from aliquot.paging import Page, Paging, paginate
from aliquot.tables.combine.folders import Folder
from aliquot.tables.formats.registry import FORMATS
from aliquot.tables.options import FolderOptions, ImportOptions, JoinOptions
from aliquot.tables.output.csv_file import csv_chunks
from aliquot.tables.output.description import TableWindow, window
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["experiments"], route_class=FolderRoute)
router.include_router(selections.router)
_ONE = "/experiments/{experiment_id}"
_READS_FILES = [IMPORT_SLOT]

Name = Annotated[
    ExperimentName | None, Form(description="By default the name of the file, folder or zip.")
]
Offset = Annotated[int, Query(ge=0, lt=2**31)]


@router.post("/experiments", status_code=201, dependencies=_READS_FILES)
def create_experiment(
    session: DbSession,
    user: CurrentUser,
    files: Files,
    options: SentOptions,
    name: Name = None,
) -> ExperimentDetail:
    """Upload files in the formats of `GET /api/formats`, or zips. `options` is `ImportOptions`.

    `notes` in the answer say what was assumed.
    """
    with files.reading() as folder:
        draft = Draft.of_upload(folder.files, options)
        return service.describe(user, service.create(session, user, name or folder.name, draft))


@router.post("/experiments/preview", dependencies=_READS_FILES)
def preview_experiment(files: Files, options: SentOptions, name: Name = None) -> ImportPreview:
    """The table as it would be read. Nothing is stored.

    A file that an upload would refuse until you decide something has `can_import: false`.
    """
    with files.reading() as folder:
        return Draft.of_upload(folder.files, options).preview()


@router.post("/uploads", status_code=201, dependencies=_READS_FILES)
def send_files(user: CurrentUser, file: list[UploadFile]) -> UploadState:
    """Keeps files for up to an hour, so that previews and the import need not send them again."""
    return staging.stage(user, read_uploads(file))


@router.get("/uploads/{upload_id}")
def get_upload(user: CurrentUser, upload_id: str) -> UploadState:
    return staging.find(user, upload_id).state


@router.delete("/uploads/{upload_id}", status_code=204)
def discard_upload(user: CurrentUser, upload_id: str) -> None:
    """Also stops a call that is parsing its files."""
    staging.discard(user, upload_id)


@router.get("/experiments")
def list_experiments(
    session: DbSession,
    user: CurrentUser,
    paging: Paging,
    q: Annotated[str, Query(max_length=200, description="Part of a name.")] = "",
) -> Page[ExperimentSummary]:
    """Your own experiments and those shared with the lab, newest first."""
    return paginate(session, service.search(user, q), paging, partial(service.summarise, user))


@router.get(_ONE, response_model=ExperimentDetail)
def get_experiment(
    user: CurrentUser,
    experiment: ReadableExperiment,
    revision: ReadableRevision,
    compact: Annotated[bool, Query(description="`compact_columns` in place of `columns`.")] = False,
) -> Response:
    return Response(
        service.describe_as_json(user, experiment, revision, compact), media_type="application/json"
    )


@router.patch(_ONE, dependencies=_READS_FILES)
def change_experiment(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, change: ExperimentChange
) -> ExperimentDetail:
    """Rename, share, or read the files with other options. Analyses keep their own revision."""
    return service.describe(user, service.change(session, experiment, change))


@router.post(f"{_ONE}/preview", dependencies=_READS_FILES)
def preview_options(
    session: DbSession, revision: ReadableRevision, options: ImportOptions
) -> ImportPreview:
    """The stored files as they would be read with these options."""
    draft = Draft.of_revision(session, revision).with_options(options)
    return without_stale_options(draft).preview()


@router.delete(_ONE, status_code=204)
def delete_experiment(session: DbSession, experiment: WritableExperiment) -> None:
    """Also deletes its files and analyses."""
    service.remove(session, experiment)


@router.get(f"{_ONE}/table", response_model=TableWindow)
def get_table_window(
    revision: ReadableRevision,
    row_offset: Offset = 0,
    row_limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    column_offset: Offset = 0,
    column_limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    rows = slice(row_offset, row_offset + row_limit)
    columns = slice(column_offset, column_offset + column_limit)
    return Computed(*from_table(revision, "brief", window, rows, columns))


@router.get(
    f"{_ONE}/table.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
def download_table(
    experiment: ReadableExperiment,
    revision: ReadableRevision,
    roles: Annotated[bool, Query(description="Add a row of roles, which an upload obeys.")] = False,
) -> Response:
    """The table as understood: a header, then a row per measurement."""
    headers = attachment(f"{experiment.name}.csv")
    return Computed(*from_table(revision, "long", csv_chunks, roles), "text/csv", headers)


@router.get(
    f"{_ONE}/files/{{file_id}}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
def download_file(session: DbSession, experiment: ReadableExperiment, file_id: str) -> Response:
    """An uploaded file, byte for byte."""
    file = service.find_file(session, experiment, file_id)
    content = partial(as_stored, Stored(file.__tablename__, file.id, "content"))
    lane = lane_for_size(file.size, "long")
    return Computed(content, lane, "application/octet-stream", attachment(file.filename))


@router.delete(f"{_ONE}/files/{{file_id}}", dependencies=_READS_FILES)
def remove_file(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, file_id: str
) -> ExperimentDetail:
    """Undo a join or an append."""
    return service.describe(user, service.remove_file(session, experiment, file_id))


def _joined(
    session: DbSession,
    experiment: WritableExperiment,
    file: UploadFile,
    options: OptionsField = None,
) -> Draft:
    own = parse_options(options, JoinOptions)
    return Draft.of_revision(session, experiment.revision).with_joined(read_upload(file), own)


def _appended(
    session: DbSession, experiment: Experiment, folder: Folder, text: str | None
) -> Draft:
    columns = RevisionRecord.model_validate(experiment.revision.record).summary.columns
    features = [each.former_name or each.name for each in columns if each.role == "feature"]
    draft = Draft.of_revision(session, experiment.revision)
    return draft.with_appended(folder.files, parse_options(text, FolderOptions), features)


Joined = Annotated[Draft, Depends(_joined)]


@router.post(f"{_ONE}/join", dependencies=_READS_FILES)
def join_file(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, draft: Joined
) -> ExperimentDetail:
    """Add labels or reference values, matched by sample. `options` is `JoinOptions`.

    `notes` in the answer list the samples that did not match.
    """
    return service.describe(user, service.revise(session, experiment, draft))


@router.post(f"{_ONE}/join/preview", dependencies=_READS_FILES)
def preview_join(draft: Joined) -> ImportPreview:
    return draft.preview()


@router.post(f"{_ONE}/append", dependencies=_READS_FILES)
def append_files(
    session: DbSession,
    user: CurrentUser,
    experiment: WritableExperiment,
    files: Files,
    options: OptionsField = None,
) -> ExperimentDetail:
    """Add the rows of files with the same features. `options` is `FolderOptions`."""
    with files.reading() as folder:
        draft = _appended(session, experiment, folder, options)
        return service.describe(user, service.revise(session, experiment, draft))


@router.post(f"{_ONE}/append/preview", dependencies=_READS_FILES)
def preview_append(
    session: DbSession, experiment: WritableExperiment, files: Files, options: OptionsField = None
) -> ImportPreview:
    with files.reading() as folder:
        return _appended(session, experiment, folder, options).preview()


@router.get("/formats")
def list_formats() -> list[FileFormat]:
    """What can be uploaded. A file's format is told from its content."""
    return [FileFormat(name=each.name, title=each.title) for each in FORMATS]


@router.get("/examples")
def list_examples() -> list[Example]:
    return examples.catalog()


@router.post("/examples/{key}", status_code=201, dependencies=_READS_FILES)
def create_example(session: DbSession, user: CurrentUser, key: str) -> ExperimentDetail:
    """Make an experiment of your own from an example."""
    example, sources, options = examples.load(key)
    draft = Draft.of_upload(sources, options)
    return service.describe(
        user, service.create(session, user, example.name, draft, example.credit)
    )
