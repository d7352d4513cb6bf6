"""An analysis as the compute process runs it, and how that process reaches the stored model."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aliquot.chemometrics.analysis import (
    assemble,
    count_early_parts,
    part_seconds,
    run_part,
    stored_predictor,
)
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.planning.check import check_request, suited_method
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.planning.room import excesses
from aliquot.chemometrics.schemas.dialog import RequestCheck
from aliquot.chemometrics.schemas.packing import pack
from aliquot.chemometrics.schemas.preliminary import Preliminary
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.chemometrics.validation.predictor import PREDICTORS
from aliquot.jobs.computation import Columns, GetTable, Progress, first_piece
from aliquot.processes.child import ask_parent
from aliquot.processes.supervisor import Limits
from aliquot.tables.table import Table

Stage = Literal["predictor", "model"]
"""The predictor is stored when the analysis ends; the whole model at its first prediction."""


def check_within(table: Table, request: AnalysisRequest, limits: Limits) -> RequestCheck:
    """Also refuses what would pass the limits of a compute process."""
    check = check_request(table, request)
    if not check.errors:
        check.errors += excesses(find_study(table, request), table.features.size, limits)
    return check


def check_draft(
    table: Table, request: AnalysisRequest, limits: Limits, pace: float = 1
) -> RequestCheck:
    """Of a request whose method may be empty, with its estimate scaled by the workers' `pace`."""
    method = request.method or suited_method(table, request.label_column)
    check = check_within(table, request.model_copy(update={"method": method}), limits)
    check.estimated_seconds = check.estimated_seconds and pace * check.estimated_seconds
    return check


LONG_LISTS = "rows", "exclusions", "features"
"""Of a request. Resolving leaves them as they were sent."""


def make_plan(
    table: Table, request: AnalysisRequest, limits: Limits
) -> tuple[RequestCheck, list[float], int]:
    """Without the long lists, which the caller has: a comparison plans many times."""
    check = check_within(table, request, limits)
    check.request = check.request.model_copy(update=dict.fromkeys(LONG_LISTS))
    if check.errors:
        return check, [], 0
    # Counted for the request as sent, since the check has just prepared that.
    return check, part_seconds(table, request), count_early_parts(table, request)


@dataclass(frozen=True)
class AnalysisComputation:
    request_text: str

    @cached_property
    def request(self) -> AnalysisRequest:
        return AnalysisRequest.model_validate_json(self.request_text)

    def run(self, table: GetTable, part: int, progress: Progress) -> bytes:
        return run_part(table(), self.request, part, progress)

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        result = assemble(table(), self.request, outputs)
        return {
            "result": pack(result),
            "headline": result.headline,
            "summary": result.summary,
            "preliminary": None,
            "predictor": Keep.of("predictor", stored_predictor(outputs))
            if result.has_model
            else None,
        }


class PreliminaryComputation(AnalysisComputation):
    """The early parts are those of the same request without permutations."""

    def assemble(self, table: GetTable, outputs: list[bytes]) -> Columns:
        result = assemble(table(), self.request.model_copy(update={"n_permutations": 0}), outputs)
        return {"preliminary": Preliminary.of(result).model_dump(mode="json")}


@dataclass(frozen=True)
class Fetch:
    what: Stage | Literal["result"]


@dataclass(frozen=True)
class Keep:
    id: str
    stage: Stage
    content: bytes
    """Its first piece."""

    @classmethod
    def of(cls, stage: Stage, content: bytes) -> "Keep":
        model_id = secrets.token_hex(8)
        return cls(model_id, stage, first_piece(model_id, content))


def fetch(what: Stage | Literal["result"]) -> bytes | None:
    """Of the analysis that the running work belongs to."""
    content: bytes | None = ask_parent(Fetch(what))
    return content


def keep(stage: Stage, content: bytes) -> None:
    ask_parent(Keep.of(stage, content))


def fetch_analysed(table: Table) -> tuple[AnalysisResult, bytes]:
    """The result and its predictor. An analysis from before those were stored gets one now."""
    result = load_result(fetch("result") or b"")
    if (predictor := fetch("predictor")) is None:
        predictor = PREDICTORS.dump(Analysed(table, result).predictor)
        keep("predictor", predictor)
    return result, predictor
