"""An analysis, as the compute process runs it."""

from dataclasses import dataclass

from aliquot.chemometrics.analysis import assemble, run_part
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.jobs.computation import Columns, Progress
from aliquot.tables.table import Table


@dataclass(frozen=True)
class AnalysisComputation:
    request: AnalysisRequest

    def run(self, table: Table, part: int, progress: Progress) -> bytes:
        return run_part(table, self.request, part, progress)

    def assemble(self, table: Table, outputs: list[bytes]) -> Columns:
        result = assemble(table, self.request, outputs)
        stored = result.model_dump_json().encode()
        return {"result": stored, "headline": result.headline, "summary": result.summary}
