from typing import Literal

import numpy as np
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats, Mask
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals


def keep_range(X: Floats, first: int, last: int) -> Floats:
    """The features from `first` to `last`, counted from 1."""
    return X[:, first - 1 : last]


class AxisRange(Step, title="Axis range"):
    """Keep only a stretch of the spectral axis."""

    step: Literal["axis_range"]
    min: float | None = Field(None, title="From")
    max: float | None = Field(None, title="To")

    mixes_features = changes_values = False
    family = "ranges"

    def keeps(self, features: Signals) -> Mask:
        if (positions := features.positions) is None:
            raise cannot_run("This table has no spectral axis to take a range of.")
        ends = (-np.inf if self.min is None else self.min, np.inf if self.max is None else self.max)
        kept = (positions >= min(ends)) & (positions <= max(ends))
        if not kept.any():
            raise cannot_run(
                f"The axis range holds no feature; the axis runs from {positions.min():g} "
                f"to {positions.max():g}."
            )
        return kept

    def reference(self, features: Signals) -> Estimator:
        first, last = (np.flatnonzero(self.keeps(features))[[0, -1]] + 1).tolist()
        return FunctionTransformer(keep_range, kw_args={"first": first, "last": last})

    @property
    def short_name(self) -> str:
        if self.min is None or self.max is None:
            return super().short_name
        return f"Range {self.min:.5g} to {self.max:.5g}"

    def sentence(self, features: Signals, unit: str) -> str:
        ends = (("from", self.min), ("up to", self.max))
        stretch = " ".join(f"{word} {end:g}{unit}" for word, end in ends if end is not None)
        return f"restriction to the axis {stretch or 'as a whole'}"
