"""Reading what earlier releases stored. A request is rewritten to say what it meant then."""

import json
from collections import Counter
from typing import Any

from pydantic import TypeAdapter

from aliquot.chemometrics.schemas.caveats import (
    KNOWN_SAMPLES,
    LOST_LABELS,
    SEEN_HOLDOUT,
    SELECTED_ON_ALL_ROWS,
    SPLIT_SAMPLES,
    Notice,
    caveats_on,
    marked,
    note,
    warn,
)
from aliquot.chemometrics.schemas.metrics.quantities import ROUNDING
from aliquot.chemometrics.schemas.packing import abridged, pack, unpack
from aliquot.chemometrics.schemas.records import SHORTCUTS
from aliquot.chemometrics.schemas.result import FORMAT_VERSION, AnalysisResult
from aliquot.errors import InputError, listing

Fields = dict[str, Any]

_RESULT: TypeAdapter[AnalysisResult] = TypeAdapter(AnalysisResult)
CURRENT_START = b'{"format_version":%d,' % FORMAT_VERSION


def load_result(stored: bytes) -> AnalysisResult:
    """A stored result of this or any earlier format."""
    if stored.startswith(CURRENT_START):
        return unpack(stored, _RESULT.validate_json)
    fields = json.loads(abridged(stored)[0])
    version = fields.get("format_version")
    if version not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"This result is stored in format {version}, and this Aliquot reads formats up to "
            f"{FORMAT_VERSION}. Upgrade Aliquot to open it."
        )
    for upgrade in _UPGRADES[version - 1 :]:
        fields = upgrade(fields)
    return _RESULT.validate_python(fields | {"format_version": FORMAT_VERSION})


def current_result(stored: bytes) -> bytes:
    """As it would be stored today. One of today's format is not parsed."""
    return stored if stored.startswith(CURRENT_START) else pack(load_result(stored))


_FORMAT_1_PARAMS = {name: {"solver": "iterative"} for name in ("logistic", "svm", "svr")} | {
    "random_forest": {"draw": "rows"},
    "gradient_boosting": {"grower": "scikit-learn"},
}
"""What each method did then without being told."""


def request_from_format_1(request: Fields) -> Fields:
    """For a request with its defaults filled in."""
    recipe = [_step_from_format_1(step) for step in request["preprocessing"]]
    as_imported = {
        "group_replicates": False,
        "include_quality_controls": True,
        "include_unlabelled": False,
    }
    if implied := _FORMAT_1_PARAMS.get(request.get("method", "")):
        request = request | {"params": request["params"] | implied}
    return request | as_imported | {"preprocessing": recipe}


def _step_from_format_1(step: Fields) -> Fields:
    """Steps ran across gaps in the axis, and the polynomial baseline was a detrend."""
    if step["step"] == "baseline" and step["method"] == "polynomial":
        return {"step": "detrend", "order": step["order"], "axis": "ignored"}
    return step | {"axis": "ignored"} if step["step"] in ("savgol", "baseline") else step


_FORMAT_1_CAVEATS = {
    "splits_replicates": SPLIT_SAMPLES,
    "recognition": KNOWN_SAMPLES,
    "selection_on_all_rows": SELECTED_ON_ALL_ROWS,
    "holdout_splits_samples": SEEN_HOLDOUT,
}


def _explain_lost_classes(result: Fields, cv: Fields) -> None:
    """Folds could hold a whole class, as with samples in rotation. That was called no signal."""
    tested = {(each["true"], each["sample"], each["fold"]) for each in cv["predictions"]}
    samples = Counter(label for label, _ in {each[:2] for each in tested})
    in_fold = Counter((label, fold) for label, _, fold in tested)
    lost = sorted({label for (label, _), n in in_fold.items() if 1 < n == samples[label]})
    if lost:
        message = (
            f"One fold held every sample of these classes, so its model had never seen them: "
            f"{listing(lost)}. That lowers the figures, however good the method is. Run it again "
            "with Stratified Group K-Fold."
        )
        others = [each for each in result["notices"] if each["code"] != "below_chance"]
        result["notices"] = [dict(warn("lost_class", "cv_method", message, LOST_LABELS)), *others]
        result["summary"] += f" {LOST_LABELS.sentence}"


def _validation_from_format_1(result: Fields) -> None:
    """Marks optimistic figures, withdraws means over some of the folds, and names the hold-out."""
    for notice in result["notices"]:
        notice["caveat"] = _FORMAT_1_CAVEATS.get(notice["code"])
    is_split = any(each["code"] == "splits_replicates" for each in result["notices"])
    if (cv := result["cv"]) and cv["method"] == "group" and result["classes"] and not is_split:
        _explain_lost_classes(result, cv)
    if (result["request"]["feature_selection"] or {}).get("method") == "mutual_information":
        message = (
            "In the release that made this result, rounding could decide which features mutual "
            "information selected. The script selects anew, so its figures can differ. Run the "
            "analysis again for figures that repeat."
        )
        result["notices"].append(dict(note("selected_by_rounding", "feature_selection", message)))
    notices = [Notice(**each) for each in result["notices"]]
    result["headline"] = marked(result["headline"], caveats_on("cv" if cv else "holdout", notices))
    for key in cv["fold_mean"] if cv else ():
        if any(fold["metrics"].get(key) is None for fold in cv["folds"]):
            cv["fold_mean"][key] = cv["fold_std"][key] = None
    # The first way of a leakage check mended row-wise folds and selection, but not the groups.
    left = [each for each in notices if each.code == "recognition" or each.field == "group_column"]
    for way in result["leakage"] or ():
        way["label"] = SHORTCUTS[way["name"]]
        if way["name"] == "honest" and (caveats := caveats_on("cv", left)):
            way["label"] = marked("Without shortcuts", caveats)
    if abs((training := result["training"]).get("bias", 1)) < ROUNDING * training.get("rmse", 0):
        training["bias"] = 0
    if result["holdout"] and (rule := result["request"]["holdout"])["fraction"]:
        held = result["holdout"]["predictions"]
        trained = {each["sample"] for each in result["training_predictions"]}
        rule["samples"] = sorted({each["sample"] for each in held} - trained)
        rule["rows"] = [row for each in held for row in each["rows"] or [each["row"]]]


def _result_from_format_1(result: Fields) -> Fields:
    result["kind"] = "unsupervised" if result["task"] == "exploration" else "validated"
    if result["kind"] == "validated":
        _validation_from_format_1(result)
    if implied := _FORMAT_1_PARAMS.get(result["request"]["method"]):
        for fit in (result["model"], *(result["cv"]["folds"] if result["cv"] else ())):
            fit["params"] |= implied
    return result | {"request": request_from_format_1(result["request"])}


_UPGRADES = [_result_from_format_1]
