"""Making accounts, and recognising their passwords and tokens."""

import hashlib
import re
import secrets
from datetime import timedelta

from pwdlib import PasswordHash
from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from aliquot.accounts.models import Token, User
from aliquot.db import now
from aliquot.errors import InputError

MIN_PASSWORD_LENGTH = 8
COOKIE_LIFETIME = timedelta(days=14)

_NAME = re.compile(r"\w[\w.@+-]{0,63}")
_ANY_USER = select(User.id).limit(1)
_passwords = PasswordHash.recommended()


def has_accounts(session: Session) -> bool:
    return session.scalar(_ANY_USER) is not None


def find_user(session: Session, name: str) -> User | None:
    if not _NAME.fullmatch(name):
        return None
    return session.scalar(select(User).where(User.name == name.lower()))


def _hash_password(password: str) -> str:
    if len(password) < MIN_PASSWORD_LENGTH:
        message = f"A password needs at least {MIN_PASSWORD_LENGTH} characters."
        raise InputError(message, "new_password")
    return _passwords.hash(password)


def new_user(session: Session, name: str, password: str, is_admin: bool) -> User:
    """Not stored yet: `ownership.add_user` does that."""
    if not _NAME.fullmatch(name):
        raise InputError("A name has 1 to 64 letters, digits or the signs . _ @ + - and no spaces.")
    if find_user(session, name):
        raise InputError(f"There is already an account called {name}.")
    return User(name=name.lower(), password_hash=_hash_password(password), is_admin=is_admin)


def set_password(session: Session, user: User, password: str) -> None:
    """Also signs the user's browsers out. API tokens keep working."""
    password_hash = _hash_password(password)
    session.execute(update(User).where(User.id == user.id).values(password_hash=password_hash))
    session.execute(delete(Token).where(Token.user_id == user.id, Token.expires_at.is_not(None)))
    session.commit()


def disable_user(session: Session, user: User) -> None:
    user.is_active = False
    session.execute(delete(Token).where(Token.user_id == user.id))
    session.commit()


def user_with_password(session: Session, name: str, password: str) -> User | None:
    user = find_user(session, name)
    if user is None or not user.is_active:
        _passwords.hash(password)  # As slow as a wrong password, so that timing reveals no names.
        return None
    return user if _passwords.verify(password, user.password_hash) else None


def _hash_secret(secret: str) -> str:
    # A secret has 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(
    session: Session, user: User, name: str, lifetime: timedelta | None = None
) -> tuple[Token, str]:
    """The stored token and its secret, which cannot be recovered later."""
    secret = f"aliquot_{secrets.token_urlsafe(32)}"
    token = Token(
        user_id=user.id,
        name=name,
        secret_hash=_hash_secret(secret),
        expires_at=now() + lifetime if lifetime else None,
    )
    session.execute(delete(Token).where(Token.expires_at < now()))
    session.add(token)
    session.commit()
    return token, secret


def revoke_secret(session: Session, secret: str) -> None:
    session.execute(delete(Token).where(Token.secret_hash == _hash_secret(secret)))
    session.commit()


def user_with_secret(session: Session, secret: str) -> User | None:
    current = or_(Token.expires_at.is_(None), Token.expires_at > now())
    matches = Token.secret_hash == _hash_secret(secret)
    return session.scalar(select(User).join(Token).where(matches, current, User.is_active))
