"""One figure or list of a stored analysis, from whatever parts it needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.registry import USING_DIAGNOSTICS, uses_diagnostics
from aliquot.diagnostics.computation import View
from aliquot.diagnostics.service import wait_for
from aliquot.experiments.access import not_found
from aliquot.jobs.dependencies import Wait, WorkState, opening, with_result
from aliquot.jobs.errands import Computed, Lane
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.results import stored_result
from aliquot.predictions.models import PredictionRun
from aliquot.reports.computation import Parts, figure_of, on_subject, within
from aliquot.reports.service import find_parts


class FigureRequest(FigureOptions):
    row: int = Field(0, description="The table row whose contributions are drawn.")
    prediction: str | None = Field(None, description="The id of the new samples to draw.")
    wait: Wait = 30


class FigureDetail(WorkState):
    """The state is that of the work which the figure waits for."""

    result: Figure | None


@dataclass(frozen=True)
class Shown:
    """What is at hand of an analysis, and the state of the last work that was waited for."""

    queue: JobQueue
    user: User | None
    analysis_id: str
    parts: Parts
    lane: Lane
    state: WorkState

    @staticmethod
    def find(
        queue: JobQueue, user: User | None, analysis_id: str, prediction_id: str | None = None
    ) -> "Shown":
        with queue.sessions() as session:
            analysis, runs = find_analysis(session, user, analysis_id), []
            state = WorkState.model_validate(analysis)
            if prediction_id is not None:
                run = session.get(PredictionRun, prediction_id)
                if run is None or run.analysis_id != analysis_id:
                    raise not_found("prediction")
                state, runs = WorkState.model_validate(run), [run] * (run.status == "completed")
            parts, lane = find_parts(session, analysis, runs, "brief")
        for run in runs:
            parts = parts.adding("prediction", stored_result(run))
        return Shown(queue, user, analysis_id, parts, lane, state)

    async def with_view(self, view: View, seconds: float, row: int = 0) -> "Shown":
        if self.state.status != "completed":
            return self
        diagnosis = await wait_for(self.queue, self.user, self.analysis_id, seconds, view, row)
        part = "diagnostics" if view == "model" else view
        parts = self.parts.adding(part, stored_result(diagnosis))
        return replace(self, parts=parts, state=WorkState.model_validate(diagnosis))

    def response(self, compute: Callable[..., object], *arguments: object) -> Response:
        """With `compute(parts, *arguments, shelf)` as its result."""
        if self.state.status != "completed":
            return with_result(self.state, None)
        content = partial(compute, self.parts, *arguments)
        return Computed(partial(within, opening(self.state), content), self.lane)


async def figure_response(
    queue: JobQueue, user: User | None, analysis_id: str, name: str, request: FigureRequest
) -> Response:
    shown = await run_in_threadpool(Shown.find, queue, user, analysis_id, request.prediction)
    options = FigureOptions.like(request)
    asking = partial(on_subject, shown.parts, uses_diagnostics, (name, options))
    if request.out_of_fold and name in ("scores", "acceptance"):
        shown = await shown.with_view("out_of_fold", request.wait)
    elif name in USING_DIAGNOSTICS:
        shown = await shown.with_view("model", request.wait)
    elif name == "scores" and await queue.errands.run(asking, shown.lane):
        diagnosed = await shown.with_view("model", request.wait)
        # The labelled rows can be shown without the others.
        shown = diagnosed if diagnosed.state.status != "failed" or request.biplot else shown
    if name == "contributions":
        shown = await shown.with_view("contributions", request.wait, request.row)
    return shown.response(figure_of, name, options)
