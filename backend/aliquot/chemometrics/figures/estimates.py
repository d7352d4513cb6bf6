"""A score of performance: against chance, settings, the number of features, and other methods."""

from collections import defaultdict
from collections.abc import Mapping
from math import isqrt

import numpy as np

from aliquot.chemometrics.assembly.fewest import describe_rule
from aliquot.chemometrics.comparison import Record, Standing
from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Guide,
    Line,
    Mark,
    Points,
    Spans,
    Style,
    Tick,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import ALERT, DOTTED, NEUTRAL, PLAIN, RING, nth_style
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.metrics.registry import METRICS, metrics_of
from aliquot.chemometrics.schemas.result import TuningPoint
from aliquot.phrases import count

MOST_BINS = 25


def _metric_axis(key: str, where: str = "") -> FigureAxis:
    metric = METRICS[key]
    return FigureAxis(title=metric.label + where, format="percent" if metric.is_share else "number")


def _ranked_by(subject: Subject) -> str:
    return next(each.key for each in metrics_of(subject.result.task) if each.ranks_models)


def permutation(subject: Subject, asked: Asked) -> Figure | None:
    if (test := subject.result.permutation) is None:
        return None
    null = np.round(test.null, 9)
    extent = null.min() - 0.005, null.max() + 0.005
    # A small table allows few scores, and each then gets a bar of its own.
    n_bins = len(set(null)) if len(set(null)) <= MOST_BINS else min(MOST_BINS, isqrt(len(null)))
    counts, edges = np.histogram(null, n_bins, extent)
    middles, width = (edges[:-1] + edges[1:]) / 2, 0.95 * (edges[1] - edges[0])
    n_as_good = round(test.p_value * (test.n_permutations + 1)) - 1
    observed = f"True labels: {METRICS[test.statistic].show(test.observed)}"
    return Figure(
        title=f"Permutation test: p = {test.p_value:.3g}",
        caption=f"The bars show what the whole analysis scores with shuffled labels: {n_as_good} "
        f"of {count(test.n_permutations, 'permutation')} did as well as the true labels. Labels "
        f"were moved {test.shuffled}.",
        x=_metric_axis(test.statistic, ", cross-validated"),
        y=FigureAxis(title="Permutations", format="integer", zero="shown"),
        marks=[
            Bars(style=Style(color=NEUTRAL), x=middles.tolist(), y=counts.tolist(), width=width)
        ],
        guides=[Guide(axis="x", at=test.observed, style=Style(color=ALERT), label=observed)],
    )


def _written(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _parameter_axis(title: str, values: list[object]) -> tuple[FigureAxis, dict[object, float]]:
    """Also where each value lies on it."""
    numbers = sorted(value for value in values if isinstance(value, int | float))
    is_whole = all(number % 1 == 0 for number in numbers)
    # A grid such as 0, 0.001, 0.1 would crowd a linear axis, and cannot have a logarithmic one.
    if len(numbers) < len(values) or (numbers[0] == 0 and not is_whole):
        ordered = values if len(numbers) < len(values) else [*numbers]
        places: dict[object, float] = {value: at for at, value in enumerate(ordered)}
        return categories(title, [_written(value) for value in ordered]), places
    axis = FigureAxis(title=title, format="integer" if is_whole else "number")
    if numbers[0] > 0 and numbers[-1] / numbers[0] > 60:
        axis = FigureAxis(title=title, scale="log")
    return axis, {number: number for number in numbers}


def tuning(subject: Subject, asked: Asked) -> Figure | None:
    """The score along one tuned parameter, with a line for each setting of the others."""
    model, label = subject.result.model, subject.parameter_label
    tried = {
        name: list(dict.fromkeys(point.params.get(name) for point in model.tuning))
        for name in model.params
    }
    if not (varying := [name for name in tried if tried[name][1:]]):
        return None
    along = max(varying, key=lambda name: (name == "n_components", len(tried[name])))
    x, places = _parameter_axis(label(along), [*tried[along]])

    def placed(points: list[TuningPoint]) -> dict[str, list[float | None]]:
        known = sorted(
            (places[p.params.get(along)], p.score) for p in points if p.score is not None
        )
        return {"x": [at for at, _ in known], "y": [score for _, score in known]}

    curves = defaultdict(list)
    for point in model.tuning:
        others = (f"{label(n)} {_written(point.params.get(n))}" for n in varying if n != along)
        curves[", ".join(others)].append(point)
    lines = [
        Line(name=name, style=nth_style(index) if name else PLAIN, **placed(points), marked=True)
        for index, (name, points) in enumerate(curves.items())
    ]
    chosen = [p for p in model.tuning if all(p.params.get(n) == model.params[n] for n in varying)]
    return Figure(
        title=f"Tuning: {x.title}",
        caption="How the final model's settings (ringed) were chosen, by an inner "
        "cross-validation. The best of these scores is optimistic, because it was picked: it is "
        "not the figure to report.",
        x=x,
        y=_metric_axis(_ranked_by(subject), " in the inner loop"),
        marks=[*lines, Points(name="Chosen", style=RING, size=16, **placed(chosen))],
        legend=[*filter(None, curves), "Chosen"],
    )


def feature_curve(subject: Subject, asked: Asked) -> Figure | None:
    if not (curve := subject.result.feature_curve):
        return None
    metric = _ranked_by(subject)
    scores = {p.k: score for p in curve if (score := getattr(p.pooled, metric)) is not None}
    # The last size is all features, which may lie too near its neighbour for both to be named.
    named = [k for k in scores if k == curve[-1].k or 1.3 * k < curve[-1].k]
    fewest = subject.result.fewest_features
    noun = fewest.unit if fewest else "feature"
    hover = [f"{count(k, noun)}: {METRICS[metric].show(s)}" for k, s in scores.items()]
    ticks = [Tick(at=k, text=str(k)) for k in named]
    x, y = list(scores), list(scores.values())
    marks: list[Mark] = [Line(style=PLAIN, x=x, y=y, hover=hover, marked=True)]
    caption = f"The {noun}s are chosen anew in each fold, so every point is an honest figure."
    if all(intervals := [p.interval for p in curve if p.k in scores]):
        low, high = ([getattr(each, end) for each in intervals] for end in ("low", "high"))
        spans = Spans(along="y", low=low, high=high)
        marks.append(Points(style=PLAIN, x=x, y=y, hover=[], size=4, spans=spans))
        caption += " Bars are 95% intervals that count samples."
    if fewest and fewest.k in scores:
        marks.append(Points(style=RING, x=[fewest.k], y=[scores[fewest.k]], hover=[], size=16))
        caption += f" Ringed is {describe_rule(bool(subject.result.classes))}."
    return Figure(
        title=f"Score against the number of {noun}s",
        caption=f"{caption} Picking a point afterwards is a little optimistic.",
        x=FigureAxis(title=f"Number of {noun}s", scale="log", format="integer", ticks=ticks),
        y=_metric_axis(metric, ", cross-validated"),
        marks=marks,
    )


def ranking_figure(standings: Mapping[str, Standing], leader: Record) -> Figure:
    """`standings` are by the methods' names, best first."""
    groups = {
        "Best, or cannot be told apart": (False, PLAIN),
        "Clearly behind": (True, Style(color=NEUTRAL, marker="square")),
    }
    show, names, marks = METRICS[leader.metric].show, list(standings), []
    for name, (is_behind, style) in groups.items():
        if own := {at: s for at, s in enumerate(standings.values()) if s.is_behind == is_behind}:
            low = [s.interval.low if s.interval else s.score for s in own.values()]
            high = [s.interval.high if s.interval else s.score for s in own.values()]
            marks.append(
                Points(
                    name=name,
                    style=style,
                    x=[s.score for s in own.values()],
                    y=list(own),
                    hover=[f"{names[at]}: {show(s.score)}" for at, s in own.items()],
                    size=10,
                    spans=Spans(along="x", low=low, high=high),
                )
            )
    no_model = "always answering the mean" if leader.metric == "rmse" else "guessing"
    return Figure(
        title="Scores with 95% intervals",
        caption=f"The intervals count samples, not replicates. The dotted line is {no_model}.",
        x=_metric_axis(leader.metric),
        y=categories("", names, reversed=True),
        marks=[*marks],
        guides=[Guide(axis="x", at=leader.baseline, style=DOTTED)],
        legend=[mark.name for mark in marks],
    )
