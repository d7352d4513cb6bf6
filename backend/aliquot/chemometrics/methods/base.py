"""What a method must provide: given prepared folds, fit a batch of labellings along a path."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.algebra.subspace import is_worthwhile
from aliquot.chemometrics.algebra.turned import is_downdated
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.dialog import Question, Setting
from aliquot.chemometrics.schemas.request import ParamValue, Scaling, Task
from aliquot.chemometrics.schemas.result import Findings, ScoreKind, SPlot
from aliquot.tables.table import Table

ENOUGH_LABELLINGS = 64
"""Per fold, for matrix products to run near full speed."""


@dataclass(frozen=True)
class Relative:
    """A parameter value that scales with the training fold, so that units do not matter."""

    factor: float
    variance_power: float = 0
    """Of the scaled features' summed variance."""
    spread_power: int = 0
    """Of the quantity's standard deviation."""
    at_most: float | None = None

    def at(self, variance: float, y: Targets) -> float:
        spread = (np.std(y) if self.spread_power else 0) or 1.0
        value = self.factor * variance**self.variance_power * spread**self.spread_power
        return float(min(value, self.at_most or value))


Value = ParamValue | Relative
Settings = dict[str, Value]
"""A value for each parameter: one point on a path."""
Grids = dict[str, list[Value]]
Parameters = dict[str, ParamValue]
"""Settings as scikit-learn takes them."""
Answers = tuple[Floats, Indices | None]
"""Scores (t, K), and the verdicts where the highest score does not simply win."""


def absolute(settings: Settings, variance: float, y: Targets) -> Parameters:
    """The settings for a fold with this variance and these labels."""
    return {
        name: value.at(variance, y) if isinstance(value, Relative) else value
        for name, value in settings.items()
    }


class Parameter(Setting):
    """A field of the dialog, with what only the engine needs to know of it."""

    larger_is_simpler: bool = False
    """Which end of a grid wins a tie."""
    positive: bool = False
    """Zero itself is not allowed."""
    phrases: dict[str, str] = {}
    """For the methods paragraph: by value, what to say in place of "label = value".

    The key "{}" stands for any other value.
    """


@dataclass(frozen=True)
class Shape:
    """The size of the smallest training fold, which defaults, limits and costs follow."""

    n_rows: int
    n_features: int
    n_classes: int
    n_test: int = 0
    smallest_class: int = 0
    is_spectral: bool = False
    is_singular: bool = False
    """Some features are a linear combination of others."""
    n_sharing: int = 0
    """How many folds there are, if each leaves one sample out of the same matrix."""
    is_turned: bool = False
    """Its folds are cut from one turned pool."""
    keeps_pool: bool = True
    """What one outer fold has worked out about the pool also serves the next."""

    @property
    def is_wide(self) -> bool:
        return self.n_features > self.n_rows

    @property
    def rank(self) -> int:
        return max(1, min(self.n_rows - 1, self.n_features))

    @property
    def n_responses(self) -> int:
        return max(1, self.n_classes)


@dataclass(frozen=True)
class Cost:
    """Rough seconds on one core, for one fold along a path. It cuts work into parts."""

    prepare: float
    per_labelling: float
    alone: float | None = None
    """In place of `prepare`, where a single labelling takes a shorter way."""

    @property
    def prepare_alone(self) -> float:
        return self.prepare if self.alone is None else self.alone


def eigenbasis_seconds(shape: Shape) -> float:
    wide_products = 7e-11 * shape.rank**2 * shape.n_features * shape.is_wide
    return 1e-4 + 9e-8 * shape.rank**2 + 1.2e-10 * shape.rank**3 + wide_products


def downdate_seconds(shape: Shape, n_shifts: int) -> float | None:
    """What a single labelling takes in place of an eigenbasis, where a turned pool spares it."""
    if not (shape.is_turned and is_downdated(shape.n_features, shape.n_test, n_shifts)):
        return None
    rows = shape.n_test + shape.n_classes + 4
    return n_shifts * rows * (3e-7 + 6e-11 * rows * (shape.n_features + rows))


def subspace_seconds(shape: Shape, n_directions: int) -> float | None:
    """What a single labelling takes in place of an eigenbasis, where it does without one."""
    if not is_worthwhile(shape.n_rows, shape.n_features, n_directions):
        return None
    products = shape.n_rows * shape.n_features * (2e-11 * shape.rank + 1e-10 * n_directions + 5e-9)
    return 2e-3 + products + 5e-11 * shape.rank**3


@dataclass(frozen=True, eq=False)
class Output:
    scores: Floats
    """(F, B, K, t) Per class, minus infinity if it was not trained; or the predicted quantity."""
    verdicts: Indices | None = None
    """(F, B, t) Given where the highest score does not simply win; -1 for no class."""

    @cached_property
    def predicted(self) -> Targets:
        if self.verdicts is not None:
            return self.verdicts
        return self.scores[:, :, 0] if self.scores.shape[2] == 1 else self.scores.argmax(axis=2)


@dataclass(frozen=True)
class Description:
    """What a final model can say about itself, in the scaled and centred features."""

    axes: Axes | None = None
    coefficients: Floats | None = None
    """(K, p)"""
    intercept: Floats | None = None
    vip: Floats | None = None
    importances: Floats | None = None
    r2x: float | None = None
    r2y: float | None = None
    s_plot: SPlot | None = None


class Model(ABC):
    """The fits for every fold, labelling and point of a path."""

    @abstractmethod
    def predict(self, queries: Queries) -> Iterator[Output]:
        """An output per point of the path."""

    def describe(self) -> Description:
        """Asked only of a model with one fold, one labelling and one point."""
        return Description()

    def save(self, description: Description) -> Saved:
        """What `Method.evaluate` needs of a final model. By default, its planes."""
        if description.coefficients is None or description.intercept is None:
            return {}
        return {"coefficients": description.coefficients, "intercept": description.intercept}

    def findings(self, data: Dataset) -> Findings:
        """Asked only of an unsupervised method's final model, with the rows that it fitted."""
        raise NotImplementedError


class Offer(ABC):
    """An entry of the dialog's list of methods, whether it gives a model or a description."""

    name: str
    label: str
    help: str
    task: Task
    """`exploration` if it predicts nothing. It then gets no folds, and is never compared."""
    parameters: tuple[Parameter, ...]
    question: Question | None = None
    """The dialog lists it under this. By default, under that of its task."""
    label_help: str | None = None
    """What it does with the label, which it then needs. By default its task says."""
    group_help: str | None = None
    """What it does with `group_column`, if it takes one although it has no folds."""
    analyte_help: str | None = None
    """What it does with `analyte_column`. It then also reads the rows that have no label."""
    is_scaled = True
    keeps_gaps = False
    """Missing values are filled only where a preprocessing step needs that."""
    keeps_unlabelled = True
    """An exploration also takes the rows without a label, unless the request leaves them out."""
    finest_range = 0.0
    """Values that all lie closer together than this look the same to it."""

    def label_task(self, table: Table, label: str | None) -> Task:
        """Whether the label is read as classes, as a quantity, or only to colour by."""
        return self.task

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        """The values to try for each parameter that applies, simplest first."""
        return {}

    def limits(self, shape: Shape) -> dict[str, int]:
        """The largest value that a fold of this shape supports, for parameters that have one."""
        return {}


class Method(Offer):
    sentence = ""
    """Completes "The label was predicted by ...". By default the label does."""
    score_kind: ScoreKind | None = None
    accepted_from: float | None = None
    """For a method that accepts or rejects each class: the score that is enough."""
    fewest_classes = 2
    is_compared = True
    """Whether it takes part in a comparison that does not name it."""
    predicts_membership = False
    """Its scores estimate a 0/1 response for each class, and so have a Q²."""
    needs_independent_features = False
    """It has no unique answer unless features are fewer than rows, and none repeats others."""
    ignores_turning = False
    """It answers the same on a turned pool (`algebra/turned.py`), which a search then gives it."""
    is_batched = True
    """Whether it gains from getting many folds and labellings in one call."""
    arrays_per_fit = 1
    """Roughly how much more than others it keeps in memory for each fold and labelling."""
    weighs_rows = False
    """A fit keeps a number for each row and class, not for each feature."""
    needs_training_rows = False
    """`evaluate` then finds them, scaled, in `saved["training"]`."""

    @abstractmethod
    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        """Keep work that needs no labels in `stack.once`, since this is called batch by batch."""

    def search_grids(self, shape: Shape) -> Grids:
        """What a search tries on each recipe."""
        return self.default_grids(shape, {})

    def nests(self, path: Sequence[Settings], n_features: int) -> bool:
        """Whether `fit_nested` serves this path, up to so many features."""
        return False

    def fit_nested(
        self, stack: FoldStack, labels: Labels, order: Indices, widths: Sequence[int]
    ) -> Model | None:
        """One fold on the first `widths` of the features `order` (B, k), an output for each.

        None where they have to be fitted one by one after all.
        """
        return None

    @abstractmethod
    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost: ...

    @abstractmethod
    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        """A plain scikit-learn estimator that gives the same, for the script and the tests."""

    def evaluate(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        """What a stored model says of scaled rows, from what `Model.save` gave."""
        return rows @ saved["coefficients"].T + saved["intercept"], None

    def components(self, stack: FoldStack, settings: Settings) -> Axes | None:
        """Those that a final model is built on, if they are not the axes that it describes."""
        return None

    def groups(self, data: Dataset) -> Indices:
        """A code per row, for `Labels.groups` and for a reference whose `fit` takes `groups`."""
        return data.groups

    def labellings_at_once(self, settings: Settings) -> int:
        """How many a fold should get before further folds are stacked. 0 for one fit at a time."""
        return ENOUGH_LABELLINGS * self.is_batched

    def needs_basis(self, pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
        """Whether it keeps a square matrix per fold, which limits how many fit in a stack."""
        return True

    def present(self, scores: Floats) -> Floats:
        """Scores (rows, K) as users see them; left out of `predict`, as permutations need none."""
        return scores


def number(settings: Settings, name: str) -> float:
    value = settings[name]
    assert isinstance(value, int | float), f"{name} is {value}"
    return value


def integers(path: Sequence[Settings], name: str) -> list[int]:
    return [int(number(settings, name)) for settings in path]
