"""Checks that Aliquot agrees with its peers, and prints how much faster it is.

    python -m benchmarks.speed [--only WORDS] [--table FILE --label COLUMN]

Every row leaves one sample out. Tables are simulated unless one is given.
"""

import argparse
import contextlib
import io
import platform
import tempfile
from dataclasses import replace
from pathlib import Path
from time import process_time

import numpy as np
from scipy.stats import gmean
from sklearn.metrics import balanced_accuracy_score, r2_score
from threadpoolctl import threadpool_info, threadpool_limits

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.assembly.provenance import library_versions
from aliquot.chemometrics.execution.compute import predict_folds
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Material
from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import read_table
from benchmarks.peers import (
    default_search_seconds,
    grid_search_loop,
    ikpls_loop,
    scikit_learn_loop,
    timed,
)
from tests.chemometrics.builders import check, make_table, simulate
from tests.support import api
from tests.support.servers import Server

PERMUTATIONS = 999
TIMED_PERMUTATIONS = 3
TIMED_SEARCHES = 6
SHRINKAGES = [1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6]
CLASSIC, TEN = {"shrinkage": 0}, {"n_components": 10}


def as_spectra(X):
    """Collinear: 30 columns become the heights of ever fainter bands, on a sloping background."""
    rng, axis = np.random.default_rng(0), np.linspace(0, 1, X.shape[1])
    bands = np.exp(-(((axis - rng.random((30, 1))) / 0.05) ** 2)) * np.logspace(-1, -3, 30)[:, None]
    background = rng.normal(size=(len(X), 2)) @ [np.ones_like(axis), axis]
    return background + X[:, :30] @ bands + 1e-4 * rng.normal(size=X.shape)


class Case:
    """A request on a table. A shape is (samples, replicates, features, classes)."""

    def __init__(self, method, params, shape=None, table=None, label=None, spectra=False, **fields):
        if table is None:
            n_samples, n_replicates, n_features, n_classes = shape
            sizes = [n_samples // n_classes] * n_classes
            X, self.columns = simulate(0, sizes, (n_replicates,) * 2, n_features, signal=0.25)
            table = make_table(as_spectra(X) if spectra else X, spectral=spectra, **self.columns)
        label = label or ("amount" if METHODS[method].task == "regression" else "kind")
        checked = check(table, method, label, params=params, **fields)
        assert not checked.errors, checked.errors
        self.table, self.request, self.method = table, checked.request, METHODS[method]
        self.study = find_study(table, self.request)
        self.size = " x ".join(map(str, self.study.data.X.shape))

    def cross_validate(self):
        """From the raw rows and the folds to the predictions, as the peers are timed."""
        study = replace(self.study, material=Material(self.study.data, []))
        return predict_folds(self.method, study, range(len(study.splits)))["predicted"]

    def with_permutations(self):
        """The whole analysis, every part in turn, from a table that nothing is cached for."""
        request = self.request.model_copy(update={"n_permutations": PERMUTATIONS})
        return analyse(replace(self.table), request)

    def permuted_labels(self):
        return design_shuffle(self.study).labellings(42, range(TIMED_PERMUTATIONS))

    def score(self, y, predicted):
        y = np.concatenate([y[split.test] for split in self.study.splits])
        return (balanced_accuracy_score if self.study.data.classes else r2_score)(y, predicted)

    def scikit_learn_seconds(self, labellings):
        return np.mean([timed(lambda y=y: scikit_learn_loop(self.study, y))[0] for y in labellings])


def report(work, size, peer, ours, theirs):
    ratio = theirs / ours
    figures = f"{ours:.3g} | {theirs:.3g} | {ratio:,.{0 if ratio >= 20 else 1}f}x"
    print(f"| {work} | {size} | {peer} | {figures} |", flush=True)
    return ratio


def agree(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)


def quiet_ikpls(case, y):
    with contextlib.redirect_stdout(io.StringIO()):
        return ikpls_loop(case.study, y)


def cross_validation(work, case):
    ours, predicted = timed(case.cross_validate)
    y = case.study.data.y
    if case.request.method == "pls":
        peer, (theirs, expected) = "ikpls", quiet_ikpls(case, y)
    else:
        peer, (theirs, expected) = "scikit-learn", timed(lambda: scikit_learn_loop(case.study, y))
    agree(predicted, expected)
    return report(work, case.size, peer, ours, theirs)


def permutations(work, case):
    ours, result = timed(case.with_permutations)
    labellings, work = case.permuted_labels(), f"{work}, {PERMUTATIONS} permutations"
    exact = scikit_learn_loop(case.study, labellings[0], as_shipped=False)
    agree(result.permutation.null[0], case.score(labellings[0], exact))
    theirs = (PERMUTATIONS + 1) * case.scikit_learn_seconds(labellings)
    report(work, case.size, "scikit-learn", ours, theirs)
    if case.request.method == "pls":
        theirs = (PERMUTATIONS + 1) * np.mean([quiet_ikpls(case, y)[0] for y in labellings])
        report(work, case.size, "ikpls", ours, theirs)


def nested(work, case):
    ours, predicted = timed(case.cross_validate)
    splits = case.study.splits
    theirs, expected = timed(lambda: grid_search_loop(case.study, splits[:TIMED_SEARCHES]))
    agree(predicted[: len(expected)], expected)
    report(work, case.size, "GridSearchCV", ours, theirs * len(splits) / TIMED_SEARCHES)


def tuned(work, case):
    """The default analysis, in CPU time. The tests check agreement, with a converged peer."""
    case.cross_validate()  # It loads the compiled code.
    start = process_time()
    case.cross_validate()
    ours = process_time() - start
    report(work, case.size, "GridSearchCV", ours, default_search_seconds(case.study, 2))


def over_http(client, work, case, n_permutations=0):
    """From submitting to holding the parsed result, on two compute processes."""
    header = [*case.columns, *(f"dye {name}" for name in case.table.feature_names)]
    rows = zip(*case.columns.values(), *case.study.data.X.T.tolist(), strict=True)
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    experiment = api.upload(client, text.encode(), options='{"roles": {"amount": "metadata"}}')
    request = case.request.model_dump(mode="json") | {"n_permutations": n_permutations}
    ours, analysis = timed(lambda: api.analyse(client, experiment, request))
    data, by_row = case.study.data, analysis["result"]["cv"]["predictions"]
    theirs, expected = timed(lambda: scikit_learn_loop(case.study, data.y))
    predicted = [by_row[row]["predicted"] for split in case.study.splits for row in split.test]
    agree([data.classes.index(each) for each in predicted] if data.classes else predicted, expected)
    if n_permutations:
        theirs = (n_permutations + 1) * case.scikit_learn_seconds(case.permuted_labels())
    report(work, case.size, "scikit-learn", ours, theirs)


ARRAY, LARGE_ARRAY, SPECTRA = (60, 6, 48, 3), (120, 6, 108, 6), (60, 2, 570, 4)
NARROW, WIDE = [(40, 4, 20, 4), (90, 3, 36, 5)], [(48, 3, 400, 4), (45, 2, 900, 3)]
PLS_SHAPES = [
    (60, 3, 1000, 1),
    (100, 6, 200, 1),
    (40, 2, 3000, 1),
    (150, 10, 40, 1),
    (60, 1, 400, 1),
]


def pls_cross_validation():
    cases = (Case("pls", TEN, shape) for shape in PLS_SHAPES)
    ratios = [cross_validation("PLS cross-validation", case) for case in cases]
    print(f"| PLS cross-validation | geometric mean | ikpls | | | {gmean(ratios):.1f}x |")


def simulated_rows():
    """(measure, work, method, params, shapes, further request fields)"""
    yield cross_validation, "LDA cross-validation", "lda", CLASSIC, [ARRAY, LARGE_ARRAY], {}
    yield permutations, "LDA", "lda", CLASSIC, [ARRAY, LARGE_ARRAY, (30, 6, 14, 3)], {}
    yield permutations, "PLS", "pls", TEN, PLS_SHAPES[:2], {}
    yield permutations, "PLS-DA, 3 classes", "pls_da", {"n_components": 5}, [ARRAY], {}
    yield permutations, "PLS-DA, 10 classes", "pls_da", TEN, [(60, 3, 100, 10)], {}
    yield permutations, "kNN", "knn", {"n_neighbors": 5}, [ARRAY, SPECTRA], {}
    yield permutations, "Ridge", "ridge", {"alpha": 10}, [ARRAY, SPECTRA], {}
    yield permutations, "PCR", "pcr", TEN, [ARRAY, SPECTRA], {}
    yield permutations, "Wide shrinkage LDA", "lda", {"shrinkage": 0.1}, [SPECTRA], {}
    anova = {"feature_selection": {"k": 10}}
    yield permutations, "LDA, ANOVA in folds", "lda", CLASSIC, [ARRAY, SPECTRA], anova
    yield nested, "Nested LDA shrinkage", "lda", {"shrinkage": SHRINKAGES}, [ARRAY, SPECTRA], {}
    components = {"n_components": list(range(1, 11))}
    yield nested, "Nested PLS components", "pls", components, [ARRAY, SPECTRA], {}
    yield tuned, "Tuned logistic, narrow", "logistic", {}, NARROW, {}
    yield tuned, "Tuned SVM, narrow", "svm", {}, NARROW, {}
    yield tuned, "Tuned SVR, narrow", "svr", {}, [(40, 4, 20, 1), (90, 3, 36, 1)], {}
    bands = {"spectra": True}
    yield tuned, "Tuned logistic, spectra", "logistic", {}, WIDE, bands
    yield tuned, "Tuned SVM, spectra", "svm", {}, WIDE, bands
    yield tuned, "Tuned SVR, spectra", "svr", {}, [(40, 2, 400, 1), (70, 2, 900, 1)], bands


def http_rows():
    """(work, method, params, shape, permutations)"""
    yield "HTTP, LDA", "lda", CLASSIC, ARRAY, 0
    yield f"HTTP, LDA, {PERMUTATIONS} permutations", "lda", CLASSIC, ARRAY, PERMUTATIONS
    for shape in (ARRAY, LARGE_ARRAY):
        yield "HTTP, SVM", "svm", {"kernel": "rbf", "C": 1}, shape, 0
    yield "HTTP, SVM, 19 permutations", "svm", {"kernel": "rbf", "C": 1}, ARRAY, 19
    for shape in (ARRAY, LARGE_ARRAY):
        yield "HTTP, logistic", "logistic", {"C": 1}, shape, 0
    yield "HTTP, logistic, 19 permutations", "logistic", {"C": 1}, ARRAY, 19
    yield "HTTP, random forest of rows", "random_forest", {"draw": "rows"}, ARRAY, 0
    yield "HTTP, gradient boosting", "gradient_boosting", {}, (60, 3, 48, 1), 0


def run_simulated(only):
    if only in "PLS cross-validation":
        pls_cross_validation()
    for measure, work, method, params, shapes, fields in simulated_rows():
        for shape in shapes if only in work else ():
            measure(work, Case(method, params, shape, **fields))
    if rows := [row for row in http_rows() if only in row[0]]:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(folder) as server,
            server.client() as client,
        ):
            api.analyse(client, api.upload(client), api.FOREST)
            for work, method, params, shape, n_permutations in rows:
                over_http(client, work, Case(method, params, shape), n_permutations)


def run_real(path, label):
    table = read_table(Source(path.name, path.read_bytes()), ImportOptions()).table
    is_quantity = (
        table.column(label).numbers is not None and len(set(table.column(label).text)) > 24
    )
    method, params = ("pls", TEN) if is_quantity else ("lda", {"shrinkage": 0.01})
    case = Case(method, params, table=table, label=label, cv_method="group")
    cross_validation(f"{case.method.label} cross-validation", case)
    permutations(case.method.label, case)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="rows whose name holds these words")
    parser.add_argument("--table", type=Path, help="a real table to use instead")
    parser.add_argument("--label", help="its label column")
    arguments = parser.parse_args()
    kernels = {each.get("architecture") for each in threadpool_info()} - {None}
    print(platform.platform(), library_versions(), "BLAS kernels:", *kernels)
    print("| Work | Rows x features | Against | Aliquot (s) | Peer (s) | Ratio |")
    print("|---|---|---|--:|--:|--:|")
    with threadpool_limits(1):
        if arguments.table:
            run_real(arguments.table, arguments.label)
        else:
            run_simulated(arguments.only)


if __name__ == "__main__":
    main()
