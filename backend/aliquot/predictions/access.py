"""The prediction that an address names, if the user may have it."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.access import not_found, permitted
from aliquot.predictions.models import PredictionRun
from aliquot.released.access import ONLY_PREDICTING, find_model, owns
from aliquot.web.dependencies import DbSession


def find_prediction(
    session: Session, user: User | None, prediction_id: str, write: bool = False
) -> PredictionRun:
    """For reading, with its notes. A model's guests read only their own."""
    loaded = [] if write else [undefer(PredictionRun.notes)]
    prediction = session.get(PredictionRun, prediction_id, options=loaded)
    if prediction is None:
        raise not_found("prediction")
    if prediction.model_id is None:
        permitted(session, user, prediction.analysis, "prediction", write)
        return prediction
    model = find_model(session, user, prediction.model_id, what="prediction")
    if user and not owns(user, model):
        if prediction.user_id != user.id:
            raise not_found("prediction")
        if write:
            raise HTTPException(403, ONLY_PREDICTING)
    return prediction


def _readable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id)


def _writable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id, write=True)


ReadablePrediction = Annotated[PredictionRun, Depends(_readable)]
WritablePrediction = Annotated[PredictionRun, Depends(_writable)]
