"""The same cross-validations in scikit-learn and ikpls, for `benchmarks.speed` to compare with."""

import warnings
from math import ceil
from time import perf_counter, process_time

import numpy as np
from ikpls.fast_cross_validation.numpy import PLS as FastCrossValidation
from sklearn.base import is_classifier
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import GridSearchCV

from aliquot.chemometrics.data.splitting import inner_splits
from aliquot.chemometrics.validation.fitted import as_params
from aliquot.chemometrics.validation.pipeline import train_alone
from tests.chemometrics.reference import pipeline

ENOUGH_SECONDS = 0.6


def timed(work, most=7):
    """The shortest of a few runs, and what the last one returned."""
    times = []
    while len(times) < most and sum(times) < ENOUGH_SECONDS:
        start = perf_counter()
        value = work()
        times.append(perf_counter() - start)
    return min(times), value


def fixed_params(study):
    candidate = study.candidates[0]
    return candidate.settings | ({"k": candidate.k} if candidate.k else {})


def scikit_learn_loop(study, y, as_shipped=True):
    """Out-of-fold predictions, fold after fold.

    For timing, each estimator has the settings that it ships with. The tests' pipelines converge
    PLS tightly and solve ridge by SVD, which is slower but is needed to check agreement.
    """
    X, request, predictions = study.data.X, study.request, []
    for split in study.splits:
        model = pipeline(request.method, fixed_params(study), request.scaling)
        if as_shipped:
            _as_shipped(model[-1], request.method)
        predictions.append(model.fit(X[split.train], y[split.train]).predict(X[split.test]))
    return np.concatenate(predictions)


def _as_shipped(estimator, method):
    if method == "ridge":
        estimator.set_params(solver="auto")
    elif method == "pcr":
        estimator[0].set_params(svd_solver="auto")
    elif method == "pls_da":
        estimator.set_params(tol=PLSRegression().tol)


def grid_search_loop(study, splits):
    """GridSearchCV in each of these outer folds, on Aliquot's inner folds and with its score."""
    X, y, request, predictions = study.data.X, study.data.y, study.request, []
    ((name, grid),) = study.grids.items()
    for outer in splits:
        model, rows = pipeline(request.method, fixed_params(study), request.scaling), outer.train
        sizes = np.bincount(y[rows]) if is_classifier(model) else None

        def pooled(fitted, X_test, y_test, sizes=sizes):
            if sizes is None:
                return -((fitted.predict(X_test) - y_test) ** 2).sum().round(9)
            return ((fitted.predict(X_test) == y_test) / sizes[y_test]).sum()

        inner = [
            (np.searchsorted(rows, split.train), np.searchsorted(rows, split.test))
            for split in inner_splits(study.data, request, outer, y)
        ]
        search = GridSearchCV(
            model,
            {f"{model.steps[-1][0]}__{name}": grid},
            scoring=pooled,
            cv=inner,
            refit=lambda results: results["mean_test_score"].round(9).argmax(),
        )
        predictions.append(search.fit(X[rows], y[rows]).predict(X[outer.test]))
    return np.concatenate(predictions)


def default_search_seconds(study, n_timed):
    """CPU time of GridSearchCV over the default grid of C in all outer folds, from a few of them.

    The estimators stop where scikit-learn's defaults stop them, but for the number of iterations.
    """
    X, y, request, seconds = study.data.X, study.data.y, study.request, []
    for outer in study.splits[:: ceil(len(study.splits) / n_timed)]:
        rows, variance = outer.train, train_alone(study, outer).stack.total_variance[0]
        grid = [as_params(each, variance, y[rows]) for each in study.candidates]
        tolerance = {"tol": 1e-4 if request.method == "logistic" else 1e-3}
        model = pipeline(request.method, grid[0] | tolerance, request.scaling)
        if request.method != "logistic":
            model[-1].set_params(max_iter=1_000_000)  # On collinear spectra it can run for hours.
        inner = [
            (np.searchsorted(rows, split.train), np.searchsorted(rows, split.test))
            for split in inner_splits(study.data, request, outer, y)
        ]
        values = {f"{model.steps[-1][0]}__C": [each["C"] for each in grid]}
        start = process_time()
        with warnings.catch_warnings(action="ignore"):
            GridSearchCV(model, values, cv=inner).fit(X[rows], y[rows]).predict(X[outer.test])
        seconds.append(process_time() - start)
    return np.mean(seconds) * len(study.splits)


def ikpls_loop(study, y):
    """Seconds and predictions of ikpls's fast cross-validation, with its faster algorithm."""
    folds = np.empty(len(y), dtype=int)
    for index, split in enumerate(study.splits):
        folds[split.test] = index

    def run(algorithm):
        model = FastCrossValidation(algorithm, scale_X=study.scaling == "autoscale", scale_Y=False)
        count = fixed_params(study)["n_components"]
        by_fold = model.cross_validate(
            study.data.X, y, count, folds, lambda _, each: each[-1, :, 0], n_jobs=1, verbose=0
        )
        return np.concatenate([by_fold[index] for index in range(len(study.splits))])

    return min((timed(lambda each=each: run(each)) for each in (1, 2)), key=lambda pair: pair[0])
