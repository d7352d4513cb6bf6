"""What the analysis dialog is told: the choices on offer, and the verdict on a request."""

from typing import Literal

from pydantic import JsonValue

from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.metrics.base import Source
from aliquot.chemometrics.schemas.request import AnalysisRequest, CvMethod, ParamValue, Task, Unit
from aliquot.errors import Problem
from aliquot.schema import Schema

Question = Literal[
    "Classes or a quantity",
    "Tell classes apart",
    "Predict a quantity",
    "Look for structure",
    "Find the features that differ",
]
"""What methods are for, in the dialog's order."""


class Setting(Schema):
    """One field of a method or a preprocessing step."""

    name: str
    label: str
    help: str = ""
    kind: Literal["integer", "number", "choice", "text"]
    choices: list[str] = []
    """The options of a choice, or the words that a numeric field also takes."""
    minimum: float | None = None
    maximum: float | None = None
    default: ParamValue | None = None
    """Null where the default depends on the table; `analyses/check` then gives it."""
    tunable: bool = False
    """Takes a list, as a grid for nested cross-validation."""


class Choice(Schema):
    name: str
    label: str
    help: str
    settings: list[Setting] = []


class MethodChoice(Choice):
    task: Task | Literal["either"]
    """`exploration` if it predicts nothing: it takes no validation, and is never compared."""
    question: Question
    label_help: str
    needs_label: bool
    group_help: str | None
    """Given where it takes a `group_column` although it has no folds."""
    analyte_help: str | None
    """Given where it takes an `analyte_column`."""
    is_scaled: bool
    searches: bool
    """It takes `search`. Its `task` is `either`: classes or a quantity, as the label suggests."""


class SchemeChoice(Choice):
    name: CvMethod
    takes_folds: bool = True
    takes_repeats: bool = True
    takes_order: bool = False
    """It takes `order_column`, `window` and `gap`."""
    validates: bool = True
    """It has folds, which permutations, the leakage check and the feature curve need."""


class MetricChoice(Schema):
    name: str
    label: str
    help: str
    task: Task
    is_share: bool
    """It lies between 0 and 1, and is shown as a percentage."""
    decimals: int | None
    """Null for three significant digits."""
    ranks_models: bool
    """Tuning, the feature curve and comparisons go by it."""
    training_name: str | None
    """Its name in `training`, if it has another there."""
    set_labels: dict[Source, str]
    """What chemists call it on each kind of rows, where that is not `label`."""


class Catalog(Schema):
    questions: list[Question]
    methods: list[MethodChoice]
    cv_methods: list[SchemeChoice]
    steps: list[Choice]
    scalings: list[Choice]
    selection_methods: list[Choice]
    search_breadths: list[Choice]
    metrics: list[MetricChoice]
    """The first of a task is the headline's."""


class Fix(Schema):
    label: str
    changes: dict[str, JsonValue]
    """Request fields to overwrite; null returns a field to its default."""


class Advice(Schema):
    code: str
    message: str
    fix: Fix | None = None
    other_fixes: list[Fix] = []
    """Further answers, where the advice is a question."""


class ClassSize(Schema):
    name: str
    n_rows: int
    n_samples: int


class SampleFolds(Schema):
    sample: str
    label: str | None
    folds: list[int | None]
    """For each of its rows, the fold that tests it in the first repeat; null if none does."""
    held_out: bool


class SearchOffer(Schema):
    """What a search of this table and label could try."""

    families: list[Choice]
    methods: list[str]
    recipes: list[str] = []
    """The names of those that it will try."""


class RequestCheck(Schema):
    request: AnalysisRequest
    """With the defaults filled in, as far as errors allow."""
    errors: list[Problem]
    notices: list[Notice] = []
    advice: list[Advice] = []
    tuned: list[str] = []
    """The parameters that an inner loop chooses, those with a null in `request` included."""
    search: SearchOffer | None = None
    n_models: int = 0
    estimated_seconds: float | None = None
    """Computing time on one core."""
    suggested_permutations: int = 0
    n_rows: int = 0
    n_samples: int = 0
    n_features: int = 0
    n_sensors: int = 0
    """Given where some have several features."""
    selection_unit: Unit = "feature"
    """What `feature_selection.k` counts."""
    n_selectable: int = 0
    """How many of those there are."""
    n_controls: int = 0
    """The table's QC injections."""
    excluded_samples: list[str] = []
    """Those that lose rows to `exclusions`."""
    classes: list[ClassSize] = []
    n_folds: int = 0
    fold_diagram: list[SampleFolds] = []
    """The first 300 samples."""
