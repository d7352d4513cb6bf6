from collections.abc import Sequence

from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.computation import Plan, make_plan
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.chemometrics.planning.check import default_name
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.jobs.errands import from_table
from aliquot.jobs.queue import JobQueue
from aliquot.revisions import Revision

QUICK_SECONDS = 5
QUICK_CELLS = 1_000_000


def plan(queue: JobQueue, revision: Revision, request: AnalysisRequest) -> Plan:
    return queue.errands.call(
        *from_table(revision, "brief", make_plan, request, queue.errands.job_limits)
    )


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
    return analysis
