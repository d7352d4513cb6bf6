"""Transferring a released model. It shows training samples, so it is for the owner alone."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, File, Form, Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.chemometrics.schemas.transfer import (
    FEWEST_STANDARDS,
    MOST_STANDARDS,
    USUAL_STANDARDS,
    SuggestedStandard,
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
    sent_files,
)
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.spool import Spool
from aliquot.predictions.reading import SentSamples
from aliquot.predictions.transfer_tasks import Original, TransferPreview
from aliquot.released import service
from aliquot.released.access import OwnModel, find_model, owned_by
from aliquot.released.computation import NewModel, model_intake
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail
from aliquot.schema import Name
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.csv_file import to_csv
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(prefix="/models/{model_id}/transfers", tags=["models"], route_class=FolderRoute)


class TransferredModel(ModelDetail, TransferPreview):
    pass


def _original(model: ReleasedModel) -> Original:
    options = model.training_options
    return Original(model.id, None if options is None else ImportOptions.model_validate(options))


async def _suggest(
    model_id: str,
    queue: Queue,
    user: CurrentUser,
    count: Annotated[int, Query(ge=FEWEST_STANDARDS, le=MOST_STANDARDS)] = USUAL_STANDARDS,
) -> tuple[str | None, list[SuggestedStandard]]:
    def read(session: Session) -> tuple[str | None, Original]:
        model = find_model(session, user, model_id, write=True)
        return service.summarise(model, user).card.label_column, _original(model)

    label, original = await run_in_threadpool(in_session, queue.sessions, read)
    return label, await queue.errands.run(partial(original.suggest, count), "model")


Suggestion = Annotated[tuple[str | None, list[SuggestedStandard]], Depends(_suggest)]


@router.get("/standards")
def suggest_standards(suggestion: Suggestion) -> list[SuggestedStandard]:
    """The training samples to measure on the other instrument, most useful first."""
    return suggestion[1]


@router.get("/standards.csv", **gives("text/csv"))
def download_standards(suggestion: Suggestion) -> Response:
    label, standards = suggestion
    lines = [("Sample", label), *((each.sample, each.reference) for each in standards)]
    text = to_csv(line[: 2 if label else 1] for line in lines)
    return Response(text, media_type="text/csv", headers=attachment("Standards to measure.csv"))


def _transfer(
    model: OwnModel,
    queue: Queue,
    files: Files,
    options: SentOptions,
    original: Annotated[
        list[UploadFile] | None, File(description="The standards on the original instrument.")
    ] = None,
    settings: Annotated[
        str | None, Form(description="JSON: `method`, `window`, `penalty`, `keep_suspects`.")
    ] = None,
) -> Iterator[tuple[NewModel, TransferPreview]]:
    request, intake = parse_options(settings, TransferRequest), partial(model_intake, model.id)
    old = SentSamples(intake, sent_files(original), options) if original else None
    new = SentSamples(intake, files.sent(), options)
    with closing(Spool()) as spool:
        task = partial(_original(model).transfer, new, old, request)
        yield queue.errands.call(task, "model", spool)


Worked = Annotated[tuple[NewModel, TransferPreview], Depends(_transfer, scope="function")]


def _unused_name(session: Session, user: User | None, plain: str) -> str:
    """A third instrument's model must not pass for a newer version of the second's."""
    taken = set(session.scalars(select(ModelSeries.name).join(ReleasedModel).where(owned_by(user))))
    names = [plain, *(f"{plain} {number}" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)


@router.post("/preview", dependencies=[IMPORT_SLOT])
def preview_transfer(worked: Worked) -> TransferPreview:
    """What the transfer would give. Nothing is stored."""
    return worked[1]


@router.post("", status_code=201, dependencies=[IMPORT_SLOT])
def transfer_model(
    worked: Worked,
    session: DbSession,
    user: CurrentUser,
    name: Annotated[Name | None, Form(description="By default the model's, marked.")] = None,
) -> TransferredModel:
    """A new model, for the instrument that measured the standards in `file`.

    They are matched to training samples by name, or come with reference values.
    """
    new, preview = worked
    model = service.store(session, user, new, name or _unused_name(session, user, new.about.name))
    return TransferredModel(**dict(service.describe(model, user)), **dict(preview))
