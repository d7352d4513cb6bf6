from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aliquot.analyses.models import Analysis
from aliquot.db import Base, part_of
from aliquot.jobs.computation import StoredJson


class Comparison(Base):
    """Its status and its ranking follow from its entries, and are not stored."""

    __tablename__ = "comparisons"

    experiment_id: Mapped[str] = part_of("experiments", index=True)
    revision_id: Mapped[str] = part_of("revisions", index=True)
    name: Mapped[str]
    request: Mapped[dict[str, Any]] = mapped_column(JSON, deferred=True)
    """The resolved request of one of its analyses. They differ only in method and parameters."""

    entries: Mapped[list["Entry"]] = relationship(
        lazy="selectin", order_by="Entry.position", cascade="all, delete-orphan"
    )

    @property
    def stored_request(self) -> StoredJson:
        return StoredJson(self.__tablename__, self.id, "request")

    @property
    def analyses(self) -> list[Analysis]:
        return [entry.analysis for entry in self.entries if entry.analysis]


class Entry(Base):
    """One method of a comparison."""

    __tablename__ = "comparison_entries"

    comparison_id: Mapped[str] = part_of("comparisons", index=True)
    position: Mapped[int]
    method: Mapped[str]
    analysis_id: Mapped[str | None] = mapped_column(
        ForeignKey("analyses.id", ondelete="SET NULL"), index=True
    )
    refusal: Mapped[str | None]
    """Why the method could not run."""
    kept: Mapped[dict[str, Any] | bytes | None] = mapped_column(
        JSON(none_as_null=True), deferred=True
    )
    """The outcome of an analysis that ended and was then deleted."""

    analysis: Mapped[Analysis | None] = relationship(lazy="joined")

    @property
    def stored_kept(self) -> StoredJson:
        return StoredJson(self.__tablename__, self.id, "kept")
