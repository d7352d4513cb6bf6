"""A recipe in a few words, which no other recipe of its search has."""

from collections import Counter
from collections.abc import Sequence

from aliquot.chemometrics.schemas.search import SearchRecipe

SCALED = {"autoscale": "autoscaled", "center": "centred", "pareto": "Pareto", "none": "unscaled"}


def name_recipes(recipes: Sequence[SearchRecipe], has_own_steps: bool) -> list[str]:
    names, seen = [], Counter[str]()
    for recipe in recipes:
        steps = " + ".join(step.short_name for step in recipe.preprocessing)
        name = f"{steps or ('No further step' if has_own_steps else 'Raw')}, "
        name += SCALED[recipe.scaling or "none"]
        seen[name] += 1
        names.append(name + f" ({seen[name]})" * (seen[name] > 1))
    return names
