"""What the pages call the fields of a request."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from aliquot.chemometrics.planning.catalog import catalog

_TITLES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
"""By a field's name, or its parent's and its own, where that would not do. The pages import it."""

_KEYED_BY_USERS = {"roles", "rename", "variables", "pictures"}
"""Their keys are not fields."""

PERCENTAGES = {"max_rsd", "max_missing", "fraction", "spot"}
"""Sent as shares, and shown as percentages."""


def field_title(path: Sequence[str | int], sent: Any = None) -> str:
    """`sent` is the request, which says what kind of step a path into a recipe leads to."""
    names: list[str] = []
    for key in path:
        parent = sent
        with suppress(LookupError, TypeError):  # A field that is missing has no value.
            sent = sent[key]
        if isinstance(parent, dict) and names[-1:] == ["preprocessing"]:
            return _setting_title(parent.get("step"), str(key))
        if names[-1:] == ["params"]:
            return _parameter_title(str(key))
        if isinstance(key, str):
            names.append(key)
        if key in _KEYED_BY_USERS:
            break
    plain = names[-1].replace("_", " ").capitalize()
    return _TITLES.get(".".join(names[-2:])) or _TITLES.get(names[-1], plain)


def _parameter_title(name: str) -> str:
    parameters = (each for method in catalog().methods for each in method.settings)
    return next((each.label for each in parameters if each.name == name), _TITLES["params"])


def _setting_title(step: object, name: str) -> str:
    titles = (
        f"{setting.label} of {choice.label}"
        for choice in catalog().steps
        for setting in choice.settings
        if (choice.name, setting.name) == (step, name)
    )
    return next(titles, "Preprocessing")
