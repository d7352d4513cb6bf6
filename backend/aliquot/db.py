"""The database connection, and what every model shares.

SQLite is set up to behave as PostgreSQL does by default: a read takes no lock and sees the latest
commit, and a transaction begins at its first write. Code that reads a row in order to change it
calls `lock` first.
"""

import json
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json
from sqlalchemy import (
    URL,
    DateTime,
    Dialect,
    Engine,
    Executable,
    ForeignKey,
    MetaData,
    String,
    TypeDecorator,
    bindparam,
    create_engine,
    update,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, sessionmaker

from aliquot.sqlite_file import SqliteConnection

POOL_SIZE = 20

Sessions = sessionmaker[Session]


def new_id() -> str:
    """Random, so that an id is never used twice and may key a cache."""
    return secrets.token_hex(8)


def now() -> datetime:
    return datetime.now(UTC)


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite stores no time zone, so both databases hold plain UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    """Every table has a random `id` and a `created_at`."""

    # SQLite migrations can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {datetime: UtcDateTime}

    id: Mapped[str] = mapped_column(String(16), primary_key=True, default=new_id, sort_order=-2)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-1)


def part_of(table: str, **column: Any) -> Mapped[Any]:
    """The id of a row of `table`, with which this row is deleted."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **column)


Value = TypeVar("Value")
Row = TypeVar("Row", bound=Base)


def lock(session: Session, model: type[Row], row_id: str) -> Row | None:
    """The row as it is now, kept from other writers until the transaction ends; None if deleted."""
    # SQLite ignores SELECT ... FOR UPDATE; a write locks in both databases.
    row: Row | None = session.scalar(_touch(model), {"row_id": row_id})
    return row


@cache
def _touch(model: type[Base]) -> Executable:
    """Built once: that takes longer than running it."""
    touch = update(model).where(model.id == bindparam("row_id")).values(created_at=model.created_at)
    return touch.returning(model).execution_options(
        synchronize_session=False, populate_existing=True
    )


def _json_text(value: object) -> str:
    """A JSON column also takes a model or finished JSON, so that long lists are not copied."""
    if isinstance(value, bytes):
        return value.decode()
    is_model = isinstance(value, BaseModel)
    return to_json(value, ensure_ascii=True).decode() if is_model else json.dumps(value)


def connect(url: URL) -> Engine:
    options = {
        "pool_size": POOL_SIZE,
        "max_overflow": 10,
        "hide_parameters": True,
        "json_serializer": _json_text,
    }
    if url.get_backend_name() != "sqlite":
        arguments: dict[str, object] = {"connect_timeout": 5}
        return create_engine(url, pool_pre_ping=True, connect_args=arguments, **options)
    return create_engine(url, connect_args={"factory": SqliteConnection}, **options)


def session_factory(engine: Engine) -> Sessions:
    return sessionmaker(engine, expire_on_commit=False)


def in_session(sessions: Sessions, use: Callable[[Session], Value]) -> Value:
    """For a request that waits, and must hold no connection meanwhile."""
    with sessions() as session:
        return use(session)


def spilling(session: Session, is_large: bool = True) -> AbstractContextManager[None]:
    """For large writes, which SQLite would otherwise hold in memory until their commit."""
    driver = session.connection().connection.driver_connection
    return driver.spilling() if is_large and isinstance(driver, SqliteConnection) else nullcontext()


def is_disk_full(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    return (
        getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == "53100"
    )
