"""What a comparison needs of its results and its request, as errands read them."""

from dataclasses import dataclass, replace
from functools import partial
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from aliquot.chemometrics.comparison import Record, Standing, rank, read_record
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.jobs.computation import Shelf, Stored, StoredJson
from aliquot.tables.limits import MAX_ROWS

_RECORD = TypeAdapter(Record)
_MOST_LOSSES = 8 * MAX_ROWS


@dataclass(frozen=True)
class Source:
    """Where a record lies: in a result, or in what was kept of a deleted analysis."""

    stored: Stored
    revision_id: str


def has_holdout(request_text: bytes) -> bool:
    return from_json(request_text).get("holdout") is not None


@cached(
    LRUCache(_MOST_LOSSES, lambda record: max(len(record.losses), _MOST_LOSSES // 1024)),
    key=lambda source, shelf: source,
    lock=Lock(),
)
def record_of(source: Source, shelf: Shelf) -> Record:
    content = shelf.read(source.stored)
    if isinstance(source.stored, StoredJson):
        return _RECORD.validate_python(from_json(content)["record"])
    return read_record(load_result(content), partial(shelf.table, source.revision_id))


def outline_of(source: Source, shelf: Shelf) -> Record:
    """Its losses, which may be a million, keep their number but take no room."""
    record = record_of(source, shelf)
    return replace(record, losses=np.empty((len(record.losses), 0)))


def with_record(outcome: dict[str, object], source: Source, shelf: Shelf) -> bytes:
    """As JSON, which takes a fraction of the memory of its numbers."""
    record = _RECORD.dump_python(record_of(source, shelf), mode="json")
    return to_json({**outcome, "record": record}, ensure_ascii=True)


def without_record(kept: bytes) -> dict[str, object]:
    return {**from_json(kept), "record": None}


def standings_of(sources: tuple[Source, ...], shelf: Shelf) -> list[Standing]:
    return rank([record_of(each, shelf) for each in sources])
