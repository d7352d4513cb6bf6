"""Runs the server, or a worker, until it is told to stop."""

import logging
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn
from fastapi import FastAPI

from aliquot.accounts.gate import NO_ACCOUNT
from aliquot.accounts.service import has_accounts
from aliquot.app import create_app
from aliquot.db import session_factory
from aliquot.errors import SetupError
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.worker import Worker
from aliquot.processes.pool import ProcessPool
from aliquot.settings import Settings, is_loopback
from aliquot.storage import open_database
from aliquot.web import event_loop
from aliquot.web.stopping import Stopping

log = logging.getLogger(__name__)


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            Stopping(app),
            loop=f"{event_loop.__name__}:{event_loop.new_event_loop.__name__}",
            log_config=None,
            access_log=not is_loopback(app.state.settings.host),
            server_header=False,
            ws="none",
            timeout_keep_alive=75,  # Longer than clients keep an idle connection.
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._queue: JobQueue = app.state.queue
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._queue.waiters.wake()
        await super().shutdown(sockets)


def _address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def serve(
    settings: Settings, listener: socket.socket, pool: ProcessPool | None, open_browser: bool
) -> None:
    address = _address(settings.host, listener.getsockname()[1])

    def announce() -> None:
        print(f"Aliquot is running at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:  # Opening blocks for as long as some browsers run.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with ExitStack() as stack:
        app = create_app(settings, stack.enter_context(open_database(settings)), pool)
        with app.state.sessions() as session:
            if not is_loopback(settings.host) and not has_accounts(session):
                log.warning(NO_ACCOUNT)
        if settings.embedded:
            stack.enter_context(Worker(app.state.queue))
        Server(app, announce).run([listener])


def work(settings: Settings, pool: ProcessPool) -> None:
    with (
        open_database(settings) as engine,
        Worker(JobQueue(settings, session_factory(engine), pool)) as worker,
    ):
        log.info("The worker is running on %d core(s)", settings.concurrency)
        while worker.running:
            time.sleep(1)
    raise SetupError("The worker stopped; the lines above say why.")
