from typing import Literal

import numpy as np
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.preprocessing.stretches import AlongAxis, AxisUse, Places, Stretch


def detrend(X: Floats, order: int, places: Places | None) -> Floats:
    """Subtracts each row's least-squares polynomial. Without `places`, points are evenly spaced."""
    x = np.array(places or range(X.shape[1]))
    polynomials = np.linalg.qr(np.vander(2 * x / x[-1] - 1, order + 1)).Q
    return np.asarray(X - X @ polynomials @ polynomials.T)


class Detrend(AlongAxis, title="Detrend"):
    """Subtract the polynomial that best fits each whole spectrum. It lowers peaks too."""

    step: Literal["detrend"]
    order: int = Field(2, ge=0, le=6, title="Polynomial order")
    axis: AxisUse = "followed"

    family = "baselines"

    @property
    def fewest_points(self) -> int:
        return self.order + 2

    def for_stretch(self, stretch: Stretch) -> Estimator:
        return FunctionTransformer(detrend, kw_args={"order": self.order, "places": stretch.places})

    def sentence(self, features: Signals, unit: str) -> str:
        return f"detrending with a polynomial of order {self.order}{self.extent(features)}"
