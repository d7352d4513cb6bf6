from typing import Literal

import numpy as np

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


class Msc(Step, title="MSC"):
    """Multiplicative scatter correction towards the mean training spectrum."""

    step: Literal["msc"]

    takes_any_features = can_fail = needs_variation = True
    family = "scatter"

    @property
    def learns(self) -> bool:
        return True

    def reference(self, features: Signals) -> Estimator:
        from chemotools.scatter import MultiplicativeScatterCorrection  # Slow to import.

        return MultiplicativeScatterCorrection()

    def save(self, transformer: Estimator) -> Saved:
        return {"mean": transformer.reference_}

    def apply(self, saved: Saved, signals: Signals) -> Floats:
        line = np.column_stack([saved["mean"], np.ones_like(saved["mean"])])
        slope, intercept = np.linalg.inv(line.T @ line) @ line.T @ signals.values.T
        return np.asarray((signals.values - intercept[:, None]) / slope[:, None])

    def sentence(self, features: Signals, unit: str) -> str:
        return "multiplicative scatter correction (MSC) towards the mean spectrum"
