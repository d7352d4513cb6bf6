"""Time a 12-megapixel photograph, from its bytes to the table, and through a server.

Run from the repository's root: python -m benchmarks.photographs
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import psutil
from PIL import Image

from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import read_table
from tests.support.pictures import draw_plate, dyes, saved
from tests.support.servers import Server

ROUNDS = 5
SIZE = (4000, 3000)


def photograph(rows: int, columns: int, seed: int) -> bytes:
    """With a sensor's noise, which makes a JPEG as slow to decode as a camera's."""
    drawn = draw_plate(dyes(rows, columns, seed), 3000 / columns, turn=3, glare=0.08, size=SIZE)
    noise = np.random.default_rng(seed).normal(0, 4, (*SIZE[::-1], 3))
    pixels = (np.asarray(drawn.image) + noise).clip(0, 255).astype(np.uint8)
    return saved(Image.fromarray(pixels), "JPEG", quality=92)


def cpu_so_far() -> float:
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(each.cpu_times()[:2]) for each in family)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    cpu, clock = cpu_so_far(), time.perf_counter()
    work()
    return cpu_so_far() - cpu, time.perf_counter() - clock


def report(case: str, times: list[tuple[float, float]]) -> None:
    cpu, clock = map(statistics.median, zip(*times, strict=True))
    print(f"{case:<44} {cpu:5.2f} s of CPU {clock:5.2f} s by the clock")


def read(content: bytes) -> None:
    read_table(Source("plate.jpg", content), ImportOptions()).raise_errors()


def preview(server: Server, content: bytes, options: object) -> None:
    files, data = {"file": ("plate.jpg", content)}, {"options": json.dumps(options)}
    with server.client() as client:
        client.post("/api/experiments/preview", files=files, data=data).raise_for_status()


def main() -> None:
    first, *pictures = (photograph(8, 12, seed) for seed in range(ROUNDS + 1))
    report("The first, which starts a process", [timed(partial(read, first))])
    report("96 wells", [timed(partial(read, each)) for each in pictures])
    report("384 wells", [timed(partial(read, photograph(16, 24, n))) for n in range(ROUNDS)])
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        preview(server, first, {})
        for case, options in {
            "Preview over HTTP": {},
            "Again, with the spots moved": {"photo": {"spot": 0.4}},
            "Again, with other features": {"photo": {"colour": ["lab"]}},
        }.items():
            report(case, [timed(partial(preview, server, each, options)) for each in pictures])


if __name__ == "__main__":
    main()
