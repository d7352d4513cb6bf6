"""Real processes, really killed. benchmarks/faults.py runs the first two at full size."""

import os
import re
import signal
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
from sqlalchemy import func, select

from aliquot.jobs.models import Job
from aliquot.processes.forks import CAN_FORK
from tests.support.api import ENDLESS, FOREST, analyse, fetch, finished, sensor_csv, submit, upload
from tests.support.faults import run_embedded, run_lab
from tests.support.forked import QuickServer
from tests.support.programs import wait_until
from tests.support.servers import Server, family, is_alive, kill_compute_processes
from tests.support.services import Redis


def assert_unharmed(report, n_analyses):
    assert report.n_equal == report.n_analyses == n_analyses
    assert report.n_completed_twice == 0
    assert report.n_parts_interrupted > 0


def test_a_lab_server_survives_the_loss_of_each_of_its_processes(tmp_path):
    assert_unharmed(run_lab(tmp_path, 12, kind=QuickServer, lease_seconds=3), 12)


def test_the_embedded_server_survives_being_killed(tmp_path):
    assert_unharmed(run_embedded(tmp_path, 6, QuickServer), 6)


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent to a POSIX process group")
def test_ctrl_c_leaves_no_process_and_keeps_the_finished_parts(tmp_path):
    def attempts(status):
        with server.database() as connection:
            parts = select(Job.part, Job.attempt).filter_by(status=status)
            return dict(connection.execute(parts).all())

    with Server(tmp_path, own_group=True) as server, server.client() as client:
        submit(client, upload(client), ENDLESS)
        wait_until(lambda: attempts("completed"), "a finished part")
        children = psutil.Process(server.process.pid).children(recursive=True)

        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
        wait_until(lambda: not any(map(is_alive, children)), "its processes to end", seconds=10)
        assert "Traceback" not in server.log
        assert not attempts("running")

        before = attempts("completed")
        server.start()
        wait_until(lambda: len(attempts("completed")) > len(before), "the analysis to go on")
        assert attempts("completed").items() > before.items()
        with server.database() as connection:
            assert connection.scalar(select(func.max(Job.n_lost))) == 0


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without telling it")
def test_a_request_that_outlasts_the_server_is_told_so(tmp_path):
    with QuickServer(tmp_path) as server, server.client() as client:
        with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as slow:
            headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": "1000"}
            slow.request("POST", "/api/experiments", b"--x\r\n", headers)
            client.get("/api/health").raise_for_status()
            server.process.terminate()
            answer = slow.getresponse()
            assert answer.status == 503
            assert re.search(b"was stopped.*may have been stored", answer.read())
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("limit", "words"),
    [({"job_seconds": 0.3}, "time limit of 0.3 seconds"), ({"job_memory_mb": 60}, "60 MB")],
    ids=["time", "memory"],
)
def test_a_job_past_a_limit_fails_once_with_the_reason(tmp_path, postgres, limit, words):
    """The server's check would refuse it, so only the worker has the limit."""
    with (
        Redis() as redis,
        QuickServer(tmp_path, database_url=postgres.new_database(), broker_url=redis.url) as server,
        server.client() as client,
    ):
        analysis_id = submit(client, upload(client), ENDLESS)
        server.environment |= {f"ALIQUOT_{name.upper()}": str(x) for name, x in limit.items()}
        server.add_worker()
        failed = fetch(client, analysis_id, wait=60)

        assert failed["status"] == "failed"
        assert words in failed["error"]
        line = f"analysis {failed['id']}: failed.*{words}"
        wait_until(lambda: re.search(line, server.log), "its line in the log", seconds=10)
        with server.database() as connection:
            assert connection.scalar(select(func.sum(Job.attempt))) == 1


def test_a_job_that_keeps_losing_its_process_fails_at_the_third_loss(tmp_path):
    with Server(tmp_path, concurrency=1) as server, server.client() as client:
        experiment = upload(client)
        analysis_id = submit(client, experiment, {**FOREST, "n_permutations": 99})
        while fetch(client, analysis_id, wait=0.3)["status"] in ("queued", "running"):
            kill_compute_processes(server.process)

        assert "interrupted 3 times" in fetch(client, analysis_id)["error"]
        # A process that kept the port or the folder's lock would stop the next server.
        for child in family(server.process)[1:] if CAN_FORK else ():
            with suppress(psutil.NoSuchProcess):
                assert not child.net_connections("tcp")
                assert "aliquot.lock" not in str(child.open_files())
        with server.database() as connection:
            assert connection.scalar(select(Job.attempt).filter_by(status="failed")) == 3
        analyse(client, experiment)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Needs a limit on file size")
def test_a_disk_that_takes_no_more_loses_nothing(tmp_path):
    with QuickServer(tmp_path, lease_seconds=2) as server, server.client() as client:
        experiment = upload(client)
        expected = analyse(client, experiment, FOREST)["result"]
        under_way = submit(client, experiment, FOREST)
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)

        size = 2**14  # Less than a page of the log, which may start again from its beginning.
        process.rlimit(psutil.RLIMIT_FSIZE, (size, unlimited[1]))
        refusal = client.post("/api/experiments", files={"file": ("more.csv", sensor_csv(300))})
        assert refusal.status_code == 503
        assert "written to" in refusal.json()["detail"]
        assert client.get("/api/experiments").json()["total"] == 1

        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert finished(client, under_way)["result"] == expected
        with server.database() as connection:
            assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            assert not connection.exec_driver_sql("PRAGMA foreign_key_check").all()
            assert connection.exec_driver_sql("SELECT count(*) FROM source_files").scalar() == 1
