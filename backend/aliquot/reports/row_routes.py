"""The lists of a result that have a line per row or sample, a page at a time."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import find_analysis
from aliquot.jobs.dependencies import Queue, Wait, WorkState
from aliquot.jobs.errands import Computed
from aliquot.reports.computation import lines_of, on_subject
from aliquot.reports.described import Shown
from aliquot.reports.row_lists import (
    Choice,
    Lines,
    ListName,
    SelectedRows,
    SelectedSamples,
    samples_of,
)

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["analyses"])


class LinesRequest(Choice):
    offset: int = Field(0, ge=0, lt=2**31)
    limit: int = Field(50, ge=1, le=10_000)
    prediction: str | None = Field(None, description="The id of the new samples.")
    wait: Wait = 30


class LinesDetail(WorkState):
    """The state is that of the work which the list waits for."""

    result: Lines | None


def _may_read(analysis_id: str, queue: Queue, user: CurrentUser) -> None:
    """Before the request is judged, and without holding a connection while it waits."""
    with queue.sessions() as session:
        find_analysis(session, user, analysis_id)


@router.get("/rows/{name}", response_model=LinesDetail, dependencies=[Depends(_may_read)])
async def get_rows(
    analysis_id: str,
    name: ListName,
    request: Annotated[LinesRequest, Query()],
    queue: Queue,
    user: CurrentUser,
) -> Response:
    """A page of `predictions`, of those gathered by `samples`, of `scores`, or of T² and Q."""
    shown = await run_in_threadpool(Shown.find, queue, user, analysis_id, request.prediction)
    if name == "distances":
        shown = await shown.with_view("model", request.wait)
    elif name == "scores" and request.out_of_fold:
        shown = await shown.with_view("out_of_fold", request.wait)
    return shown.response(lines_of, name, Choice.like(request), request.offset, request.limit)


@router.post("/samples-of-rows", response_model=SelectedSamples, dependencies=[Depends(_may_read)])
def find_samples(analysis_id: str, body: SelectedRows, queue: Queue, user: CurrentUser) -> Response:
    """The samples that these rows of the table belong to. Stores nothing."""
    shown = Shown.find(queue, user, analysis_id)
    return Computed(partial(on_subject, shown.parts, samples_of, (body.rows,)), shown.lane)
