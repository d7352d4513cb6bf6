from contextlib import closing, suppress
from functools import partial

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.db import lock, spilling
from aliquot.errors import InputError, listing
from aliquot.jobs.errands import Errands
from aliquot.jobs.pieces import add_in_pieces
from aliquot.jobs.spool import Kept, Spool
from aliquot.released.access import owns
from aliquot.released.computation import NewModel, stamp
from aliquot.released.models import ModelGuest, ModelSeries, ReleasedModel
from aliquot.released.schemas import ModelDetail, ModelSummary, ModelVersion, Sharing


def store(
    session: Session,
    user: User | None,
    new: NewModel,
    name: str | None = None,
    analysis_id: str | None = None,
) -> ReleasedModel:
    """As the next version under its name, or as the file's own if that is later. Commits."""
    series = _series(session, user, name or new.about.name)
    own = new.about.version if series.name == new.about.name else 1
    while True:  # Nothing is locked while the errand waits, so another may take the number.
        last = series.last_version
        version = max(last + 1, own)
        with closing(Spool()) as spool:
            task = partial(stamp, new.content, series.name, version)
            content = Errands.of(session).call(task, "unsized", spool)
            if lock(session, ModelSeries, series.id) and series.last_version == last:
                series.last_version = version
                return _add(session, series, new, content, analysis_id)
        session.rollback()


def _add(
    session: Session, series: ModelSeries, new: NewModel, content: Kept, analysis_id: str | None
) -> ReleasedModel:
    packed = new.about
    still_there = select(Analysis.id).filter_by(id=analysis_id)
    model = ReleasedModel(
        series_id=series.id,
        version=series.last_version,
        analysis_id=session.scalar(still_there.with_for_update(read=True, key_share=True)),
        size=len(content),
        training_rows=packed.training_rows,
        card=packed.card.model_dump(mode="json"),
        intake=packed.intake,
        content=content,
    )
    if training := new.training:
        model.training_table = training.table  # type: ignore[assignment]
        model.training_request = training.request.model_dump(mode="json")
        model.training_options = training.options.model_dump(mode="json")
    add_in_pieces(session, model)
    session.commit()
    return model


def _series(session: Session, user: User | None, name: str) -> ModelSeries:
    key = ModelSeries.key_of(user, name)
    named = select(ModelSeries).filter_by(key=key)
    if session.scalar(named) is None:
        session.add(ModelSeries(key=key, owner_id=user.id if user else None, name=name))
        with suppress(IntegrityError):  # Another release was first.
            session.commit()
        session.rollback()
    return session.scalars(named).one()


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
    with spilling(session):  # Its log may be long.
        session.delete(model)
        session.flush()
    if series and not series.versions:
        series.shared, series.guests, series.limits = False, [], {}
    session.commit()


def summarise(model: ReleasedModel, user: User | None) -> ModelSummary:
    series = model.series
    return ModelSummary.like(
        model,
        name=series.name,
        owner=series.owner.name if series.owner else None,
        can_edit=owns(user, model),
        shared=series.shared,
        limits=series.limits,
        drift=list(model.drift.values()),
    )


def describe(model: ReleasedModel, user: User | None) -> ModelDetail:
    series, is_own = model.series, owns(user, model)
    return ModelDetail(
        **dict(summarise(model, user)),
        versions=[
            ModelVersion.like(each, headline=each.card["headline"]) for each in series.versions
        ],
        shared_with=sorted(each.user.name for each in series.guests) if is_own else [],
        analysis_id=model.analysis_id if is_own else None,
        size=model.size,
        holds_training_rows=model.training_rows is not None,
        training_rows=model.training_rows,
    )
