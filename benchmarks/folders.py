"""Time the import of many instrument files, and other requests meanwhile.

Run from the repository's root: python -m benchmarks.folders N FILE [FILE ...]
The files are copied in turn, under new names, until there are N.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

import httpx
import psutil

from tests.support.servers import Server


def cpu_seconds(server: Server) -> tuple[float, float]:
    """Of the server's own process, and of those that it started."""
    process = psutil.Process(server.process.pid)
    own = process.cpu_times()
    children = sum(sum(child.cpu_times()[:2]) for child in process.children(recursive=True))
    return own.user + own.system, children + own.children_user + own.children_system


def wait_until_idle(server: Server) -> None:
    """A new server's compute processes load their libraries for some seconds."""
    before = -1.0
    while (now := sum(cpu_seconds(server))) > before + 0.05:
        before = now
        time.sleep(0.5)


def measure(server: Server, name: str, call: Callable[[], httpx.Response]) -> httpx.Response:
    waits: list[float] = []
    before, start = cpu_seconds(server), time.perf_counter()
    with server.client() as client, ThreadPoolExecutor(1) as pool:
        work = pool.submit(call)
        while not (waits and work.done()):
            waits.append(client.get("/api/experiments").raise_for_status().elapsed.total_seconds())
            time.sleep(0.05)
    elapsed = time.perf_counter() - start
    own, readers = (now - then for now, then in zip(cpu_seconds(server), before, strict=True))
    print(
        f"| {name} | {elapsed:.1f} s | {own:.1f} s | {readers:.1f} s "
        f"| {statistics.median(waits) * 1000:.0f} ms, at most {max(waits) * 1000:.0f} |"
    )
    return work.result().raise_for_status()


def main(n_files: int, paths: list[Path]) -> None:
    originals = [(path.suffix, path.read_bytes()) for path in paths]

    def copies(word: str) -> list[tuple[str, tuple[str, bytes]]]:
        pairs = zip(range(n_files), cycle(originals))
        return [("file", (f"study/{word}{n}{suffix}", content)) for n, (suffix, content) in pairs]

    print(f"{n_files:,} files, {sum(len(each[1][1]) for each in copies('')) / 1e6:.0f} MB")
    print(
        "| Call | Elapsed | Server's CPU | Readers' CPU | Other requests |\n|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, server.client() as api:
        wait_until_idle(server)
        post = partial(partial, api.post, timeout=600)
        made = measure(server, "Import in one call", post("/api/experiments", files=copies("a")))
        assert made.json()["n_rows"] >= n_files
        sent = measure(server, "Send", post("/api/uploads", files=copies("b")))
        form = {"upload": sent.json()["id"]}
        measure(server, "First preview", post("/api/experiments/preview", data=form))
        form["options"] = '{"group_replicates": false}'
        measure(server, "Preview, other options", post("/api/experiments/preview", data=form))
        measure(server, "Import after it", post("/api/experiments", data=form))


if __name__ == "__main__":
    main(int(sys.argv[1]), [Path(each) for each in sys.argv[2:]])
