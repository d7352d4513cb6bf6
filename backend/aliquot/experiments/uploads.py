"""Files and options out of a multipart request, and file names into a response."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, BinaryIO, TypeVar, cast
from urllib.parse import quote

from fastapi import Depends, File, Form, HTTPException, Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.datastructures import UploadFile as FormFile
from starlette.formparsers import MultiPartException, MultiPartParser

from aliquot.accounts.dependencies import CurrentUser
from aliquot.errors import InputError
from aliquot.experiments import staging
from aliquot.experiments.sent import Sent, SentFile
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.spool import Spool, Spooled
from aliquot.rewording import reword
from aliquot.schema import Schema
from aliquot.tables.combine.folders import MAX_ENTRIES, relative_name
from aliquot.tables.limits import MEGABYTE, TOO_MANY_FILES, check_bytes
from aliquot.tables.options import ImportOptions
from aliquot.tables.plates.finding import with_map

CONCURRENT_IMPORTS = 8
_SPOOL_BYTES = 2 * MEGABYTE
_MOST_FIELDS = 20
"""Besides files. Each is held in memory, with up to a megabyte."""
Options = TypeVar("Options", bound=Schema)
OptionsField = Annotated[
    str | None, Form(description="A JSON object that overrides what is worked out from the file.")
]


def import_slots(request: Request) -> asyncio.Semaphore:
    if not hasattr(request.app.state, "import_slots"):
        request.app.state.import_slots = asyncio.Semaphore(CONCURRENT_IMPORTS)
    slots: asyncio.Semaphore = request.app.state.import_slots
    return slots


async def _import_slot(request: Request) -> AsyncIterator[None]:
    async with import_slots(request):
        yield


IMPORT_SLOT = Depends(_import_slot, scope="function")
"""A route holds a thread and a connection while its errand waits. Those beyond these do not."""


class _SpooledPart(FormFile):
    """A stretch of the spool. Most calls touch only its buffer, and so need no thread."""

    size: int

    def __init__(self, spool: Spool, sent: FormFile) -> None:
        super().__init__(
            cast(BinaryIO, spool.file), size=0, filename=sent.filename, headers=sent.headers
        )
        self.spool, self.start = spool, 0

    async def write(self, data: bytes) -> None:
        position = self.file.tell()
        self.start, self.size = position - self.size, self.size + len(data)
        if position % _SPOOL_BYTES + len(data) < _SPOOL_BYTES:
            self.file.write(data)
        else:
            await run_in_threadpool(self._write_to_disk, data)

    def _write_to_disk(self, data: bytes) -> None:
        self.file.write(data)
        self.file.flush()

    async def seek(self, offset: int) -> None:
        """The parser rewinds each file, but the next is written behind it."""

    async def close(self) -> None:
        if not self.file.closed and self.spool.on_progress is None:
            await super().close()


def sent_file(file: UploadFile) -> SentFile:
    """For a `FolderRoute`."""
    part = cast(_SpooledPart, file)
    check_bytes(part.size)
    return SentFile(relative_name(part.filename or ""), Spooled(part.spool, part.start, part.size))


def sent_files(files: list[UploadFile]) -> Sent:
    return Sent(list(map(sent_file, files)))


@dataclass
class _Files:
    user: CurrentUser
    file: Annotated[list[UploadFile] | None, File(description="A zip counts as its files.")] = None
    upload: Annotated[
        str | None, Form(description="In place of `file`: the id that `POST /api/uploads` gave.")
    ] = None

    def sent(self) -> Sent:
        if self.upload and self.file:
            raise InputError("Send either files or the id of an upload, not both.", "upload")
        if self.upload:
            return staging.find(self.user, self.upload).files
        return sent_files(self.file or [])


Files = Annotated[_Files, Depends()]


class _FolderParser(MultiPartParser):
    """Spools all files into one, so that an upload that waits for its slot holds little memory.

    A file for each would take a handle each, of which a Mac allows 256.
    """

    @cached_property
    def spool(self) -> Spool:
        return Spool(in_memory=_SPOOL_BYTES)

    def on_headers_finished(self) -> None:
        super().on_headers_finished()
        if sent := self._current_part.file:
            self._current_part.file = _SpooledPart(self.spool, sent)
            self._files_to_close_on_error[:] = [cast(Any, self.spool)]


class _FolderRequest(Request):
    async def form(self, **limits: Any) -> FormData:  # type: ignore[override]
        if not self.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            return await super().form(max_fields=_MOST_FIELDS)
        parser = _FolderParser(
            self.headers, self.stream(), max_files=MAX_ENTRIES, max_fields=_MOST_FIELDS
        )
        try:
            return await parser.parse()
        except MultiPartException as error:
            is_too_many = error.message.startswith("Too many files")
            status, detail = (422, TOO_MANY_FILES) if is_too_many else (400, error.message)
            raise HTTPException(status, detail) from error


class FolderRoute(APIRoute):
    """Takes as many files as a folder may have. The usual limit of a form is 1,000."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_folder(request: Request) -> Response:
            return await handle(_FolderRequest(request.scope, request.receive))

        return handle_folder


def parse_options(text: str | None, model: type[Options]) -> Options:
    try:
        return model.model_validate_json(text or "{}")
    except ValidationError as error:
        errors = error.errors()
        sent = None if errors[0]["type"] == "json_invalid" else json.loads(text or "{}")
        located = ({**each, "loc": ("options", *each["loc"])} for each in errors)
        raise InputError.of(reword(located, {"options": sent})) from error


async def _import_options(
    queue: Queue,
    options: OptionsField = None,
    plate_map: Annotated[
        UploadFile | None, File(description="Plate-shaped grids, or a list of wells.")
    ] = None,
) -> ImportOptions:
    chosen = parse_options(options, ImportOptions)
    if plate_map is None:
        return chosen
    return with_map(chosen, await queue.errands.run(sent_file(plate_map).plate_map, "files"))


SentOptions = Annotated[ImportOptions, Depends(_import_options)]


def attachment(filename: str) -> dict[str, str]:
    """Headers that make a browser save the response, whatever the name holds."""
    plain = re.sub(r"[^A-Za-z0-9 ._()-]", "_", filename)
    encoded = quote(re.sub(r"[/\\]", "_", filename), safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}
