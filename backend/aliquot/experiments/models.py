from typing import Any

from sqlalchemy import JSON, ForeignKey, LargeBinary, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from aliquot.accounts.models import User
from aliquot.db import Base, part_of
from aliquot.revisions import Revision


class Experiment(Base):
    __tablename__ = "experiments"

    name: Mapped[str]
    credit: Mapped[str | None]
    """Where the data of an example came from."""
    owner_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"), index=True)
    shared: Mapped[bool] = mapped_column(default=False)
    """Everyone with an account may read it."""
    revision_number: Mapped[int] = mapped_column(default=1)

    owner: Mapped[User | None] = relationship(lazy="joined")
    revision: Mapped[Revision] = relationship(
        primaryjoin="and_(Experiment.id == foreign(Revision.experiment_id), "
        "Experiment.revision_number == foreign(Revision.number))",
        viewonly=True,
        lazy="joined",
    )
    """The current revision."""


class SourceFile(Base):
    """An upload, byte for byte. Read it through `jobs.pieces`."""

    __tablename__ = "source_files"

    experiment_id: Mapped[str] = part_of("experiments", index=True)
    filename: Mapped[str]
    size: Mapped[int]
    content: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)


class RowSelection(Base):
    """Rows of one revision, which `lineage.follow` finds again in any other."""

    __tablename__ = "row_selections"
    __table_args__ = (UniqueConstraint("experiment_id", "name"),)

    experiment_id: Mapped[str] = part_of("experiments")
    revision_id: Mapped[str] = part_of("revisions", index=True)
    name: Mapped[str]
    """Empty for the rows that are ticked in the table."""
    n_rows: Mapped[int]
    bits: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    """One for each row of the revision."""


class SavedPlateMap(Base):
    """Private to its owner."""

    __tablename__ = "plate_maps"

    owner_id: Mapped[str | None] = part_of("users", index=True)
    name: Mapped[str]
    map: Mapped[dict[str, Any]] = mapped_column(JSON)
    """A `PlateMap`."""
