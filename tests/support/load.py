"""Many clients at once against one server on loopback. Any refusal or error raises."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass

from tests.support.api import ENDLESS, analyse, sensor_csv, submit, upload


@dataclass
class LoadReport:
    seconds: float
    upload_seconds: list[float]
    analysis_seconds: list[float]
    """From submitting to holding the result."""


def timed(call, *arguments):
    started = time.perf_counter()
    value = call(*arguments)
    return value, time.perf_counter() - started


def run_clients(server, n_clients, n_rounds, shape=(12, 3, 6)):
    """Each client uploads a table, analyses it, lists the experiments and deletes its own."""

    def work(seed):
        content, times = sensor_csv(*shape, seed=seed), []
        with server.client() as client:
            for _ in range(n_rounds):
                experiment, upload_seconds = timed(upload, client, content)
                _, analysis_seconds = timed(analyse, client, experiment)
                client.get("/api/experiments").raise_for_status()
                client.delete(f"/api/experiments/{experiment['id']}").raise_for_status()
                times.append((upload_seconds, analysis_seconds))
        return times

    with ThreadPoolExecutor(n_clients) as threads:
        results, seconds = timed(lambda: list(threads.map(work, range(n_clients))))
    uploads, analyses = zip(*(times for result in results for times in result), strict=True)
    return LoadReport(seconds, list(uploads), list(analyses))


def run_behind_waits(server, n_waits, n_calls):
    """Seconds for reads and for quick analyses, while `n_waits` clients wait on a long analysis."""
    with server.client() as client, ExitStack() as stack:
        experiment = upload(client)
        long_one = submit(client, experiment, ENDLESS)
        waits = []
        for _ in range(n_waits):
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
            waits.append(stack.enter_context(closing(connection)))
            connection.request("GET", f"/api/analyses/{long_one}?wait=300")

        analyse(client, experiment)  # The spare compute process may still be loading.
        reads = [
            timed(lambda: client.get("/api/experiments").raise_for_status())[1]
            for _ in range(n_calls)
        ]
        analyses = [timed(analyse, client, experiment)[1] for _ in range(n_calls)]

        client.post(f"/api/analyses/{long_one}/cancel").raise_for_status()
        # Only a request that was still open can have seen the cancellation.
        assert {json.load(wait.getresponse())["status"] for wait in waits} == {"cancelled"}
    return reads, analyses


def complaints(server):
    return [line for line in server.log.splitlines() if " ERROR " in line or " WARNING " in line]
