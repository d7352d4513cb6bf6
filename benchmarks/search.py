"""“Find the best model”: its time and score, its score on noise, and a flat sweep beside peers.

python -m benchmarks.search tables FOLDER_OF_REFERENCE_TABLES [WORD,WORD...]
python -m benchmarks.search tenfold FOLDER_OF_REFERENCE_TABLES
python -m benchmarks.search noise
python -m benchmarks.search peers FOLDER_OF_REFERENCE_TABLES PYTHON_WITH_PLS4ALL_AND_NIRS4ALL

Times are CPU seconds. Set OPENBLAS_NUM_THREADS=1.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd

import aliquot
from aliquot.chemometrics.data.splitting import all_rows, inner_splits
from aliquot.chemometrics.methods.auto import method_of
from aliquot.chemometrics.planning.resolution import Resolution
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation.fitted import Fitted
from aliquot.chemometrics.validation.tuning import tune
from benchmarks.reference_tables import further_tables, reference_tables
from tests.chemometrics.builders import make_table


def score(result: aliquot.Result) -> float:
    pooled = result.cv.pooled
    return pooled.balanced_accuracy if result.classes else pooled.rmse


def gain(result: aliquot.Result, default: aliquot.Result) -> str:
    """In points of balanced accuracy or percent of RMSE, with a paired bootstrap over samples."""
    rows = pd.DataFrame([dict(each) for each in result.cv.predictions])
    both = np.array([[each.predicted for each in r.cv.predictions] for r in (result, default)])
    sample, true = pd.factorize(rows["sample"])[0], rows["true"].to_numpy()
    n = sample.max() + 1
    draws = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), 2000)
    weights = np.vstack([np.ones(n), draws])[:, sample]
    if result.classes:
        members = true[:, None] == np.unique(true)
        difference = (both[0] == true).astype(float) - (both[1] == true)
        with np.errstate(invalid="ignore"):
            gains = np.nanmean((weights * difference) @ members / (weights @ members), axis=1)
    else:
        ours, theirs = np.sqrt((both - true) ** 2 @ weights.T)
        gains = 1 - ours / theirs
    low, high = np.quantile(100 * gains[1:], [0.025, 0.975])
    return f"{100 * gains[0]:+.1f} ({low:+.1f} to {high:+.1f})"


def tables(folder: str, only: str = "") -> None:
    """Leaving one sample out."""
    beside_default(reference_tables(Path(folder), only), cv_method="group")


def tenfold(folder: str) -> None:
    found = chain(reference_tables(Path(folder)), further_tables(Path(folder)))
    beside_default(found, cv_method="stratified_group", cv_folds=10)


def beside_default(found: Iterable[tuple[str, aliquot.Table, str]], **folds: object) -> None:
    """The default is the method that the dialog would choose."""
    print(
        "| Table | Recipes | Searches | CPU s | Default | Search | Gain | Winner alone | Winner |"
    )
    for name, table, label in found:
        default = aliquot.analyse(table, label_column=label, **folds)
        start = process_time()
        result = aliquot.analyse(table, "auto", label_column=label, **folds)
        seconds, search, winner = process_time() - start, result.search, result.search.candidates[0]
        print(
            f"| {name} | {len(search.recipes)} | {result.request.search.n_searches} of "
            f"{result.cv.n_folds} | {seconds:.1f} | {score(default):.3f} | {score(result):.3f} | "
            f"{gain(result, default)} | {search.winner_score:.3f} | "
            f"{winner.method}: {winner.recipe} |",
            flush=True,
        )


def noise(n_tables: str = "40") -> None:
    """30 samples in triplicate, whose spectra say nothing of the label."""
    for label in ("kind", "amount"):
        figures = []
        for seed in range(int(n_tables)):
            rng, sample = np.random.default_rng(seed), np.repeat(np.arange(30), 3)
            X = 5 + rng.normal(size=(30, 100))[sample] + 0.2 * rng.normal(size=(90, 100))
            frame = pd.DataFrame(X, columns=[f"{1000 + 2 * at} nm" for at in range(100)])
            frame["sample_name"] = [f"s{each}" for each in sample]
            values = np.array(["A", "B"] * 15) if label == "kind" else rng.normal(size=30)
            frame[label] = values[sample]
            result = aliquot.analyse(
                aliquot.Table.from_frame(frame),
                "auto",
                label_column=label,
                cv_method="stratified_group",
                cv_folds=5,
            )
            search = result.search
            scores = np.array(
                [search.honest_score, search.winner_score, search.candidates[0].score]
            )
            figures.append(scores if result.classes else 1 - scores**2 / values.var())
        means, errors = np.mean(figures, 0), np.std(figures, 0, ddof=1) / np.sqrt(len(figures))
        print("Balanced accuracy, chance 0.5:" if label == "kind" else "Q², chance 0 or below:")
        for name, mean, error in zip(
            ("search", "winner alone", "ranked"), means, errors, strict=True
        ):
            print(f"  {name} {mean:.3f} ± {error:.3f}")


def peers(folder: str, python: str) -> None:
    """6 recipes x 10 PLS components x 5 folds, not nested: from raw values to the best fit."""
    _, gasoline, label = next(reference_tables(Path(folder), "gasoline"))
    cases = {"gasoline": (gasoline.features, gasoline.column(label).numbers)}
    for n, p in ((200, 1000), (400, 300)):
        rng = np.random.default_rng(0)
        X = rng.normal(size=(n, p)).cumsum(axis=1)
        cases[f"simulated, {n} x {p}"] = X, X[:, p // 3] - X[:, p // 2] + rng.normal(size=n)
    filters = [(15, 0), (7, 1), (15, 1), (15, 2)]
    steps = [{"step": "savgol", "window_length": w, "deriv": deriv} for w, deriv in filters]
    recipes = [{}, *({"preprocessing": [step]} for step in [{"step": "detrend"}, *steps])]
    search = {"recipes": recipes, "methods": ["pls"]}
    for name, (X, y) in cases.items():
        request = AnalysisRequest(method="auto", label_column="y", cv_method="none", search=search)
        table = make_table(X, spectral=True, y=y)

        def sweep(table=table, request=request):
            study = Resolution(table, request).study
            arms = [
                replace(a, study=replace(a.study, candidates=a.study.candidates[:10]))
                for a in study.arms
            ]
            study = replace(
                study, arms=arms, candidates=[c for a in arms for c in a.named_candidates]
            )
            start, y = process_time(), study.data.y
            tuning = tune(method_of(study.request), study, [all_rows(len(y))], y[None], y)
            (arm, candidate), merits = study.arm_of(tuning.chosen[0, 0]), tuning.merits
            final = Fitted(arm.method, arm.study, candidate)
            final.predict(final.queries())
            return process_time() - start, np.sqrt(-merits[0, 0, :10]), study

        seconds, errors, study = min((sweep() for _ in range(7)), key=lambda each: each[0])
        folds = np.empty(len(X), dtype=int)
        for fold, split in enumerate(inner_splits(study.data, request, all_rows(len(X)), y)):
            folds[split.test] = fold
        with tempfile.TemporaryDirectory() as scratch:
            np.savez(Path(scratch, "given.npz"), X=X, y=y, folds=folds)
            command = [python, Path(__file__).with_name("search_peers.py").resolve(), "given.npz"]
            output = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE, check=True).stdout
        theirs = json.loads(output.splitlines()[-1])
        print(f"{name}: Aliquot {seconds:.4f} s, best RMSE of raw spectra {errors.min():.4f}")
        for peer in ("pls4all", "nirs4all"):
            print(f"  {peer} {theirs[f'in_{peer}']:.3f} s ({theirs[f'in_{peer}'] / seconds:.1f}x)")
        print(f"  pls4all's best RMSE, as a mean over folds, {min(theirs['rmse']):.4f}")


if __name__ == "__main__":
    runs = {"tables": tables, "tenfold": tenfold, "noise": noise, "peers": peers}
    runs[sys.argv[1]](*sys.argv[2:])
