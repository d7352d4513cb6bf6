from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.preprocessing.stretches import AlongAxis, AxisUse, Stretch


def remove_spikes(X: Floats, width: int, threshold: float) -> Floats:
    """Hampel's filter, upwards only. A band's flanks widen the local spread, and so spare it."""
    cleaned, reach, points = X.astype(float), width + 1, np.arange(X.shape[1])
    for row in cleaned:
        windows = sliding_window_view(np.pad(row, reach, "reflect"), 2 * reach + 1)
        medians = np.sort(windows)[:, reach]
        spreads = 1.4826 * np.sort(np.abs(windows - medians[:, None]))[:, reach]
        steps = np.abs(np.diff(row))
        noise = 1.4826 / np.sqrt(2) * (np.median(steps) or steps.mean())
        is_spike = row - medians > threshold * np.maximum(spreads, noise)
        row[is_spike] = np.interp(points[is_spike], points[~is_spike], row[~is_spike])
    return cleaned


class Despike(AlongAxis, title="Spike removal"):
    """Replace the narrow spikes that cosmic rays leave in Raman spectra."""

    step: Literal["despike"]
    width: int = Field(2, ge=1, le=10, title="Widest, in points")
    threshold: float = Field(6, ge=2, le=1000, title="Times the noise")
    axis: AxisUse = "followed"

    @property
    def fewest_points(self) -> int:
        return 2 * self.width + 3

    def for_stretch(self, stretch: Stretch) -> Estimator:
        settings = {"width": self.width, "threshold": self.threshold}
        return FunctionTransformer(remove_spikes, kw_args=settings)

    def seconds(self, n_rows: int, n_features: int) -> float:
        return n_rows * (1e-4 + 2e-8 * self.fewest_points * n_features)

    def sentence(self, features: Signals, unit: str) -> str:
        return (
            f"removal of spikes by a Hampel filter ({self.fewest_points} points, "
            f"{self.threshold:g} times the noise){self.extent(features)}"
        )
