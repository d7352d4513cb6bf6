"""Gathering what an export needs from the database."""

from dataclasses import replace

from anyio import to_thread
from sqlalchemy import select

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis
from aliquot.chemometrics.prediction.result import PredictionResult
from aliquot.chemometrics.result import AnalysisResult
from aliquot.diagnostics.service import require_completed, wait_for_diagnostics
from aliquot.errors import LimitError
from aliquot.experiments.models import Experiment, Revision
from aliquot.experiments.revisions import revision_table
from aliquot.jobs.models import live_workers
from aliquot.jobs.queue import JobQueue
from aliquot.predictions.models import PredictionRun
from aliquot.reports.publication import NewSamples, Publication

DIAGNOSTICS_SECONDS = 50
"""Under the minute after which proxies usually give up."""


def _read(queue: JobQueue, user: User | None, analysis_id: str) -> tuple[Publication, bool]:
    """Also whether any worker is alive."""
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id)
        require_completed(analysis)
        experiment = session.get_one(Experiment, analysis.experiment_id)
        runs = session.execute(
            select(PredictionRun.id, PredictionRun.name, PredictionRun.result)
            .filter_by(analysis_id=analysis_id, status="completed")
            .order_by(PredictionRun.created_at)
        )
        new_samples = [
            NewSamples(run_id, name, PredictionResult.model_validate_json(result or b""))
            for run_id, name, result in runs
        ]
        publication = Publication(
            analysis_id=analysis.id,
            name=analysis.name,
            finished_at=analysis.finished_at or analysis.created_at,
            experiment_name=experiment.name,
            credit=experiment.credit,
            revision_number=session.get_one(Revision, analysis.revision_id).number,
            table=revision_table(session, analysis.revision_id),
            result=AnalysisResult.model_validate_json(analysis.result or b""),
            new_samples=new_samples,
        )
        return publication, bool(live_workers(session))


async def gather(
    queue: JobQueue, user: User | None, analysis_id: str, with_diagnostics: bool = True
) -> Publication:
    """Diagnostics are computed by a worker. If none delivers them, an export goes without."""
    publication, has_worker = await to_thread.run_sync(_read, queue, user, analysis_id)
    if not with_diagnostics:
        return publication
    seconds = DIAGNOSTICS_SECONDS if has_worker else 0
    try:
        diagnostics = await wait_for_diagnostics(queue, user, analysis_id, seconds)
    except LimitError:
        return publication
    return replace(publication, diagnostics=diagnostics)
