"""Who may use or manage a released model. One that is not shared does not seem to exist."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy import ColumnElement, or_, select, true
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.access import not_found
from aliquot.released.models import ModelGuest, ModelSeries, ReleasedModel
from aliquot.web.dependencies import DbSession

ONLY_PREDICTING = "This model is shared for predicting. Only its owner can do this."


def owned_by(user: User | None) -> ColumnElement[bool]:
    return true() if user is None else ModelSeries.owner_id == user.id


def usable_by(user: User | None) -> ColumnElement[bool]:
    if user is None:
        return true()
    is_guest = ModelSeries.guests.any(ModelGuest.user_id == user.id)
    return or_(owned_by(user), ModelSeries.shared, is_guest)


def owns(user: User | None, model: ReleasedModel) -> bool:
    return user is None or model.series.owner_id == user.id


def find_model(
    session: Session, user: User | None, model_id: str, write: bool = False, what: str = "model"
) -> ReleasedModel:
    model = session.get(ReleasedModel, model_id)
    if model is not None and owns(user, model):
        return model
    usable = select(ModelSeries.id).where(usable_by(user))
    if model is None or not session.scalar(usable.filter_by(id=model.series_id)):
        raise not_found(what)
    if write:
        raise HTTPException(403, ONLY_PREDICTING)
    return model


def _usable(model_id: str, session: DbSession, user: CurrentUser) -> ReleasedModel:
    return find_model(session, user, model_id)


def _own(model_id: str, session: DbSession, user: CurrentUser) -> ReleasedModel:
    return find_model(session, user, model_id, write=True)


UsableModel = Annotated[ReleasedModel, Depends(_usable)]
OwnModel = Annotated[ReleasedModel, Depends(_own)]
