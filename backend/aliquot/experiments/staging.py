"""Files that are sent once, and then named by each preview and by the import."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import partial

from fastapi import HTTPException

from aliquot.accounts.models import User
from aliquot.db import new_id
from aliquot.experiments.schemas import UploadState
from aliquot.experiments.sent import Sent

_GONE = "These files are not on the server any more. Send them again."
_MOST_UPLOADS = 8
_SECONDS = 3600
_staged: dict[tuple[str | None, str], tuple["Staged", threading.Timer]] = {}
"""By owner and id, the oldest first."""
_lock = threading.RLock()


@dataclass(frozen=True)
class Staged:
    state: UploadState
    files: Sent
    """Their spools go with the last call that reads them."""


def _advance(state: UploadState, n_read: int) -> None:
    state.n_read = max(state.n_read, min(n_read, state.n_files))


def _stop(n_read: int) -> None:
    raise HTTPException(404, _GONE)


def stage(user: User | None, files: Sent) -> UploadState:
    """When there is no room, whoever has the most uploads loses their oldest."""
    assert files.unpacked is not None
    state = UploadState(id=new_id(), name=files.unpacked.name, n_files=len(files.files), n_read=0)
    staged = Staged(state, files)
    for spool in files.spools:
        spool.on_progress = partial(_advance, state)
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
    for spool in find(user, upload_id).files.spools:
        spool.on_progress = _stop
    _forget((user.id if user else None, upload_id))


def _forget(key: tuple[str | None, str]) -> None:
    with _lock:
        if found := _staged.pop(key, None):
            found[1].cancel()
