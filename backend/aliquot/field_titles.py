"""What the pages call the fields of a request."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from aliquot.chemometrics.planning.catalog import catalog

_TITLES = {
    # The dialog of an analysis.
    "cv_method": "CV Method",
    "cv_folds": "Number of Folds",
    "cv_repeats": "Repeats",
    "n_permutations": "Permutations",
    "random_state": "Random seed",
    "average_replicates": "Average technical replicates",
    "include_quality_controls": "Train on the QCs",
    "feature_curve": "Score against the number of features",
    "holdout": "Hold-out test set",
    "holdout.values": "Values to hold out",
    "picked_from": "Picked from a search of",
    "rows": "Selected rows",
    "exclusions": "Excluded",
    "params": "Parameters",
    "feature_selection.k": "Features to keep",
    "feature_selection.method": "Rank features by",
    "n_intervals": "Cut the axis into",
    "max_rsd": "Highest RSD in the QCs",
    "max_missing": "Most missing in the QCs",
    "min_blank_ratio": "Lowest QC / blank",
    "search.methods": "Methods to try",
    "vary": "Recipes may vary",
    "n_searches": "Searches",
    # Import settings.
    "options": "Import settings",
    "skip_rows": "Rows to skip",
    "decimal": "Decimal mark",
    "orientation": "Measurements are",
    "missing_values": "Also read as missing",
    "pivot.rows": "One row for each",
    "pivot.feature": "Features named by",
    "pivot.values": "Values from",
    "rename": "Column name",
    "derived": "Built columns",
    "derived.name": "Column name",
    "derived.columns": "Columns to combine",
    "derived.separators": "Parts are divided by",
    "derived.pattern": "Text to look for",
    "derived.n": "Consecutive rows in each group",
    # Plates and photographs.
    "map": "Plate map",
    "variables": "Plate map",
    "map.rows": "Rows",
    "photo.rows": "Rows",
    "kinetics.window": "Readings in a slope",
    "name_labels": "Labels from the plates' names",
    "left_out": "Wells left out",
    "spot": "Spot size",
    # Figures.
    "width_mm": "Width (mm)",
    "height_mm": "Height (mm)",
    "dpi": "Resolution",
}
"""By a field's name, or its parent's and its own, where the page does not use that name."""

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
