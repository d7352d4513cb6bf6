from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from aliquot.db import Base, part_of


class User(Base):
    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    is_admin: Mapped[bool] = mapped_column(default=False)
    is_active: Mapped[bool] = mapped_column(default=True)


class Token(Base):
    """An API token, or the cookie of a signed-in browser. Only its hash is kept."""

    __tablename__ = "tokens"

    user_id: Mapped[str] = part_of("users", index=True)
    name: Mapped[str]
    secret_hash: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime | None]
    """Set for a cookie. An API token lasts until it is revoked."""
