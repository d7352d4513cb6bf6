"""A prediction, as the compute process runs it."""

from dataclasses import dataclass

from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import restore
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.jobs.computation import Columns, Progress
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table


@dataclass(frozen=True)
class PredictionComputation:
    analysis_result: bytes
    new_table: bytes

    def run(self, table: Table, part: int, progress: Progress) -> bytes:
        model = restore(table, self.analysis_result)
        return predict(model, load_table(self.new_table), progress).model_dump_json().encode()

    def assemble(self, table: Table, outputs: list[bytes]) -> Columns:
        summary = PredictionResult.model_validate_json(outputs[0]).summary
        return {"result": outputs[0], "summary": summary}
