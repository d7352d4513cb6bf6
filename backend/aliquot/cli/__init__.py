"""The `aliquot` command.

Each command imports what it needs itself: every compute process imports this module again, and a
busy port should be reported before a second is spent on loading.
"""

import errno
import logging
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from pydantic import ValidationError

from aliquot.errors import InputError, SetupError
from aliquot.loading import loading_libraries

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from aliquot.accounts.models import User
    from aliquot.settings import Settings

_data_dir = click.option(
    "--data-dir", type=click.Path(path_type=Path), help="The folder of the SQLite database."
)


def _settings(**options: Any) -> "Settings":
    """The environment's settings under the options given. Also sets up logging."""
    from aliquot.settings import Settings

    try:
        settings = Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = str(first["loc"][0]).upper(), first["msg"].removeprefix("Value error, ")
        raise SetupError(f"ALIQUOT_{name}: {problem}.") from error
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for name in ("aliquot", "uvicorn.access"):
        logging.getLogger(name).setLevel(settings.log_level)
    return settings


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


@click.group()
@click.version_option(package_name="aliquot")
def cli() -> None:
    """Chemometrics with honest cross-validation. With no command, runs `serve`."""


@cli.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes a free one.  [default: 8000]")
@_data_dir
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(no_browser: bool, **options: Any) -> None:
    """Serve the pages and the API. With no broker set, also run the worker."""
    from aliquot.storage import data_dir_locked

    settings = _settings(**options)
    uses_folder = settings.embedded or settings.database_url is None
    with (
        _until_stopped(),
        data_dir_locked(settings) if uses_folder else nullcontext(),
        _listen(settings.host, settings.port) as listener,
    ):
        with loading_libraries():
            from aliquot import server

        server.serve(settings, listener, open_browser=not no_browser)


@cli.command()
@click.option("--concurrency", type=click.IntRange(1), help="Cores to use.  [default: all]")
@click.option("--check", is_flag=True, help="Only tell whether a worker on this host is alive.")
@_data_dir
def worker(check: bool, **options: Any) -> None:
    """Run analyses from the broker in ALIQUOT_BROKER_URL."""
    if check:
        _check_worker(options["data_dir"])
        return
    settings = _settings(**options)
    if settings.embedded:
        raise SetupError(
            "Set ALIQUOT_BROKER_URL; without one, `aliquot serve` runs its own worker."
        )
    with _until_stopped():
        with loading_libraries():
            from aliquot import server

        server.work(settings)


def _check_worker(data_dir: Path | None) -> None:
    from aliquot.jobs.models import live_workers

    with _session(data_dir) as session:
        hosts = {worker.name.rpartition(":")[0] for worker in live_workers(session)}
    if socket.gethostname() not in hosts:
        raise SetupError("No worker is running on this host.")
    click.echo("A worker is running on this host.")


@cli.command()
@_data_dir
def migrate(data_dir: Path | None) -> None:
    """Bring the database up to date. The other commands do so too."""
    with _session(data_dir):
        click.echo("The database is up to date.")


@cli.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data_dir
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    from aliquot.storage import back_up

    back_up(_settings(data_dir=data_dir), file)
    click.echo(f"Backed up to {file}.")


@cli.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_data_dir
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace the SQLite database with the backup in FILE. Stop the server first."""
    from aliquot.storage import restore

    restore(_settings(data_dir=data_dir), file)
    click.echo(f"Restored from {file}.")


@cli.group()
def user() -> None:
    """Manage accounts."""


@contextmanager
def _session(data_dir: Path | None) -> Iterator["Session"]:
    from aliquot.db import session_factory
    from aliquot.storage import open_database

    with (
        open_database(_settings(data_dir=data_dir)) as engine,
        session_factory(engine)() as session,
    ):
        yield session


def _existing_user(session: "Session", name: str) -> "User":
    from aliquot.accounts.service import find_user

    if account := find_user(session, name):
        return account
    raise SetupError(f"There is no account called {name}; make it with `aliquot user add`.")


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().rstrip("\r\n")


@user.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="May open /admin, and inherits ownerless experiments.")
@_data_dir
def add(name: str, admin: bool, data_dir: Path | None) -> None:
    """Make an account. The password is asked for, or read from a pipe."""
    from aliquot.accounts.service import add_user

    with _session(data_dir) as session:
        account = add_user(session, name, _read_password(), admin)
    click.echo(f"Made the account {account.name}.")


@user.command()
@click.argument("name")
@_data_dir
def token(name: str, data_dir: Path | None) -> None:
    """Print a new API token."""
    from aliquot.accounts.service import issue_token

    with _session(data_dir) as session:
        click.echo(issue_token(session, _existing_user(session, name), "Command line")[1])


@user.command()
@click.argument("name")
@_data_dir
def password(name: str, data_dir: Path | None) -> None:
    """Set a new password, which also enables a disabled account."""
    from aliquot.accounts.service import set_password

    with _session(data_dir) as session:
        account = _existing_user(session, name)
        account.is_active = True
        set_password(session, account, _read_password())
    click.echo(f"Changed the password of {account.name}.")


@user.command()
@click.argument("name")
@_data_dir
def disable(name: str, data_dir: Path | None) -> None:
    """Shut an account out and revoke its tokens. Its experiments stay."""
    from aliquot.accounts.service import disable_user

    with _session(data_dir) as session:
        disable_user(session, _existing_user(session, name))
    click.echo(f"Disabled {name}.")


def main() -> None:
    arguments = sys.argv[1:]
    first = arguments[0] if arguments else "--"
    if first.startswith("--") and first not in ("--help", "--version"):
        arguments.insert(0, "serve")
    try:
        cli(arguments, prog_name="aliquot")
    except (SetupError, InputError) as error:
        sys.exit(str(error))
