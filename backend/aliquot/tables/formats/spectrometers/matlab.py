"""A MATLAB file's matrix, with the variables that describe its rows and columns."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.cells.grid import Grid, build_grid
from aliquot.tables.cells.notation import SEPARATOR, clean, parse_number
from aliquot.tables.formats.measured import SAMPLE, Measured
from aliquot.tables.formats.source import Source
from aliquot.tables.formats.spectrometers.labels import known_axis
from aliquot.tables.formats.spectrometers.matlab_variables import Column, Matrix, load
from aliquot.tables.formats.spectrometers.reading import parsed
from aliquot.tables.limits import MAX_CELLS, check_shape, check_small
from aliquot.tables.notes import info, quoted
from aliquot.tables.options import FileLayout, FileOptions
from aliquot.tables.table import Axis

_AXIS_NAME = re.compile(r"wave|lambda|axis|freq|shift|ppm|\b(wl|wn|nm)", re.IGNORECASE)
_FEWEST_POINTS = 20
"""Of a spectrum. A narrower matrix holds properties."""


def read(source: Source, options: FileOptions) -> Grid | Measured:
    check_small(MAX_CELLS, "cells")  # It is compressed, and nothing here tells how far.
    variables = parsed(partial(load, source.content), source)
    matrices = {name: each for name, each in variables.items() if isinstance(each, Matrix)}
    name = _choose(matrices, options.sheet)
    matrix, others = matrices[name], {key: each for key, each in variables.items() if key != name}
    check_shape(*matrix.values.shape)
    if _runs_down(matrix, others):
        matrix = Matrix(matrix.values.T)
    n_rows, n_columns = matrix.values.shape
    of_columns = matrix.of_columns or dict(_vectors(others, n_columns))
    others = {key: each for key, each in others.items() if key not in of_columns}
    borrowed = dict(_vectors(others, n_rows)) | dict(_properties(others, n_rows))
    of_rows = _with_sample(matrix.of_rows | borrowed)

    layout = FileLayout(sheet=name, sheets=list(matrices))
    message = f"The variable {quoted(name)} is read"
    if borrowed:
        message += f", and beside it what has as many rows: {listing(borrowed)}"
    notes = [info("sheet", f"{message}.")] if len(matrices) > 1 else []
    names = next((each for each in of_columns.values() if isinstance(each, list)), None)
    axis = _axis(of_columns)
    if axis is None and names is None and of_rows and n_columns >= _FEWEST_POINTS:
        axis = Axis(np.arange(1.0, n_columns + 1), "Channel")
    if axis is None:
        return build_grid(_lines(matrix, name, names, of_rows), options, layout, notes)
    is_point = ~np.isnan(axis.positions)
    of_rows |= {(names or [])[at]: matrix.values[:, at] for at in np.flatnonzero(~is_point)}
    axis = Axis(axis.positions[is_point], axis.name, axis.unit)
    return Measured(matrix.values[:, is_point], axis, of_rows, layout, notes)


def _choose(matrices: dict[str, Matrix], wanted: str | None) -> str:
    if not matrices:
        raise InputError(
            "The MATLAB file holds no matrix of numbers and no Eigenvector DataSet. Tables, "
            "objects of other classes and arrays of three dimensions cannot be read: save the "
            "values as a plain matrix.",
            "file",
        )
    if wanted is not None and wanted not in matrices:
        raise InputError(
            f"The file has no matrix {quoted(wanted)}. It has: {listing(matrices, 20)}.",
            "options.sheet",
        )
    return wanted or max(matrices, key=lambda name: matrices[name].values.size)


def _runs_down(matrix: Matrix, others: dict[str, Matrix | list[str]]) -> bool:
    """Whether each spectrum is a column, as the length of the file's axis shows."""
    down, across = (
        any(_AXIS_NAME.search(name) and _is_axis(each) for name, each in _vectors(others, length))
        for length in matrix.values.shape
    )
    return down and not across and not matrix.of_columns


def _vectors(variables: dict[str, Matrix | list[str]], length: int) -> Iterator[tuple[str, Column]]:
    for name, each in variables.items():
        if isinstance(each, list):
            if len(each) == length:
                yield name, each
        elif each.values.shape in ((length, 1), (1, length)):
            yield name, each.values.ravel()


def _properties(
    variables: dict[str, Matrix | list[str]], n_rows: int
) -> Iterator[tuple[str, Column]]:
    """The columns of narrow matrices, such as reference values."""
    for name, each in variables.items():
        if isinstance(each, Matrix) and len(each.values) == n_rows:
            width = each.values.shape[1]
            if 1 < width < _FEWEST_POINTS:
                labels = (own for own in each.of_columns.values() if isinstance(own, list))
                names = next(labels, None) or _numbered(name, width)
                yield from zip(names, each.values.T, strict=True)


def _with_sample(of_rows: dict[str, Column]) -> dict[str, Column]:
    """The first texts that mostly differ name the samples."""
    for name, each in of_rows.items():
        if isinstance(each, list) and all(each) and len(set(each)) > len(each) / 2:
            return {SAMPLE: each} | {key: of_rows[key] for key in of_rows if key != name}
    return of_rows


def _axis(of_columns: dict[str, Column]) -> Axis | None:
    """Where the columns' names are the axis, one that is no number has the position NaN."""
    for name in sorted(of_columns, key=lambda name: not _AXIS_NAME.search(name)):
        positions = each = of_columns[name]
        if isinstance(each, list):
            positions = np.array([parse_number(text) for text in each], np.float64)
            each = positions[~np.isnan(positions)]
        if _is_axis(each):
            return Axis(np.asarray(positions), *(known_axis(name) or ("Position", None)))
    return None


def _is_axis(column: Column) -> bool:
    if isinstance(column, list) or len(column) < _FEWEST_POINTS:
        return False
    return bool((np.diff(column) > 0).all() or (np.diff(column) < 0).all())


def _numbered(name: str, n_columns: int) -> list[str]:
    return [f"{name} {number + 1}" for number in range(n_columns)]


def _lines(
    matrix: Matrix, name: str, names: list[str] | None, of_rows: dict[str, Column]
) -> list[str]:
    """A matrix that nothing describes gets no headings: its first row or column may be an axis."""
    cells = [
        list(map(clean, each)) if isinstance(each, list) else list(map(repr, each.tolist()))
        for each in [*of_rows.values(), *matrix.values.T]
    ]
    headings = [*of_rows, *(names or _numbered(name, matrix.values.shape[1]))]
    above = [SEPARATOR.join(map(clean, headings))] if names or of_rows else []
    return above + list(map(SEPARATOR.join, zip(*cells, strict=True)))
