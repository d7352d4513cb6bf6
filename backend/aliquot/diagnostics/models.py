from sqlalchemy import String, UniqueConstraint
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from aliquot.analyses.computation import Fetch, Keep
from aliquot.analyses.models import Analysis, answer_about
from aliquot.db import part_of
from aliquot.diagnostics.computation import DiagnosisComputation, View
from aliquot.jobs.computation import Stored
from aliquot.jobs.models import Work, kind_of_work


@kind_of_work
class Diagnosis(Work):
    """One view of one analysis. It can always be computed again, so it is only a cache."""

    __tablename__ = "diagnoses"
    __table_args__ = (UniqueConstraint("analysis_id", "view", "row"),)

    kind = "diagnosis"

    analysis_id: Mapped[str] = part_of("analyses")
    view: Mapped[View] = mapped_column(String(16))
    row: Mapped[int]
    """The table row whose contributions these are; 0 for the other views."""
    analysis: Mapped[Analysis] = relationship()

    def computation(self) -> DiagnosisComputation:
        return DiagnosisComputation(self.analysis_id, self.view, self.row)

    def answer(self, session: Session, question: Fetch | Keep) -> Stored | None:
        return answer_about(session, self.analysis_id, question)
