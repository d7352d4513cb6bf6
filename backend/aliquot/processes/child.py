"""The program of a limited process: it runs pickled tasks in turn, until its parent ends.

It imports only the standard library, so that it starts in a few hundredths of a second.
"""

import faulthandler
import importlib
import os
import pickle
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import IO, Any, Literal

from aliquot.loading import load

Reply = Literal["started", "question", "progress", "done", "refused", "crashed", "out of memory"]

_PROGRESS_SECONDS = 0.1
_IDLE_SECONDS = 1.0
_inbox: SimpleQueue[bytes] = SimpleQueue()
_outbox: IO[bytes]
_reported_at = 0.0


def send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message)
    pipe.writelines((len(data).to_bytes(8), data))
    pipe.flush()


def receive_all(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Until the other side ends. For a thread, as Windows cannot wait on a pipe with a timeout."""
    with pipe:
        while (size := int.from_bytes(pipe.read(8))) and len(data := pipe.read(size)) == size:
            inbox.put(data)
            del data  # It may be large, and the next may be long in coming.


def ask_parent(question: object) -> Any:
    """For a task to call. Returns what the `answer` of its `run` gives, with pieces joined."""
    send(_outbox, ("question", question))
    if (answer := pickle.loads(_inbox.get())) is not Ellipsis:
        return answer
    return b"".join(iter(lambda: pickle.loads(_inbox.get()), None))


def report_progress(share: float) -> None:
    """For a task to call, as often as it likes."""
    global _reported_at
    if time.monotonic() - _reported_at > _PROGRESS_SECONDS:
        _reported_at = time.monotonic()
        send(_outbox, ("progress", float(share)))


def _next_task(unloaded: list[str]) -> bytes:
    """Pauses go to importing what a later task would have to wait for."""
    while True:
        try:
            return _inbox.get(timeout=_IDLE_SECONDS if unloaded else None)
        except Empty:
            importlib.import_module(unloaded.pop(0))


def _run(message: bytes, silence: int) -> None:
    try:
        task: Callable[[], object]
        task, seconds = pickle.loads(message)
        # Ends an orphan that is stuck in native code, where no Python thread can run.
        overdue = min(2 * seconds + 1, threading.TIMEOUT_MAX / 2)
        faulthandler.dump_traceback_later(overdue, exit=True, file=silence)
        send(_outbox, ("done", task()))
    except Exception as error:
        send(_outbox, _describe(error))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _describe(error: Exception) -> tuple[Reply, object]:
    import traceback

    from aliquot.errors import InputError
    from aliquot.processes.scratch import NO_ROOM, lacks_room

    if lacks_room(error):
        error = InputError(NO_ROOM)
    if isinstance(error, InputError):
        return "refused", error.problems
    return "out of memory" if isinstance(error, MemoryError) else "crashed", traceback.format_exc()


def _listen(pipe: IO[bytes]) -> None:
    receive_all(pipe, _inbox)
    _leave()


def _leave() -> None:
    try:
        from aliquot.processes.scratch import remove_scratch

        remove_scratch(os.getpid())
    finally:
        os._exit(0)


def serve(preload: list[str]) -> None:
    global _outbox
    # The pipes leave the standard streams, which libraries print to and, on Windows, wait for.
    requests, _outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    silence = os.open(os.devnull, os.O_RDWR)
    os.dup2(silence, 0)
    os.dup2(silence, 1)
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    try:
        send(_outbox, ("started", os.getpid()))
        if preload:
            load(preload.pop(0))
        _run(_inbox.get(), silence)  # A spare that is never needed stays small.
        while True:
            _run(_next_task(preload), silence)
    except BrokenPipeError:
        _leave()
