from typing import Annotated

from pydantic import Field, StringConstraints

from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.jobs.dependencies import WorkState
from aliquot.schema import Schema

MAX_NAME_LENGTH = 200

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]


class DraftRequest(AnalysisRequest):
    """An analysis request that may leave the method open."""

    method: str = Field("", examples=["lda"])
    """By default LDA for classes, PLS for a quantity, and PCA without a label."""

    def with_method(self, method: str) -> AnalysisRequest:
        shared = {name: getattr(self, name) for name in AnalysisRequest.model_fields}
        return AnalysisRequest(**shared | {"method": method})


class AnalysisSummary(WorkState):
    name: str
    experiment_id: str
    revision_id: str
    """The table that it ran on. Later changes to the experiment do not touch it."""
    method: str
    label_column: str | None
    headline: str | None
    """The main figure in a few words, once completed."""
    summary: str | None
    """The answer in a few sentences, once completed."""


class AnalysisState(AnalysisSummary):
    submitted: AnalysisRequest
    """The request as it was sent."""
    request: AnalysisRequest
    """The request with its defaults filled in."""


class AnalysisDetail(AnalysisState):
    result: AnalysisResult | None


class AnalysisChange(Schema):
    name: Name
