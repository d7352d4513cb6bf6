import threading
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import lock
from aliquot.errors import InputError, listing
from aliquot.portable.file import Packed, stamped
from aliquot.portable.intake import INTAKES, Intake
from aliquot.released.access import owns
from aliquot.released.models import ModelGuest, ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail, ModelSummary, ModelVersion, Sharing
from aliquot.tables.options import ImportOptions


@dataclass(frozen=True)
class Training:
    table: bytes
    request: AnalysisRequest
    options: ImportOptions


def store(
    session: Session,
    user: User | None,
    packed: Packed,
    name: str | None = None,
    training: Training | None = None,
    analysis_id: str | None = None,
) -> ReleasedModel:
    """As the next version under its name, or as the file's own if that is later. Commits."""
    series = _locked_series(session, user, name or packed.name)
    own = packed.version if series.name == packed.name else 1
    series.last_version = max(series.last_version + 1, own)
    content = stamped(packed.content, series.name, series.last_version)
    still_there = select(Analysis.id).filter_by(id=analysis_id)
    model = ReleasedModel(
        series=series,
        version=series.last_version,
        analysis_id=session.scalar(still_there.with_for_update(read=True, key_share=True)),
        size=len(content),
        training_rows=packed.training_rows,
        card=packed.card.model_dump(mode="json"),
        intake=packed.intake,
        content=content,
    )
    if training:
        model.training_table = training.table
        model.training_request = training.request.model_dump(mode="json")
        model.training_options = training.options.model_dump(mode="json")
    session.add(model)
    session.commit()
    return model


def _locked_series(session: Session, user: User | None, name: str) -> ModelSeries:
    key = ModelSeries.key_of(user, name)
    named = select(ModelSeries.id).filter_by(key=key)
    if session.scalar(named) is None:
        session.add(ModelSeries(key=key, owner_id=user.id if user else None, name=name))
        with suppress(IntegrityError):  # Another release was first.
            session.commit()
        session.rollback()
    series = lock(session, ModelSeries, session.scalars(named).one())
    assert series is not None
    return series


def share(session: Session, model: ReleasedModel, change: Sharing) -> None:
    series = lock(session, ModelSeries, model.series_id)
    assert series is not None
    if change.shared is not None:
        series.shared = change.shared
    if (names := change.shared_with) is not None:
        users = session.scalars(select(User).where(User.name.in_(names))).all()
        if unknown := sorted(set(names) - {each.name for each in users}):
            raise InputError(f"There is no account named {listing(unknown)}.", "shared_with")
        known = {each.user_id: each for each in series.guests}
        series.guests = [known.get(each.id) or ModelGuest(user=each) for each in users]
    session.commit()


def delete(session: Session, model: ReleasedModel) -> None:
    """With the last version, sharing and limits end: a later namesake may be another matter."""
    series = lock(session, ModelSeries, model.series_id)
    session.delete(model)
    session.flush()
    if series and not series.versions:
        series.shared, series.guests, series.limits = False, [], {}
    session.commit()


@cached(LRUCache(64), key=lambda session, model_id: model_id, lock=threading.Lock())
def intake_of(session: Session, model_id: str) -> Intake:
    content = session.scalar(select(ReleasedModel.intake).filter_by(id=model_id))
    if content is None:
        raise StaleDataError("The model has been deleted.")
    return INTAKES.load(content)


def summarise(model: ReleasedModel, user: User | None) -> ModelSummary:
    series = model.series
    return ModelSummary(
        id=model.id,
        name=series.name,
        version=model.version,
        created_at=model.created_at,
        owner=series.owner.name if series.owner else None,
        can_edit=owns(user, model),
        shared=series.shared,
        card=model.card,
        limits=series.limits,
        drift=list(model.drift.values()),
    )


def describe(model: ReleasedModel, user: User | None) -> ModelDetail:
    series, is_own = model.series, owns(user, model)
    return ModelDetail(
        **dict(summarise(model, user)),
        versions=[
            ModelVersion(
                id=each.id,
                version=each.version,
                created_at=each.created_at,
                headline=each.card["headline"],
            )
            for each in series.versions
        ],
        shared_with=sorted(each.user.name for each in series.guests) if is_own else [],
        analysis_id=model.analysis_id if is_own else None,
        size=model.size,
        holds_training_rows=model.training_rows is not None,
        training_rows=model.training_rows,
    )
