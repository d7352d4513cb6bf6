from typing import TYPE_CHECKING, Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aliquot.accounts.models import User
from aliquot.db import Base, part_of

if TYPE_CHECKING:
    from aliquot.portable.monitoring.advice import Standing


class ModelSeries(Base):
    """The versions under one name. It outlasts them, so that no number is given twice."""

    __tablename__ = "model_series"

    key: Mapped[str] = mapped_column(unique=True)
    """The owner and the name. A constraint on the two would not hold where there is no owner."""
    owner_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"), index=True)
    name: Mapped[str]
    last_version: Mapped[int] = mapped_column(default=0)
    shared: Mapped[bool] = mapped_column(default=False)
    """Everyone with an account may predict."""
    limits: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict, server_default="{}")
    """A `Specification`."""

    owner: Mapped[User | None] = relationship(lazy="joined")
    guests: Mapped[list["ModelGuest"]] = relationship(cascade="all, delete-orphan")
    versions: Mapped[list["ReleasedModel"]] = relationship(
        viewonly=True, order_by="ReleasedModel.version.desc()"
    )

    @staticmethod
    def key_of(owner: User | None, name: str) -> str:
        return f"{owner.id if owner else ''}/{name}"


class ModelGuest(Base):
    """An account that may predict with every version."""

    __tablename__ = "model_guests"
    __table_args__ = (UniqueConstraint("series_id", "user_id"),)

    series_id: Mapped[str] = part_of("model_series")
    user_id: Mapped[str] = part_of("users", index=True)
    user: Mapped[User] = relationship(lazy="joined")


class ReleasedModel(Base):
    """One version. It never changes."""

    __tablename__ = "released_models"
    __table_args__ = (UniqueConstraint("series_id", "version"),)

    series_id: Mapped[str] = part_of("model_series")
    version: Mapped[int]
    analysis_id: Mapped[str | None] = mapped_column(
        ForeignKey("analyses.id", ondelete="SET NULL"), index=True
    )
    size: Mapped[int]
    training_rows: Mapped[str | None]
    """Why its file holds training rows, if it does."""
    drift: Mapped[dict[str, str]] = mapped_column(JSON, default=dict, server_default="{}")
    """The warnings that its log's references give, by analyte. They are no part of the model."""
    card: Mapped[dict[str, Any]] = mapped_column(JSON)
    intake: Mapped[bytes] = mapped_column(deferred=True)
    training_request: Mapped[dict[str, Any] | None] = mapped_column(JSON, deferred=True)
    training_options: Mapped[dict[str, Any] | None] = mapped_column(JSON, deferred=True)
    content: Mapped[bytes] = mapped_column(deferred=True)
    """Its file. Read this and the table through `jobs.pieces`."""
    training_table: Mapped[bytes | None] = mapped_column(deferred=True)
    """For its owner alone, and in no file. Null for a model that was imported."""

    series: Mapped[ModelSeries] = relationship(lazy="joined")

    @property
    def name(self) -> str:
        return self.series.name

    @property
    def standing(self) -> "Standing":
        # These take seconds to import, and the commands for accounts need this module.
        from aliquot.chemometrics.schemas.advice import Specification
        from aliquot.portable.monitoring.advice import Standing

        return Standing(Specification.model_validate(self.series.limits), self.drift)
