"""Whose experiments and models are whose. The caller commits."""

from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import ColumnElement, Row, func, select, update
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.accounts.service import has_accounts, new_user
from aliquot.errors import InputError, listing
from aliquot.experiments.models import Experiment, SavedPlateMap
from aliquot.released.models import ModelSeries


def add_user(session: Session, name: str, password: str, is_admin: bool) -> User:
    """The first account inherits what was made before there were accounts. Commits."""
    user = new_user(session, name, password, is_admin)
    is_first = not has_accounts(session)
    session.add(user)
    session.flush()
    if is_first:
        hand_over_all(session, None, user)
    session.commit()
    return user


def count_experiments(session: Session) -> Sequence[Row[User, int]]:
    """For every account, by name."""
    owned = select(func.count()).where(Experiment.owner_id == User.id).scalar_subquery()
    return session.execute(select(User, owned).order_by(User.name)).all()


def _hand_over(session: Session, which: ColumnElement[bool], heir: User) -> set[str]:
    change = update(Experiment).where(which).values(owner_id=heir.id)
    return set(session.scalars(change.returning(Experiment.id)))


def hand_over_all(session: Session, owner: User | None, heir: User) -> tuple[int, int]:
    """With no `owner`, those that belong to nobody. Returns how many experiments and models."""
    owner_id = owner.id if owner else None
    session.execute(update(SavedPlateMap).filter_by(owner_id=owner_id).values(owner_id=heir.id))
    n_models = 0 if owner_id == heir.id else _hand_over_models(session, owner_id, heir)
    return len(_hand_over(session, Experiment.owner_id == owner_id, heir)), n_models


def _hand_over_models(session: Session, owner_id: str | None, heir: User) -> int:
    """One whose name the heir has used is numbered, so that the versions of two do not mix."""
    taken = set(session.scalars(select(ModelSeries.name).filter_by(owner_id=heir.id)))
    owned = session.scalars(select(ModelSeries).filter_by(owner_id=owner_id)).all()
    for series in owned:
        names = (f"{series.name[:190]} ({n})" if n > 1 else series.name for n in count(1))
        name = next(name for name in names if name not in taken)
        series.owner_id, series.name, series.key = heir.id, name, ModelSeries.key_of(heir, name)
        taken.add(name)
    return len(owned)


def hand_over_chosen(session: Session, ids: Collection[str], heir: User) -> int:
    found = _hand_over(session, Experiment.id.in_(ids), heir)
    if unknown := [each for each in ids if each not in found]:
        raise InputError(
            f"There is no experiment with the id {listing(unknown)}. "
            "The id is in an experiment's address, after /experiments/."
        )
    return len(found)
