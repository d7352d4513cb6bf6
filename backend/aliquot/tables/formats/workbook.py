"""xlsx, xls and ods, read by a child process that is held to a memory and a time limit."""

import hashlib
import io
import json
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from cachetools import LRUCache, cached

from aliquot.errors import InputError, listing
from aliquot.tables.limits import MAX_CELLS, MEGABYTE, check_bytes, check_shape
from aliquot.tables.notes import quoted

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROGRAM = Path(__file__).with_name("workbook_process.py")
_MAX_SECONDS = 120
_FAILURES = {
    "password": "The workbook is protected by a password. Save a copy without one.",
    "damaged": "The file is damaged, or is no workbook (xlsx, xls, ods). Unpack an archive first.",
    "large": "The workbook is damaged or too large to unpack: a sheet may span at most "
    f"{MAX_CELLS:,} cells. Delete stray cells far from the table, or export it as CSV.",
}


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


# A preview reads the same workbook again at each change of an option.
@cached(
    LRUCache(50 * MEGABYTE, getsizeof=lambda found: sum(map(sys.getsizeof, found[0])) + 1000),
    key=lambda content, sheet: (hashlib.sha256(content).digest(), sheet),
    lock=threading.Lock(),
)
def read_sheet(content: bytes, sheet: str | None) -> tuple[list[str], str, list[str]]:
    """The rows of a sheet as joined cells, its name, and the names of all sheets."""
    size = _unpacked_size(content)
    check_bytes(size, "Unpacked, the workbook")
    output = _run(content, sheet, max_memory=min(400 * MEGABYTE + 20 * size, 2000 * MEGABYTE))
    answer: dict[str, Any] = json.loads(output) if output else {"failure": "large"}
    if "failure" in answer:
        raise InputError(_FAILURES[answer["failure"]], "file")
    if "sheet" not in answer:
        raise InputError(
            f"The workbook has no sheet {quoted(sheet or '')}. "
            f"Its sheets are: {listing(answer['sheets'], 20) or 'none'}.",
            "options.sheet",
        )
    check_shape(*answer.get("shape", (0, 0)))
    return answer["lines"], answer["sheet"], answer["sheets"]


def _unpacked_size(content: bytes) -> int:
    if not content.startswith(_ZIP):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(_FAILURES["damaged"], "file") from error


def _run(content: bytes, sheet: str | None, max_memory: int) -> bytes | None:
    """The program's output; None if it died or passed a limit."""
    command = [sys.executable, "-P", str(_PROGRAM), json.dumps([sheet, MAX_CELLS])]
    deadline = time.monotonic() + _MAX_SECONDS
    with tempfile.TemporaryFile() as source:
        source.write(content)
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            while time.monotonic() < deadline and _memory(child.pid) < max_memory:
                with suppress(subprocess.TimeoutExpired):
                    output, _ = child.communicate(timeout=0.03)
                    return output if child.returncode == 0 else None
            child.kill()
    return None


def _memory(pid: int) -> int:
    """With its children: on Windows a virtual environment's Python is only a launcher."""
    try:
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [process, *process.children()])
    except psutil.Error:
        return 0
