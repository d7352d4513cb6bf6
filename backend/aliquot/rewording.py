"""What pydantic finds wrong with a request, in sentences that name fields as the pages do."""

from collections.abc import Iterable, Mapping
from typing import Any

from aliquot.errors import Problem
from aliquot.field_titles import PERCENTAGES, field_title

MAX_PROBLEMS = 20

_NO_NUMBER = ("float_type", "float_parsing", "finite_number")
_FAULTS = {
    "missing": "is required",
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], "should be a whole number"),
    **dict.fromkeys(_NO_NUMBER, "should be a number"),
    "int_parsing_size": "is too large",
    "greater_than": "should be more than {gt}",
    "greater_than_equal": "should be at least {ge}",
    "less_than": "should be less than {lt}",
    "less_than_equal": "should be at most {le}",
    "too_short": "needs at least {min_length}",
    "too_long": "takes at most {max_length}",
    "string_too_short": "should not be empty",
    "string_too_long": "should have at most {max_length} characters",
    "string_pattern_mismatch": "cannot be “{input}”",
}


def _path(error: Mapping[str, Any], sent: Any) -> list[str | int]:
    """Without the names that pydantic inserts for the members of a union."""
    path = []
    for position, key in enumerate(error["loc"], start=1):
        in_list = isinstance(sent, list) and key in range(len(sent))
        if in_list or (isinstance(sent, dict) and key in sent):
            sent = sent[key]
        elif not (error["type"] == "missing" and position == len(error["loc"])):
            continue
        path.append(key)
    return path


def _fault(error: Mapping[str, Any], is_percentage: bool) -> str | None:
    if (fault := _FAULTS.get(error["type"])) is None:
        return None
    if error["type"] == "string_pattern_mismatch" and not error["input"].isprintable():
        return "cannot hold a line break, a tab or another invisible character"
    limits = {
        name: f"{limit:,.0%}" if is_percentage else f"{limit:,.12g}"
        for name, limit in error.get("ctx", {}).items()
        if isinstance(limit, int | float)
    }
    return fault.format(input=error.get("input"), **limits)


def _message(error: Mapping[str, Any], path: list[str | int], subject: str) -> str:
    match error["type"]:
        # Only a program can make these mistakes.
        case "extra_forbidden":
            return f"'{_dotted(path)}' is not a known field."
        case "json_invalid":
            return f"{subject} is not valid JSON: {error['ctx']['error']}."
        case "model_attributes_type" | "model_type" if not path:
            return f"{subject} should be a JSON object, sent as application/json."
    if fault := _fault(error, bool(path) and path[-1] in PERCENTAGES):
        return f"{subject} {fault}."
    message: str = error["msg"].removeprefix("Value error, ").rstrip(".")
    _, should, rest = message.partition(" should ")
    return f"{subject} should {rest}." if should else f"{subject}: {message}."


def reword(errors: Iterable[Mapping[str, Any]], sent: object) -> list[Problem]:
    """pydantic's errors about the parsed JSON `sent`, as one sentence a field."""
    messages: dict[str | None, str] = {}
    for error in errors:
        path, subject = _path(error, sent), "The request body"
        if any(isinstance(key, str) for key in path):
            subject = f"“{field_title(path, sent)}”"
        # Where a field takes whole numbers and others too, the wider demand is the true one.
        if (field := _dotted(path) or None) not in messages or error["type"] in _NO_NUMBER:
            messages[field] = _message(error, path, subject)
        if len(messages) == MAX_PROBLEMS:
            break
    return [
        Problem(field=field and _printable(field), message=_printable(message))
        for field, message in messages.items()
    ]


def _dotted(path: list[str | int]) -> str:
    return ".".join(map(str, path))


def _printable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which cannot be sent back."""
    return text.encode(errors="replace").decode()
