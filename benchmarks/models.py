"""How long a released model takes to answer over HTTP, from the upload to the parsed result.

python -m benchmarks.models
"""

import tempfile
from contextlib import suppress
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd
import psutil

from tests.support import api
from tests.support.servers import Server

AXIS = np.arange(1100, 2500, 2)
REQUEST = {"method": "pls", "label_column": "protein", "preprocessing": [{"step": "snv"}]}


def spectra(n, seed):
    """Simulated NIR spectra: six bands, of which the first follows the protein."""
    rng = np.random.default_rng(seed)
    bands = np.exp(-(((AXIS - np.linspace(1250, 2350, 6)[:, None]) / 90) ** 2))
    amounts = rng.normal(1, 0.1, (n, 6))
    values = 0.3 * amounts @ bands + rng.normal(0.2, 1e-4, (n, len(AXIS)))
    frame = pd.DataFrame(values.round(6), [f"lot {seed}-{i}" for i in range(n)], AXIS)
    if seed == 0:
        frame.insert(0, "protein", 9 * amounts[:, 0])
    return frame.to_csv(index_label="sample").encode()


def cpu_seconds():
    """Of the server and its processes."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def show(name, calls):
    seconds, before = [], cpu_seconds()
    for call in calls:
        start = perf_counter()
        assert call().get("status", "completed") == "completed"
        seconds.append(perf_counter() - start)
    cpu = (cpu_seconds() - before) / len(seconds)
    print(f"| {name} | {np.median(seconds):.3f} | {min(seconds):.3f} | {cpu:.3f} |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, server.client() as c:
        analysis = api.analyse(c, api.upload(c, spectra(80, 0)), REQUEST)["id"]
        model = api.release(c, analysis)["id"]

        def predicting(n, seeds):
            return [partial(api.predict_with, c, model, spectra(n, seed)) for seed in seeds]

        print("| Seconds | Median | Least | Server's CPU |\n|---|--:|--:|--:|")
        show("Release", [partial(api.release, c, analysis)] * 3)
        show("One spectrum, the first time", predicting(1, [1]))
        show("One spectrum", predicting(1, range(2, 52)))
        show("10,000 spectra", predicting(10_000, [52]))


if __name__ == "__main__":
    main()
