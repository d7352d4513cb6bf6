"""Runs analyses while their processes are killed, and compares them with an undisturbed run."""

import re
import time
from collections import Counter
from dataclasses import dataclass

import httpx
from sqlalchemy import select

from aliquot.jobs.models import Job
from tests.support.api import FOREST, LDA, finished, submit, upload
from tests.support.programs import wait_until
from tests.support.servers import (
    Server,
    family,
    is_alive,
    kill_compute_processes,
    lab_server,
)
from tests.support.services import Postgres, Redis


@dataclass
class FaultReport:
    faults: list[str]
    n_analyses: int
    n_equal: int
    """Completed with exactly the result of the undisturbed run."""
    n_completed_twice: int
    n_parts: int
    n_parts_interrupted: int
    undisturbed_seconds: float
    seconds: float


def _jobs(server, *conditions):
    with server.database() as connection:
        return connection.execute(select(Job.worker, Job.attempt).where(*conditions)).all()


def _busy_worker(server, processes):
    """A process that is computing now, so that killing it interrupts something."""

    def find():
        pids = {job.worker.rpartition(":")[2] for job in _jobs(server, Job.status == "running")}
        busy = (each for each in processes if any(str(one.pid) in pids for one in family(each)))
        return next(busy, None)

    return wait_until(find, "a running job")


def _kill_with_orphans_gone(process):
    _, *children = family(process)
    process.kill()
    process.wait()
    wait_until(lambda: not any(map(is_alive, children)), "compute processes to follow their parent")


def _lab_faults(server, postgres, redis):
    """Each fault is given a function that submits more analyses, to call while it lasts."""

    def worker(submit_more):
        submit_more()
        victim = _busy_worker(server, server.workers)
        _kill_with_orphans_gone(victim)
        server.workers.remove(victim)
        server.add_worker()

    def compute_process(submit_more):
        submit_more()
        kill_compute_processes(_busy_worker(server, server.workers))

    def api(submit_more):
        submit_more()
        server.kill()
        server.start()

    def redis_with_messages(submit_more):
        submit_more()
        redis.kill()
        submit_more()
        redis.start()

    def postgresql(submit_more):
        submit_more()
        _busy_worker(server, server.workers)
        postgres.stop()
        postgres.start()

    return [worker, compute_process, api, redis_with_messages, postgresql]


def _embedded_faults(server):
    def embedded_server(submit_more):
        submit_more()
        _kill_with_orphans_gone(_busy_worker(server, [server.process]))
        server.start()

    def compute_process(submit_more):
        submit_more()
        kill_compute_processes(_busy_worker(server, [server.process]))

    return [embedded_server, compute_process]


def _requests(n_analyses, batch):
    """Each differs from the others. The last of each batch takes a second or more."""
    slow = {**FOREST, "cv_folds": 3}
    quick = {**LDA, "cv_method": "kfold", "cv_folds": 4, "n_permutations": 19}
    return [
        {**(slow if i % batch == batch - 1 else quick), "random_state": i}
        for i in range(n_analyses)
    ]


def _run(server, faults, n_analyses):
    batch = n_analyses // (len(faults) + 1)
    requests = _requests(n_analyses, batch)
    limits = httpx.Limits(max_keepalive_connections=0)  # The API is killed between requests.
    with server.client(limits=limits) as client:
        experiment = upload(client)
        started = time.monotonic()
        undisturbed = [submit(client, experiment, request) for request in requests]
        expected = [finished(client, each)["result"] for each in undisturbed]
        undisturbed_seconds = time.monotonic() - started

        accepted = []

        def submit_more(count=batch):
            for request in requests[len(accepted) :][:count]:
                accepted.append(submit(client, experiment, request))

        started = time.monotonic()
        for fault in faults:
            fault(submit_more)
            # Three interruptions of one part would rightly fail it, so each fault gets new ones.
            for each in accepted[-batch:]:
                finished(client, each)
        submit_more(n_analyses)
        results = [finished(client, each)["result"] for each in accepted]

    completions = Counter(re.findall(r"analysis (\w+): completed", server.log))
    parts = _jobs(server, Job.owner_id.in_(accepted))
    return FaultReport(
        faults=[fault.__name__.replace("_", " ") for fault in faults],
        n_analyses=len(accepted),
        n_equal=sum(got == wanted for got, wanted in zip(results, expected, strict=True)),
        n_completed_twice=sum(completions[each] > 1 for each in accepted),
        n_parts=len(parts),
        n_parts_interrupted=sum(part.attempt > 1 for part in parts),
        undisturbed_seconds=undisturbed_seconds,
        seconds=time.monotonic() - started,
    )


def run_lab(folder, n_analyses, **settings):
    with (
        Postgres() as postgres,
        Redis() as redis,
        lab_server(folder, postgres, redis, cores=[1, 1], **settings) as server,
    ):
        return _run(server, _lab_faults(server, postgres, redis), n_analyses)


def run_embedded(folder, n_analyses, kind=Server):
    with kind(folder) as server:
        return _run(server, _embedded_faults(server), n_analyses)
