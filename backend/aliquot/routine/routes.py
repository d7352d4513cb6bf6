"""The routine report, and the limits that a model's answers are held to."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.chemometrics.schemas.advice import Specification
from aliquot.errors import InputError
from aliquot.experiments.uploads import attachment
from aliquot.jobs.computation import Listed
from aliquot.jobs.errands import SMALL_ROWS, Computed, Lane
from aliquot.jobs.results import stored_result
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.specification import check_limits
from aliquot.predictions.access import find_prediction
from aliquot.released import service
from aliquot.released.access import OwnModel, find_model
from aliquot.released.logbook import LogEntry
from aliquot.released.schemas import ModelDetail
from aliquot.routine.report import LOGGED, Run, make_report, report_csv
from aliquot.routine.schemas import Report
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(tags=["routine"])


def _asked(
    prediction_id: Annotated[
        list[str], Query(min_length=1, max_length=50, description="One for each model.")
    ],
    session: DbSession,
    user: CurrentUser,
) -> tuple[list[Run], Lane]:
    runs, size = [], 0
    for each in dict.fromkeys(prediction_id):
        run = find_prediction(session, user, each)
        if (model := run.model) is None:
            raise InputError("A report is of predictions by released models.", "prediction_id")
        if run.status != "completed":
            raise HTTPException(409, f"There is no result: the status is {run.status}.")
        lines = Listed(LogEntry.__tablename__, run.id, "prediction_id", LOGGED, ("position",))
        sent = run.created_at, run.notes, run.filenames, stored_result(run), lines
        runs.append(Run(model.id, model.name, model.version, model.card, *sent))
        size += run.n_rows * max(1, len(model.card["curves"]))
    return runs, "here" if size <= SMALL_ROWS else "long"


Asked = Annotated[tuple[list[Run], Lane], Depends(_asked)]


@router.get("/routine/report", response_model=Report)
def get_routine_report(asked: Asked) -> Response:
    """Predictions of the same files by several models, with a line for each sample."""
    runs, lane = asked
    return Computed(partial(make_report, runs), lane)


@router.get("/routine/report.csv", **gives("text/csv"))
def download_routine_report(
    asked: Asked,
    session: DbSession,
    user: CurrentUser,
    unanswered: Annotated[
        tuple[str, ...], Query(max_length=50, description="Ids of models that refused the files.")
    ] = (),
) -> Response:
    runs, lane = asked
    titles = ["a model that is deleted or not shared with you"] * len(unanswered)
    for place, model_id in enumerate(unanswered):
        with suppress(HTTPException):
            model = find_model(session, user, model_id)
            titles[place] = f"{model.name} v{model.version}"
    sent_at = min(run.created_at for run in runs)
    headers = attachment(f"Routine {sent_at:%Y-%m-%d %H%M}.csv")
    return Computed(partial(report_csv, runs, titles), lane, "text/csv", headers)


@router.put("/models/{model_id}/limits")
def set_limits(
    model: OwnModel, limits: Specification, session: DbSession, user: CurrentUser
) -> ModelDetail:
    """Replaces the limits, for every version under the name. The log keeps those that applied."""
    check_limits(ModelCard.model_validate(model.card), limits)
    model.series.limits = limits.model_dump(mode="json")
    session.commit()
    return service.describe(model, user)
