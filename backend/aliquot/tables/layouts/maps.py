"""One measurement over two axes, such as excitation and emission, unfolded into a single row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import EMPTY, MAX_MAGNITUDE, NUMBER, TEXT
from aliquot.tables.formats.measured import SAMPLE, TITLE, Measured
from aliquot.tables.layouts.axis import MIN_POINTS, Values, is_regular
from aliquot.tables.layouts.frame import Frame, Origin, cut_out, unique_names
from aliquot.tables.layouts.layout import Layout
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, fix, info
from aliquot.tables.options import Orientation

UNFOLD = fix("The file is one sample: unfold it", orientation="map")
_LAST_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d+)?)\D{0,5}$")
_SHORTEST_NM, _LONGEST_NM, _NARROWEST_NM, _SCATTER_NM = 190, 1100, 50, 20
_SEARCHED_ROWS = 5


@dataclass(frozen=True)
class Map:
    across: Values
    down: Values
    values: NDArray[np.floating] | NDArray[np.integer]
    """(across, down)"""
    cells: Origin | None = None
    top: int = 0
    """The row of a grid that holds `across`."""

    @property
    def is_fluorescence(self) -> bool:
        """Light is scattered at the wavelength that excites, and not emitted at shorter ones."""
        for axis in self.across, self.down:
            if (
                axis.min() < _SHORTEST_NM
                or axis.max() > _LONGEST_NM
                or np.ptp(axis) < _NARROWEST_NM
            ):
                return False
        light, shifts = np.abs(np.nan_to_num(self.values)), self.down - self.across[:, None]
        # Spectra side by side are close to this, wherever their bands lie.
        expected = np.outer(light.sum(axis=1), light.sum(axis=0) / (light.sum() or 1))
        ridge, sides = (
            np.abs(shifts) < _SCATTER_NM / 2,
            (shifts < -_SCATTER_NM, shifts > _SCATTER_NM),
        )
        return bool(light[ridge].sum() > 3 * expected[ridge].sum()) or any(
            side.mean() > 0.02 and light[side].sum() < 0.4 * expected[side].sum() for side in sides
        )


def map_in_grid(grid: Grid, layout: Layout) -> Map | None:
    """A column steps down the table, and the headings of the others step across it."""
    if layout.axis_column is None:
        return None
    rows = layout.body[~np.isnan(grid.numbers[layout.body, layout.axis_column])]
    down = grid.numbers[rows, layout.axis_column]
    columns = layout.measured[layout.measured > layout.axis_column]
    for top in range(rows[0])[::-1][:_SEARCHED_ROWS] if is_regular(down) else []:
        if (across := _steps(map(grid.row(top).__getitem__, columns))) is not None:
            cells = Origin(grid, rows[None], columns[:, None])
            return Map(across, down, grid.numbers[cells[1:]], cells, top)
    return None


def map_in_spectra(measured: Measured) -> Map | None:
    for name in "Series", TITLE:
        if (across := _steps(map(str, measured.annotations.get(name, [])))) is not None:
            return Map(across, np.asarray(measured.axis.positions, float), measured.values)
    return None


def _steps(headings: Iterable[str]) -> Values | None:
    """The numbers that they end in, as `Ex 250` does, if those are an axis."""
    numbers = []
    for heading in headings:
        if not (found := _LAST_NUMBER.search(heading[-40:])):
            return None
        numbers.append(float(found[1].replace(",", ".")))
    positions = np.array(numbers)
    return positions if len(numbers) >= MIN_POINTS and is_regular(positions) else None


def unfold(
    found: Map | None, orientation: Orientation | None, file_stem: str
) -> tuple[Frame, list[Note]] | None:
    """None unless that was asked for, or nothing was and the values show fluorescence."""
    if orientation == "map" and not found:
        raise InputError(
            f"A map has one axis down its first column and {MIN_POINTS} or more points of another "
            "in its header, each in even steps.",
            "options.orientation",
        )
    if not found or not (orientation == "map" or (not orientation and found.is_fluorescence)):
        return None
    check_shape(1, 1 + found.values.size)
    frame = _frame(found, _names(found.across.tobytes(), found.down.tobytes()), file_stem)
    frame.declared = {name: "sample" if name == SAMPLE else "feature" for name in frame.names}
    message = (
        f"The file is a map of {len(found.across):,} by {len(found.down):,} points, so it is one "
        "sample with a feature for each pair."
    )
    return frame, [info("unfolded", message, fix("Each column is a sample", orientation="columns"))]


def _frame(found: Map, names: list[str], sample: str) -> Frame:
    if found.cells:
        rows, columns = (np.r_[-1, x.ravel()][None] for x in np.broadcast_arrays(*found.cells[1:]))
        return cut_out(found.cells.grid, names, rows, columns, {0: [sample]})
    numbers = np.r_[np.nan, found.values.ravel()][None]
    numbers[~(np.abs(numbers) <= MAX_MAGNITUDE)] = np.nan
    kinds = np.where(np.isnan(numbers), np.uint8(EMPTY), np.uint8(NUMBER))
    kinds[0, 0] = TEXT

    def fetch(wanted: Sequence[int]) -> list[list[str]]:
        return [[f"{numbers[0, c]:.15g}".replace("nan", "") if c else sample] for c in wanted]

    return Frame(names, numbers, kinds, fetch)


@lru_cache(maxsize=2)
def _names(across: bytes, down: bytes) -> list[str]:
    """The files of a folder share one copy."""
    tops, sides = ([f"{x:.6g}" for x in np.frombuffer(axis).tolist()] for axis in (across, down))
    return unique_names([SAMPLE, *(f"{top}/{side}" for top in tops for side in sides)])
