"""What pydantic finds wrong with a request, in sentences."""

from collections.abc import Iterable, Mapping
from typing import Any

from aliquot.errors import Problem

MAX_PROBLEMS = 20


def _field(error: Mapping[str, Any], sent: Any) -> str | None:
    """The dotted path, without the names that pydantic inserts for the members of a union."""
    path = []
    for position, key in enumerate(error["loc"], start=1):
        in_list = isinstance(sent, list) and key in range(len(sent))
        if in_list or (isinstance(sent, dict) and key in sent):
            sent = sent[key]
        elif not (error["type"] == "missing" and position == len(error["loc"])):
            continue
        path.append(str(key))
    return ".".join(path) or None


def _message(error: Mapping[str, Any], field: str | None) -> str:
    subject = f"'{field}'" if field else "The request body"
    match error["type"]:
        case "missing":
            return f"{subject} is required."
        case "extra_forbidden":
            return f"{subject} is not a known field."
        case "json_invalid":
            return f"{subject} is not valid JSON: {error['ctx']['error']}."
        case "model_attributes_type" | "model_type" if field is None:
            return f"{subject} should be a JSON object, sent as application/json."
    message: str = error["msg"].removeprefix("Value error, ").rstrip(".")
    _, should, rest = message.partition(" should ")
    return f"{subject} should {rest}." if should else f"{subject}: {message}."


def reword(errors: Iterable[Mapping[str, Any]], sent: object) -> list[Problem]:
    """pydantic's errors about the parsed JSON `sent`, as one sentence a field."""
    messages: dict[str | None, str] = {}
    for error in errors:
        field = _field(error, sent)
        messages.setdefault(field, _message(error, field))
        if len(messages) == MAX_PROBLEMS:
            break
    return [
        Problem(field=field and _printable(field), message=_printable(message))
        for field, message in messages.items()
    ]


def _printable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which cannot be sent back."""
    return text.encode(errors="replace").decode()
