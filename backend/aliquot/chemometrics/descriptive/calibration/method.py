"""The calibration curve as the dialog offers it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import count_distinct
from aliquot.chemometrics.data.rows import unlabelled_rows
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.calibration import wording
from aliquot.chemometrics.descriptive.calibration.fitting import fit_curve
from aliquot.chemometrics.descriptive.calibration.reference import calibration_curves
from aliquot.chemometrics.descriptive.calibration.shapes import SHAPES
from aliquot.chemometrics.descriptive.calibration.standards import (
    analyte_column,
    find_series,
    is_measured,
)
from aliquot.chemometrics.descriptive.calibration.unknowns import read_rows
from aliquot.chemometrics.methods.base import Parameter
from aliquot.chemometrics.schemas.caveats import Notice, note, warn
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.result import AnalysisResult, CurveResult
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError
from aliquot.phrases import name_rows
from aliquot.tables.groups import class_columns
from aliquot.tables.table import Table


class CalibrationCurve(DescriptiveMethod):
    name = "calibration_curve"
    label = "Calibration curve"
    help = "One signal, or an array's total response, against concentration, with detection limits."
    question = "Predict a quantity"
    label_help = "The concentration: 0 for a blank, and empty for an unknown to read back."
    analyte_help = "Each value of this column gets a curve of its own."
    is_scaled, keeps_gaps = False, True
    recomputed_table = "curves"
    parameters = (
        Parameter(
            name="model",
            label="Curve",
            help="A straight line, or a four-parameter logistic for a signal that levels off.",
            kind="choice",
            choices=list(SHAPES),
            default="linear",
        ),
        Parameter(
            name="alpha",
            label="Risk of error",
            help="Of a false detection and of a missed one. 0.01 gives 99% intervals.",
            kind="number",
            minimum=0.0001,
            maximum=0.25,
            default=0.01,
        ),
        Parameter(
            name="blank",
            label="Blank's value",
            help="What a total response is measured from: the rows at concentration 0, or a "
            "number, such as 0 for differences and 1 for ratios.",
            kind="number",
            choices=["measured"],
            minimum=-1e9,
            maximum=1e9,
            default="measured",
        ),
    )

    def label_task(self, table: Table, label: str | None) -> Task:
        return "regression"

    def check(self, table: Table, study: Study) -> None:
        if study.data.quality and study.data.quality.drift:
            message = (
                "A calibration curve takes no drift correction: its unknowns would need one too."
            )
            raise InputError(message, "quality_control")
        find_series(study, table)

    def notices(self, table: Table, study: Study) -> Iterator[Notice]:
        data, series = study.data, find_series(study, table)
        if (n_features := study.material.n_features) > 1:
            yield note(
                "total_response",
                "features",
                f"The signal is the total response: the distance of all {n_features:,} features "
                "from the blank. For the curve of one feature, choose only that.",
            )
        if len(gaps := data.first_rows[~is_measured(study)]):
            yield warn("no_signal", "features", f"Left out for a missing value: {name_rows(gaps)}.")
        levels = (each.units.y[each.units.y > 0] for each in series)
        if not data.has_sample_column and any(count_distinct(c) < len(c) for c in levels):
            yield warn(
                "repeated_levels",
                "label_column",
                "Rows with one concentration count as separately prepared standards. If they are "
                "readings of one solution, give them one sample name, or the limits are too low.",
            )
        if analyte_column(table, study.request) is None:
            rows = data.first_rows[data.y > 0].tolist()
            for name in class_columns(table.annotations):
                column = table.annotations[name]
                n_values = len({column.text[row] for row in rows})
                if column.numbers is None and 1 < n_values <= len(rows) / 3:
                    message = f"One curve is fitted to all {n_values:,} values of “{name}”."
                    advice = "If they are different analytes, choose it as the analyte column."
                    yield warn("pooled_analytes", "analyte_column", f"{message} {advice}")

    def describe(self, table: Table, study: Study, common: dict[str, Any]) -> AnalysisResult:
        curves = [fit_curve(each, study) for each in find_series(study, table)]
        rows = unlabelled_rows(table, study.request).tolist()
        unknowns = read_rows(curves, table, study, table, rows) if rows else []
        common["notices"] += wording.curve_notices(curves)
        return CurveResult(
            **common,
            headline=wording.headline(curves),
            summary=wording.summary(curves, unknowns),
            curve=curves[0],
            curves=curves,
            unknowns=unknowns,
        )

    def paragraph(self, study: Study, result: AnalysisResult) -> Iterator[str]:
        assert result.kind == "curve"
        return wording.paragraph(result.curves, result.request.label_column, bool(result.unknowns))

    def reference(self, table: Table, study: Study) -> partial[pd.DataFrame]:
        series, params, starts = find_series(study, table), study.request.params, None
        if params["model"] == "logistic4":
            fitted = (fit_curve(each, study).parameters for each in series)
            starts = [
                [float(f"{value:.3g}") for value in (first, last, np.exp(xmid), 1 / scal)]
                for first, last, xmid, scal in fitted
            ]
        numbers = study.data.first_rows + 1
        return partial(
            calibration_curves,
            series=[[numbers[s.rows[each]].tolist() for each in s.units.members] for s in series],
            blank=cast(float | str, params["blank"]),
            alpha=cast(float, params["alpha"]),
            starts=starts,
        )
