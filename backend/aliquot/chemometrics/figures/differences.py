"""The tests of single features: all of them in a volcano plot, and the samples behind one."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from aliquot.chemometrics.arrays import Floats, members_of
from aliquot.chemometrics.descriptive.statistics.design import find_design
from aliquot.chemometrics.figures.description import (
    Boxes,
    Figure,
    FigureAxis,
    Guide,
    Labels,
    Line,
    Mark,
    Points,
    Spans,
    Style,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import row_points
from aliquot.chemometrics.figures.style import ALERT, COLORS, DASHED, NEUTRAL, PLAIN, spectral_axis
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.descriptive import FeatureTest, Statistics
from aliquot.chemometrics.schemas.rows import Prediction, Predictions
from aliquot.phrases import figure

MOST_NAMED, MOST_OFFERED, MOST_JOINED = 6, 50, 100
LETTER = 0.014
"""A letter takes about this share of the axis."""
FAINT = Style(color=NEUTRAL)
NO_DISCOVERY = "Not significant"

Naming = Callable[[list[FeatureTest], Floats, Floats, list[int]], Labels]
"""Is given the discoveries, clearest first."""


def clearest_first(found: Statistics) -> list[FeatureTest]:
    return sorted(found.features, key=lambda each: 2 if each.p_value is None else each.p_value)


def _p_and_q(test: FeatureTest) -> str:
    if test.p_value is None or test.q_value is None:
        return "not tested"
    return f"p = {figure(test.p_value)}, q = {figure(test.q_value)}"


def _evidence(
    found: Statistics, tests: list[FeatureTest], x: Floats, axis: FigureAxis, name: Naming
) -> Figure:
    """-log10 p against x, with the discoveries in colour. The caller names the figure."""
    p, q = np.array([(each.p_value, each.q_value) for each in tests], dtype=float).T
    # A p-value too small for a double is zero.
    y = -np.log10(np.maximum(p, p[p > 0].min(initial=1e-16)))
    is_found = q <= found.false_discovery_rate
    rises = np.array([(each.effect_size or 0) > 0 for each in tests])
    if found.classes:
        rises = np.array([each.higher == found.classes[1] for each in tests])
    up = Style(color=ALERT, marker="triangle-up")
    down = Style(color=COLORS[0], marker="triangle-down")
    groups = [(NO_DISCOVERY, FAINT, ~is_found), ("Significant", PLAIN, is_found)]
    if found.design != "several_classes":
        names = [f"Higher in {name}" for name in found.classes] or ["Falls", "Rises"]
        groups[1:] = [(names[0], down, is_found & ~rises), (names[1], up, is_found & rises)]
    points = [
        Points(
            name=name,
            style=style,
            x=x[own].tolist(),
            y=y[own].tolist(),
            size=4 if len(tests) > 1_000 else 7,
            hover=[
                f"{tests[index].name}\n{_p_and_q(tests[index])}" for index in np.flatnonzero(own)
            ],
        )
        for name, style, own in groups
        if own.any()
    ]
    guides, reach = [], "None reaches"
    if is_found.any():
        guides = [Guide(axis="y", at=y[is_found].min(), style=DASHED)]
        reach = "From the dashed line up,"
    caption = f"A point is a feature, tested by {found.test}."
    low, high = x.min(), x.max()
    axis.range = axis.range or [low - (margin := 0.06 * (high - low) or 1), high + margin]
    return Figure(
        title="",
        caption=f"{caption} {reach} q ≤ {found.false_discovery_rate}.",
        x=axis,
        y=FigureAxis(title="\N{MINUS SIGN}log₁₀ p", range=[0, 1.1 * y.max() or 1]),
        marks=[*points, name(tests, x, y, sorted(np.flatnonzero(is_found), key=lambda i: -y[i]))],
        guides=guides,
        legend=[mark.name or "" for mark in points],
    )


def _names(tests: list[FeatureTest], x: Floats, y: Floats, candidates: list[int]) -> Labels:
    """Of the clearest discoveries with a free side. The very clearest always has room above."""
    across, sides = (x - x.min()) / (np.ptp(x) or 1), dict.fromkeys(candidates[:1], 0)
    for index in candidates[: 3 * MOST_NAMED]:
        width, apart = 0.03 + LETTER * len(tests[index].name[:24]), np.abs(y - y[index]) / y.max()
        offsets = across[apart < 0.025] - across[index]
        is_crowded = any(apart[other] < 0.05 for other in sides if other != index)
        for side in (1, -1) if x[index] > np.median(x) else (-1, 1):
            is_inside = abs(across[index] + side * width - 0.5) < 0.57
            is_covering = ((side * offsets > 0.005) & (side * offsets < width)).any()
            if is_inside and not is_covering and not is_crowded and len(sides) < MOST_NAMED:
                sides[index] = side
                break
    return Labels(
        style=FAINT,
        x=[x[index] + 0.02 * np.ptp(x) * side for index, side in sides.items()],
        y=[y[index] + 0.05 * y.max() * (side == 0) for index, side in sides.items()],
        texts=[tests[index].name for index in sides],
        beside=[("left", "middle", "right")[side + 1] for side in sides.values()],
    )


def _peaks(tests: list[FeatureTest], x: Floats, y: Floats, candidates: list[int]) -> Labels:
    """Above the points that stand highest within the width of a name."""
    tops = (i for i in candidates if i == np.argmax(y * (np.abs(x - x[i]) <= 0.07 * np.ptp(x))))
    named = list(islice(tops, MOST_NAMED))
    at, height = x[named].tolist(), (y[named] + 0.06 * y.max()).tolist()
    texts = [tests[index].name for index in named]
    return Labels(style=FAINT, x=at, y=height, texts=texts, beside=["middle"] * len(named))


def volcano(subject: Subject, asked: Asked) -> Figure | None:
    if subject.result.kind != "statistics":
        return None
    found = subject.result.statistics
    tested = [each for each in found.features if each.p_value is not None]
    with_fold = [each for each in tested if each.fold_change is not None]
    measures = {"fold_change": "Fold change"} if with_fold else {}
    # By default no discovery is hidden for the lack of a ratio.
    n_shown = sum((each.q_value or 0) <= found.false_discovery_rate for each in with_fold)
    hides_none = n_shown == found.n_discoveries and 2 * len(with_fold) > len(tested)
    may_be_logged = any(notice.code == "maybe_logged" for notice in subject.result.notices)
    usual = "fold_change" if hides_none and not may_be_logged else "effect_size"
    measures["effect_size"] = "Effect size"
    measure = asked.one("measure", "X axis", measures, usual, "switch")
    if not (shown := [each for each in tested if getattr(each, measure) is not None]):
        return None
    x, title = np.array([getattr(each, measure) for each in shown]), found.effect_name
    if measure == "fold_change":
        x, title = np.log2(x), "log₂ fold change"
    if found.design == "two_classes":
        title += f", {found.classes[1]} against {found.classes[0]}"
    elif measure == "fold_change":
        title += ", highest against lowest class"
    described = _evidence(found, shown, x, FigureAxis(title=title, zero="ruled"), _names)
    described.title = "Volcano plot"
    if len(shown) < len(tested):
        described.caption += f" Left out, with no such figure: {len(tested) - len(shown):,}."
    return described


def significance(subject: Subject, asked: Asked) -> Figure | None:
    result, axis = subject.result, spectral_axis(subject.table)
    if result.kind != "statistics" or axis is None or not result.statistics.n_tested:
        return None
    tests, positions = result.statistics.features, np.array(result.model.positions)
    tested = [index for index, each in enumerate(tests) if each.p_value is not None]
    axis.range = [positions.min(), positions.max()] if np.ptp(positions) else None
    shown = [tests[index] for index in tested]
    described = _evidence(result.statistics, shown, positions[tested], axis, _peaks)
    described.title, described.wide = "Significance along the spectrum", True
    described.caption += " Neighbouring points are not separate findings."
    return described


def _box(name: str, style: Style, at: int, values: Floats) -> Boxes:
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
    near = values[(values >= low - 1.5 * (high - low)) & (values <= high + 1.5 * (high - low))]
    return Boxes(
        name=name,
        style=style,
        x=[at],
        y=[median],
        quartiles=Spans(along="y", low=[low], high=[high]),
        whiskers=Spans(along="y", low=[min(near.min(), low)], high=[max(near.max(), high)]),
    )


def _value_title(subject: Subject, name: str) -> str:
    if axis := subject.table.axis:
        signal = axis.quantity or "signal"
        name = f"{signal[0].upper()}{signal[1:]} at {name} {axis.unit or ''}".rstrip()
    return f"{name}, preprocessed" if subject.result.request.preprocessing else name


def feature(subject: Subject, asked: Asked) -> Figure | None:
    """Box plots that show the samples, or for a quantity the samples against it."""
    if (result := subject.result).kind != "statistics":
        return None
    found, names = result.statistics, result.model.features
    offered = [each.name for each in clearest_first(found)[:MOST_OFFERED]]
    if (wanted := asked.options.feature) in names and wanted not in offered:
        offered.append(wanted)
    name = asked.one("feature", "Feature", offered)
    study = find_study(subject.table, result.request)
    column, data, units = names.index(name), study.data, study.once(find_design).units
    values = units.means(study.material.processed.values[:, [column]])[:, 0]
    samples = [
        Prediction(
            row=None,
            rows=[row for each in own for row in data.table_rows[each]],
            sample=data.sample_names[data.samples[own[0]]],
            true=data.label(label),
            predicted=None,
        )
        for own, label in zip(units.members, units.y, strict=True)
    ]
    marks: list[Mark] = []
    has_value, x, axis = ~np.isnan(values), units.y.astype(float), FigureAxis(title=subject.label)
    caption = f"A point is a sample{', the mean of its replicates' * (len(units) < len(data))}."
    if data.classes:
        # The reference goes first, so that "before" does not follow "after".
        order = sorted(subject.styles, key=lambda label: label not in found.classes[:1])
        axis = categories(subject.label, order, of_classes=True)
        for at, label in enumerate(order):
            own, style = units.y == data.classes.index(label), subject.styles[label]
            # Spread evenly without a visible order, and alike for the same subject in each class.
            turns = units.subjects[own].argsort().argsort()
            x[own] = at + 0.44 * ((0.5 + 0.618034 * turns) % 1 - 0.5)
            if has_value[own].any():
                marks.append(_box(label, style, at, values[own & has_value]))
        caption += " Boxes show the quartiles; whiskers reach 1.5 box lengths at most."
    subjects = members_of(units.subjects)
    if found.is_paired and len(subjects) <= MOST_JOINED:
        for rows in (each[has_value[each]] for each in subjects):
            rows = rows[np.argsort(x[rows])]
            marks.append(
                Line(style=FAINT, x=x[rows].tolist(), y=values[rows].tolist(), width=0.5, hover=[])
            )
        caption += " Lines join the values of one subject."
    points = row_points(
        subject, Predictions.of(samples), [x, values], note=lambda at: figure(values[at])
    )
    for mark in points:
        mark.size = min(mark.size, 7 if len(samples) <= 60 else 5)
    q = found.features[column].q_value
    return Figure(
        title=name if q is None else f"{name} (q = {figure(q)})",
        caption=f"{caption} Tested by {found.test}.",
        x=axis,
        y=FigureAxis(title=_value_title(subject, name)),
        marks=[*marks, *points],
        wide=len(subject.styles) > 8,
    )
