from typing import Literal

from sklearn.preprocessing import Normalizer

from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


class UnitLength(Step, title="Vector normalisation"):
    """Divide each spectrum by the root of its sum of squares."""

    step: Literal["vector_norm"]

    takes_any_features = rescales = True
    family = "scatter"

    def reference(self, features: Signals) -> Estimator:
        return Normalizer("l2")

    def sentence(self, features: Signals, unit: str) -> str:
        return "vector normalisation of each row to unit Euclidean length"
