"""One figure of a stored analysis, described from whatever parts it needs."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cachetools import LRUCache, cached
from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.registry import describe, uses_diagnostics
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.diagnostics.computation import View
from aliquot.diagnostics.service import wait_for
from aliquot.errors import InputError
from aliquot.experiments.access import not_found
from aliquot.experiments.revisions import revision_table
from aliquot.jobs.dependencies import Wait, WorkState, with_result
from aliquot.jobs.queue import JobQueue
from aliquot.predictions.access import find_prediction

CACHED_ROWS, MOST_CACHED_RESULTS = 60_000, 16


class FigureRequest(FigureOptions):
    row: int = Field(0, description="The table row whose contributions are drawn.")
    prediction: str | None = Field(None, description="The id of the new samples to draw.")
    wait: Wait = 30


class FigureDetail(WorkState):
    """The state is that of the work which the figure waits for."""

    result: Figure | None


@contextmanager
def _uncollected() -> Iterator[None]:
    """Each collection of garbage would walk a large result, and so triple the time taken."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _size(result: AnalysisResult) -> int:
    return min(max(result.n_rows, CACHED_ROWS // MOST_CACHED_RESULTS), CACHED_ROWS)


@cached(LRUCache(CACHED_ROWS, _size), key=lambda a: a.id, condition=threading.Condition())
@_uncollected()
def _result(analysis: Analysis) -> AnalysisResult:
    """It never changes, and each turn of a plot's controls needs it."""
    return load_result(analysis.result or b"")


def _read(
    queue: JobQueue, user: User | None, analysis_id: str, prediction_id: str | None
) -> tuple[Subject, WorkState]:
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id)
        require_completed(analysis)
        subject = Subject(revision_table(session, analysis.revision_id), _result(analysis))
        if prediction_id is None:
            return subject, WorkState.model_validate(analysis)
        run = find_prediction(session, user, prediction_id)
        if run.analysis_id != analysis_id:
            raise not_found("prediction")
        stored = run.current_result
        prediction = PredictionResult.model_validate_json(stored) if stored else None
        return replace(subject, prediction=prediction), WorkState.model_validate(run)


def _views(subject: Subject, name: str, request: FigureRequest) -> list[View]:
    if request.out_of_fold and name in ("scores", "acceptance"):
        return ["out_of_fold"]
    if name == "contributions":
        return ["model", "contributions"]
    return ["model"] if uses_diagnostics(subject, name, request) else []


@_uncollected()
def _describe(
    subject: Subject, views: dict[View, bytes], name: str, options: FigureOptions
) -> bytes:
    model, folds, row = views.get("model"), views.get("out_of_fold"), views.get("contributions")
    subject = replace(
        subject,
        diagnostics=Diagnostics.model_validate_json(model) if model else None,
        out_of_fold=OutOfFold.model_validate_json(folds) if folds else None,
        contributions=Contributions.model_validate_json(row) if row else None,
    )
    if (figure := describe(subject, name, options)) is None:
        raise InputError(f"This analysis has nothing to show in the figure “{name}”.", "name")
    return figure.model_dump_json().encode()


async def figure_response(
    queue: JobQueue, user: User | None, analysis_id: str, name: str, request: FigureRequest
) -> Response:
    subject, state = await run_in_threadpool(_read, queue, user, analysis_id, request.prediction)
    views: dict[View, bytes] = {}
    for view in await run_in_threadpool(_views, subject, name, request):
        if state.status == "completed":
            row = request.row if view == "contributions" else 0
            diagnosis = await wait_for(queue, user, analysis_id, request.wait, view, row)
            if (
                diagnosis.status == "failed"
                and (name, view) == ("scores", "model")
                and not request.biplot
            ):
                continue  # The labelled rows can be shown without the others.
            state, views[view] = WorkState.model_validate(diagnosis), diagnosis.result or b""
    if state.status != "completed":
        return with_result(state, None)
    return with_result(state, await run_in_threadpool(_describe, subject, views, name, request))
