from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.jobs.dependencies import WorkState


class DiagnosticsDetail(WorkState):
    result: Diagnostics | None


class OutOfFoldDetail(WorkState):
    result: OutOfFold | None


class ContributionsDetail(WorkState):
    result: Contributions | None
