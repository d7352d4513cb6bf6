"""What routes need to submit work and to report on it."""

from datetime import datetime
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import ConfigDict
from pydantic_core import to_json

from aliquot.jobs.models import Status
from aliquot.jobs.queue import JobQueue
from aliquot.schema import Schema

MAX_WAIT_SECONDS = 3600


async def _queue(request: Request) -> JobQueue:
    queue: JobQueue = request.app.state.queue
    return queue


Queue = Annotated[JobQueue, Depends(_queue)]
Wait = Annotated[
    float,
    Query(
        ge=0,
        le=MAX_WAIT_SECONDS,
        description="Hold the answer until the work has ended, for at most this many seconds.",
    ),
]


class WorkState(Schema):
    model_config = ConfigDict(from_attributes=True)

    id: str
    status: Status
    progress: float
    """From 0 to 1."""
    error: str | None
    """Why it failed, in a sentence."""
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class Abridgeable(Schema):
    abridged: dict[str, int] = {}
    """The whole length of each list that `abridge` has cut, by its path in `result`."""


def opening(state: WorkState) -> bytes:
    """`state` as JSON, up to where its `result` goes. Parsing that would be most of a request."""
    return b'%s,"result":' % memoryview(to_json(state))[:-1]


def with_result(state: WorkState, result: bytes | None) -> Response:
    return Response(opening(state) + (result or b"null") + b"}", media_type="application/json")
