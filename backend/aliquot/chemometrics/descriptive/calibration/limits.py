"""What follows from a fitted curve: its bands, and its limits under their several definitions."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.stats import t

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.descriptive.calibration.shapes import SHAPES
from aliquot.chemometrics.schemas.curves import FittedCurve, Limit

PRECISION = 3
"""DIN 32645's k: at the quantification limit, the interval is a third of the value each way."""
FEWEST_BLANKS = 3


class Bands:
    def __init__(self, curve: FittedCurve) -> None:
        self.curve, self.shape = curve, SHAPES[curve.model]
        self._parameters = np.array(curve.parameters)
        self.one_sided, self.two_sided = t.isf(
            [curve.alpha, curve.alpha / 2], curve.degrees_of_freedom
        )
        self.direction = np.sign(np.diff(self.signal([0, curve.highest]))[0])

    def signal(self, c: ArrayLike) -> Floats:
        return self.shape.signal(self._parameters, np.atleast_1d(c).astype(float))

    def concentration(self, signal: float) -> float:
        return float(self.shape.concentration(self._parameters, np.array([signal]))[0])

    def curve_sd(self, c: ArrayLike) -> Floats:
        """The uncertainty of the curve itself."""
        gradient = self.shape.gradient(self._parameters, np.atleast_1d(c).astype(float))
        return np.asarray(np.linalg.norm(gradient @ np.array(self.curve.covariance_root), axis=1))

    def sample_sd(self, c: ArrayLike) -> Floats:
        """Of a new sample about the curve, measured as the standards were."""
        return np.hypot(self.curve_sd(c), self.curve.residual_sd)

    def quantifiable_from(self) -> float:
        def shortfall(c: Floats) -> Floats:
            rise = np.abs(self.shape.steepness(self._parameters, c)) * c
            return np.asarray(PRECISION * self.two_sided * self.sample_sd(c) - rise)

        grid = np.geomspace(1e-9 * self.curve.lowest, 3 * self.curve.highest, 600)
        first = int(np.argmax(shortfall(grid) <= 0))
        if not first:
            return np.nan
        low, high = grid[first - 1 : first + 1]
        return float(brentq(lambda c: shortfall(np.array([c]))[0], low, high, xtol=1e-12 * low))


def _definitions(bands: Bands) -> Iterator[tuple[str, str, str, float]]:
    curve, zero = bands.curve, bands.signal(0)[0]
    step = bands.direction * bands.one_sided * bands.sample_sd(0)[0]
    source = "DIN 32645 / ISO 11843" if curve.slope else "from the curve's prediction band"
    risk = f"{100 * curve.alpha:g}%"
    yield (
        "decision_limit",
        f"Decision limit ({source})",
        f"A blank reads above it with a chance of {risk}.",
        bands.concentration(zero + step),
    )
    yield (
        "detection_limit",
        f"Detection limit ({source})",
        f"A sample that holds this much reads below the decision limit with a chance of {risk}.",
        bands.concentration(zero + 2 * step),
    )
    yield (
        "quantification_limit",
        f"Quantification limit ({source.removesuffix(' / ISO 11843')}, k = {PRECISION})",
        f"The {100 * (1 - curve.alpha):g}% interval is a third of the value each way.",
        bands.quantifiable_from(),
    )
    if curve.slope:
        yield (
            "from_residuals",
            "3.3 residual SD / slope",
            "From the scatter of the standards about the line.",
            3.3 * curve.residual_sd / abs(curve.slope),
        )
    if not curve.blank_sd or curve.blank_mean is None or curve.n_blanks < FEWEST_BLANKS:
        return
    blanks = f"From the scatter of {curve.n_blanks:,} blanks"
    if curve.slope:
        spread = curve.blank_sd / abs(curve.slope)
        yield "from_blanks", "3 SD of the blank / slope", f"{blanks}.", 3 * spread
        yield (
            "blank_decision_limit",
            "Decision limit from the blanks (DIN 32645)",
            f"{blanks}: another reads above it with a chance of {risk}.",
            spread * t.isf(curve.alpha, curve.n_blanks - 1) * np.sqrt(1 + 1 / curve.n_blanks),
        )
    # A distance is never zero, so the blanks of a total response lie above its line.
    if not curve.slope or curve.origin is not None:
        yield (
            "blank_mean_sd",
            "Mean of the blank + 3 SD",
            f"{blanks}: that signal, read off the curve.",
            bands.concentration(curve.blank_mean + 3 * bands.direction * curve.blank_sd),
        )


def with_limits(curve: FittedCurve) -> FittedCurve:
    if not curve.responds or not curve.residual_sd:
        return curve
    bands = Bands(curve)
    limits = [
        Limit(key=key, name=name, definition=definition, concentration=value)
        for key, name, definition, value in _definitions(bands)
        if 0 < value < np.inf
    ]
    fields = {
        each.key: each.concentration for each in limits if each.key in FittedCurve.model_fields
    }
    if "decision_limit" in fields:
        fields["critical_signal"] = float(bands.signal(fields["decision_limit"])[0])
    return curve.model_copy(update={"limits": limits, **fields})
