"""What a user can ask of an analysis."""

from math import isfinite
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictFloat, StrictInt, StrictStr

from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.scaling import Scaling as Scaling
from aliquot.chemometrics.schemas.quality import QualityControl
from aliquot.chemometrics.schemas.search import MAX_STEPS as MAX_STEPS
from aliquot.chemometrics.schemas.search import Search
from aliquot.schema import LongDict, LongList, Schema
from aliquot.tables.options import Grouping

MAX_PERMUTATIONS = 9_999
MAX_REPEATS = 100
MAX_CANDIDATES = 200
MAX_INTERVALS = 100

Task = Literal["classification", "regression", "exploration"]
CvMethod = Literal[
    "group", "stratified", "kfold", "stratified_group", "leave_one_out", "time_series", "none"
]
Unit = Literal["feature", "sensor", "interval"]
"""What selection keeps or drops as one."""
ParamValue = StrictInt | StrictFloat | StrictStr
Params = dict[str, ParamValue | None]


class FeatureSelection(Schema):
    method: str = "anova"
    """A name from `GET /api/catalog`."""
    k: StrictInt | Annotated[list[StrictInt], Field(max_length=MAX_CANDIDATES)] | None = None
    """How many features, sensors or intervals to keep. A list is a grid; omitted, k is tuned."""
    scope: Literal["inside_folds", "all_rows"] = "inside_folds"
    """`all_rows` selects once before cross-validation, and the result is marked optimistic."""
    by_sensor: bool = False
    """Keep or drop a sensor's channels and times together. `k` then counts sensors."""
    n_intervals: int | None = Field(None, ge=2, le=MAX_INTERVALS)
    """For `intervals`: how many to cut the axis into. By default 20, or one per ten points."""


class FeatureCurve(Schema):
    """How the curve selects: by default as `feature_selection`, or else stepwise and by sensor."""

    method: str | None = None
    by_sensor: bool | None = None

    def selection(self, base: FeatureSelection | None) -> FeatureSelection:
        return (base or FeatureSelection()).model_copy(update=self.model_dump(exclude_none=True))


class Holdout(Schema):
    """A test set that cross-validation and tuning never see: a fraction, or a column's values."""

    fraction: float | None = Field(None, gt=0, lt=1)
    """The share of whole samples to set aside."""
    column: str | None = None
    values: LongList[str] = []
    samples: LongList[str] = []
    """The samples that `fraction` drew. Send them again to keep the same test set."""
    rows: LongList[int] = []
    """Likewise single rows, where a sample lies in several groups."""


class Exclusion(Schema):
    row: int
    reason: str = Field("", max_length=500)
    after_fit: bool = False
    """It was picked from the results of a fitted model."""


class Picked(Schema):
    """What a search chose for a candidate, as against what the search was told to use."""

    method: str | None = None
    params: LongDict[ParamValue | None] = {}
    scaling: Scaling | None = None
    steps: list[str] = Field([], max_length=MAX_STEPS * 2)
    """By name, so that a step stays picked when its settings are changed."""
    own_steps: list[AnyStep] = Field([], max_length=MAX_STEPS)
    """Those of the search's request. They were not picked, even if `steps` has their name."""


def _is_plain(value: object, depth: int = 8) -> bool:
    if isinstance(value, dict | list):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and all(_is_plain(each, depth - 1) for each in items)
    if isinstance(value, str):
        return not any("\ud800" <= each <= "\udfff" for each in value)
    return isfinite(value) if isinstance(value, float) else isinstance(value, int | None)


def _storable(fields: dict[str, Any]) -> dict[str, Any]:
    """One report at most, where `JsonValue` would give one for each wrong item."""
    if not _is_plain(fields):
        raise ValueError("It should hold fields of a request.")
    return fields


class AnalysisRequest(Schema):
    """Only `method` and `label_column` are needed. `analyses/check` fills in the rest."""

    method: str = Field(examples=["lda"])
    """A name from `GET /api/catalog`."""
    label_column: str | None = None
    """What to predict. It is never also a feature. An unsupervised method only colours by it."""
    rows: LongList[int] | None = None
    """0-based rows of the table; all by default."""
    exclusions: LongList[Exclusion] = []
    """Rows left out on purpose, each with a reason for the report."""
    include_quality_controls: bool = False
    """Train on and score the rows whose label or sample type says QC. PCA always plots them."""
    include_unlabelled: bool = True
    """PCA keeps the rows whose label is empty. Other methods leave them out."""
    group_replicates: bool | Literal["undecided"] | Grouping | None = None
    """Replicates that the table does not declare. By default those that the measurements confirm;
    true adds doubtful ones; false keeps the table's samples. Resolved, it is the rule, false, or
    `undecided`: the table's samples, with a question open."""
    features: LongList[str] | None = None
    """Feature columns to use; all by default."""
    analyte_column: str | None = None
    """Calibration curves only: each value gets a curve. By default a column named like it."""
    quality_control: QualityControl | None = None
    """Drift correction and filters, from the QC injections and the blanks."""
    average_replicates: bool = False
    preprocessing: list[AnyStep] = Field([], max_length=MAX_STEPS)
    """Applied in order, before scaling."""
    scaling: Scaling | None = None
    """By default `center` for spectra, otherwise `autoscale`."""
    feature_selection: FeatureSelection | None = None
    params: LongDict[ParamValue | LongList[ParamValue] | None] = {}
    """scikit-learn's names. A value fixes one, a list is a grid for nested CV, null the default."""
    search: Search | None = None
    """`auto` only: narrows or widens what it tries."""
    picked_from: int | None = Field(None, ge=1)
    """How many candidates a search picked this model from. The result is marked optimistic."""
    picked: Picked | None = None
    """The mark lasts while the request holds any of this. By default all of it was picked."""
    cv_method: CvMethod | None = None
    cv_folds: int | None = None
    cv_repeats: int = Field(1, ge=1, le=MAX_REPEATS)
    group_column: str | None = None
    """Rows that share its value stay in one fold: a plate, day or batch. By default the sample."""
    order_column: str | None = None
    """Walk-forward only: the date or number that orders the rows. By default their table order."""
    window: int | None = Field(None, ge=1)
    """Walk-forward only: train on this many latest time points. By default on all earlier ones."""
    gap: int = Field(0, ge=0)
    """Walk-forward only: time points skipped between training and test."""
    holdout: Holdout | None = None
    random_state: int = Field(42, ge=0, lt=2**31)
    n_permutations: int = Field(0, ge=0, le=MAX_PERMUTATIONS)
    permutations_suggested: bool = False
    """Nobody chose `n_permutations`, so the dialog suggests it anew for a changed copy."""
    leakage_check: bool = False
    """Also run the common shortcuts, to show how much each would flatter this model."""
    feature_curve: bool | FeatureCurve = False
    """Also cross-validate with the best 1, 2, 3, 5 ... features, selected inside each fold.
    True selects them as `feature_selection` does, or else by ANOVA."""
    unused: Annotated[dict[str, Any], AfterValidator(_storable)] = {}
    """Ignored. Fields that were chosen and do not apply, such as a hold-out set for PCA. The
    dialog restores them in a changed copy."""

    @property
    def keeps_pick(self) -> bool:
        """Whether anything is left of what a search picked. Ask before defaults are filled in."""
        if self.picked is not None:
            return bool(self.picked_parts)
        has_steps = not all(step.fills_gaps for step in self.preprocessing)
        return has_steps or self.scaling is not None or self.method != "auto"

    @property
    def picked_parts(self) -> list[str]:
        """What is left of `picked`, in words."""
        picked, steps = self.picked or Picked(), self.preprocessing
        are_left = {
            "the method": self.method == picked.method,
            "a parameter": any(
                x is not None and self.params.get(n) in (x, [x]) for n, x in picked.params.items()
            ),
            "the scaling": self.scaling is not None and self.scaling == picked.scaling,
            "a preprocessing step": any(
                step.step in picked.steps and step not in picked.own_steps for step in steps
            ),
        }
        return [part for part, is_left in are_left.items() if is_left]

    @property
    def curve_selection(self) -> FeatureSelection | None:
        if isinstance(self.feature_curve, FeatureCurve):
            return self.feature_curve.selection(self.feature_selection)
        return (self.feature_selection or FeatureSelection()) if self.feature_curve else None
