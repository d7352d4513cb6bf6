from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictFloat

from aliquot.chemometrics.schemas.advice import Action, SampleAdvice
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.schema import Name, Schema

Repeated = Literal["skip", "latest", "all"]


class ReportColumn(Schema):
    title: str
    """The model's name, and the analyte of a calibration curve."""
    model_id: str
    version: int
    predicts: str | None
    unit: str | None
    limits: str | None
    validation: str


class ReportCell(SampleAdvice):
    value: float | str | None
    low: float | None
    high: float | None


class ReportLine(Schema):
    sample: str
    file: str
    cells: list[ReportCell | None]
    """For each column. Null where that model got no such sample."""
    action: Action
    """The most pressing of the cells'."""


class ReportRemark(Schema):
    code: str
    message: str
    model_ids: list[str]


class Report(Schema):
    sent_at: datetime
    sent_by: str | None
    columns: list[ReportColumn]
    lines: list[ReportLine]
    remarks: list[ReportRemark]
    """Files that were left out, and warnings about the reading and the models."""


class LogLine(SampleAdvice):
    model_config = ConfigDict(from_attributes=True)

    id: str
    prediction_id: str
    created_at: datetime
    measured_at: datetime | None
    """By the instrument's clock, with no time zone."""
    user_name: str | None
    version: int
    file: str
    sample: str
    analyte: str | None
    predicted: float | str | None
    low: float | None
    high: float | None
    distance: float | None
    reference: float | str | None


class TypedReferences(Schema):
    references: Annotated[dict[Name, StrictFloat | Name | None], Field(max_length=10_000)] = {}
    """By the id of a line of the log. Null removes one."""


class MatchedReferences(Schema):
    column: str
    """From which the values were taken. Each list below is cut at 1,000 names."""
    n_added: int = 0
    n_corrected: int = 0
    n_unchanged: int = 0
    repeated: list[str] = []
    """Skipped: the log has several measurements under the name."""
    conflicting: list[str] = []
    """Skipped: the file has several values under the name."""
    unreadable: list[str] = []
    """Skipped: the value is no number."""
    unmatched: list[str] = []
    """The file's names that the log lacks."""
    new_classes: list[str] = []
    """Kept, though the model does not know them."""


class GrownTable(Schema):
    experiment_id: str
    revision_id: str
    experiment_name: str
    n_added: int
    n_present: int
    """Samples that the table had already."""
    remarks: list[str]
    request: AnalysisRequest
    """The model's settings, for this revision."""
