"""What the reader assumed, doubts or cannot accept, each with the options that change it."""

import json
from typing import Literal

from pydantic import JsonValue

from aliquot.errors import Problem
from aliquot.schema import Schema

Level = Literal["info", "warning", "error"]


class OptionFix(Schema):
    label: str
    """The text of a button."""
    options: dict[str, JsonValue]
    """Fields to replace in the options that were sent."""


class Note(Schema):
    level: Level
    """`info` is an assumption, `warning` a doubt to look at, and `error` stops the import."""
    code: str
    """The kind of note, such as `replicates_grouped` or `stray_text`."""
    message: str
    fixes: list[OptionFix] = []
    file: int | None = None
    """The source file it is about, counted from 0; null if it is about the whole table."""
    last_file: int | None = None
    """A note that several files share is given once: `file` is the first, and this the last."""

    def as_problem(self) -> Problem:
        if not self.fixes:
            return Problem(field="file", message=self.message)
        options = self.fixes[0].options
        return Problem(field=f"options.{next(iter(options))}", message=self.message, fix=options)

    def spelled_out(self) -> str:
        """For a program, which has no buttons: with the options of the first fix."""
        if not self.fixes:
            return self.message
        options = json.dumps(self.fixes[0].options, ensure_ascii=False)
        return f"{self.message} ({self.fixes[0].label}: send the options {options}.)"


def fix(label: str, **options: JsonValue) -> OptionFix:
    return OptionFix(label=label, options=options)


def info(code: str, message: str, *fixes: OptionFix) -> Note:
    return Note(level="info", code=code, message=message, fixes=list(fixes))


def warning(code: str, message: str, *fixes: OptionFix) -> Note:
    return Note(level="warning", code=code, message=message, fixes=list(fixes))


def error(code: str, message: str, *fixes: OptionFix) -> Note:
    return Note(level="error", code=code, message=message, fixes=list(fixes))


def quoted(text: str) -> str:
    """A user's text inside a message, cut to a readable length."""
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'
