import re
from typing import Annotated

from pydantic import Field, StringConstraints, computed_field

from aliquot.chemometrics.planning.check import automatic_names
from aliquot.chemometrics.schemas.preliminary import Preliminary
from aliquot.chemometrics.schemas.request import AnalysisRequest, Exclusion
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.jobs.dependencies import Abridgeable, WorkState
from aliquot.schema import Schema

MAX_NAME_LENGTH = 200

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]


class DraftRequest(AnalysisRequest):
    """An analysis request that may leave the method open."""

    method: str = Field("", examples=["lda"])
    """By default LDA for classes, PLS for a quantity, and PCA without a label."""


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
    preliminary: Preliminary | None
    """The answer while permutations run. It stays if they are cancelled or fail."""


class ListedAnalysis(AnalysisSummary):
    differences: list[str] = []
    """What was chosen for it and not for all the others of its name, or method and label."""


class NamedExclusion(Exclusion):
    sample: str


class AnalysisState(AnalysisSummary):
    seconds_left: float | None = None
    """An estimate, until it has ended. It leaves out any wait for a first free core."""
    submitted: AnalysisRequest
    """The request as it was sent."""
    request: AnalysisRequest
    """The request with its defaults filled in."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def given_name(self) -> str | None:
        """The name, if a person gave it, without the count that Exclude and rerun adds."""
        name = re.sub(r" \([\d,]+ rows? excluded\)$", "", self.name)
        automatic = [each[:MAX_NAME_LENGTH] for each in automatic_names(self.request)]
        return None if name in automatic else name


class AnalysisDetail(AnalysisState, Abridgeable):
    result: AnalysisResult | None


class AnalysisChange(Schema):
    name: Name
