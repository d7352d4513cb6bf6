"""A result as one binary value, in which the lists with an entry per row are columns.

A short result is its JSON. A long one is its JSON with those lists cut short, a NUL, their whole
lengths, a NUL, and their columns as a NumPy archive. So a page opens it from its beginning alone.
"""

import hashlib
import io
import json
import secrets
import zlib
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import reduce
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from aliquot.chemometrics.arrays import Ragged
from aliquot.chemometrics.schemas.rows import AT_ONCE, Predictions

Model = TypeVar("Model", bound=BaseModel)

LONGEST_WHOLE, KEPT = 2_000, 100
"""If any of the lists is longer than the first, each is cut to the second."""
ROW_LISTS = (
    "training_predictions",
    *(
        f"{record}.{name}"
        for record in ("cv", "holdout", "external_test")
        for name in ("predictions", "sample_predictions")
    ),
    *("cv.folds.*.test_rows", "cv.folds.*.test_samples", "score_plot.coordinates.*"),
    *("outliers.t2", "outliers.q", "outliers.flagged"),
    *("acceptance.*.score", "acceptance.*.residual"),
    *("unlabelled.rows", "unlabelled.samples", "unlabelled.coordinates.*"),
    *("indices", "scores.coordinates.*"),
    *("rows", "samples", "advice"),
)
"""Of analyses, diagnostics, out-of-fold scores and new samples."""


def _step(holder: Any, key: str) -> Any:
    if isinstance(holder, BaseModel):
        return getattr(holder, key, None)
    return holder[key if isinstance(holder, dict) else int(key)]


def _find(holder: Any, pattern: list[str], path: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    if holder is None:
        return
    if not pattern:
        yield ".".join(path), holder
        return
    for key in map(str, range(len(holder))) if pattern[0] == "*" else pattern[:1]:
        yield from _find(_step(holder, key), pattern[1:], (*path, key))


def _put(root: Any, path: str, value: Any, parse: bool = False) -> None:
    *way, key = path.split(".")
    holder = reduce(_step, way, root)
    if not isinstance(holder, BaseModel):
        holder[key if isinstance(holder, dict) else int(key)] = value
    elif parse:
        holder.__pydantic_validator__.validate_assignment(holder, key, value)
    else:
        setattr(holder, key, value)


class _Writer:
    """Columns that are equal, as when each row is a sample, are written once."""

    def __init__(self) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        self._texts: dict[int, dict[str, str]] = {}

    def array(self, values: NDArray[Any]) -> str:
        if values.dtype.kind == "i":
            values = values.astype(np.min_scalar_type(-1 - np.abs(values).max(initial=0)))
        values = np.ascontiguousarray(values)
        name = hashlib.sha1(values.data, usedforsecurity=False)
        name.update(f"{values.dtype}{values.shape}".encode())
        self.arrays[name.hexdigest()] = values
        return name.hexdigest()

    def column(self, values: Any) -> Any:
        if isinstance(values, Predictions):
            named = {each.name: getattr(values, each.name) for each in fields(values)}
            return {"predictions": {name: self.column(each) for name, each in named.items()}}
        if isinstance(values, Ragged):
            return {"ragged": [self.array(values.values), self.array(values.sizes)]}
        if isinstance(values, np.ndarray):
            return {"array": self.array(values)}
        if not isinstance(values, list):
            return {"value": values}
        if set(map(type, values)) == {float}:
            return {"numbers": self.array(np.array(values))}
        if id(values) not in self._texts:
            deflated = np.frombuffer(zlib.compress(to_json(values), 1), np.uint8)
            self._texts[id(values)] = {"json": self.array(deflated)}
        return self._texts[id(values)]


class _Reader:
    def __init__(self, stored: bytes) -> None:
        file = io.BytesIO(stored)
        file.seek(stored.index(b"\0", stored.index(b"\0") + 1) + 1)
        self._arrays = np.load(file, allow_pickle=False)
        self.index: dict[str, dict[str, Any]] = json.loads(self._arrays["index"].tobytes())
        self._read: dict[str, Any] = {}

    def text(self, name: str) -> bytes:
        return zlib.decompress(self._arrays[name])

    def _array(self, name: str) -> NDArray[Any]:
        values: NDArray[Any] = self._arrays[name]
        return values.astype(np.intp) if values.dtype.kind == "i" else values

    def column(self, entry: dict[str, Any]) -> Any:
        if (key := repr(entry)) not in self._read:
            self._read[key] = self._column(*next(iter(entry.items())))
        return self._read[key]

    def _column(self, kind: str, place: Any) -> Any:
        match kind:
            case "predictions":
                return Predictions(**{name: self.column(each) for name, each in place.items()})
            case "ragged":
                return Ragged.sized(*map(self._array, place))
            case "array":
                return self._array(place)
            case "numbers":
                return self._array(place).tolist()
            case "json":
                return from_json(self.text(place))
        return place


def pack(result: BaseModel) -> bytes:
    lists = dict(found for pattern in ROW_LISTS for found in _find(result, pattern.split(".")))
    if max(map(len, lists.values()), default=0) <= LONGEST_WHOLE:
        return to_json(result)
    lists = {path: values for path, values in lists.items() if len(values) > KEPT}
    try:
        for path, values in lists.items():
            _put(result, path, values[:KEPT])
        opening = to_json(result)
    finally:
        for path, values in lists.items():
            _put(result, path, values)
    writer, archive = _Writer(), io.BytesIO()
    index = to_json({path: writer.column(values) for path, values in lists.items()})
    np.savez(archive, allow_pickle=False, index=np.frombuffer(index, np.uint8), **writer.arrays)
    lengths = to_json({path: len(values) for path, values in lists.items()})
    return b"\0".join([opening, lengths, archive.getbuffer()])


def is_cut(stored: bytes) -> bool:
    return b"\0" in stored


def abridged(stored: bytes) -> tuple[bytes, bytes]:
    """As JSON: the result with its long lists cut, and the whole length of each by its path."""
    if (end := stored.find(b"\0")) < 0:
        return stored, b"{}"
    return stored[:end], stored[end + 1 : stored.index(b"\0", end + 1)]


def unpack(stored: bytes, parse: Callable[[bytes], Model]) -> Model:
    result = parse(abridged(stored)[0])
    if is_cut(stored):
        reader = _Reader(stored)
        for path, entry in reader.index.items():
            _put(result, path, reader.column(entry), parse="json" in entry)
    return result


def json_pieces(stored: bytes) -> Iterator[bytes]:
    """The whole JSON, of which no more than a piece is ever in memory."""
    if not is_cut(stored):
        yield stored
        return
    reader, outline, mark = _Reader(stored), from_json(abridged(stored)[0]), secrets.token_hex()
    for path in reader.index:
        _put(outline, path, mark + path)
    first, *others = to_json(outline).split(f'"{mark}'.encode())
    yield first
    for other in others:
        name, _, rest = other.partition(b'"')
        entry = reader.index[name.decode()]
        yield from [reader.text(entry["json"])] if "json" in entry else _list(reader.column(entry))
        yield rest


def _list(values: Predictions | list[float]) -> Iterator[bytes]:
    for start in range(0, len(values), AT_ONCE):
        batch = values[start : start + AT_ONCE]
        yield b"," if start else b"["
        yield to_json(batch.plain() if isinstance(batch, Predictions) else batch)[1:-1]
    yield b"]"
