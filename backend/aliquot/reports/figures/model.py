"""Figures of the final model: its settings, and what it makes of each feature."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from aliquot.reports.figures.canvas import (
    FULL,
    Chart,
    add_legend,
    finish,
    new_axes,
    short,
    spectral_axes,
)
from aliquot.reports.figures.style import (
    ACCENT,
    ALERT,
    NEUTRAL,
    ClassStyle,
    class_styles,
    nth_style,
)
from aliquot.reports.publication import Publication

MOST_BARS = 15
MOST_SERIES = 4

Series = list[tuple[str, ClassStyle, Sequence[float]]]


def variance(publication: Publication) -> Iterator[Chart]:
    if (shares := publication.result.explained_variance) is None:
        return
    axes, counts = new_axes("Principal component", "Explained variance"), range(1, len(shares) + 1)
    axes.bar(counts, shares, color=ACCENT)
    axes.plot(counts, np.cumsum(shares), "o-", color=NEUTRAL, ms=3)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    yield finish(axes, "Explained variance", "By each component (bars), and cumulative (line).")


def tuning(publication: Publication) -> Iterator[Chart]:
    model = publication.result.model
    points = [point for point in model.tuning if point.score is not None]
    values = {name: {point.params.get(name) for point in points} for name in model.params}
    varying = [name for name in values if len(values[name]) > 1]
    numeric = [n for n in varying if all(isinstance(value, int | float) for value in values[n])]
    if not numeric:
        return
    name = max(numeric, key=lambda name: len(values[name]))
    xs = np.array([point.params[name] for point in points], dtype=float)
    scores, is_classes = (
        np.array([point.score for point in points]),
        bool(publication.result.classes),
    )
    grid = np.unique(xs)
    best = [(np.max if is_classes else np.min)(scores[xs == x]) for x in grid]
    metric = "Inner balanced accuracy" if is_classes else "Inner RMSE"
    axes = new_axes(publication.parameter_label(name), metric)
    axes.plot(grid, best, "o-", color=ACCENT, ms=3)
    axes.axvline(float(model.params[name] or 0), color=ALERT, ls="--", lw=0.8)
    if grid[0] > 0 and grid[-1] / grid[0] >= 100:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
    elif isinstance(model.params[name], int):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if is_classes:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    others = ", at the best of the other settings" * (len(varying) > 1)
    caption = (
        f"The final model's inner loop{others}, and its choice (line). Not a performance estimate."
    )
    yield finish(axes, "Tuning", caption)


def _by_feature(
    publication: Publication, title: str, y: str, caption: str, series: Series
) -> Chart:
    """Curves along a spectrum, or else bars for the features with the largest values."""
    model, values = publication.result.model, np.array([each[2] for each in series])
    if model.positions is not None:
        axes, order = new_axes("", y, FULL, 2.0), np.argsort(model.positions)
        xs = np.array(model.positions)[order]
        axes.axhline(0, color=NEUTRAL, lw=0.5)
        for (_, style, _), ys in zip(series, values[:, order], strict=True):
            if publication.request.feature_selection is None:
                axes.plot(xs, ys, color=style.color, lw=0.8)
            else:  # A line would bridge the features that were not selected.
                axes.plot(xs, ys, color=style.color, marker=style.marker, ms=2.5, mew=0, ls="none")
        spectral_axes(axes, publication)
        axes.margins(x=0.01)
    else:
        top = np.argsort(-np.abs(values).max(axis=0), kind="stable")[:MOST_BARS]
        axes, height = new_axes(y, ""), 0.8 / len(series)
        for index, (_, style, _) in enumerate(series):
            places = np.arange(len(top)) - 0.4 + (index + 0.5) * height
            axes.barh(places, values[index, top], height, color=style.color)
        axes.set_yticks(range(len(top)), [short(model.features[each], 20) for each in top])
        axes.set_ylim(len(top) - 0.4, -0.6)
        if len(top) < len(model.features):
            caption += f" The {len(top)} largest of {len(model.features):,} are shown."
    add_legend(axes, [(name, Patch(color=style.color)) for name, style, _ in series])
    return finish(axes, title, caption)


def features(publication: Publication) -> Iterator[Chart]:
    result, model, plain = publication.result, publication.result.model, ClassStyle(ACCENT)
    if loadings := publication.diagnostics and publication.diagnostics.loadings:
        pairs = enumerate(zip(loadings.axes[:2], loadings.values, strict=False))
        series: Series = [(axis, nth_style(index), values) for index, (axis, values) in pairs]
        caption = f"Of the scaled features, on {' and '.join(loadings.axes[:2])}."
        yield _by_feature(publication, "Loadings", "Loading", caption, series)
    if model.coefficients is not None and len(model.coefficients) <= MOST_SERIES:
        styles, names = class_styles(publication), result.classes or [""]
        series = [
            (name, styles.get(name, plain), weights)
            for name, weights in zip(names, model.coefficients, strict=True)
        ]
        caption = "Of the final model, for preprocessed, unscaled values."
        yield _by_feature(publication, "Coefficients", "Coefficient", caption, series)
    if model.vip is not None:
        caption = "Variable importance in projection. Above 1 is more than an even share."
        yield _by_feature(publication, "VIP", "VIP", caption, [("", plain, model.vip)])
    if model.importances is not None:
        caption = "Each feature's share of the impurity that the trees remove."
        series = [("", plain, model.importances)]
        yield _by_feature(publication, "Importances", "Importance", caption, series)
