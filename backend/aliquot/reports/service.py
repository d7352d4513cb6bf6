"""Finding in the database what a figure, a list or an export needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.comparisons.standings import find_place
from aliquot.db import is_disk_full
from aliquot.diagnostics.service import wait_for
from aliquot.errors import LimitError
from aliquot.experiments.models import Experiment
from aliquot.jobs.computation import Content
from aliquot.jobs.errands import Lane, lane_for
from aliquot.jobs.models import live_workers
from aliquot.jobs.pieces import measure
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.results import stored_result
from aliquot.predictions.models import PredictionRun
from aliquot.reports.computation import Export, Parts
from aliquot.reports.publication import Publication
from aliquot.revisions import Revision

DIAGNOSTICS_SECONDS = 50
"""Under the minute after which proxies usually give up."""


def find_parts(
    session: Session, analysis: Analysis, runs: list[PredictionRun], otherwise: Lane
) -> tuple[Parts, Lane]:
    """With the lane for work on its table, its result and these predictions."""
    require_completed(analysis)
    size = sum(measure(session, stored_result(each))[0] for each in (analysis, *runs))
    revision = session.get_one(Revision, analysis.revision_id)
    parts = Parts(revision.id, (("result", stored_result(analysis)),))
    return parts, lane_for(revision, otherwise, size)


@dataclass(frozen=True)
class Gathered:
    export: Export
    lane: Lane
    """For what takes a moment if the analysis is small."""

    def content(self, write: Callable[..., object], *arguments: object) -> Content:
        """What `write(publication, *arguments)` gives."""
        return partial(self.export.make, write, arguments)


def _read(queue: JobQueue, user: User | None, analysis_id: str) -> tuple[Gathered, float | None]:
    """Also how long to wait for diagnostics, if it can have any."""
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id)
        completed = select(PredictionRun).filter_by(analysis_id=analysis_id, status="completed")
        runs = list(session.scalars(completed.order_by(PredictionRun.created_at)))
        parts, lane = find_parts(session, analysis, runs, "long")
        experiment = session.get_one(Experiment, analysis.experiment_id)
        publish = partial(
            Publication,
            analysis_id=analysis.id,
            finished_at=analysis.finished_at or analysis.created_at,
            experiment_name=experiment.name,
            credit=experiment.credit,
            revision_number=session.get_one(Revision, analysis.revision_id).number,
        )
        new_samples = [(run.name, stored_result(run)) for run in runs]
        export = Export(parts, analysis.name, publish, find_place(session, analysis), new_samples)
        seconds = DIAGNOSTICS_SECONDS if live_workers(session) else 0
        return Gathered(export, lane), None if analysis.method in DESCRIPTIVE else seconds


async def gather(
    queue: JobQueue, user: User | None, analysis_id: str, with_diagnostics: bool = True
) -> Gathered:
    """Diagnostics are computed by a worker. If none delivers them, an export goes without."""
    found, seconds = await run_in_threadpool(_read, queue, user, analysis_id)
    if seconds is None or not with_diagnostics:
        return found
    try:
        diagnosis = await wait_for(queue, user, analysis_id, seconds, "model")
    except LimitError:
        return found
    except OperationalError as error:
        if is_disk_full(error):
            return found
        raise
    if diagnosis.status != "completed":
        return found
    parts = found.export.parts.adding("diagnostics", stored_result(diagnosis))
    return replace(found, export=replace(found.export, parts=parts))
