"""Wall-clock time of each thing that a user waits for, on a small and a large simulated table.

python -m benchmarks.paths
"""

import tempfile
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.support import api
from tests.support.programs import require_browser
from tests.support.servers import Server

SIZES = {"180 x 14": (30, 6, 14), "2,000 x 3,500": (500, 4, 3500)}
REQUEST = {"method": "pls_da", "label_column": "kind"}
EXPORTS = ["report.html", "results.xlsx"]


def api_steps(client, browser, shape):
    """Does each step, and yields its name when it has ended."""
    content, new_samples = api.sensor_csv(*shape), api.sensor_csv(6, *shape[1:])
    yield None
    experiment = api.upload(client, content)
    yield "Upload"
    base = f"/experiments/{experiment['id']}"
    client.post(f"/api{base}/explore/curves", json={}).raise_for_status()
    yield "Explore: curves"
    client.post(f"/api{base}/analyses/check", json=REQUEST).raise_for_status()
    yield "`analyses/check`"
    analysis = api.analyse(client, experiment, REQUEST)["id"]
    yield "PLS-DA with nested tuning, submit to result"
    api.fetch(client, analysis)
    yield "Fetch the result again"
    client.get(f"/api/analyses/{analysis}/diagnostics?wait=60").raise_for_status()
    yield "Diagnostics"
    api.predict(client, analysis, new_samples)
    yield "Predict 6 samples"
    for name in EXPORTS:
        client.get(f"/api/analyses/{analysis}/{name}").raise_for_status()
        yield f"`{name}`"
    pages = {
        "table": (base, "[role=gridcell], [role=cell]"),
        "result": (f"/analyses/{analysis}", "text=were assigned correctly"),
        "score plot": (f"/analyses/{analysis}/scores", ".js-plotly-plot .legend"),
    }
    for name, (address, sign) in pages.items():
        with browser.new_context() as context:
            page = context.new_page()
            yield None
            page.goto(f"{client.base_url}{address}")
            page.locator(sign).first.wait_for()
            yield f"Page: {name}, with an empty cache"


def durations(steps):
    seconds, start = {}, perf_counter()
    for name in steps:
        if name is not None:
            seconds[name] = perf_counter() - start
        start = perf_counter()
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_browser())
        start = perf_counter()
        with Server(folder) as server, server.client() as client:
            print(f"Start to first answer: {perf_counter() - start:.2f} s")
            api.analyse(client, api.upload(client))
            print(f"Start to first result: {perf_counter() - start:.2f} s")
            columns = [durations(api_steps(client, browser, shape)) for shape in SIZES.values()]
    print(f"| Seconds | {' | '.join(SIZES)} |\n|---|--:|--:|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name]:.2f}' for column in columns)} |")


if __name__ == "__main__":
    main()
