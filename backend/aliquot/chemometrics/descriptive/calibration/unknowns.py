"""Reading signals back as concentrations: typed ones, and rows of a table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isfinite

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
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


def usual_share(curve: FittedCurve) -> float:
    """The mean of one over the standards' numbers of replicates."""
    return float(np.mean([1 / len(each.signals) for each in curve.standards if each.is_fitted]))


class Reader:
    def __init__(self, curve: FittedCurve, share: float | None = None) -> None:
        self.curve, self._bands = curve, Bands(curve)
        self._usual_share = share or usual_share(curve)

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
    """Rows of `new`, processed as the standards in `table` were."""
    standards = study.data.signals

    def process(values: Floats, numbers: Indices) -> Floats:
        raw = replace(standards, values=values, rows=numbers)
        return Recipe(study.request.preprocessing, standards).transform(raw).values

    chosen = AnalysisRequest(method="", rows=rows)
    if new is table:
        chosen.group_replicates = study.request.group_replicates
    readers, column = [Reader(curve) for curve in curves], analyte_column(table, study.request)
    return read_table(readers, new, standards.names, process, column, chosen)


def read_table(
    readers: list[Reader],
    new: Table,
    names: list[str],
    process: Callable[[Floats, Indices], Floats],
    analytes_in: str | None,
    chosen: AnalysisRequest | None = None,
) -> list[ReadBack]:
    """A sample that names no analyte is read on every curve."""
    if missing := [name for name in names if name not in new.feature_names]:
        raise InputError(f"The new samples lack features of the curve: {listing(missing)}.")
    request = chosen or AnalysisRequest(method="")
    data = prepare(new, request.model_copy(update={"features": names}))
    column_of = {name: column for column, name in enumerate(data.feature_names)}
    values = process(data.X[:, [column_of[name] for name in names]], data.first_rows)
    analytes = analytes_of(new, analytes_in, data)
    samples: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, key in enumerate(zip(samples_of(data)[1], analytes, strict=True)):
        samples[key].append(index)
    found = []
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
