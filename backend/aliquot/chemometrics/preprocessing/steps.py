"""The steps of a preprocessing recipe. Their titles and descriptions reach the dialog."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.schema import Schema


class AxisRange(Schema, title="Axis range"):
    """Keep only a stretch of the spectral axis."""

    step: Literal["axis_range"]
    min: float | None = Field(None, title="From")
    max: float | None = Field(None, title="To")


class Snv(Schema, title="SNV"):
    """Standard normal variate: centre and scale each spectrum, against scatter."""

    step: Literal["snv"]


class Msc(Schema, title="MSC"):
    """Multiplicative scatter correction towards the mean training spectrum."""

    step: Literal["msc"]


class SavitzkyGolay(Schema, title="Savitzky-Golay"):
    """Smooth each spectrum, or take its first or second derivative."""

    step: Literal["savgol"]
    window_length: int = Field(11, ge=3, le=999, title="Window (points)")
    polyorder: int = Field(2, ge=0, le=6, title="Polynomial order")
    deriv: int = Field(0, ge=0, le=2, title="Derivative")


class Baseline(Schema, title="Baseline correction"):
    """Subtract a baseline fitted to each spectrum."""

    step: Literal["baseline"]
    method: Literal["als", "arpls", "polynomial"] = Field("als", title="Baseline")
    lam: float = Field(1e5, ge=1e-2, le=1e10, title="Stiffness (als, arpls)")
    order: int = Field(2, ge=0, le=6, title="Order (polynomial)")


class Normalize(Schema, title="Row normalisation"):
    """Even out dilution: divide by the row's sum, or by its median quotient (PQN)."""

    step: Literal["normalize"]
    method: Literal["sum", "pqn"] = Field("sum", title="Divide by")


class Log(Schema, title="Logarithm"):
    """Base-10 logarithm of each value plus an offset."""

    step: Literal["log"]
    offset: float = Field(0, title="Offset")


class Impute(Schema, title="Fill missing values"):
    """Fill each gap from the training rows of its feature."""

    step: Literal["impute"]
    strategy: Literal["median", "mean", "half_minimum", "knn"] = Field("median", title="Fill with")


Step = Annotated[
    AxisRange | Snv | Msc | SavitzkyGolay | Baseline | Normalize | Log | Impute,
    Field(discriminator="step"),
]
