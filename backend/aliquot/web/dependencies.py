"""What a route can ask for."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session


async def _session(request: Request) -> AsyncIterator[Session]:
    # Requests queue here, off the thread pool. If they waited for a connection inside it, they
    # could take every thread from the requests that hold the connections.
    async with request.app.state.session_slots:
        session = request.app.state.sessions()
        try:
            yield session
        finally:
            await run_in_threadpool(session.close)


DbSession = Annotated[Session, Depends(_session, scope="function")]
"""Whatever the route does not commit is rolled back."""


def gives(*media_types: str) -> dict[str, Any]:
    """The arguments of a route that answers with a file."""
    content: dict[str, Any] = {each: {} for each in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}
