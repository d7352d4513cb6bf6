from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.chemometrics.analysis import count_parts
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.planning.check import check_request
from aliquot.chemometrics.planning.schemes import describe_validation
from aliquot.chemometrics.schemas.dialog import RequestCheck
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.experiments.models import Revision
from aliquot.jobs.queue import JobQueue
from aliquot.tables.table import Table

QUICK_SECONDS = 5
QUICK_CELLS = 1_000_000
CHOICES = ("cv_method", "group_column", "feature_selection.scope")
"""The fields that `describe_validation` tells of."""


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


def _default_name(check: RequestCheck) -> str:
    """A run whose validation calls for a caveat names it, to stand apart from a sound one."""
    request = check.request
    method = next(each.label for each in catalog().methods if each.name == request.method)
    name = f"{method}: {request.label_column}" if request.label_column else method
    if any(
        each.caveat and each.level == "warning" and each.field in CHOICES for each in check.notices
    ):
        name += f" ({describe_validation(request)})"
    return name[:MAX_NAME_LENGTH]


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
        name=name or _default_name(check),
        method=check.request.method,
        label_column=check.request.label_column,
        submitted=plan.submitted.model_dump(mode="json"),
        request=check.request.model_dump(mode="json"),
        n_parts=plan.n_parts,
    )
    quick = plan.seconds <= QUICK_SECONDS
    queue.submit(session, analysis, quick=quick, behind=behind, analysis_id=analysis.id)
    return analysis
