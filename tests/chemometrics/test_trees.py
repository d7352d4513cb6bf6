"""The compiled grower equals the plain trees, and those equal scikit-learn's but for ties."""

import tracemalloc

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

from aliquot.chemometrics.algebra import ensembles
from aliquot.chemometrics.methods.tree_reference import BoostedTrees, SampleForest

from .builders import make_table, run, simulate
from .reference import assert_equals_scikit_learn, pipeline


def large_sample():
    """Its nodes are too large for two features to part the same rows."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 5)).astype(np.float32).astype(float)
    return X, np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + rng.normal(size=600)


def test_plain_boosting_equals_scikit_learn():
    (X, y), settings = large_sample(), {"n_estimators": 20, "min_samples_leaf": 15}
    ours = BoostedTrees(**settings).fit(X[:400], y[:400])
    theirs = GradientBoostingRegressor(**settings).fit(X[:400], y[:400])
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-10)


def test_a_plain_tree_of_weighted_classes_equals_scikit_learn():
    X, y = large_sample()
    y, weights = np.digitize(y, [-1, 0, 1]), 1.0 * np.random.default_rng(0).poisson(size=600)
    settings = {"max_depth": 3, "min_samples_leaf": 15, "max_features": 1.0}
    plan = SampleForest(**settings)
    ours = plan.answers(plan.grow(X, np.eye(4)[y], weights, 0), X)
    theirs = DecisionTreeClassifier(**settings).fit(X, y, weights).predict_proba(X)
    np.testing.assert_allclose(ours, theirs)


def test_importances_equal_those_of_scikit_learn():
    (X, y), settings = large_sample(), {"n_estimators": 20, "min_samples_leaf": 15}
    table = make_table(X, amount=y)
    result = run(table, "gradient_boosting", "amount", params=settings, cv_method="none")
    theirs = GradientBoostingRegressor(**settings).fit(X, y).feature_importances_
    np.testing.assert_allclose(result.model.importances, theirs, atol=1e-8)


@pytest.mark.parametrize("method", ["random_forest", "gradient_boosting"])
@pytest.mark.parametrize("share", [1, 0.1])
@pytest.mark.parametrize(("depth", "leaf"), [("unlimited", 1), (4, 3)])
def test_grown_trees_equal_plain_ones(method, share, depth, leaf, monkeypatch):
    """With tied values, constant features, over 64 rows, and trees grown in several batches."""
    monkeypatch.setattr(ensembles, "MOST_PATHS", 200)
    X, columns = simulate(3, sizes=(12, 10, 9), n_features=12, signal=0.4)
    X[:, :6], X[:, 6:8] = X[:, :6].round(), 1
    label = "kind" if method == "random_forest" else "amount"
    params = {
        "n_estimators": 5,
        "max_features": share,
        "max_depth": depth,
        "min_samples_leaf": leaf,
    }
    result = run(make_table(X, **columns), method, label, params=params, cv_folds=3)
    assert_equals_scikit_learn(result, X, columns[label])


def test_scikit_learn_can_grow_the_boosted_trees():
    X, columns = simulate(3)
    params = {"n_estimators": 3, "grower": "scikit-learn"}
    result = run(make_table(X, **columns), "gradient_boosting", "amount", params=params, cv_folds=3)
    assert type(pipeline("gradient_boosting", result.model.params)[-1]) is GradientBoostingRegressor
    assert_equals_scikit_learn(result, X, columns["amount"])


def test_drawing_many_samples_takes_little_memory_and_the_same_numbers():
    samples = np.arange(20_000)
    tracemalloc.start()
    times, _ = next(SampleForest().all_draws(samples))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * times.nbytes
    chance = np.random.default_rng([0, 0])
    chance.integers(2**32, size=len(times))
    np.testing.assert_array_equal(times.T, chance.poisson(size=times.T.shape))
