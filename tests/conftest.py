import gc
import os
import socket
import threading
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher
from sqlalchemy import delete

from aliquot.loading import loading_libraries
from tests.support.servers import Server, http_client
from tests.support.services import Postgres

# The tests start hundreds of processes, and without bytecode each would compile all it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The cores are shared out among the processes of `-n`, where idle threads would only spin.
for library in ("OMP", "OPENBLAS"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")
# Results and generated cases pile up in these processes, and each full collection walks them all.
gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with loading_libraries():
        return (yield)


@pytest.fixture(scope="session")
def reference_data():
    """The folder of real public tables, which are not part of the project."""
    folder = os.environ.get("ALIQUOT_REFERENCE_DATA")
    if not folder:
        pytest.skip("ALIQUOT_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def postgres():
    with Postgres(settings="fsync = off") as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `aliquot serve` process on SQLite, without accounts, that tests share."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def running_app(request, tmp_path_factory):
    """The application with its embedded worker, serving HTTP from a thread of this process."""
    from aliquot.app import create_app
    from aliquot.jobs.worker import Worker
    from aliquot.server import Server
    from aliquot.settings import Settings
    from aliquot.storage import open_database

    on_postgres = request.param == "postgresql"
    settings = Settings(
        data_dir=tmp_path_factory.mktemp("data"),
        database_url=request.getfixturevalue("postgres").new_database() if on_postgres else None,
        broker_url=None,
        host="127.0.0.1",
        concurrency=2,
    )
    with ExitStack() as stack:
        # The hash is slow on purpose. Servers in processes of their own use it at its full cost.
        cheap = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])
        stack.enter_context(patch("aliquot.accounts.service._passwords", cheap))
        app = create_app(settings, stack.enter_context(open_database(settings)))
        stack.enter_context(Worker(app.state.queue))
        listener = stack.enter_context(socket.create_server((settings.host, 0)))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        app.state.url = f"http://{settings.host}:{listener.getsockname()[1]}"
        server = Server(app, on_ready=lambda: None)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield app
        server.should_exit = True
        thread.join()


@pytest.fixture
def app(running_app):
    """`running_app`, with no experiment and no account."""
    from aliquot.accounts.models import User
    from aliquot.accounts.throttle import Throttle
    from aliquot.experiments.models import Experiment
    from aliquot.released.models import ModelSeries

    running_app.state.throttle = Throttle()
    yield running_app
    with running_app.state.sessions.begin() as session:
        session.execute(delete(Experiment))
        session.execute(delete(ModelSeries))
        session.execute(delete(User))


@pytest.fixture
def client(app):
    """An HTTP client without credentials. Its tests run on SQLite and on PostgreSQL."""
    with http_client(app.state.url) as client:
        yield client


@pytest.fixture
def client_for(app):
    """`client_for("analyst", admin=True)` makes an account, and gives a client with its token."""
    from aliquot.accounts.service import issue_token
    from aliquot.ownership import add_user

    with ExitStack() as stack:

        def make(name, admin=False):
            with app.state.sessions() as session:
                user = add_user(session, name, f"password of {name}", admin)
                _, token = issue_token(session, user, "Test")
            return stack.enter_context(http_client(app.state.url, token))

        yield make
