from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.computation import LONG_LISTS, make_plan
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.chemometrics.planning.check import default_name
from aliquot.chemometrics.schemas.dialog import RequestCheck
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.jobs.errands import from_table
from aliquot.jobs.queue import JobQueue
from aliquot.revisions import Revision

QUICK_SECONDS = 5
QUICK_CELLS = 1_000_000


@dataclass(frozen=True)
class Plan:
    """A request, checked against its table."""

    submitted: AnalysisRequest
    check: RequestCheck
    costs: list[float]
    """Of each part, in the cost models' seconds."""
    n_early: int

    @property
    def seconds(self) -> float:
        return self.check.estimated_seconds or 0


def plan(queue: JobQueue, revision: Revision, request: AnalysisRequest) -> Plan:
    check, costs, n_early = queue.errands.call(
        *from_table(revision, "brief", make_plan, request, queue.errands.job_limits)
    )
    for name in LONG_LISTS:
        setattr(check.request, name, getattr(request, name))
    return Plan(request, check, costs, n_early)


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
        submitted=plan.submitted,
        request=check.request,
        n_parts=len(plan.costs),
    )
    queue.submit(
        session,
        analysis,
        quick=plan.seconds <= QUICK_SECONDS,
        behind=behind,
        costs=plan.costs,
        n_early=plan.n_early,
        analysis_id=analysis.id,
    )
    session.expire(analysis, ["submitted", "request"])  # To be read back as plain JSON.
    return analysis
