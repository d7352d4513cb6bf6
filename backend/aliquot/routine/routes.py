"""The routine report, and the limits that a model's answers are held to."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.chemometrics.schemas.advice import Specification
from aliquot.errors import InputError
from aliquot.experiments.uploads import attachment
from aliquot.portable.card import ModelCard
from aliquot.portable.export import to_csv
from aliquot.portable.routine.specification import check_limits
from aliquot.predictions.access import find_prediction
from aliquot.released import service
from aliquot.released.access import OwnModel
from aliquot.released.schemas import ModelDetail
from aliquot.routine.report import make_report, report_table
from aliquot.routine.schemas import Report
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["routine"])
CSV: dict[int | str, dict[str, object]] = {200: {"content": {"text/csv": {}}}}


def _report(
    prediction_id: Annotated[
        list[str], Query(min_length=1, max_length=50, description="One for each model.")
    ],
    session: DbSession,
    user: CurrentUser,
) -> Report:
    runs = [find_prediction(session, user, each) for each in dict.fromkeys(prediction_id)]
    for run in runs:
        if run.model_id is None:
            raise InputError("A report is of predictions by released models.", "prediction_id")
        if run.status != "completed":
            raise HTTPException(409, f"There is no result: the status is {run.status}.")
    return make_report(session, runs)


AskedReport = Annotated[Report, Depends(_report)]


@router.get("/routine/report")
def get_routine_report(report: AskedReport) -> Report:
    """Predictions of the same files by several models, with a line for each sample."""
    return report


@router.get("/routine/report.csv", response_class=Response, responses=CSV)
def download_routine_report(report: AskedReport) -> Response:
    headers = attachment(f"Routine {report.sent_at:%Y-%m-%d %H%M}.csv")
    return Response(to_csv(report_table(report)), media_type="text/csv", headers=headers)


@router.put("/models/{model_id}/limits")
def set_limits(
    model: OwnModel, limits: Specification, session: DbSession, user: CurrentUser
) -> ModelDetail:
    """Replaces the limits, for every version under the name. The log keeps those that applied."""
    check_limits(ModelCard.model_validate(model.card), limits)
    model.series.limits = limits.model_dump(mode="json")
    session.commit()
    return service.describe(model, user)
