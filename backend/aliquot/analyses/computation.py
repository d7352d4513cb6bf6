"""An analysis as the compute process runs it, and how that process reaches the stored model."""

from dataclasses import dataclass
from typing import Literal

from aliquot.chemometrics.analysis import assemble, run_part, stored_predictor
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.chemometrics.validation.predictor import PREDICTORS
from aliquot.jobs.computation import Columns, GetTable, Progress
from aliquot.processes.child import ask_parent
from aliquot.tables.table import Table

Stage = Literal["predictor", "model"]
"""The predictor is stored when the analysis ends; the whole model at its first prediction."""


@dataclass(frozen=True)
class AnalysisComputation:
    request: AnalysisRequest

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        return run_part(table(), self.request, part, progress)

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        result = assemble(table(), self.request, outputs)
        return {
            "result": result.model_dump_json().encode(),
            "headline": result.headline,
            "summary": result.summary,
            "predictor": stored_predictor(outputs) if result.has_model else None,
        }


@dataclass(frozen=True)
class Fetch:
    what: Stage | Literal["result"]


@dataclass(frozen=True)
class Keep:
    stage: Stage
    content: bytes


def fetch(what: Stage | Literal["result"]) -> bytes | None:
    """Of the analysis that the running work belongs to."""
    content: bytes | None = ask_parent(Fetch(what))
    return content


def keep(stage: Stage, content: bytes) -> None:
    ask_parent(Keep(stage, content))


def fetch_analysed(table: Table) -> tuple[AnalysisResult, bytes]:
    """The result and its predictor. An analysis from before those were stored gets one now."""
    result = load_result(fetch("result") or b"")
    if (predictor := fetch("predictor")) is None:
        predictor = PREDICTORS.dump(Analysed(table, result).predictor)
        keep("predictor", predictor)
    return result, predictor
