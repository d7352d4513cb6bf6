"""The order, colours and markers of classes, and the look of a spectral axis."""

import re
import unicodedata
from typing import get_args

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.data.columns import encode, filled_rows, find_column
from aliquot.chemometrics.figures.description import Dash, FigureAxis, Marker, Style
from aliquot.schema import Schema
from aliquot.tables.table import Table

ACCENT, NEUTRAL, ALERT, HIGHLIGHT = "#1a859a", "#8a8f98", "#d55e00", "#e64980"
COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933", "#7f7f7f"]
"""Okabe and Ito's colour-blind-safe set, with olive and grey for its yellow and black, which
vanish on a light or a dark page."""
SEQUENTIAL = ["#482475", "#3e4989", "#306a8e", "#23898e", "#22a884", "#54c568", "#a5db36"]
"""Viridis, short of its palest yellow, which vanishes on white."""
MARKERS = get_args(Marker)[:11]
"""Eight colours and eleven markers share no factor, so 88 classes get a pair each."""
DASHES = get_args(Dash)
HELIUM_NEON = 15_800
"""The wavenumber of the laser that paces an FT-IR spectrometer, in cm⁻¹."""

PLAIN = Style(color=ACCENT)
DASHED, DOTTED = Style(color=NEUTRAL, dash="dash"), Style(color=NEUTRAL, dash="dot")
RING = Style(color=ALERT, marker="circle-open")
STYLES = [
    Style(color=COLORS[n % 8], marker=MARKERS[n % 11], dash=DASHES[n // 8 % 5]) for n in range(88)
]


class Palette(Schema):
    """Of all of a column's values, so that a class looks alike whichever rows are used."""

    classes: list[str]
    """In the order in which they are listed."""
    styles: list[Style]
    """For the classes in turn. If there are more classes, the styles start again."""


def nth_style(index: int) -> Style:
    return STYLES[index % len(STYLES)]


def natural(name: str) -> list[str]:
    """Puts “tea 2” before “Tea 10”, and “été” among the other e's."""
    parts = re.split(r"([0-9]+)", unicodedata.normalize("NFD", name).casefold())
    return [part.zfill(30) if index % 2 else part for index, part in enumerate(parts)]


def palette(table: Table, label_column: str) -> Palette:
    column = find_column(table, label_column, "label_column")
    _, names = encode(column, filled_rows(column, np.arange(table.n_rows)))
    if column.numbers is None:
        names.sort(key=natural)
    return Palette(classes=names, styles=STYLES[: len(names)])


def spectral_axis(table: Table) -> FigureAxis | None:
    """Wavenumbers and chemical shifts run from high to low."""
    if (axis := table.axis) is None:
        return None
    name, unit = axis.name, axis.unit
    if name == "Position" and _is_interferometer_grid(axis.positions):
        name, unit = "Wavenumber", "cm⁻¹"
    return FigureAxis(
        title=f"{name} ({unit})" if unit else name,
        reversed="wavenumber" in name.lower() or unit == "ppm",
    )


def _is_interferometer_grid(positions: Floats) -> bool:
    """An FT-IR spectrum's points lie the laser's wavenumber over a power of two apart."""
    if len(positions) < 50 or positions.min() < 200 or positions.max() > HELIUM_NEON:
        return False
    steps = np.abs(np.diff(positions))
    # The mean undoes the rounding of names; the median leaves out gaps.
    even = steps[np.abs(steps - np.median(steps)) <= 0.1 * np.median(steps)]
    if len(even) < 0.95 * len(steps) or not 0.1 < even.mean() < 20:
        return False
    halvings = np.log2(HELIUM_NEON / even.mean())
    return bool(abs(halvings - round(halvings)) < 0.002)


def round_step(rough: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on, for ticks that no renderer can place."""
    decade = 10 ** np.floor(np.log10(rough))
    return float(next(step for step in decade * np.array([1, 2, 5, 10]) if step >= rough))
