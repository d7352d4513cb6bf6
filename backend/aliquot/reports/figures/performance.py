"""Figures of how well the model does."""

from collections.abc import Iterator

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter, ScalarFormatter

from aliquot.chemometrics.schemas.result import (
    ClassMetrics,
    CrossValidation,
    Evaluation,
    Prediction,
)
from aliquot.reports.figures.canvas import FULL, HALF, Chart, add_legend, finish, new_axes, short
from aliquot.reports.figures.style import ACCENT, ALERT, INK, NEUTRAL, class_styles, nth_style
from aliquot.reports.publication import Publication
from aliquot.reports.tables.performance import scored_sets

MOST_MATRIX_CLASSES = 40
SHADES = LinearSegmentedColormap.from_list("shades", ["#ffffff", "#11606f"])


def _records(publication: Publication) -> dict[str, CrossValidation | Evaluation]:
    records = {"Cross-validation": publication.result.cv, "Hold-out": publication.result.holdout}
    return {name: record for name, record in records.items() if record}


def confusion(publication: Publication) -> Iterator[Chart]:
    result = publication.result
    sets = [next(iter(scored_sets(*each).items())) for each in _records(publication).items()]
    if not sets and result.training:
        sets = [("Training rows", result.training)]
    for name, metrics in sets:
        if isinstance(metrics, ClassMetrics) and len(metrics.per_class) <= MOST_MATRIX_CLASSES:
            is_summed = name.startswith("Cross") and publication.request.cv_repeats > 1
            yield _matrix(name + ", summed over the repeats" * is_summed, metrics)


def _matrix(name: str, metrics: ClassMetrics) -> Chart:
    classes = [short(each.name, 16) for each in metrics.per_class]
    counts, predicted = np.array(metrics.confusion_matrix), classes
    if any(metrics.unassigned):
        counts, predicted = np.column_stack([counts, metrics.unassigned]), [*classes, "No class"]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    width, height = (HALF, 2.95) if len(classes) <= 8 else (FULL, 1.2 + 0.16 * len(classes))
    axes = new_axes("Predicted class", "True class", width, height)
    edges = np.arange(len(predicted) + 1) - 0.5
    axes.pcolormesh(
        edges, edges[: len(classes) + 1], shares, cmap=SHADES, vmin=0, vmax=1, ec="#e3e7ea", lw=0.3
    )
    for (row, column), count in np.ndenumerate(counts):
        if count:
            color = "white" if shares[row, column] > 0.55 else INK
            text = axes.text(column, row, f"{count}", ha="center", va="center", color=color)
            text.set_in_layout(False)
    is_crowded = 0.075 * max(map(len, predicted)) * len(predicted) > width - 1
    axes.set_xticks(range(len(predicted)), predicted)
    for name_below in axes.get_xticklabels() if is_crowded else []:
        name_below.set(rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(classes)), classes)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return finish(axes, "Confusion matrix", f"{name}. Shading is the share of the true class.")


def roc(publication: Publication) -> Iterator[Chart]:
    styles = class_styles(publication)
    for each in publication.diagnostics.roc[:1] if publication.diagnostics else []:
        axes = new_axes("1 - specificity", "Sensitivity", FULL if len(styles) > 8 else HALF)
        axes.plot([0, 1], [0, 1], color=NEUTRAL, ls=":", lw=0.8)
        entries = []
        for curve in each.curves:
            style = styles[curve.label]
            rates = curve.false_positive_rate, curve.true_positive_rate
            (line,) = axes.plot(*rates, color=style.color, ls=style.dash)
            entries.append((f"{short(curve.label, 16)} ({curve.auc:.2f})", line))
        add_legend(axes, entries)
        source = "Cross-validation" if each.source == "cross_validation" else "Hold-out"
        caption = f"{source}, by {each.unit}: each class against the rest, with its area (AUC)."
        yield finish(axes, "ROC curves", caption)


def _first_repeat(record: CrossValidation | Evaluation) -> list[Prediction]:
    return [each for each in record.predictions if each.repeat == 0]


def calibration(publication: Publication) -> Iterator[Chart]:
    result, label = publication.result, publication.request.label_column
    if result.task != "regression":
        return
    sets = {name: _first_repeat(record) for name, record in _records(publication).items()}
    sets = sets or {"Training": result.training_predictions}
    fit = new_axes(f"Reference {label}", f"Predicted {label}")
    errors = new_axes(f"Reference {label}", "Predicted minus reference")
    entries = []
    for (name, points), style in zip(sets.items(), map(nth_style, range(2)), strict=False):
        true, predicted = np.array([(each.true, each.predicted) for each in points], dtype=float).T
        fit.plot(true, predicted, **style.points, alpha=0.8)
        errors.plot(true, predicted - true, **style.points, alpha=0.8)
        entries.append((name, Line2D([], [], **style.points)))
    middle = float(np.mean(fit.get_xlim()))
    fit.axline((middle, middle), slope=1, color=NEUTRAL, lw=0.8, zorder=0)
    errors.axhline(0, color=NEUTRAL, lw=0.8, zorder=0)
    add_legend(fit, entries)
    add_legend(errors, entries)
    shown = " and ".join(sets).capitalize() + ", by row"
    shown += ", first repeat" * (publication.request.cv_repeats > 1)
    yield finish(fit, "Predicted against reference", f"{shown}. The line marks perfect agreement.")
    yield finish(errors, "Residuals", f"{shown}. A trend or a funnel would point to a poor model.")


def permutation(publication: Publication) -> Iterator[Chart]:
    if (test := publication.result.permutation) is None:
        return
    axes = new_axes("Q²" if test.statistic == "q2" else "Balanced accuracy", "Permutations")
    n_bins = min(25, len(set(np.round(test.null, 9))))
    axes.stairs(*np.histogram(np.round(test.null, 9), n_bins), fill=True, color=NEUTRAL)
    axes.axvline(test.observed, color=ALERT)
    if test.statistic != "q2":
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    caption = (
        f"The cross-validated score under {test.n_permutations:,} shuffles of the labels, and "
        f"under the real ones (line); p = {test.p_value:.3g}."
    )
    yield finish(axes, "Permutation test", caption)


def feature_curve(publication: Publication) -> Iterator[Chart]:
    if not (points := publication.result.feature_curve):
        return
    scores = [
        each.balanced_accuracy if isinstance(each, ClassMetrics) else each.rmse
        for each in (point.pooled for point in points)
    ]
    is_classes = publication.result.classes is not None
    axes = new_axes("Features", "Balanced accuracy" if is_classes else "RMSE")
    axes.semilogx([point.k for point in points], np.array(scores, float), "o-", color=ACCENT, ms=3)
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.set_xticks([k for k in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if k <= points[-1].k])
    axes.minorticks_off()
    if is_classes:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    caption = "Cross-validated over rows, with the features selected inside each fold."
    yield finish(axes, "Score against number of features", caption)
