from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.analyses.service import QUICK_CELLS, refits_quickly
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.db import new_id
from aliquot.experiments.models import Revision
from aliquot.jobs.queue import JobQueue
from aliquot.predictions.models import PredictionRun
from aliquot.tables.output.codec import dump_table
from aliquot.tables.reader import Reading


def submit(
    session: Session,
    queue: JobQueue,
    user: User | None,
    analysis: Analysis,
    name: str,
    reading: Reading,
) -> PredictionRun:
    reading.raise_errors()
    prediction = PredictionRun(
        id=new_id(),
        analysis_id=analysis.id,
        revision_id=analysis.revision_id,
        user_id=user.id if user else None,
        name=name,
        n_rows=reading.table.n_rows,
        n_samples=reading.table.n_samples,
        notes=[note.model_dump(mode="json") for note in reading.notes],
        content=dump_table(reading.table),
    )
    is_light = analysis.has_model and reading.table.features.size <= QUICK_CELLS
    quick = is_light or refits_quickly(session.get_one(Revision, analysis.revision_id))
    queue.submit(session, prediction, quick=quick, analysis_id=analysis.id)
    return prediction


def stored_predictions(
    session: Session, analysis_id: str
) -> list[tuple[PredictionRun, PredictionResult]]:
    """The completed ones, oldest first."""
    query = select(PredictionRun).filter_by(analysis_id=analysis_id, status="completed")
    query = query.options(undefer(PredictionRun.result)).order_by(PredictionRun.created_at)
    return [
        (run, PredictionResult.model_validate_json(run.current_result or b""))
        for run in session.scalars(query)
    ]
