"""Dataclasses of arrays as one binary value: a header, JSON, then the arrays' bytes.

In the JSON an array stands as its type, shape and offset. Reading checks every field against the
dataclass, and builds nothing that the dataclass does not name.
"""

import struct
import zlib
from math import prod
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    Field,
    NonNegativeInt,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    TypeAdapter,
    ValidationInfo,
)
from pydantic_core import from_json, to_json

from aliquot.errors import InputError
from aliquot.schema import Schema

FORMAT_VERSION = 1
_HEADER = struct.Struct("<20sIII")
"""The signature, the version, the CRC-32 of all that follows, and the length of the JSON."""
_ALIGNMENT = 16
LONGEST_JSON = 50_000_000

Value = TypeVar("Value")


class _Place(Schema):
    dtype: str = Field(pattern=r"^(\|[biu]1|<[iuf][248])$")
    shape: list[Annotated[int, Field(ge=0, le=10**9)]] = Field(max_length=8)
    offset: NonNegativeInt


class _Heap:
    """The bytes of the arrays. One that several fields share is written once."""

    def __init__(self) -> None:
        self.chunks: list[bytes | memoryview] = []
        self._places: dict[int, dict[str, object]] = {}

    def place(self, array: NDArray[Any]) -> dict[str, object]:
        if id(array) not in self._places:
            plain = np.asarray(array, array.dtype.newbyteorder("<"), order="C")
            offset = sum(map(len, self.chunks))
            place = _Place.model_validate(
                {"dtype": plain.dtype.str, "shape": plain.shape, "offset": offset}
            )
            self._places[id(array)] = place.model_dump()
            self.chunks += [plain.ravel().view(np.uint8).data, bytes(-plain.nbytes % _ALIGNMENT)]
        return self._places[id(array)]


def _write(array: NDArray[Any], info: SerializationInfo[_Heap]) -> dict[str, object]:
    return info.context.place(array)


def _read(fields: object, info: ValidationInfo[memoryview]) -> NDArray[Any]:
    place = _Place.model_validate(fields)
    if (place.offset % _ALIGNMENT) != 0:
        raise ValueError("The array is out of line.")
    flat = np.frombuffer(info.context, place.dtype, prod(place.shape), place.offset)
    return flat.reshape(place.shape)


Array = Annotated[NDArray[Any], PlainValidator(_read), PlainSerializer(_write)]
"""For a field that is stored. It comes back read-only."""
Saved = dict[str, Array]
"""What a method or a step has learned."""


def fitted_attributes(estimator: object) -> Saved:
    """The public numbers and arrays that fitting gave an estimator."""
    arrays = {
        name: np.asarray(value)
        for name, value in vars(estimator).items()
        if name.endswith("_") and isinstance(value, np.ndarray | np.number | int | float)
    }
    return {name: array for name, array in arrays.items() if array.dtype.kind in "biuf"}


def with_attributes(estimator: Value, saved: Saved) -> Value:
    """A new estimator, as fitting would have left it."""
    vars(estimator).update({name: each[()] for name, each in saved.items() if name.endswith("_")})
    return estimator


class Archive(Generic[Value]):
    def __init__(
        self, kind: type[Value], signature: bytes, remedy: str = "Run the analysis again."
    ) -> None:
        self._adapter, self._signature, self._remedy = TypeAdapter(kind), signature, remedy

    def dump(self, value: Value) -> bytes:
        heap = _Heap()
        return self._join(self._adapter.dump_json(value, context=heap), heap.chunks)

    def amend(self, data: bytes, changes: dict[str, object]) -> bytes:
        """With other values in some plain fields of the outermost dataclass."""
        text, heap = self._split(data)
        return self._join(to_json(from_json(text) | changes), [heap])

    def load(self, data: bytes) -> Value:
        text, heap = self._split(data)
        try:
            return self._adapter.validate_json(text, context=heap)
        except (ValueError, OverflowError):
            raise InputError(
                "The stored model holds a step or a part that this Aliquot does not know. "
                f"Use the Aliquot that made it, or {self._remedy.lower()}"
            ) from None

    def _join(self, text: bytes, chunks: list[bytes | memoryview]) -> bytes:
        text += b" " * (-len(text) % _ALIGNMENT)
        checksum = 0
        for chunk in (text, *chunks):
            checksum = zlib.crc32(chunk, checksum)
        header = _HEADER.pack(self._signature, FORMAT_VERSION, checksum, len(text))
        return b"".join([header, text, *chunks])

    def _split(self, data: bytes) -> tuple[bytes, memoryview]:
        if len(data) < _HEADER.size or not data.startswith(self._signature):
            raise InputError("This is not a model of Aliquot.")
        _, version, checksum, length = _HEADER.unpack_from(data)
        if version > FORMAT_VERSION:
            raise InputError(
                f"This model is stored in format {version}, and this Aliquot reads format "
                f"{FORMAT_VERSION}. Upgrade Aliquot to use it."
            )
        body = memoryview(data)[_HEADER.size :]
        if version != FORMAT_VERSION or zlib.crc32(body) != checksum:
            raise InputError(f"The stored model is damaged. {self._remedy}")
        if length > LONGEST_JSON:
            raise InputError(f"The model's description is over {LONGEST_JSON // 10**6} MB.")
        return bytes(body[:length]), body[length:]
