"""Setting the reference values of a model's log."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from aliquot.db import lock, now, spilling
from aliquot.errors import InputError, listing
from aliquot.experiments.sent import SentFile
from aliquot.jobs.errands import Errands
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.references import Reference, as_reference, why_no_number
from aliquot.portable.monitoring.specification import unit_of
from aliquot.released.logbook import LogEntry, lines_of, review_drift
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.routine.computation import FOR_MATCHING, Matching
from aliquot.routine.schemas import MatchedReferences, Repeated
from aliquot.tables.limits import MEGABYTE

LARGEST_FILE = 50 * MEGABYTE
_AT_ONCE = 5_000


def _cards(model: ReleasedModel) -> dict[int, ModelCard]:
    return {each.version: ModelCard.model_validate(each.card) for each in model.series.versions}


def _check_predicts(card: ModelCard) -> None:
    if card.task == "exploration":
        raise InputError("This model predicts nothing that a reference value could check.")


def set_typed(session: Session, model: ReleasedModel, typed: dict[str, Reference | None]) -> None:
    query = select(LogEntry.id, LogEntry.version, LogEntry.sample)
    query = query.filter_by(series_id=model.series_id).where(LogEntry.id.in_(typed))
    found, cards = session.execute(query).all(), _cards(model)
    if unknown := typed.keys() - {each.id for each in found}:
        raise InputError(f"The log has no line {listing(sorted(unknown))}.", "references")
    values: dict[str, Reference | None] = dict.fromkeys(typed)
    for each in found:
        if (given := typed[each.id]) is not None:
            _check_predicts(cards[each.version])
            unit = unit_of(cards[each.version], model.standing.limits)
            values[each.id] = as_reference(cards[each.version], given, unit)
            if values[each.id] is None:
                message = f"The reference for {each.sample} {why_no_number(str(given), unit)}."
                raise InputError(message, "references")
    _store(session, model, values)


def set_from_file(
    session: Session,
    model: ReleasedModel,
    file: SentFile,
    column: str | None,
    repeated: Repeated,
    prediction_id: str | None,
) -> MatchedReferences:
    card = ModelCard.model_validate(model.card)
    _check_predicts(card)
    alike = [version for version, each in _cards(model).items() if each.task == card.task]
    log = lines_of(model.series_id, *FOR_MATCHING)
    unit = unit_of(card, model.standing.limits)
    task = Matching(log, alike, prediction_id or None, card, unit, file, column, repeated)
    said, values = Errands.of(session).call(task, "long")
    _store(session, model, values)
    return said


def _store(session: Session, model: ReleasedModel, values: dict[str, Reference | None]) -> None:
    if not values or lock(session, ModelSeries, model.series_id) is None:
        return
    changes = [
        {
            "id": line_id,
            "reference_value": value if isinstance(value, float) else None,
            "reference_label": value if isinstance(value, str) else None,
            "referenced_at": None if value is None else now(),
        }
        for line_id, value in values.items()
    ]
    with spilling(session, len(changes) > _AT_ONCE):
        for start in range(0, len(changes), _AT_ONCE):
            session.execute(update(LogEntry), changes[start : start + _AT_ONCE])
    for version in model.series.versions:
        review_drift(session, version.id)
    session.commit()
