from typing import Literal

import numpy as np
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


def logarithm(X: Floats, offset: float) -> Floats:
    return np.log10(X + offset)


class Log(Step, title="Logarithm"):
    """Base-10 logarithm of each value plus an offset."""

    step: Literal["log"]
    offset: float = Field(0, title="Offset")

    log_base = 10.0
    mixes_features = False
    takes_any_features = rescales = can_fail = True

    def check_values(self, signals: Signals) -> None:
        if (undefined := signals.values + self.offset <= 0).any():
            remedy = f"Give it an offset above {-np.nanmin(signals.values) + 0.0:g}."
            raise signals.refusal("The logarithm meets zero or negative values", undefined, remedy)

    def reference(self, features: Signals) -> Estimator:
        return FunctionTransformer(logarithm, kw_args={"offset": self.offset})

    def sentence(self, features: Signals, unit: str) -> str:
        return "a base-10 logarithm" + f" after adding {self.offset:g}" * bool(self.offset)
