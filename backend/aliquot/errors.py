"""Errors that a user can act on."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from aliquot.schema import Schema


class Problem(Schema):
    field: str | None
    """The request field at fault, as a dotted path such as `params.n_components`."""
    message: str
    fix: dict[str, Any] | None = Field(None, exclude_if=lambda fix: fix is None)
    """Import options that would mend it, if any would."""


class InputError(Exception):
    """The input cannot be used. The message names the cause and the place, in a chemist's words."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.problems = [Problem(field=field, message=message)]

    @classmethod
    def of(cls, problems: list[Problem]) -> "InputError":
        error = cls(" ".join(problem.message for problem in problems))
        error.problems = problems
        return error


class NoSuchColumn(InputError):
    """An option names a column that is not among the `known` ones."""

    def __init__(self, message: str, field: str, name: str, known: set[str]) -> None:
        super().__init__(message, field)
        self.name, self.known = name, known


class NoSuchPlates(InputError):
    """A series names plates that the files do not hold."""

    def __init__(self, message: str, field: str, names: set[str]) -> None:
        super().__init__(message, field)
        self.names = names


class SetupError(Exception):
    """A command cannot run as it is set up. The message pairs the problem with its fix."""


class LimitError(Exception):
    """The user has too much under way, and may try again later."""


def listing(names: Iterable[object], limit: int = 8) -> str:
    """Names for a message: `a, b, c and 12 more`."""
    items = list(names)
    rest = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(map(str, items[:limit])) + rest
