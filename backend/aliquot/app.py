"""The web application: the API, its documentation, the admin pages and the frontend."""

import asyncio
from functools import cache
from importlib.metadata import version
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, HTTPException, Security
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from sqlalchemy import Engine

from aliquot import visibility
from aliquot.accounts import routes as accounts
from aliquot.accounts.gate import Gate
from aliquot.accounts.throttle import Throttle
from aliquot.admin.site import mount_admin
from aliquot.analyses import routes as analyses
from aliquot.comparisons import routes as comparisons
from aliquot.db import POOL_SIZE, session_factory
from aliquot.diagnostics import routes as diagnostics
from aliquot.experiments import plate_routes
from aliquot.experiments import routes as experiments
from aliquot.exploration import routes as exploration
from aliquot.jobs import broker
from aliquot.jobs import routes as jobs
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.queue import JobQueue
from aliquot.predictions import model_routes, read_back, transfer_routes
from aliquot.predictions import routes as predictions
from aliquot.processes.pool import ProcessPool
from aliquot.released import routes as released
from aliquot.reports import figure_routes, release_routes, row_routes
from aliquot.reports import routes as reports
from aliquot.routine import log_routes
from aliquot.routine import routes as routine
from aliquot.schema import Schema
from aliquot.settings import Settings, is_loopback
from aliquot.web.bodies import LargeBodies
from aliquot.web.errors import ERROR_RESPONSES, install_error_handlers
from aliquot.web.guard import Guard
from aliquot.web.prefilled import prefill
from aliquot.web.ui import ui_app

ROUTERS: list[APIRouter] = [
    experiments.router,
    plate_routes.router,
    exploration.router,
    analyses.router,
    diagnostics.router,
    predictions.router,
    read_back.router,
    released.router,
    release_routes.router,
    model_routes.router,
    transfer_routes.router,
    routine.router,
    log_routes.router,
    comparisons.router,
    reports.router,
    figure_routes.router,
    row_routes.router,
    accounts.router,
    visibility.router,
    jobs.router,
]

_DESCRIPTION = """Upload a table, submit an analysis, and read its cross-validated result.

Rows are numbered from 0. An undefined value is null. An unknown field is refused.
Every error has the body `{detail, errors: [{field, message}]}`."""

# Only tells the documentation about tokens. The gate checks them.
_TOKEN = HTTPBearer(
    scheme_name="token", auto_error=False, description="Needed once the server has accounts."
)


class Health(Schema):
    status: Literal["ok"] = "ok"


def get_health(queue: Queue) -> Health:
    """200 while the server, its database and its Redis answer, and otherwise 503."""
    if not broker.answers(queue.celery):
        raise HTTPException(503, broker.DOWN)
    return Health()  # The gate has just read the database.


def _api() -> FastAPI:
    app = FastAPIOffline(
        title="Aliquot",
        version=version("aliquot"),
        description=_DESCRIPTION,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        generate_unique_id_function=lambda route: route.name,
        responses=ERROR_RESPONSES,
    )
    for router in ROUTERS:
        app.include_router(router, prefix="/api", dependencies=[Security(_TOKEN)])
    app.add_api_route("/api/health", get_health, tags=["server"])
    describe = app.openapi
    app.openapi = cache(lambda: prefill(describe()))  # type: ignore[method-assign]
    return app


def openapi_document() -> dict[str, Any]:
    """Needs no database."""
    return _api().openapi()


def create_app(settings: Settings, engine: Engine, pool: ProcessPool | None = None) -> FastAPI:
    """The application on a migrated database. It queues jobs, and runs none."""
    app = _api()
    sessions = session_factory(engine)
    app.state.settings = settings
    app.state.sessions = sessions
    app.state.session_slots = asyncio.Semaphore(POOL_SIZE)
    app.state.queue = JobQueue(settings, sessions, pool)
    app.state.throttle = Throttle()

    install_error_handlers(app)
    mount_admin(app, engine)
    app.router.default = ui_app()
    app.add_middleware(LargeBodies)
    if not is_loopback(settings.host):  # On loopback, compressing takes longer than sending.
        app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Gate, settings=settings, sessions=sessions)
    app.add_middleware(Guard, settings=settings)
    return app
