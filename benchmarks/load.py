"""Times the server alone and under load, on both databases: `python -m benchmarks.load`.

Needs PostgreSQL and Redis installed, and starts its own of each on loopback.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.support.api import analyse, sensor_csv, upload
from tests.support.load import complaints, run_behind_waits, run_clients, timed
from tests.support.servers import Server, lab_server
from tests.support.services import Postgres, Redis

SHAPE = 60, 6, 48


def spread(seconds: list[float]) -> str:
    median, high = np.percentile(seconds, [50, 95]) * 1000
    return f"{median:.0f} / {high:.0f} ms"


def measure(server: Server) -> dict[str, str]:
    with server.client() as client:
        experiment = upload(client, sensor_csv(*SHAPE))
        analyse(client, experiment)
        # Each request differs, so that none is answered from the last one's preparation.
        requests = [{"method": "lda", "label_column": "kind", "random_state": i} for i in range(30)]
        alone = [timed(analyse, client, experiment, request)[1] for request in requests]
    load = run_clients(server, n_clients=20, n_rounds=10, shape=SHAPE)
    reads, analyses = run_behind_waits(server, n_waits=200, n_calls=30)
    return {
        "One client: submit to result": spread(alone),
        "20 clients: rounds a second": f"{len(load.analysis_seconds) / load.seconds:.1f}",
        "20 clients: upload": spread(load.upload_seconds),
        "20 clients: submit to result": spread(load.analysis_seconds),
        "200 open waits, all cores busy: list experiments": spread(reads),
        "200 open waits, all cores busy: submit to result, 36 x 6": spread(analyses),
        "Errors and warnings in the log": str(len(complaints(server))),
    }


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        embedded = measure(server)
    with (
        TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        lab_server(Path(folder), postgres, redis, cores=[2]) as server,
    ):
        lab = measure(server)
    print("| Median / 95th percentile | SQLite, embedded | PostgreSQL, Redis |")
    print("|---|---|---|")
    for name in embedded:
        print(f"| {name} | {embedded[name]} | {lab[name]} |")


if __name__ == "__main__":
    main()
