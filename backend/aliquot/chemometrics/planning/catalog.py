"""The choices that the dialog draws its fields from."""

from functools import cache
from typing import Any, Literal, get_args

from aliquot.chemometrics.descriptive.registry import offers
from aliquot.chemometrics.methods.auto import AUTO
from aliquot.chemometrics.planning.schemes import SCHEMES
from aliquot.chemometrics.planning.search.space import BREADTHS
from aliquot.chemometrics.preprocessing.registry import STEPS
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.dialog import (
    Catalog,
    Choice,
    MethodChoice,
    MetricChoice,
    Question,
    Setting,
)
from aliquot.chemometrics.schemas.metrics.registry import METRICS
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.selection.registry import SELECTORS

QUESTIONS: dict[Task, Question] = {
    "classification": "Tell classes apart",
    "regression": "Predict a quantity",
    "exploration": "Look for structure",
}
PREDICTS, COLOURS = "What the model should predict.", "Only colours the plots."


@cache
def catalog() -> Catalog:
    return Catalog(
        questions=get_args(Question),
        methods=[
            MethodChoice.like(
                method,
                task="either" if method is AUTO else method.task,
                question=method.question or QUESTIONS[method.task],
                label_help=method.label_help
                or (COLOURS if method.task == "exploration" else PREDICTS),
                needs_label=method.task != "exploration" or method.label_help is not None,
                searches=method is AUTO,
                settings=list(method.parameters),
            )
            for method in offers().values()
        ],
        cv_methods=list(SCHEMES.values()),
        steps=[_step(step.model_json_schema()) for step in STEPS],
        scalings=_choices(SCALINGS),
        selection_methods=_choices(SELECTORS),
        search_breadths=BREADTHS,
        metrics=[
            MetricChoice.like(metric, name=metric.key, training_name=metric.training_key)
            for metric in METRICS.values()
        ],
    )


def _choices(parts: dict[str, Any]) -> list[Choice]:
    return [Choice(name=name, label=part.label, help=part.help) for name, part in parts.items()]


def _step(schema: dict[str, Any]) -> Choice:
    fields = schema["properties"]
    return Choice(
        name=fields["step"]["const"],
        label=schema["title"],
        help=schema["description"],
        settings=[_setting(name, field) for name, field in fields.items() if name != "step"],
    )


def _setting(name: str, field: dict[str, Any]) -> Setting:
    kinds: dict[str, Literal["integer", "text"]] = {"integer": "integer", "string": "text"}
    return Setting(
        name=name,
        label=field["title"],
        kind="choice" if "enum" in field else kinds.get(field.get("type", ""), "number"),
        choices=field.get("enum", []),
        minimum=field.get("minimum"),
        maximum=field.get("maximum"),
        default=field["default"],
    )
