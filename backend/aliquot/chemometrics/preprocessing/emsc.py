from typing import Literal, Self

import numpy as np
from pydantic import Field
from sklearn.base import BaseEstimator, TransformerMixin

from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.signals import Signals


class ExtendedScatterCorrection(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fits each row as b * mean + a polynomial in `places`, and gives (row - polynomial) / b."""

    def __init__(self, order: int, places: tuple[float, ...] | None) -> None:
        self.order = order
        self.places = places

    def fit(self, X: Floats, y: object = None) -> Self:
        self.mean_ = X.mean(axis=0)
        if np.linalg.norm(self._detrended(self.mean_)) <= 1e-10 * np.linalg.norm(self.mean_):
            raise np.linalg.LinAlgError("The mean spectrum is itself such a polynomial.")
        return self

    def transform(self, X: Floats) -> Floats:
        rows, mean = self._detrended(X), self._detrended(self.mean_)
        scales = rows @ mean / (mean @ mean)
        return np.asarray(rows / scales[:, None] + self.mean_ - mean)

    def _detrended(self, X: Floats) -> Floats:
        x = np.array(self.places or range(X.shape[-1]))
        polynomials = np.linalg.qr(np.vander(2 * (x - x.min()) / np.ptp(x) - 1, self.order + 1)).Q
        return np.asarray(X - X @ polynomials @ polynomials.T)


class Emsc(Step, title="EMSC"):
    """Extended MSC: also removes a curved baseline from each spectrum."""

    step: Literal["emsc"]
    order: int = Field(2, ge=1, le=6, title="Polynomial order")

    can_fail = needs_variation = True
    family = "scatter"

    @property
    def learns(self) -> bool:
        return True

    def check_features(self, features: Signals) -> None:
        self.require_features(self.order + 3, len(features.names))

    def reference(self, features: Signals) -> Estimator:
        # One polynomial spans the gaps, since scatter does.
        positions = features.positions
        is_even = positions is None or np.allclose(np.diff(positions, 2), 0)
        places = None if positions is None or is_even else tuple(positions.tolist())
        return ExtendedScatterCorrection(self.order, places)

    def sentence(self, features: Signals, unit: str) -> str:
        return (
            "extended multiplicative scatter correction (EMSC) towards the mean spectrum, "
            f"with a polynomial of order {self.order}"
        )
