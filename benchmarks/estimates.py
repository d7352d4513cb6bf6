"""Holds the cost models' estimates against the CPU time that analyses take.

    python -m benchmarks.estimates [--only WORDS] [--tables FOLDER]

Default requests on simulated tables, or on the public tables in a folder. Of a long analysis,
parts from all along it are timed, and stand for the rest.
"""

import argparse
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from aliquot.chemometrics.analysis import assemble, count_parts, run_part
from aliquot.chemometrics.compiled import compile_modules
from aliquot.chemometrics.data.columns import suited_task
from aliquot.chemometrics.methods.registry import METHODS
from benchmarks.reference_tables import reference_tables
from benchmarks.speed import as_spectra
from tests.chemometrics.builders import check, make_table, simulate

MOST_SECONDS = 2
CLASSIFIERS = ["lda", "pls_da", "logistic", "svm", "knn", "qda", "simca", "random_forest"]
REGRESSORS = ["pls", "pcr", "ridge", "svr", "gradient_boosting"]
SIMULATED = [
    # Samples, replicates, features and classes; whether spectra; methods; further fields.
    ((300, 6, 200, 3), False, ["svm", "lda", "knn"], {"cv_folds": 10}),
    ((2000, 1, 20, 500), False, ["lda", "pls_da"], {"cv_folds": 4}),
    ((600, 2, 50, 200), False, ["lda", "knn"], {"cv_folds": 5}),
    ((60, 4, 30, 5), False, [*CLASSIFIERS, "auto"], {}),
    ((48, 2, 700, 3), True, [*CLASSIFIERS, "hca", "feature_statistics", "pca"], {}),
    ((80, 2, 300, 1), True, [*REGRESSORS, "auto"], {}),
    ((2000, 1, 40, 1), False, [*REGRESSORS, "hca"], {"cv_folds": 5}),
    ((40, 3, 60, 2), False, ["lda", "pls_da", "knn"], {"n_permutations": 199}),
]


def cases(folder):
    for name, table, label in reference_tables(folder) if folder else ():
        task = suited_task(table, label)
        for method in METHODS.values():
            if method.task == task and method.is_compared:
                yield name, table, method.name, label, {}
    for shape, spectra, methods, fields in () if folder else SIMULATED:
        n_samples, n_replicates, n_features, n_classes = shape
        n_kinds = min(n_classes, 50)  # Beyond the simulator's, classes are cut from these.
        sizes = [n_samples // n_kinds] * n_kinds
        X, columns = simulate(0, sizes, (n_replicates,) * 2, n_features, signal=0.25)
        if n_classes > n_kinds:
            places = np.argsort(np.argsort(columns["kind"], kind="stable"))
            columns["kind"] = np.array([f"c{each * n_classes // len(X)}" for each in places])
        table = make_table(as_spectra(X) if spectra else X, spectral=spectra, **columns)
        name = f"{len(X)} x {n_features}" + f", {n_classes} classes" * (n_classes > 1)
        name += ", spectra" * spectra + ", permutations" * ("n_permutations" in fields)
        for method in methods:
            yield name, table, method, "kind" if n_classes > 1 else "amount", fields


def cpu_seconds(table, request):
    n_parts, outputs, start = count_parts(table, request), {}, process_time()
    for part in np.random.default_rng(0).permutation(n_parts).tolist():
        outputs[part] = run_part(table, request, part, lambda _: None)
        if len(outputs) < n_parts and process_time() - start > MOST_SECONDS:
            return (process_time() - start) * n_parts / len(outputs)
    assemble(table, request, [outputs[part] for part in range(n_parts)])
    return process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="rows that hold one of these, with commas")
    parser.add_argument("--tables", type=Path, help="the folder of public tables")
    arguments, ratios = parser.parse_args(), []
    compile_modules([])
    print("| Table | Method | Estimate (s) | CPU (s) | Ratio |\n|---|---|--:|--:|--:|")
    for name, table, method, label, fields in cases(arguments.tables):
        if not any(word in f"{name} {method}" for word in arguments.only.split(",")):
            continue
        if (checked := check(table, method, label, **fields)).errors:
            print(f"| {name} | {method} | {checked.errors[0].message} | | |")
            continue
        with threadpool_limits(1):
            estimate, actual = checked.estimated_seconds, cpu_seconds(table, checked.request)
        print(f"| {name} | {method} | {estimate:.2f} | {actual:.2f} | {estimate / actual:.2f} |")
        if max(estimate, actual) > 0.5:
            ratios.append(estimate / actual)
    low, median, high = np.quantile(ratios, [0, 0.5, 1])
    print(f"{len(ratios)} above half a second: {low:.2f} to {high:.2f}, median {median:.2f}")


if __name__ == "__main__":
    main()
