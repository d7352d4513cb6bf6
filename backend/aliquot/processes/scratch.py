"""Temporary folders that go with their process, even if that is killed."""

import errno
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

NO_ROOM = (
    "The disk for temporary files is full. Make room on it, or name a folder on another in TMPDIR."
)


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(
        prefix=f"aliquot-scratch-{os.getpid()}-", ignore_cleanup_errors=True
    )


def remove_scratch(pid: int) -> None:
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"aliquot-scratch-{pid}-*"):
            shutil.rmtree(folder, ignore_errors=True)


def lacks_room(error: BaseException | None) -> bool:
    """Whether a full disk lies behind it, however a library has wrapped that."""
    while error and getattr(error, "errno", None) not in (errno.ENOSPC, errno.EDQUOT):
        error = error.__cause__ or error.__context__
    return error is not None
