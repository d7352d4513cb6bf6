"""A prediction, as the compute process runs it."""

from dataclasses import dataclass

from aliquot.analyses.computation import fetch, fetch_analysed, keep
from aliquot.chemometrics.memo import keep_two, make_room
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import StoredModel, dump_model, load_model
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.jobs.computation import Columns, GetTable, Progress
from aliquot.tables.output.codec import load_table


@keep_two
def _stored_model(analysis_id: str) -> StoredModel:
    content = fetch("model") or b""
    make_room(len(content) // 8)
    return load_model(content)


@dataclass(frozen=True)
class PredictionComputation:
    analysis_id: str
    has_model: bool
    new_table: bytes

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        if not self.has_model:
            keep("model", dump_model(model_of(table(), *fetch_analysed(table()), progress)))
        model = _stored_model(self.analysis_id)
        return predict(model, load_table(self.new_table)).model_dump_json().encode()

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        summary = PredictionResult.model_validate_json(outputs[0]).summary
        return {"result": outputs[0], "summary": summary}
