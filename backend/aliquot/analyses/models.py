from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from aliquot.analyses.computation import AnalysisComputation
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.jobs.models import Work


class Analysis(Work):
    __tablename__ = "analyses"

    kind = "analysis"

    experiment_id: Mapped[str] = mapped_column(
        ForeignKey("experiments.id", ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    method: Mapped[str]
    label_column: Mapped[str | None]
    headline: Mapped[str | None]
    summary: Mapped[str | None] = mapped_column(sort_order=1)
    submitted: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True, sort_order=2)
    """The request as it was sent."""
    request: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True, sort_order=2)
    """The request with its defaults filled in."""
    place: Mapped[str | None] = mapped_column(deferred=True)
    """How it fared in a comparison that has been deleted."""

    def computation(self) -> AnalysisComputation:
        return AnalysisComputation(AnalysisRequest.model_validate(self.request))
