"""Drawn plates, whose corners and colours are known."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw


@dataclass
class Drawn:
    image: Image.Image
    corners: np.ndarray
    colours: np.ndarray
    pitch: float

    def saved(self, kind="PNG", **settings) -> bytes:
        return saved(self.image, kind, **settings)


def saved(image, kind="PNG", **settings) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def dyes(rows, columns, seed=0):
    return np.random.default_rng(seed).integers(20, 190, (rows, columns, 3))


def draw_plate(
    colours, pitch=30, turn=0, shift=(0, 0), radius=0.38, glare=0, paper=(235, 235, 235), size=None
) -> Drawn:
    """`turn` is in degrees, clockwise; `radius` and `glare` are in well spacings."""
    rows, columns, _ = colours.shape
    row, column = np.mgrid[:rows, :columns]
    centres = (column - (columns - 1) / 2 + 1j * (row - (rows - 1) / 2)) * pitch
    centres *= np.exp(1j * np.radians(turn))
    size = size or [int(2 * part.max() + 4 * pitch) for part in (centres.real, centres.imag)]
    centres += complex(*size) / 2 + complex(*shift)
    image = Image.new("RGB", [2 * side for side in size], paper)
    pen = ImageDraw.Draw(image)
    for centre, colour in zip(2 * centres.ravel(), colours.reshape(-1, 3).tolist(), strict=True):
        pen.circle((centre.real, centre.imag), 2 * radius * pitch, tuple(colour))
        if glare:
            pen.circle((centre.real, centre.imag), 2 * glare * pitch, "white")
    corners = centres[[0, 0, -1, -1], [0, -1, -1, 0]]
    return Drawn(image.reduce(2), np.column_stack([corners.real, corners.imag]), colours, pitch)
