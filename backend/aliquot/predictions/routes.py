import re
from functools import partial

from fastapi import APIRouter, HTTPException, Response
from sqlalchemy import select

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import ReadableAnalysis, WritableAnalysis, require_model
from aliquot.experiments.routes import preview_of
from aliquot.experiments.schemas import ImportPreview
from aliquot.experiments.uploads import (
    IMPORT_SLOT,
    Files,
    FolderRoute,
    SentOptions,
    attachment,
)
from aliquot.jobs.dependencies import Queue, Wait
from aliquot.jobs.errands import Computed, lane_for_size
from aliquot.jobs.pieces import measure
from aliquot.jobs.results import Abridge, stored_result
from aliquot.paging import Page, Paging, paginate
from aliquot.portable.export import Level
from aliquot.predictions import service
from aliquot.predictions.access import ReadablePrediction, WritablePrediction, find_prediction
from aliquot.predictions.computation import csv_of, plates_of
from aliquot.predictions.models import PredictionRun
from aliquot.predictions.schemas import (
    PredictionDetail,
    PredictionName,
    PredictionSummary,
)
from aliquot.released.logbook import review_drift
from aliquot.tables.plate_schemas import PlatesView
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(tags=["predictions"], route_class=FolderRoute)
_OF_ANALYSIS = "/analyses/{analysis_id}/predictions"
_ONE = "/predictions/{prediction_id}"
_EXTENSION = re.compile(r"\.\w+$")


@router.post(_OF_ANALYSIS, status_code=202, dependencies=[IMPORT_SLOT])
def submit_prediction(
    analysis: WritableAnalysis,
    session: DbSession,
    queue: Queue,
    user: CurrentUser,
    files: Files,
    options: SentOptions,
    name: PredictionName = None,
) -> PredictionSummary:
    """Queues one or more files of new samples, as one prediction.

    Columns are matched by name, and spectra aligned; a 422 lists the missing ones. If a file has
    the analysis's label column, it is also scored as an external test.
    """
    require_model(analysis)
    new = service.sent_to(analysis, files.sent(), options)
    prediction = service.submit(session, queue, user, analysis, new, name)
    return PredictionSummary.model_validate(prediction)


@router.post(f"{_OF_ANALYSIS}/preview", response_model=ImportPreview)
def preview_prediction(analysis: ReadableAnalysis, files: Files, options: SentOptions) -> Response:
    """The new samples as they would be read. Nothing is stored."""
    require_model(analysis)
    return preview_of(service.sent_to(analysis, files.sent(), options).draft)


@router.get(_OF_ANALYSIS)
def list_predictions(
    analysis: ReadableAnalysis, session: DbSession, paging: Paging
) -> Page[PredictionSummary]:
    """Newest first."""
    predictions = select(PredictionRun).filter_by(analysis_id=analysis.id)
    newest_first = predictions.order_by(PredictionRun.created_at.desc(), PredictionRun.id)
    return paginate(session, newest_first, paging, PredictionSummary.model_validate)


@router.get(_ONE, response_model=PredictionDetail)
async def get_prediction(
    prediction_id: str, queue: Queue, user: CurrentUser, wait: Wait = 0, abridge: Abridge = False
) -> Response:
    """The state of a prediction, with its result once completed."""
    read = partial(find_prediction, user=user, prediction_id=prediction_id)
    prediction = await queue.waiters.read_when_ended(prediction_id, wait, read)
    return await service.respond(queue, prediction, abridge)


@router.get(_ONE + "/results.csv", **gives("text/csv"))
def download_prediction(
    prediction: ReadablePrediction, session: DbSession, level: Level = "samples"
) -> Response:
    """A line for each sample, or for each row."""
    if prediction.status != "completed":
        raise HTTPException(409, f"There is no result: the status is {prediction.status}.")
    result = stored_result(prediction)
    lane = lane_for_size(measure(session, result)[0], "long")
    name = f"Predicted {level} of {_EXTENSION.sub('', prediction.name)}.csv"
    return Computed(partial(csv_of, result, level), lane, "text/csv", attachment(name))


@router.get(_ONE + "/plates", response_model=PlatesView | None)
def get_predicted_plates(prediction: ReadablePrediction) -> Response:
    """Each plate's `samples` say which verdict a well belongs to. Null for any other table."""
    return Computed(partial(plates_of, prediction.stored_table), "unsized")


@router.delete(_ONE, status_code=204)
def delete_prediction(prediction: WritablePrediction, session: DbSession, queue: Queue) -> None:
    """Also stops it, if it is running."""
    queue.discard(session, prediction, has_log=prediction.model_id is not None)
    if prediction.model_id:  # Its references have gone with it.
        review_drift(session, prediction.model_id)
        session.commit()
