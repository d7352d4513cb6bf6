"""What large results and tables cost the API's process: `python -m benchmarks.memory [ROWS]`.

The server runs its own worker, so analyses pass through it too. Data are simulated.
"""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from tests.support.api import LDA, sensor_csv, submit, upload
from tests.support.servers import Server, family


def cpu_seconds(server: Server) -> tuple[float, float]:
    """Of the API's process, and of its compute processes, be they alive or not."""
    own, *children = (each.cpu_times() for each in family(server.process))
    ended = own.children_user + own.children_system
    return own.user + own.system, ended + sum(each.user + each.system for each in children)


def watch(server: Server, name: str, *calls) -> None:
    """Makes the calls at once, while another client asks for the server's health."""
    process, done = psutil.Process(server.process.pid), threading.Event()
    memory, waits = [process.memory_info().rss], [0.0]

    def sample():
        while not done.wait(0.01):
            memory.append(process.memory_info().rss)

    def probe():
        with server.client() as client:
            while not done.wait(0.25):
                start = perf_counter()
                client.get("/api/health")
                waits.append(perf_counter() - start)

    before = cpu_seconds(server)
    with ThreadPoolExecutor(len(calls) + 2) as threads:
        threads.submit(sample), threads.submit(probe)
        try:
            sent = sum(threads.map(lambda call: call(), calls))
        finally:
            done.set()
    own, others = (now - then for now, then in zip(cpu_seconds(server), before, strict=True))
    growth = (max(memory) - memory[0]) / 1e6
    print(
        f"| {name} | {growth:.0f} | {own:.2f} | {others:.2f} |",
        f"{max(waits):.2f} | {sent / 1e6:.1f} |",
        flush=True,
    )


def main(n_rows: int = 100_000) -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, server.client() as client:

        def call(address, body=None):
            def read():
                method = "GET" if body is None else "POST"
                with client.stream(method, f"/api{address}", json=body, timeout=900) as response:
                    response.raise_for_status()
                    return sum(map(len, response.iter_raw()))

            return read

        def analyse():
            ids.append(submit(client, tall))
            while (state := client.get(f"/api/analyses/{ids[0]}?wait=60&abridge=1").json())[
                "status"
            ] != "completed":
                assert not state["error"], state["error"]
            return 0

        tall, ids = upload(client, sensor_csv(n_rows, 1, 3)), []
        table = f"/experiments/{tall['id']}"
        print(
            f"| {n_rows:,} x 3 | API grows, MB | API, CPU s |",
            "Computing, CPU s | Longest wait of others, s | Sent, MB |",
        )
        print("|---|--:|--:|--:|--:|--:|")
        watch(server, "`analyses/check`", call(f"{table}/analyses/check", LDA))
        watch(server, "Default LDA", analyse)
        result = f"/analyses/{ids[0]}"
        watch(server, "The result, abridged", call(f"{result}?abridge=true"))
        for end in (
            "figures/confusion",
            "rows/predictions",
            "figures/scores",
            "diagnostics?abridge=true",
        ):
            watch(server, f"`{end}`", call(f"{result}/{end}"))
        watch(server, "The whole JSON", call(result))
        watch(server, "Releasing its model", call(f"{result}/models", {}))
        if n_rows <= 100_000:
            ends = "report.html", "results.xlsx", "tables/cv-rows.csv", "table.csv"
            watch(
                server,
                "Report, workbook and two CSV files at once",
                *(call(f"{result}/{end}") for end in ends),
            )
            wide = f"/experiments/{upload(client, sensor_csv(500, 4, 3_500))['id']}"
            watch(
                server,
                "2,000 x 3,500: six heat maps at once",
                *[call(f"{wide}/explore/heatmap", {})] * 6,
            )
            watch(server, "2,000 x 3,500: `table.csv`", call(f"{wide}/table.csv"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
