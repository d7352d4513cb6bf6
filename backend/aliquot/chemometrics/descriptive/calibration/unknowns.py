"""Reading signals back as concentrations: typed ones, and rows of a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import isfinite

import numpy as np

from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.descriptive.calibration.limits import Bands
from aliquot.chemometrics.descriptive.calibration.standards import (
    analyte_column,
    analytes_of,
    response,
    samples_of,
)
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.schemas.curves import FittedCurve, ReadBack
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, listing
from aliquot.tables.table import Table


class Reader:
    def __init__(self, curve: FittedCurve) -> None:
        self.curve, self._bands = curve, Bands(curve)
        fitted = (each for each in curve.standards if each.is_fitted)
        self._usual_share = float(np.mean([1 / len(each.signals) for each in fitted]))

    def read(self, sample: str, signals: Sequence[float], rows: Sequence[int] = ()) -> ReadBack:
        """`signals` are replicates. More than the standards had do not narrow the interval."""
        curve, bands, known = self.curve, self._bands, [each for each in signals if isfinite(each)]
        signal = sum(known) / len(known) if known else None
        found = ReadBack(sample=sample, analyte=curve.analyte, rows=list(rows), signal=signal)
        if signal is None or not curve.responds:
            found.remark = "No signal" if signal is None else "The curve shows no response"
            return found
        c = bands.concentration(signal)
        found.remark = self._remark(c)
        if not curve.lowest * (1 - 1e-9) <= c <= curve.highest * (1 + 1e-9):
            found.extrapolated = c if isfinite(c) else None
            return found
        fewer = max(1 / len(known) - self._usual_share, 0) * (curve.replicate_sd or 0) ** 2
        margin = bands.two_sided * np.sqrt(bands.sample_sd(c)[0] ** 2 + fewer)
        low, high = sorted(bands.concentration(signal + each) for each in (-margin, margin))
        found.concentration, found.low = c, max(low, 0.0)
        found.high = high if isfinite(high) else None
        return found

    def _remark(self, c: float) -> str:
        curve, remarks = self.curve, []
        if c > curve.highest * (1 + 1e-9):
            return f"Above the calibrated range (to {curve.highest:g})"
        if curve.decision_limit and c < curve.decision_limit:
            remarks.append("not detected")
        elif curve.decision_limit and c < (curve.quantification_limit or np.inf):
            remarks.append("detected, but too uncertain to quantify")
        if c < curve.lowest * (1 - 1e-9):
            remarks.append(f"below the calibrated range (from {curve.lowest:g})")
        return "; ".join(remarks).capitalize()


def read_signals(
    curves: list[FittedCurve], signals: Sequence[float], analyte: str | None = None
) -> list[ReadBack]:
    """Each is one measurement of a sample, on the curve's own scale. By default on every curve."""
    if not (chosen := [each for each in curves if analyte in (None, each.analyte)]):
        known = listing(each.analyte or "one without a name" for each in curves)
        raise InputError(f"There is no curve for “{analyte}”, only for {known}.", "analyte")
    return [
        reader.read(f"Signal {number}", [signal])
        for reader in map(Reader, chosen)
        for number, signal in enumerate(signals, 1)
    ]


def read_rows(
    curves: list[FittedCurve], table: Table, study: Study, new: Table, rows: list[int] | None = None
) -> list[ReadBack]:
    """Rows of `new`, processed as the standards in `table` were. A sample that names no analyte
    is read on every curve."""
    names, is_own = study.data.feature_names, new is table
    if missing := [name for name in names if name not in new.feature_names]:
        raise InputError(f"The new samples lack features of the curve: {listing(missing)}.")
    request = AnalysisRequest(method="pca", rows=rows, features=names)
    if is_own:
        request.group_replicates = study.request.group_replicates
    data = prepare(new, request)
    column_of = {name: column for column, name in enumerate(data.feature_names)}
    given = data.X[:, [column_of[name] for name in names]]
    raw = replace(study.data.signals, values=given, rows=data.first_rows)
    values = Recipe(study.request.preprocessing, study.data.signals).transform(raw).values
    analytes = analytes_of(new, analyte_column(table, study.request), data)
    samples: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, key in enumerate(zip(samples_of(data)[1], analytes, strict=True)):
        samples[key].append(index)
    readers, found = [Reader(curve) for curve in curves], []
    for (sample, analyte), members in samples.items():
        own = data.first_rows[members].tolist()
        suited = [each for each in readers if analyte in ("", each.curve.analyte)]
        found += [
            each.read(sample, response(values[members], each.curve.origin).tolist(), own)
            for each in suited
        ]
        if not suited:
            remark = "This analyte has no standards"
            found.append(
                ReadBack(sample=sample, analyte=analyte, rows=own, signal=None, remark=remark)
            )
    return found


def require_curves(result: AnalysisResult) -> list[FittedCurve]:
    if result.kind != "curve":
        raise InputError("Only a calibration curve reads signals back.")
    return result.curves
