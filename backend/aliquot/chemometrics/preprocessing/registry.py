"""Every step on offer, in the dialog's order."""

from typing import Annotated, get_args

from pydantic import Field

from aliquot.chemometrics.preprocessing import (
    absorbance,
    axis_range,
    baseline,
    cut_out,
    despike,
    detrend,
    drop_sparse,
    emsc,
    impute,
    kubelka_munk,
    log,
    msc,
    normalize,
    savgol,
    snv,
    unit_length,
)
from aliquot.chemometrics.preprocessing.base import Step

AnyStep = Annotated[
    axis_range.AxisRange
    | cut_out.CutOut
    | absorbance.Absorbance
    | kubelka_munk.KubelkaMunk
    | despike.Despike
    | snv.Snv
    | msc.Msc
    | emsc.Emsc
    | savgol.SavitzkyGolay
    | baseline.Baseline
    | detrend.Detrend
    | normalize.Normalize
    | unit_length.UnitLength
    | log.Log
    | drop_sparse.DropSparse
    | impute.Impute,
    Field(discriminator="step"),
]

STEPS: tuple[type[Step], ...] = get_args(get_args(AnyStep)[0])
