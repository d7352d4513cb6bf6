from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.chemometrics.analysis import count_parts
from aliquot.chemometrics.catalog import catalog
from aliquot.chemometrics.check import check_request
from aliquot.chemometrics.request import AnalysisRequest
from aliquot.db import new_id
from aliquot.errors import InputError
from aliquot.experiments.models import Revision
from aliquot.experiments.revisions import revision_table
from aliquot.jobs.queue import JobQueue

QUICK_SECONDS = 5


def _default_name(request: AnalysisRequest) -> str:
    method = next(each.label for each in catalog().methods if each.name == request.method)
    name = f"{method}: {request.label_column}" if request.label_column else method
    return name[:MAX_NAME_LENGTH]


def submit(
    session: Session,
    queue: JobQueue,
    user: User | None,
    revision: Revision,
    request: AnalysisRequest,
    name: str | None = None,
) -> Analysis:
    """Queues a request that can run, and refuses any other."""
    table = revision_table(session, revision.id)
    check = check_request(table, request)
    if check.errors:
        raise InputError.of(check.errors)
    analysis = Analysis(
        id=new_id(),
        experiment_id=revision.experiment_id,
        revision_id=revision.id,
        user_id=user.id if user else None,
        name=name or _default_name(check.request),
        method=check.request.method,
        label_column=check.request.label_column,
        submitted=request.model_dump(mode="json"),
        request=check.request.model_dump(mode="json"),
        n_parts=count_parts(table, request),  # As sent, since the check has just prepared that.
    )
    quick = (check.estimated_seconds or 0) <= QUICK_SECONDS
    queue.submit(session, analysis, analysis.id, quick)
    return analysis
