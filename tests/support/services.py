"""A PostgreSQL, a Redis and an nginx of our own, on spare loopback ports."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import redis

from tests.support.programs import free_port, require_program, wait_until


class Postgres:
    def __init__(self, password=None, settings=""):
        self._password, self._settings = password, settings

    def __enter__(self):
        initdb = require_program("initdb")
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="aliquot-postgres-"))
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._user = "nobody" if is_root else None  # PostgreSQL refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        access = ["--auth", "trust"]
        if self._password:
            (self._folder / "password").write_text(self._password, encoding="utf-8")
            access = ["--auth", "scram-sha-256", "--pwfile", "password"]
        self._run(initdb, "data", "-U", "aliquot", "-E", "UTF8", "--no-sync", *access)
        with (self._folder / "data" / "postgresql.conf").open("a", encoding="utf-8") as file:
            file.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            file.write(f"unix_socket_directories = ''\n{self._settings}\n")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command):
        quiet = subprocess.DEVNULL
        subprocess.run(command, cwd=self._folder, user=self._user, stdout=quiet, check=True)

    def start(self):
        command = [require_program("postgres"), "-D", "data"]
        quiet = subprocess.DEVNULL
        self._process = subprocess.Popen(command, cwd=self._folder, user=self._user, stderr=quiet)
        wait_until(self._answers, "PostgreSQL")

    def stop(self):
        """Without warning, as in a crash."""
        self._run(require_program("pg_ctl"), "stop", "-D", "data", "-m", "immediate", "--no-wait")
        self._process.wait()

    def _connect(self):
        return psycopg.connect(self.url("postgres"), password=self._password, autocommit=True)

    def _answers(self):
        with suppress(psycopg.OperationalError), self._connect():
            return True

    def url(self, name):
        return f"postgresql://aliquot@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with self._connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    """Keeps nothing on disk, so that a kill loses every message.

    With `tls`, the files of a certificate and of its key, it also listens at `tls_port`.
    """

    def __init__(self, tls=None):
        self._tls = tls

    def __enter__(self):
        self.port, self.tls_port = free_port(), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        if self._tls:
            certificate, key = self._tls
            options += ["--tls-port", str(self.tls_port), "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", certificate, "--tls-key-file", key]
        command = [require_program("redis-server"), *options]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis")

    def _answers(self):
        with suppress(redis.ConnectionError), redis.from_url(self.url) as client:
            return client.ping()

    def kill(self):
        self._process.kill()
        self._process.wait()


def make_certificate(folder):
    """Its own authority, issued for `localhost` and not for 127.0.0.1, with `key.pem` beside it."""
    options = "-x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out certificate.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    command = [require_program("openssl"), "req", *options.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


@contextmanager
def nginx(folder, site, port):
    """Serves the `server` block `site`, which listens at `port`."""

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {site} }}", "utf-8")
    process = subprocess.Popen([require_program("nginx"), "-p", folder, "-c", "nginx.conf"])
    try:
        wait_until(listens, "nginx")
        yield
    finally:
        process.kill()
        process.wait()
