"""The prediction that an address names, if the user may have it."""

from typing import Annotated

from fastapi import Depends
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.access import permitted
from aliquot.predictions.models import PredictionRun
from aliquot.web.dependencies import DbSession


def find_prediction(
    session: Session, user: User | None, prediction_id: str, write: bool = False
) -> PredictionRun:
    """For reading, with its notes and result."""
    loaded = [] if write else [undefer(PredictionRun.notes), undefer(PredictionRun.result)]
    prediction = session.get(PredictionRun, prediction_id, options=loaded)
    return permitted(session, user, prediction, "prediction", write)


def _readable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id)


def _writable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id, write=True)


ReadablePrediction = Annotated[PredictionRun, Depends(_readable)]
WritablePrediction = Annotated[PredictionRun, Depends(_writable)]
