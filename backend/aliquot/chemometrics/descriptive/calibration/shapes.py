"""The two shapes of a curve: how each is fitted, evaluated and read backwards."""

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit, logit

from aliquot.chemometrics.arrays import Floats

FARTHEST_MIDPOINT = 7.0
"""Beyond the standards, in ln c. Without a plateau the midpoint would run off."""


class Straight:
    """intercept + slope c"""

    name = "a straight line"
    fewest_levels, fits_blanks = 3, False

    def fit(self, c: Floats, signals: Floats) -> Floats:
        return np.polyfit(c, signals, 1)[::-1]

    def signal(self, parameters: Floats, c: Floats) -> Floats:
        return np.asarray(parameters[0] + parameters[1] * c)

    def gradient(self, parameters: Floats, c: Floats) -> Floats:
        """(len(c), parameters)"""
        return np.column_stack([np.ones_like(c), c])

    def steepness(self, parameters: Floats, c: Floats) -> Floats:
        """The change of signal per unit of concentration."""
        return np.full_like(c, parameters[1])

    def concentration(self, parameters: Floats, signals: Floats) -> Floats:
        return np.asarray((signals - parameters[0]) / parameters[1])


def _ln(c: Floats) -> Floats:
    return np.log(np.maximum(c, 1e-300))


class Logistic(Straight):
    """A + (B - A) / (1 + exp((xmid - ln c) / scal)). The blanks pin down A."""

    name = "a four-parameter logistic"
    fewest_levels, fits_blanks = 5, True

    def fit(self, c: Floats, signals: Floats) -> Floats:
        centre, spread = signals.mean(), signals.std()
        scaled, (low, high) = (signals - centre) / spread, _ln(c[c > 0][[0, -1]])

        def linear_part(xmid: float, scal: float) -> Floats:
            share = expit((_ln(c) - xmid) / scal)
            ends = np.linalg.lstsq(np.column_stack([1 - share, share]), scaled)[0]
            return np.array([*ends, xmid, scal])

        def misses(parameters: Floats) -> Floats:
            return np.asarray(self.signal(parameters, c) - scaled)

        starts = [linear_part(x, s) for x in np.linspace(low, high, 9) for s in (0.2, 0.5, 1, 2)]
        found = least_squares(
            misses,
            min(starts, key=lambda start: float(np.sum(misses(start) ** 2))),
            lambda parameters: self.gradient(parameters, c),
            bounds=(
                [-np.inf, -np.inf, low - FARTHEST_MIDPOINT, 0.02],
                [np.inf, np.inf, high + FARTHEST_MIDPOINT, 20],
            ),
            xtol=1e-14,
            ftol=1e-14,
            gtol=1e-14,
        ).x
        found[:2] = centre + spread * found[:2]
        return np.asarray(found)

    def signal(self, parameters: Floats, c: Floats) -> Floats:
        start, end, xmid, scal = parameters
        return np.asarray(start + (end - start) * expit((_ln(c) - xmid) / scal))

    def gradient(self, parameters: Floats, c: Floats) -> Floats:
        start, end, xmid, scal = parameters
        share = expit(z := (_ln(c) - xmid) / scal)
        along = -(end - start) * share * (1 - share) / scal
        return np.column_stack([1 - share, share, along, along * z])

    def steepness(self, parameters: Floats, c: Floats) -> Floats:
        return np.asarray(-self.gradient(parameters, c)[:, 2] / c)

    def concentration(self, parameters: Floats, signals: Floats) -> Floats:
        """Zero before the first asymptote, and infinite past the second."""
        start, end, xmid, scal = parameters
        with np.errstate(over="ignore"):
            return np.asarray(
                np.exp(xmid + scal * logit(np.clip((signals - start) / (end - start), 0, 1)))
            )


SHAPES = {"linear": Straight(), "logistic4": Logistic()}
