"""Signs that a place on a lattice holds a well: it is round, and it looks like its neighbours."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from aliquot.tables.plates.photos.geometry import (
    Perspective,
    Points,
    fit_perspective,
    places_of,
    project,
    spacing,
)
from aliquot.tables.plates.photos.roundness import Roundness, measure_roundness, thin_roundness

_PATCH = 20
"""Pixels across one well, where the plate is straightened."""
_PLATE_RIM = 0.42
"""The radius of a microplate's rims, in well spacings."""
_NEARBY = (places_of(9, 9).reshape(-1, 2) - 4) * 0.05


class Evidence:
    def __init__(self, picture: NDArray[np.float32]) -> None:
        """`picture` has the shape (channels, height, width), and levels from 0 to 255."""
        self.maps = list(measure_roundness(picture))
        self.grey = ndimage.gaussian_filter(picture.mean(axis=0), 0.7)

    def roundness(
        self, perspective: Perspective, places: Points, radius: float
    ) -> NDArray[np.float64]:
        """Over several radii, as a dye, its well's floor and its rim each have their own."""
        points = project(perspective, places)
        values = np.array([each.at(points) for each in self._fitting(perspective, places, radius)])
        return np.asarray((values.mean(axis=0) + values.max(axis=0)) / 2)

    def likeness(self, perspective: Perspective, places: Points) -> NDArray[np.float64]:
        """Each place's correlation with the two neighbours that are most like it."""
        within = (places_of(16, 16) + 0.5) / 16 - 0.5
        patches = self._levels(perspective, places[:, :, None, None] + within)
        for axis in (2, 3):  # Straight edges repeat too, all along a plate's side.
            patches -= patches.mean(axis=axis, keepdims=True)
        patches /= np.sqrt((patches**2).sum(axis=(2, 3), keepdims=True)) + 2
        down = np.pad((patches[1:] * patches[:-1]).sum(axis=(2, 3)), [(1, 1), (0, 0)])
        across = np.pad((patches[:, 1:] * patches[:, :-1]).sum(axis=(2, 3)), [(0, 0), (1, 1)])
        sides = [np.maximum(down[1:], down[:-1]), np.maximum(across[:, 1:], across[:, :-1])]
        return np.asarray(np.minimum(*sides), dtype=float)

    def refined(self, perspective: Perspective, places: Points, radius: float) -> Perspective:
        """Fitted again, to the roundest point near each of these places."""
        if min(places.shape[:2]) < 2:
            return perspective
        flat = places.reshape(-1, 2)
        _, values = self.rims(perspective, flat, radius)
        return _refitted(perspective, places, values)

    def onto_rims(self, perspective: Perspective, places: Points, radius: float) -> Perspective:
        """Glare repeats from well to well too, and can be rounder than a clear plate's rims."""
        _, current = self.rims(perspective, places.reshape(-1, 2), radius)
        corner = places[0, 0] - 1
        pixels = (places_of(*np.add(places.shape[:2], 1) * _PATCH) + 0.5) / _PATCH + corner
        rims = thin_roundness(self._levels(perspective, pixels)[None], _PLATE_RIM * _PATCH)
        around = (places.reshape(-1, 1, 2) - corner) * _PATCH
        shifts = 1.75 * _NEARBY
        clarity = rims.at(around + shifts * _PATCH).mean(axis=0)
        shift = shifts[clarity.argmax()]
        is_clear = clarity.max() > 0.5 * current.mean(axis=0).max()
        if min(places.shape[:2]) < 3 or not is_clear or not 0.12 < np.hypot(*shift) < 0.4:
            return perspective
        moved = perspective @ np.array([[1, 0, shift[0]], [0, 1, shift[1]], [0, 0, 1]])
        return _refitted(moved, places, rims.at(around + (shift + _NEARBY) * _PATCH))

    def _levels(self, perspective: Perspective, places: Points) -> NDArray[np.float32]:
        x, y = np.moveaxis(project(perspective, places) - 0.5, -1, 0)
        return np.asarray(ndimage.map_coordinates(self.grey, [y, x], order=1, mode="nearest"))

    def rims(
        self, perspective: Perspective, places: Points, radius: float
    ) -> tuple[float, NDArray[np.float64]]:
        """The radius of the wells' largest clear circle, and its roundness around each place.

        Rims lie in one plane, while a well's floor and its glare shift with the angle of view.
        """
        maps = self._fitting(perspective, places, radius)
        nearby = project(perspective, places[:, None] + _NEARBY)
        rings = np.array([each.at(nearby) for each in maps])
        clarity = rings.max(axis=2).mean(axis=1)
        largest = np.flatnonzero(clarity >= clarity.max() - abs(clarity.max()) / 3)[-1]
        return maps[largest].radius, rings[largest]

    def _fitting(self, perspective: Perspective, places: Points, radius: float) -> list[Roundness]:
        """The radii that wells so far apart can have, smallest first."""
        pitch = float(np.median(spacing(perspective, places)))
        return [
            each
            for each in self.maps
            if each.radius == radius or min(0.2 * pitch, 0.7 * radius) < each.radius < 0.52 * pitch
        ]


def _refitted(perspective: Perspective, places: Points, nearby: NDArray[np.float64]) -> Perspective:
    """`nearby` is the roundness at each of `_NEARBY`, for each place."""
    flat = places.reshape(-1, 2)
    pull = np.exp((nearby - nearby.max(axis=1, keepdims=True)) / 0.03)
    shifts = pull @ _NEARBY / pull.sum(axis=1, keepdims=True)
    weights = np.maximum(nearby.max(axis=1), 0.02) / (1 + (np.hypot(*shifts.T) / 0.15) ** 2)
    points = project(perspective, flat + shifts)
    return fit_perspective(flat, points, weights, flat=min(places.shape[:2]) < 3)
