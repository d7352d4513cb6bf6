"""A prediction, as the compute process runs it."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic_core import from_json

from aliquot.analyses.computation import fetch, fetch_analysed, keep
from aliquot.chemometrics.memo import keep_two, make_room
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import StoredModel, dump_model, load_model
from aliquot.chemometrics.schemas.packing import abridged, pack
from aliquot.chemometrics.schemas.prediction import load_prediction
from aliquot.jobs.computation import (
    CHILD_SHELF,
    Columns,
    GetTable,
    Progress,
    Readable,
    Shelf,
    Stored,
)
from aliquot.portable.export import Level, prediction_csv
from aliquot.portable.file import ModelFile, load_file
from aliquot.portable.monitoring.advice import Standing
from aliquot.portable.monitoring.entries import packed_entries
from aliquot.tables.output.codec import load_table
from aliquot.tables.plate_schemas import PlatesView
from aliquot.tables.table import Table

MOST_WARM_MODELS = 16
"""Several are run on each drop of files."""
LARGE_MODEL_BYTES = 10_000_000


@keep_two
def _stored_model(analysis_id: str) -> StoredModel:
    content = fetch("model") or b""
    make_room(len(content) // 8)
    return load_model(content)


@lru_cache(MOST_WARM_MODELS)
def _released_model(model_id: str) -> ModelFile:
    content = fetch("model") or b""
    if len(content) > LARGE_MODEL_BYTES:
        _released_model.cache_clear()
        make_room(len(content) // 8)
    return load_file(content)


def _new(table: Readable) -> Table:
    return load_table(CHILD_SHELF.read(table))


def plates_of(table: Stored, shelf: Shelf) -> PlatesView | None:
    return load_table(shelf.read(table)).plates


def csv_of(result: Stored, level: Level, shelf: Shelf) -> str:
    return prediction_csv(load_prediction(shelf.read(result)), level)


@dataclass(frozen=True)
class PredictionComputation:
    analysis_id: str
    has_model: bool
    new_table: Readable

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        if not self.has_model:
            keep("model", dump_model(model_of(table(), *fetch_analysed(table()), progress)))
        model = _stored_model(self.analysis_id)
        return pack(predict(model, _new(self.new_table)))

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        return {"result": outputs[0], "summary": from_json(abridged(outputs[0])[0])["summary"]}


@dataclass(frozen=True)
class ModelPrediction:
    model_id: str
    is_owners: bool
    standing: Standing
    new_table: Readable

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        model = _released_model(self.model_id)
        return pack(model.predict(_new(self.new_table), self.is_owners, self.standing))

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        result = load_prediction(outputs[0])
        entries = packed_entries(result, _new(self.new_table))
        return {"result": outputs[0], "summary": result.summary, "log": entries}
