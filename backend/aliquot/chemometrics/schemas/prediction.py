"""What predicting new samples returns. Rows are 0-based and index the new table."""

import json
from typing import Literal

from aliquot.chemometrics.schemas.advice import SampleAdvice
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.packing import pack, unpack
from aliquot.chemometrics.schemas.records import Evaluation, Interval, Vote
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.result import ScoreKind
from aliquot.schema import Schema

UNLIKE = "unlike the training samples"

Reason = Literal[
    "new_pattern", "extreme", "no_neighbour", "far_from_classes", "incomplete", "unusable"
]

REASONS: dict[Reason, str] = {
    "new_pattern": "has a pattern that they lack",
    "extreme": "lies beyond their range",
    "no_neighbour": "is far from every one of them",
    "far_from_classes": "is far from every class",
    "incomplete": "lacks too many values",
    "unusable": "cannot be preprocessed",
}

Untested = Literal["training_row", "no_label", "unusable"]

UNTESTED: dict[Untested, str] = {
    "training_row": "is a copy of a training row",
    "no_label": "has no label to score",
    "unusable": "is empty, broken or a stray replicate",
}


class Answer(Schema):
    predicted: str | float | None
    """Null for PCA, where no SIMCA class accepts it, where the reason is `unusable`, and where it
    is withheld."""
    scores: list[float | None] | None
    """One per class, the highest winning."""
    accepted: list[str] | None
    """SIMCA: every class that accepts it."""
    votes: list[Vote] | None = None
    """How many of a sample's replicates got each class, the verdict first."""
    interval: Interval | None
    """Around `predicted`, as wide as 95% of the errors on held-out samples."""


class NewPrediction(Answer):
    row: int | None
    """Null for an average of replicates, or a sample's verdict; `rows` lists them."""
    rows: list[int] | None
    left_out: list[int] = []
    """Those of `rows` that had no say, being empty, broken, or a minority far outside."""
    sample: str
    analyte: str | None = None
    remark: str | None = None
    """Both of a calibration curve, which gives an entry for each sample and analyte."""
    file: str | None = None
    """Where it comes from, if several files were sent."""
    true: str | float | None
    """The label in the file, if it has one."""
    untested: Untested | None = None
    """Why the external test leaves it out."""
    extrapolated: Answer | None = None
    """What the model would have said, where that is withheld: past a distance of 2, or for
    `incomplete`. The answer's own fields are then null."""
    expected_error: float | None
    """For a quantity: the RMSE on held-out samples. It holds only inside the domain."""
    in_domain: bool
    distance: float | None
    """From the training samples. About 95% of ordinary new samples stay within 1."""
    reason: Reason | None
    """Why it lies outside the domain."""
    n_filled: int
    """Missing values that were filled in from the training rows."""
    coordinates: list[float] | None
    """On the axes of the analysis's score plot."""

    @property
    def table_rows(self) -> list[int]:
        return self.rows or [self.row or 0]


class ExternalTest(Evaluation):
    """On every row that is not `untested`. Where an answer is withheld, `extrapolated` counts."""

    unknown_classes: list[str]
    """They follow the model's classes in the confusion matrix, and count as wrong."""
    training_names: list[str]
    """The samples that share their name with a training sample."""


class PredictionResult(Schema):
    format_version: Literal[2] = 2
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
    only_selected_features: bool = False
    """The file lacks features that selection dropped, so the domain is that of the others."""
    n_training_rows: int
    """The labelled rows that are copies of training rows. The external test leaves them out."""
    external_test: ExternalTest | None
    notices: list[Notice]
    advice: list[SampleAdvice] = []
    """For each of `samples`, if a released model predicted them."""


CURRENT_START = b'{"format_version":2,'


def current_prediction(stored: bytes) -> bytes:
    """As it would be stored today. Format 1 only lacks the fields with defaults."""
    if not stored.startswith(b'{"format_version":1,'):
        return stored
    return pack(PredictionResult.model_validate(json.loads(stored) | {"format_version": 2}))


def load_prediction(stored: bytes) -> PredictionResult:
    return unpack(current_prediction(stored), PredictionResult.model_validate_json)
