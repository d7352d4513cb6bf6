"""Calibration curves, and the figures of merit of a regression on many features."""

from typing import Literal

from aliquot.schema import Schema


class Standard(Schema):
    """The rows of one sample at one concentration. They count once, by their mean."""

    sample: str
    rows: list[int]
    concentration: float
    signals: list[float]
    """Of each row."""
    signal: float
    is_fitted: bool
    """A line is fitted without its blanks."""
    residual: float


class Limit(Schema):
    key: str
    name: str
    definition: str
    concentration: float


class ReadBack(Schema):
    """A signal as a concentration. Where the curve cannot give a figure, it is null."""

    sample: str
    analyte: str | None
    rows: list[int]
    signal: float | None
    concentration: float | None = None
    """Null outside the calibrated range; `extrapolated` then holds what the curve would say."""
    extrapolated: float | None = None
    low: float | None = None
    high: float | None = None
    """The interval, at the level 1 - alpha."""
    remark: str = ""


class FittedCurve(Schema):
    analyte: str | None
    model: Literal["linear", "logistic4"]
    signal_name: str
    origin: list[float] | None
    """For a total response: the blank's value of each feature."""
    alpha: float
    equation: str
    parameters: list[float]
    """Intercept and slope; or those of A + (B - A) / (1 + exp((xmid - ln c) / scal))."""
    covariance_root: list[list[float]]
    """Times its transpose, the covariance of `parameters`."""
    slope: float | None = None
    intercept: float | None = None
    midpoint: float | None = None
    """The concentration halfway between the asymptotes."""
    lower_asymptote: float | None = None
    """The signal at zero concentration."""
    upper_asymptote: float | None = None
    hill_slope: float | None = None
    r2: float
    residual_sd: float
    """Of the standards about the curve. Limits and intervals rest on it."""
    degrees_of_freedom: int
    residual_sum_of_squares: float
    """Over every fitted row, replicates included."""
    replicate_sd: float | None
    """Pooled within the standards."""
    n_standards: int
    """Those that are fitted."""
    n_blanks: int
    blank_mean: float | None
    blank_sd: float | None
    lowest: float
    highest: float
    """The calibrated range, without the blanks."""
    responds: bool
    """If the signal does not clearly follow the concentration, there are no limits or readings."""
    critical_signal: float | None = None
    decision_limit: float | None = None
    detection_limit: float | None = None
    quantification_limit: float | None = None
    limits: list[Limit] = []
    """These three and others, each under the name of its definition."""
    standards: list[Standard]


class Level(Schema):
    reference: float
    n: int
    """Samples, not replicates."""
    mean: float
    sd: float | None
    recovery: float | None
    """The mean over the reference; null for blanks."""
    rsd: float | None


class Recovery(Schema):
    """Held-out predictions against the reference, with the replicates of a sample averaged."""

    source: Literal["cross_validation", "holdout"]
    n: int
    slope: float
    intercept: float
    slope_margin: float
    intercept_margin: float
    """Half the width of the 95% interval."""
    levels: list[Level]
    """Empty unless the reference values recur."""
    n_blanks: int
    detection_limit: float | None
    """3.3 SD of the blanks' held-out predictions, over the slope."""
    summary: str
