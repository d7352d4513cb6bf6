"""What a comparison needs of a result or of its request, as an errand reads it."""

from functools import partial

from pydantic_core import from_json

from aliquot.chemometrics.comparison import Record, read_record
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.jobs.computation import Shelf, Stored


def has_holdout(request_text: bytes) -> bool:
    return from_json(request_text).get("holdout") is not None


def record_of(result: Stored, revision_id: str, shelf: Shelf) -> Record:
    return read_record(load_result(shelf.read(result)), partial(shelf.table, revision_id))
