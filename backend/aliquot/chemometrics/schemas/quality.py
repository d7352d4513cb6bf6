"""Quality control by pooled QC injections and blanks: what is asked, and what it did."""

from typing import Literal

from pydantic import Field

from aliquot.schema import Schema


class QualityControl(Schema):
    """It learns from QC and blank rows alone, so it runs once, before averaging and the folds."""

    correct_drift: bool = False
    order_column: str | None = None
    """The injection order, for the drift. By default a column that is named like it."""
    batch_column: str | Literal[False] | None = None
    """Each batch has a drift of its own. By default a column named like it; false for none."""
    max_rsd: float | None = Field(None, gt=0, le=10)
    """Of a feature in the QCs, after any drift correction: 0.3 is 30%."""
    max_missing: float | None = Field(None, ge=0, lt=1)
    """The share of the QCs in which a feature may be missing."""
    min_blank_ratio: float | None = Field(None, gt=0, le=1e9)
    """Of a feature's median in the QCs to its mean in the blanks."""


class FeatureQuality(Schema):
    name: str
    raw_rsd: float | None
    rsd: float | None
    """After any drift correction, each QC having been corrected from the other QCs."""
    missing: float
    blank_ratio: float | None
    """Null without the blank filter, or where no blank has the feature."""
    removed_by: Literal["missing", "blank", "rsd"] | None
    """The first filter that it fails."""


class QualityReport(Schema):
    summary: str
    control_rows: list[int]
    blank_rows: list[int]
    features: list[FeatureQuality]
