"""The standards of a transfer, before and after."""

from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Line,
    Mark,
    Points,
    categories,
)
from aliquot.chemometrics.figures.style import DASHED, nth_style
from aliquot.chemometrics.schemas.transfer import TransferReport
from aliquot.phrases import figure

TITLE = "Standards before and after the transfer"
HELD_OUT = "Each standard's correction was chosen and fitted without it."
STAGES = {"Before": nth_style(1), "After": nth_style(0)}


def before_and_after(report: TransferReport) -> Figure:
    summary, standards = report.summary, report.standards
    if summary.measure != "rmse":
        is_share = summary.measure == "misassigned"
        what = "Standards misassigned" if is_share else "Distance between the instruments"
        return Figure(
            title=TITLE,
            caption=HELD_OUT,
            x=categories("", [*STAGES]),
            y=FigureAxis(title=what, format="percent" if is_share else "number", zero="shown"),
            marks=[
                Bars(style=STAGES["Before"], x=[0], y=[summary.before], width=0.5),
                Bars(style=STAGES["After"], x=[1], y=[summary.after], width=0.5),
            ],
        )
    targets, names = [each.target for each in standards], [each.sample for each in standards]
    ends = [pick(each for each in targets if isinstance(each, float)) for pick in (min, max)]
    answers = [each.before for each in standards], [each.after for each in standards]
    marks: list[Mark] = [Line(style=DASHED, x=ends, y=ends, width=1, hover=[])]
    for (stage, style), values in zip(STAGES.items(), answers, strict=True):
        marks.append(Points(name=stage, style=style, x=targets, y=values, hover=names))
    label, is_reference = report.label_column, summary.against == "reference"
    target = f"Reference {label}" if is_reference else f"Predicted {label}, original instrument"
    return Figure(
        title=TITLE,
        caption=f"The RMSE is {figure(summary.before)} before and {figure(summary.after)} after. "
        f"{HELD_OUT} Perfect predictions lie on the dashed line.",
        x=FigureAxis(title=target),
        y=FigureAxis(title=f"Predicted {label}, new instrument"),
        marks=marks,
        legend=[*STAGES],
    )
