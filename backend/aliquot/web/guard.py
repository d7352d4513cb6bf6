"""Keeps other sites' pages from using the server, and oversized bodies from filling it."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Response
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aliquot.settings import Settings, is_loopback
from aliquot.web.bodies import MAX_JSON_MB, too_large
from aliquot.web.errors import error_response

MAX_UPLOAD_MB = 1000

# Plotly's WebGL traces compile their draw calls with eval; Mantine and Plotly write inline styles.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'; script-src 'self'"
)
_APP_POLICY = f"{_POLICY} 'unsafe-eval'"
_LIBRARY_PAGE_POLICY = f"{_POLICY} 'unsafe-inline'"


def host_name(host_header: str) -> str:
    try:
        return urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_cross_origin(headers: Headers) -> bool:
    # Browsers send Sec-Fetch-Site only to HTTPS and loopback; scripts send neither header.
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers["host"].lower()


def _body_limit_mb(headers: Headers) -> int:
    is_upload = headers.get("content-type", "").lower().startswith("multipart/")
    return MAX_UPLOAD_MB if is_upload else MAX_JSON_MB


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._on_network = not is_loopback(settings.host)
        self._names = {host_name(host) for host in settings.allowed_hosts}
        if self._on_network:
            self._names |= {settings.host.lower(), socket.gethostname().lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message), scope["path"])
            await send(message)

        headers = Headers(scope=scope)
        app = self._refusal(scope["method"], scope["path"], headers) or RequestBodyLimitMiddleware(
            self._app, _body_limit_mb(headers) * 2**20
        )
        return await app(scope, receive, send_with_headers)

    def _knows(self, name: str) -> bool:
        # Only a name can be rebound to this server by an attacker's DNS; an address cannot.
        listed = name in self._names or "*" in self._names
        return listed or is_loopback(name) or (self._on_network and _is_address(name))

    def _refusal(self, method: str, path: str, headers: Headers) -> Response | None:
        name = host_name(headers.get("host", ""))
        if not name or not self._knows(name):
            detail = f"This server does not answer to '{name}'. See ALIQUOT_ALLOWED_HOSTS."
            return error_response(400, detail)
        if method not in ("GET", "HEAD", "OPTIONS") and _is_cross_origin(headers):
            return error_response(403, "A page from another site may not change anything here.")
        if "\0" in path:  # No id holds one, and PostgreSQL refuses to look for it.
            return error_response(404, "There is nothing at this address.")
        limit = _body_limit_mb(headers)
        if int(headers.get("content-length", 0)) > limit * 2**20:
            return error_response(413, too_large(limit))
        return None


def _add_headers(headers: MutableHeaders, path: str) -> None:
    library_page = path.startswith(("/docs", "/admin"))
    policy = _LIBRARY_PAGE_POLICY if library_page else _APP_POLICY
    headers.setdefault("Content-Security-Policy", policy)
    headers.setdefault("X-Content-Type-Options", "nosniff")
    headers.setdefault("Referrer-Policy", "same-origin")
    if path.startswith("/api/"):
        headers.setdefault("Cache-Control", "no-store")
