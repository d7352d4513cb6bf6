"""What a comparison needs of each analysis. It keeps that when the analysis is deleted."""

from dataclasses import dataclass
from functools import partial
from threading import Condition, Lock

from cachetools import LRUCache, cached
from pydantic import TypeAdapter
from sqlalchemy import event, select
from sqlalchemy.orm import Session, object_session

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.comparison import Record
from aliquot.comparisons.computation import record_of
from aliquot.comparisons.models import Entry
from aliquot.jobs.errands import Errands, lane_for
from aliquot.jobs.models import UNDER_WAY, Status
from aliquot.jobs.pieces import measure
from aliquot.jobs.results import stored_result
from aliquot.revisions import Revision
from aliquot.tables.limits import MAX_ROWS


@dataclass(frozen=True)
class Outcome:
    status: Status
    n_parts: int
    progress: float
    headline: str | None
    error: str | None
    record: Record | None

    @property
    def ended(self) -> bool:
        return self.status not in UNDER_WAY


_MOST_LOSSES = 16 * MAX_ROWS
_OUTCOME = TypeAdapter(Outcome)


def _weight(record: Record) -> int:
    return max(len(record.losses), _MOST_LOSSES // 1024)


def outcome_of(entry: Entry) -> Outcome | None:
    """None if the method was refused, or its analysis was deleted before it ended."""
    if (analysis := entry.analysis) is None:
        return _kept(entry) if entry.kept else None
    return Outcome(
        analysis.status,
        analysis.n_parts,
        analysis.progress,
        analysis.headline,
        analysis.error,
        _record(analysis) if analysis.status == "completed" else None,
    )


@cached(LRUCache(1024), key=lambda entry: entry.id, lock=Lock())
def _kept(entry: Entry) -> Outcome:
    return _OUTCOME.validate_python(entry.kept)


@cached(LRUCache(_MOST_LOSSES, _weight), key=lambda analysis: analysis.id, condition=Condition())
def _record(analysis: Analysis) -> Record:
    session = object_session(analysis)
    assert session is not None
    result, revision = stored_result(analysis), session.get_one(Revision, analysis.revision_id)
    lane = lane_for(revision, "brief", measure(session, result)[0])
    return Errands.of(session).call(partial(record_of, result, revision.id), lane)


@event.listens_for(Session, "before_flush")
def _keep_outcomes(session: Session, *_: object) -> None:
    """A listener, since the code that deletes an analysis knows nothing of comparisons."""
    for analysis in session.deleted:
        if isinstance(analysis, Analysis) and analysis.ended:
            for entry in session.scalars(select(Entry).filter_by(analysis_id=analysis.id)):
                if outcome := outcome_of(entry):
                    entry.kept = _OUTCOME.dump_python(outcome, mode="json")
