from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.jobs.dependencies import WorkState
from aliquot.tables.notes import Note


class PredictionSummary(WorkState):
    name: str
    analysis_id: str
    n_rows: int
    n_samples: int
    summary: str | None
    """The answer in a few sentences, once completed."""


class PredictionState(PredictionSummary):
    notes: list[Note]
    """What the reader assumed about the file."""


class PredictionDetail(PredictionState):
    result: PredictionResult | None
