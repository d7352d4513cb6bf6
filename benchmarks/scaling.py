"""Time and peak memory of whole analyses as tables grow, each in a fresh process on one thread.

python -m benchmarks.scaling
"""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from time import process_time, sleep

import psutil
from threadpoolctl import threadpool_limits

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.methods.registry import METHODS
from tests.chemometrics.builders import check, make_table, simulate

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
        for method in ("pca", "lda", "pls_da", "pls", "ridge", "knn"):
            yield method, shape, {}
        yield "lda", shape, {"params": FIXED["lda"], "n_permutations": 999}
        yield "lda", shape, {"feature_selection": {"k": 20}, "preprocessing": [{"step": "msc"}]}
    yield "svm", WIDEST, {"params": {"C": 1}}


def measure(method, shape, fields):
    n_rows, n_features, n_classes = shape
    sizes = [n_rows // REPLICATES // n_classes] * n_classes
    X, columns = simulate(0, sizes, (REPLICATES, REPLICATES), n_features, signal=0.25)
    table, peak = make_table(X, **columns), [0]

    def watch():
        while True:
            peak[0] = max(peak[0], psutil.Process().memory_info().rss)
            sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    label = "amount" if METHODS[method].task == "regression" else "kind"
    with threadpool_limits(1):
        start = process_time()
        checked = check(table, method, label, **fields)
        analyse(table, checked.request).model_dump_json()
        return process_time() - start, checked.estimated_seconds, peak[0]


def main():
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
