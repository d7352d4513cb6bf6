"""What predicting new samples returns. Rows are 0-based and index the new table."""

from typing import Literal

from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.result import Evaluation, Interval, Notice, ScoreKind
from aliquot.schema import Schema

UNLIKE = "unlike the training samples"

Reason = Literal["new_pattern", "extreme", "no_neighbour", "incomplete", "unusable"]

REASONS: dict[Reason, str] = {
    "new_pattern": "has a pattern that they lack",
    "extreme": "lies beyond their range",
    "no_neighbour": "is far from every one of them",
    "incomplete": "lacks too many values",
    "unusable": "cannot be preprocessed",
}


class NewPrediction(Schema):
    row: int | None
    """Null for an average of replicates, or a sample's verdict; `rows` lists them."""
    rows: list[int] | None
    sample: str
    true: str | float | None
    """The label in the file, if it has one."""
    predicted: str | float | None
    """What the model answers, to be trusted only if `in_domain`. Null for PCA, where no SIMCA
    class accepts it, and where the reason is `unusable`."""
    scores: list[float | None] | None
    """One per class, the highest winning."""
    accepted: list[str] | None
    """SIMCA: every class that accepts it."""
    expected_error: float | None
    """For a quantity: the RMSE on held-out samples. It holds only inside the domain."""
    interval: Interval | None
    """Around `predicted`, as wide as 95% of those held-out errors."""
    in_domain: bool
    distance: float | None
    """From the training samples. About 95% of ordinary new samples stay within 1."""
    reason: Reason | None
    """Why it lies outside the domain."""
    n_filled: int
    """Missing values that were filled in from the training rows."""
    coordinates: list[float] | None
    """On the axes of the analysis's score plot."""


class ExternalTest(Evaluation):
    """On every labelled row that is no copy of a training row, inside the domain or not."""

    unknown_classes: list[str]
    """They follow the model's classes in the confusion matrix, and count as wrong."""
    training_names: list[str]
    """The samples that share their name with a training sample."""


class PredictionResult(Schema):
    format_version: Literal[1] = 1
    task: Task
    summary: str
    label_column: str | None
    classes: list[str] | None
    score_kind: ScoreKind | None
    rows: list[NewPrediction]
    samples: list[NewPrediction]
    """Both in the order of the file."""
    n_filled: int
    n_calibration_samples: int
    """The held-out training samples that set the limit of the domain."""
    n_training_rows: int
    """The labelled rows that are copies of training rows. The external test leaves them out."""
    external_test: ExternalTest | None
    notices: list[Notice]
