"""Answers the requests that a stopping server gives up, which would each log a traceback."""

from asyncio import CancelledError

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aliquot.web.errors import error_response


class Stopping:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_begun = False

        async def send_and_note(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except CancelledError:
            if not has_begun:
                detail = "The server was stopped before it could answer."
                if scope["method"] != "GET":  # Its thread runs on, and may yet commit.
                    detail += " What you sent may have been stored: look before sending it again."
                await error_response(503, detail)(scope, receive, send)
