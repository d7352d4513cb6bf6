from datetime import datetime

from pydantic import Field

from aliquot.analyses.schemas import AnalysisSummary, DraftRequest, Name
from aliquot.chemometrics.comparison import Metric, Standing
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.jobs.models import Status
from aliquot.schema import Schema


class ComparisonRequest(DraftRequest):
    """An analysis request in which only `label_column` is needed."""

    method: str = Field("", examples=["lda"])
    """Says whether the label holds classes or a quantity. `params` apply to this method alone.
    Without it, the label's values decide, as in `analyses/check`."""
    methods: list[str] | None = Field(None, min_length=2, max_length=50)
    """By default, every method for this kind of label."""


class ComparedMethod(Schema):
    method: str
    label: str
    analysis: AnalysisSummary | None
    """Null if the method could not run, or its analysis was deleted."""
    headline: str | None
    """That of its analysis. Like the standing, it outlives the analysis."""
    standing: Standing | None
    """Among the methods that have finished."""
    reason: str | None
    """Why it has no standing, and will get none."""


class ComparisonSummary(Schema):
    id: str
    name: str
    experiment_id: str
    revision_id: str
    created_at: datetime
    status: Status
    """`cancelled` if any analysis was; `failed` only if none completed."""
    progress: float
    """From 0 to 1."""
    summary: str | None
    """The verdict in a few sentences, once every analysis has ended."""


class ComparisonDetail(ComparisonSummary):
    request: AnalysisRequest
    """The settings that all methods share, with the defaults filled in."""
    metric: Metric
    baseline: float | None
    """The metric for guessing, or for always answering the mean."""
    methods: list[ComparedMethod]
    """Best first, then those under way, then those without a result."""
    figure: Figure | None
    """The scores with their intervals, once a method has finished."""
    notices: list[Notice]
    seconds_left: float | None
    """An estimate, until every analysis has ended."""


class MethodEstimate(Schema):
    method: str
    label: str
    estimated_seconds: float | None
    """Computing time on one core."""
    reason: str | None
    """Why it cannot run."""


class ComparisonCheck(Schema):
    methods: list[MethodEstimate]
    estimated_seconds: float
    """Computing time on one core, for all methods."""
    seconds_to_wait: float
    """On the workers' cores, if nothing else runs."""


class ComparisonChange(Schema):
    name: Name
