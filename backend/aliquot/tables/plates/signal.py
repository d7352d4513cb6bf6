"""The formula. With B the background and each term taken over its replicate wells:

I = sample - B(sample),  I0 = blank - B(blank), or I at time zero,  signal = f(I, I0)
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aliquot.tables.cells.notation import MAX_MAGNITUDE
from aliquot.tables.limits import check_cells
from aliquot.tables.plate_schemas import PlateOptions, Signal
from aliquot.tables.plates.design import Design, Wells
from aliquot.tables.plates.readings import Floats


@dataclass(frozen=True)
class Formula:
    apply: Callable[[Floats, Floats], Floats]
    written: str
    """With places for I and I0."""
    divides: bool = True


FORMULAS: dict[Signal, Formula] = {
    "raw": Formula(lambda i, i0: i, "{i}", divides=False),
    "difference": Formula(lambda i, i0: i - i0, "{i} \u2212 {i0}", divides=False),
    "ratio": Formula(lambda i, i0: i / i0, "{i} / {i0}"),
    "relative": Formula(lambda i, i0: (i - i0) / i0, "({i} \u2212 {i0}) / {i0}"),
    "absorbance": Formula(lambda i, i0: -np.log10(i / i0), "\u2212log10({i} / {i0})"),
}


@dataclass(frozen=True, eq=False)
class Signals:
    """Of one read of one plate. All broadcast to (rows, sensors, times)."""

    sample: Floats
    background: Floats
    reference: Floats
    reference_background: Floats
    values: Floats


def _centre(readings: Floats, wells: Wells, use_mean: bool) -> Floats:
    """Over the replicate wells that have a reading."""
    check_cells(wells.size * readings.shape[1])
    picked = readings[wells]
    if wells.shape[-1] == 1:
        return picked[..., 0, :]
    n = np.isfinite(picked).sum(axis=-2, keepdims=True)
    if use_mean:
        means: Floats = np.nansum(picked, axis=-2) / n[..., 0, :]
        return means
    ordered = np.sort(picked, axis=-2)  # NaN last.
    low, high = (np.take_along_axis(ordered, at, axis=-2) for at in ((n - 1) // 2, n // 2))
    medians: Floats = ((low + high) / 2)[..., 0, :]
    return medians


def compute(readings: Floats, design: Design, options: PlateOptions) -> Signals:
    """`readings` has the shape (wells, times). What cannot be computed is missing."""
    readings = np.vstack([readings, np.full(readings.shape[1], np.nan)])  # For NO_WELL.
    use_mean, zero = options.combine == "mean", np.zeros((1, 1, 1))
    with np.errstate(all="ignore"):
        sample = _centre(readings, design.wells, use_mean)
        background = reference = behind = zero
        if options.background:
            background = _centre(readings, design.backgrounds, use_mean)[:, None]
        if options.reference == "time_zero":
            reference, behind = sample[..., :1], background[..., :1]
        elif options.signal != "raw":
            reference = _centre(readings, design.blanks, use_mean)[None]
            if options.background:
                behind = _centre(readings, design.blank_backgrounds, use_mean)[None, None]
        values = FORMULAS[options.signal].apply(sample - background, reference - behind)
    values = np.where(np.abs(values) <= MAX_MAGNITUDE, values + 0.0, np.nan)
    return Signals(sample, background, reference, behind, values)
