"""Who is calling. The gate has already turned away anyone who may not come in."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from aliquot.accounts.models import User


async def _current_user(request: Request) -> User | None:
    user: User | None = request.state.user
    return user


CurrentUser = Annotated[User | None, Depends(_current_user)]
"""None on an open server: one that listens on loopback and has no account."""


async def _account_holder(user: CurrentUser) -> User:
    if user is None:
        raise HTTPException(409, "This server has no accounts, so it needs no password or token.")
    return user


AccountHolder = Annotated[User, Depends(_account_holder)]
