from fastapi import Response
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.analyses.service import QUICK_CELLS, refits_quickly
from aliquot.chemometrics.schemas.prediction import (
    CURRENT_START,
    current_prediction,
)
from aliquot.db import new_id
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.results import result_response
from aliquot.predictions.models import PredictionRun
from aliquot.predictions.reading import NewSamples
from aliquot.predictions.schemas import PredictionState
from aliquot.released.models import ReleasedModel
from aliquot.revisions import Revision
from aliquot.tables.output.codec import dump_table

_QUICK_NEW_CELLS = 10 * QUICK_CELLS
"""Predicting fits nothing."""


def _new_run(user: User | None, new: NewSamples, name: str | None) -> PredictionRun:
    reading = new.accepted()
    return PredictionRun(
        id=new_id(),
        user_id=user.id if user else None,
        name=name or new.name,
        filenames=[each.source.filename for each in new.files],
        n_rows=reading.table.n_rows,
        n_samples=reading.table.n_samples,
        notes=[note.model_dump(mode="json") for note in reading.notes],
        content=dump_table(reading.table),
    )


async def respond(queue: JobQueue, prediction: PredictionRun, abridge: bool = False) -> Response:
    state = PredictionState.model_validate(prediction)
    return await result_response(
        queue, prediction, state, abridge, CURRENT_START, current_prediction
    )


def submit(
    session: Session,
    queue: JobQueue,
    user: User | None,
    analysis: Analysis,
    new: NewSamples,
    name: str | None = None,
) -> PredictionRun:
    prediction = _new_run(user, new, name)
    prediction.analysis_id, prediction.revision_id = analysis.id, analysis.revision_id
    is_light = analysis.has_model and new.reading.table.features.size <= QUICK_CELLS
    quick = is_light or refits_quickly(session.get_one(Revision, analysis.revision_id))
    queue.submit(session, prediction, quick=quick, analysis_id=analysis.id)
    return prediction


def submit_to_model(
    session: Session,
    queue: JobQueue,
    user: User | None,
    model: ReleasedModel,
    new: NewSamples,
    name: str | None = None,
) -> PredictionRun:
    prediction = _new_run(user, new, name)
    prediction.model_id = model.id
    quick = new.reading.table.features.size <= _QUICK_NEW_CELLS
    queue.submit(session, prediction, quick=quick, model_id=model.id)
    return prediction
