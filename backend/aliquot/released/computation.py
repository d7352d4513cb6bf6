"""Errands on a released model's file, which the server's process never holds."""

import threading
from dataclasses import dataclass, replace

from cachetools import LRUCache, cached

from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.jobs.computation import Readable, Shelf, Stored, StoredJson
from aliquot.jobs.spool import Kept
from aliquot.portable.file import Packed, export_stored, repack, stamped
from aliquot.portable.intake import INTAKES, Intake
from aliquot.tables.options import ImportOptions


@dataclass(frozen=True)
class Training:
    table: Kept
    request: AnalysisRequest
    options: ImportOptions


@dataclass(frozen=True)
class NewModel:
    about: Packed
    """Without its content."""
    content: Kept
    training: Training | None

    @classmethod
    def of(cls, packed: Packed, training: Training | None, shelf: Shelf) -> "NewModel":
        return cls(replace(packed, content=b""), shelf.keep(packed.content), training)


def stored_model(model_id: str, column: str = "content") -> Stored:
    return Stored("released_models", model_id, column)


def training_request(model_id: str) -> StoredJson:
    return StoredJson("released_models", model_id, "training_request")


@cached(LRUCache(16), key=lambda model_id, shelf: model_id, lock=threading.Lock())
def model_intake(model_id: str, shelf: Shelf) -> Intake:
    return INTAKES.load(shelf.read(stored_model(model_id, "intake")))


def imported(file: Readable, shelf: Shelf) -> NewModel:
    return NewModel.of(repack(shelf.read(file)), None, shelf)


def exported(model_id: str, name: str, shelf: Shelf) -> bytes:
    return export_stored(shelf.read(stored_model(model_id)), name)


def stamp(content: Kept, name: str, version: int, shelf: Shelf) -> Kept:
    return shelf.keep(stamped(shelf.read(content), name, version))
