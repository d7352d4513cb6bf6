"""Files that are sent once, and then named by each preview and by the import."""

import pickle
import tempfile
import threading
import weakref
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException

from aliquot.accounts.models import User
from aliquot.db import new_id
from aliquot.experiments.schemas import UploadState
from aliquot.tables.combine.folders import Folder
from aliquot.tables.combine.opening import ON_PROGRESS

_GONE = "These files are not on the server any more. Send them again."
_MOST_UPLOADS = 8
_SECONDS = 3600
_staged: dict[tuple[str | None, str], tuple["Staged", threading.Timer]] = {}
"""By owner and id, the oldest first."""
_lock = threading.RLock()


class Staged:
    """In one temporary file, which the system removes however the server ends."""

    def __init__(self, folder: Folder) -> None:
        self.state = UploadState(id=new_id(), name=folder.name, n_files=len(folder.files), n_read=0)
        self.is_cancelled = False
        self._lock = threading.Lock()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for source in folder.files:
            _ = source.digest  # Kept with the file, so that it is computed once.
        pickle.dump(folder, self._file)

    @contextmanager
    def reading(self) -> Iterator[Folder]:
        with self._lock:
            self._file.seek(0)
            folder = pickle.load(self._file)
        token = ON_PROGRESS.set(self._advance)
        try:
            yield folder
        finally:
            ON_PROGRESS.reset(token)

    def _advance(self, n_read: int) -> None:
        if self.is_cancelled:
            raise HTTPException(404, _GONE)
        self.state.n_read = max(self.state.n_read, min(n_read, self.state.n_files))


def stage(user: User | None, folder: Folder) -> UploadState:
    """When there is no room, whoever has the most uploads loses their oldest."""
    staged = Staged(folder)
    key = user.id if user else None, staged.state.id
    expiry = threading.Timer(_SECONDS, _forget, [key])
    expiry.daemon = True
    with _lock:
        _staged[key] = staged, expiry
        expiry.start()
        if len(_staged) > _MOST_UPLOADS:
            counts = Counter(owner for owner, _ in _staged)
            _forget(max(_staged, key=lambda each: counts[each[0]]))
    return staged.state


def find(user: User | None, upload_id: str) -> Staged:
    with _lock:
        found = _staged.get((user.id if user else None, upload_id))
    if found is None:
        raise HTTPException(404, _GONE)
    return found[0]


def discard(user: User | None, upload_id: str) -> None:
    find(user, upload_id).is_cancelled = True
    _forget((user.id if user else None, upload_id))


def _forget(key: tuple[str | None, str]) -> None:
    with _lock:
        if found := _staged.pop(key, None):
            found[1].cancel()
