"""The admin site, and its first page: the queue, the workers and the latest failures."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqladmin import Admin
from sqlalchemy import Engine, func, select
from sqlalchemy.orm import undefer

from aliquot.admin.views import Analyses, Comparisons, Experiments, Jobs, Models, Predictions, Users
from aliquot.jobs.models import UNFINISHED, Job, live_workers
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.status import worker_status

_READING_ROUTES = ("statics", "index", "list", "details")


def _overview(queue: JobQueue) -> dict[str, object]:
    parts = select(Job.status, func.count()).where(Job.status.in_(UNFINISHED)).group_by(Job.status)
    failed = select(Job).filter_by(status="failed").options(undefer(Job.traceback))
    with queue.sessions() as session:
        return {
            "title": "Queue",
            "status": worker_status(session, queue.celery),
            "parts": dict(session.execute(parts).all()),
            "workers": live_workers(session),
            "failures": session.scalars(failed.order_by(Job.created_at.desc()).limit(20)).all(),
        }


class _Site(Admin):
    async def index(self, request: Request) -> Response:
        context = await run_in_threadpool(_overview, self.app.state.queue)
        return await self.templates.TemplateResponse(request, "overview.html", context)


def mount_admin(app: FastAPI, engine: Engine) -> None:
    templates = str(Path(__file__).parent / "templates")
    site = _Site(app, engine, title="Aliquot admin", templates_dir=templates)
    for view in (Experiments, Analyses, Comparisons, Models, Predictions, Jobs, Users):
        site.add_view(view)
    # sqladmin has no CSRF protection, so whatever could write or download is not even routed.
    routes = site.admin.router.routes
    routes[:] = [route for route in routes if getattr(route, "name", "") in _READING_ROUTES]
