"""How far each row lies within a model, and from it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Guide,
    Labels,
    Line,
    Style,
    Tick,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import class_legend, row_points
from aliquot.chemometrics.figures.style import ALERT, DASHED
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.diagnostics import ClassDistances, Outliers
from aliquot.phrases import count

MOST_NAMED = 12
SHARES = [0, 0.5, 1, 2, 5, 10, 30, 100, 1_000, 10_000, 1_000_000]


def influence(subject: Subject, asked: Asked) -> Figure | None:
    if not (found := subject.diagnostics and subject.diagnostics.outliers):
        return None
    is_log = found.limits.q is not None and asked.whether("logarithmic", "Logarithmic axes", False)
    x, y = (
        FigureAxis(title=title, scale="log") if is_log else FigureAxis(title=title, zero="shown")
        for title in ("Hotelling's T²", "Q residual")
    )
    marks = row_points(subject, subject.result.training_predictions, [found.t2, found.q])
    limits = (found.limits, DASHED), (found.outlier_limits, Style(color=ALERT, dash="dot"))
    kind = "latent variable" if found.kind == "pls" else "principal component"
    within = ", each measured against its own class" * found.within_classes
    has_wild = any(each.has_wild_value for each in found.flagged)
    wild = " A row with a wild value is an outlier wherever it lies." * has_wild
    return Figure(
        title="T² against Q",
        caption=f"Training rows, described by {count(found.n_components, kind)}{within}. T² is how "
        "extreme a row is within them; Q is what they leave unexplained. Dashed: the 95% limits. "
        f"Dotted: the outlier limits, which allow for the number of rows.{wild}",
        x=x,
        y=y,
        marks=[*marks, *_outlier_names(found, is_log)],
        guides=[
            Guide(axis=axis, at=at, style=style)
            for limit, style in limits
            for axis, at in (("x", limit.t2), ("y", limit.q))
            if at is not None
        ],
        legend=class_legend(subject, marks),
    )


def _outlier_names(found: Outliers, is_log: bool) -> Iterator[Labels]:
    """Outliers that lie on one spot share a label."""
    width, height = max(found.t2), max(found.q) or 1
    spots: dict[tuple[float, float], list[str]] = {}
    for row in [each for each in found.flagged if each.is_outlier][:MOST_NAMED]:
        reach = (0.3 * row.t2, 0.3 * row.q) if is_log else (0.06 * width, 0.04 * height)
        near = (s for s in spots if abs(s[0] - row.t2) < reach[0] and abs(s[1] - row.q) < reach[1])
        spots.setdefault(next(near, (row.t2, row.q)), []).append(row.sample)
    for (t2, q), names in spots.items():
        text = "\n".join(dict.fromkeys(names))
        yield Labels(style=Style(color=ALERT), x=[t2], y=[q], texts=[text])


def acceptance(subject: Subject, asked: Asked) -> Figure | None:
    found: list[ClassDistances] = []
    points = subject.result.training_predictions
    caption = "Training rows: those of the class lie closer to its model than new ones will."
    if not asked.options.out_of_fold and subject.diagnostics:
        found += subject.diagnostics.acceptance or []
    elif folds := subject.out_of_fold:
        found, (points, note) = folds.acceptance or [], subject.held_out(folds)
        caption = f"Each row as judged by the fold that held it out.{note}"
    if not (by_class := {each.label: each for each in found}):
        return None
    own = by_class[asked.one("label", "Class", [n for n in subject.styles if n in by_class])]
    marks = row_points(subject, points, _squeeze([own.score, own.residual]))
    steps = np.linspace(0, 1, 41)
    x, y = _squeeze([[0, *steps, 0], [0, *(1 - steps), 0]])
    ticks = [Tick(at=at, text=f"{s:,}") for s, at in zip(SHARES, _squeeze(SHARES), strict=True)]
    return Figure(
        title=f"Acceptance by class {own.label}",
        caption=f"{caption} The class accepts the rows in the shaded corner, whose two distances "
        "add up to its limit at most. The axes are compressed beyond the limit.",
        x=FigureAxis(title="Score distance (share of the limit)", zero="shown", ticks=ticks),
        y=FigureAxis(title="Residual distance (share of the limit)", zero="shown", ticks=ticks),
        marks=[Line(style=Style(color=ALERT), x=x, y=y, filled=True, hover=[]), *marks],
        legend=class_legend(subject, marks),
    )


def _squeeze(shares: object) -> list[Any]:
    """Linear up to the limit and logarithmic beyond, since other classes lie very far out."""
    return list(np.arcsinh(2 * np.array(shares, dtype=float)).tolist())
