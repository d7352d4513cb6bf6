"""How a model did on rows that it was tested on. Rows are 0-based and index the table revision."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from aliquot.chemometrics.schemas.request import CvMethod, Params
from aliquot.chemometrics.schemas.rows import Prediction as Prediction
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.schemas.rows import Vote as Vote
from aliquot.schema import Schema


class Interval(Schema):
    """A 95% interval that counts samples, not rows."""

    low: float
    high: float


class ClassFigures(Schema):
    name: str
    n: int
    sensitivity: float | None
    specificity: float | None
    precision: float | None


class Scored(Schema):
    """Holds each metric of the catalog by its name. One that an older result lacks is null."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, float | None] = Field(init=False)


class ClassMetrics(Scored):
    task: Literal["classification"] = "classification"
    n: int
    n_correct: float
    """With repeats, the mean over repeats."""
    accuracy: float
    balanced_accuracy: float | None = None
    f1_macro: float | None = None
    mcc: float | None = None
    kappa: float | None = None
    roc_auc: float | None = None
    q2: float | None = None
    """Of the 0/1 responses of PLS-DA and OPLS-DA, over cross-validated rows."""
    confusion_matrix: list[list[int]]
    """True class by predicted class, in the order of `classes`. With repeats, their sum."""
    unassigned: list[int]
    """Per true class, how many no class accepted (SIMCA). They count as wrong."""
    per_class: list[ClassFigures]


class QuantityMetrics(Scored):
    task: Literal["regression"] = "regression"
    n: int
    rmse: float
    mae: float | None = None
    bias: float | None = None
    """Predicted minus reference."""
    r2: float | None = None
    """1 - squared error / total sum of squares."""
    q2: float | None = None
    """`r2` by its name for held-out predictions; null for training."""
    rpd: float | None = None


Metrics = Annotated[ClassMetrics | QuantityMetrics, Field(discriminator="task")]


def describe_votes(votes: list[Vote] | None) -> str | None:
    return "; ".join(f"{each.n} for {each.label or 'no class'}" for each in votes or ()) or None


class Fold(Schema):
    repeat: int
    n_train: int
    test_rows: list[int]
    test_samples: list[str]
    metrics: dict[str, float | None]
    params: Params
    """As used in this fold, tuned ones included; `k` is the number of selected features."""


class Evaluation(Schema):
    """A model's record on rows that it never saw."""

    pooled: Metrics
    per_sample: Metrics | None
    """Null when a sample holds several labels."""
    interval: Interval | None
    """Around accuracy or RMSE: of `per_sample` where the headline counts samples, else `pooled`."""
    predictions: Predictions
    sample_predictions: Predictions
    """One verdict per sample and repeat; empty when `per_sample` is null."""


class CrossValidation(Evaluation):
    method: CvMethod
    """The scheme that ran."""
    n_folds: int
    """Per repeat."""
    n_repeats: int
    folds: list[Fold]
    fold_mean: dict[str, float | None]
    """Null for a metric that any fold cannot define."""
    fold_std: dict[str, float | None]
    verdict_unit: Literal["sample", "row"]
    baseline: float
    """The figure of `interval` for always answering the largest class, or the mean."""


class PermutedFit(Schema):
    """Of the 0/1 responses of PLS-DA and OPLS-DA, under each permutation."""

    correlation: list[float]
    """With the true labels, without its sign."""
    r2y: list[float]
    q2: list[float]
    q2_p_value: float


class PermutationTest(Schema):
    p_value: float
    n_permutations: int
    statistic: Literal["balanced_accuracy", "q2"]
    observed: float
    null: list[float]
    """The statistic under each permutation, for the histogram."""
    shuffled: str
    """How the labels were moved, in words."""
    fit: PermutedFit | None = None


SHORTCUTS = {
    "honest": "Honest",
    "row_folds": "With rows split at random",
    "group_folds": "With samples split between groups",
    "selection_on_all_rows": "With features selected on all rows",
}


class Shortcut(Schema):
    """The model validated one way. The first of a leakage check takes no shortcut."""

    name: Literal["honest", "row_folds", "group_folds", "selection_on_all_rows"]
    label: str
    description: str
    pooled: Metrics
    per_sample: Metrics | None = None
    """Null where the headline counts rows."""
