"""Times "Compare methods" and "Find the best model" over HTTP, for each public table in a folder.

    python -m benchmarks.comparing FOLDER [--only WORDS]

The first table is compared twice: a server's first comparison also loads the compiled kernels.
"""

import argparse
import tempfile
from datetime import datetime
from pathlib import Path
from time import perf_counter, sleep

import psutil

from aliquot.chemometrics.compiled import compile_modules
from benchmarks.reference_tables import reference_tables
from tests.support import api
from tests.support.servers import Server


def cpu_seconds(server):
    """Of the server itself, and of its compute processes."""
    parent = psutil.Process(server.process.pid)
    return [
        sum(sum(each.cpu_times()[:2]) for each in processes)
        for processes in ([parent], parent.children(recursive=True))
    ]


def wait_until_idle(server):
    before = -1
    while (used := sum(cpu_seconds(server))) - before > 0.02:
        before = used
        sleep(0.5)


def upload(client, table, label):
    """As a plain CSV, since it is the comparison that is timed and not the reading."""
    columns = {"sample_name": table.sample_names, "target": table.column(label).text}
    rows = zip(*columns.values(), *table.features.T.tolist(), strict=True)
    text = "\n".join(",".join(map(str, row)) for row in [[*columns, *table.feature_names], *rows])
    return api.upload(client, text.encode(), options='{"roles": {"target": "metadata"}}')


def describe(analysis):
    start, end = (datetime.fromisoformat(analysis[each]) for each in ("started_at", "finished_at"))
    return f"{analysis['method']} {(end - start).total_seconds():.2f}"


def measure(server, client, name, experiment):
    request = {"label_column": "target", "cv_folds": None}
    address = f"/api/experiments/{experiment['id']}/comparisons/check"
    estimate = client.post(address, json=request).json().get("seconds_to_wait", 0)
    wait_until_idle(server)
    before, start = cpu_seconds(server), perf_counter()
    comparison = api.compare(client, experiment, wait=600, **request)
    clock = perf_counter() - start
    own, computing = (b - a for a, b in zip(before, cpu_seconds(server), strict=True))
    assert comparison["status"] == "completed", comparison
    analyses = [each["analysis"] for each in comparison["methods"] if each["analysis"]]
    methods = ", ".join(map(describe, sorted(analyses, key=lambda each: each["started_at"])))
    size = f"{experiment['n_rows']} x {experiment['n_features']}"
    figures = f"{estimate:.1f} | {clock:.1f} | {computing:.1f} | {own:.1f}"
    start = perf_counter()
    api.analyse(client, experiment, {"method": "auto", "label_column": "target"})
    print(f"| {name} | {size} | {figures} | {perf_counter() - start:.1f} | {methods} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="tables named so, with commas")
    arguments = parser.parse_args()
    compile_modules(["aliquot.chemometrics.methods.registry"])
    print("Each method's CPU time: python -m benchmarks.estimates --tables FOLDER")
    print("| Table | Size | Estimate | Clock | Computing | Server | Search | Clock by method |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as data, Server(data) as server, server.client() as client:
        tables = reference_tables(arguments.folder, arguments.only)
        for index, (name, table, label) in enumerate(tables):
            if index == 0:
                measure(server, client, f"{name}, first", upload(client, table, label))
            measure(server, client, name, upload(client, table, label))


if __name__ == "__main__":
    main()
