"""The candidates of a search, as a map of recipe against method."""

import numpy as np

from aliquot.chemometrics.figures.description import (
    ColorScale,
    Figure,
    FigureAxis,
    Matrix,
    Points,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import ACCENT, PLAIN, RING
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.metrics.registry import METRICS
from aliquot.phrases import count

MOST_RECIPES = 40
LETTERS_IN_PRINT = 30
LINE_HEIGHT = 20
SHADED = 0.9
"""Of the candidates. A few very poor ones must not wash out the differences among the rest."""


def _recipe_axis(recipes: list[str]) -> FigureAxis:
    if max(map(len, recipes)) <= LETTERS_IN_PRINT:
        return categories("Recipe", recipes, reversed=True)
    scaling = recipes[0].rpartition(", ")[2]
    names = [name.removesuffix(f", {scaling}") for name in recipes]
    for long, short in (("derivative", "der."), ("+ Range", "+"), ("normalisation", "norm.")):
        names = [name.replace(long, short) for name in names]
    return categories(f"Recipe ({scaling} unless stated)", names, reversed=True)


def search_map(subject: Subject, asked: Asked) -> Figure | None:
    if (search := subject.result.search) is None:
        return None
    ranked = list(dict.fromkeys(each.recipe for each in search.candidates))
    recipes = [name for name in search.recipes if name in ranked[:MOST_RECIPES]]
    shown = [each for each in search.candidates if each.recipe in recipes]
    x = [search.methods.index(each.method) for each in shown]
    y = [recipes.index(each.recipe) for each in shown]
    metric = METRICS[search.metric]
    scores = np.array([each.score for each in shown], dtype=float) * (100 if metric.is_share else 1)
    if np.isnan(scores).all():
        return None
    low, high = np.nanquantile(scores, [1 - SHADED, 1] if metric.is_share else [0, SHADED])
    if low == high:
        low, high = (low - 1, high) if metric.is_share else (low, 2 * low or 1)
    shades = np.zeros((len(recipes), len(search.methods)))
    wins = np.zeros(shades.shape, dtype=int)
    shades[y, x] = np.nan_to_num(scores, nan=low if metric.is_share else high).clip(low, high)
    wins[y, x] = [each.n_wins for each in shown]
    hover = [
        f"{each.recipe}\n{METHODS[each.method].label}: "
        + ("no score" if each.score is None else metric.show(each.score))
        + f"\nWon in {count(each.n_wins, 'fold')}" * bool(subject.result.cv)
        for each in shown
    ]
    caption = "Darker is better, in the search on all rows, and the poorest are all white."
    caption += " The final model is ringed."
    if subject.result.cv:
        caption += " A number tells in how many training folds that candidate won."
    if len(recipes) < len(ranked):
        caption += f" The best {len(recipes)} of {len(ranked)} recipes are shown."
    colors = ["#ffffff", ACCENT] if metric.is_share else [ACCENT, "#ffffff"]
    return Figure(
        title="Recipes and methods",
        caption=caption,
        x=categories("Method", [METHODS[name].label for name in search.methods]),
        y=_recipe_axis(recipes),
        marks=[
            Matrix(counts=wins.tolist(), shades=shades.tolist()),
            # These only carry the scores, for the pointer.
            Points(style=PLAIN, x=[*x], y=[*y], hover=hover, size=0),
            Points(style=RING, x=[x[0]], y=[y[0]], hover=hover[:1], size=22),
        ],
        color_scale=ColorScale(
            title=metric.label + " (%)" * metric.is_share, colors=colors, low=low, high=high
        ),
        wide=True,
        height=max(320, 110 + LINE_HEIGHT * len(recipes)),
    )
