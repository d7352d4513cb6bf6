"""How much each point of a picture looks like the centre of a circle, at many radii.

On a circle's rim the gradient g (as a complex number) points along the radius, inwards or outwards,
so g^2 * exp(-2i * angle) is positive all around it. Its mean over a ring is one convolution. With
g^2 scaled to about unit length, an empty well's faint rim counts as much as a dye's strong one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage

from aliquot.tables.plates.photos.geometry import Points

_RADII = (3.5, 4.4, 5.55)
"""One octave, in pixels of a picture that is halved again and again."""
_REACH = 10
_FAINTEST = 0.15
_MAX_CENTRES = 1700


@dataclass(frozen=True, eq=False)
class Roundness:
    values: NDArray[np.float32]
    """From -1 to 1."""
    scale: int
    """The picture's pixels in one of these."""
    radius: float
    """In the picture's pixels."""

    def at(self, points: Points) -> NDArray[np.float64]:
        x, y = np.moveaxis(points / self.scale - 0.5, -1, 0)
        return np.asarray(ndimage.map_coordinates(self.values, [y, x], order=1), dtype=float)

    def centres(self) -> tuple[Points, NDArray[np.float64]]:
        """Of circles that do not overlap, the roundest first, and how round each is."""
        values = self.values
        highest = ndimage.maximum_filter(values, 2 * int(1.3 * self.radius / self.scale) + 1)
        y, x = np.nonzero((values == highest)[1:-1, 1:-1] & (values[1:-1, 1:-1] > _FAINTEST))
        order = np.argsort(-values[y + 1, x + 1])[:_MAX_CENTRES]
        y, x = y[order] + 1, x[order] + 1
        peak = values[y, x]
        sides = [(values[y, x - 1], values[y, x + 1]), (values[y - 1, x], values[y + 1, x])]
        vertex = [(b - a) / (4 * peak - 2 * a - 2 * b + 1e-6) for a, b in sides]
        points = np.column_stack([x, y]) + np.column_stack(vertex) + 0.5
        return points * self.scale, peak.astype(float)


def measure_roundness(picture: NDArray[np.float32]) -> Iterator[Roundness]:
    """`picture` has the shape (channels, height, width), and levels from 0 to 255."""
    scale, finer = 1, None
    while min(picture.shape[1:]) > 4 * _RADII[0]:
        own = _directions(picture)
        # Halving a picture wipes out thin rims, but not the directions that were found on them.
        directions = own if finer is None else (own + _halved(finer)) / 2
        height, width = directions.shape
        padded = [fft.next_fast_len(side + _REACH) for side in (height, width)]
        spectrum = fft.fft2(directions, padded)
        for radius in _RADII:
            values = fft.ifft2(spectrum * fft.fft2(_ring(radius, 0.17 * radius), padded)).real
            inside = values[_REACH : _REACH + height, _REACH : _REACH + width]
            yield Roundness(np.ascontiguousarray(inside), scale, radius * scale)
        picture, scale, finer = _halved(picture), 2 * scale, directions


def thin_roundness(picture: NDArray[np.float32], radius: float) -> Roundness:
    """At one radius, of at most 9 pixels, and blind to circles of a slightly different one."""
    ring = _ring(radius, 0.6)
    padded = [fft.next_fast_len(side + _REACH) for side in picture.shape[1:]]
    spectrum = fft.fft2(_directions(picture), padded) * fft.fft2(ring, padded)
    return Roundness(fft.ifft2(spectrum).real[_REACH:, _REACH:], 1, radius)


def _directions(picture: NDArray[np.float32]) -> NDArray[np.complex64]:
    down, across = np.gradient(ndimage.gaussian_filter(picture, (0, 0.7, 0.7)), axis=(1, 2))
    squared = ((across + 1j * down) ** 2).mean(axis=0)
    strength = np.abs(squared)
    floor = 0.1 * ndimage.uniform_filter(strength, 9) + 0.02
    return np.asarray(squared / (strength + floor), dtype=np.complex64)


def _ring(radius: float, width: float) -> NDArray[np.complex64]:
    y, x = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    weights = np.exp(-0.5 * ((np.hypot(x, y) - radius) / width) ** 2)
    return np.asarray(weights * np.exp(-2j * np.arctan2(y, x)) / weights.sum(), np.complex64)


def _halved(values: NDArray[Any]) -> NDArray[Any]:
    even = values[..., : values.shape[-2] // 2 * 2, : values.shape[-1] // 2 * 2]
    rows = even[..., ::2, :] + even[..., 1::2, :]
    return np.asarray((rows[..., ::2] + rows[..., 1::2]) / 4)
