"""What large results and files cost the API's process.

python -m benchmarks.memory [ROWS]
python -m benchmarks.memory files [PERCENT [PART ...]]   with files of that share of the limits

The server runs its own worker, so analyses pass through it too. Data are simulated.
"""

import io
import json
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import psutil

from tests.support.api import LDA, analyse, sensor_csv, submit, upload
from tests.support.servers import Server, family


def cpu_seconds(server: Server) -> dict[int, float]:
    """Of each process that is alive, by its id."""
    seconds = {}
    for each in family(server.process):
        with suppress(psutil.Error):
            seconds[each.pid] = sum(each.cpu_times()[:2])
    return seconds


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
                after.update(cpu_seconds(server))

    before, after = cpu_seconds(server), {}
    with ThreadPoolExecutor(len(calls) + 2) as threads:
        threads.submit(sample), threads.submit(probe)
        try:
            sent = sum(threads.map(lambda call: call(), calls))
        finally:
            done.set()
    spent = {pid: now - before.get(pid, 0) for pid, now in (after | cpu_seconds(server)).items()}
    own, others = spent.pop(process.pid), sum(spent.values())
    growth = (max(memory) - memory[0]) / 1e6
    print(
        f"| {name} | {growth:.0f} | {own:.2f} | {others:.2f} |",
        f"{max(waits):.2f} | {sent / 1e6:.1f} |",
        flush=True,
    )


def print_header(title: str) -> None:
    print(
        f"| {title} | API grows, MB | API, CPU s |",
        "Computing, CPU s | Longest wait of others, s | Sent, MB |",
    )
    print("|---|--:|--:|--:|--:|--:|")


def results(n_rows: int = 100_000) -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, server.client() as client:

        def call(address, body=None):
            def read():
                method = "GET" if body is None else "POST"
                with client.stream(method, f"/api{address}", json=body, timeout=900) as response:
                    response.raise_for_status()
                    return sum(map(len, response.iter_raw()))

            return read

        def run():
            ids.append(submit(client, tall))
            while (state := client.get(f"/api/analyses/{ids[0]}?wait=60&abridge=1").json())[
                "status"
            ] != "completed":
                assert not state["error"], state["error"]
            return 0

        tall, ids = upload(client, sensor_csv(n_rows, 1, 3)), []
        table = f"/experiments/{tall['id']}"
        print_header(f"{n_rows:,} x 3")
        watch(server, "`analyses/check`", call(f"{table}/analyses/check", LDA))
        watch(server, "Default LDA", run)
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


def digits_csv(n_rows: int, n_features: int, seed: int = 0) -> bytes:
    """With nine bytes to a value. `sensor_csv` would take minutes."""
    cells = np.random.default_rng(seed).integers(48, 58, (n_rows, n_features, 9), np.uint8)
    cells[:, :, 0], cells[:, :, 2] = ord(","), ord(".")
    lines = (b"S%d-%d,%c%s" % (seed, n, 65 + n % 3, row.tobytes()) for n, row in enumerate(cells))
    header = b"sample_name,kind" + b"".join(b",dye_%d_a" % n for n in range(n_features))
    return b"\n".join([header, *lines])


def step(server: Server, name: str, method: str, address: str, times: int = 1, **sent):
    """Watches the call, made so many times at once, and gives its answer."""
    answers = []

    def call():
        with server.client() as client:
            answers.append(client.request(method, f"/api/{address}", timeout=3600, **sent))
        assert answers[-1].is_success, answers[-1].text
        return len(answers[-1].content)

    watch(server, name, *[call] * times)
    return answers[0]


def a_table(server: Server, client, share: float) -> None:
    ask, n_rows = partial(step, server), int(5_600 * share)
    file = {"file": ("a.csv", digits_csv(n_rows, 3_500))}
    print_header(f"{n_rows:,} x 3,500, {len(file['file'][1]) / 1e6:.0f} MB")
    made = ask("Upload", "POST", "experiments", files=file).json()
    one = f"experiments/{made['id']}"
    ask("Four previews at once", "POST", "experiments/preview", 4, files=file)
    ask("Change a role", "PATCH", one, json={"roles": {"dye_0_a": "metadata"}})
    more = {"file": ("b.csv", digits_csv(6, 3_500, 1))}
    added = ask("Append six rows", "POST", f"{one}/append", files=more).json()["files"][-1]
    ask("Remove them", "DELETE", f"{one}/files/{added['id']}")
    ask("Join", "POST", f"{one}/join", files={"file": ("c.csv", "sample_name,lot\nS0-1,x\nS0-2,y")})
    ask("Download the file, four times at once", "GET", f"{one}/files/{made['files'][0]['id']}", 4)
    request = LDA | {"method": "knn", "params": {"n_neighbors": 3}, "cv_folds": 2}
    analysis = f"analyses/{analyse(client, made, request)['id']}"
    model = f"models/{ask('Release kNN', 'POST', f'{analysis}/models').json()['id']}"
    content = ask("Download the model, twice at once", "GET", f"{model}/file", 2).content
    ask("Upload the model", "POST", "models", files={"file": ("a.aliquot", content)})
    ask("Suggest standards", "GET", f"{model}/transfers/standards")
    ask("Predict six rows", "POST", f"{model}/predictions?wait=900", files=more)
    ask("References", "POST", f"{model}/references", files=more)
    ask("Add them to the training table", "POST", f"{model}/training-samples")
    ask("Send the file as new samples", "POST", f"{analysis}/predictions", files=file)
    ask("Delete the experiment", "DELETE", one)


def a_folder(server: Server, client, share: float) -> None:
    ask, n_files = partial(step, server), int(5_000 * share)
    axis, packed = np.arange(4_000, 400, -0.48), io.BytesIO()
    spectrum = "".join(f"{x:.9f},{np.sin(x / 50) + 2:.8f}\n" for x in axis).encode()
    files = [("file", (f"study/s{n}.csv", b"4001,%d\n" % n + spectrum)) for n in range(n_files)]
    print_header(f"{n_files:,} spectra, {n_files * len(spectrum) / 1e6:.0f} MB")
    form = {"upload": ask("Send", "POST", "uploads", files=files).json()["id"]}
    ask("Preview", "POST", "experiments/preview", data=form)
    made = ask("Import", "POST", "experiments", data=form).json()
    ask("Delete", "DELETE", f"experiments/{made['id']}")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b"\n".join([b"a,b,c", *[digits_csv(99, 1)[25:]] * 1_000]))
    file = {"file": ("a.zip", packed.getvalue())}
    ask(f"Preview a zip of {packed.tell() / 1e6:.2f} MB", "POST", "experiments/preview", files=file)


def many_samples(server: Server, client, share: float) -> None:
    ask, n_rows = partial(step, server), int(999_000 * share)
    file = {"file": ("a.csv", digits_csv(n_rows, 3))}
    print_header(f"{n_rows:,} x 3")
    analysis = analyse(client, upload(client, digits_csv(30, 3, 1)))
    model = client.post(f"/api/analyses/{analysis['id']}/models").json()["id"]
    ask("Upload", "POST", "experiments", files=file)
    ask("Predict and log them", "POST", f"models/{model}/predictions?wait=3600", files=file)
    ask("Download the log", "GET", f"models/{model}/log.csv")
    ask("Delete the model", "DELETE", f"models/{model}")


def many_columns(server: Server, client, share: float) -> None:
    ask, n_features = partial(step, server), int(199_990 * share)
    print_header(f"30 x {n_features:,}")
    file = {"file": ("a.csv", digits_csv(30, n_features))}
    one = f"experiments/{ask('Upload', 'POST', 'experiments', files=file).json()['id']}"
    ask("Six reads at once", "GET", f"{one}?compact=true", 6)
    client.put(f"/api/{one}/selection", json={"rows": [1, 2]})
    ask("Change a role", "PATCH", one, json={"roles": {"dye_0_a": "metadata"}})
    ask("Find the ticked rows again", "GET", f"{one}/selection")


def long_requests(server: Server, client, share: float) -> None:
    n_rows = int(999_000 * share)
    print_header(f"Requests that name {n_rows:,} rows")
    one = f"experiments/{upload(client, digits_csv(n_rows, 3))['id']}"

    def ask(name, method, address, times, body):
        sent = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
        return step(server, name, method, address, times, **sent)

    rows = {"rows": list(range(n_rows))}
    left_out = [{"row": n, "reason": "Odd", "after_fit": True} for n in range(n_rows // 20)]
    ask("Tick them, six times at once", "PUT", f"{one}/selection", 6, rows)
    step(server, "Twelve reads of the ticks at once", "GET", f"{one}/selection", 12)
    held_out = {"holdout": {"samples": [f"S0-{n}" for n in range(int(0.3 * n_rows))]}}
    cases = {"rows": rows, "a twentieth excluded": {"exclusions": left_out}}
    for name, request in (cases | {"rows and a hold-out": rows | held_out}).items():
        request = LDA | {"cv_folds": 2} | request
        ask(f"Six checks at once, {name}", "POST", f"{one}/analyses/check", 6, request)
        made = ask("Submit", "POST", f"{one}/analyses", 1, request).json()["id"]
        step(server, "Six reads at once", "GET", f"analyses/{made}?abridge=true", 6)
        step(server, "Six lists of analyses at once", "GET", f"{one}/analyses", 6)
        client.delete(f"/api/analyses/{made}")
    # As long as a comparison's request may be.
    some_rows = {"rows": rows["rows"][: int(0.58 * n_rows)]}
    for name, request in ("rows", some_rows), ("a hold-out", held_out):
        request = LDA | {"cv_folds": 2} | request
        made = ask(f"Compare, {name}", "POST", f"{one}/comparisons", 1, request).json()["id"]
        step(server, "Six reads of it at once", "GET", f"comparisons/{made}", 6)
        client.delete(f"/api/comparisons/{made}")


def deletions(server: Server, client, share: float) -> None:
    n_rows, compared = int(999_000 * share), []
    print_header(f"Compared analyses of {n_rows:,} rows")
    one = f"/api/experiments/{upload(client, digits_csv(n_rows, 3))['id']}"
    for seed in range(6):
        request = LDA | {"cv_folds": 2, "methods": ["lda", "qda"], "random_state": seed}
        made = client.post(f"{one}/comparisons", json=request).json()
        while made["status"] in ("queued", "running"):
            made = client.get(f"/api/comparisons/{made['id']}?wait=60").json()
        compared += [each["analysis"]["id"] for each in made["methods"]]

    def delete(analysis_id):
        return len(client.delete(f"/api/analyses/{analysis_id}").raise_for_status().content)

    watch(server, "Delete twelve at once", *(partial(delete, each) for each in compared))


def files(percent: str = "100", *parts: str) -> None:
    for part in a_table, a_folder, many_samples, many_columns, long_requests, deletions:
        if parts and part.__name__ not in parts:
            continue
        with TemporaryDirectory() as folder, Server(folder) as server, server.client() as client:
            client.timeout = 3600
            part(server, client, float(percent) / 100)


if __name__ == "__main__":
    if sys.argv[1:2] == ["files"]:
        files(*sys.argv[2:])
    else:
        results(*map(int, sys.argv[1:]))
