"""A model's log, across its versions: a line for each sample that was predicted."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, String, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from aliquot.accounts.models import User
from aliquot.chemometrics.schemas.advice import Action, Conformity
from aliquot.db import Base, lock, part_of, spilling
from aliquot.errors import listing
from aliquot.jobs.computation import Listed
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.drift import Checked, Performance, performance
from aliquot.portable.monitoring.entries import is_unnamed, unpacked_entries
from aliquot.released.models import ReleasedModel


class LogEntry(Base):
    """Only its reference ever changes. `created_at` is when the files were sent."""

    __tablename__ = "log_entries"
    __table_args__ = (
        Index(None, "series_id", "created_at"),
        Index(None, "series_id", "time"),
        Index(None, "series_id", "referenced_at"),
    )

    prediction_id: Mapped[str] = part_of("predictions", index=True)
    position: Mapped[int]
    series_id: Mapped[str] = mapped_column(String(16))
    version: Mapped[int]
    user_id: Mapped[str | None] = mapped_column(String(16))
    user_name: Mapped[str | None]
    sample: Mapped[str]
    analyte: Mapped[str | None]
    file: Mapped[str]
    searched: Mapped[str]
    """Sample, analyte, file and account in lower case. SQLite folds only ASCII by itself."""
    rows: Mapped[str]
    """The sound ones of the prediction's table, with spaces between."""
    digest: Mapped[str] = mapped_column(String(16))
    """Of the readings, which tells a file sent twice from a second measurement."""
    is_measured: Mapped[bool]
    time: Mapped[datetime]
    """Of the measurement if `is_measured`, by the instrument's clock. Else `created_at`."""
    value: Mapped[float | None]
    label: Mapped[str | None]
    low: Mapped[float | None]
    high: Mapped[float | None]
    expected_error: Mapped[float | None]
    distance: Mapped[float | None]
    action: Mapped[Action] = mapped_column(String(16))
    reason: Mapped[str]
    answer: Mapped[str | None]
    uncertainty: Mapped[str | None]
    unit: Mapped[str | None]
    limits: Mapped[str | None]
    conformity: Mapped[Conformity | None] = mapped_column(String(16))
    straddles: Mapped[bool]
    reference_value: Mapped[float | None]
    reference_label: Mapped[str | None]
    referenced_at: Mapped[datetime | None]

    @property
    def predicted(self) -> float | str | None:
        return self.label if self.value is None else self.value

    @property
    def reference(self) -> float | str | None:
        return self.reference_label if self.reference_value is None else self.reference_value

    @property
    def measured_at(self) -> datetime | None:
        return self.time.replace(tzinfo=None) if self.is_measured else None


IN_ORDER_OF_TIME = LogEntry.time, LogEntry.created_at, LogEntry.position
MOST_CHECKED = 50_000
"""The running figures are those of the latest so many lines that have references."""


def lines_of(series_id: str, *columns: str, having: tuple[str, ...] = ()) -> Listed:
    """For an errand, oldest first."""
    order = tuple(each.key for each in IN_ORDER_OF_TIME)
    return Listed(LogEntry.__tablename__, series_id, "series_id", columns, order, having)


class TrainingTable(Base):
    """An experiment that was made to hold a version's training rows and its logged samples."""

    __tablename__ = "training_tables"

    experiment_id: Mapped[str] = part_of("experiments", unique=True)
    model_id: Mapped[str | None] = mapped_column(
        ForeignKey("released_models.id", ondelete="SET NULL"), unique=True
    )
    intake: Mapped[bytes]
    """The table is plain, so what is released from it reads raw files by this."""
    reads: Mapped[str]


def record(
    session: Session,
    model: ReleasedModel,
    packed: list[bytes],
    *,
    prediction_id: str,
    user_id: str | None,
    filenames: list[str],
    sent_at: datetime,
) -> None:
    name = user_id and session.scalar(select(User.name).filter_by(id=user_id))
    shared = {"prediction_id": prediction_id, "user_id": user_id, "user_name": name}
    common = {"series_id": model.series_id, "version": model.version, "created_at": sent_at}
    files = listing(filenames, 3)
    with spilling(session, len(packed) > 1):
        for entries in unpacked_entries(packed):
            for entry in entries:
                measured_at, file = entry.pop("measured_at"), entry["file"] or files
                words = (entry["sample"], entry["analyte"] or "", file, name or "")
                entry.update(shared, **common, file=file, searched="\n".join(words).casefold())
                entry.update(time=measured_at or sent_at, is_measured=bool(measured_at))
            session.connection().execute(insert(LogEntry), entries)


def performances(session: Session, model: ReleasedModel) -> list[Performance]:
    """Of this version. A sample that was measured several times counts once, by its latest."""
    log = LogEntry
    answers = log.value, log.label, log.reference_value, log.reference_label, log.expected_error
    query = (
        select(log.analyte, log.sample, log.digest, log.distance, *answers)
        .filter_by(series_id=model.series_id, version=model.version)
        .where(log.referenced_at.is_not(None))
        .order_by(*(each.desc() for each in IN_ORDER_OF_TIME))
        .limit(MOST_CHECKED)
    )
    found: dict[str | None, dict[object, Checked]] = {}
    for each in reversed(session.execute(query).all()):
        predicted = each.label if each.value is None else each.value
        reference = each.reference_label if each.reference_value is None else each.reference_value
        is_class = isinstance(reference, str)
        if predicted is None and is_class and each.distance is not None and each.distance <= 1:
            predicted = ""  # No class accepted it, which a validation counts as wrong too.
        if predicted is not None and isinstance(predicted, str) == is_class:
            own = found.setdefault(each.analyte, {})
            sample = each.digest if is_unnamed(each.sample) else each.sample, reference
            own.pop(sample, None)
            own[sample] = Checked(predicted, reference, each.expected_error)
    card = ModelCard.model_validate(model.card)
    return [performance(card, analyte, list(own.values())) for analyte, own in found.items()]


def review_drift(session: Session, model_id: str) -> None:
    """To call whenever a version's references change, before the commit."""
    if model := lock(session, ReleasedModel, model_id):
        found = performances(session, model)
        model.drift = {each.analyte or "": each.warning for each in found if each.warning}
