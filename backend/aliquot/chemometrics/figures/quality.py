"""How steady the features are in the QC injections, and one feature along the run."""

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.data.quality.injections import Run
from aliquot.chemometrics.data.quality.plain import control_levels, correct_drift
from aliquot.chemometrics.figures.description import Figure, FigureAxis, Guide, Line, Points, Style
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import rows_of
from aliquot.chemometrics.figures.style import ALERT, DASHED, DOTTED, NEUTRAL, PLAIN
from aliquot.chemometrics.figures.subject import Subject
from aliquot.errors import InputError

CONTROL = Style(color=ALERT, marker="diamond")
MOST_OFFERED, MOST_CORNERS = 30, 400


def qc_rsd(subject: Subject, asked: Asked) -> Figure | None:
    report, request = subject.result.quality, subject.result.request.quality_control
    if report is None or request is None:
        return None
    stages = [("As measured", "raw_rsd", DASHED), ("Drift corrected", "rsd", PLAIN)]
    lines, widest = [], request.max_rsd or 0
    for name, field, style in stages if request.correct_drift else [(stages[0][0], "rsd", PLAIN)]:
        rsds = np.sort([v for each in report.features if (v := getattr(each, field)) is not None])
        if not len(rsds):
            return None
        at = np.unique(np.linspace(0, len(rsds) - 1, MOST_CORNERS).round().astype(int))
        shares = (at + 1) / len(report.features)
        lines.append(Line(name=name, style=style, x=rsds[at].tolist(), y=shares.tolist(), width=2))
        widest = max(widest, np.quantile(rsds, 0.95), 0.01)
    caption = "The share of all features whose RSD in the QC injections is at most this."
    caption += " Each QC is corrected from the other QCs alone." * request.correct_drift
    return Figure(
        title="RSD in the QCs",
        caption=caption + " The dotted line is the filter." * bool(request.max_rsd),
        x=FigureAxis(title="RSD in the QCs", format="percent", range=[0, 1.2 * widest]),
        y=FigureAxis(title="Features", format="percent", range=[0, 1.02]),
        marks=[*lines],
        guides=[Guide(axis="x", at=request.max_rsd, style=DOTTED)] if request.max_rsd else [],
        legend=[line.name for line in lines] if lines[1:] else [],
    )


def drift(subject: Subject, asked: Asked) -> Figure | None:
    result, table = subject.result, subject.table
    report, request = result.quality, result.request.quality_control
    if report is None or request is None or not request.correct_drift:
        return None
    # The features that the correction changes most are offered first.
    ranked = sorted(
        report.features, key=lambda e: (bool(e.removed_by), (e.rsd or 0) - (e.raw_rsd or 0))
    )
    names = [each.name for each in ranked]
    if (wanted := asked.options.feature) and wanted not in names:
        raise InputError(f"Quality control saw no feature “{wanted}”.", "feature")
    offered = list(dict.fromkeys([*names[:MOST_OFFERED], *filter(None, [wanted])]))
    name = asked.one("feature", "Feature", offered)
    stages = {"raw": "As measured", "preprocessed": "Drift corrected"}
    stage = asked.one("stage", "Stage", stages, kind="switch")
    is_qc = np.isin(np.arange(table.n_rows), report.control_rows)
    rows = np.unique([row for each in result.training_predictions for row in rows_of(each)])
    run = Run.of(table, request, is_qc, rows)
    raw = table.features[:, [table.feature_names.index(name)]]
    corrected = correct_drift(raw, run.order, run.batches, is_qc, control_levels(raw, is_qc))
    values, order = (raw if stage == "raw" else corrected)[:, 0], _along_batches(run)
    samples, marks = table.sample_names, []
    for title, style, own in (
        ("Samples", Style(color=NEUTRAL), rows[~is_qc[rows]]),
        ("QCs", CONTROL, np.flatnonzero(is_qc)),
    ):
        shown = own[values[own] > 0]
        marks.append(
            Points(
                name=title,
                style=style,
                x=order[shown].tolist(),
                y=values[shown].tolist(),
                size=7 if style is CONTROL else 5,
                hover=[f"{samples[row]}\nRow {row + 1}" for row in shown],
                rows=shown[:, None].tolist(),
            )
        )
    starts = sorted(order[run.batches == code].min() for code in set(run.batches) - {-1})[1:]
    is_moved = not np.array_equal(order, run.order)
    return Figure(
        title=f"Along the run: {stages[stage].lower()}",
        caption="The QCs are one pooled sample, so any trend in them is the instrument's."
        + " Dotted lines part the batches." * bool(starts),
        x=FigureAxis(title=f"{request.order_column}{', batch after batch' * is_moved}"),
        y=FigureAxis(title=name, scale="log"),
        marks=[*marks],
        guides=[Guide(axis="x", at=at - 0.5, style=DOTTED) for at in starts],
        legend=["Samples", "QCs"],
    )


def _along_batches(run: Run) -> Floats:
    """Where each batch counts its injections anew, they are set one after another."""
    order, end = run.order.copy(), -np.inf
    batches = [run.batches == code for code in np.unique(run.batches[run.batches >= 0])]
    for rows in sorted(batches, key=lambda rows: float(run.order[rows].min())):
        order[rows] += max(0, end + 1 - order[rows].min()) * (order[rows].min() <= end)
        end = order[rows].max()
    return order
