"""Selections of rows: the named ones, and the rows that are ticked in the table."""

from functools import partial
from typing import Annotated, TypeVar

import numpy as np
from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from aliquot.accounts.dependencies import CurrentUser
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import lock
from aliquot.errors import InputError, listing
from aliquot.experiments.access import OwnRevision, ReadableRevision, find_experiment, not_found
from aliquot.experiments.lineage import follow
from aliquot.experiments.models import Experiment, RowSelection
from aliquot.experiments.schemas import ExperimentName
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.errands import Errands
from aliquot.paging import Page, Paging, paginate
from aliquot.revisions import Revision
from aliquot.schema import LongList, Schema
from aliquot.web.bodies import SMALL_BODY, in_turn
from aliquot.web.dependencies import DbSession

router = APIRouter(prefix="/experiments/{experiment_id}")

_Request = TypeVar("_Request", bound=AnalysisRequest)

_TICKED = ""
"""The name under which the ticked rows are stored."""


class Rows(Schema):
    rows: LongList[int]
    """0-based rows of the revision that the call is about."""


class NamedRows(Rows):
    name: ExperimentName


class FoundRows(Rows):
    n_gone: int = 0
    """How many of the rows that were selected are not in this revision."""


class SavedSelection(FoundRows):
    id: str
    name: str


class SelectionSummary(Schema):
    id: str
    name: str
    n_rows: int
    """When it was saved."""


class SelectionChange(Schema):
    name: ExperimentName


def _all_of(revision: Revision) -> Select[RowSelection]:
    return select(RowSelection).filter_by(experiment_id=revision.experiment_id)


def _named(session: Session, revision: Revision, name: str) -> RowSelection | None:
    return session.scalar(_all_of(revision).filter_by(name=name))


def _find(session: Session, revision: Revision, selection_id: str) -> RowSelection:
    if found := session.scalar(_all_of(revision).filter_by(id=selection_id)):
        return found
    raise not_found("selection")


def _describe(session: Session, stored: RowSelection, revision: Revision) -> SavedSelection:
    source = session.get_one(Revision, stored.revision_id)
    chosen = np.unpackbits(np.frombuffer(stored.bits, np.uint8), count=source.n_rows).astype(bool)
    found, n_gone = chosen, 0
    if source.id != revision.id:
        task = partial(follow, chosen, source.id, revision.id)
        found, n_gone = Errands.of(session).call(task, "unsized")
    rows = np.flatnonzero(found).tolist()
    return SavedSelection(id=stored.id, name=stored.name, rows=rows, n_gone=n_gone)


def _save(session: Session, revision: Revision, name: str, rows: list[int]) -> RowSelection:
    if outside := [row for row in rows if not 0 <= row < revision.n_rows]:
        numbered = f"The table's rows are numbered 0 to {revision.n_rows - 1}"
        raise InputError(f"{numbered}; it has no row {listing(outside)}.", "rows")
    chosen = np.zeros(revision.n_rows, bool)
    chosen[rows] = True
    _lock(session, revision)
    stored = _named(session, revision, name)
    stored = stored or RowSelection(experiment_id=revision.experiment_id, name=name)
    stored.revision_id, stored.n_rows = revision.id, int(chosen.sum())
    stored.bits = np.packbits(chosen).tobytes()
    session.add(stored)
    session.commit()
    return stored


def _lock(session: Session, revision: Revision) -> None:
    """So that two calls cannot take one name."""
    if lock(session, Experiment, revision.experiment_id) is None:
        raise not_found("experiment")


def _most_rows(experiment_id: str, queue: Queue, user: CurrentUser) -> int:
    """Of any revision, and so of any selection or hold-out set."""
    with queue.sessions() as session:
        find_experiment(session, user, experiment_id)
        most = select(func.max(Revision.n_rows)).filter_by(experiment_id=experiment_id)
        return session.scalar(most) or 0


@router.get("/selection", dependencies=[in_turn(_most_rows)])
def get_ticked_rows(session: DbSession, revision: ReadableRevision) -> FoundRows:
    """The rows that the owner has ticked in the table. Only the pages use them by themselves."""
    if not (stored := _named(session, revision, _TICKED)) or not stored.n_rows:
        return FoundRows(rows=[])
    found = _describe(session, stored, revision)
    return FoundRows(rows=found.rows, n_gone=found.n_gone)


@router.put("/selection", status_code=204)
def tick_rows(session: DbSession, revision: OwnRevision, ticked: Rows) -> None:
    _save(session, revision, _TICKED, ticked.rows)


@router.get("/selections")
def list_selections(
    session: DbSession, revision: ReadableRevision, paging: Paging
) -> Page[SelectionSummary]:
    """By name."""
    query = _all_of(revision).where(RowSelection.name != _TICKED).order_by(RowSelection.name)
    return paginate(
        session, query, paging, lambda s: SelectionSummary.model_validate(s, from_attributes=True)
    )


@router.post("/selections", status_code=201)
def save_selection(session: DbSession, revision: OwnRevision, named: NamedRows) -> SavedSelection:
    """Replaces one that has the same name."""
    if not named.rows:
        raise InputError("A selection needs at least one row.", "rows")
    return _describe(session, _save(session, revision, named.name, named.rows), revision)


@router.get("/selections/{selection_id}", dependencies=[in_turn(_most_rows)])
def get_selection(
    session: DbSession, revision: ReadableRevision, selection_id: str
) -> SavedSelection:
    """Its rows, wherever files that were added, removed or read again have moved them."""
    return _describe(session, _find(session, revision, selection_id), revision)


@router.patch("/selections/{selection_id}", status_code=204)
def rename_selection(
    session: DbSession, revision: OwnRevision, selection_id: str, change: SelectionChange
) -> None:
    _lock(session, revision)
    stored = _find(session, revision, selection_id)
    if _named(session, revision, change.name) not in (None, stored):
        raise HTTPException(409, f"There is already a selection “{change.name}”.")
    stored.name = change.name
    session.commit()


@router.delete("/selections/{selection_id}", status_code=204)
def delete_selection(session: DbSession, revision: OwnRevision, selection_id: str) -> None:
    """Analyses keep the rows that they ran on."""
    session.delete(_find(session, revision, selection_id))
    session.commit()


async def _n_unsent(experiment_id: str, http: Request, queue: Queue, user: CurrentUser) -> int:
    """A short request grows by the rows of a selection, or by the samples that a fraction draws."""
    body = await http.body()
    if "selection" in http.query_params or (len(body) <= SMALL_BODY and b'"fraction"' in body):
        return await run_in_threadpool(_most_rows, experiment_id, queue, user)
    return 0


def _selected_rows(
    session: DbSession,
    revision: ReadableRevision,
    selection: Annotated[
        ExperimentName | None, Query(description="A saved selection's name, in place of `rows`.")
    ] = None,
) -> list[int] | None:
    """A script is not watched, so it never runs on a part of what it named."""
    if selection is None:
        return None
    if not (stored := _named(session, revision, selection)):
        raise InputError(f"There is no selection “{selection}”.", "selection")
    found = _describe(session, stored, revision)
    if found.n_gone:
        raise InputError(
            f"The table lacks {found.n_gone:,} of the {stored.n_rows:,} rows of “{selection}”. "
            "To use the others, save the selection again.",
            "selection",
        )
    return found.rows


SelectedRows = Annotated[list[int] | None, Depends(_selected_rows)]
ROWS_TURN = in_turn(_n_unsent)
"""For each route that takes `SelectedRows`."""


def on_rows(request: _Request, selected: list[int] | None) -> _Request:
    if selected is None:
        return request
    if request.rows is not None:
        raise InputError("Give either a selection or rows, not both.", "rows")
    return request.model_copy(update={"rows": selected})
