"""Colour spaces. A colour is sRGB from 0 to 255, along an array's last axis."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.photo_schemas import Colour

Values = NDArray[np.float64]
DELTA_E = "ΔE"
_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
)


def _light(rgb: Values) -> Values:
    share = rgb / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def balanced(rgb: Values, white: Values) -> Values:
    """Scales each channel's light so that `white` becomes 255. What is brighter goes above it."""
    light = _light(rgb) / _light(white)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def lab(rgb: Values) -> Values:
    """CIELAB under D65."""
    xyz = _light(rgb) @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.moveaxis(
        np.where(xyz > 216 / 24389, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29), -1, 0
    )
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def hsv(rgb: Values) -> Values:
    """In degrees, percent and percent."""
    from matplotlib.colors import rgb_to_hsv  # Slow to import.

    top = np.maximum(rgb.max(axis=-1, keepdims=True), 255)
    values = rgb_to_hsv(np.nan_to_num(rgb / top)) * [360, 100, 100]
    values[..., 2:] *= top / 255
    return np.where(np.isnan(top), np.nan, values)


def absorbance(rgb: Values) -> Values:
    """Half a level stands in for 0, whose absorbance has no limit."""
    return np.log10(255 / np.maximum(rgb, 0.5))


def delta_e(rgb: Values, reference: Values | None = None) -> Values:
    """CIE 1976, from white if there is no reference."""
    change = lab(rgb) - ([100, 0, 0] if reference is None else lab(reference))
    return np.asarray(np.linalg.norm(change, axis=-1, keepdims=True))


@dataclass(frozen=True)
class Space:
    channels: tuple[str, ...]
    convert: Callable[[Values], Values]
    words: str


SPACES: dict[Colour, Space] = {
    "rgb": Space(("R", "G", "B"), lambda rgb: rgb, "sRGB"),
    "lab": Space(("L*", "a*", "b*"), lab, "CIELAB (D65)"),
    "hsv": Space(("H", "S", "V"), hsv, "HSV"),
    "absorbance": Space(("Abs R", "Abs G", "Abs B"), absorbance, "absorbance, -log10(level / 255)"),
    "delta_e": Space((DELTA_E,), delta_e, "ΔE (CIE 1976)"),
}


def chosen_spaces(colours: Iterable[Colour]) -> list[Space]:
    wanted = set(colours)
    return [space for name, space in SPACES.items() if name in wanted]


def channels(rgb: Values, colours: Iterable[Colour]) -> dict[str, Values]:
    return {
        name: values
        for space in chosen_spaces(colours)
        for name, values in zip(space.channels, np.moveaxis(space.convert(rgb), -1, 0), strict=True)
    }
