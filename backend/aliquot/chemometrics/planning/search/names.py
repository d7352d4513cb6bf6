"""A recipe in a few words, which no other recipe of its search has."""

from collections import Counter
from collections.abc import Sequence

from aliquot.chemometrics.preprocessing.axis_range import AxisRange
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.savgol import SavitzkyGolay
from aliquot.chemometrics.schemas.search import SearchRecipe

SCALED = {"autoscale": "autoscaled", "center": "centred", "pareto": "Pareto", "none": "unscaled"}


def _step_name(step: Step) -> str:
    own = step.model_dump(exclude={"step"}, exclude_defaults=True)
    if isinstance(step, SavitzkyGolay):
        kind = ("Smoothing", "1st derivative", "2nd derivative")[step.deriv]
        return f"{kind} ({step.window_length}{f', order {step.polyorder}' * ('polyorder' in own)})"
    if isinstance(step, AxisRange) and len(own) == 2:
        return f"Range {step.min:.5g} to {step.max:.5g}"
    settings = ", ".join(
        value if isinstance(value, str) else f"{name} {value:g}" for name, value in own.items()
    )
    return step.label + f" ({settings})" * bool(settings)


def name_recipes(recipes: Sequence[SearchRecipe], has_own_steps: bool) -> list[str]:
    names, seen = [], Counter[str]()
    for recipe in recipes:
        steps = " + ".join(map(_step_name, recipe.preprocessing))
        name = f"{steps or ('No further step' if has_own_steps else 'Raw')}, "
        name += SCALED[recipe.scaling or "none"]
        seen[name] += 1
        names.append(name + f" ({seen[name]})" * (seen[name] > 1))
    return names
