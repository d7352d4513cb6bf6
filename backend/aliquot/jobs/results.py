"""Answering with a work's stored result."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Annotated

from fastapi import Query, Response
from fastapi.concurrency import run_in_threadpool

from aliquot.chemometrics.schemas.packing import KEPT, LONGEST_WHOLE, is_cut
from aliquot.jobs.computation import Stored, read_result_json, result_json
from aliquot.jobs.dependencies import WorkState, opening
from aliquot.jobs.errands import Computed, lane_for_size
from aliquot.jobs.models import Work
from aliquot.jobs.pieces import PIECE, measure, read_pieces
from aliquot.jobs.queue import JobQueue

Abridge = Annotated[
    bool,
    Query(
        description=f"If a list with an entry per row has over {LONGEST_WHOLE:,} entries, cut "
        f"all such lists to their first {KEPT}."
    ),
]


def stored_result(work: Work) -> Stored:
    return Stored(work.__tablename__, work.id)


def _beginning(queue: JobQueue, stored: Stored) -> tuple[int, bytes]:
    with queue.sessions() as session:
        size, whole = measure(session, stored, PIECE)
    with closing(read_pieces(queue.sessions, stored, size)) as pieces:
        return size, whole or next(pieces)


async def result_response(
    queue: JobQueue,
    work: Work,
    state: WorkState,
    abridge: bool = False,
    current_start: bytes = b"",
    upgrade: Callable[[bytes], bytes] = bytes,
) -> Response:
    """A result that does not begin with `current_start` needs `upgrade`."""
    stored, size, start = stored_result(work), 0, b"null"
    if work.status == "completed":
        size, start = await run_in_threadpool(_beginning, queue, stored)
    is_ready = abridge and start.count(b"\0") > 1 if is_cut(start) else size <= len(start)
    if is_ready and (not size or start.startswith(current_start)):
        body = b"".join(result_json(opening(state), start, abridge))
        return Response(body, media_type="application/json")
    lane = lane_for_size(size, "brief" if abridge else "long")
    return Computed(partial(read_result_json, opening(state), stored, abridge, upgrade), lane)
