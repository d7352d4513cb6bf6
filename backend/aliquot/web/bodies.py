"""Large JSON bodies take turns, since the server's own process parses them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any

from fastapi import Depends, HTTPException, Request, params
from fastapi.concurrency import run_in_threadpool
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_JSON_MB = 32
MAX_VALUES = 1_300_000
_WEIGHTS = {b",": 1, b"[": 1, b":": 2, b"{": 10}
"""In proportion to the memory that each mark outside a string brings."""
SMALL_BODY = 2**16
FEW_VALUES = SMALL_BODY // 2
_MOST_FAULTS = 20_000
_SENDING_SECONDS = 5
"""A client that is slower to fetch its answer keeps nobody waiting."""
_TOO_MANY = (
    f"The request holds more than the limit of {MAX_VALUES:,} values, in which a named field "
    "counts as 3 and an object as 10 more. To leave out very many rows, choose the rows to keep."
)


def too_large(megabytes: int) -> str:
    return f"The request is larger than the limit of {megabytes} MB."


class ValueCount:
    """Of JSON text that comes in pieces, without parsing it."""

    def __init__(self) -> None:
        self.n, self._in_string, self._escape = 0, 0, b""

    def add(self, piece: bytes) -> None:
        text = (self._escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        stretches = text.split(b'"')
        outside = b"".join(stretches[self._in_string :: 2])
        self.n += sum(weight * outside.count(mark) for mark, weight in _WEIGHTS.items())
        self._in_string = (self._in_string + len(stretches) - 1) % 2
        self._escape = b"\\" * text.endswith(b"\\")


def _may_be_large(headers: Headers) -> bool:
    return "transfer-encoding" in headers or int(headers.get("content-length", 0)) > SMALL_BODY


def _takes_json(scope: Scope) -> bool:
    """Known once it has been routed. Such a route reads its body whole, whatever its type."""
    body = getattr(scope.get("route"), "body_field", None)
    return body is not None and not isinstance(body.field_info, params.Form)


@dataclass
class _Room:
    free: int = MAX_VALUES
    freed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Turn:
    """A request's share of the memory for JSON. It is `request.state.turn`."""

    _room: _Room
    _share: int = 0

    async def take(self, n_values: int) -> None:
        """Room for so many in all. It holds none while it waits, or two could wait for ever."""
        if (share := min(n_values, MAX_VALUES)) <= self._share:
            return
        self.end()
        while share > self._room.free:
            self._room.freed.clear()
            await self._room.freed.wait()
        self._room.free -= share
        self._share = share

    def end(self) -> None:
        self._room.free += self._share
        self._share = 0
        self._room.freed.set()

    def end_soon(self) -> None:
        if self._share:
            asyncio.get_running_loop().call_later(_SENDING_SECONDS, self.end)


def in_turn(count_values: Callable[..., int | Awaitable[int]]) -> Any:
    """For the `dependencies` of a route that loads long lists. It waits before it has a session.

    Put it first, as a large body's turn is, or each could wait for what the other holds.
    `count_values` is a dependency too. It must close whatever session it opens.
    """

    async def take(http: Request, n_values: Annotated[int, Depends(count_values)]) -> None:
        if n_values > FEW_VALUES:
            await http.state.turn.take(n_values)

    return Depends(take)


def _without_countless_faults(file: IO[bytes], scope: Scope) -> bytes:
    """FastAPI's report on each unknown field takes a kilobyte. Lists stop at their first fault."""
    if (content := file.read()).count(b":") > _MOST_FAULTS:
        expected = scope["route"].body_field.field_info.annotation
        try:
            TypeAdapter(expected).validate_json(content)
        except ValidationError as error:
            if (n := error.error_count()) > _MOST_FAULTS:
                raise HTTPException(
                    422, f"The request has {n:,} unknown or wrong fields."
                ) from None
    return content


async def _read(request: Request) -> bytes:
    values, most_bytes = ValueCount(), MAX_JSON_MB * 2**20
    with SpooledTemporaryFile(16 * SMALL_BODY) as file:
        async for piece in request.stream():
            values.add(piece)
            await run_in_threadpool(file.write, piece)
            if file.tell() > most_bytes:
                raise HTTPException(413, too_large(MAX_JSON_MB))
            if values.n > MAX_VALUES:
                raise HTTPException(413, _TOO_MANY)
        await request.state.turn.take(max(values.n, MAX_VALUES * file.tell() // most_bytes))
        file.seek(0)
        return await run_in_threadpool(_without_countless_faults, file, request.scope)


class LargeBodies:
    """Those that are being answered hold no more together than one may. Others wait on disk."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._room = app, _Room()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        request.state.turn = turn = Turn(self._room)
        must_wait = _may_be_large(request.headers)

        async def receive_in_turn() -> Message:
            nonlocal must_wait
            if not (must_wait and _takes_json(scope)):
                return await receive()
            must_wait = False
            return {"type": "http.request", "body": await _read(request)}

        async def send_in_turn(message: Message) -> None:
            if message["type"] == "http.response.start":
                turn.end_soon()
            await send(message)

        try:
            return await self._app(scope, receive_in_turn, send_in_turn)
        finally:
            turn.end()
