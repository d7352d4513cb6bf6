"""Predicting with a released model."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.db import in_session
from aliquot.experiments.routes import preview_of
from aliquot.experiments.schemas import ImportPreview
from aliquot.experiments.uploads import Files, FolderRoute, SentOptions, import_slots
from aliquot.jobs.dependencies import Queue, Wait
from aliquot.paging import Paging, paginate
from aliquot.predictions import service
from aliquot.predictions.access import find_prediction
from aliquot.predictions.models import PredictionRun
from aliquot.predictions.reading import SentSamples
from aliquot.predictions.schemas import (
    PredictionDetail,
    PredictionName,
    PredictionPage,
    PredictionSummary,
)
from aliquot.released.access import UsableModel, find_model, owns
from aliquot.released.computation import model_intake
from aliquot.web.dependencies import DbSession

router = APIRouter(
    prefix="/models/{model_id}/predictions", tags=["models"], route_class=FolderRoute
)


@router.post("", status_code=202, response_model=PredictionDetail)
async def submit_model_prediction(
    model_id: str,
    queue: Queue,
    user: CurrentUser,
    request: Request,
    files: Files,
    options: SentOptions,
    name: PredictionName = None,
    skip_unreadable: Annotated[
        bool, Form(description="Leave out, with a note, the files that cannot be read.")
    ] = False,
    wait: Wait = 0,
) -> Response:
    """As an analysis's predictions. With `wait`, the answer holds the result."""

    def submit(session: Session) -> PredictionRun:
        model = find_model(session, user, model_id)
        new = SentSamples(partial(model_intake, model_id), files.sent(), options, skip_unreadable)
        return service.submit(session, queue, user, model, new, name)

    # Waiting for the result takes up neither a place among the imports nor a connection.
    async with import_slots(request):
        prediction = await run_in_threadpool(in_session, queue.sessions, submit)
    read = partial(find_prediction, user=user, prediction_id=prediction.id)
    prediction = await queue.waiters.read_when_ended(prediction.id, wait, read)
    response = await service.respond(queue, prediction)
    response.status_code = 202
    return response


@router.post("/preview", response_model=ImportPreview)
def preview_model_prediction(model: UsableModel, files: Files, options: SentOptions) -> Response:
    """The new samples as they would be read. Nothing is stored."""
    return preview_of(SentSamples(partial(model_intake, model.id), files.sent(), options).draft)


@router.get("")
def list_model_predictions(
    model: UsableModel, session: DbSession, user: CurrentUser, paging: Paging
) -> PredictionPage:
    """Newest first. The owner gets everyone's; others get their own."""
    predictions = select(PredictionRun).filter_by(model_id=model.id)
    if user and not owns(user, model):
        predictions = predictions.filter_by(user_id=user.id)
    newest_first = predictions.order_by(PredictionRun.created_at.desc(), PredictionRun.id)
    return paginate(session, newest_first, paging, PredictionSummary.model_validate)
