"""The scalings, which follow the recipe. `FoldStack` has their fast form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

import numpy as np
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.arrays import Estimator, Floats

Scaling = Literal["autoscale", "center", "pareto", "none"]


class ParetoScaler(StandardScaler):  # type: ignore[misc]
    def fit(self, X: Floats, y: object = None) -> Self:
        self.scale_ = np.sqrt(super().fit(X).scale_)
        return self


@dataclass(frozen=True)
class Scaler:
    label: str
    help: str
    sentence: str
    """Completes "Features were ..."."""
    reference: Callable[[], Estimator] | None


SCALINGS = {
    "autoscale": Scaler(
        "Autoscale",
        "Centre each feature and divide by its standard deviation.",
        "autoscaled to zero mean and unit variance",
        StandardScaler,
    ),
    "center": Scaler(
        "Centre only",
        "Keeps the features' own sizes, as suits spectra.",
        "mean-centred",
        partial(StandardScaler, with_std=False),
    ),
    "pareto": Scaler(
        "Pareto",
        "Centre and divide by the root of the standard deviation.",
        "mean-centred and Pareto-scaled",
        ParetoScaler,
    ),
    "none": Scaler("None", "Use the values as they are.", "not scaled", None),
}
