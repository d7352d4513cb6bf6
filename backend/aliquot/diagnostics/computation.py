"""A diagnostic view, as the compute process runs it."""

from dataclasses import dataclass
from typing import Literal, assert_never

from aliquot.analyses.computation import fetch_analysed
from aliquot.chemometrics.memo import keep_recent
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.diagnostics.out_of_fold import out_of_fold
from aliquot.chemometrics.model.diagnostics.outliers import contributions
from aliquot.chemometrics.model.diagnostics.overview import diagnose_model
from aliquot.chemometrics.schemas.packing import pack
from aliquot.jobs.computation import Columns, GetTable, Progress
from aliquot.tables.table import Table

View = Literal["model", "out_of_fold", "contributions"]


@keep_recent
def _analysed(table: Table, analysis_id: str) -> Analysed:
    """Cached, with all that was worked out from the model."""
    return Analysed(table, *fetch_analysed(table))


@dataclass(frozen=True)
class DiagnosisComputation:
    analysis_id: str
    view: View
    row: int

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        model = _analysed(table(), self.analysis_id)
        match self.view:
            case "model":
                return pack(diagnose_model(model))
            case "out_of_fold":
                return pack(out_of_fold(model, progress))
            case "contributions":
                return pack(contributions(model, self.row))
        assert_never(self.view)

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        return {"result": outputs[0]}
