"""Whoever may read or change an analysis may do the same to its predictions."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis
from aliquot.predictions.models import PredictionRun
from aliquot.web.dependencies import DbSession

_NOT_FOUND = "There is no prediction with this id."


def find_prediction(
    session: Session, user: User | None, prediction_id: str, write: bool = False
) -> PredictionRun:
    """For reading, with its notes and result."""
    loaded = [] if write else [undefer(PredictionRun.notes), undefer(PredictionRun.result)]
    prediction = session.get(PredictionRun, prediction_id, options=loaded)
    if prediction is None:
        raise HTTPException(404, _NOT_FOUND)
    try:
        find_analysis(session, user, prediction.analysis_id, write=write)
    except HTTPException as refusal:
        if refusal.status_code == 404:
            raise HTTPException(404, _NOT_FOUND) from None
        raise
    return prediction


def _readable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id)


def _writable(prediction_id: str, session: DbSession, user: CurrentUser) -> PredictionRun:
    return find_prediction(session, user, prediction_id, write=True)


ReadablePrediction = Annotated[PredictionRun, Depends(_readable)]
WritablePrediction = Annotated[PredictionRun, Depends(_writable)]
