"""Gathering what an export needs from the database."""

from dataclasses import replace

from fastapi.concurrency import run_in_threadpool

from aliquot.accounts.models import User
from aliquot.analyses.access import find_analysis, require_completed
from aliquot.chemometrics.schemas.diagnostics import Diagnostics
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.comparisons.standings import find_place
from aliquot.diagnostics.service import wait_for
from aliquot.errors import LimitError
from aliquot.experiments.models import Experiment, Revision
from aliquot.experiments.revisions import revision_table
from aliquot.jobs.models import live_workers
from aliquot.jobs.queue import JobQueue
from aliquot.predictions.service import stored_predictions
from aliquot.reports.publication import NewSamples, Publication

DIAGNOSTICS_SECONDS = 50
"""Under the minute after which proxies usually give up."""


def _read(queue: JobQueue, user: User | None, analysis_id: str) -> tuple[Publication, bool]:
    """Also whether any worker is alive."""
    with queue.sessions() as session:
        analysis = find_analysis(session, user, analysis_id)
        require_completed(analysis)
        experiment = session.get_one(Experiment, analysis.experiment_id)
        new_samples = [
            NewSamples(run.id, run.name, predicted)
            for run, predicted in stored_predictions(session, analysis_id)
        ]
        result = load_result(analysis.result or b"")
        if place := find_place(session, analysis):
            result.notices.append(place)
        publication = Publication(
            analysis_id=analysis.id,
            name=analysis.name,
            finished_at=analysis.finished_at or analysis.created_at,
            experiment_name=experiment.name,
            credit=experiment.credit,
            revision_number=session.get_one(Revision, analysis.revision_id).number,
            table=revision_table(session, analysis.revision_id),
            result=result,
            new_samples=new_samples,
        )
        return publication, bool(live_workers(session))


async def gather(
    queue: JobQueue, user: User | None, analysis_id: str, with_diagnostics: bool = True
) -> Publication:
    """Diagnostics are computed by a worker. If none delivers them, an export goes without."""
    publication, has_worker = await run_in_threadpool(_read, queue, user, analysis_id)
    if not (with_diagnostics and publication.result.has_model):
        return publication
    seconds = DIAGNOSTICS_SECONDS if has_worker else 0
    try:
        stored = (await wait_for(queue, user, analysis_id, seconds, "model")).result
    except LimitError:
        return publication
    diagnostics = Diagnostics.model_validate_json(stored) if stored else None
    return replace(publication, diagnostics=diagnostics)
