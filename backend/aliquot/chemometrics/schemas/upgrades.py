"""Reading what earlier releases stored. A request is rewritten to say what it meant then."""

import json
from typing import Any

from aliquot.chemometrics.schemas.result import FORMAT_VERSION, AnalysisResult
from aliquot.errors import InputError

Fields = dict[str, Any]

_CURRENT_START = b'{"format_version":%d,' % FORMAT_VERSION


def load_result(stored: bytes) -> AnalysisResult:
    """A stored result of this or any earlier format."""
    if stored.startswith(_CURRENT_START):
        return AnalysisResult.model_validate_json(stored)
    fields = json.loads(stored)
    version = fields.get("format_version")
    if version not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"This result is stored in format {version}, and this Aliquot reads formats up to "
            f"{FORMAT_VERSION}. Upgrade Aliquot to open it."
        )
    for upgrade in _UPGRADES[version - 1 :]:
        fields = upgrade(fields)
    return AnalysisResult.model_validate(fields | {"format_version": FORMAT_VERSION})


def current_json(stored: bytes) -> bytes:
    """The result as JSON of today's format. One that has it already is not parsed."""
    if stored.startswith(_CURRENT_START):
        return stored
    return load_result(stored).model_dump_json().encode()


def request_from_format_1(request: Fields) -> Fields:
    """For a request with its defaults filled in."""
    recipe = [_step_from_format_1(step) for step in request["preprocessing"]]
    as_imported = {"group_replicates": False, "include_quality_controls": True}
    return request | as_imported | {"preprocessing": recipe}


def _step_from_format_1(step: Fields) -> Fields:
    """Steps ran across gaps in the axis, and the polynomial baseline was a detrend."""
    if step["step"] == "baseline" and step["method"] == "polynomial":
        return {"step": "detrend", "order": step["order"], "axis": "ignored"}
    return step | {"axis": "ignored"} if step["step"] in ("savgol", "baseline") else step


def _result_from_format_1(result: Fields) -> Fields:
    return result | {"request": request_from_format_1(result["request"])}


_UPGRADES = [_result_from_format_1]
