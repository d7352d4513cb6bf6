"""A table as one binary value: a signature, a version, a JSON description, then raw doubles.

A table may borrow the readings that it shares with an earlier one, its lender. It is then loaded
from its own bytes followed by the lender's.
"""

import json
import struct
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.plate_schemas import PlatesView
from aliquot.tables.table import Annotation, Axis, Table

FORMAT_VERSION = 1
_SIGNATURE = b"ALIQUOT-TABLE"
_PICTURES = {"photos": {"__all__": {"picture"}}}
_PREFIX = struct.Struct(f"<{len(_SIGNATURE)}sHI")
_BORROWS = b"ALIQUOT-BORROWS"
_BORROWING = struct.Struct(f"<{len(_BORROWS)}s16sQ")
"""With the lender's id, and the length of what follows."""
_DOUBLE = np.dtype("<f8")


def dump_table(table: Table) -> bytes:
    return _dump(table, [table.features], {})


def dump_borrowing(table: Table, lender: Table, lender_id: str) -> bytes | None:
    """None unless the lender has most of the readings: columns that agree in its first rows."""
    n_rows = min(table.n_rows, lender.n_rows)
    places = {name: place for place, name in enumerate(lender.feature_names)}
    sources = np.array([places.get(name, -1) for name in table.feature_names], np.intp)
    if (sources < 0).all():
        return None
    ours, theirs = table.features[:n_rows], lender.features[:n_rows, sources]
    sources[(ours.view(np.int64) != theirs.view(np.int64)).any(axis=0)] = -1
    if 2 * n_rows * (sources >= 0).sum() <= table.features.size:
        return None
    borrowed = {"borrowed": {"n_rows": n_rows, "sources": sources.tolist()}}
    own = _dump(table, [ours[:, sources < 0], table.features[n_rows:]], borrowed)
    return _BORROWING.pack(_BORROWS, lender_id.encode(), len(own)) + own


def lender_of(data: bytes) -> str | None:
    return _BORROWING.unpack_from(data)[1].decode() if data.startswith(_BORROWS) else None


def read_stored(read: Callable[[str], bytes], table_id: str) -> bytes:
    """What `load_table` takes, given a way to read the bytes that are stored under an id."""
    data = read(table_id)
    return data + read(lender_id) if (lender_id := lender_of(data)) else data


def _dump(table: Table, readings: list[NDArray[np.float64]], more: dict[str, Any]) -> bytes:
    """Measured doubles hardly compress, so only the description is deflated."""
    numeric = {name: c.numbers for name, c in table.annotations.items() if c.numbers is not None}
    description = {
        "n_rows": table.n_rows,
        "columns": table.column_names,
        "features": table.feature_names,
        "text": {name: column.text for name, column in table.annotations.items()},
        "numeric": list(numeric),
        "sample_column": table.sample_column,
        "has_settled_samples": table.has_settled_samples,
        "axis": table.axis and {k: v for k, v in vars(table.axis).items() if k != "positions"},
        "derivation": table.derivation,
        "sensors": dict(table.stated_sensors),
        "plates": table.plates and table.plates.model_dump(exclude=_PICTURES),
    }
    packed = zlib.compress(json.dumps(description | more).encode("ascii"), 1)
    # Doubles that are aligned can be used where they lie. Inflating stops before this padding.
    packed += bytes(-(_PREFIX.size + len(packed)) % _DOUBLE.itemsize)
    arrays = [*readings, *numeric.values(), *([table.axis.positions] if table.axis else [])]
    return b"".join(
        [
            _PREFIX.pack(_SIGNATURE, FORMAT_VERSION, len(packed)),
            packed,
            *(np.ascontiguousarray(array, _DOUBLE).data for array in arrays),
        ]
    )


def load_table(data: bytes) -> Table:
    if not lender_of(data):
        return _load(memoryview(data), None)
    whole, end = memoryview(data), _BORROWING.size + _BORROWING.unpack_from(data)[2]
    return _load(whole[_BORROWING.size : end], _load(whole[end:], None))


def _with_borrowed(
    own: NDArray[np.float64], lender: Table, n_rows: int, sources: list[int]
) -> NDArray[np.float64]:
    shared, is_own = lender.features[:n_rows, sources], np.less(sources, 0)
    first, appended = np.split(own, [n_rows * is_own.sum()])
    shared[:, is_own] = first.reshape(n_rows, is_own.sum())
    features = np.concatenate([shared.ravel(), appended])
    features.flags.writeable = False
    return features


def _load(data: memoryview, lender: Table | None) -> Table:
    signature, version, length = _PREFIX.unpack_from(data)
    if signature != _SIGNATURE:
        raise ValueError("This is not a stored table.")
    if version != FORMAT_VERSION:
        raise ValueError(f"The table is stored in format {version}, which needs a newer Aliquot.")
    start = _PREFIX.size + length
    description = json.loads(zlib.decompress(data[_PREFIX.size : start]))
    n_rows, n_features = description["n_rows"], len(description["features"])

    doubles = np.frombuffer(data, _DOUBLE, offset=start)
    # A borrower's own copy lets the lender's bytes go.
    doubles = doubles.astype(np.float64, copy=lender is not None or not doubles.flags.aligned)
    doubles.flags.writeable = False
    borrowed = description.get("borrowed")
    n_borrowed = borrowed["n_rows"] * np.sum(np.array(borrowed["sources"]) >= 0) if borrowed else 0
    sizes = [n_rows * n_features - n_borrowed, *[n_rows] * len(description["numeric"])]
    features, *columns, positions = np.split(doubles, np.cumsum(sizes))
    if lender is not None:
        features = _with_borrowed(features, lender, **borrowed)
    numbers = dict(zip(description["numeric"], columns, strict=True))
    return Table(
        column_names=description["columns"],
        feature_names=description["features"],
        features=features.reshape(n_rows, n_features),
        annotations={
            name: Annotation(text, numbers.get(name)) for name, text in description["text"].items()
        },
        sample_column=description["sample_column"],
        has_settled_samples=description.get("has_settled_samples", False),
        stated_sensors=description.get("sensors", {}),
        derivation=description.get("derivation", ""),
        plates=PlatesView(**description["plates"]) if description.get("plates") else None,
        axis=description["axis"] and Axis(positions, **description["axis"]),
    )
