"""A model's log. Any version's id gives the log of all."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, UploadFile
from fastapi.responses import StreamingResponse
from sqlalchemy import Select, select

from aliquot.accounts.dependencies import CurrentUser
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.schemas.advice import ACTIONS
from aliquot.errors import InputError
from aliquot.experiments.uploads import IMPORT_SLOT, FolderRoute, attachment, sent_file
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.pieces import json_size
from aliquot.paging import Page, Paging, paginate
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.charts import control_charts
from aliquot.portable.monitoring.drift import Performance
from aliquot.released.access import OwnModel, UsableModel, find_model, owns
from aliquot.released.computation import training_request
from aliquot.released.logbook import IN_ORDER_OF_TIME, LogEntry, performances
from aliquot.routine import references
from aliquot.routine.report import reported
from aliquot.routine.schemas import (
    GrownTable,
    LogLine,
    MatchedReferences,
    Repeated,
    TypedReferences,
)
from aliquot.routine.training import add_to_training
from aliquot.tables.limits import MEGABYTE
from aliquot.tables.output.csv_file import Cell, to_csv
from aliquot.web.bodies import in_turn
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(prefix="/models/{model_id}", tags=["routine"], route_class=FolderRoute)
LogPage = Page[LogLine]
_NEWEST_FIRST = LogEntry.created_at.desc(), LogEntry.position, LogEntry.id
_CSV_HEADER = [
    "sent_at", "measured_at", "account", "version", "file", "sample", "analyte", "predicted",
    "low_95", "high_95", "unit", "distance", "advice", "reason", "limits", "conformity",
    "reference",
]  # fmt: skip


def _visible(
    model: UsableModel,
    user: CurrentUser,
    search: Annotated[
        str,
        Query(max_length=200, pattern=r"^[^\x00]*$", description="In sample, file or account."),
    ] = "",
) -> Select[Any]:
    query = select(LogEntry).filter_by(series_id=model.series_id)
    if user and not owns(user, model):
        query = query.filter_by(user_id=user.id)
    if text := search.strip().casefold():
        query = query.where(LogEntry.searched.contains(text, autoescape=True))
    return query


Visible = Annotated[Select[Any], Depends(_visible)]


@router.get("/log")
def get_log(entries: Visible, session: DbSession, paging: Paging) -> LogPage:
    """Newest first. The owner gets everyone's lines; others get their own."""
    return paginate(session, entries.order_by(*_NEWEST_FIRST), paging, LogLine.model_validate)


def _cells(e: Any) -> list[Cell]:
    """Of a plain row, which is read several times as fast as a LogEntry."""
    measured_at = e.time.isoformat()[:19] if e.is_measured else None
    predicted = reported(e.answer, e.value)
    reference = e.reference_label if e.reference_value is None else e.reference_value
    return [
        *(e.created_at.isoformat(timespec="seconds"), measured_at, e.user_name, e.version, e.file),
        *(e.sample, e.analyte, predicted, e.low, e.high, e.unit, e.distance, ACTIONS[e.action]),
        *(e.reason, e.limits, e.conformity, reference),
    ]


@router.get("/log.csv", **gives("text/csv"))
def download_log(model: UsableModel, entries: Visible, queue: Queue) -> StreamingResponse:
    query = entries.with_only_columns(*LogEntry.__table__.columns).order_by(*_NEWEST_FIRST)

    def chunks() -> Iterator[str]:
        yield "\ufeff" + to_csv([_CSV_HEADER])
        with queue.sessions() as session:
            for rows in session.execute(query.execution_options(yield_per=2000)).partitions():
                yield to_csv(map(_cells, rows)).removeprefix("\ufeff")

    headers = attachment(f"Log of {model.name}.csv")
    return StreamingResponse(chunks(), media_type="text/csv", headers=headers)


@router.get("/log/charts")
def get_control_charts(
    model: UsableModel,
    entries: Visible,
    session: DbSession,
    last: Annotated[int, Query(ge=1, le=5000, description="How many samples.")] = 200,
) -> list[Figure]:
    """Predictions, errors and distances, by time of measurement where the files give it."""
    latest = entries.order_by(*(each.desc() for each in IN_ORDER_OF_TIME)).limit(last)
    card = ModelCard.model_validate(model.card)
    return control_charts(card, model.standing.limits, session.scalars(latest).all()[::-1])


@router.get("/performance")
def get_performance(model: OwnModel, session: DbSession) -> list[Performance]:
    """This version's answers against their references, for each analyte that has some."""
    return performances(session, model)


@router.patch("/references", status_code=204)
def set_references(model: OwnModel, typed: TypedReferences, session: DbSession) -> None:
    """Adds, corrects or removes reference values."""
    references.set_typed(session, model, typed.references)


@router.post("/references", dependencies=[IMPORT_SLOT])
def match_references(
    model: OwnModel,
    file: UploadFile,
    session: DbSession,
    column: Annotated[str | None, Form(description="By default named as the label.")] = None,
    repeated: Annotated[Repeated, Form(description="For a name measured more than once.")] = "skip",
    prediction_id: Annotated[
        str | None, Form(pattern="^[0-9a-f]*$", description="Match only its samples.")
    ] = None,
) -> MatchedReferences:
    """Reference values from a table, matched by sample name."""
    if (file.size or 0) > references.LARGEST_FILE:
        raise InputError(
            f"A file of references may have {references.LARGEST_FILE // MEGABYTE} MB. Keep only "
            "the names and the values.",
            "file",
        )
    sent = sent_file(file)
    return references.set_from_file(session, model, sent, column, repeated, prediction_id)


def _n_training_values(model_id: str, queue: Queue, user: CurrentUser) -> int:
    with queue.sessions() as session:
        find_model(session, user, model_id, write=True)
        return json_size(session, training_request(model_id)) // 2


@router.post("/training-samples", dependencies=[in_turn(_n_training_values), IMPORT_SLOT])
def add_training_samples(model: OwnModel, session: DbSession, user: CurrentUser) -> GrownTable:
    """Adds the samples that have references to the training table, unless it has them."""
    return add_to_training(session, user, model)
