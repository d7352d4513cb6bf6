from contextlib import closing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from aliquot.accounts.dependencies import CurrentUser
from aliquot.experiments.uploads import IMPORT_SLOT, FolderRoute, attachment, sent_file
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.errands import Computed
from aliquot.jobs.spool import Spool
from aliquot.paging import Paging, paginate
from aliquot.portable.file import ENDING
from aliquot.released import service
from aliquot.released.access import OwnModel, UsableModel, usable_by
from aliquot.released.computation import exported, imported
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail, ModelPage, Sharing
from aliquot.schema import Name
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(prefix="/models", tags=["models"], route_class=FolderRoute)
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
def import_model(
    file: UploadFile,
    session: DbSession,
    queue: Queue,
    user: CurrentUser,
    name: Annotated[Name | None, Form(description="By default the one in the file.")] = None,
) -> ModelDetail:
    """Takes in a model's file. It keeps its version, unless you have given out that number."""
    with closing(Spool()) as spool:
        new = queue.errands.call(partial(imported, sent_file(file).content), "model", spool)
        return service.describe(service.store(session, user, new, name), user)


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


@router.get("/{model_id}/file", **gives(_BINARY))
def download_model(model: OwnModel) -> Response:
    """The model as one file. The header `Aliquot-Training-Rows` says whether it holds any."""
    headers = attachment(f"{model.name} v{model.version}{ENDING}")
    headers["Aliquot-Training-Rows"] = "true" if model.training_rows else "false"
    return Computed(partial(exported, model.id, model.name), "model", _BINARY, headers)


@router.delete("/{model_id}", status_code=204)
def delete_model(model: OwnModel, session: DbSession) -> None:
    """This version, with its predictions. Its number is not given again."""
    service.delete(session, model)
