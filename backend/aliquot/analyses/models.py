from typing import Any

from sqlalchemy import JSON, String, Text, UniqueConstraint, cast, delete, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, Session, column_property, mapped_column, relationship

from aliquot.analyses.computation import (
    AnalysisComputation,
    Fetch,
    Keep,
    PreliminaryComputation,
    Stage,
)
from aliquot.db import Base, part_of
from aliquot.jobs.computation import Columns, Stored, StoredJson
from aliquot.jobs.models import Piece, Work, kind_of_work


@kind_of_work
class Analysis(Work):
    __tablename__ = "analyses"

    kind = "analysis"

    experiment_id: Mapped[str] = part_of("experiments", index=True)
    name: Mapped[str]
    method: Mapped[str]
    label_column: Mapped[str | None]
    headline: Mapped[str | None]
    summary: Mapped[str | None] = mapped_column(sort_order=1)
    preliminary: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    submitted: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True, sort_order=2)
    """The request as it was sent."""
    request: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True, sort_order=2)
    """The request with its defaults filled in."""
    request_text: Mapped[str] = column_property(cast(request, Text), deferred=True)
    """Unparsed, a million rows take a seventh of the memory."""
    request_start: Mapped[str] = column_property(
        func.substr(cast(request, Text), 1, 2**16), deferred=True
    )
    saved_models: Mapped[list["SavedModel"]] = relationship(viewonly=True)
    place: Mapped[str | None] = mapped_column(deferred=True)
    """How it fared in a comparison that has been deleted."""

    @property
    def has_model(self) -> bool:
        """Whether it can predict without its table."""
        return any(each.stage == "model" for each in self.saved_models)

    def computation(self) -> AnalysisComputation:
        return AnalysisComputation(self.request_text)

    def early_computation(self) -> PreliminaryComputation:
        return PreliminaryComputation(self.request_text)

    def store(self, session: Session, columns: Columns) -> None:
        own = dict(columns)
        if kept := own.pop("predictor", None):
            session.add(SavedModel(analysis_id=self.id, **vars(kept)))
        super().store(session, own)


def stored_request(analysis_id: str, which: str = "request") -> StoredJson:
    return StoredJson(Analysis.__tablename__, analysis_id, which)


class SavedModel(Base):
    """An analysis's final model, in rows of its own that are written once and never listed."""

    __tablename__ = "saved_models"
    __table_args__ = (UniqueConstraint("analysis_id", "stage"),)

    analysis_id: Mapped[str] = part_of("analyses")
    stage: Mapped[Stage] = mapped_column(String(16))
    content: Mapped[bytes] = mapped_column(deferred=True)
    """Only its first piece, if it is large: read it through `jobs.pieces`."""

    @property
    def stored(self) -> Stored:
        return Stored(self.__tablename__, self.id, "content")


def answer_about(session: Session, analysis_id: str, question: Fetch | Keep) -> Stored | None:
    if isinstance(question, Keep):
        session.add(SavedModel(analysis_id=analysis_id, **vars(question)))
        try:
            session.commit()
        except IntegrityError:  # Another job was first, or the analysis is deleted.
            session.rollback()
            saved_by_now = select(SavedModel.id).filter_by(id=question.id).exists()
            session.execute(delete(Piece).filter_by(holder_id=question.id).where(~saved_by_now))
            session.commit()
        return None
    if question.what == "result":
        return Stored(Analysis.__tablename__, analysis_id)
    saved = session.scalar(
        select(SavedModel).filter_by(analysis_id=analysis_id, stage=question.what)
    )
    return saved.stored if saved else None
