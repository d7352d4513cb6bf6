"""Figures with a value for each feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Format,
    Guide,
    Line,
    Mark,
    Points,
    Spans,
    Style,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import rows_of
from aliquot.chemometrics.figures.style import DASHED, PLAIN, nth_style, spectral_axis
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.preprocessing.stretches import find_stretches
from aliquot.phrases import figure, name_rows, percent

MOST_BARS, MOST_SERIES = 30, 4
MOST_SPECTRA, MOST_SPECTRAL_POINTS = 30, 40_000
LOADINGS = {
    "pca": "How much each feature, as scaled, makes up an axis. Rows that lie far along an axis "
    "are high in the features with large positive loadings.",
    "pls": "The pattern of features, as scaled, that each latent variable describes. A loading "
    "that looks like noise or a single spike is a component too many.",
    "lda": "The weight of each feature, as scaled, in a discriminant axis. Correlated features "
    "share weight or cancel each other, so read single weights with care.",
}
STATISTICS = {"t2": "T²", "q": "Q"}


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    style: Style = PLAIN


def _curve(name: str | None, style: Style, x: Floats, y: Floats, width: float) -> Iterator[Line]:
    """A line for each stretch of the axis, so that none bridges a gap."""
    order = np.argsort(x)
    for stretch in find_stretches(x[order].tobytes()):
        own = order[stretch.columns]
        own = own[np.isfinite(y[own])]
        placed = {"x": x[own].tolist(), "y": y[own].tolist()}
        yield Line(name=name, style=style, **placed, width=width, marked=len(own) == 1)


def _by_feature(
    subject: Subject,
    title: str,
    caption: str,
    y: str,
    series: list[Series],
    features: Sequence[str] | None = None,
    format: Format = "number",
    noun: str = "feature",
) -> Figure:
    """Along the spectrum, or else as bars for the largest. By default, of the model's features."""
    table, result = subject.table, subject.result
    names = result.model.features if features is None else features
    values = np.array([each.values for each in series])
    marks: list[Mark] = []
    if noun == "feature" and table.axis and (x := spectral_axis(table)):
        positions = np.array(result.model.positions)
        if features is not None and result.feature_selection:
            positions = np.array([each.position for each in result.feature_selection.frequencies])
        # A line would bridge the features that were not selected.
        is_sparse = result.feature_selection is not None
        if is_sparse:
            low, high = table.axis.positions.min(), table.axis.positions.max()
            x.range = [low - (high - low) / 100, high + (high - low) / 100]
        for each, heights in zip(series, values, strict=True):
            style = Style(color=each.style.color)
            if is_sparse:
                ends = np.minimum(heights, 0).tolist(), np.maximum(heights, 0).tolist()
                stems = Spans(along="y", low=ends[0], high=ends[1])
                placed = {"name": each.name, "x": positions.tolist(), "y": heights.tolist()}
                marks.append(Points(**placed, style=style, size=6, spans=stems))
            else:
                marks += _curve(each.name, style, positions, heights, 1.5)
    else:
        largest = np.argsort(-np.abs(values).max(axis=0), kind="stable")[:MOST_BARS]
        shown, width = [names[index] for index in largest], 0.8 / len(series)
        some = f" (the {len(shown)} largest of {len(names):,})" * (len(shown) < len(names))
        x = categories(noun.capitalize() + some, shown)
        write = percent if format == "percent" else figure
        for index, (each, heights) in enumerate(zip(series, values[:, largest], strict=True)):
            middles = np.arange(len(shown)) - 0.4 + (index + 0.5) * width
            hovers = [f"{n}\n{each.name}: {write(v)}" for n, v in zip(shown, heights, strict=True)]
            placed = {"name": each.name, "x": middles.tolist(), "y": heights.tolist()}
            marks.append(Bars(**placed, style=each.style, width=width, hover=hovers))
    return Figure(
        title=title,
        caption=caption,
        x=x,
        y=FigureAxis(title=y, zero="ruled", format=format),
        marks=marks,
        legend=[each.name for each in series] if series[1:] else [],
        wide=table.axis is not None or len(names) > 15,
    )


def loadings(subject: Subject, asked: Asked) -> Figure | None:
    if not (found := subject.diagnostics and subject.diagnostics.loadings):
        return None
    shown = asked.several("axes", "Axes", found.axes, found.axes[:2])
    series = [
        Series(name, found.values[index], nth_style(index))
        for index, name in enumerate(found.axes)
        if name in shown
    ]
    y = ("Weight" if found.kind == "lda" else "Loading") + f" on {shown[0]}" * (len(series) == 1)
    return _by_feature(subject, "Loadings", LOADINGS[found.kind], y, series)


def weights(subject: Subject, asked: Asked) -> Figure | None:
    model, classes = subject.result.model, subject.result.classes
    held = {"VIP": model.vip, "Importance": model.importances, "Coefficient": model.coefficients}
    if not (offered := {name.lower(): name for name in held if held[name]}):
        return None
    y = name = offered[asked.one("weight", "Weight", offered, kind="switch")]
    if name == "VIP":
        series = [Series(name, model.vip or [])]
        caption = (
            "Variable importance in projection: how much each feature adds to the final model. "
            "Above 1 (dashed) is more than average."
        )
    elif name == "Importance":
        series = [Series(name, model.importances or [])]
        caption = (
            "How much of the final model's fit is due to each feature. Correlated features share "
            "their importance."
        )
    else:
        planes = model.coefficients or []
        caption = (
            "With the intercept, these turn preprocessed, unscaled values into the final model's "
            f"{'scores' if classes else 'predictions'}. Their size depends on each feature's units."
        )
        series = [Series(name, planes[0])]
        if classes and len(planes) == len(classes):
            of = dict(zip(classes, planes, strict=True))
            series = [Series(label, of[label], style) for label, style in subject.styles.items()]
        elif classes:
            caption += f" A positive score speaks for {classes[1]}."
        if len(series) > MOST_SERIES:
            label = asked.one("label", "Class", {each: f"Class {each}" for each in subject.styles})
            series, y = [each for each in series if each.name == label], f"{name}: {label}"
            caption += f" These are for one of the {len(planes)} classes."
    described = _by_feature(subject, f"{name} of each feature", caption, y, series)
    described.guides = [Guide(axis="y", at=1, style=DASHED)] if name == "VIP" else []
    return described


def selection(subject: Subject, asked: Asked) -> Figure | None:
    if (chosen := subject.result.feature_selection) is None or not chosen.frequencies:
        return None
    noun = chosen.unit
    listed = chosen.whole if chosen.whole and noun == "sensor" else chosen
    caption = f"The {noun}s are chosen anew in each fold."
    if (agreement := (chosen.whole or chosen).stability) is not None:
        caption = (
            f"The stability of the choice is {agreement:.2f}: it is 1 when every fold "
            f"chooses the same {noun}s, and about 0 for a random choice. It says little when "
            f"nearly all {noun}s are kept."
        )
    series = [Series("Chosen", [each.frequency for each in listed.frequencies])]
    names, title = [each.name for each in listed.frequencies], f"How often each {noun} was chosen"
    y, drawn = "Folds that chose it", "feature" if listed is chosen else noun
    return _by_feature(subject, title, caption, y, series, names, "percent", drawn)


def contributions(subject: Subject, asked: Asked) -> Figure | None:
    found, outliers = subject.contributions, subject.diagnostics and subject.diagnostics.outliers
    if not found or not outliers:
        return None
    limits, statistic = outliers.limits, "t2"
    if limits.q is not None:
        worse = "q" if sum(found.q) / limits.q > sum(found.t2) / limits.t2 else "t2"
        statistic = asked.one("statistic", "Contributions to", STATISTICS, worse, "switch")
    name, values = STATISTICS[statistic], found.q if statistic == "q" else found.t2
    rows = name_rows(np.array(rows_of(subject.result.training_predictions[found.index])))
    caption = (
        f"{rows.capitalize()}. The contributions add up to its {name} of {figure(sum(values))}; "
        f"the largest, {figure(max(values))}, is that of "
        f"{subject.result.model.features[np.argmax(values)]}. A single spike points to a bad cell "
        "or sensor, a broad shape to a different sample."
    )
    title, y = f"Contributions of {found.sample}", f"Contribution to {name}"
    return _by_feature(subject, title, caption, y, [Series(name, values)])


def spectra(subject: Subject, asked: Asked) -> Figure | None:
    if (x := spectral_axis(subject.table)) is None:
        return None
    request, styles = subject.result.model_request, subject.styles
    data = find_study(subject.table, subject.result.request).data
    n_shown = min(len(data), MOST_SPECTRA, max(3, MOST_SPECTRAL_POINTS // data.X.shape[1]))
    picks = np.linspace(0, len(data) - 1, n_shown).round().astype(np.intp)
    # Spread over the labels, and shuffled so that no class is drawn over all the others.
    picks = np.random.default_rng(0).permutation(np.argsort(data.y, kind="stable")[picks])
    stages = ["raw", "preprocessed"] if request.preprocessing else ["raw"]
    stage, signals = asked.one("stage", "Stage", stages), data.signals.take(picks)
    if stage == "preprocessed":
        signals = Recipe(request.preprocessing, signals).output
    assert signals.positions is not None
    lines: list[Line] = []
    for row, values in zip(picks, signals.values, strict=True):
        name = str(data.label(data.y[row])) if styles else None
        lines += _curve(name, styles[name] if name else PLAIN, signals.positions, values, 0.8)
    shown = f"{n_shown} of the {len(data):,}" if n_shown < len(data) else f"All {len(data)}"
    drawn = {line.name for line in lines}
    kind = (stage == "raw" and data.quantity) or "signal"
    return Figure(
        title=f"{stage.capitalize()} spectra",
        caption=f"{shown} modelled spectra.",
        x=x,
        y=FigureAxis(title=f"{stage.capitalize()} {kind}"),
        marks=[*lines],
        legend=[name for name in styles if name in drawn],
        wide=True,
    )
