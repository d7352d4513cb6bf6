from typing import Literal

import numpy as np
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.conversion import Conversion
from aliquot.chemometrics.preprocessing.signals import Signals


def to_absorbance(X: Floats, full_scale: int, highest: float | None) -> Floats:
    shares = X / full_scale
    return -np.log10(shares if highest is None else np.maximum(shares, 10.0**-highest))


class Absorbance(Conversion, title="To absorbance"):
    """Turn transmittance or reflectance into log(1/T) or log(1/R)."""

    step: Literal["absorbance"]
    source: Literal["auto", "transmittance", "% transmittance", "reflectance", "% reflectance"] = (
        Field("auto", title="Values are")
    )
    highest: float | None = Field(None, gt=0, le=20, title="Highest absorbance")

    gives = "absorbance"

    def check_values(self, signals: Signals) -> None:
        if self.highest is None:
            self.require_light(signals, "Cut that range out first, or set “Highest absorbance”.")

    def reference(self, features: Signals) -> Estimator:
        settings = {"full_scale": self.full_scale, "highest": self.highest}
        return FunctionTransformer(to_absorbance, kw_args=settings)

    def sentence(self, features: Signals, unit: str) -> str:
        limit = "" if self.highest is None else f" of at most {self.highest:g}"
        return f"conversion from {self.source} to absorbance{limit}"
