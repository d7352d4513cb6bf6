"""Columns that the user builds: from several others, from part of a name, or by counting rows."""

import math
import re
import time

import regex

from aliquot.errors import InputError
from aliquot.tables.groups import combine
from aliquot.tables.infer.columns import Columns, annotation_of
from aliquot.tables.notes import quoted
from aliquot.tables.options import Combined, Derived, EveryNRows, NamePart, NamePattern

_PATTERN_SECONDS = 2
_REPETITION = re.compile(r"\{(\d+)")
_MAX_REPETITIONS = 10_000


def inputs(rule: Derived) -> list[str]:
    if isinstance(rule, EveryNRows):
        return []
    return rule.columns if isinstance(rule, Combined) else [rule.column]


def add_derived(columns: Columns, rule: Derived, position: int) -> None:
    option = f"derived.{position}"
    if rule.name in columns:
        raise InputError(
            f"There is already a column {quoted(rule.name)}.", f"options.{option}.name"
        )
    texts = [columns.get(columns.resolve(name, option)).text for name in inputs(rule)]
    match rule:
        case Combined():
            text = combine(texts)
        case NamePart():
            text = [name_part(name, rule) for name in texts[0]]
        case NamePattern():
            text = _search(texts[0], rule.pattern, f"options.{option}.pattern")
        case EveryNRows():
            text = [str(row // rule.n + 1) for row in range(columns.frame.n_rows)]
    columns.add(rule.name, annotation_of(text))


def name_part(name: str, rule: NamePart) -> str:
    """The parts from `first` to `last`, with the separators between them; "" if there are none."""
    spans = [part.span() for part in re.finditer(f"[^{re.escape(rule.separators)}]+", name)]
    kept = spans[rule.first : rule.last + 1 or None]
    return name[kept[0][0] : kept[-1][1]].strip() if kept else ""


def _search(names: list[str], pattern: str, field: str) -> list[str]:
    """With a time limit, which the standard library's `re` does not have."""
    copies = math.prod(max(1, int(digits)) for digits in _REPETITION.findall(pattern))
    if copies > _MAX_REPETITIONS:  # Compiling writes each repetition out.
        raise InputError("The pattern repeats too many times. Simplify it.", field)
    deadline = time.monotonic() + _PATTERN_SECONDS
    found = {}
    try:
        compiled = regex.compile(pattern)
        for name in set(names):
            match = compiled.search(name, timeout=max(0.001, deadline - time.monotonic()))
            found[name] = (match[min(1, compiled.groups)] or "").strip() if match else ""
    except (regex.error, ValueError, KeyError, RecursionError) as error:
        message = f"The pattern in “Text to look for” cannot be read: {error}."
        raise InputError(message, field) from error
    except (TimeoutError, MemoryError) as error:
        raise InputError("The pattern takes too long. Simplify it.", field) from error
    return [found[name] for name in names]
