from typing import Any, cast

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship
from sqlalchemy.orm.exc import StaleDataError

from aliquot.analyses.computation import Fetch, Keep
from aliquot.analyses.models import Analysis, answer_about
from aliquot.db import part_of
from aliquot.jobs.computation import Columns, Stored
from aliquot.jobs.models import Work, kind_of_work
from aliquot.jobs.spool import STORED_PIECE
from aliquot.predictions.computation import ModelPrediction, PredictionComputation
from aliquot.released.logbook import record
from aliquot.released.models import ReleasedModel


@kind_of_work
class PredictionRun(Work):
    """Files of new samples, sent to a released model, or else to an analysis and its table."""

    __tablename__ = "predictions"

    kind = "prediction"

    revision_id: Mapped[str | None] = mapped_column(  # type: ignore[assignment]
        ForeignKey("revisions.id", ondelete="CASCADE"), index=True
    )
    analysis_id: Mapped[str | None] = part_of("analyses", index=True)
    model_id: Mapped[str | None] = part_of("released_models", index=True)
    filenames: Mapped[list[str]] = mapped_column(JSON, server_default="[]")
    name: Mapped[str]
    n_rows: Mapped[int]
    n_samples: Mapped[int]
    summary: Mapped[str | None]
    notes: Mapped[list[dict[str, Any]]] = mapped_column(JSON, deferred=True, sort_order=1)
    """What the reader assumed about the file."""
    content: Mapped[bytes] = mapped_column(deferred=True, sort_order=10)
    """The new table, stored as a revision's is."""
    analysis: Mapped[Analysis | None] = relationship()
    model: Mapped[ReleasedModel | None] = relationship()

    @property
    def stored_table(self) -> Stored:
        return Stored(self.__tablename__, self.id, "content")

    def computation(self) -> PredictionComputation | ModelPrediction:
        table = self.content if len(self.content) < STORED_PIECE else self.stored_table
        if self.analysis:
            return PredictionComputation(self.analysis.id, self.analysis.has_model, table)
        if self.model is None:
            raise StaleDataError("What it was sent to has been deleted.")
        is_owners = self.user_id in (None, self.model.series.owner_id)
        return ModelPrediction(self.model.id, is_owners, self.model.standing, table)

    def store(self, session: Session, columns: Columns) -> None:
        entries = cast(list[bytes], columns.get("log", []))
        # Left as they are, for another try if the database is busy.
        super().store(session, {name: each for name, each in columns.items() if name != "log"})
        if entries and self.model:
            record(
                session,
                self.model,
                entries,
                prediction_id=self.id,
                user_id=self.user_id,
                filenames=self.filenames,
                sent_at=self.created_at,
            )

    def answer(self, session: Session, question: Fetch | Keep) -> Stored | None:
        if self.analysis_id:
            return answer_about(session, self.analysis_id, question)
        return Stored(ReleasedModel.__tablename__, self.model_id or "", "content")
