"""Figures with a mark or a curve for each training row."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from matplotlib.axes import Axes

from aliquot.chemometrics.phrases import count
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.schemas.result import Ellipse
from aliquot.reports.figures.canvas import (
    FULL,
    HALF,
    Chart,
    class_legend,
    finish,
    new_axes,
    new_figure,
    scatter,
    short,
    spectral_axes,
)
from aliquot.reports.figures.style import ACCENT, ALERT, INK, class_styles
from aliquot.reports.publication import Publication

MOST_SPECTRA, MOST_SPECTRAL_POINTS = 30, 40_000
MOST_NAMED_OUTLIERS = 5
MOST_ACCEPTANCE_PLOTS = 6


def _width(publication: Publication) -> float:
    return FULL if len(publication.result.classes or []) > 8 else HALF


def spectra(publication: Publication) -> Iterator[Chart]:
    if publication.table.axis is None:
        return
    data, recipe = publication.study.data, publication.request.preprocessing
    n_shown = min(len(data), MOST_SPECTRA, max(3, MOST_SPECTRAL_POINTS // data.X.shape[1]))
    picks = np.linspace(0, len(data) - 1, n_shown).round().astype(np.intp)
    # Spread over the labels, and shuffled so that no class is drawn over all the others.
    picks = np.random.default_rng(0).permutation(np.argsort(data.y, kind="stable")[picks])
    panels = {"Raw": data.signals.take(picks)}
    if recipe:
        panels["Preprocessed"] = Recipe(recipe, panels["Raw"]).output
    figure, styles = new_figure(FULL, 2.4), class_styles(publication)
    for index, (name, signals) in enumerate(panels.items(), 1):
        assert signals.positions is not None
        axes = figure.add_subplot(1, len(panels), index, ylabel=f"{name} signal")
        order = np.argsort(signals.positions)
        for row, values in zip(picks, signals.values, strict=True):
            color = styles[str(data.label(data.y[row]))].color if styles else ACCENT
            axes.plot(signals.positions[order], values[order], color=color, lw=0.5, alpha=0.7)
        spectral_axes(axes, publication)
    class_legend(figure, styles)
    shown = f"{len(picks)} of the {len(data):,}" if len(picks) < len(data) else f"All {len(data)}"
    both = ", before and after preprocessing" if recipe else ", as measured"
    yield finish(figure, "Spectra", f"{shown} modelled spectra{both}.")


def _outline(axes: Axes, ellipse: Ellipse, color: str) -> None:
    variances, directions = np.linalg.eigh(np.array(ellipse.covariance)[:2, :2])
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = ellipse.radius * np.array([np.cos(angles), np.sin(angles)])
    xs, ys = directions * np.sqrt(variances.clip(0)) @ circle + np.array(ellipse.mean)[:2, None]
    axes.fill(xs, ys, facecolor=(color, 0.07), edgecolor=(color, 0.7), lw=0.6)


def scores(publication: Publication) -> Iterator[Chart]:
    result, label = publication.result, publication.request.label_column
    if (plot := result.score_plot) is None:
        return
    points, styles, xs = result.training_predictions, class_styles(publication), plot.coordinates[0]
    names = [f"{a} ({v:.1%})" for a, v in zip(plot.axes, plot.explained_variance, strict=True)]
    caption = "Training rows on principal components, which do not use the label."
    if plot.kind != "pca":
        caption = (
            "Training rows on the final model's axes. These were fitted to the labels, so the "
            "picture is tidier than it would be for new samples."
        )
    width = _width(publication)
    axes = new_axes(names[0], names[1] if names[1:] else "Row", width, 4 if width == FULL else 2.7)
    ys = plot.coordinates[1] if names[1:] else [(p.rows or [p.row or 0])[0] + 1 for p in points]
    if label is not None and not styles:
        colors = np.array([point.true for point in points], dtype=float)
        marks = axes.scatter(xs, ys, c=colors, s=16, lw=0, cmap="viridis")
        bar = axes.figure.colorbar(marks, label=short(label), aspect=30)
        assert bar.solids is not None
        bar.solids.set(rasterized=False, edgecolor="face")
    else:
        scatter(axes, publication, points, xs, ys)
    if names[1:] and plot.ellipses:
        for ellipse in plot.ellipses:
            _outline(axes, ellipse, styles[ellipse.label].color)
        caption += " An ellipse holds about 95% of its class."
    class_legend(axes, styles)
    yield finish(axes, "Scores", caption)


def distances(publication: Publication) -> Iterator[Chart]:
    outliers = publication.diagnostics and publication.diagnostics.outliers
    if not outliers or outliers.limits.q is None:
        return
    axes = new_axes("Hotelling's T²", "Q residual", _width(publication))
    scatter(axes, publication, publication.result.training_predictions, outliers.t2, outliers.q)
    axes.axvline(outliers.limits.t2, color=ALERT, ls="--", lw=0.8)
    axes.axhline(outliers.limits.q, color=ALERT, ls="--", lw=0.8)
    worst = {each.sample: each for each in reversed(outliers.flagged) if each.is_outlier}
    for row in sorted(worst.values(), key=lambda each: -each.excess)[:MOST_NAMED_OUTLIERS]:
        side = -1 if row.t2 > np.mean(axes.get_xlim()) else 1
        axes.annotate(
            short(row.sample, 16),
            (row.t2, row.q),
            xytext=(4 * side, 1),
            textcoords="offset points",
            ha="right" if side < 0 else "left",
            size=6.5,
        )
    class_legend(axes, class_styles(publication))
    kind = "latent variable" if outliers.kind == "pls" else "principal component"
    caption = (
        f"Training rows: distance within a model of {count(outliers.n_components, kind)} (T²) and "
        "from it (Q), with 95% limits."
    )
    yield finish(axes, "T² against Q", caption)


def acceptance(publication: Publication) -> Iterator[Chart]:
    classes = (publication.diagnostics and publication.diagnostics.acceptance) or []
    if not (shown := classes[:MOST_ACCEPTANCE_PLOTS]):
        return
    n_lines = ceil(len(shown) / 3)
    n_columns = ceil(len(shown) / n_lines)
    figure = new_figure(FULL if shown[1:] else HALF, 2.3 * n_lines)
    edge = np.linspace(0, 1, 40)
    for index, each in enumerate(shown, 1):
        axes = figure.add_subplot(n_lines, n_columns, index, title=f"Model of {short(each.label)}")
        xs, ys = np.log1p(np.array([each.score, each.residual], dtype=float))
        scatter(axes, publication, publication.result.training_predictions, xs, ys)
        axes.plot(np.log1p(edge), np.log1p(1 - edge), color=INK, lw=0.8)
        axes.set(xlabel="ln(1 + score distance)", ylabel="ln(1 + residual distance)")
    class_legend(figure, class_styles(publication))
    first = f" The first {len(shown)} of {len(classes)} classes are shown." * (shown != classes)
    caption = f"Training rows. A class accepts those between the curve and the origin.{first}"
    yield finish(figure, "SIMCA acceptance", caption)
