"""Which rows make up each analyte's series, and what counts as one standard."""

from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask, count_distinct
from aliquot.chemometrics.data.columns import find_column, spell_column
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.descriptive.calibration.shapes import SHAPES
from aliquot.chemometrics.descriptive.units import Units
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError
from aliquot.phrases import count, name_rows
from aliquot.tables.table import Table
from aliquot.tables.vocabulary import Names

ANALYTE = Names(r"(analyte|compound|substance|chemical|gas|vapou?r|ion|metal)( name)?")
MOST_ANALYTES = 100


@dataclass(frozen=True, eq=False)
class Series:
    analyte: str | None
    rows: Indices
    """Of the study's data, by rising concentration."""
    units: Units

    @property
    def of(self) -> str:
        return f" of {self.analyte}" if self.analyte else ""


def analyte_column(table: Table, request: AnalysisRequest) -> str | None:
    """The request's, or else one that is named like it."""
    if name := spell_column(table, request.analyte_column):
        find_column(table, name, "analyte_column")
        return name
    named = (name for name in table.annotations if name in ANALYTE and name != request.label_column)
    return next((name for name in named if table.annotations[name].numbers is None), None)


def analytes_of(table: Table, column: str | None, data: Dataset) -> list[str]:
    """Of each row; empty where there is none."""
    if column not in table.column_names:
        return [""] * len(data)
    text = table.column(column or "").text
    return [text[row] for row in data.first_rows.tolist()]


def samples_of(data: Dataset) -> tuple[Indices, list[str]]:
    """A code and a name for each row. Two unnamed rows with one reading are a coincidence."""
    if data.has_sample_column or data.X.shape[1] > 1:
        return data.samples, [data.sample_names[code] for code in data.samples]
    return np.arange(len(data)), [f"Row {row + 1}" for row in data.first_rows]


def is_measured(study: Study) -> Mask:
    return np.asarray(~np.isnan(study.material.processed.values).any(axis=1))


def find_series(study: Study, table: Table) -> list[Series]:
    """Blanks that name no analyte with standards serve each analyte that has none of its own."""
    data, request, c = study.data, study.request, study.data.y
    if (c < 0).any():
        raise InputError(
            f"“{request.label_column}” is negative in {name_rows(data.first_rows[c < 0])}. A "
            "calibration curve takes concentrations, not their logarithms.",
            "label_column",
        )
    column = analyte_column(table, request)
    analytes, usable = np.array(analytes_of(table, column, data)), is_measured(study)
    if column and (unnamed := (analytes == "") & (c > 0)).any():
        message = f"“{column}” is empty in {name_rows(data.first_rows[unnamed])}."
        raise InputError(message, "analyte_column")
    names = list(dict.fromkeys(analytes[c > 0].tolist())) or [""]
    if len(names) > MOST_ANALYTES:
        message = f"“{column}” names {len(names):,} analytes; the limit is {MOST_ANALYTES}."
        raise InputError(message, "analyte_column")
    shared, samples, found = usable & ~np.isin(analytes, names), samples_of(data)[0], []
    for name in names:
        own = usable & (analytes == name)
        rows = np.flatnonzero(own if (c[own] == 0).any() else own | shared)
        rows = rows[np.argsort(c[rows], kind="stable")]
        found.append(Series(name or None, rows, Units.of(samples[rows], c[rows])))
        _check(found[-1], study)
    return found


def _check(series: Series, study: Study) -> None:
    params, c = study.request.params, series.units.y
    shape, values = SHAPES[str(params["model"])], study.material.processed.values[series.rows]
    is_fitted = (c > 0) | shape.fits_blanks
    if (n_levels := count_distinct(c[is_fitted]) if is_fitted.any() else 0) < shape.fewest_levels:
        raise InputError(
            f"The standards{series.of} with a signal have {count(n_levels, 'concentration')}"
            f"{' above zero' * (not shape.fits_blanks)}; {shape.name} needs {shape.fewest_levels}.",
            "label_column",
        )
    if not np.ptp(series.units.means(values)[is_fitted], axis=0).any():
        raise InputError(f"All standards{series.of} have the same signal.", "features")
    if values.shape[1] > 1 and params["blank"] == "measured" and c[0] > 0:
        raise InputError(
            f"The total response of {values.shape[1]:,} features is their distance from the blank, "
            f"but no row{series.of} has a “{study.request.label_column}” of 0. Choose one feature, "
            "or give the blank's value under Parameters: 0 for differences, 1 for ratios.",
            "features",
        )


def response(values: Floats, origin: list[float] | None) -> Floats:
    """Of each row: its one feature, or its Euclidean distance from the blank."""
    return values[:, 0] if origin is None else np.linalg.norm(values - origin, axis=1)


def responses(series: Series, study: Study) -> tuple[Floats, list[float] | None]:
    """Of the series' rows, and the blank that they are measured from, if any."""
    values, units = study.material.processed.values[series.rows], series.units
    if values.shape[1] == 1:
        return response(values, None), None
    if (given := study.request.params["blank"]) != "measured":
        origin = [float(str(given))] * values.shape[1]
        return response(values, origin), origin
    blanks = units.means(values)[units.y == 0]
    origin = blanks.mean(axis=0).tolist()
    signals = response(values, origin)
    # A blank is measured from the others, as a new sample would be, and not from itself.
    for blank, members in zip(blanks, units.members, strict=False) if len(blanks) > 1 else ():
        others = (blanks.sum(axis=0) - blank) / (len(blanks) - 1)
        signals[members] = response(values[members], others.tolist())
    return signals, origin
