from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.jobs.dependencies import Abridgeable, WorkState


class DiagnosticsDetail(WorkState, Abridgeable):
    result: Diagnostics | None


class OutOfFoldDetail(WorkState, Abridgeable):
    result: OutOfFold | None


class ContributionsDetail(WorkState, Abridgeable):
    result: Contributions | None
