"""A model's log at 100,000 samples, and how often the rule for drift gives a warning.

python -m benchmarks.routine [drift | log]
"""

import sys
import tempfile
from functools import cache, partial

import numpy as np
import pandas as pd

from aliquot.portable.monitoring import drift
from benchmarks.models import REQUEST, show, spectra
from tests.support import api
from tests.support.servers import Server

TRIALS, VALIDATED = 1_000, 60


def quantity(draw):
    def trial(rng):
        validated = np.sqrt(np.mean(draw(rng, VALIDATED, False) ** 2))
        errors = draw(rng, 100, True) / validated
        return errors, lambda e: drift.has_shifted(e, VALIDATED) or drift.has_grown(e, VALIDATED)

    return trial


def normal(bias, spread):
    return quantity(lambda rng, n, is_new: rng.normal(*(bias, spread) * is_new or (0, 1), n))


def classes(share):
    errs_more = cache(drift.errs_more)

    def trial(rng):
        wrong = rng.binomial(VALIDATED, 0.1)
        return rng.random(100) > share, lambda e: errs_more(e.sum(), len(e), wrong, VALIDATED)

    return trial


def show_drift():
    cases = {
        "Nothing has changed": normal(0, 1),
        "Nothing, with heavy tails (t, 4 degrees)": quantity(lambda r, n, _: r.standard_t(4, n)),
        "A bias of 1 validated error": normal(1, 1),
        "A bias of 1.5": normal(1.5, 1),
        "Twice the error": normal(0, 2),
        "Three times the error": normal(0, 3),
        **{f"90% correct, then {share:.0%}": classes(share) for share in (0.9, 0.6, 0.4)},
    }
    print("| Warned | At 20 references | At any of the first 100 |\n|---|--:|--:|")
    for name, trial in cases.items():
        rng, at_20, ever = np.random.default_rng(0), 0, 0
        for _ in range(TRIALS):
            errors, warns = trial(rng)
            at_20 += warns(errors[: drift.WINDOW])
            ever += any(warns(errors[:k][-drift.WINDOW :]) for k in range(drift.FEWEST, 101))
        print(f"| {name} | {at_20 / TRIALS:.1%} | {ever / TRIALS:.1%} |", flush=True)


def narrow(n, seed):
    values = np.random.default_rng(seed).normal(size=(n, 3)).round(4)
    frame = pd.DataFrame(values, [f"lot {seed}-{i}" for i in range(n)], ["u", "v", "w"])
    return (
        frame.assign(protein=values.sum(axis=1) + np.cos(np.arange(n)) / 9) if not seed else frame
    )


def show_log():
    def csv(frame):
        return frame.to_csv(index_label="sample").encode()

    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, server.client() as c:

        def version(content, request):
            analysis = api.analyse(c, api.upload(c, content), request | {"cv_folds": 5})
            return api.release(c, analysis["id"], name="Protein")["id"]

        def call(method, path, **keywords):
            c.request(method, f"/api/models/{first}/{path}", **keywords).raise_for_status()
            return {}

        def fill(seed):
            sent = c.post(
                f"/api/models/{first}/predictions", files={"file": csv(narrow(10_000, seed))}
            )
            address = f"/api/predictions/{sent.json()['id']}?wait=600&abridge=true"
            return c.get(address).json()

        # The log is shared by a model's versions, so narrow samples can fill it quickly.
        first = version(csv(narrow(60, 0)), REQUEST | {"preprocessing": []})
        second = version(spectra(80, 0), REQUEST)
        print("| Seconds | Median | Least | Server's CPU |\n|---|--:|--:|--:|")
        show("Predict and log 10,000 samples", [partial(fill, seed) for seed in range(1, 11)])
        references = csv(narrow(1_000, 3).sum(axis=1).rename("protein"))
        show("1,000 references", [partial(call, "POST", "references", files={"file": references})])
        for path in "log", "log?offset=99950", "log?search=7-123", "log/charts", "performance":
            show(f"`{path}`", [partial(call, "GET", path)] * 5)
        show("`log.csv`", [partial(call, "GET", "log.csv")])
        single = [partial(api.predict_with, c, second, spectra(1, seed)) for seed in range(1, 42)]
        single[0]()
        show("One spectrum", single[1:])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["drift", "log"]:
        {"drift": show_drift, "log": show_log}[part]()
