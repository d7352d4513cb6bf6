from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.chemometrics.analysis import count_parts
from aliquot.chemometrics.planning.check import check_request, default_name
from aliquot.chemometrics.schemas.dialog import RequestCheck
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.experiments.models import Revision
from aliquot.jobs.queue import JobQueue
from aliquot.tables.table import Table

QUICK_SECONDS = 5
QUICK_CELLS = 1_000_000


@dataclass(frozen=True)
class Plan:
    """A request, checked against its table."""

    submitted: AnalysisRequest
    check: RequestCheck
    n_parts: int

    @property
    def seconds(self) -> float:
        return self.check.estimated_seconds or 0


def make_plan(table: Table, request: AnalysisRequest) -> Plan:
    check = check_request(table, request)
    # Counted for the request as sent, since the check has just prepared that.
    return Plan(request, check, 0 if check.errors else count_parts(table, request))


def refits_quickly(revision: Revision) -> bool:
    """Whether fitting a model again on this table is a matter of seconds."""
    return revision.n_rows * revision.n_features <= QUICK_CELLS


def submit(
    session: Session,
    queue: JobQueue,
    user: User | None,
    revision: Revision,
    plan: Plan,
    name: str | None = None,
    behind: Sequence[Analysis] = (),
) -> Analysis:
    """Queues a request that can run, and refuses any other."""
    check = plan.check
    if check.errors:
        raise InputError.of(check.errors)
    analysis = Analysis(
        id=new_id(),
        experiment_id=revision.experiment_id,
        revision_id=revision.id,
        user_id=user.id if user else None,
        name=name or default_name(check)[:MAX_NAME_LENGTH],
        method=check.request.method,
        label_column=check.request.label_column,
        submitted=plan.submitted.model_dump(mode="json"),
        request=check.request.model_dump(mode="json"),
        n_parts=plan.n_parts,
    )
    quick = plan.seconds <= QUICK_SECONDS
    queue.submit(session, analysis, quick=quick, behind=behind, analysis_id=analysis.id)
    return analysis
