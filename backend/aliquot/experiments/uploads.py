"""Files and options out of a multipart request, and file names into a response."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import Depends, Form, Request, UploadFile
from pydantic import ValidationError

from aliquot.errors import InputError, Problem
from aliquot.rewording import reword
from aliquot.schema import Schema
from aliquot.tables.combine.folders import Folder, relative_name, unpack
from aliquot.tables.formats.source import Source
from aliquot.tables.limits import check_bytes

CONCURRENT_IMPORTS = 2
Options = TypeVar("Options", bound=Schema)
OptionsField = Annotated[
    str | None, Form(description="A JSON object that overrides what is worked out from the file.")
]


async def _import_slot(request: Request) -> AsyncIterator[None]:
    if not hasattr(request.app.state, "import_slots"):
        request.app.state.import_slots = asyncio.Semaphore(CONCURRENT_IMPORTS)
    async with request.app.state.import_slots:
        yield


IMPORT_SLOT = Depends(_import_slot, scope="function")
"""Bounds the memory of imports. The others wait without holding a thread or a connection."""


def read_upload(file: UploadFile) -> Source:
    check_bytes(file.size or 0)
    return Source(relative_name(file.filename or ""), file.file.read())


def read_uploads(files: list[UploadFile]) -> Folder:
    return unpack([read_upload(file) for file in files])


def parse_options(text: str | None, model: type[Options]) -> Options:
    try:
        return model.model_validate_json(text or "{}")
    except ValidationError as error:
        errors = error.errors()
        sent = None if errors[0]["type"] == "json_invalid" else json.loads(text or "{}")
        located = ({**each, "loc": ("options", *each["loc"])} for each in errors)
        problems: list[Problem] = reword(located, {"options": sent})
        refusal = InputError(problems[0].message)
        refusal.problems = problems
        raise refusal from error


def attachment(filename: str) -> dict[str, str]:
    """Headers that make a browser save the response, whatever the name holds."""
    plain = re.sub(r"[^A-Za-z0-9 ._()-]", "_", filename)
    encoded = quote(re.sub(r"[/\\]", "_", filename), safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}
