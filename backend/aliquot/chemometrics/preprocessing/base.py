"""What a preprocessing step must provide."""

from abc import abstractmethod
from typing import ClassVar, Literal, Self

import numpy as np

from aliquot.chemometrics.archive import Saved, fitted_attributes, with_attributes
from aliquot.chemometrics.arrays import Estimator, Floats, Mask
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.errors import InputError
from aliquot.phrases import name_rows
from aliquot.schema import Schema
from aliquot.tables.table import Quantity

Family = Literal["scatter", "derivatives", "baselines", "ranges", "transforms", "scalings"]


def cannot_run(message: str) -> InputError:
    return InputError(message, "preprocessing")


class Step(Schema):
    """Its title, docstring and fields reach the dialog. The field `step` holds its name.

    `features` are signals of which only the names and positions count.
    """

    step: str

    family: ClassVar[Family | None] = None
    """What it varies in a search on spectra. On other tables every step is a transform."""
    needs_variation: ClassVar[bool] = False
    """It cannot process a row whose values are all equal."""
    mixes_features: ClassVar[bool] = True
    """Each value depends on others of its row, so none may be missing."""
    changes_values: ClassVar[bool] = True
    """False if it only drops features."""
    chooses_features: ClassVar[bool] = False
    """It learns which features to drop. After the recipe they return as zeros, so that every
    fold has the same columns."""
    takes_any_features: ClassVar[bool] = False
    """It needs no axis, so it may follow a step that chooses other features in each fold."""
    fills_gaps: ClassVar[bool] = False
    rescales: ClassVar[bool] = False
    """The size of its output does not follow that of its input."""
    log_base: ClassVar[float | None] = None
    """Its output is the logarithm, to this base, of its input."""
    can_fail: ClassVar[bool] = False
    """On some values, so the dialog tries the recipe as far as this step."""

    @property
    def label(self) -> str:
        return str(self.model_config.get("title"))

    @property
    def short_name(self) -> str:
        """With the settings that tell it from others of its kind in a search."""
        settings = ", ".join(
            value if isinstance(value, str) else f"{name} {value:g}"
            for name, value in self.model_dump(exclude={"step"}, exclude_defaults=True).items()
        )
        return self.label + f" ({settings})" * bool(settings)

    @property
    def learns(self) -> bool:
        """From several rows. Such a step sees training rows only."""
        return False

    @abstractmethod
    def reference(self, features: Signals) -> Estimator:
        """A plain scikit-learn transformer. The exported script runs it."""

    def transformer(self, features: Signals) -> Estimator:
        """What the analysis runs: the reference, or something quicker with the same values."""
        return self.reference(features)

    @abstractmethod
    def sentence(self, features: Signals, unit: str) -> str:
        """Completes "Preprocessing was ...". `unit` follows a position on the axis."""

    def save(self, transformer: Estimator) -> Saved:
        """What its fitted transformer has learned, for the stored model."""
        return fitted_attributes(transformer)

    def apply(self, saved: Saved, signals: Signals) -> Floats:
        """What its fitted transformer gives, from `saved` alone."""
        return np.asarray(with_attributes(self.reference(signals), saved).transform(signals.values))

    @property
    def needs_training_rows(self) -> bool:
        """`apply` then finds them in `saved["training"]`, as they reached this step."""
        return False

    def keeps(self, features: Signals) -> Mask | None:
        """The features that its transformer gives back, if not all."""
        return None

    def chosen(self, saved: Saved) -> Mask:
        """The features that a step which `chooses_features` has learned to keep."""
        raise NotImplementedError

    def check_place(self, before: list["Step"], after: list["Step"]) -> None:
        """Refuse neighbours in the recipe that it cannot work with."""

    def quantity_after(self, given: Quantity | None) -> Quantity | None:
        """The kind of value that it gives back."""
        return None if self.rescales else given

    def settled(self, features: Signals) -> Self:
        """With what it takes from the table written into its fields, for the stored model."""
        return self

    def check_features(self, features: Signals) -> None:
        """Refuse settings that do not suit these features."""
        if self.mixes_features:
            self.require_features(3, len(features.names))

    def check_values(self, signals: Signals) -> None:
        """Refuse rows that it cannot process."""
        if self.mixes_features and (gaps := np.isnan(signals.values)).any():
            remedy = "Fill missing values earlier in the recipe."
            raise signals.refusal(f"{self.label} meets missing values", gaps, remedy)
        if self.needs_variation and (flat := np.ptp(signals.values, axis=1) == 0).any():
            raise cannot_run(
                f"{self.label} needs spectra that vary, but all values are equal in "
                f"{name_rows(signals.rows[flat])}."
            )

    def check_view(self, n_rows: int) -> None:
        """Refuse what takes too long for a plot, which is made while one waits."""

    def seconds(self, n_rows: int, n_features: int) -> float:
        """Roughly, on one core."""
        return 1e-8 * n_rows * n_features

    def stand_in(self) -> "Step":
        """A quick step that fails on the same values, for the dialog to try."""
        return self

    def require_features(self, needed: int, given: int) -> None:
        if given < needed:
            raise cannot_run(
                f"{self.label} needs at least {needed} features here, but gets {given}."
            )
