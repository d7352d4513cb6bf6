"""docker-compose.yml without Docker: its own commands and environment, as plain processes."""

import re
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from tests.support.api import ENDLESS, fetch, finished, sensor_csv, submit, upload
from tests.support.forked import QuickServer
from tests.support.programs import ROOT, free_port, require_program, wait_until
from tests.support.servers import Server, clean_environment
from tests.support.services import Postgres, Redis, make_certificate, nginx

COMPOSE = ROOT / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE.read_text(encoding="utf-8"))["services"]
MANUAL = (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8")
PASSWORD = "p@ss:/word"


def test_the_file_follows_the_compose_schema():
    check = ["-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", COMPOSE]
    done = subprocess.run([sys.executable, *check], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_only_the_api_is_published_and_no_password_has_a_default():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["api"]
    assert [name for name in SERVICES if "healthcheck" not in SERVICES[name]] == ["migrate"]
    for service in SERVICES.values():
        for name, value in service.get("environment", {}).items():
            assert "PASSWORD" not in name or value.startswith("${POSTGRES_PASSWORD:?")


class Deployment:
    """Changes nothing but the addresses of the services."""

    def __init__(self, folder, postgres, redis):
        self.server = Server(folder, command=[])
        self.redis = redis
        self._replacements = {
            "postgres:5432/aliquot": postgres.new_database().partition("@")[2],
            "redis:6379": f"127.0.0.1:{redis.port}",
            "5432": str(postgres.port),
            "6379": str(redis.port),
            "8000": str(self.server.port),
            # Not loopback to Aliquot, which knows only full addresses, and yet out of reach.
            "0.0.0.0": "127.1",
        }
        environment = SERVICES["api"]["environment"]
        assert (
            environment == SERVICES["worker"]["environment"] == SERVICES["migrate"]["environment"]
        )
        self.environment = {name: self.local(value) for name, value in environment.items()}
        self.server.environment = clean_environment() | self.environment

    def local(self, text):
        text = re.sub(r"\$\{POSTGRES_PASSWORD:\?.*\}", PASSWORD, text)
        text = re.sub(r"\$\{\w+:-(.*)\}", r"\1", text)
        addresses = "|".join(map(re.escape, self._replacements))
        return re.sub(addresses, lambda found: self._replacements[found[0]], text)

    def command(self, words):
        program, *arguments = words
        ours = program in ("aliquot", "python")
        path = Path(sys.executable).with_name(program) if ours else require_program(program)
        return [str(path), *map(self.local, arguments)]

    def run(self, *words, stdin=""):
        return self.server.run(*self.command(words), stdin=stdin)

    def is_healthy(self, service):
        return self.run(*SERVICES[service]["healthcheck"]["test"][1:]).returncode == 0

    def documented(self, program):
        """The arguments that the manual gives to a PostgreSQL program, aimed at this database."""
        words = shlex.split(re.search(rf"exec -T postgres ({program} .*) [<>]", MANUAL)[1])
        url = self.environment["ALIQUOT_DATABASE_URL"]
        words[words.index("--dbname") + 1] = url
        return [require_program(program), *words[1:]]


@pytest.fixture
def deployment(tmp_path):
    with Postgres(PASSWORD) as postgres, Redis() as redis:
        deployment = Deployment(tmp_path, postgres, redis)
        yield deployment
        deployment.server.stop_all()


def check_progress_and_cancelling(analyst, experiment):
    endless = submit(analyst, experiment, ENDLESS)
    first = wait_until(lambda: fetch(analyst, endless, wait=0.2)["progress"], "progress")
    wait_until(lambda: first < fetch(analyst, endless, wait=0.2)["progress"] < 1, "more progress")
    assert analyst.post(f"/api/analyses/{endless}/cancel").json()["status"] == "cancelled"
    assert analyst.get("/api/workers").json()["n_running"] == 0


def check_an_outage_of_redis(deployment, analyst, experiment):
    deployment.redis.kill()
    waiting = submit(analyst, experiment)
    assert not deployment.is_healthy("api")
    assert not deployment.is_healthy("worker")
    assert not analyst.get("/api/workers").json()["broker_answers"]
    assert "Redis does not answer" in analyst.get("/admin/").text

    deployment.redis.start()
    finished(analyst, waiting)
    assert deployment.is_healthy("api")
    assert "Redis does not answer" not in analyst.get("/admin/").text


def test_a_lab_server_from_first_start_to_restored_backup(deployment):
    server = deployment.server
    assert deployment.is_healthy("postgres")
    assert deployment.is_healthy("redis")
    assert deployment.run(*SERVICES["migrate"]["command"]).returncode == 0
    server.start(deployment.command(SERVICES["api"]["command"]))
    assert deployment.is_healthy("api")

    with server.client() as stranger:
        refusal = stranger.get("/api/experiments")
        assert refusal.status_code == 401
        assert "aliquot user add" in refusal.json()["detail"]
        assert "aliquot user add" in server.log
        assert stranger.get("/api/health", headers={"Host": "192.0.2.1:8000"}).status_code == 200
        assert stranger.get("/api/health", headers={"Host": "other.example"}).status_code == 400

    deployment.run("aliquot", "user", "add", "analyst", "--admin", stdin="password of analyst\n")
    token = deployment.run("aliquot", "user", "token", "analyst").stdout.strip()
    with server.client(token) as analyst:
        experiment = upload(analyst)
        analysis_id = submit(analyst, experiment)
        status = analyst.get("/api/workers").json()
        assert (status["n_workers"], status["n_queued"]) == (0, 1)
        assert not deployment.is_healthy("worker")

        worker = server.spawn(*deployment.command(SERVICES["worker"]["command"]))
        analysis = finished(analyst, analysis_id)
        assert deployment.is_healthy("worker")
        check_progress_and_cancelling(analyst, experiment)
        check_an_outage_of_redis(deployment, analyst, experiment)

        options = {"env": server.environment, "check": True, "stdout": subprocess.PIPE}
        dump = subprocess.run(deployment.documented("pg_dump"), **options).stdout
        analyst.delete(f"/api/experiments/{experiment['id']}").raise_for_status()
    for process in (server.process, worker):
        process.terminate()
        assert process.wait(30) == 0

    subprocess.run(deployment.documented("pg_restore"), input=dump, **options)
    server.start(deployment.command(SERVICES["api"]["command"]))
    with server.client(token) as analyst:
        assert fetch(analyst, analysis_id) == analysis
    assert f"analysis {analysis_id}: completed" in server.log
    assert PASSWORD not in server.log
    assert token not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="Needs further loopback addresses")
def test_the_manuals_https_proxy_passes_on_each_users_address(tmp_path):
    """From a container, the proxy's address is Docker's gateway. 127.0.0.2 stands in for that."""
    server, port = QuickServer(tmp_path, concurrency=1), free_port()
    server.environment["FORWARDED_ALLOW_IPS"] = re.search(r"FORWARDED_ALLOW_IPS=(\S+)", MANUAL)[1]
    server.add_user("analyst", "password of analyst", admin=True)
    trust = ssl.create_default_context(cafile=make_certificate(tmp_path))
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1].replace("/etc/aliquot/", "")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace(":8000;", f":{server.port}; proxy_bind 127.0.0.2;")
    url = f"https://localhost:{port}"

    def browser(address):
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=url, transport=transport, headers={"Origin": url}, timeout=150)

    def sign_in(client, password, **headers):
        credentials = {"name": "analyst", "password": password}
        return client.post("/api/session", json=credentials, headers=headers)

    with (
        server,
        nginx(tmp_path, site, port),
        browser("127.0.0.3") as forgetful,
        browser("127.0.0.4") as analyst,
    ):
        attempts = [
            sign_in(forgetful, "wrong", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(6)
        ]
        assert [each.status_code for each in attempts] == [401] * 5 + [429]
        assert "Secure" in sign_in(analyst, "password of analyst").headers["set-cookie"]

        past_the_default_size = upload(analyst, sensor_csv(n_features=5000))
        finished(analyst, submit(analyst, past_the_default_size, {"method": "pca"}))
        admin = analyst.get("/admin", follow_redirects=True).text
        assert f"{url}/admin/statics/" in admin
        assert "http://localhost" not in admin
