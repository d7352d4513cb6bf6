"""A calibration curve with its standards, band and unknowns; its residuals; and recovery."""

import numpy as np

from aliquot.chemometrics.descriptive.calibration.limits import Bands
from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Guide,
    Line,
    Mark,
    Points,
    Spans,
    Style,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import ACCENT, ALERT, DASHED, DOTTED, NEUTRAL, PLAIN
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.curves import FittedCurve, Standard
from aliquot.phrases import count, figure, percent

BLANK, UNKNOWN = Style(color=NEUTRAL, marker="square"), Style(color=ALERT, marker="diamond")


def _chosen(subject: Subject, asked: Asked) -> tuple[FittedCurve, FigureAxis] | None:
    if subject.result.kind != "curve":
        return None
    curves = {each.analyte or "": each for each in subject.result.curves}
    curve = curves[asked.one("analyte", "Analyte", list(curves))]
    is_log = asked.whether("logarithmic", "Logarithmic axis", curve.model == "logistic4")
    return curve, FigureAxis(title=subject.label, scale="log" if is_log else "linear")


def _titled(title: str, curve: FittedCurve) -> str:
    return f"{title}: {curve.analyte}" if curve.analyte else title


def _levels(name: str, style: Style, standards: list[Standard]) -> Points:
    """A point a concentration, with the SD of its standards, or of a lone one's replicates."""
    levels: dict[float, list[Standard]] = {}
    for each in standards:
        levels.setdefault(each.concentration, []).append(each)
    values = [[e.signal for e in own] if own[1:] else own[0].signals for own in levels.values()]
    means = np.array([np.mean(each) for each in values])
    sds = np.array([np.std(each, ddof=1) if each[1:] else 0 for each in values])
    spans = Spans(along="y", low=(means - sds).tolist(), high=(means + sds).tolist())
    return Points(
        name=name,
        style=style,
        x=list(levels),
        y=means.tolist(),
        size=7,
        spans=spans if sds.any() else None,
        hover=[
            f"{c:g}: {mean:.5g}\n{count(len(own), 'standard')}"
            for (c, own), mean in zip(levels.items(), means, strict=True)
        ],
        rows=[[row for each in own for row in each.rows] for own in levels.values()],
    )


def calibration(subject: Subject, asked: Asked) -> Figure | None:
    if (chosen := _chosen(subject, asked)) is None or subject.result.kind != "curve":
        return None
    (curve, x), level = chosen, f"{100 * (1 - chosen[0].alpha):g}%"
    bands, is_log = Bands(curve), x.scale == "log"
    c = np.geomspace(curve.lowest, curve.highest, 120)
    c = c if is_log else np.union1d(c, np.linspace(0, curve.highest, 60))
    fitted, margin = bands.signal(c), bands.two_sided * bands.curve_sd(c)
    marks: list[Mark] = [
        Line(
            style=PLAIN,
            x=[*c, *c[::-1]],
            y=[*(fitted + margin), *(fitted - margin)[::-1]],
            width=0,
            filled=True,
            hover=[],
        ),
        Line(style=PLAIN, x=c.tolist(), y=fitted.tolist(), hover=[]),
        _levels("Standards", Style(color=ACCENT), [e for e in curve.standards if e.concentration]),
    ]
    caption = f"{curve.signal_name} = {curve.equation}, with its {level} confidence band."
    if curve.n_blanks and not is_log:
        marks.append(_levels("Blanks", BLANK, curve.standards[: curve.n_blanks]))
    if any(isinstance(mark, Points) and mark.spans for mark in marks):
        caption += " Error bars are the SD of a level's standards, or of a lone one's replicates."
    own = (each for each in subject.result.unknowns if each.analyte == curve.analyte)
    if read := [each for each in own if each.concentration is not None]:
        low = [max(each.low or 0, c[0]) for each in read]
        high = [min(each.high or np.inf, curve.highest) for each in read]
        marks.append(
            Points(
                name="Unknowns",
                style=UNKNOWN,
                x=[each.concentration for each in read],
                y=[each.signal for each in read],
                spans=Spans(along="x", low=low, high=high),
                hover=[f"{each.sample}: {figure(each.concentration or 0)}" for each in read],
            )
        )
        caption += f" Unknowns have {level} intervals, cut at the ends of the curve."
    guides = []
    if (limit := curve.detection_limit) and c[0] / 10 <= limit <= curve.highest:
        guides = [Guide(axis="x", at=limit, style=DOTTED)]
        caption += f" The dotted line is the detection limit, {figure(limit)}."
    names = [mark.name for mark in marks if mark.name]
    return Figure(
        title=_titled("Calibration curve", curve),
        caption=caption,
        x=x,
        y=FigureAxis(title=curve.signal_name),
        marks=marks,
        guides=guides,
        legend=names if names[1:] else [],
    )


def calibration_residuals(subject: Subject, asked: Asked) -> Figure | None:
    if (chosen := _chosen(subject, asked)) is None:
        return None
    curve, x = chosen
    shown = [e for e in curve.standards if e.is_fitted and (e.concentration or x.scale != "log")]
    band = 2 * curve.residual_sd
    return Figure(
        title=_titled("Residuals", curve),
        caption=f"A point is a standard. Dotted lines lie at twice the residual SD "
        f"(±{figure(band)}). The limits and intervals assume no bend and no funnel here.",
        x=x,
        y=FigureAxis(title=f"{curve.signal_name} minus the curve"),
        marks=[
            Points(
                style=PLAIN,
                x=[each.concentration for each in shown],
                y=[each.residual for each in shown],
                hover=[f"{each.sample}: {figure(each.residual)}" for each in shown],
                rows=[each.rows for each in shown],
            )
        ],
        guides=[Guide(axis="y", at=at, style=DOTTED if at else DASHED) for at in (-band, 0, band)],
    )


def recovery(subject: Subject, asked: Asked) -> Figure | None:
    found = subject.result.recovery
    if not (levels := [each for each in (found.levels if found else []) if each.reference > 0]):
        return None
    c, shares = [each.reference for each in levels], np.array([each.recovery for each in levels])
    sds = np.array([(each.sd or 0) / each.reference for each in levels])
    return Figure(
        title="Recovery by level",
        caption="The mean held-out prediction as a share of the reference, with the SD between "
        "samples.",
        x=FigureAxis(
            title=f"Reference {subject.label}", scale="log" if c[-1] > 30 * c[0] else "linear"
        ),
        y=FigureAxis(title="Recovery", format="percent"),
        marks=[
            Points(
                style=PLAIN,
                x=c,
                y=shares.tolist(),
                spans=Spans(along="y", low=(shares - sds).tolist(), high=(shares + sds).tolist()),
                hover=[
                    f"{each.reference:g}: {percent(each.recovery or 0)} ({count(each.n, 'sample')})"
                    for each in levels
                ],
            )
        ],
        guides=[Guide(axis="y", at=1, style=DASHED)],
    )
