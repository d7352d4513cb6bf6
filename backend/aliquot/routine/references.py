"""Setting the reference values of a model's log."""

from itertools import islice

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from aliquot.db import lock, now
from aliquot.errors import InputError, listing
from aliquot.portable.card import ModelCard
from aliquot.portable.routine.references import Reference, as_reference, read_references
from aliquot.released.logbook import IN_ORDER_OF_TIME, LogEntry, review_drift
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.routine.schemas import MatchedReferences, Repeated
from aliquot.tables.formats.source import Source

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
            values[each.id] = as_reference(cards[each.version], given)
            if values[each.id] is None:
                message = f"The reference for {each.sample} must be a number, not “{given}”."
                raise InputError(message, "references")
    _store(session, model, values)


def set_from_file(
    session: Session,
    model: ReleasedModel,
    source: Source,
    column: str | None,
    repeated: Repeated,
    prediction_id: str | None,
) -> MatchedReferences:
    card, log = ModelCard.model_validate(model.card), LogEntry
    _check_predicts(card)
    alike = [version for version, each in _cards(model).items() if each.task == card.task]
    scope = [log.series_id == model.series_id, log.version.in_(alike)]
    scope += [log.prediction_id == prediction_id] if prediction_id else []
    if not (samples := session.scalars(select(log.sample).where(*scope).distinct()).all()):
        raise InputError("The log has no samples yet. Predict them first.")
    file = read_references(source, card, samples, column)

    lines: dict[tuple[str, str | None], list[tuple[str, str, Reference | None]]] = {}
    query = select(log.id, log.sample, log.analyte, log.digest, log.reference_value)
    query = query.add_columns(log.reference_label).where(*scope).order_by(*IN_ORDER_OF_TIME)
    names = iter({sample for sample, _ in file.values})
    while some := list(islice(names, _AT_ONCE)):
        for row in session.execute(query.where(log.sample.in_(some))):
            before = row.reference_label if row.reference_value is None else row.reference_value
            lines.setdefault((row.sample, row.analyte), []).append((row.id, row.digest, before))

    said = MatchedReferences(column=file.column, unmatched=file.unmatched)
    values: dict[str, Reference | None] = {}
    for key, own in lines.items():
        if key not in file.values:
            continue
        value, *others = file.values[key]
        if others or value is None:
            (said.conflicting if others else said.unreadable).append(key[0])
            continue
        # The same readings, sent twice or to two versions, are one measurement.
        chosen = [each for each in own if repeated == "all" or each[1] == own[-1][1]]
        if repeated == "skip" and len(chosen) < len(own):
            said.repeated.append(key[0])
            continue
        former = {before for _, _, before in chosen}
        said.n_unchanged += former == {value}
        said.n_corrected += bool(former - {value, None})
        said.n_added += None in former and former <= {value, None}
        values |= {line_id: value for line_id, _, before in chosen if before != value}
        if isinstance(value, str) and value not in [*(card.classes or ()), *said.new_classes]:
            said.new_classes.append(value)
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
    session.execute(update(LogEntry), changes)
    for version in model.series.versions:
        review_drift(session, version.id)
    session.commit()
