from typing import Literal

from chemotools.scatter import MultiplicativeScatterCorrection

from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


class Msc(Step, title="MSC"):
    """Multiplicative scatter correction towards the mean training spectrum."""

    step: Literal["msc"]

    can_fail = True

    @property
    def learns(self) -> bool:
        return True

    def check_values(self, signals: Signals) -> None:
        super().check_values(signals)
        self.require_variation(signals)

    def reference(self, features: Signals) -> Estimator:
        return MultiplicativeScatterCorrection()

    def sentence(self, features: Signals, unit: str) -> str:
        return "multiplicative scatter correction (MSC) towards the mean spectrum"
