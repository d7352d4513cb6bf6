"""Logistic regression and support vector machines reach the optimum, where libraries stop short."""

import numpy as np
import pytest

from .builders import make_table, run, simulate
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


@pytest.mark.parametrize("method", ["logistic"])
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
