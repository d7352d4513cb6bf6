"""Time an upload against pandas.read_csv on the same file, and other requests meanwhile.

Run from the repository's root: python -m benchmarks.importing
"""

import io
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import read_table
from benchmarks.comparing import cpu_seconds as cpu_of
from tests.support.servers import Server

ROUNDS = 5
CASES = {
    "1,000 x 3,500, 6 decimals": (1000, 3500, {"float_format": "%.6f"}),
    "1,000 x 3,500, full precision": (1000, 3500, {}),
    "1,000 x 3,500, decimal commas": (
        1000,
        3500,
        {"float_format": "%.6f", "sep": ";", "decimal": ","},
    ),
    "50,000 x 50": (50_000, 50, {"float_format": "%.6f"}),
    "180 x 14": (180, 14, {"float_format": "%.6f"}),
}


def make_csv(n_rows: int, n_features: int, style: dict[str, str]) -> bytes:
    values = np.random.default_rng(0).random((n_rows, n_features))
    table = pd.DataFrame(values, columns=[f"{400 + n} nm" for n in range(n_features)])
    table.insert(0, "class", [f"class {row // 4 % 5}" for row in range(n_rows)])
    table.insert(0, "sample_name", [f"S{row // 4}" for row in range(n_rows)])
    return table.to_csv(index=False, **style).encode()


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_pandas(content: bytes, style: dict[str, str]) -> float:
    marks = {"sep": style.get("sep", ","), "decimal": style.get("decimal", ".")}
    return cpu_seconds(lambda: pd.read_csv(io.BytesIO(content), **marks))


def time_reader(content: bytes) -> float:
    """From the bytes to the table with its roles, samples, notes and column summaries."""
    return cpu_seconds(lambda: read_table(Source("table.csv", content), ImportOptions()).summary())


def time_upload(server: Server, content: bytes, shape: tuple[int, int]) -> tuple[float, float]:
    """The CPU time of all the processes, and the time until the file and the table are stored."""
    with server.client() as client:
        cpu_before, start = sum(cpu_of(server)), time.perf_counter()
        answer = client.post("/api/experiments", files={"file": ("table.csv", content)})
        times = sum(cpu_of(server)) - cpu_before, time.perf_counter() - start
        made = answer.raise_for_status().json()
        assert (made["n_rows"], made["n_features"]) == shape
        client.delete(f"/api/experiments/{made['id']}")
    return times


def waits_during_upload(server: Server, content: bytes, shape: tuple[int, int]) -> list[float]:
    waits: list[float] = []
    with server.client() as client, ThreadPoolExecutor(1) as pool:
        upload = pool.submit(time_upload, server, content, shape)
        while not (waits and upload.done()):
            waits.append(client.get("/api/experiments").raise_for_status().elapsed.total_seconds())
            time.sleep(0.02)
        upload.result()
    return waits


def main() -> None:
    print("| Table | MB | pandas | Reading | Upload | Upload, elapsed | Other requests |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for name, (n_rows, n_features, style) in CASES.items():
            content, shape = make_csv(n_rows, n_features, style), (n_rows, n_features)
            rounds = [
                (
                    time_pandas(content, style),
                    time_reader(content),
                    *time_upload(server, content, shape),
                )
                for _ in range(ROUNDS)
            ]
            baseline, reading, upload, elapsed = map(statistics.median, zip(*rounds, strict=True))
            waits = waits_during_upload(server, content, shape)
            print(
                f"| {name} | {len(content) / 1e6:.2g} | {baseline:.3f} s "
                f"| {reading:.3f} s ({reading / baseline:.1f}x) "
                f"| {upload:.2f} s ({upload / baseline:.1f}x) | {elapsed:.2f} s "
                f"| {statistics.median(waits) * 1000:.0f} ms, at most {max(waits) * 1000:.0f} |"
            )


if __name__ == "__main__":
    main()
