"""xlsx, xls and ods, read by a child process that is held to a memory and a time limit."""

import hashlib
import io
import sys
import threading
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from cachetools import LRUCache, cached

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.processes.supervisor import TaskFailed
from aliquot.tables.cells.grid import Grid, build_grid, column_letters
from aliquot.tables.formats import workbook_process
from aliquot.tables.formats.isolation import run_isolated
from aliquot.tables.formats.source import Format, Source
from aliquot.tables.limits import MAX_CELLS, MEGABYTE, check_bytes, check_shape
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import FileLayout, FileOptions

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_OFFERED = 4
_FAILURES = {
    "password": "The workbook is protected by a password. Save a copy without one.",
    "damaged": "The file is damaged, or is no workbook. Unpack an archive first.",
    "large": "The workbook is damaged or too large to unpack: a sheet may span at most "
    f"{MAX_CELLS:,} cells. Delete stray cells far from the table, or export it as CSV.",
}


def read(source: Source, options: FileOptions) -> Grid:
    as_shown = options.percent in (None, "shown")
    found = _read_sheet(source.content, options.sheet, as_shown, options.hidden == "skip")
    layout = FileLayout(
        sheet=found["sheet"],
        sheets=found["sheets"],
        percent="fraction" if found["has_percent"] else None,
    )
    return build_grid(found["lines"], options, layout, list(_notes(found, options)))


FORMAT = Format(
    "workbook",
    "Excel or OpenDocument (xlsx, xls, ods)",
    lambda content: content.startswith((_ZIP, _COMPOUND_FILE)),
    read,
)


def _notes(found: dict[str, Any], options: FileOptions) -> Iterator[Note]:
    if options.sheet is None and len(found["sheets"]) > 1:
        chosen = f"Of {count(len(found['sheets']), 'sheet')}, {quoted(found['sheet'])} is read"
        message = f"{chosen}: it holds the most numbers."
        if rivals := found["rivals"]:
            message += f" Is it the one you mean? Nearly as large: {listing(map(quoted, rivals))}."
        offered = [found["sheet"], *rivals[:_MOST_OFFERED]] if rivals else []
        fixes = (fix(f"Read {name}", sheet=name) for name in offered)
        yield (warning if rivals else info)("sheet", message, *fixes)
    if not found["has_display"]:
        yield warning(
            "cell_formats",
            "The workbook's cell formats cannot be read. A cell that shows 12.3% is read as 0.123, "
            "and hidden rows and columns are read like the others.",
        )
    places = {
        "row": [str(row + 1) for row in found["hidden_rows"]],
        "column": list(map(column_letters, found["hidden_columns"])),
    }
    hidden = " and ".join(
        f"{count(len(each), noun)} ({listing(each)})" for noun, each in places.items() if each
    )
    if hidden and options.hidden == "skip":
        message = f"Hidden in the sheet, and left out: {hidden}."
        yield info("hidden", message, fix("Read them", hidden="read"))
    elif hidden:
        message = f"Hidden in the sheet, but read like the others: {hidden}."
        yield warning("hidden", message, fix("Leave them out", hidden="skip"))


# A preview reads the same workbook again at each change of an option.
@cached(
    LRUCache(50 * MEGABYTE, getsizeof=lambda found: sum(map(sys.getsizeof, found["lines"])) + 1000),
    key=lambda content, *choices: (hashlib.sha256(content).digest(), *choices),
    lock=threading.Lock(),
)
def _read_sheet(
    content: bytes, sheet: str | None, as_shown: bool, skip_hidden: bool
) -> dict[str, Any]:
    size = unpacked_size(content)
    check_bytes(size, "Unpacked, the workbook")
    task = partial(workbook_process.read, content, sheet, as_shown, skip_hidden, MAX_CELLS)
    try:
        answer: dict[str, Any] = run_isolated(task, size)
    except TaskFailed as failure:
        raise InputError(_FAILURES["large"], "file") from failure
    if "failure" in answer:
        raise InputError(_FAILURES[answer["failure"]], "file")
    if "sheet" not in answer:
        raise InputError(
            f"The workbook has no sheet {quoted(sheet or '')}. "
            f"Its sheets are: {listing(answer['sheets'], 20) or 'none'}.",
            "options.sheet",
        )
    check_shape(*answer.get("shape", (0, 0)))
    return answer


def unpacked_size(content: bytes) -> int:
    if not content.startswith(_ZIP):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(_FAILURES["damaged"], "file") from error
