"""A diagnostic view, as the compute process runs it."""

from dataclasses import dataclass
from typing import Literal, assert_never

from aliquot.chemometrics.model.diagnostics.out_of_fold import out_of_fold
from aliquot.chemometrics.model.diagnostics.outliers import contributions
from aliquot.chemometrics.model.diagnostics.overview import diagnose_model
from aliquot.chemometrics.model.stored import restore
from aliquot.jobs.computation import Columns, Progress
from aliquot.tables.table import Table

View = Literal["model", "out_of_fold", "contributions"]


@dataclass(frozen=True)
class DiagnosisComputation:
    analysis_result: bytes
    view: View
    row: int

    def run(self, table: Table, part: int, progress: Progress) -> bytes:
        model = restore(table, self.analysis_result)
        match self.view:
            case "model":
                return diagnose_model(model).model_dump_json().encode()
            case "out_of_fold":
                return out_of_fold(model, progress).model_dump_json().encode()
            case "contributions":
                return contributions(model, self.row).model_dump_json().encode()
        assert_never(self.view)

    def assemble(self, table: Table, outputs: list[bytes]) -> Columns:
        return {"result": outputs[0]}
