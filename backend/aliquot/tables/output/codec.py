"""A table as one binary value: a signature, a version, a JSON description, then raw doubles."""

import json
import struct
import zlib

import numpy as np

from aliquot.tables.plate_schemas import PlatesView
from aliquot.tables.table import Annotation, Axis, Table

FORMAT_VERSION = 1
_SIGNATURE = b"ALIQUOT-TABLE"
_PICTURES = {"photos": {"__all__": {"picture"}}}
_PREFIX = struct.Struct(f"<{len(_SIGNATURE)}sHI")
_DOUBLE = np.dtype("<f8")


def dump_table(table: Table) -> bytes:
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
    packed = zlib.compress(json.dumps(description).encode("ascii"), 1)
    arrays = [table.features, *numeric.values(), *([table.axis.positions] if table.axis else [])]
    return b"".join(
        [
            _PREFIX.pack(_SIGNATURE, FORMAT_VERSION, len(packed)),
            packed,
            *(np.ascontiguousarray(array, _DOUBLE).data for array in arrays),
        ]
    )


def load_table(data: bytes) -> Table:
    signature, version, length = _PREFIX.unpack_from(data)
    if signature != _SIGNATURE:
        raise ValueError("This is not a stored table.")
    if version != FORMAT_VERSION:
        raise ValueError(f"The table is stored in format {version}, which needs a newer Aliquot.")
    start = _PREFIX.size + length
    description = json.loads(zlib.decompress(data[_PREFIX.size : start]))
    n_rows, n_features = description["n_rows"], len(description["features"])

    doubles = np.frombuffer(data, _DOUBLE, offset=start).astype(np.float64)
    doubles.flags.writeable = False
    sizes = [n_rows * n_features, *[n_rows] * len(description["numeric"])]
    features, *columns, positions = np.split(doubles, np.cumsum(sizes))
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
