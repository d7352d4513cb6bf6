"""Transferring a released model. It shows training samples, so it is for the owner alone."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, File, Form, Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.transfer import (
    FEWEST_STANDARDS,
    MOST_STANDARDS,
    USUAL_STANDARDS,
    SuggestedStandard,
    TransferReport,
    TransferRequest,
)
from aliquot.db import in_session
from aliquot.experiments.uploads import (
    IMPORT_SLOT,
    Files,
    FolderRoute,
    SentOptions,
    attachment,
    parse_options,
    read_upload,
)
from aliquot.jobs.dependencies import Queue
from aliquot.portable.file import Packed
from aliquot.predictions.reading import NewSamples
from aliquot.predictions.transfer_tasks import StoredTraining, run_suggestion, run_transfer
from aliquot.released import service
from aliquot.released.access import find_model, owned_by
from aliquot.released.isolated import run_limited
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail
from aliquot.schema import Name, Schema
from aliquot.tables.combine.folders import unpack
from aliquot.tables.notes import Note
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.csv_file import to_csv

router = APIRouter(prefix="/models/{model_id}/transfers", tags=["models"], route_class=FolderRoute)


class TransferPreview(Schema):
    transfer: TransferReport
    figure: Figure
    notes: list[Note]
    """What the reader assumed about the files."""


class TransferredModel(ModelDetail, TransferPreview):
    pass


def _training(model: ReleasedModel) -> StoredTraining:
    if model.training_table is None:
        return None
    return model.training_table, AnalysisRequest.model_validate(model.training_request)


async def _suggest(
    model_id: str,
    queue: Queue,
    user: CurrentUser,
    count: Annotated[int, Query(ge=FEWEST_STANDARDS, le=MOST_STANDARDS)] = USUAL_STANDARDS,
) -> tuple[str | None, list[SuggestedStandard]]:
    def read(session: Session) -> tuple[str | None, partial[list[SuggestedStandard]]]:
        model = find_model(session, user, model_id, write=True)
        task = partial(run_suggestion, model.content, _training(model), count)
        return service.summarise(model, user).card.label_column, task

    label, task = await run_in_threadpool(in_session, queue.sessions, read)
    return label, await run_limited(queue.settings, task)


Suggestion = Annotated[tuple[str | None, list[SuggestedStandard]], Depends(_suggest)]


@router.get("/standards")
def suggest_standards(suggestion: Suggestion) -> list[SuggestedStandard]:
    """The training samples to measure on the other instrument, most useful first."""
    return suggestion[1]


@router.get(
    "/standards.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def download_standards(suggestion: Suggestion) -> Response:
    label, standards = suggestion
    lines = [("Sample", label), *((each.sample, each.reference) for each in standards)]
    text = to_csv(line[: 2 if label else 1] for line in lines)
    return Response(text, media_type="text/csv", headers=attachment("Standards to measure.csv"))


@dataclass(frozen=True)
class _Worked:
    packed: Packed
    preview: TransferPreview


async def _transfer(
    model_id: str,
    queue: Queue,
    user: CurrentUser,
    files: Files,
    options: SentOptions,
    original: Annotated[
        list[UploadFile] | None, File(description="The standards on the original instrument.")
    ] = None,
    settings: Annotated[
        str | None, Form(description="JSON: `method`, `window`, `penalty`, `keep_suspects`.")
    ] = None,
) -> _Worked:
    request, notes = parse_options(settings, TransferRequest), list[Note]()

    def read(session: Session) -> partial[tuple[Packed, TransferReport, Figure]]:
        model = find_model(session, user, model_id, write=True)
        intake, first = service.intake_of(session, model_id), None
        if original:
            # All parts share one spool, which reading `files` closes.
            sent = unpack([read_upload(each) for each in original])
            first = NewSamples.of(intake, sent, options).accepted().table
        with files.reading() as folder:
            reading = NewSamples.of(intake, folder, options).accepted()
        notes.extend(reading.notes)
        return partial(run_transfer, model.content, _training(model), reading.table, first, request)

    task = await run_in_threadpool(in_session, queue.sessions, read)
    packed, report, figure = await run_limited(queue.settings, task)
    return _Worked(packed, TransferPreview(transfer=report, figure=figure, notes=notes))


Worked = Annotated[_Worked, Depends(_transfer)]


def _unused_name(session: Session, user: User | None, plain: str) -> str:
    """A third instrument's model must not pass for a newer version of the second's."""
    taken = set(session.scalars(select(ModelSeries.name).join(ReleasedModel).where(owned_by(user))))
    names = [plain, *(f"{plain} {number}" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)


@router.post("/preview", dependencies=[IMPORT_SLOT])
def preview_transfer(worked: Worked) -> TransferPreview:
    """What the transfer would give. Nothing is stored."""
    return worked.preview


@router.post("", status_code=201, dependencies=[IMPORT_SLOT])
def transfer_model(
    model_id: str,
    worked: Worked,
    queue: Queue,
    user: CurrentUser,
    name: Annotated[Name | None, Form(description="By default the model's, marked.")] = None,
) -> TransferredModel:
    """A new model, for the instrument that measured the standards in `file`.

    They are matched to training samples by name, or come with reference values.
    """

    def store(session: Session) -> TransferredModel:
        source, training = find_model(session, user, model_id, write=True), None
        if kept := _training(source):
            options = ImportOptions.model_validate(source.training_options)
            training = service.Training(*kept, options)
        called = name or _unused_name(session, user, worked.packed.name)
        model = service.store(session, user, worked.packed, called, training)
        return TransferredModel(**dict(service.describe(model, user)), **dict(worked.preview))

    return in_session(queue.sessions, store)
