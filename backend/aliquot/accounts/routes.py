from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from aliquot.accounts import service
from aliquot.accounts.dependencies import AccountHolder, CurrentUser
from aliquot.accounts.gate import COOKIE, NO_ACCOUNT
from aliquot.accounts.models import Token, User
from aliquot.accounts.schemas import (
    Account,
    Credentials,
    NewToken,
    PasswordChange,
    SessionState,
    TokenRequest,
    TokenSummary,
)
from aliquot.accounts.throttle import Throttle
from aliquot.errors import InputError
from aliquot.paging import Page, Paging, paginate
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["accounts"])


def _try_password(request: Request, session: Session, name: str, password: str) -> User | None:
    throttle: Throttle = request.app.state.throttle
    address = request.client.host if request.client else ""
    throttle.count_attempt(address, name)
    user = service.user_with_password(session, name, password)
    if user:
        throttle.forgive(address, name)
    return user


def _set_cookie(request: Request, response: Response, session: Session, user: User) -> None:
    _, secret = service.issue_token(session, user, "Browser", service.COOKIE_LIFETIME)
    # The origin tells of HTTPS even when a proxy ends it and forwards plain HTTP.
    page = request.headers.get("origin", str(request.url))
    response.set_cookie(
        COOKIE,
        secret,
        max_age=int(service.COOKIE_LIFETIME.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=page.startswith("https:"),
    )


@router.get("/session")
def get_session(request: Request, session: DbSession, user: CurrentUser) -> SessionState:
    """Whether this server needs a sign-in, and who is signed in."""
    return SessionState(
        sign_in_required=not request.state.is_open,
        has_accounts=service.has_accounts(session),
        user=Account.model_validate(user) if user else None,
    )


@router.post("/session")
def sign_in(
    credentials: Credentials, request: Request, response: Response, session: DbSession
) -> SessionState:
    """Sets the session cookie. Scripts use an API token instead."""
    if not service.has_accounts(session):
        raise HTTPException(401, NO_ACCOUNT)
    user = _try_password(request, session, credentials.name.strip(), credentials.password)
    if user is None:
        raise HTTPException(401, "The name or the password is wrong.")
    _set_cookie(request, response, session, user)
    return SessionState(sign_in_required=True, has_accounts=True, user=Account.model_validate(user))


@router.delete("/session", status_code=204)
def sign_out(request: Request, response: Response, session: DbSession) -> None:
    if secret := request.cookies.get(COOKIE):
        service.revoke_secret(session, secret)
    response.delete_cookie(COOKIE)


@router.put("/password", status_code=204)
def change_password(
    change: PasswordChange,
    request: Request,
    response: Response,
    session: DbSession,
    user: AccountHolder,
) -> None:
    """Signs out every other browser."""
    if not _try_password(request, session, user.name, change.current_password):
        raise InputError("The current password is wrong.", "current_password")
    service.set_password(session, user, change.new_password)
    _set_cookie(request, response, session, user)


def _api_tokens(user: User) -> Select[Token]:
    return select(Token).where(Token.user_id == user.id, Token.expires_at.is_(None))


@router.get("/tokens")
def list_tokens(session: DbSession, user: AccountHolder, paging: Paging) -> Page[TokenSummary]:
    newest_first = _api_tokens(user).order_by(Token.created_at.desc())
    return paginate(session, newest_first, paging, TokenSummary.model_validate)


@router.post("/tokens", status_code=201)
def create_token(wanted: TokenRequest, session: DbSession, user: AccountHolder) -> NewToken:
    token, secret = service.issue_token(session, user, wanted.name)
    return NewToken.like(token, token=secret)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: str, session: DbSession, user: AccountHolder) -> None:
    token = session.scalar(_api_tokens(user).where(Token.id == token_id))
    if token is None:
        raise HTTPException(404, "You have no token with this id.")
    session.delete(token)
    session.commit()
