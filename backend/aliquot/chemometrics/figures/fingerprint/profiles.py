"""A fingerprint as bars with their spread, or as a radar plot."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Labels,
    Line,
    Mark,
    Spans,
    Style,
    categories,
)
from aliquot.chemometrics.figures.fingerprint.means import Fingerprint, choose_classes
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import NEUTRAL, round_step
from aliquot.phrases import figure

MOST_FEATURES, MOST_SPOKES, MOST_BARS, MOST_OUTLINES = 48, 36, 200, 6
SPREADS = {"sd": "Standard deviation", "se": "Standard error", "interval": "95% interval"}
GRID = Style(color="#adb5bd")


class Profiles(NamedTuple):
    classes: list[str]
    features: list[str]
    means: Floats
    deviations: Floats
    n: Floats
    is_standardised: bool
    note: str
    """What a caption must say of them."""


def _prepare(prints: Fingerprint, asked: Asked, most_classes: int, most_features: int) -> Profiles:
    (classes, note), each = choose_classes(prints, asked, most_classes), prints.moments
    with np.errstate(all="ignore"):
        centre = np.nansum(each.n * each.mean, axis=0) / each.n.sum(axis=0)
        between = np.nansum(each.n * (each.mean - centre) ** 2, axis=0)
        total = between + each.squares.sum(axis=0)
        columns = np.sort(np.argsort(-between / total, kind="stable")[:most_features])
        overall = np.sqrt(total / (each.n.sum(axis=0) - 1))[columns]
    own = np.ix_(np.array([prints.of(name) for name in classes]), columns)
    means = each.mean[own]
    deviations = prints.deviations[own]
    sizes = np.nan_to_num(np.hypot(centre[columns], overall))
    is_uneven = bool(sizes.max() > 20 * np.quantile(sizes, 0.25))
    if len(columns) < len(prints.features):
        note += f" These {len(columns)} of the {len(prints.features):,} features differ most."
    if is_standard := asked.whether("standardised", "Standardise each feature", is_uneven):
        scale = np.where(overall > 0, overall, 1)
        means, deviations = (means - centre[columns]) / scale, deviations / scale
        note += " Each feature is centred, and divided by its overall standard deviation."
    names = [prints.features[column] for column in columns]
    return Profiles(classes, names, means, deviations, each.n[own], is_standard, note)


def bars(prints: Fingerprint, asked: Asked) -> Figure:
    most = MOST_BARS // min(len(prints.features), MOST_FEATURES)
    classes, names, means, spreads, n, is_standard, note = _prepare(
        prints, asked, most, MOST_FEATURES
    )
    spread = asked.one("spread", "Spread", SPREADS)
    if spread != "sd":
        spreads = spreads / np.sqrt(np.maximum(n, 1))
        spreads *= stats.t.ppf(0.975, n - 1) if spread == "interval" else 1
    marks, width = [], 0.8 / len(classes)
    for index, label in enumerate(classes):
        own = np.flatnonzero(~np.isnan(means[index]))
        mean, half = means[index, own], np.nan_to_num(spreads[index, own])
        hovers = [
            f"{names[at]}\n{label}: {figure(value)}"
            + f" ± {figure(error)}" * bool(error)
            + f" (n = {n[index, at]:.0f})"
            for at, value, error in zip(own, mean, half, strict=True)
        ]
        marks.append(
            Bars(
                name=label,
                style=prints.styles[label],
                x=(own - 0.4 + (index + 0.5) * width).tolist(),
                y=mean.tolist(),
                width=width,
                spans=Spans(along="y", low=(mean - half).tolist(), high=(mean + half).tolist()),
                hover=hovers,
            )
        )
    marks = [mark for mark in marks if mark.x]
    return Figure(
        title="Fingerprint",
        caption=f"Class means ± {SPREADS[spread].lower()}, over {prints.unit}.{note}",
        x=categories("Feature", names),
        y=FigureAxis(title="SD from the mean" if is_standard else "Mean response", zero="ruled"),
        marks=[*marks],
        legend=[mark.name or "" for mark in marks],
        wide=True,
        height=420,
    )


def radar(prints: Fingerprint, asked: Asked) -> Figure:
    classes, names, means, *_, note = _prepare(prints, asked, MOST_OUTLINES, MOST_SPOKES)
    low, high = min(np.nan_to_num(means).min(), 0), max(np.nan_to_num(means).max(), 0)
    step = round_step((high - low or 1) / 5)
    first, last = np.floor(low / step), np.ceil(high / step)
    rings = step * np.arange(first, max(last, first + 1) + 1)
    angles = 2 * np.pi * np.arange(len(names)) / len(names)
    across, up = np.sin(angles), np.cos(angles)

    def outline(values: Floats, own: Indices) -> dict[str, list[float]]:
        radii = ((values - rings[0]) / (rings[-1] - rings[0]))[own]
        return {"x": (radii * across[own]).tolist(), "y": (radii * up[own]).tolist()}

    around, ones = np.r_[: len(names), 0], np.ones(len(names))
    marks: list[Mark] = [
        Line(style=GRID, **outline(ring * ones, around), width=1.5 if ring == 0 else 0.5, hover=[])
        for ring in rings[1:]
    ]
    spokes = np.array([0 * ones, across, 0 * ones, up]).reshape(2, 2, -1).mT.reshape(2, -1)
    marks.append(Line(style=GRID, x=spokes[0].tolist(), y=spokes[1].tolist(), width=0.4, hover=[]))
    for label, values in zip(classes, means, strict=True):
        own = np.flatnonzero(~np.isnan(values))
        own = np.r_[own, own[:1]]
        hovers = [f"{names[at]}\n{label}: {figure(values[at])}" for at in own]
        look = {"name": label, "style": prints.styles[label], "marked": True, "filled": True}
        marks.append(Line(**look, **outline(values, own), hover=hovers))
    # Names near the top and bottom are moved apart, or they would run into each other.
    is_upright = np.abs(across) < 0.01
    heights = 1.04 * up + 0.05 * np.sign(up) * is_upright + 0.1 * up**15 * (len(names) > 20)
    sides = np.where(is_upright, "middle", np.where(across > 0, "right", "left")).tolist()
    numbers = [f"{ring:z.3g}" for ring in rings[1:]]
    text = Style(color=NEUTRAL)
    levels, right = np.linspace(0, 1, len(rings))[1:] - 0.04, ["right"] * len(numbers)
    marks += [
        Labels(style=text, x=[*1.04 * across], y=[*heights], texts=names, beside=sides),
        Labels(style=text, x=[0.02] * len(numbers), y=[*levels], texts=numbers, beside=right),
    ]
    return Figure(
        title="Radar plot",
        caption=f"Class means, from {rings[0]:z.3g} at the centre. The order of the spokes is the "
        f"table's, so the area within an outline means nothing.{note}",
        x=FigureAxis(title="", side="none", range=[-1.6, 1.6]),
        y=FigureAxis(title="", side="none", range=[-1.25, 1.25]),
        marks=marks,
        legend=classes,
        wide=True,
        height=520,
        square=True,
    )
