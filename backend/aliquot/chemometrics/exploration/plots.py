"""The figures of the curves, the replicates and the missing values."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from aliquot.chemometrics.exploration.curves import Curve, Curves, MeanCurve
from aliquot.chemometrics.exploration.measurements import Overview, ViewFigure
from aliquot.chemometrics.exploration.missing import FeatureGaps, MissingValues
from aliquot.chemometrics.exploration.replicates import Agreement, Repeatability, Replicate
from aliquot.chemometrics.figures.description import (
    Bars,
    ColorScale,
    Figure,
    FigureAxis,
    Guide,
    Line,
    Points,
    Style,
    categories,
)
from aliquot.chemometrics.figures.points import MOST_LISTED_CLASSES, NO_LABEL, UNLABELLED
from aliquot.chemometrics.figures.style import ALERT, PLAIN, nth_style
from aliquot.phrases import count, figure

Item = TypeVar("Item", bound=Curve | MeanCurve | Replicate)

# fmt: off
SHADES = [
    "#482475", "#453781", "#3e4989", "#375a8c", "#306a8e", "#297a8e", "#23898e",
    "#1f988b", "#22a884", "#35b779", "#54c568", "#7ad151", "#a5db36", "#d2e21b",
]
# fmt: on
"""Viridis in steps fine enough for lines, each of which has one colour."""


class CurveFigures(ViewFigure):
    means: Figure | None
    """Of each class, where the rows are coloured by up to 60 classes."""


class PlottedAgreement(Agreement):
    figures: list[Figure]
    """By row and by feature. Empty without replicates."""


class PlottedMissingValues(MissingValues):
    figure: Figure | None


@dataclass(frozen=True)
class _Series(Generic[Item]):
    name: str | None
    style: Style
    items: list[Item]


def _coloured(
    items: Sequence[Item], column: str | None, view: Overview
) -> tuple[list[_Series[Item]], dict[str, Any]]:
    """A series for each class, or step of a quantity's scale; and the figure's key to them."""
    group_of: dict[str, int] = {}
    looks: list[tuple[str | None, Style]] = []
    key: dict[str, Any] = {"legend_title": column}
    if scale := view.label_scale:
        low, high = min(scale.values()), max(scale.values())
        last = len(SHADES) - 1
        group_of = {name: round(last * (at - low) / (high - low)) for name, at in scale.items()}
        looks = [(None, Style(color=shade)) for shade in SHADES]
        key = {"color_scale": ColorScale(title=column, colors=SHADES, low=low, high=high)}
    elif view.palette:
        group_of = {name: index for index, name in enumerate(view.palette.classes)}
        looks = [(name, nth_style(index)) for name, index in group_of.items()]
    groups: dict[int, list[Item]] = defaultdict(list)
    for item in items:
        groups[group_of.get(item.label, len(looks))].append(item)
    if not scale and 0 < len(groups.keys() - {len(looks)}) <= MOST_LISTED_CLASSES:
        key["legend"] = [looks[at][0] if at < len(looks) else NO_LABEL for at in sorted(groups)]
    looks.append((None, PLAIN) if column is None else (NO_LABEL, UNLABELLED))
    return [_Series(*looks[at], groups[at]) for at in sorted(groups)], key


def _names_axis(title: str, names: list[str]) -> FigureAxis:
    return categories(title, names).model_copy(update={"thinned": True})


def _along(
    view: Overview, features: Sequence[FeatureGaps | Repeatability]
) -> tuple[FigureAxis, list[float]]:
    """An axis of spectral positions, or else of names, and each feature's place on it."""
    x = view.spectral_axis or _names_axis("Feature", [each.feature for each in features])
    return x, [n if each.position is None else each.position for n, each in enumerate(features)]


def plot_curves(view: Curves, column: str | None) -> CurveFigures:
    rows = count(view.n_rows, "row")
    shown = (
        f"{len(view.curves)} of {rows}: the spikiest, the most remote and an even share of the "
        "rest."
        if len(view.curves) < view.n_rows
        else f"One line for each of {rows}."
    )
    means = None
    if view.means and column is not None:
        means = _curves(view, view.means, column, f"The mean of each class, from {rows}.", width=2)
    return CurveFigures(
        **{name: getattr(view, name) for name in Overview.model_fields},
        figure=_curves(view, view.curves, column, shown, width=1, opacity=0.7),
        means=means,
    )


def _curves(
    view: Curves, lines: Sequence[Curve | MeanCurve], column: str | None, shown: str, **look: Any
) -> Figure:
    series, key = _coloured(lines, column, view)
    turns = [(n / len(own.items), own, line) for own in series for n, line in enumerate(own.items)]
    # The series take turns, so that none is drawn wholly on top of the others.
    turns.sort(key=lambda turn: turn[0])
    if any(line.features for line in lines):
        shown += " Lines are thinned, keeping the highest and lowest point of every stretch."
    kind = "spectra" if view.spectral_axis else "response profiles"
    return Figure(
        title=f"{'Processed' if view.preprocessing else 'Raw'} {kind}",
        caption=f"{view.provenance} {shown}",
        x=view.spectral_axis or _names_axis("Feature", view.feature_names),
        y=FigureAxis(title=view.value_title),
        marks=[
            Line(name=own.name, style=own.style, x=x, y=y, hover=[_hover(line)], **look)
            for _, own, line in turns
            for x, y in _stretches(line, view)
        ],
        wide=True,
        **key,
    )


def _stretches(line: Curve | MeanCurve, view: Curves) -> Iterator[tuple[list[float], list[float]]]:
    """No line bridges a gap in the axis."""
    y = np.array(line.values, dtype=float)
    is_known = ~np.isnan(y)
    features = np.array(line.features or range(len(y)))[is_known]
    cuts = np.searchsorted(features, view.gaps)
    for own, values in zip(np.split(features, cuts), np.split(y[is_known], cuts), strict=True):
        if x := own.tolist():
            yield [view.positions[at] for at in x] if view.positions else x, values.tolist()


def _hover(line: Curve | MeanCurve) -> str:
    which = _row(line) if isinstance(line, Curve) else count(line.n_rows, "row")
    return f"{which}\n{line.label}" if line.label else which


def _row(item: Curve | Replicate) -> str:
    return f"{item.sample} (row {item.row + 1})"


def plot_agreement(view: Agreement, column: str | None) -> PlottedAgreement:
    figures = [_distances(view, column), _shares(view)] if view.n_replicated else []
    return PlottedAgreement(**dict(view), figures=figures)


def _distances(view: Agreement, column: str | None) -> Figure:
    series, key = _coloured(view.replicates, column, view)
    samples = list(dict.fromkeys(row.sample for own in series for row in own.items))
    places = {sample: at for at, sample in enumerate(samples)}
    return Figure(
        title="Distance of each replicate from its sample",
        caption=f"{view.provenance} The root mean square difference from the sample's median, in "
        "overall standard deviations. The line is the upper quartile plus three interquartile "
        "ranges. Of two replicates, both lie equally far.",
        x=_names_axis("Sample", samples),
        y=FigureAxis(title="Distance", zero="shown"),
        marks=[
            Points(
                name=own.name,
                style=own.style,
                size=7,
                x=[places[row.sample] for row in own.items],
                y=[row.distance for row in own.items],
                hover=[
                    f"{_row(row)}\nDiffers most in {row.worst_feature}\n"
                    f"Distance {figure(row.distance)}"
                    for row in own.items
                ],
            )
            for own in series
        ],
        guides=[Guide(axis="y", at=view.limit or 0, style=Style(color=ALERT, dash="dash"))],
        wide=True,
        **key,
    )


def _shares(view: Agreement) -> Figure:
    x, places = _along(view, view.features)
    shares = zip(places, (each.between_share for each in view.features), strict=True)
    known = {at: share for at, share in shares if share is not None}
    mark = Line if view.spectral_axis else Bars
    return Figure(
        title="Share of the variance between samples",
        caption=f"{view.provenance} Near 100% a feature tells samples apart; near 0% it is mostly "
        "measurement noise.",
        x=x,
        y=FigureAxis(title="Between samples", format="percent", range=[0, 1.02]),
        marks=[mark(style=PLAIN, x=list(known), y=list(known.values()))],
        wide=True,
    )


def plot_missing(view: MissingValues) -> PlottedMissingValues:
    if not view.features:
        return PlottedMissingValues(**dict(view), figure=None)
    x, places = _along(view, view.features)
    step = min(np.abs(np.diff(places)), default=0) or 1
    shares = [each.n_missing / view.n_rows for each in view.features]
    by_feature = Figure(
        title="Missing values by feature",
        caption="Raw data. Only features with a gap have a bar.",
        x=x,
        y=FigureAxis(title="Rows with no value", format="percent"),
        marks=[Bars(style=PLAIN, x=places, y=shares, width=0.8 * step)],
        wide=True,
    )
    return PlottedMissingValues(**dict(view), figure=by_feature)
