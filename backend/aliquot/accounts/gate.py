"""Turns strangers away before their request is routed or its body read.

Everything under /api and /admin is closed unless it is listed here, so a new route is safe by
default.
"""

from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse, RedirectResponse
from fastapi.security.utils import get_authorization_scheme_param
from starlette.types import ASGIApp, Receive, Scope, Send

from aliquot.accounts import service
from aliquot.accounts.models import User
from aliquot.db import Sessions
from aliquot.settings import Settings, is_loopback
from aliquot.web.errors import UNAVAILABLE, database_error_response, error_response
from aliquot.web.guard import host_name

COOKIE = "aliquot_session"
PUBLIC = {("GET", "/api/health"), ("GET", "/api/session"), ("POST", "/api/session")}
NO_ACCOUNT = (
    "This server has no account yet, so nobody can sign in. "
    "Make the first on the server with: aliquot user add NAME --admin"
)
SIGN_IN = "Sign in, or send a valid API token as 'Authorization: Bearer <token>'."
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def _secret(request: Request) -> str | None:
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    return token if scheme.lower() == "bearer" else request.cookies.get(COOKIE)


def _is_visit(request: Request) -> bool:
    """A person has opened this address in a browser, and has no use for JSON."""
    wants_page = "text/html" in request.headers.get("accept", "")
    return wants_page and request.method == "GET" and "authorization" not in request.headers


def _came_through_proxy(request: Request) -> bool:
    """A proxy on this computer connects from loopback too, but on behalf of anyone."""
    # A proxy may rewrite `Host`, but passes on the address of the page that is asking.
    hosts = [request.headers["host"], *request.headers.getlist("referer")]
    return (
        any(name.startswith(_PROXY_HEADERS) for name in request.headers)
        or not all(is_loopback(host_name(each.split("//", 1)[-1])) for each in hosts)
        # No browser speaks it, and nginx before 1.29.7 does unless it is told otherwise.
        or request.scope["http_version"] == "1.0"
    )


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings, sessions: Sessions) -> None:
        self._app = app
        self._loopback = is_loopback(settings.host)
        self._sessions = sessions

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None
        if scope["type"] == "http" and scope["path"].startswith(("/api/", "/admin")):
            try:
                refusal = await run_in_threadpool(self._refusal, Request(scope))
            except UNAVAILABLE as error:
                refusal = database_error_response(error)
        await (refusal or self._app)(scope, receive, send)

    def _identify(self, secret: str | None) -> tuple[User | None, bool]:
        with self._sessions() as session:
            user = service.user_with_secret(session, secret) if secret else None
            return user, user is not None or service.has_accounts(session)

    def _refusal(self, request: Request) -> Response | None:
        user, has_accounts = self._identify(_secret(request))
        request.state.user = user
        request.state.is_open = (
            not has_accounts and self._loopback and not _came_through_proxy(request)
        )
        path = request.scope["path"]
        if request.state.is_open or (request.method, path) in PUBLIC:
            return None
        if user is None:
            if _is_visit(request):
                wanted = f"{quote(path)}?{request.url.query}".removesuffix("?")
                return RedirectResponse(f"/sign-in?{urlencode({'next': wanted})}", 303)
            detail = SIGN_IN if has_accounts else NO_ACCOUNT
            return error_response(401, detail, headers={"WWW-Authenticate": "Bearer"})
        if path.startswith("/admin") and not user.is_admin:
            detail = "The admin pages are for admins only."
            is_read = _is_visit(request)
            return PlainTextResponse(detail, 403) if is_read else error_response(403, detail)
        return None
