from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from aliquot.accounts.dependencies import CurrentUser
from aliquot.db import in_session
from aliquot.experiments.uploads import IMPORT_SLOT, attachment, read_upload
from aliquot.jobs.dependencies import Queue
from aliquot.paging import Paging, paginate
from aliquot.portable.file import ENDING, export_stored, repack
from aliquot.released import service
from aliquot.released.access import OwnModel, UsableModel, find_model, usable_by
from aliquot.released.isolated import run_limited
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail, ModelPage, Sharing
from aliquot.schema import Name
from aliquot.web.dependencies import DbSession

router = APIRouter(prefix="/models", tags=["models"])
_BINARY = "application/octet-stream"


@router.get("")
def list_models(
    session: DbSession,
    user: CurrentUser,
    paging: Paging,
    latest: Annotated[bool, Query(description="Only the newest version of each.")] = False,
) -> ModelPage:
    """Those that you may predict with, newest first."""
    query = select(ReleasedModel).join(ModelSeries).where(usable_by(user))
    if latest:
        other = aliased(ReleasedModel)
        newest = select(func.max(other.version)).where(other.series_id == ReleasedModel.series_id)
        query = query.where(ReleasedModel.version == newest.scalar_subquery())
    newest_first = query.order_by(ReleasedModel.created_at.desc(), ReleasedModel.id)
    return paginate(session, newest_first, paging, partial(service.summarise, user=user))


@router.post("", status_code=201, dependencies=[IMPORT_SLOT])
async def import_model(
    file: UploadFile,
    queue: Queue,
    user: CurrentUser,
    name: Annotated[Name | None, Form(description="By default the one in the file.")] = None,
) -> ModelDetail:
    """Takes in a model's file. It keeps its version, unless you have given out that number."""
    source = await run_in_threadpool(read_upload, file)
    packed = await run_limited(queue.settings, partial(repack, source.content))

    def store(session: Session) -> ModelDetail:
        return service.describe(service.store(session, user, packed, name), user)

    return await run_in_threadpool(in_session, queue.sessions, store)


@router.get("/{model_id}")
def get_model(model: UsableModel, user: CurrentUser) -> ModelDetail:
    """Its card and its versions."""
    return service.describe(model, user)


@router.patch("/{model_id}")
def share_model(
    model: OwnModel, change: Sharing, session: DbSession, user: CurrentUser
) -> ModelDetail:
    """Lets others predict. They get neither the file nor anything of the training samples."""
    service.share(session, model, change)
    return service.describe(model, user)


@router.get(
    "/{model_id}/file", response_class=Response, responses={200: {"content": {_BINARY: {}}}}
)
async def download_model(model_id: str, queue: Queue, user: CurrentUser) -> Response:
    """The model as one file. The header `Aliquot-Training-Rows` says whether it holds any."""

    def read(session: Session) -> tuple[dict[str, str], partial[bytes]]:
        model = find_model(session, user, model_id, write=True)
        headers = attachment(f"{model.name} v{model.version}{ENDING}")
        headers["Aliquot-Training-Rows"] = "true" if model.training_rows else "false"
        return headers, partial(export_stored, model.content, model.name)

    headers, task = await run_in_threadpool(in_session, queue.sessions, read)
    return Response(await run_limited(queue.settings, task), media_type=_BINARY, headers=headers)


@router.delete("/{model_id}", status_code=204)
def delete_model(model: OwnModel, session: DbSession) -> None:
    """This version, with its predictions. Its number is not given again."""
    service.delete(session, model)
