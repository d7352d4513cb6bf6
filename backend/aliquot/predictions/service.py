from contextlib import closing
from functools import partial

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
from aliquot.experiments.sent import Sent
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.results import result_response, stored_result
from aliquot.jobs.spool import Spool
from aliquot.predictions.models import PredictionRun
from aliquot.predictions.reading import SentSamples, analysis_intake
from aliquot.predictions.schemas import PredictionState
from aliquot.released.models import ReleasedModel
from aliquot.revisions import Revision
from aliquot.tables.options import ImportOptions

_QUICK_NEW_CELLS = 10 * QUICK_CELLS
"""Predicting fits nothing."""


def sent_to(analysis: Analysis, sent: Sent, options: ImportOptions) -> SentSamples:
    intake = partial(analysis_intake, analysis.revision_id, stored_result(analysis))
    return SentSamples(intake, sent, options)


async def respond(queue: JobQueue, prediction: PredictionRun, abridge: bool = False) -> Response:
    state = PredictionState.model_validate(prediction)
    return await result_response(
        queue, prediction, state, abridge, CURRENT_START, current_prediction
    )


def submit(
    session: Session,
    queue: JobQueue,
    user: User | None,
    target: Analysis | ReleasedModel,
    new: SentSamples,
    name: str | None = None,
) -> PredictionRun:
    with closing(Spool()) as spool:
        columns, n_cells = queue.errands.call(new.for_prediction, "files", spool)
        prediction = PredictionRun(id=new_id(), user_id=user.id if user else None, **columns)
        prediction.name = name or prediction.name
        if isinstance(target, ReleasedModel):
            prediction.model_id = target.id
            queue.submit(session, prediction, quick=n_cells <= _QUICK_NEW_CELLS, model_id=target.id)
        else:
            prediction.analysis_id, prediction.revision_id = target.id, target.revision_id
            is_light = target.has_model and n_cells <= QUICK_CELLS
            quick = is_light or refits_quickly(session.get_one(Revision, target.revision_id))
            queue.submit(session, prediction, quick=quick, analysis_id=target.id)
    return prediction
