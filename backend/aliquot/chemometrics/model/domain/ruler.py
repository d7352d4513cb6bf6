"""Whether a row is like the training samples. All state here is plain arrays and numbers.

Rows come processed and scaled. Each has four distances from the training rows as a whole: its
residual from their principal components, its distance within those, that to the nearest group of
them, and that along the model's own axes. A classifier adds distances to the nearest class, in
units of the scatter within classes. calibration.py makes the rulers and sets the limits.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.archive import Array
from aliquot.chemometrics.arrays import Floats, members_of
from aliquot.chemometrics.model.domain.bounds import upper_bound
from aliquot.chemometrics.schemas.prediction import Reason

GENERAL: tuple[Reason, ...] = ("new_pattern", "extreme", "no_neighbour", "extreme")
OF_CLASSES: tuple[Reason, ...] = ("far_from_classes",)
FAR = 2
"""Past so many times the limit, the model's answer is withheld."""
ROUNDING = 1e-6
_BLOCK_ELEMENTS = 400_000


def _nearest(rows: Floats, points: Floats, squares: Floats | None = None) -> Floats:
    """scikit-learn's checks of its input would cost several times as much as this."""
    squares = np.vecdot(points, points) if squares is None else squares
    least = (squares - 2 * (rows @ points.T)).min(axis=1) + np.vecdot(rows, rows)
    return np.asarray(np.sqrt(np.maximum(least, 0)))


@dataclass(frozen=True, eq=False)
class Plane:
    """Distance along some directions, to the nearest of some points."""

    directions: Array
    """(A, p) Their lengths set the unit."""
    points: Array
    """(K, A)"""

    def distance(self, rows: Floats) -> Floats:
        if not len(self.directions):
            return np.zeros(len(rows))
        return _nearest(rows @ self.directions.T, self.points)


@dataclass(frozen=True, eq=False)
class Clouds:
    """Mahalanobis distance to the nearest class, under a scatter that all classes share."""

    centres: Array
    """(K, p)"""
    axes: Array
    """(r, p) The scatter's principal axes."""
    spreads: Array
    """(r,) Standard deviations along them."""
    other_spread: float
    """In every other direction."""

    def whiten(self, rows: Floats) -> Floats:
        gains = 1 / self.spreads - 1 / self.other_spread
        return np.asarray(rows / self.other_spread + (rows @ self.axes.T * gains) @ self.axes)

    @cached_property
    def white_centres(self) -> Floats:
        return self.whiten(self.centres)

    def distance(self, rows: Floats) -> Floats:
        """As between whitened rows and centres, without a whitened copy of the rows."""
        centres, other = self.white_centres, self.other_spread
        along = (rows @ self.axes.T) ** 2 @ ((other / self.spreads) ** 2 - 1)
        squares = (np.vecdot(rows, rows) + along) / other / other
        least = (np.vecdot(centres, centres) - 2 * (rows @ self.whiten(centres).T)).min(axis=1)
        return np.asarray(np.sqrt(np.maximum(least + squares, 0)))


@dataclass(frozen=True, eq=False)
class Ruler:
    """Measures rows against one set of training rows."""

    neighbourhoods: Array
    """(G, p) The means of small groups of them."""
    components: Array
    """(A, p) Principal components."""
    component_plane: Plane
    model_plane: Plane
    class_gauges: tuple[Plane | Clouds, ...]
    floor: float
    """Added to lengths, so that rounding alone is never far."""

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """What each of its distances stands for."""
        return GENERAL + OF_CLASSES * len(self.class_gauges)

    @cached_property
    def _squares(self) -> Floats:
        return np.asarray(np.vecdot(self.neighbourhoods, self.neighbourhoods))

    def measure(self, rows: Floats, is_training: bool = False) -> Floats:
        """(rows, distances) In the order of `reasons`."""
        blocks = gen_batches(len(rows), max(1, _BLOCK_ELEMENTS // max(self.neighbourhoods.shape)))
        return np.vstack([self._measure(rows[block], is_training) for block in blocks])

    def residuals(self, rows: Floats) -> Floats:
        """What the principal components miss."""
        missed: Floats = rows @ self.components.T @ self.components
        missed -= rows
        return missed

    def _measure(self, rows: Floats, is_training: bool) -> Floats:
        residuals = self.residuals(rows)
        nearest = np.zeros(len(rows))
        if not is_training:
            nearest = _nearest(rows, self.neighbourhoods, self._squares)
        return np.column_stack(
            [
                np.sqrt(np.vecdot(residuals, residuals)) + self.floor,
                self.component_plane.distance(rows) + ROUNDING,
                nearest + self.floor,
                self.model_plane.distance(rows) + ROUNDING,
                *(gauge.distance(rows) + ROUNDING for gauge in self.class_gauges),
            ]
        )


@dataclass(frozen=True, eq=False)
class Domain:
    ruler: Ruler
    limits: Array
    """For each of the ruler's distances."""
    held_out: Array
    """The distance of each held-out training row that set the limits."""
    samples: Array
    """Their samples."""

    def ratios(self, rows: Floats) -> Floats:
        """(rows, distances) Each over its limit. A row's own distance is the largest."""
        return np.asarray(self.ruler.measure(rows) / self.limits)

    def sample_limit(self, n_replicates: int) -> float:
        """For the mean distance of so many replicates, which scatters less than that of one."""
        if n_replicates == 1:
            return 1.0
        sets = [
            each
            for rows in members_of(self.samples)
            for each in np.array_split(rows, -(-len(rows) // n_replicates))
        ]
        means = np.array([self.held_out[rows].mean() for rows in sets])
        return upper_bound(means, self.samples[[rows[0] for rows in sets]])

    def reason(self, ratios: Floats) -> Reason:
        """Why a row is outside. One that is unlike all training rows is far from each class too."""
        general = ratios[: len(GENERAL)]
        return self.ruler.reasons[int((general if general.max() > 1 else ratios).argmax())]
