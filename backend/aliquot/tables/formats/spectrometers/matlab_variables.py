"""The numbers and texts in a MATLAB file, out of their structs and DataSet objects."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError

Column = list[str] | NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Matrix:
    """A DataSet also describes its rows and columns."""

    values: NDArray[np.float64]
    of_rows: dict[str, Column] = field(default_factory=dict)
    of_columns: dict[str, Column] = field(default_factory=dict)


def load(content: bytes) -> dict[str, Matrix | list[str]]:
    from scipy.io import loadmat  # Slow to import, and only this process needs it.

    if b" 7.3 MAT-file" in content[:20]:
        raise InputError(
            "MATLAB files of version 7.3 cannot be read. Save it again with save(name, '-v7').",
            "file",
        )
    with warnings.catch_warnings(action="ignore"):
        variables = loadmat(io.BytesIO(content))
    named = ((name, value) for name, value in variables.items() if not name.startswith("__"))
    return dict(found for name, value in named for found in _unpack(name, value))


def _unpack(name: str, value: Any) -> Iterator[tuple[str, Matrix | list[str]]]:
    if type(value).__name__ == "MatlabOpaque" or not isinstance(value, np.ndarray):
        return
    fields = value.dtype.names or ()
    if {"data", "label", "axisscale"} <= set(fields) and value.size == 1:
        dataset = value.flat[0]
        for _, found in _unpack(name, dataset["data"]):
            if isinstance(found, Matrix):
                yield name, Matrix(found.values, _described(dataset, 0), _described(dataset, 1))
    elif fields and value.size == 1:
        for each in fields:
            yield from _unpack(f"{name}.{each}", value.flat[0][each])
    elif (texts := _texts(value)) is not None:
        yield name, texts
    elif value.dtype.kind in "fiub" and value.ndim == 2 and value.size > 1:
        yield name, Matrix(value.astype(np.float64))
    elif value.dtype.kind == "O":
        for number, cell in enumerate(value.flat, 1):
            yield from _unpack(f"{name}{{{number}}}", cell)


def _texts(value: NDArray[Any]) -> list[str] | None:
    """Of a matrix of characters, or of cells that each hold one text."""
    if value.dtype.kind == "U":
        return [str(text).strip() for text in value.flat]
    if value.dtype.kind == "O" and all(np.asarray(cell).dtype.kind == "U" for cell in value.flat):
        return ["".join(cell.flat).strip() for cell in value.flat]
    return None


def _described(dataset: Any, mode: int) -> dict[str, Column]:
    """Each of these fields is cells of shape (modes, content and name, sets)."""
    found: dict[str, Column] = {}
    for kind, default in (("label", "Label"), ("axisscale", "Axis"), ("class", "Class")):
        cells = np.atleast_3d(dataset[kind])[mode].T.tolist() if kind in dataset.dtype.names else []
        for number, (content, name, *_) in enumerate(cells):
            name = "".join(_texts(name) or []) or f"{default} {number + 1}".removesuffix(" 1")
            if content.size == dataset["data"].shape[mode]:
                found[name] = _texts(content) or content.ravel().astype(np.float64)
                if kind == "class":
                    found[name] = _class_names(dataset, mode, number, content.ravel())
    return found


def _class_names(dataset: Any, mode: int, number: int, codes: NDArray[Any]) -> list[str]:
    names = {}
    if "classlookup" in dataset.dtype.names and dataset["classlookup"].shape[1] > number:
        pairs = dataset["classlookup"][mode, number]
        names = {code.item(): "".join(name.flat) for code, name in pairs if code.size == 1}
    return [names.get(code, f"{code:g}") for code in codes.tolist()]
