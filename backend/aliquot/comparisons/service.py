"""Starting a comparison: which methods take part, and in which order they are queued."""

from pydantic_core import to_json
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses import service as analyses
from aliquot.analyses.models import Analysis
from aliquot.analyses.schemas import MAX_NAME_LENGTH
from aliquot.analyses.service import Plan
from aliquot.chemometrics.data.columns import suited_task
from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.methods.auto import AUTO
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.request import AnalysisRequest, Task
from aliquot.comparisons.models import Comparison, Entry
from aliquot.comparisons.schemas import ComparisonCheck, ComparisonRequest, MethodEstimate
from aliquot.errors import InputError, LimitError, listing
from aliquot.jobs.errands import from_table
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.timing import Machine
from aliquot.revisions import Revision
from aliquot.tables.limits import MEGABYTE

MOST_REQUEST_MB = 4
"""Each method stores the request twice, and all of that passes through the API's process."""


def _named_task(request: ComparisonRequest) -> Task | None:
    searched = request.search.methods if request.search and request.method == AUTO.name else None
    for name in filter(None, [request.method, *(request.methods or searched or [])]):
        if name != AUTO.name and (task := find_offer(name).task) != "exploration":
            return task
    if request.label_column is None:
        raise InputError("Choose the column that the models should predict.", "label_column")
    return None


def _methods(task: Task, request: ComparisonRequest) -> list[Method]:
    """In the dialog's order, which also settles ties."""
    suitable = {name: method for name, method in METHODS.items() if method.task == task}
    if unsuitable := [name for name in request.methods or [] if name not in suitable]:
        raise InputError(
            f"{listing(unsuitable)} cannot take part in a comparison of {task} methods. "
            f"Choose from {', '.join(suitable)}.",
            "methods",
        )
    if request.params and not request.method:
        raise InputError("Name the method that these parameters belong to.", "params")
    usual = [name for name, each in suitable.items() if each.is_compared or name == request.method]
    return [method for name, method in suitable.items() if name in (request.methods or usual)]


def _request_for(method: Method, request: ComparisonRequest) -> AnalysisRequest:
    params = request.params if method.name == request.method else {}
    return AnalysisRequest.like(request, method=method.name, params=params)


def _require_short(request: AnalysisRequest) -> None:
    if (size := len(to_json(request)) / MEGABYTE) > MOST_REQUEST_MB:
        raise InputError(
            f"The lists of chosen rows, features and hold-out samples take {size:.1f} MB; the "
            f"limit for a comparison is {MOST_REQUEST_MB} MB. Run the methods one at a time."
        )


def _plans(queue: JobQueue, revision: Revision, request: ComparisonRequest) -> dict[str, Plan]:
    """By method. Refuses if none can run."""
    _require_short(request)  # And again once a hold-out has been drawn.
    task = _named_task(request) or queue.errands.call(
        *from_table(revision, "brief", suited_task, request.label_column)
    )
    plans, holdout = {}, request.holdout
    for method in _methods(task, request):
        plans[method.name] = plan = analyses.plan(queue, revision, _request_for(method, request))
        _require_short(resolved := plan.check.request)
        if resolved.holdout == holdout:
            resolved.holdout = holdout  # It may list very many samples, so one copy serves all.
        holdout = resolved.holdout
    runnable = [plan for plan in plans.values() if not plan.check.errors]
    if not runnable:
        raise InputError.of(plans.get(request.method, next(iter(plans.values()))).check.errors)
    if runnable[0].check.request.cv_method == "none":
        raise InputError("Methods can only be compared by cross-validation.", "cv_method")
    return plans


def _refusal(plan: Plan) -> str | None:
    return " ".join(error.message for error in plan.check.errors) or None


def check(
    session: Session, queue: JobQueue, revision: Revision, request: ComparisonRequest
) -> ComparisonCheck:
    plans, machine = _plans(queue, revision, request), Machine.of(session)
    methods = [
        MethodEstimate(
            method=method,
            label=METHODS[method].label,
            estimated_seconds=machine.pace * plan.seconds if plan.costs else None,
            reason=_refusal(plan),
        )
        for method, plan in plans.items()
    ]
    parts = machine.expects([cost for plan in plans.values() for cost in plan.costs])
    return ComparisonCheck(
        methods=methods,
        estimated_seconds=sum(each.estimated_seconds or 0 for each in methods),
        seconds_to_wait=machine.wait_for(parts),
    )


def start(
    session: Session,
    queue: JobQueue,
    user: User | None,
    revision: Revision,
    request: ComparisonRequest,
    name: str | None = None,
) -> Comparison:
    """Queues the methods that can run in one line, cheapest first. Refuses if none can."""
    plans = _plans(queue, revision, request)
    runnable = [method for method, plan in plans.items() if not plan.check.errors]
    shared = plans[runnable[0]].check.request
    entries = {
        method: Entry(position=position, method=method, refusal=_refusal(plan))
        for position, (method, plan) in enumerate(plans.items())
    }
    queued: list[Analysis] = []
    for method in sorted(runnable, key=lambda method: plans[method].seconds):
        try:
            analysis = analyses.submit(session, queue, user, revision, plans[method], behind=queued)
        except LimitError as error:
            if not queued:
                raise
            entries[method].refusal = str(error)
        else:
            entries[method].analysis = analysis
            queued.append(analysis)
    comparison = Comparison(
        experiment_id=revision.experiment_id,
        revision_id=revision.id,
        name=name or f"Comparison: {shared.label_column}"[:MAX_NAME_LENGTH],
        request=shared,
        entries=list(entries.values()),
    )
    session.add(comparison)
    session.commit()
    session.expire(comparison, ["request"])  # To be read back as plain JSON.
    return comparison


def cancel(session: Session, queue: JobQueue, comparison: Comparison) -> None:
    for analysis in comparison.analyses:
        queue.cancel(session, analysis)
    session.commit()
