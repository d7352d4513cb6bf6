from typing import Literal

from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


def standard_normal_variate(X: Floats) -> Floats:
    corrected: Floats = X - X.mean(axis=1, keepdims=True)
    corrected /= X.std(axis=1, keepdims=True)
    return corrected


class Snv(Step, title="SNV"):
    """Standard normal variate: centre and scale each spectrum, against scatter."""

    step: Literal["snv"]

    takes_any_features = rescales = can_fail = needs_variation = True
    family = "scatter"

    def reference(self, features: Signals) -> Estimator:
        return FunctionTransformer(standard_normal_variate)

    def sentence(self, features: Signals, unit: str) -> str:
        return "standard normal variate (SNV) correction"
