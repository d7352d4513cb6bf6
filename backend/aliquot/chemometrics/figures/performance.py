"""Predictions against the truth."""

from dataclasses import dataclass, replace

import numpy as np

from aliquot.chemometrics.arrays import Ragged, divide
from aliquot.chemometrics.assembly.evaluation import majority, mean_scores
from aliquot.chemometrics.assembly.recovery import recovery_of
from aliquot.chemometrics.figures.description import (
    ColorScale,
    Figure,
    FigureAxis,
    Guide,
    Line,
    Matrix,
    Points,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import row_points, show_label
from aliquot.chemometrics.figures.style import ACCENT, ALERT, DASHED, DOTTED, PLAIN
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.methods.registry import find_method
from aliquot.chemometrics.schemas.metrics.registry import METRICS
from aliquot.chemometrics.schemas.records import ClassMetrics, QuantityMetrics
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.phrases import figure

SOURCES = {
    "cross_validation": "Cross-validation",
    "holdout": "Hold-out",
    "training": "Training",
    "external": "External test",
}
NOTES = {
    "cross_validation": "Each was predicted by a model trained without it.",
    "holdout": "Predicted once, by a model that never saw them.",
    "training": "The final model on rows that it has seen.",
    "external": "The final model on the labelled rows of the new file.",
}


@dataclass(frozen=True)
class Scored:
    source: str
    unit: str
    metrics: ClassMetrics | QuantityMetrics
    predictions: Predictions
    """Empty for the verdicts on training samples, which are worked out when they are asked for."""


def _source_and_unit(asked: Asked, sets: list[tuple[str, str]]) -> int:
    source = asked.one("source", "Predictions", {each: SOURCES[each] for each, _ in sets})
    units = {unit: f"{unit.capitalize()}s" for each, unit in sets if each == source}
    return sets.index((source, asked.one("unit", "Count by", units, kind="switch")))


def _scored(subject: Subject, asked: Asked) -> Scored | None:
    """By default, the predictions that the result's summary speaks of."""
    result, new, sets = subject.result, subject.prediction, []
    records = {"cross_validation": result.cv, "holdout": result.holdout}
    for source, record in (records | {"external": new.external_test if new else None}).items():
        if record is None:
            continue
        own = [Scored(source, "row", record.pooled, record.predictions)]
        if record.per_sample:
            own.insert(0, Scored(source, "sample", record.per_sample, record.sample_predictions))
        by_row = source == "cross_validation" and result.cv and result.cv.verdict_unit == "row"
        sets += own[::-1] if by_row else own
    if result.training:
        unit = "sample" if len(result.training_predictions) == result.n_samples else "row"
        sets.append(Scored("training", unit, result.training, result.training_predictions))
        if unit == "row" and result.classes and result.cv and result.cv.per_sample:
            by_sample = Scored("training", "sample", result.training, Predictions.of([]))
            sets.insert(len(sets) - (result.cv.verdict_unit == "sample"), by_sample)
    if not sets:
        return None
    return sets[_source_and_unit(asked, [(each.source, each.unit) for each in sets])]


def training_verdicts(result: AnalysisResult) -> Predictions:
    """The class of each training sample, by the majority as in cross-validation."""
    rows, classes = result.training_predictions, result.classes or []
    places = np.array([*map(classes.index, rows.classes or ()), -1])
    members = Ragged.by_code(rows.samples)
    order, starts = members.values, members.edges[:-1]
    scores = mean_scores(np.asarray(rows.scores)[order], starts)
    accepted_from = find_method(result.model_request.method).accepted_from
    verdicts = majority(places[rows.predicted[order]], scores, starts, accepted_from)
    return replace(
        rows.take(members.firsts),
        rows=rows.rows.joined(members),
        is_merged=True,
        classes=classes,
        true=places[rows.true[members.firsts]],
        predicted=verdicts,
        scores=scores,
        accepted=None,
    )


def confusion(subject: Subject, asked: Asked) -> Figure | None:
    scored = _scored(subject, asked)
    if scored is None or not isinstance(metrics := scored.metrics, ClassMetrics):
        return None
    codes = {each.name: code for code, each in enumerate(metrics.per_class)}
    names = list(dict.fromkeys([*subject.styles, *codes]))
    order = [codes[name] for name in names]
    counts = np.column_stack([metrics.confusion_matrix, metrics.unassigned])
    if not scored.predictions:
        verdicts, counts = training_verdicts(subject.result), np.zeros_like(counts)
        np.add.at(counts, (verdicts.true, verdicts.predicted), 1)
    columns, answers = order, names
    if counts[:, -1].any():
        columns, answers = [*order, -1], [*names, show_label(None)]
    counts = counts[np.ix_(order, columns)]
    shares = divide(counts, counts.sum(axis=1, keepdims=True))
    # Even a single row must show, so the tints start above white.
    tints = (counts > 0) * (0.2 + 0.45 * shares)
    shades = np.where(np.eye(*counts.shape), tints, -tints)
    correct = [shares[n, n] if counts[n].any() else None for n in range(len(names))]
    n_repeats = len(scored.predictions) // metrics.n
    summed = f", summed over {n_repeats} repeats" * (n_repeats > 1)
    return Figure(
        title=f"{SOURCES[scored.source]}: confusion matrix",
        caption=f"{NOTES[scored.source]} Counts {scored.unit}s{summed}.",
        x=categories("Predicted class", answers, of_classes=True),
        y=categories("True class", names, reversed=True, of_classes=True),
        marks=[Matrix(counts=counts.tolist(), shades=shades.tolist(), correct=correct)],
        color_scale=ColorScale(title=None, colors=[ALERT, "#ffffff", ACCENT], low=-1, high=1),
        wide=len(names) > 8,
    )


def _against_reference(subject: Subject, scored: Scored, minus: bool) -> tuple[list[Points], str]:
    """The first repeat's predictions or their errors, and what a caption must add about them."""
    points = scored.predictions.take(scored.predictions.repeats == 0)
    places = [points.true, points.predicted - minus * points.true]
    said = points.predicted.tolist()
    marks = row_points(
        subject, points, places, note=lambda at: f"Predicted: {show_label(said[at])}"
    )
    first = ", of the first repeat" * (len(points) < len(scored.predictions))
    return marks, f"A point is a {scored.unit}{first}."


def predicted(subject: Subject, asked: Asked) -> Figure | None:
    scored = _scored(subject, asked)
    if scored is None or not isinstance(scored.metrics, QuantityMetrics):
        return None
    (points,), note = _against_reference(subject, scored, minus=False)
    ends, fitted = [min(points.x), max(points.x)], []
    if line := recovery_of(scored.predictions):
        heights = [line.intercept + line.slope * end for end in ends]
        fitted = [Line(style=PLAIN, x=ends, y=heights, width=1, hover=[])]
        note += (
            f" The solid line is fitted to the samples: slope {figure(line.slope)}, intercept "
            f"{figure(line.intercept)}."
        )
    return Figure(
        title=f"{SOURCES[scored.source]}: predicted against reference",
        caption=f"{NOTES[scored.source]} {note} Perfect predictions lie on the dashed line.",
        x=FigureAxis(title=f"Reference {subject.label}"),
        y=FigureAxis(title=f"Predicted {subject.label}"),
        marks=[Line(style=DASHED, x=ends, y=ends, width=1, hover=[]), points, *fitted],
    )


def residuals(subject: Subject, asked: Asked) -> Figure | None:
    scored = _scored(subject, asked)
    if scored is None or not isinstance(scored.metrics, QuantityMetrics):
        return None
    marks, note = _against_reference(subject, scored, minus=True)
    band = 2 * scored.metrics.rmse
    return Figure(
        title=f"{SOURCES[scored.source]}: residuals",
        caption=f"{note} Dotted lines lie at twice the RMSE (±{figure(band)}). A curve or a funnel "
        "shows something that the model misses.",
        x=FigureAxis(title=f"Reference {subject.label}"),
        y=FigureAxis(title="Predicted minus reference"),
        marks=[*marks],
        guides=[Guide(axis="y", at=at, style=DOTTED if at else DASHED) for at in (-band, 0, band)],
    )


def roc(subject: Subject, asked: Asked) -> Figure | None:
    if not (sets := subject.diagnostics.roc if subject.diagnostics else []):
        return None
    chosen = sets[_source_and_unit(asked, [(each.source, each.unit) for each in sets])]
    curves = {curve.label: curve for curve in chosen.curves}
    lines = [
        Line(
            name=f"{name} ({METRICS['roc_auc'].show(curve.auc)})",
            class_name=name,
            style=style,
            x=curve.false_positive_rate,
            y=curve.true_positive_rate,
            width=2,
        )
        for name, style in subject.styles.items()
        if (curve := curves.get(name))
    ]
    return Figure(
        title=f"{SOURCES[chosen.source]}: ROC curves",
        caption="Each class against the rest, with its area (AUC), from the scores of held-out "
        f"{chosen.unit}s, as the score that it takes to be accepted falls. A perfect model reaches "
        "the top left corner; guessing follows the dotted line.",
        x=FigureAxis(title="1 \N{MINUS SIGN} specificity", format="percent", range=[-0.02, 1.02]),
        y=FigureAxis(title="Sensitivity", format="percent", range=[-0.02, 1.02]),
        marks=[Line(style=DOTTED, x=[0, 1], y=[0, 1], width=1, hover=[]), *lines],
        legend=[line.name for line in lines],
    )
