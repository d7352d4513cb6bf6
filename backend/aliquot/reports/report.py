"""One self-contained, printable page. It holds no script and loads nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import floor, log10

from aliquot.chemometrics.schemas.records import QuantityMetrics
from aliquot.phrases import figure
from aliquot.reports.charts import Chart, charts
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import Cell, ResultTable, Rounded
from aliquot.reports.tables.registry import build_table
from aliquot.reports.templating import render

MOST_ROWS = 40
MOST_ROWS_OF = {
    "quality": 15,
    "limits": 500,
    "unknowns": 500,
    "unusual-rows": 10,
    "selection": 15,
    "candidates": 15,
    "variance": 10,
    "classes": 500,
}
IN_LABEL_UNITS = (
    "Reference",
    "Predicted",
    "Error",
    "Verdict",
    "Extrapolated",
    "Known label",
    "95% from",
    "95% to",
)
OF_TABLE = ("spectra", "fingerprint")
"""These figures say nothing of the answer."""
FIRST_SET_ONLY = ("classes", "acceptance")
PREDICTION_COLUMNS = {
    "sample": "Sample",
    "file": "File",
    "verdict": "Verdict",
    "extrapolated": "Extrapolated",
    "votes": "Votes",
    "true": "Known label",
    "low_95": "95% from",
    "high_95": "95% to",
    "distance": "Distance (limit 1)",
    "reason": "Why unlike",
}

SECTIONS = {
    "Performance": (
        [
            "confusion",
            "predicted",
            "residuals",
            "roc",
            "permutation",
            "permutation-fit",
            "feature-curve",
        ],
        ["performance", "classes", "errors", "fit", "leakage"],
    ),
    "Search": (["search"], ["candidates"]),
    "Fitted line and recovery": (["recovery"], ["line", "recovery"]),
    "Calibration": (["calibration", "calibration-residuals"], ["curves", "limits", "unknowns"]),
    "Clusters": (["dendrogram", "clusters", "heat-map"], []),
    "Features that differ": (["volcano", "significance", "feature"], ["discoveries"]),
    "Fingerprint": (["fingerprint"], []),
    "Samples": (["spectra", "scores", "influence", "acceptance"], ["acceptance", "unusual-rows"]),
    "Quality control": (["qc-rsd", "drift"], ["quality"]),
    "Final model": (
        ["variance", "tuning", "loadings", "s-plot", "weights", "selection"],
        ["selection", "variance"],
    ),
}
"""The names of each section's figures, and of its tables."""


@dataclass(frozen=True)
class Section:
    title: str
    charts: list[Chart]
    tables: list[ResultTable]


def show(cell: Cell) -> str:
    if cell is None:
        return "\N{EN DASH}"
    if isinstance(cell, str | int):
        return str(cell)
    return cell.text if isinstance(cell, Rounded) else figure(cell)


def _abridge(table: ResultTable, most: int) -> ResultTable:
    if len(table.rows) <= most:
        return table
    note = f"{table.note} The first {most} of {len(table.rows):,} lines; the workbook has all."
    return replace(table, note=note, rows=table.rows[:most])


def _in_label_units(table: ResultTable, publication: Publication) -> ResultTable:
    """Three digits can hide an error, so values get the decimals that show two of the RMSE."""
    result = publication.result
    metrics = result.cv.pooled if result.cv else result.training
    if not isinstance(metrics, QuantityMetrics) or not metrics.rmse:
        return table
    decimals = min(max(0, 1 - floor(log10(metrics.rmse))), 12)
    lines = [
        [
            Rounded(cell, f"{cell:z.{decimals}f}")
            if isinstance(cell, float) and name in IN_LABEL_UNITS
            else cell
            for name, cell in zip(table.header, line, strict=True)
        ]
        for line in table.rows
    ]
    return replace(table, rows=lines)


def _for_print(publication: Publication, name: str) -> ResultTable | None:
    if (table := build_table(publication, name)) is None:
        return None
    if name in FIRST_SET_ONLY:
        first = table.rows[0][0]
        kept = [row[1:] for row in table.rows if row[0] == first]
        table = ResultTable(table.title, f"{first}. {table.note}", table.header[1:], kept)
    return _abridge(_in_label_units(table, publication), MOST_ROWS_OF.get(name, MOST_ROWS))


def _new_samples(publication: Publication) -> Iterator[ResultTable]:
    for new in publication.new_samples:
        if table := build_table(publication, f"new-samples-{new.id}"):
            shown = {
                PREDICTION_COLUMNS[name]: index
                for index, name in enumerate(table.header)
                if name in PREDICTION_COLUMNS and any(row[index] is not None for row in table.rows)
            }
            lines = [[row[index] for index in shown.values()] for row in table.rows]
            note = " ".join([table.note, *(notice.message for notice in new.result.notices)])
            table = _in_label_units(ResultTable(table.title, note, list(shown), lines), publication)
            yield _abridge(table, 5 * MOST_ROWS)


def _sections(publication: Publication) -> Iterator[Section]:
    for title, (figures, names) in SECTIONS.items():
        if title == "Fingerprint" and publication.result.has_model:
            continue  # It shows the table, and says nothing of the model.
        drawn = [chart for name in figures for chart in charts(publication.subject, name)]
        tables = (_for_print(publication, name) for name in names)
        # Narrow figures stand in pairs, so they must follow one another.
        leads_wide = bool(drawn) and drawn[0].is_wide
        drawn.sort(key=lambda chart: chart.is_wide != leads_wide)
        yield Section(title, drawn, list(filter(None, tables)))
    yield Section("New samples", [], list(_new_samples(publication)))


def write_report(publication: Publication) -> str:
    return render(
        "report.html.jinja",
        publication=publication,
        result=publication.result,
        show=show,
        methods=describe_methods(publication),
        exclusions=build_table(publication, "exclusions"),
        provenance=build_table(publication, "provenance"),
        sections=[each for each in _sections(publication) if each.charts or each.tables],
    )


def write_summary(publication: Publication) -> str:
    """The answer, its figures of merit and its first chart, as a fragment for a notebook."""
    figures = [name for names, _ in SECTIONS.values() for name in names if name not in OF_TABLE]
    return render(
        "summary.html.jinja",
        publication=publication,
        show=show,
        table=_for_print(publication, "performance"),
        chart=next((each for name in figures for each in charts(publication.subject, name)), None),
    )
