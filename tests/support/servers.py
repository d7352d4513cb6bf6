"""Aliquot as real processes, started by its own commands."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from aliquot.db import connect
from aliquot.processes.forks import CAN_FORK
from aliquot.settings import Settings
from tests.support.programs import free_port, wait_until

ALIQUOT = [sys.executable, "-m", "aliquot"]
sqlite_only = pytest.mark.parametrize("running_app", ["sqlite"], indirect=True)
"""For tests of the API in which the kind of database plays no part."""


def clean_environment():
    """This process's environment without the developer's own Aliquot settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("ALIQUOT_")}


class Server:
    """`with Server(folder) as server:` serves at `server.url`. Keywords are ALIQUOT_ settings."""

    def __init__(self, folder, command=ALIQUOT, own_group=False, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = command
        self._own_group = own_group
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = self.folder / "data"
        settings = {"data_dir": self.data_dir, "port": self.port, "concurrency": 2, **settings}
        self.environment = clean_environment()
        self.environment |= {f"ALIQUOT_{name.upper()}": str(x) for name, x in settings.items()}
        self.process = None
        self.workers = []
        self._started = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop_all()
            raise
        return self

    def __exit__(self, *_):
        self.stop_all()

    def stop_all(self):
        for process in self._started:
            if process.poll() is None:
                process.kill()
                process.wait()

    @property
    def log(self):
        """What the server and its workers have printed."""
        return (self.folder / "log").read_text(encoding="utf-8", errors="replace")

    def spawn(self, *arguments):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=self._own_group,
            )
        self._started.append(process)
        return process

    def start(self, arguments=("serve", "--no-browser")):
        self.process = self.spawn(*arguments)
        with self.client() as client:
            wait_until(lambda: self._is_up(client), "the server")

    def _is_up(self, client):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return client.get("/api/health").is_success

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, stdin=""):
        """Runs another `aliquot` command with the same settings."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def add_user(self, name, password, admin=False):
        done = self.run("user", "add", name, *["--admin"] * admin, stdin=f"{password}\n")
        assert done.returncode == 0, done.stderr

    def add_worker(self, concurrency=1):
        self.workers.append(self.spawn("worker", "--concurrency", str(concurrency)))

    def client(self, token=None, **options):
        return http_client(self.url, token, **options)

    @contextmanager
    def database(self):
        """A connection of the test's own."""
        url = self.environment.get("ALIQUOT_DATABASE_URL")
        engine = connect(Settings(data_dir=self.data_dir, database_url=url).database)
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            engine.dispose()


@contextmanager
def lab_server(folder, postgres, redis, cores, kind=Server, **settings):
    """A server on PostgreSQL and Redis, with a worker for each number in `cores`."""
    server = kind(folder, database_url=postgres.new_database(), broker_url=redis.url, **settings)
    try:
        for concurrency in cores:
            server.add_worker(concurrency)
        server.start()
        with server.client() as client:
            wait_until(
                lambda: client.get("/api/workers").json()["n_cores"] == sum(cores), "workers"
            )
        yield server
    finally:
        server.stop_all()


def http_client(url, token=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    # Plain HTTP needs no certificates, and loading them takes longer than most tests.
    return httpx.Client(
        base_url=url, headers=headers, timeout=150, trust_env=False, verify=False, **options
    )


def family(process):
    """With its descendants. On Windows, the Python of a virtual environment is only a launcher."""
    first = psutil.Process(process.pid)
    return [first, *first.children(recursive=True)]


def compute_processes(process):
    def computes(member):
        with suppress(psutil.Error):
            if CAN_FORK:  # The template's children. The readers of files have none.
                return member.pid != process.pid != member.ppid()
            return "aliquot.predictions.computation" in str(member.cmdline())

    return list(filter(computes, family(process)))


def kill_compute_processes(process):
    for child in compute_processes(process):
        with suppress(psutil.NoSuchProcess):
            child.kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
