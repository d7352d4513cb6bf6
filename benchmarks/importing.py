"""Time an upload against pandas.read_csv on the same file, and other requests meanwhile.

Run from the repository's root: python -m benchmarks.importing
"""

import io
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from tests.support.servers import Server

TARGET = 3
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


def time_pandas(content: bytes, style: dict[str, str]) -> float:
    start = time.perf_counter()
    pd.read_csv(io.BytesIO(content), sep=style.get("sep", ","), decimal=style.get("decimal", "."))
    return time.perf_counter() - start


def time_upload(server: Server, content: bytes, shape: tuple[int, int]) -> float:
    """From the first byte sent to the answer, with the file and the table stored."""
    with server.client() as client:
        start = time.perf_counter()
        answer = client.post("/api/experiments", files={"file": ("table.csv", content)})
        seconds = time.perf_counter() - start
        made = answer.raise_for_status().json()
        assert (made["n_rows"], made["n_features"]) == shape
        client.delete(f"/api/experiments/{made['id']}")
    return seconds


def waits_during_upload(server: Server, content: bytes, shape: tuple[int, int]) -> list[float]:
    waits: list[float] = []
    with server.client() as client, ThreadPoolExecutor(1) as pool:
        upload = pool.submit(time_upload, server, content, shape)
        while not (waits and upload.done()):
            waits.append(client.get("/api/experiments").raise_for_status().elapsed.total_seconds())
            time.sleep(0.02)
        upload.result()
    return waits


def main() -> int:
    print("| Table | MB | pandas | Upload | Ratio | Other requests: median, slowest |")
    print("|---|---|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for name, (n_rows, n_features, style) in CASES.items():
            content, shape = make_csv(n_rows, n_features, style), (n_rows, n_features)
            rounds = [
                (time_pandas(content, style), time_upload(server, content, shape))
                for _ in range(ROUNDS)
            ]
            baseline, upload = map(min, zip(*rounds, strict=True))
            waits = waits_during_upload(server, content, shape)
            missed |= n_features == 3500 and upload > TARGET * baseline
            print(
                f"| {name} | {len(content) / 1e6:.2g} | {baseline:.3f} s | {upload:.3f} s "
                f"| {upload / baseline:.1f} "
                f"| {statistics.median(waits) * 1000:.0f} ms, {max(waits) * 1000:.0f} ms |"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
