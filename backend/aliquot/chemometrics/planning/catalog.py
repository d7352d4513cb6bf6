"""The choices that the dialog draws its fields from."""

from functools import cache
from typing import Any, get_args

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.schemes import SCHEMES
from aliquot.chemometrics.preprocessing.steps import Step
from aliquot.chemometrics.schemas.dialog import Catalog, Choice, MethodChoice, Setting

SCALINGS = [
    ("autoscale", "Autoscale", "Centre each feature and divide by its standard deviation."),
    ("center", "Centre only", "Keeps the features' own sizes, as suits spectra."),
    ("pareto", "Pareto", "Centre and divide by the root of the standard deviation."),
    ("none", "None", "Use the values as they are."),
]
SELECTION_METHODS = [
    ("anova", "ANOVA F", "How well each feature alone follows the label."),
    ("mutual_information", "Mutual information", "Also finds curved relations, but is slow."),
    ("vip", "VIP", "Each feature's weight in a PLS model of three components."),
]


@cache
def catalog() -> Catalog:
    return Catalog(
        methods=[
            MethodChoice(
                name=method.name,
                label=method.label,
                help=method.help,
                task=method.task,
                settings=[parameter.setting for parameter in method.parameters],
            )
            for method in METHODS.values()
        ],
        cv_methods=list(SCHEMES.values()),
        steps=[_step(model.model_json_schema()) for model in get_args(get_args(Step)[0])],
        scalings=_choices(SCALINGS),
        selection_methods=_choices(SELECTION_METHODS),
    )


def _choices(rows: list[tuple[str, str, str]]) -> list[Choice]:
    return [Choice(name=name, label=label, help=help) for name, label, help in rows]


def _step(schema: dict[str, Any]) -> Choice:
    fields = schema["properties"]
    return Choice(
        name=fields["step"]["const"],
        label=schema["title"],
        help=schema["description"],
        settings=[_setting(name, field) for name, field in fields.items() if name != "step"],
    )


def _setting(name: str, field: dict[str, Any]) -> Setting:
    is_integer = field.get("type") == "integer"
    return Setting(
        name=name,
        label=field["title"],
        kind="choice" if "enum" in field else "integer" if is_integer else "number",
        choices=field.get("enum", []),
        minimum=field.get("minimum"),
        maximum=field.get("maximum"),
        default=field["default"],
    )
