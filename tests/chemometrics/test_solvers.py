"""Logistic regression and support vector machines reach the optimum, where libraries stop short."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import load_iris, load_wine
from sklearn.svm import SVC, SVR

from aliquot.chemometrics.algebra.active_set import solve
from aliquot.chemometrics.data.splitting import inner_splits
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.validation.loop import cross_validate

from .builders import check, make_table, run, simulate
from .reference import assert_equals_scikit_learn


def collinear_spectra(sizes=(5, 5, 5), n_features=60):
    """Simulated. The classes and the amount show only in bands a thousandth of the largest."""
    bands, columns = simulate(2, sizes, (2, 3), n_features=4, signal=0.8)
    rng, axis = np.random.default_rng(0), np.linspace(0, 1, n_features)
    shapes = np.exp(-(((axis - np.linspace(0.2, 0.8, 4)[:, None]) / 0.1) ** 2))
    background = rng.normal(size=(len(bands), 2)) @ [np.ones(n_features), axis]
    return background + 1e-3 * bands @ shapes + 1e-4 * rng.normal(size=background.shape), columns


@pytest.mark.parametrize("scaling", ["center", "autoscale", "none"])
@pytest.mark.parametrize("sizes", [(6, 6), (5, 5, 5, 1)])
def test_logistic_regression_reaches_the_optimum_on_spectra(sizes, scaling):
    X, columns = collinear_spectra(sizes)
    result = run(make_table(X, spectral=True, **columns), "logistic", scaling=scaling, cv_folds=5)
    assert "tol" not in result.model.params
    assert_equals_scikit_learn(result, X, columns["kind"])


@pytest.mark.parametrize("asked", [{"solver": "iterative"}, {"tol": 1e-4}])
def test_the_early_stop_can_be_asked_for(asked):
    X, columns = collinear_spectra()
    table, C = make_table(X, spectral=True, **columns), {"C": 1e6}
    early, best = (run(table, "logistic", cv_folds=2, params=each) for each in (C | asked, C))
    assert early.model.params["tol"] == 1e-4
    assert not np.allclose(early.model.coefficients, best.model.coefficients, rtol=0.01)


@pytest.mark.parametrize("method", ["logistic", "svm", "svr"])
def test_folds_that_are_solved_together_leave_no_trace_in_each_other(method):
    X, columns = collinear_spectra()
    label, fields = "amount" if method == "svr" else "kind", {"params": {"C": 1e4}}
    before = run(make_table(X, spectral=True, **columns), method, label, **fields)
    *changed, probe = rows = before.cv.folds[0].test_rows
    X[changed] = X[changed][:, ::-1]
    columns[label][rows] = columns[label][columns[label] != columns[label][probe]][0]
    after = run(make_table(X, spectral=True, **columns), method, label, **fields)
    old, new = before.cv.predictions[probe], after.cv.predictions[probe]
    assert (new.scores or new.predicted) == pytest.approx(old.scores or old.predicted, abs=1e-8)


@pytest.mark.parametrize("method", ["svm", "svr"])
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"scaling": "none", "feature_selection": {"k": 3}, "params": {"kernel": "linear"}},
        {"params": {"kernel": ["linear", "rbf"], "C": [1, 1e6]}},
    ],
    ids=str,
)
def test_support_vector_machines_reach_the_optimum_on_spectra(method, fields):
    (X, columns), label = collinear_spectra((5, 5, 5, 1)), {"svm": "kind", "svr": "amount"}[method]
    result = run(make_table(X, spectral=True, **columns), method, label, cv_folds=3, **fields)
    assert_equals_scikit_learn(result, X, columns[label])


@pytest.mark.parametrize("seed", range(24))
def test_margins_close_the_duality_gap_and_agree_with_libsvm(seed):
    """With repeated rows, contradicting labels and kernels of low rank."""
    rng, epsilon = np.random.default_rng(seed), [None, 0.1, 0][seed % 3]
    X = rng.normal(size=(rng.choice([4, 30, 140]), rng.choice([1, 5, 60])))
    X[-1] = X[0]
    X = (X - X.mean(axis=0)) / X.shape[1] ** 0.5
    kernel, y = X @ X.T, X[:, 0] + rng.normal(size=len(X))
    y = np.where(y > np.median(y), 1.0, -1.0) if epsilon is None else y - y.mean()
    room = np.empty(len(y) * (len(y) + 8))
    for C in (1e4, 0.01, 1.0):
        high, low = C * ((y > 0) | (epsilon is not None)), -C * ((y < 0) | (epsilon is not None))
        w = rng.uniform(low, high)  # Any start will do.
        intercept = solve(kernel, y, epsilon or 0, low, high, w, 0, np.abs(y).max(), room)
        errors = y - kernel @ w - intercept
        losses = y * errors if epsilon is None else np.abs(errors) - epsilon
        primal = w @ kernel @ w / 2 + C * np.maximum(losses, 0).sum()
        dual = y @ w - (epsilon or 0) * np.abs(w).sum() - w @ kernel @ w / 2
        assert primal == pytest.approx(dual, rel=1e-7, abs=1e-5)
        assert np.abs(w).max() <= C and abs(w.sum()) < 1e-9 * C
    machine = SVC() if epsilon is None else SVR(epsilon=epsilon)
    machine.set_params(kernel="precomputed", C=1, tol=1e-9).fit(kernel, y)
    expected = (machine.decision_function if epsilon is None else machine.predict)(kernel)
    np.testing.assert_allclose(kernel @ w + intercept, expected, atol=1e-4)


def answers(result):
    return [row.scores or row.predicted for row in result.cv.predictions]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("method", "label"), [("svm", "kind"), ("svr", "amount")])
def test_machines_that_start_from_other_folds_equal_those_fitted_alone(method, label, kernel):
    """At the smaller C every weight is on a bound, which leaves the intercept open."""
    X, columns = simulate(1, (1, 6, 6, 6), (2, 2), n_features=3, signal=0.5)
    X[:, 0], X[2], X[-1] = 7, X[3], X[4]
    for C in (1e-3, 100):
        result = run(make_table(X, **columns), method, label, params={"kernel": kernel, "C": C})
        assert_equals_scikit_learn(result, X, columns[label])


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("method", "label"), [("svm", "kind"), ("svr", "amount")])
def test_a_kernel_too_large_to_keep_gives_the_same_machine(method, label, kernel, monkeypatch):
    X, columns = simulate(3, (1, 7, 7, 7), (2, 2), n_features=4, signal=0.5)
    fields = {"cv_folds": 2, "params": {"kernel": kernel, "C": [0.1, 30]}}
    whole = run(make_table(X, **columns), method, label, **fields)
    monkeypatch.setattr("aliquot.chemometrics.algebra.kernels.MOST_KERNEL_ROWS", 5)
    monkeypatch.setattr("aliquot.chemometrics.algebra.margins.MOST_FREE", 12)
    monkeypatch.setattr("aliquot.chemometrics.algebra.margins.NEWCOMERS", 3)
    in_blocks = run(make_table(X, **columns), method, label, **fields)
    expected, found = (np.array(answers(each), dtype=float) for each in (whole, in_blocks))
    np.testing.assert_allclose(found, expected, atol=1e-7)


@pytest.mark.parametrize(("method", "label"), [("svm", "kind"), ("svr", "amount")])
def test_the_exact_solver_takes_over_where_libsvm_runs_out(method, label, monkeypatch):
    monkeypatch.setattr("aliquot.chemometrics.methods.kernel.MOST_ITERATIONS", 1)
    X, columns = collinear_spectra()
    stalled, exact = (
        run(make_table(X, **columns), method, label, cv_folds=2, params={"solver": each})
        for each in ("iterative", "exact")
    )
    np.testing.assert_allclose(answers(stalled), answers(exact), atol=1e-7)


@pytest.mark.parametrize("unit", [1e6, 1e12])
def test_logistic_regression_gives_raw_counts_the_same_probabilities(unit):
    X, columns = collinear_spectra((7, 4, 3))
    usual, raw = (
        run(make_table(each, spectral=True, **columns), "logistic", cv_folds=4)
        for each in (X, unit * X)
    )
    expected, found = ([row.scores for row in each.cv.predictions] for each in (usual, raw))
    np.testing.assert_allclose(found, expected, atol=1e-8)
    assert_equals_scikit_learn(raw, unit * X, columns["kind"])


def test_an_uneven_grid_of_c_is_tuned_as_by_fits_from_scratch():
    X, columns = simulate(1, (4, 4, 4), (2, 2), n_features=6, signal=0.5)
    params = {"C": [1e-3, 1.1e-3, 10, 11, 1e4]}
    result = run(make_table(X, **columns), "logistic", params=params, cv_folds=3)
    assert_equals_scikit_learn(result, X, columns["kind"])


@pytest.mark.parametrize(("sizes", "scaling"), [((3, 3), "center"), ((4, 3, 4, 2), "autoscale")])
def test_tuning_fits_that_stop_early_give_the_classes_of_the_optimum(sizes, scaling):
    X, columns = collinear_spectra(sizes)
    table = make_table(X, spectral=True, **columns)
    study = find_study(table, check(table, "logistic", scaling=scaling).request)
    y = study.data.y
    splits = [
        s for outer in study.splits for s in inner_splits(study.data, study.request, outer, y)
    ]

    def verdicts(candidates):
        own = replace(study, candidates=candidates)
        (batch,) = cross_validate(METHODS["logistic"], own, splits, y[None])
        return [output.predicted for output in batch.outputs]

    converged = [verdicts([each])[0] for each in study.candidates]
    np.testing.assert_array_equal(verdicts(study.candidates), converged)


def test_a_fold_reaches_its_optimum_from_that_of_a_very_unlike_one():
    X, columns = simulate(0, (3,) * 7, (1, 3), n_features=3, signal=0)
    X = np.exp(3 * (X - X.mean(axis=0)) / X.std(axis=0))
    table = make_table(X, **columns)
    result = run(table, "logistic", scaling="center", params={"C": 300}, cv_folds=8)
    assert_equals_scikit_learn(result, X, columns["kind"], tolerance=1e-5)


def test_a_start_with_next_to_no_curvature_still_leads_to_the_optimum():
    X, columns = simulate(75, (4, 3, 6), (1, 3), n_features=2, signal=0.5)
    X = 1000.0 * np.exp(1 * (X - X.mean(axis=0)) / X.std(axis=0))
    result = run(make_table(X, **columns), "logistic", scaling="pareto", params={"C": 1e6})
    assert_equals_scikit_learn(result, X, columns["kind"], tolerance=1e-5)


@pytest.mark.parametrize("scaling", ["autoscale", "pareto"])
def test_logistic_regression_on_far_more_features_than_rows(scaling):
    X, columns = simulate(0, (1, 3, 3), (2, 2), n_features=300, signal=0.3)
    X[:, 0], X[2:, 1] = 5, 0
    result = run(make_table(X, **columns), "logistic", scaling=scaling)
    assert_equals_scikit_learn(result, X, columns["kind"])


def peak_areas(load):
    X, y = load(return_X_y=True)
    units = 10 ** np.random.default_rng(0).uniform(5, 8, X.shape[1])
    return X / X.mean(axis=0) * units, np.array(list("ABC"))[y]


def test_unscaled_peak_areas_are_fitted_where_only_one_class_stands_apart():
    X, y = peak_areas(load_iris)
    result = run(make_table(X, kind=y), "logistic", scaling="center", params={"C": 1}, cv_folds=2)
    assert_equals_scikit_learn(result, X, y, tolerance=1e-3)


def test_a_faint_penalty_keeps_no_trace_of_held_out_labels():
    (X, y), fields = peak_areas(load_iris), {"cv_method": "kfold", "cv_folds": 5}
    fields |= {"scaling": "none", "params": {"C": 1e3}}
    before = run(make_table(X, kind=y), "logistic", **fields)
    rows = before.cv.folds[-1].test_rows
    y[rows] = np.roll(y[rows], 7)
    after = run(make_table(X, kind=y), "logistic", **fields)
    assert [answers(after)[row] for row in rows] == [answers(before)[row] for row in rows]


def test_separate_classes_balance_a_faint_penalty():
    """scikit-learn stops short here, so the optimum's own condition is the reference."""
    X, y = peak_areas(load_wine)
    fields = {"scaling": "center", "params": {"C": 1e6}, "cv_method": "none"}
    model = run(make_table(X, kind=y), "logistic", **fields).model
    planes, is_own = np.array(model.coefficients), y[:, None] == np.unique(y)
    errors = softmax(X @ planes.T + model.intercept, axis=1) * ~is_own
    errors -= is_own * errors.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(-1e6 * errors.T @ X, planes, rtol=1e-4)
