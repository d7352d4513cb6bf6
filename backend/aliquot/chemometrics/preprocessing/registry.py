"""Every step on offer, in the dialog's order."""

from typing import Annotated, get_args

from pydantic import Field

from aliquot.chemometrics.preprocessing import (
    axis_range,
    baseline,
    detrend,
    impute,
    log,
    msc,
    normalize,
    savgol,
    snv,
)
from aliquot.chemometrics.preprocessing.base import Step

AnyStep = Annotated[
    axis_range.AxisRange
    | snv.Snv
    | msc.Msc
    | savgol.SavitzkyGolay
    | baseline.Baseline
    | detrend.Detrend
    | normalize.Normalize
    | log.Log
    | impute.Impute,
    Field(discriminator="step"),
]

STEPS: tuple[type[Step], ...] = get_args(get_args(AnyStep)[0])
