"""What a comparison needs of each analysis. It keeps that when the analysis is deleted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from threading import Condition

from cachetools import LRUCache, cached
from pydantic import TypeAdapter
from sqlalchemy import event, select
from sqlalchemy.orm import Session, object_session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.comparison import Record, Standing
from aliquot.comparisons.computation import (
    Source,
    outline_of,
    standings_of,
    with_record,
    without_record,
)
from aliquot.comparisons.models import Comparison, Entry
from aliquot.db import Value
from aliquot.jobs.computation import StoredJson
from aliquot.jobs.errands import Errands, Lane, from_stored_json, lane_for
from aliquot.jobs.models import UNDER_WAY, Status
from aliquot.jobs.pieces import json_size, measure
from aliquot.jobs.results import stored_result
from aliquot.revisions import Revision


@dataclass(frozen=True)
class Outcome:
    status: Status
    n_parts: int
    progress: float
    headline: str | None
    error: str | None
    record: Record | None
    """Only an outline."""

    @property
    def ended(self) -> bool:
        return self.status not in UNDER_WAY


_OUTCOME = TypeAdapter(Outcome)


def _session(entry: Entry) -> Session:
    session = object_session(entry)
    assert session is not None
    return session


def outcome_of(entry: Entry) -> Outcome | None:
    """None if the method was refused, or its analysis was deleted before it ended."""
    if (analysis := entry.analysis) is None:
        return _kept(entry)
    return Outcome(
        analysis.status,
        analysis.n_parts,
        analysis.progress,
        analysis.headline,
        analysis.error,
        _outline(entry) if analysis.status == "completed" else None,
    )


def _once_each(read: Callable[[Entry], Value]) -> Callable[[Entry], Value]:
    return cached(LRUCache(1024), key=lambda entry: entry.id, condition=Condition())(read)


@_once_each
def _kept(entry: Entry) -> Outcome | None:
    try:
        plain = from_stored_json(_session(entry), entry.stored_kept, without_record)
    except StaleDataError:  # It has kept nothing.
        return None
    outcome = _OUTCOME.validate_python(plain)
    return replace(outcome, record=_outline(entry)) if outcome.status == "completed" else outcome


@_once_each
def _outline(entry: Entry) -> Record:
    [source], lane = _sources([entry])
    return Errands.of(_session(entry)).call(partial(outline_of, source), lane)


def _sources(entries: list[Entry]) -> tuple[tuple[Source, ...], Lane]:
    """Of entries that have a record, with the lane for reading them."""
    session = _session(entries[0])
    revision_id = session.get_one(Comparison, entries[0].comparison_id).revision_id
    stored = [stored_result(e.analysis) if e.analysis else e.stored_kept for e in entries]
    size = max(
        json_size(session, each) if isinstance(each, StoredJson) else measure(session, each)[0]
        for each in stored
    )
    lane = lane_for(session.get_one(Revision, revision_id), "brief", size)
    return tuple(Source(each, revision_id) for each in stored), lane


@cached(LRUCache(256), key=lambda entries: tuple(e.id for e in entries), condition=Condition())
def rank(entries: list[Entry]) -> list[Standing]:
    """Of entries that have a record, in their order."""
    sources, lane = _sources(entries)
    return Errands.of(_session(entries[0])).call(partial(standings_of, sources), lane)


def _to_keep(entry: Entry) -> dict[str, object] | bytes | None:
    if (outcome := outcome_of(entry)) is None:
        return None
    plain: dict[str, object] = _OUTCOME.dump_python(replace(outcome, record=None), mode="json")
    if outcome.record is None:
        return plain
    [source], lane = _sources([entry])
    return Errands.of(_session(entry)).call(partial(with_record, plain, source), lane)


@event.listens_for(Session, "before_flush")
def _keep_outcomes(session: Session, *_: object) -> None:
    """A listener, since the code that deletes an analysis knows nothing of comparisons."""
    for analysis in session.deleted:
        if isinstance(analysis, Analysis) and analysis.ended:
            for entry in session.scalars(select(Entry).filter_by(analysis_id=analysis.id)):
                entry.kept = _to_keep(entry)
