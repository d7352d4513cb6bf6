from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from aliquot.analyses.computation import Fetch, Keep
from aliquot.analyses.models import Analysis, answer_about
from aliquot.chemometrics.schemas.prediction import current_prediction
from aliquot.jobs.models import Work
from aliquot.predictions.computation import PredictionComputation


class PredictionRun(Work):
    """Files of new samples. `revision_id` is the table that the model was fitted on."""

    __tablename__ = "predictions"

    kind = "prediction"

    analysis_id: Mapped[str] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    n_rows: Mapped[int]
    n_samples: Mapped[int]
    summary: Mapped[str | None]
    notes: Mapped[list[dict[str, Any]]] = mapped_column(JSON, deferred=True, sort_order=1)
    """What the reader assumed about the file."""
    content: Mapped[bytes] = mapped_column(deferred=True, sort_order=10)
    """The new table, stored as a revision's is."""
    analysis: Mapped[Analysis] = relationship()

    @property
    def experiment_id(self) -> str:
        return self.analysis.experiment_id

    @property
    def current_result(self) -> bytes | None:
        return self.result and current_prediction(self.result)

    def computation(self) -> PredictionComputation:
        return PredictionComputation(self.analysis_id, self.analysis.has_model, self.content)

    def answer(self, session: Session, question: Fetch | Keep) -> bytes | None:
        return answer_about(session, self.analysis_id, question)
