"""What a released model says of itself. Whoever may use it sees this, so it names no sample."""

from datetime import datetime

from aliquot.chemometrics.schemas.curves import FittedCurve
from aliquot.chemometrics.schemas.records import Interval, Metrics
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.transfer import TransferSummary
from aliquot.schema import Schema


class Validation(Schema):
    title: str
    """How the samples were kept unseen."""
    unit: str
    """What the figures count: sample or row."""
    metrics: Metrics
    interval: Interval | None
    """Around accuracy or RMSE."""


class ModelCard(Schema):
    method: str
    """Its name on the pages."""
    task: Task
    """A calibration curve counts as a regression."""
    label_column: str | None
    classes: list[str] | None
    headline: str
    summary: str
    methods: str
    """The paragraph for a paper."""
    reads: str
    """What it needs of new files, in a few sentences."""
    n_rows: int
    n_samples: int
    n_features: int
    validations: list[Validation]
    """Cross-validation first, then the hold-out."""
    baseline: float | None
    """Accuracy or RMSE for always answering the largest class, or the mean."""
    p_value: float | None
    beats_chance: bool | None
    """Null if that was not tested."""
    warnings: list[str]
    """Why it should not be relied on."""
    curves: list[FittedCurve]
    """Without their standards."""
    analysed_at: datetime
    data_hash: str
    versions: dict[str, str]
    transfer: TransferSummary | None = None
    """If it was carried over from another instrument, to which the other figures then belong."""
