"""Measured spectra as a frame whose roles and axis are already known."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from aliquot.tables.cells.notation import EMPTY, MAX_MAGNITUDE, NUMBER, TEXT, clean
from aliquot.tables.formats.measured import SAMPLE, TITLE, Measured
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, unique_names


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
