from sqlalchemy import LargeBinary, String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from aliquot.db import Base, part_of


class Revision(Base):
    """The table that some source files give under some options. It never changes."""

    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("experiment_id", "number"),)

    experiment_id: Mapped[str] = part_of("experiments")
    number: Mapped[int]
    n_rows: Mapped[int]
    n_samples: Mapped[int]
    n_features: Mapped[int]
    data_hash: Mapped[str] = mapped_column(String(64))
    record: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    """A `RevisionRecord` as JSON: the files and options, and what the reader made of them."""
    content: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    """The table, as `dump_table` writes it. Read both through `jobs.pieces`."""
