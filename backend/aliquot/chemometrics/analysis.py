"""The way in for workers: count an analysis's parts, run one, and assemble them all."""

import io
from collections.abc import Callable, Sequence

import numpy as np

from aliquot.chemometrics import runners
from aliquot.chemometrics.assembly.outcomes import assemble_result
from aliquot.chemometrics.assembly.provenance import library_versions
from aliquot.chemometrics.assembly.recovery import recovery_of
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.execution.compute import Arrays, Part
from aliquot.chemometrics.methods.auto import method_of
from aliquot.chemometrics.planning.parts import PERMUTED, Work, permutes_apart, plan_parts
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult, Provenance
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError
from aliquot.tables.table import Table

_CHANGED_PLAN = "Aliquot was updated while this analysis was under way. Run it again."


def _plan(table: Table, request: AnalysisRequest) -> list[list[Work]]:
    study = find_study(table, request)
    return study.once(plan_parts, method_of(study.request))


def _describe(works: list[Work]) -> str:
    """Kept with each output, since another release may cut the same request differently."""
    return repr([(work.run, work.folds, work.permutations) for work in works])


def count_parts(table: Table, request: AnalysisRequest) -> int:
    return 1 if request.method in DESCRIPTIVE else len(_plan(table, request))


def part_seconds(table: Table, request: AnalysisRequest) -> list[float]:
    """By the cost models."""
    if descriptive := DESCRIPTIVE.get(request.method):
        return [descriptive.seconds(find_study(table, request))]
    return [sum(work.seconds for work in part) for part in _plan(table, request)]


def count_early_parts(table: Table, request: AnalysisRequest) -> int:
    """Those that give the answer without its p-value; 0 if no permutations come after them."""
    if not request.n_permutations:
        return 0
    study = find_study(table, request)
    if not permutes_apart(study, method_of(study.request)):
        return 0
    return sum(part[0].run != PERMUTED for part in _plan(table, request))


def run_part(
    table: Table, request: AnalysisRequest, part: int, progress: Callable[[float], None]
) -> bytes:
    study = find_study(table, request)
    run_analysis = getattr(runners, f"run_{request.method}_analysis")
    if part >= count_parts(table, request):
        raise InputError(_CHANGED_PLAN)
    if request.method in DESCRIPTIVE:
        described: AnalysisResult = run_analysis(table, study)
        return described.model_dump_json().encode()
    works = _plan(table, request)[part]
    outputs = run_analysis(study, study.request, Part(works, progress))
    named = {f"{i}.{name}": array for i, each in enumerate(outputs) for name, array in each.items()}
    stored = io.BytesIO()
    np.savez(stored, allow_pickle=False, plan=_describe(works), **named)
    return stored.getvalue()


def assemble(table: Table, request: AnalysisRequest, outputs: Sequence[bytes]) -> AnalysisResult:
    is_whole = request.method in DESCRIPTIVE
    result = load_result(outputs[0]) if is_whole else _join_parts(table, request, outputs)
    if table.axis is not None:
        result.model.axis_name, result.model.axis_unit = table.axis.name, table.axis.unit
    if quality := find_study(table, request).data.quality:
        result.quality = quality.report()
    if result.task == "regression" and (record := result.cv or result.holdout):
        result.recovery = recovery_of(
            record.predictions, "cross_validation" if result.cv else "holdout"
        )
    return result


def _join_parts(table: Table, request: AnalysisRequest, outputs: Sequence[bytes]) -> AnalysisResult:
    pieces: list[tuple[Work, Arrays]] = []
    if len(outputs) != count_parts(table, request):
        raise InputError(_CHANGED_PLAN)
    for works, output in zip(_plan(table, request), outputs, strict=True):
        stored = dict(np.load(io.BytesIO(output), allow_pickle=False))
        if stored.pop("plan") != _describe(works):
            raise InputError(_CHANGED_PLAN)
        arrays: list[Arrays] = [{} for _ in works]
        for key, array in stored.items():
            index, name = key.split(".")
            arrays[int(index)][name] = array
        pieces += zip(works, arrays, strict=True)
    provenance = Provenance(data_hash=table.data_hash, versions=library_versions())
    study = find_study(table, request)
    return assemble_result(method_of(study.request), study, pieces, provenance)


def stored_predictor(outputs: Sequence[bytes]) -> bytes:
    """The final model, which is the first work of the first part."""
    return bytes(np.load(io.BytesIO(outputs[0]), allow_pickle=False)["0.predictor"].data)


def analyse_and_save(table: Table, request: AnalysisRequest) -> tuple[AnalysisResult, bytes]:
    """All parts, one after another, in this process: the result, and its stored predictor."""
    parts = range(count_parts(table, request))
    outputs = [run_part(table, request, part, lambda _: None) for part in parts]
    result = assemble(table, request, outputs)
    return result, stored_predictor(outputs) if result.has_model else b""


def analyse(table: Table, request: AnalysisRequest) -> AnalysisResult:
    return analyse_and_save(table, request)[0]
