"""Serves the built frontend."""

import mimetypes

from fastapi import HTTPException, Response
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Scope

from aliquot.resources import UI

# The Windows registry often holds wrong types, such as text/plain, which browsers then refuse.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class _SinglePage(StaticFiles):
    """A file of the build, or else its page, which routes in the browser."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        first = scope["path"].lstrip("/").partition("/")[0]
        if first == "api":
            raise HTTPException(404, "There is no such API route. /docs lists them all.")
        if not self._holds(path):
            if first == "assets":
                raise HTTPException(404)
            path = "index.html"
        response = await super().get_response(path, scope)
        # An asset's name holds a hash of its content.
        lifetime = "max-age=31536000, immutable" if first == "assets" else "no-cache"
        response.headers["Cache-Control"] = lifetime
        return response

    @staticmethod
    def _holds(path: str) -> bool:
        """Never asks the system about the path: Windows gives an error for a name with * or ?."""
        return UI / path in UI.rglob("*.*")

    async def check_config(self) -> None:
        """The API works without a build, so its absence is not an error of the server."""


def ui_app() -> ASGIApp:
    return GZipMiddleware(_SinglePage(directory=UI, check_dir=False), compresslevel=1)
