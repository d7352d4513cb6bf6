from typing import Literal

from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.conversion import Conversion
from aliquot.chemometrics.preprocessing.signals import Signals

_DARKEST = 10
"""No instrument measures such an absorbance."""


def kubelka_munk(X: Floats, full_scale: int, is_absorbance: bool) -> Floats:
    reflectance = 10.0**-X if is_absorbance else X / full_scale
    return (1 - reflectance) ** 2 / (2 * reflectance)


class KubelkaMunk(Conversion, title="Kubelka-Munk"):
    """Turn diffuse reflectance, or its log(1/R), into (1 - R)² / 2R."""

    step: Literal["kubelka_munk"]
    source: Literal["auto", "reflectance", "% reflectance", "absorbance"] = Field(
        "auto", title="Values are"
    )

    gives = "Kubelka-Munk"

    def check_values(self, signals: Signals) -> None:
        if self.source != "absorbance":
            self.require_light(signals, "Cut that range out first.")
        elif (unreal := abs(signals.values) > _DARKEST).any():
            cause = f"“{self.label}” meets absorbances beyond {_DARKEST}"
            raise signals.refusal(cause, unreal, "Are the values in % reflectance?")

    def reference(self, features: Signals) -> Estimator:
        settings = {"full_scale": self.full_scale, "is_absorbance": self.source == "absorbance"}
        return FunctionTransformer(kubelka_munk, kw_args=settings)

    def sentence(self, features: Signals, unit: str) -> str:
        source = "log(1/R)" if self.source == "absorbance" else self.source
        return f"conversion from {source} to Kubelka-Munk units"
