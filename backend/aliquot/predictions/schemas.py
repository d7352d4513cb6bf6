from typing import Annotated

from fastapi import Form

from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.jobs.dependencies import Abridgeable, WorkState
from aliquot.paging import Page
from aliquot.schema import Name
from aliquot.tables.notes import Note

PredictionName = Annotated[Name | None, Form(description="By default the files' names.")]


class PredictionSummary(WorkState):
    name: str
    analysis_id: str | None
    model_id: str | None
    """It was sent to one of the two."""
    filenames: list[str]
    n_rows: int
    n_samples: int
    summary: str | None
    """The answer in a few sentences, once completed."""


class PredictionState(PredictionSummary):
    notes: list[Note]
    """What the reader assumed about the file."""


class PredictionDetail(PredictionState, Abridgeable):
    result: PredictionResult | None


PredictionPage = Page[PredictionSummary]
