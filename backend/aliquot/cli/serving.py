"""The commands that run until they are stopped."""

import errno
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import click

from aliquot.cli.options import data_dir_option, load_settings, open_session
from aliquot.errors import SetupError
from aliquot.loading import load


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use; choose another with --port.") from error
        raise SetupError(f"Aliquot cannot listen on {host}:{port}: {error.strerror}.") from error
    # Otherwise each response waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


@contextmanager
def _until_stopped() -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes a free one.  [default: 8000]")
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(no_browser: bool, **options: Any) -> None:
    """Serve the pages and the API. With no broker set, also run the worker."""
    from aliquot.jobs.compute_pool import start_pool
    from aliquot.storage import data_dir_locked

    settings = load_settings(**options)
    uses_folder = settings.embedded or settings.database_url is None
    with (
        _until_stopped(),
        data_dir_locked(settings) if uses_folder else nullcontext(),
        _listen(settings.host, settings.port) as listener,
    ):
        pool = start_pool(settings) if settings.embedded else None
        load("aliquot.server")
        from aliquot import server

        server.serve(settings, listener, pool, open_browser=not no_browser)


@click.command()
@click.option("--concurrency", type=click.IntRange(1), help="Cores to use.  [default: all]")
@click.option("--check", is_flag=True, help="Only tell whether a worker on this host is alive.")
@data_dir_option
def worker(check: bool, **options: Any) -> None:
    """Run analyses from the broker in ALIQUOT_BROKER_URL."""
    if check:
        _check_worker(options["data_dir"])
        return
    settings = load_settings(**options)
    if settings.embedded:
        raise SetupError(
            "Set ALIQUOT_BROKER_URL; without one, `aliquot serve` runs its own worker."
        )
    if settings.database_url is None:
        raise SetupError("Set ALIQUOT_DATABASE_URL to the server's database, which holds the jobs.")
    from aliquot.jobs.compute_pool import start_pool

    with _until_stopped():
        pool = start_pool(settings)
        load("aliquot.server")
        from aliquot import server

        server.work(settings, pool)


def _check_worker(data_dir: Path | None) -> None:
    from aliquot.jobs import broker
    from aliquot.jobs.models import live_workers

    if not broker.answers(broker.create_celery(load_settings(data_dir=data_dir))):
        raise SetupError(broker.DOWN)
    with open_session(data_dir) as session:
        hosts = {worker.name.rpartition(":")[0] for worker in live_workers(session)}
    if socket.gethostname() not in hosts:
        raise SetupError("No worker is running on this host.")
    click.echo("A worker is running on this host.")
