from typing import Literal

import numpy as np
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.preprocessing.stretches import AlongAxis, AxisUse, Places, Stretch


def remove_smooth_baseline(X: Floats, smoother: type, lam: float) -> Floats:
    # chemotools starts every spectrum from the weights of the first that it was fitted on.
    # Fitting on a flat one keeps each row independent of all others.
    return np.asarray(smoother(lam=lam).fit(np.zeros((1, X.shape[1]))).transform(X))


def remove_polynomial_baseline(X: Floats, order: int, places: Places | None) -> Floats:
    """IModPoly: a polynomial is fitted again and again, with the peaks above it cut off."""
    import pybaselines

    fitter = pybaselines.Baseline(places)
    # It stops when the baseline changes by a small share, which an offset would bring about early.
    rows = X - X.min(axis=1, keepdims=True)
    return np.array([row - fitter.imodpoly(row, poly_order=order)[0] for row in rows])


class Baseline(AlongAxis, title="Baseline correction"):
    """Subtract a baseline that runs beneath the peaks of each spectrum."""

    step: Literal["baseline"]
    method: Literal["als", "arpls", "polynomial"] = Field("als", title="Baseline")
    lam: float = Field(1e5, ge=1e-2, le=1e10, title="Stiffness (ALS, arPLS)")
    order: int = Field(2, ge=0, le=6, title="Order (polynomial)")
    axis: AxisUse = "followed"

    family = "baselines"

    @property
    def fewest_points(self) -> int:
        return self.order + 2 if self.method == "polynomial" else 5

    def for_stretch(self, stretch: Stretch) -> Estimator:
        if self.method == "polynomial":
            shape = {"order": self.order, "places": stretch.places}
            return FunctionTransformer(remove_polynomial_baseline, kw_args=shape)
        from chemotools.baseline import ArPls, AsLs  # Slow to import.

        settings = {"smoother": AsLs if self.method == "als" else ArPls, "lam": self.lam}
        return FunctionTransformer(remove_smooth_baseline, kw_args=settings)

    def sentence(self, features: Signals, unit: str) -> str:
        kind = {
            "als": f"asymmetric least squares baseline correction (λ = {self.lam:g})",
            "arpls": f"arPLS baseline correction (λ = {self.lam:g})",
            "polynomial": f"subtraction of a polynomial baseline of order {self.order} (IModPoly)",
        }
        return kind[self.method] + self.extent(features)

    def seconds(self, n_rows: int, n_features: int) -> float:
        return 1.5e-6 * n_rows * n_features
