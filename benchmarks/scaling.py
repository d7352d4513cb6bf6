"""Time and peak memory of whole analyses as tables grow, each in a fresh process on one thread.

python -m benchmarks.scaling
"""

import multiprocessing
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from time import process_time

import psutil
from threadpoolctl import threadpool_limits

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.methods.registry import METHODS
from tests.chemometrics.builders import check, make_table, simulate
from tests.support import api
from tests.support.servers import Server, compute_processes

USUAL = (360, 48, 3)
TENFOLD = [(3600, 48, 3), (360, 480, 3), (360, 48, 30)]
WIDEST, TALLEST = (2000, 5000, 4), (50_000, 50, 4)
REPLICATES = 4
FIXED = {"lda": {"shrinkage": 0.1}, "pls_da": {"n_components": 5}, "knn": {"n_neighbors": 5}}


def cases():
    for method, params in FIXED.items():
        for shape in (USUAL, *TENFOLD):
            yield method, shape, {"params": params, "cv_folds": 10, "n_permutations": 999}
    for shape in (WIDEST, TALLEST):
        for method in ("pca", "lda", "pls_da", "pls", "ridge", "pcr", "knn"):
            yield method, shape, {}
        yield "lda", shape, {"params": FIXED["lda"], "n_permutations": 999}
        yield "lda", shape, {"feature_selection": {"k": 20}, "preprocessing": [{"step": "msc"}]}
    for method in ("lda", "ridge", "pcr"):
        yield method, WIDEST, {"scaling": "center"}
    yield "svm", WIDEST, {"params": {"C": 1}}
    yield "simca", WIDEST, {"cv_folds": 2}


@contextmanager
def watching(processes):
    """Gives a list whose one entry is the largest memory seen in any of the processes."""
    peak, stop = [0], threading.Event()

    def watch():
        while not stop.wait(0.005):
            peak[0] = max(peak[0], *(each.memory_info().rss for each in processes()))

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield peak
    finally:
        stop.set()
        thread.join()


def measure(method, shape, fields):
    n_rows, n_features, n_classes = shape
    sizes = [n_rows // REPLICATES // n_classes] * n_classes
    X, columns = simulate(0, sizes, (REPLICATES, REPLICATES), n_features, signal=0.25)
    table = make_table(X, **columns)
    label = "amount" if METHODS[method].task == "regression" else "kind"
    with threadpool_limits(1), watching(lambda: [psutil.Process()]) as peak:
        start = process_time()
        checked = check(table, method, label, **fields)
        analyse(table, checked.request).model_dump_json()
        return process_time() - start, checked.estimated_seconds, peak[0]


def through_the_server():
    """The most that any compute process holds while analyses and predictions follow each other."""
    requests = [
        {"method": "pca"},
        {"method": "lda", "params": FIXED["lda"]},
        {"method": "pls_da"},
        {"method": "lda", "feature_selection": {"k": 20}, "preprocessing": [{"step": "msc"}]},
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        server.client() as client,
    ):
        api.analyse(client, api.upload(client))
        with watching(lambda: compute_processes(server.process)) as peak:
            for n_rows, n_features, _ in (WIDEST, TALLEST):
                content = api.sensor_csv(n_rows // REPLICATES, REPLICATES, n_features)
                experiment = api.upload(client, content)
                for request in requests:
                    analysis = api.analyse(client, experiment, api.LDA | request)["id"]
                    client.get(f"/api/analyses/{analysis}/diagnostics?wait=60").raise_for_status()
                    api.predict(client, analysis, api.sensor_csv(6, REPLICATES, n_features))
    return peak[0]


def main():
    print(f"Peak of a server's compute processes: {through_the_server() / 1e6:.0f} MB", flush=True)
    print("| Method | Rows x features x classes | Request | Seconds | Estimate | Peak MB |")
    print("|---|---|---|--:|--:|--:|")
    context = multiprocessing.get_context("spawn")
    for method, shape, fields in cases():
        with ProcessPoolExecutor(1, context) as pool:
            seconds, estimate, peak = pool.submit(measure, method, shape, fields).result()
        size, figures = " x ".join(map(str, shape)), f"{seconds:.3g} | {estimate:.3g}"
        print(
            f"| {method} | {size} | {fields or 'defaults'} | {figures} | {peak / 1e6:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
