"""The requests that /docs prefills, each of which runs as it stands.

Left to itself, the page fills in every field, with "string" and 0. A request that must name a
column names one of the first example, which `POST /api/examples/{key}` makes.
"""

from typing import Any

_LABEL = {"label_column": "juice"}
_MAP = {"rows": 8, "columns": 12, "variables": {"sensor": {"A1": "dye 1", "A2": "dye 2"}}}
_FIGURE = {
    "title": "Two points",
    "caption": "",
    "x": {"title": "Concentration"},
    "y": {"title": "Signal"},
    "marks": [{"kind": "points", "x": [1, 2], "y": [3, 5], "style": {"color": "#0072b2"}}],
}
_ANALYSES = {"Any table": {"method": "pca"}, "With a label": {"method": "lda", **_LABEL}}
_NAMED = {"check_analysis": _ANALYSES, "submit_analysis": _ANALYSES}
_BODIES: dict[str, dict[str, Any]] = {
    "check_comparison": _LABEL,
    "download_plate_map": _MAP,
    "explore_fingerprint": _LABEL,
    "find_samples": {"rows": [0]},
    "keep_visible": {"ids": []},
    "print_figure": {"figure": _FIGURE},
    "read_back_signals": {"signals": [0.5]},
    "save_plate_map": {"name": "My map", "map": _MAP},
    "save_selection": {"name": "My selection", "rows": [0, 1]},
    "start_comparison": _LABEL,
    "tick_rows": {"rows": [0, 1]},
}
"""By operation. Any other starts from its required texts."""
_PARAMETERS: dict[str, dict[str, Any]] = {
    "create_example": {"key": "sensor-array"},
    "download_result_table": {"name": "performance"},
    "get_contributions": {"row": 0},
    "get_figure": {"name": "scores"},
    "get_palette": _LABEL,
    "get_rows": {"name": "predictions"},
}


def prefill(document: dict[str, Any]) -> dict[str, Any]:
    def schema_of(body: dict[str, Any]) -> Any:
        name = body["schema"].get("$ref", "").rpartition("/")[2]
        return document["components"]["schemas"].get(name, {})

    for operation in (each for path in document["paths"].values() for each in path.values()):
        name = operation["operationId"]
        for parameter in operation.get("parameters", []):
            if (value := _PARAMETERS.get(name, {}).get(parameter["name"])) is not None:
                parameter["example"] = value
        content = operation.get("requestBody", {}).get("content", {})
        if body := content.get("application/json"):
            texts = {each: f"My {each}" for each in schema_of(body).get("required", [])}
            named = _NAMED.get(name) or {"Example": _BODIES.get(name, texts)}
            body["examples"] = {title: {"value": value} for title, value in named.items()}
        if form := content.get("multipart/form-data"):
            for field in schema_of(form)["properties"].values():
                _as_form_field(field)
    return document


def _as_form_field(field: dict[str, Any]) -> None:
    """A form has no null, and the page offers no file chooser for "a file or null"."""
    choices = [each for each in field.get("anyOf", []) if each.get("type") != "null"]
    if len(choices) == 1:
        del field["anyOf"]
        field |= choices[0]
    if field.get("type") == "string" and not {"contentMediaType", "default", "enum"} & set(field):
        field["example"] = ""
