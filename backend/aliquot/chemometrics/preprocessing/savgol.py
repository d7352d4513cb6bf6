from functools import lru_cache
from math import factorial
from typing import Any, Literal

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.preprocessing.stretches import AlongAxis, AxisUse, Places, Stretch


@lru_cache(maxsize=16)
def savgol_weights(places: Places, window_length: int, polyorder: int, deriv: int) -> Any:
    """A row per point: what the polynomial through its window takes from each value."""
    x, weights = np.array(places), []
    starts = (np.arange(len(x)) - window_length // 2).clip(0, len(x) - window_length)
    windows = starts[:, None] + np.arange(window_length)
    for centre, window in zip(x, x[windows], strict=True):
        powers = np.vander((window - centre) / window_length, polyorder + 1, increasing=True)
        weights.append(np.linalg.pinv(powers)[deriv] * factorial(deriv) / window_length**deriv)
    return csr_array((np.ravel(weights), windows.ravel(), window_length * np.arange(len(x) + 1)))


def uneven_savgol_filter(X: Floats, places: Places, **settings: int) -> Floats:
    """Savitzky-Golay for points that lie at `places`."""
    return np.asarray(X @ savgol_weights(places, **settings).T)


class SavitzkyGolay(AlongAxis, title="Savitzky-Golay"):
    """Smooth each spectrum, or take its first or second derivative."""

    step: Literal["savgol"]
    window_length: int = Field(11, ge=3, le=999, title="Window (points)")
    polyorder: int = Field(2, ge=0, le=6, title="Polynomial order")
    deriv: int = Field(0, ge=0, le=2, title="Derivative")
    axis: AxisUse = "followed"

    family = "derivatives"

    @property
    def fewest_points(self) -> int:
        return self.deriv + 1

    def check_features(self, features: Signals) -> None:
        if self.window_length % 2 == 0 or not self.deriv <= self.polyorder < self.window_length:
            raise cannot_run(
                "Savitzky-Golay needs an odd window, wider than the polynomial order, and an "
                f"order of at least the derivative; here the window is {self.window_length}, "
                f"the order {self.polyorder} and the derivative {self.deriv}."
            )
        self.require_features(self.window_length, len(features.names))
        super().check_features(features)

    def for_stretch(self, stretch: Stretch) -> Estimator:
        window = min(self.window_length, len(stretch))
        order = min(self.polyorder, window - 1)
        settings = {"window_length": window, "polyorder": order, "deriv": self.deriv}
        if stretch.places is None and window == self.window_length:
            from scipy.signal import savgol_filter  # Slow to import.

            return FunctionTransformer(savgol_filter, kw_args=settings)
        places = stretch.places or tuple(range(window))
        return FunctionTransformer(uneven_savgol_filter, kw_args={**settings, "places": places})

    @property
    def short_name(self) -> str:
        kind = ("Smoothing", "1st derivative", "2nd derivative")[self.deriv]
        has_order = "polyorder" in self.model_dump(exclude_defaults=True)
        return f"{kind} ({self.window_length}{f', order {self.polyorder}' * has_order})"

    def sentence(self, features: Signals, unit: str) -> str:
        kind = ("smoothing", "first derivative", "second derivative")[self.deriv]
        stretches = self.stretches(features)
        window = f"{self.window_length} points"
        window += " at their uneven positions" * any(each.places for each in stretches)
        window += " or all of a shorter stretch" * (min(map(len, stretches)) < self.window_length)
        settings = f"{window}, polynomial order {self.polyorder}"
        return f"Savitzky-Golay {kind} ({settings}){self.extent(features)}"
