"""The server's event loop.

The default of Windows, the Proactor, closes its listening socket for good when a client vanishes
while being accepted. The selector loop does not, but there it crashes beyond 512 sockets.
"""

import asyncio
import select
import selectors
import sys
from collections.abc import Iterable

_BATCH = 500
_POLL_SECONDS = 0.005


class BatchSelector(selectors.SelectSelector):
    """Waits on one batch of sockets, or polls several in turn."""

    def _select(
        self, readers: Iterable[int], writers: Iterable[int], _: object, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        readers, writers = list(readers), list(writers)
        n_sockets = max(len(readers), len(writers))
        if n_sockets > _BATCH and timeout != 0:
            timeout = _POLL_SECONDS
        readable, writable = [], []
        for start in range(0, n_sockets, _BATCH):
            reading, writing = readers[start : start + _BATCH], writers[start : start + _BATCH]
            # Windows reports a failed connection in the third list.
            can_read, can_write, failed = select.select(reading, writing, writing, timeout)
            readable += can_read
            writable += can_write + failed
            timeout = 0
        return readable, writable, []


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(BatchSelector() if sys.platform == "win32" else None)
