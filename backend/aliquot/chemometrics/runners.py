"""`run_<method>_analysis`, which a worker calls, for every method of the registry."""

from collections.abc import Callable
from functools import partial

from aliquot.chemometrics.assembly.outcomes import describe_table
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.execution.compute import Part, PartOutput, compute_part
from aliquot.chemometrics.methods.auto import method_of
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.validation.study import Study
from aliquot.tables.table import Table

Runner = Callable[[Study, AnalysisRequest, Part], PartOutput]
Describer = Callable[[Table, Study], AnalysisResult]


def run_auto_analysis(study: Study, request: AnalysisRequest, part: Part) -> PartOutput:
    return compute_part(method_of(request), study, request, part)


def __getattr__(name: str) -> Runner | Describer:
    for method in METHODS.values():
        if name == f"run_{method.name}_analysis":
            return partial(compute_part, method)
    for descriptive in DESCRIPTIVE.values():
        if name == f"run_{descriptive.name}_analysis":
            return partial(describe_table, descriptive)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
