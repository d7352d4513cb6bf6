"""What diagnostics return. A list with an entry per row follows `training_predictions`."""

from typing import Literal

from aliquot.chemometrics.schemas.result import ScorePlot
from aliquot.schema import Schema


class Loadings(Schema):
    kind: Literal["pca", "lda", "pls"]
    axes: list[str]
    """Those of the score plot."""
    values: list[list[float]]
    """A list per axis, in the order of `model.features`, for the scaled features."""


class Limits(Schema):
    t2: float
    q: float | None
    """Null where the components leave no residual."""


class FlaggedRow(Schema):
    index: int
    """In `training_predictions`."""
    row: int
    """In the table; for averaged replicates, the first."""
    sample: str
    t2: float
    q: float
    excess: float
    """The larger of T² and Q, each over its 95% limit."""
    statistic: Literal["t2", "q"]
    """The one that gives `excess`."""
    is_outlier: bool
    """Past `outlier_limits`, or it has a wild value."""
    has_wild_value: bool = False
    """Its value of `feature` lies very far from all others."""
    feature: str
    """That of the wild value, or else the one that adds most to T² and Q, each over its limit."""


class Outliers(Schema):
    kind: Literal["pca", "pls"]
    """The model's latent variables, or principal components of the features that reach it."""
    n_components: int
    within_classes: bool
    """For a classifier: each row is measured from its own class's mean, and in units of that
    class's spread. The limits hold for every class."""
    t2: list[float]
    q: list[float]
    limits: Limits
    """Each holds 95% of ordinary rows."""
    outlier_limits: Limits
    """Each holds all rows of an ordinary table of this size, 95 times in 100."""
    flagged: list[FlaggedRow]
    """The rows past `limits` or with a wild value: outliers first, then by `excess`."""


class Contributions(Schema):
    format_version: Literal[1] = 1
    index: int
    """In `training_predictions`."""
    sample: str
    t2: list[float]
    """In the order of `model.features`. They sum to the row's T²; some may be negative."""
    q: list[float]
    """The squared residuals, which sum to its Q."""


class RocCurve(Schema):
    """One class against the rest, as the threshold on its score falls."""

    label: str
    auc: float
    false_positive_rate: list[float]
    true_positive_rate: list[float]


class Roc(Schema):
    source: Literal["cross_validation", "holdout"]
    unit: Literal["row", "sample"]
    curves: list[RocCurve]


class AcceptanceRates(Schema):
    """Of one class's own verdicts, whichever other class also accepts a row."""

    sensitivity: float | None
    """The share of its own rows that it accepts."""
    specificity: float | None
    """The share of all other rows that it rejects."""


class ClassDistances(Schema):
    """The class accepts a row whose two entries add up to 1 at most. Null: it has no model."""

    label: str
    score: list[float | None]
    """Nh h / h0, over the critical value."""
    residual: list[float | None]
    """Nq q / q0, over the critical value."""


class ClassAcceptance(ClassDistances):
    n_components: int
    score_freedom: int
    """Nh."""
    residual_freedom: int
    """Nq."""
    training: AcceptanceRates
    cross_validation: AcceptanceRates | None
    holdout: AcceptanceRates | None


class Unlabelled(Schema):
    """Selected rows with an empty label, on the axes of a model that could not learn from them."""

    rows: list[list[int]] = []
    """The table rows of each point: several for an average of replicates."""
    samples: list[str] = []
    coordinates: list[list[float]] = []
    """A list per axis."""
    refusal: str | None = None
    """Why they cannot be placed, such as a value that a step of the recipe does not take."""


class Diagnostics(Schema):
    format_version: Literal[1] = 1
    loadings: Loadings | None
    outliers: Outliers | None
    roc: list[Roc]
    """Only from predictions for held-out rows."""
    acceptance: list[ClassAcceptance] | None
    """SIMCA only. The distances are those of the training rows from the final model."""
    unlabelled: Unlabelled | None = None


class OutOfFold(Schema):
    """Each tested row of the first repeat, as placed by a model that never saw it."""

    format_version: Literal[1] = 1
    indices: list[int]
    """In `training_predictions`. Every other list with an entry per row follows this one."""
    n_folds: int
    merged_folds: bool
    """The analysis has too many folds to fit again, so neighbouring ones were left out together."""
    scores: ScorePlot
    acceptance: list[ClassDistances] | None
