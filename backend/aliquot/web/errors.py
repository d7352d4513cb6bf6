"""Every refusal and failure leaves the API in one shape."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DataError, IntegrityError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError
from starlette.exceptions import HTTPException

from aliquot.db import is_disk_full
from aliquot.errors import InputError, LimitError, Problem
from aliquot.processes.scratch import NO_ROOM, lacks_room
from aliquot.rewording import reword
from aliquot.schema import Schema

log = logging.getLogger(__name__)

UNAVAILABLE = (OperationalError, PoolTimeout)
CONFLICTS = (IntegrityError, StaleDataError, ObjectDeletedError)


class ErrorBody(Schema):
    detail: str
    """What went wrong, in a sentence."""
    errors: list[Problem]
    """The same, field by field."""


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorBody, "description": "The request was refused"},
    "5XX": {"model": ErrorBody, "description": "The server cannot answer now"},
}


def error_response(
    status: int,
    detail: str,
    problems: list[Problem] | None = None,
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    body = ErrorBody(detail=detail, errors=problems or [Problem(field=None, message=detail)])
    return JSONResponse(body.model_dump(), status, headers)


def _problems_response(problems: list[Problem]) -> JSONResponse:
    return error_response(422, " ".join(problem.message for problem in problems), problems)


def database_error_response(error: Exception) -> JSONResponse:
    log.error("The database refused a request: %s", getattr(error, "orig", error))
    if is_disk_full(error):
        return error_response(507, "The server's disk is full, so nothing was stored.")
    detail = "The database cannot be reached or written to. Try again in a moment."
    return error_response(503, detail, headers={"Retry-After": "2"})


async def _handle(request: Request, error: Exception) -> JSONResponse:
    if lacks_room(error):
        log.error(NO_ROOM)
        return error_response(507, NO_ROOM)
    match error:
        case InputError():
            return _problems_response(error.problems)
        case RequestValidationError():
            sent = {**request.path_params, **request.query_params}
            if isinstance(error.body, Mapping):
                sent |= error.body
            errors = ({**each, "loc": each["loc"][1:]} for each in error.errors())
            return _problems_response(reword(errors, sent))
        case LimitError():
            return error_response(429, str(error))
        case HTTPException():
            return error_response(error.status_code, error.detail, headers=error.headers)
        case DataError() | UnicodeEncodeError():
            return error_response(422, "The request holds a character that cannot be stored.")
    if isinstance(error, CONFLICTS):
        return error_response(409, "Someone changed or deleted this meanwhile. Reload and retry.")
    if isinstance(error, UNAVAILABLE):
        return database_error_response(error)
    return error_response(500, "Aliquot met an unexpected error. The server's log has the details.")


def install_error_handlers(app: FastAPI) -> None:
    refusals = (InputError, LimitError, RequestValidationError, HTTPException)
    for kind in (*refusals, DataError, UnicodeEncodeError, *CONFLICTS, *UNAVAILABLE, Exception):
        app.add_exception_handler(kind, _handle)
