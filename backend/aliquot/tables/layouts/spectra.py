"""Measured spectra as a frame whose roles and axis are already known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import EMPTY, MAX_MAGNITUDE, NUMBER, TEXT, clean
from aliquot.tables.formats.blocks import merge_blocks
from aliquot.tables.formats.measured import SAMPLE, TITLE, Measured
from aliquot.tables.layouts.axis import Band, is_swept
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.notes import Note
from aliquot.tables.options import FileOptions
from aliquot.tables.table import Axis


def frame_of(measured: Measured, file_stem: str) -> Frame:
    """The sample, the other annotations, then a column for each point."""
    n_spectra, n_points = measured.values.shape
    annotations = {SAMPLE: _sample_names(measured, file_stem), **measured.annotations}
    n_before = len(annotations)
    numbers = np.full((n_spectra, n_before + n_points), np.nan)
    numbers[:, n_before:] = measured.values
    texts: dict[int, list[str]] = {}
    for column, cells in enumerate(annotations.values()):
        if isinstance(cells, np.ndarray):
            numbers[:, column] = cells
        else:
            texts[column] = list(map(clean, cells))
    is_number = np.abs(numbers) <= MAX_MAGNITUDE
    numbers[~is_number] = np.nan
    kinds = np.where(is_number, np.uint8(NUMBER), np.uint8(EMPTY))
    for column, text in texts.items():
        kinds[:, column] = [TEXT if cell else EMPTY for cell in text]

    def text_of(column: int) -> list[str]:
        return texts.get(column) or ["" if np.isnan(x) else f"{x:.15g}" for x in numbers[:, column]]

    positions = np.asarray(measured.axis.positions, np.float64)
    names, columns = _columns(tuple(annotations), positions.tobytes())
    return Frame(
        names,
        numbers,
        kinds,
        lambda wanted: list(map(text_of, wanted)),
        declared={SAMPLE: "sample"},
        band=Band(columns, measured.axis),
    )


def on_first_axis(grid: Grid, body: Indices, spectra: Indices) -> tuple[Grid, Indices, list[Note]]:
    """Columns that each have an axis to their left, in the rows of the range that all share."""
    x, y = (grid.numbers[np.ix_(body, columns)] for columns in (spectra - 1, spectra))
    is_point = ~np.isnan(x)
    step = np.nanmedian(np.abs(np.diff(x[:, 0])))
    if is_swept(x[is_point[:, 0], 0]):  # Interpolating would mix the way there with the way back.
        if (np.abs(x - x[:, :1]) > step / 2).any():
            raise InputError("The scans sweep different ranges. Import them apart.", "file")
        return grid, body[is_point[:, 0]], []
    if np.allclose(x, x[:, :1], rtol=0, atol=step / 20, equal_nan=True):
        return grid, body, []
    blocks = [
        Measured(values[None, used], Axis(positions[used], "Position"))
        for positions, values, used in zip(x.T, y.T, is_point.T, strict=True)
    ]
    merged = merge_blocks(blocks, FileOptions())
    if len(merged.values) < len(blocks):
        raise InputError("The spectra share no range of their axes. Import them apart.", "file")
    rows = body[np.isin(x[:, 0], merged.axis.positions)]
    numbers, kinds, cells = grid.numbers.copy(), grid.kinds.copy(), np.ix_(rows, spectra)
    numbers[cells] = merged.values.T
    # Stray text stays where it is, so that its cell is named.
    found = np.where(np.isnan(merged.values.T), EMPTY, NUMBER)
    kinds[cells] = np.where(kinds[cells] == TEXT, TEXT, found)
    return replace(grid, numbers=numbers, kinds=kinds), rows, list(merged.notes)


def _sample_names(measured: Measured, file_stem: str) -> Sequence[str]:
    """A single spectrum's title is often the instrument's default; its file was named by hand."""
    n_spectra = len(measured.values)
    if n_spectra == 1:
        return [file_stem]
    titles = [clean(str(title)) for title in measured.annotations.get(TITLE, [])]
    if all(titles) and len(set(titles)) > 1:
        return titles
    return [f"{file_stem} {number + 1}" for number in range(n_spectra)]


@lru_cache(maxsize=4)
def _columns(annotations: tuple[str, ...], positions: bytes) -> tuple[list[str], list[int]]:
    """All names, and the places of the points. The files of a folder share one copy."""
    points = (f"{position:.10g}" for position in np.frombuffer(positions).tolist())
    names = unique_names([*map(clean, annotations), *points])
    return names, list(range(len(annotations), len(names)))
