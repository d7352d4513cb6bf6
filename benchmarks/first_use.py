"""Times a new installation's first analysis, while its kernels are being compiled.

    python -m benchmarks.first_use [SECONDS_AFTER_START ...]

Each figure has a server of its own with an empty cache, and a simulated table of 120 x 14.
"""

import sys
import tempfile
from time import perf_counter, sleep

from tests.chemometrics.builders import simulate
from tests.support import api
from tests.support.servers import Server


def table():
    X, columns = simulate(0, [10] * 3, (4, 4), 14, signal=0.5)
    rows = zip(columns["sample_name"], columns["kind"], *X.T.tolist(), strict=True)
    header = ["sample_name", "kind", *(f"dye {index}" for index in range(X.shape[1]))]
    return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()


def wait_for(work, delay):
    """The first time and the second."""
    with tempfile.TemporaryDirectory() as folder:
        server, launched, seconds = Server(folder), perf_counter(), []
        server.environment["NUMBA_CACHE_DIR"] = folder
        with server, server.client() as client:
            experiments = [api.upload(client, table()) for _ in range(2)]
            sleep(max(0, launched + delay - perf_counter()))
            for experiment in experiments:
                start = perf_counter()
                if work == "compare":
                    done = api.compare(client, experiment, cv_folds=None)
                else:
                    done = api.analyse(client, experiment, {"method": work, "label_column": "kind"})
                assert done["status"] == "completed", done
                seconds.append(perf_counter() - start)
    return f"{seconds[0]:.1f} ({seconds[1]:.1f})"


if __name__ == "__main__":
    works = ["lda", "random_forest", "logistic", "svm", "compare"]
    print(f"| Seconds after the start | {' | '.join(works)} |")
    for delay in map(float, sys.argv[1:] or [5, 10, 15]):
        print(f"| {delay:g} | {' | '.join(wait_for(work, delay) for work in works)} |", flush=True)
