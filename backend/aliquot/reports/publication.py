"""A completed analysis, with all that its exports draw on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.figures.style import spectral_axis
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.methods.base import Method, Offer
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.diagnostics import Diagnostics
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.validation.study import Study
from aliquot.tables.table import Table


@dataclass(frozen=True)
class NewSamples:
    id: str
    name: str
    result: PredictionResult


@dataclass(frozen=True, eq=False)
class Publication:
    name: str
    finished_at: datetime
    experiment_name: str
    table: Table
    result: AnalysisResult
    analysis_id: str | None = None
    """None for an analysis that no server holds."""
    revision_number: int = 1
    credit: str | None = None
    diagnostics: Diagnostics | None = None
    """None if they failed, were not ready in time, or are not needed."""
    new_samples: Sequence[NewSamples] = ()
    names_samples: bool = True
    """Whether its methods paragraph may."""

    @property
    def request(self) -> AnalysisRequest:
        return self.result.request

    @property
    def offer(self) -> Offer:
        return find_offer(self.request.method)

    @property
    def method(self) -> Method:
        """That of the final model, where a result has one."""
        return METHODS[self.result.model_request.method]

    @cached_property
    def study(self) -> Study:
        return find_study(self.table, self.request)

    @cached_property
    def subject(self) -> Subject:
        return Subject(self.table, self.result, self.diagnostics)

    def parameter_label(self, name: str) -> str:
        return self.subject.parameter_label(name)

    @property
    def axis_title(self) -> str:
        return axis.title if (axis := spectral_axis(self.table)) else "Feature"
