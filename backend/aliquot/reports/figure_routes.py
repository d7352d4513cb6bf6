"""Figures are drawn in limited processes, so that no request waits for Matplotlib but its own."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from anyio import CapacityLimiter, from_thread, to_thread
from fastapi import APIRouter, Request, Response

from aliquot.chemometrics.figures.printing.settings import MEDIA_TYPES, Look, Printing
from aliquot.errors import InputError
from aliquot.experiments.uploads import attachment
from aliquot.jobs.errands import Computed
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed
from aliquot.reports.computation import figures_zip
from aliquot.reports.figure_files import file_from_json
from aliquot.reports.routes import LONGEST_STEM, Whole, saved_as
from aliquot.tables.limits import MEGABYTE
from aliquot.web.dependencies import gives

router = APIRouter(tags=["exports"])

LIMITS = Limits(seconds=120, memory=1500 * MEGABYTE)
_DRAWERS = ProcessPool(size=1, idle_memory=300 * MEGABYTE)
_AT_ONCE = CapacityLimiter(2)


class FigureToPrint(Printing):
    figure: dict[str, Any]
    """A description, as `GET /api/analyses/{id}/figures/{name}` gives it in `result`."""


async def _drawn(request: Request, task: Callable[[], bytes]) -> bytes:
    def run() -> bytes:
        # A preview that a later one has replaced is not drawn.
        if from_thread.run(request.is_disconnected):
            return b""
        with _DRAWERS.borrow() as process:
            return process.run(task, LIMITS)

    try:
        return await to_thread.run_sync(run, limiter=_AT_ONCE)
    except TaskFailed as failure:
        if failure.cause in ("crashed", "died"):
            logging.getLogger(__name__).warning("A figure was not drawn: %s", failure)
            message = "The figure could not be drawn. The server's log has the cause."
        else:
            message = "The figure is too large to draw. Show less, or lower the resolution."
        raise InputError(message, "figure") from None


@router.post("/figures", **gives(*MEDIA_TYPES.values()))
async def print_figure(body: FigureToPrint, request: Request) -> Response:
    """Any described figure as a file, at the size at which it will be printed."""
    printing = Printing(**body.model_dump(exclude={"figure"}))
    content = await _drawn(request, partial(file_from_json, body.figure, printing))
    stem = " ".join(str(body.figure.get("title")).replace(":", " ").split())[:LONGEST_STEM]
    headers = attachment(f"{stem}.{body.format}")
    return Response(content, media_type=MEDIA_TYPES[body.format], headers=headers)


@router.post("/analyses/{analysis_id}/figures.zip", **gives("application/zip"))
def download_figures(found: Whole, look: Look | None = None) -> Response:
    """Every figure of a result, with its numbers as CSV and its caption."""
    content = found.content(figures_zip, look or Look())
    return Computed(content, "long", "application/zip", saved_as(found, "figures.zip"))
