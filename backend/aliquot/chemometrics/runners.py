"""`run_<method>_analysis`, which a worker calls, for every method of the registry."""

from collections.abc import Callable
from functools import partial

from aliquot.chemometrics.execution.compute import Part, PartOutput, compute_part
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation.study import Study

Runner = Callable[[Study, AnalysisRequest, Part], PartOutput]


def __getattr__(name: str) -> Runner:
    for method in METHODS.values():
        if name == f"run_{method.name}_analysis":
            return partial(compute_part, method)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
