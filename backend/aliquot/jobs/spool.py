"""Large values on their way through the server's process, which wait in a temporary file."""

import os
import secrets
import threading
import weakref
from collections.abc import Callable, Generator
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO

STORED_PIECE = 2 * 2**20
"""Stored values depend on it: only a first piece of this size is continued."""
_spools: "weakref.WeakValueDictionary[str, Spool]" = weakref.WeakValueDictionary()


class Spool:
    """The system removes its file however the server ends. A compute process gets only its key."""

    def __init__(self, key: str = "", in_memory: int = STORED_PIECE) -> None:
        self.file: IO[bytes] = SpooledTemporaryFile(in_memory, buffering=2 * in_memory)  # noqa: SIM115
        self.close = weakref.finalize(self, self.file.close)
        self.on_progress: Callable[[int], None] | None = None
        """Set if it outlasts its request. It is told how many of its files have been parsed."""
        self._key, self._lock = key or secrets.token_hex(8), threading.Lock()
        _spools[self._key] = self

    def __reduce__(self) -> tuple[object, ...]:
        return _find, (self._key,)

    def add(self, content: bytes) -> "Spooled":
        return Spooled(self, self.file.seek(0, os.SEEK_END), self.file.write(content))

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self.file.seek(start)
            return self.file.read(size)


def _find(key: str) -> Spool:
    return _spools.get(key) or Spool(key)


@dataclass(frozen=True)
class Spooled:
    spool: Spool
    start: int
    size: int

    def __len__(self) -> int:
        return self.size


Kept = bytes | Spooled


def pieces_of(value: Kept) -> Generator[bytes]:
    """At least one."""
    for start in range(0, len(value) or 1, STORED_PIECE):
        size = min(STORED_PIECE, len(value) - start)
        if isinstance(value, Spooled):
            yield value.spool.read(value.start + start, size)
        else:
            yield value[start : start + size]
