from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeVar

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint, false, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from aliquot.db import Base, now, part_of
from aliquot.jobs.computation import Columns, Computation, Stored

Status = Literal["queued", "running", "completed", "failed", "cancelled"]
JobStatus = Literal["held", "queued", "running", "completed", "failed", "cancelled"]

UNDER_WAY: tuple[Status, ...] = ("queued", "running")
UNFINISHED: tuple[JobStatus, ...] = ("held", "queued", "running")


class Work(Base):
    """Something that a user waits for, and that jobs compute, as a rule from a table revision."""

    __abstract__ = True

    kind: ClassVar[str]

    revision_id: Mapped[str] = part_of("revisions", index=True)
    user_id: Mapped[str | None] = mapped_column(ForeignKey("users.id"))
    status: Mapped[Status] = mapped_column(String(16), default="queued", index=True)
    progress: Mapped[float] = mapped_column(default=0.0)
    n_parts: Mapped[int] = mapped_column(default=1)
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    error: Mapped[str | None]
    # Last in the row, or SQLite would read through it to reach the other columns.
    result: Mapped[bytes | None] = mapped_column(deferred=True, sort_order=9)
    """Only its first piece, if it is large: read it through `jobs.pieces`."""

    @property
    def ended(self) -> bool:
        return self.status not in UNDER_WAY

    def computation(self) -> Computation:
        """Called in a worker, with this row's session open."""
        raise NotImplementedError

    def early_computation(self) -> Computation:
        """For work with early parts: assembles those alone, while the others still run."""
        raise NotImplementedError

    def store(self, session: Session, columns: Columns) -> None:
        """What a computation of it assembled."""
        for name, value in columns.items():
            setattr(self, name, value)

    def answer(self, session: Session, question: Any) -> Stored | None:
        """Whatever its computation asks of the database, other than the table."""
        raise NotImplementedError


KINDS: dict[str, type[Work]] = {}
Kind = TypeVar("Kind", bound=type[Work])


def kind_of_work(model: Kind) -> Kind:
    """Lets jobs find the model's rows."""
    KINDS[model.kind] = model
    return model


class Job(Base):
    """One part of some work. The row is the job; a Celery message only carries its id."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "status", "turn"), Index(None, "owner_id", "part", unique=True))

    kind: Mapped[str]
    owner_id: Mapped[str] = mapped_column(String(16))
    """The row of the work, in the table of its kind."""
    model_id: Mapped[str | None] = part_of("released_models", index=True)
    """The work belongs to a released model, or else to an experiment."""
    experiment_id: Mapped[str | None] = part_of("experiments", index=True)
    analysis_id: Mapped[str | None] = part_of("analyses", index=True)
    """Set if the work is an analysis, or is deleted with one."""
    part: Mapped[int]
    turn: Mapped[int | None]
    """`held` parts are released in this order. Negative for quick work; null if never held."""
    status: Mapped[JobStatus] = mapped_column(String(16))
    progress: Mapped[float] = mapped_column(default=0.0)
    expected: Mapped[float | None]
    """Seconds, if the work has a cost model."""
    elapsed: Mapped[float] = mapped_column(default=0.0, server_default="0")
    is_early: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The early parts give something to show before the others have ended."""
    attempt: Mapped[int] = mapped_column(default=0)
    n_lost: Mapped[int] = mapped_column(default=0)
    """Attempts whose worker or compute process died."""
    n_republished: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime | None]
    """When the sweeper steps in: the next publish if queued, the end of the lease if running."""
    worker: Mapped[str | None]
    traceback: Mapped[str | None] = mapped_column(deferred=True)
    output: Mapped[bytes | None] = mapped_column(deferred=True)
    """Kept until the work ends."""


def _deleted_with(table: str) -> Mapped[str | None]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class Piece(Base):
    """Continues a large value, whose own row holds the first piece.

    Both databases make several copies in memory of a value that is written, or whose row changes.
    """

    __tablename__ = "pieces"
    __table_args__ = (UniqueConstraint("holder_id", "field", "place"),)

    job_id: Mapped[str | None] = _deleted_with("jobs")
    """For an output, a result or a saved model. Any other goes with its own row."""
    source_file_id: Mapped[str | None] = _deleted_with("source_files")
    revision_id: Mapped[str | None] = _deleted_with("revisions")
    prediction_id: Mapped[str | None] = _deleted_with("predictions")
    model_id: Mapped[str | None] = _deleted_with("released_models")
    holder_id: Mapped[str] = mapped_column(String(16))
    field: Mapped[str] = mapped_column(String(16), server_default="")
    """The holder's column. Empty for what a job stored."""
    place: Mapped[int]
    content: Mapped[bytes] = mapped_column(deferred=True)


class WorkerRecord(Base):
    __tablename__ = "workers"

    name: Mapped[str]
    concurrency: Mapped[int]
    pace: Mapped[float] = mapped_column(default=1.0, server_default="1")
    """Its seconds for each of the cost models'."""
    alive_until: Mapped[datetime]


def live_workers(session: Session) -> Sequence[WorkerRecord]:
    return session.scalars(select(WorkerRecord).where(WorkerRecord.alive_until > now())).all()
