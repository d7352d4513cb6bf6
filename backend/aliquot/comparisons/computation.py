"""What a comparison needs of a result, as an errand reads it."""

from functools import partial

from aliquot.chemometrics.comparison import Record, read_record
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.jobs.computation import Shelf, Stored


def record_of(result: Stored, revision_id: str, shelf: Shelf) -> Record:
    return read_record(load_result(shelf.read(result)), partial(shelf.table, revision_id))
