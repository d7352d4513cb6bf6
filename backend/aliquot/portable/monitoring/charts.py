"""Control charts of a model's log. Samples stand at even steps, in the order of measurement."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Protocol

import numpy as np

from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Guide,
    Mark,
    Points,
    Style,
    Tick,
    categories,
)
from aliquot.chemometrics.model.domain.ruler import FAR
from aliquot.chemometrics.schemas.advice import ACTIONS, Action, Specification
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.drift import LARGEST_ERROR
from aliquot.portable.monitoring.specification import range_of, split_unit, unit_of

FEWEST_FOR_LIMITS = 10
_MEAN_RANGE_OF_TWO = 1.128
"""In standard deviations."""
_STYLES: dict[Action, Style] = {
    "trust": Style(color="#0072b2"),
    "measure_again": Style(color="#e69f00", marker="square"),
    "ask": Style(color="#d55e00", marker="diamond"),
}
_CENTRE, _CONTROL = Style(color="#7f7f7f"), Style(color="#7f7f7f", dash="dash")
_LIMIT, _CHANGE = Style(color="#d55e00"), Style(color="#7f7f7f", dash="dot")


class Logged(Protocol):
    sample: str
    analyte: str | None
    version: int
    file: str
    digest: str
    time: datetime
    action: Action
    value: float | None
    label: str | None
    distance: float | None
    expected_error: float | None
    reference_value: float | None


def control_charts(
    card: ModelCard, limits: Specification, entries: Sequence[Logged]
) -> list[Figure]:
    """`entries` are oldest first. A chart without points is left out."""
    # A file that was sent twice would narrow the control limits.
    best_last = sorted(entries, key=lambda each: each.reference_value is not None)
    chosen = {(e.sample, e.analyte, e.version, e.file, e.digest): e for e in best_last}
    kept = set(map(id, chosen.values()))
    entries = [each for each in entries if id(each) in kept]
    charts = []
    for analyte in dict.fromkeys(each.analyte for each in entries):
        own = [each for each in entries if each.analyte == analyte]
        name, unit = analyte or split_unit(card.label_column)[0], unit_of(card, limits)
        title = f"{name} ({unit})" if unit else name
        if card.task == "regression":
            charts += [_quantities(own, name, title, limits), _errors(own, name, title)]
        elif card.task == "classification":
            charts.append(_classes(own, name, card.classes or []))
    return [each for each in (*charts, _distances(entries)) if each.marks]


def _chart(
    entries: Sequence[Logged],
    read: Callable[[Logged], float | None],
    y: FigureAxis,
    guides: list[Guide],
    *,
    title: str,
    caption: str,
) -> Figure:
    placed = [(x, at, e) for x, e in enumerate(entries, 1) if (at := read(e)) is not None]
    marks: list[Mark] = [
        Points(
            name=ACTIONS[action],
            style=style,
            size=7,
            x=[x for x, _, _ in own],
            y=[at for _, at, _ in own],
            hover=[f"{e.sample}\n{e.time:%Y-%m-%d %H:%M}, version {e.version}" for _, _, e in own],
        )
        for action, style in _STYLES.items()
        if (own := [each for each in placed if each[2].action == action])
    ]
    steps = np.unique(np.linspace(0, len(entries) - 1, min(4, len(entries))).round().astype(int))
    form = (
        "%Y-%m-%d" if entries and (entries[-1].time - entries[0].time).days > 3 else "%d %b %H:%M"
    )
    ticks = [Tick(at=step + 1, text=entries[step].time.strftime(form)) for step in steps.tolist()]
    firsts = {e.version: x for x, e in reversed(list(enumerate(entries)))}
    changes = [
        Guide(axis="x", at=x + 0.5, style=_CHANGE, label=f"Version {version}")
        for version, x in firsts.items()
        if x
    ]
    return Figure(
        title=title,
        caption=caption,
        x=FigureAxis(title="Samples, in order of time (instrument's, or UTC)", ticks=ticks),
        y=y,
        marks=marks,
        guides=guides + changes,
        legend=[each.name for each in marks if each.name],
        wide=True,
    )


def _level(at: float, style: Style, label: str | None = None) -> Guide:
    # A control limit often lies close to a specification's, so their names take opposite ends.
    return Guide(axis="y", at=at, style=style, label=label, label_left=style is not _LIMIT)


def _quantities(entries: list[Logged], name: str, title: str, limits: Specification) -> Figure:
    bounds = range_of(limits, entries[0].analyte)
    stated = {"Low limit": bounds.low, "High limit": bounds.high}
    guides = [_level(at, _LIMIT, label) for label, at in stated.items() if at is not None]
    caption = f"Control limits are drawn from {FEWEST_FOR_LIMITS} answers on."
    values = np.array([each.value for each in entries if each.value is not None])
    if len(values) >= FEWEST_FOR_LIMITS:
        # From neighbours, so that a slow drift does not widen the limits that should show it.
        mean, sd = values.mean(), np.abs(np.diff(values)).mean() / _MEAN_RANGE_OF_TWO
        guides += [_level(mean + k * sd, _CONTROL, f"{k:+} SD") for k in (-3, 3)]
        guides.append(_level(mean, _CENTRE, "Mean"))
        caption = (
            "The dashed control limits come from the differences between neighbours. They suit one "
            "product or check sample: search for its name."
        )
    axis, heading = FigureAxis(title=title), f"Predicted {name}"
    return _chart(entries, lambda each: each.value, axis, guides, title=heading, caption=caption)


def _errors(entries: list[Logged], name: str, title: str) -> Figure:
    def error(each: Logged) -> float | None:
        if each.value is None or each.reference_value is None:
            return None
        return each.value - each.reference_value

    guides, caption = [], "Predicted minus reference."
    if stated := [each.expected_error for each in entries if each.expected_error]:
        usual = float(np.median(stated))
        guides = [_level(k * usual, _CONTROL) for k in (-2, 2)]
        guides += [_level(k * usual, _LIMIT) for k in (-LARGEST_ERROR, LARGEST_ERROR)]
        caption += " The lines are at two and three times the error in validation."
    axis = FigureAxis(title=f"Error in {title}", zero="ruled")
    return _chart(entries, error, axis, guides, title=f"Error in {name}", caption=caption)


def _classes(entries: list[Logged], name: str, classes: list[str]) -> Figure:
    names = list(dict.fromkeys([*classes, *(each.label for each in entries if each.label)]))
    places: dict[str | None, int] = {each: place for place, each in enumerate(names)}
    return _chart(
        entries,
        lambda each: places.get(each.label),
        categories(name, names, reversed=True),
        [],
        title=f"Predicted {name}",
        caption="A sample that got no answer leaves a gap.",
    )


def _distances(entries: Sequence[Logged]) -> Figure:
    is_wide = any((each.distance or 0) > 10 * FAR for each in entries)
    axis = FigureAxis(title="Distance", scale="log" if is_wide else "linear")
    return _chart(
        entries,
        lambda each: each.distance or None,
        axis,
        [_level(1, _CONTROL, "Measure again"), _level(FAR, _LIMIT, "Ask")],
        title="Distance from the training samples",
        caption="One ordinary sample in twenty lies above 1. A steady rise means that the "
        "instrument or the material is changing.",
    )
