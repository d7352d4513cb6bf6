"""Options that were edited from an earlier revision, applied as changes to the present ones."""

from typing import Any

from fastapi import HTTPException
from pydantic import ValidationError

from aliquot.tables.options import ImportOptions

_PARTS = {"roles", "rename", "plate", "photo", "pictures", "kinetics"}
"""Each of their entries is a choice of its own."""
_SETS = {"derived", "fill_down", "merge_similar", "missing_values", "left_out", "skip_files"}
"""Likewise each of their items."""


def merged(base: ImportOptions, edited: ImportOptions, present: ImportOptions) -> ImportOptions:
    """Where both set one value the later wins. Where both reshaped one whole, neither can."""
    edited = edited.model_copy(update={"percent": edited.percent or base.percent})
    versions = (each.model_dump(exclude_defaults=True) for each in (base, edited, present))
    try:
        return ImportOptions.model_validate(_merge_parts(*versions))
    except ValidationError as error:
        raise _conflict() from error


def _merge_parts(base: Any, edited: Any, present: Any) -> dict[str, Any]:
    merged = {
        key: _merge(key, base.get(key), edited.get(key), present.get(key))
        for key in present | edited
    }
    return {key: value for key, value in merged.items() if value is not None}


def _merge(key: str, base: Any, edited: Any, present: Any) -> Any:
    if edited in (base, present):
        return present
    if present == base:
        return edited
    if not all(isinstance(each, dict | list | None) for each in (edited, present)):
        return edited
    # A side that removed its last entry has none at all, which is no verdict on the other's.
    if key in _SETS:
        base, edited, present = base or [], edited or [], present or []
        kept = [item for item in present if item in edited or item not in base]
        return kept + [item for item in edited if item not in base and item not in kept]
    if key in _PARTS:
        return _merge_parts(base or {}, edited or {}, present or {})
    raise _conflict()


def _conflict() -> HTTPException:
    return HTTPException(
        409,
        "The same setting was changed meanwhile, perhaps in another tab. Nothing was saved. "
        "Reload the page to see it as it is now.",
    )
