from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Response, UploadFile

from aliquot.accounts.dependencies import CurrentUser
from aliquot.experiments import computation, examples, selections, service, staging
from aliquot.experiments.access import ReadableExperiment, ReadableRevision, WritableExperiment
from aliquot.experiments.computation import Drafting
from aliquot.experiments.schemas import (
    Example,
    ExperimentChange,
    ExperimentDetail,
    ExperimentName,
    ExperimentSummary,
    FileFormat,
    ImportPreview,
    UploadState,
)
from aliquot.experiments.sent import Sent, SentFile
from aliquot.experiments.uploads import (
    IMPORT_SLOT,
    Files,
    FolderRoute,
    OptionsField,
    SentOptions,
    attachment,
    parse_options,
    sent_file,
    sent_files,
)
from aliquot.jobs.computation import as_stored
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.errands import Computed, from_table, lane_for_size
from aliquot.jobs.spool import Spool
from aliquot.paging import Page, Paging, paginate
from aliquot.tables.combine.folders import Folder
from aliquot.tables.formats.registry import FORMATS
from aliquot.tables.options import FolderOptions, ImportOptions, JoinOptions
from aliquot.tables.output.csv_file import csv_chunks
from aliquot.tables.output.description import TableWindow, window
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(tags=["experiments"], route_class=FolderRoute)
router.include_router(selections.router)
_ONE = "/experiments/{experiment_id}"

Name = Annotated[
    ExperimentName | None, Form(description="By default the name of the file, folder or zip.")
]
Offset = Annotated[int, Query(ge=0, lt=2**31)]
_CHANGES: dict[str, Any] = {"dependencies": [IMPORT_SLOT], "response_model": ExperimentDetail}


def preview_of(drafting: Drafting) -> Response:
    return Computed(partial(computation.preview, drafting), "files")


@router.post("/experiments", status_code=201, **_CHANGES)
def create_experiment(
    session: DbSession,
    user: CurrentUser,
    files: Files,
    options: SentOptions,
    name: Name = None,
) -> Response:
    """Upload files in the formats of `GET /api/formats`, or zips. `options` is `ImportOptions`.

    `notes` in the answer say what was assumed.
    """
    drafting = partial(computation.uploaded, files.sent(), options)
    return service.describe(user, service.create(session, user, name, drafting), status_code=201)


@router.post("/experiments/preview", response_model=ImportPreview)
def preview_experiment(files: Files, options: SentOptions, name: Name = None) -> Response:
    """The table as it would be read. Nothing is stored.

    A file that an upload would refuse until you decide something has `can_import: false`.
    """
    return preview_of(partial(computation.uploaded, files.sent(), options))


@router.post("/uploads", status_code=201)
async def send_files(queue: Queue, user: CurrentUser, file: list[UploadFile]) -> UploadState:
    """Keeps files for up to an hour, so that previews and the import need not send them again."""
    sent, spool = sent_files(file), Spool()
    try:
        kept = await queue.errands.run(sent.keep_unpacked, "files", spool)
    except BaseException:
        spool.close()
        raise
    return staging.stage(user, kept)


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
    return service.describe(user, experiment, revision, compact)


@router.patch(_ONE, **_CHANGES)
def change_experiment(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, change: ExperimentChange
) -> Response:
    """Rename, share, or read the files with other options. Analyses keep their own revision."""
    return service.describe(user, service.change(session, experiment, change))


@router.post(f"{_ONE}/preview", response_model=ImportPreview)
def preview_options(revision: ReadableRevision, options: ImportOptions) -> Response:
    """The stored files as they would be read with these options."""
    return preview_of(partial(computation.with_options, revision.id, options))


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


@router.get(f"{_ONE}/table.csv", **gives("text/csv"))
def download_table(
    experiment: ReadableExperiment,
    revision: ReadableRevision,
    roles: Annotated[bool, Query(description="Add a row of roles, which an upload obeys.")] = False,
) -> Response:
    """The table as understood: a header, then a row per measurement."""
    headers = attachment(f"{experiment.name}.csv")
    return Computed(*from_table(revision, "long", csv_chunks, roles), "text/csv", headers)


@router.get(f"{_ONE}/files/{{file_id}}", **gives("application/octet-stream"))
def download_file(session: DbSession, experiment: ReadableExperiment, file_id: str) -> Response:
    """An uploaded file, byte for byte."""
    file = service.find_file(session, experiment, file_id)
    content = partial(as_stored, computation.stored_file(file.id))
    lane = lane_for_size(file.size, "long")
    return Computed(content, lane, "application/octet-stream", attachment(file.filename))


@router.delete(f"{_ONE}/files/{{file_id}}", **_CHANGES)
def remove_file(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, file_id: str
) -> Response:
    """Undo a join or an append."""
    return service.describe(user, service.remove_file(session, experiment, file_id))


def _joined(
    experiment: WritableExperiment, file: UploadFile, options: OptionsField = None
) -> Drafting:
    own = parse_options(options, JoinOptions)
    return partial(computation.joined, experiment.revision.id, sent_file(file), own)


def _appended(
    experiment: WritableExperiment, files: Files, options: OptionsField = None
) -> Drafting:
    sent, own = files.sent(), parse_options(options, FolderOptions)
    return partial(computation.appended, experiment.revision.id, sent, own)


Joined = Annotated[Drafting, Depends(_joined)]
Appended = Annotated[Drafting, Depends(_appended)]


@router.post(f"{_ONE}/join", **_CHANGES)
def join_file(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, draft: Joined
) -> Response:
    """Add labels or reference values, matched by sample. `options` is `JoinOptions`.

    `notes` in the answer list the samples that did not match.
    """
    return service.describe(user, service.revise(session, experiment, draft))


@router.post(f"{_ONE}/join/preview", response_model=ImportPreview)
def preview_join(draft: Joined) -> Response:
    return preview_of(draft)


@router.post(f"{_ONE}/append", **_CHANGES)
def append_files(
    session: DbSession, user: CurrentUser, experiment: WritableExperiment, draft: Appended
) -> Response:
    """Add the rows of files with the same features. `options` is `FolderOptions`."""
    return service.describe(user, service.revise(session, experiment, draft))


@router.post(f"{_ONE}/append/preview", response_model=ImportPreview)
def preview_append(draft: Appended) -> Response:
    return preview_of(draft)


@router.get("/formats")
def list_formats() -> list[FileFormat]:
    """What can be uploaded. A file's format is told from its content."""
    return [FileFormat(name=each.name, title=each.title) for each in FORMATS]


@router.get("/examples")
def list_examples() -> list[Example]:
    return examples.catalog()


@router.post("/examples/{key}", status_code=201, **_CHANGES)
def create_example(session: DbSession, user: CurrentUser, key: str) -> Response:
    """Make an experiment of your own from an example."""
    example, sources, options = examples.load(key)
    files = [SentFile(each.filename, each.content) for each in sources]
    drafting = partial(computation.uploaded, Sent(files, Folder(key, [], False)), options)
    made = service.create(session, user, example.name, drafting, example.credit)
    return service.describe(user, made, status_code=201)
