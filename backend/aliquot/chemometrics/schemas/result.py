"""What an analysis returns. Rows are 0-based and index the table revision."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.curves import FittedCurve, ReadBack, Recovery
from aliquot.chemometrics.schemas.descriptive import Clustering, Statistics
from aliquot.chemometrics.schemas.quality import QualityReport
from aliquot.chemometrics.schemas.records import (
    CrossValidation,
    Evaluation,
    Interval,
    Metrics,
    PermutationTest,
    Shortcut,
)
from aliquot.chemometrics.schemas.request import AnalysisRequest, Params, Unit
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.schemas.search import SearchResult
from aliquot.schema import Schema

FORMAT_VERSION = 2

ScoreKind = Literal["probability", "score", "votes", "closeness"]


class FeatureFrequency(Schema):
    name: str
    frequency: float
    """The share of training folds that chose it."""
    position: float | None = None
    """On the spectral axis."""


class Choices(Schema):
    selected: list[str]
    """The features of the final model, best first."""
    frequencies: list[FeatureFrequency]
    """Every feature that some fold chose, most often first, then by its mean rank."""
    stability: float | None
    """Nogueira's index: 1 when all folds choose the same set, about 0 for random sets."""


class Selection(Choices):
    unit: Unit = "feature"
    whole: Choices | None = None
    """The same for the sensors or intervals that the features were kept in."""


class FewestFeatures(Schema):
    """The feature curve's answer."""

    unit: Unit
    """What the curve's `k` counts."""
    n_all: int
    k: int | None
    """The fewest that do as well as the best point. Null if no point clearly beats guessing."""
    selected: list[str]
    """Those that all modelled rows choose, best first. Empty if all are needed."""
    sentence: str


class CurvePoint(Schema):
    k: int
    pooled: Metrics
    interval: Interval | None = None
    """Around balanced accuracy or RMSE."""
    stability: float | None
    most_chosen: list[FeatureFrequency]


class TuningPoint(Schema):
    params: Params
    score: float | None
    """Balanced accuracy or RMSE in the final model's inner loop. Not a performance estimate."""


class Ellipse(Schema):
    """A class's 95% data ellipse on two axes follows from its mean and covariance there."""

    label: str
    mean: list[float]
    covariance: list[list[float]]
    radius: float
    """sqrt(chi2(0.95; 2)), in standard deviations."""


class ScorePlot(Schema):
    """The training rows on the model's own axes, or on principal components if it has none."""

    kind: Literal["pca", "lda", "pls"]
    axes: list[str]
    explained_variance: list[float]
    """Per axis, as a share: of the features' variance, or for LDA of that between classes."""
    coordinates: list[list[float]]
    """A list per axis, each in the order of `training_predictions`."""
    ellipses: list[Ellipse]


class SPlot(Schema):
    """For each predictive component of OPLS-DA, how each scaled feature goes with its scores."""

    covariance: list[list[float]]
    correlation: list[list[float]]


class FinalModel(Schema):
    params: Params
    n_features: int
    tuning: list[TuningPoint]
    r2x: float | None = None
    r2y: float | None = None
    features: list[str]
    """The features that reach the model, after the axis range and selection."""
    positions: list[float] | None = None
    """Of `features`, on the spectral axis."""
    axis_name: str | None = None
    axis_unit: str | None = None
    coefficients: list[list[float]] | None = None
    """Per class, or one row. With `intercept` they apply to preprocessed, unscaled values."""
    intercept: list[float] | None = None
    vip: list[float] | None = None
    importances: list[float] | None = None
    s_plot: SPlot | None = None


class Provenance(Schema):
    data_hash: str
    versions: dict[str, str]


class Findings(Schema):
    """What an unsupervised method found, in its own words and with its own figures."""

    headline: str
    summary: str
    explained_variance: list[float] | None = None
    """The share of each component."""


class _Result(Schema):
    format_version: int = FORMAT_VERSION
    request: AnalysisRequest
    headline: str
    """The main figure in a few words, for lists."""
    summary: str
    """The answer, in a few sentences."""
    n_rows: int
    n_samples: int
    n_features: int
    classes: list[str] | None
    training_predictions: Predictions
    """One per row that the final model was fitted on. `predicted` is null if it predicts none."""
    has_model: bool = True
    """If not, there are no diagnostics or predictions, and `model` only names what was used."""
    model: FinalModel
    score_plot: ScorePlot | None
    quality: QualityReport | None = None
    """Where the request asks for quality control."""
    recovery: Recovery | None = None
    """Of a regression that was validated."""
    search: SearchResult | None = None
    """Of `auto`. `cv` then scores the whole search, and `model` is its winner on all rows."""
    notices: list[Notice]
    provenance: Provenance

    @property
    def model_request(self) -> AnalysisRequest:
        """With the method, recipe and scaling of the final model, also where a search chose it."""
        if self.search is None:
            return self.request
        winner = dict(self.search.candidates[0])
        own = {name: winner[name] for name in ("method", "preprocessing", "scaling", "params")}
        return self.request.model_copy(update=own | {"search": None})


class ValidatedResult(_Result):
    """Of a method that predicts the label."""

    kind: Literal["validated"] = "validated"
    task: Literal["classification", "regression"]
    score_kind: ScoreKind | None
    training: Metrics
    cv: CrossValidation | None = None
    holdout: Evaluation | None = None
    permutation: PermutationTest | None = None
    leakage: list[Shortcut] | None = None
    feature_selection: Selection | None = None
    feature_curve: list[CurvePoint] | None = None
    fewest_features: FewestFeatures | None = None
    explained_variance: None = None


class _Unvalidated(_Result):
    """Of a method that predicts nothing. What only a validated result holds is null."""

    task: Literal["exploration"] = "exploration"
    score_kind: None = None
    training: None = None
    cv: None = None
    holdout: None = None
    permutation: None = None
    leakage: None = None
    feature_selection: None = None
    feature_curve: None = None
    fewest_features: None = None
    explained_variance: list[float] | None = None


class UnsupervisedResult(Findings, _Unvalidated):
    """Of a method that does not use the label."""

    kind: Literal["unsupervised"] = "unsupervised"
    clustering: Clustering | None = None


class StatisticsResult(_Unvalidated):
    """Of a test of each feature against the label."""

    kind: Literal["statistics"] = "statistics"
    statistics: Statistics


class CurveResult(_Unvalidated):
    """Of one signal against concentration."""

    kind: Literal["curve"] = "curve"
    curve: FittedCurve
    """The first of `curves`."""
    curves: list[FittedCurve]
    """One for each analyte."""
    unknowns: list[ReadBack]
    """The samples that have no concentration."""


AnalysisResult = Annotated[
    ValidatedResult | UnsupervisedResult | StatisticsResult | CurveResult,
    Field(discriminator="kind"),
]
