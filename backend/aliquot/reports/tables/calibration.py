"""Calibration curves, and a regression's recovery."""

from aliquot.chemometrics.descriptive.calibration.wording import counted
from aliquot.chemometrics.schemas.curves import FittedCurve, ReadBack
from aliquot.phrases import as_ranges
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import Cell, ResultTable, Rounded, filled, share, tabulate


def _curves(publication: Publication) -> list[FittedCurve]:
    return publication.result.curves if publication.result.kind == "curve" else []


def _finely(value: float | None) -> Cell:
    return None if value is None else Rounded(value, f"{value:.5g}")


def curves(publication: Publication) -> ResultTable:
    found = _curves(publication)
    table = tabulate(
        "Calibration curves",
        counted(found),
        found,
        {
            "Analyte": lambda curve: curve.analyte,
            "Standards": lambda curve: curve.n_standards,
            "Slope": lambda curve: _finely(curve.slope),
            "Intercept": lambda curve: _finely(curve.intercept),
            "Signal at zero": lambda curve: _finely(curve.lower_asymptote),
            "Plateau": lambda curve: _finely(curve.upper_asymptote),
            "Midpoint": lambda curve: _finely(curve.midpoint),
            "Hill slope": lambda curve: curve.hill_slope,
            "R²": lambda curve: Rounded(curve.r2, f"{curve.r2:.4f}"),
            "Residual SD": lambda curve: curve.residual_sd,
            "Decision limit": lambda curve: curve.decision_limit,
            "Detection limit": lambda curve: curve.detection_limit,
            "Quantification limit": lambda curve: curve.quantification_limit,
        },
    )
    return filled(table)


def limits(publication: Publication) -> ResultTable:
    rows = [
        [curve.analyte, each.name, each.concentration, each.definition]
        for curve in _curves(publication)
        for each in curve.limits
    ]
    note = "Several of these get called the limit of detection, so quote one with its name."
    return filled(
        ResultTable("Limits", note, ["Analyte", "Limit", "Concentration", "Definition"], rows)
    )


def standards(publication: Publication) -> ResultTable:
    rows = [
        [curve.analyte, e.sample, as_ranges(e.rows), e.concentration, e.signal, e.residual]
        for curve in _curves(publication)
        for e in curve.standards
    ]
    header = ["Analyte", "Sample", "Rows", "Concentration", "Signal", "Residual"]
    return filled(ResultTable("Standards", "A line for each standard or blank.", header, rows))


def read_back(found: list[ReadBack], alpha: float) -> ResultTable:
    level = f"{100 * (1 - alpha):g}%"
    table = tabulate(
        "Unknowns",
        "Outside the calibrated range there is no concentration, only an extrapolation.",
        found,
        {
            "Sample": lambda each: each.sample,
            "Analyte": lambda each: each.analyte,
            "Rows": lambda each: as_ranges(each.rows) or None,
            "Signal": lambda each: _finely(each.signal),
            "Concentration": lambda each: each.concentration,
            f"{level} from": lambda each: each.low,
            f"{level} to": lambda each: each.high,
            "Extrapolated": lambda each: each.extrapolated,
            "Remark": lambda each: each.remark or None,
        },
    )
    return filled(table)


def unknowns(publication: Publication) -> ResultTable | None:
    result = publication.result
    return read_back(result.unknowns, result.curve.alpha) if result.kind == "curve" else None


def line(publication: Publication) -> ResultTable | None:
    if (found := publication.result.recovery) is None:
        return None
    figures: dict[str, Cell] = {
        "Slope": found.slope,
        "Slope ± (95%)": found.slope_margin,
        "Intercept": found.intercept,
        "Intercept ± (95%)": found.intercept_margin,
        "Detection limit (3.3 SD of held-out blanks / slope)": found.detection_limit,
    }
    return filled(ResultTable("Fitted line", found.summary, list(figures), [[*figures.values()]]))


def recovery(publication: Publication) -> ResultTable | None:
    if (found := publication.result.recovery) is None:
        return None
    return tabulate(
        "Recovery by level",
        "Held-out predictions, with the replicates of each sample averaged.",
        found.levels,
        {
            "Level": lambda each: each.reference,
            "Samples": lambda each: each.n,
            "Mean predicted": lambda each: each.mean,
            "SD": lambda each: each.sd,
            "Recovery": lambda each: share(each.recovery),
            "RSD": lambda each: share(each.rsd),
        },
    )
