"""The shorter ways of large tables and of forests give what the plain estimators give."""

from functools import partial

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from aliquot.chemometrics.algebra import basis, neighbours, subspace
from aliquot.chemometrics.algebra.ensembles import Grower
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.methods.tree_reference import SampleForest
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.validation.tuning import tune
from tests.reports.builders import publish
from tests.reports.scripts import assert_script_agrees

from .builders import check, make_table, run, simulate
from .reference import assert_equals_scikit_learn


def large_and_wide(is_smooth):
    X, columns = simulate(3, sizes=(60, 55, 50), replicates=(2, 3), n_features=440, signal=0.15)
    if is_smooth:  # Like spectra, their variances span many powers of ten.
        X = X.cumsum(axis=1)
    X[:, 7] = 3
    X[1] = X[0]
    return X, columns


@pytest.mark.parametrize(("scaling", "is_smooth"), [("autoscale", False), ("center", True)])
@pytest.mark.parametrize(
    ("method", "label", "params"),
    [
        ("lda", "kind", {"shrinkage": 1}),
        ("lda", "kind", {"shrinkage": 1e-4}),
        ("ridge", "amount", {"alpha": 0.01}),
        ("pcr", "amount", {"n_components": 12}),
    ],
    ids=str,
)
def test_a_large_wide_table_needs_no_eigenbasis(
    monkeypatch, method, label, params, scaling, is_smooth
):
    X, columns = large_and_wide(is_smooth)
    monkeypatch.delattr(basis, "_principal_axes")
    result = run(
        make_table(X, **columns),
        method,
        label,
        params=params,
        scaling=scaling,
        cv_folds=2 + is_smooth,
    )
    assert_equals_scikit_learn(result, X, columns[label])


@pytest.mark.parametrize(
    ("method", "label"), [("lda", "kind"), ("ridge", "amount"), ("pcr", "amount")]
)
def test_tuning_chooses_as_it_does_in_the_eigenbasis(monkeypatch, method, label):
    X, columns = large_and_wide(is_smooth=True)
    table = make_table(X, **columns)
    short = run(table, method, label, cv_folds=3)
    monkeypatch.setattr("aliquot.chemometrics.algebra.subspace.FEWEST_ROWS", len(X) + 1)
    whole = run(table, method, label, cv_folds=3)

    assert [fold.params for fold in short.cv.folds] == [fold.params for fold in whole.cv.folds]
    for ours, theirs in zip(short.cv.predictions, whole.cv.predictions, strict=True):
        expected = pytest.approx(theirs.scores or theirs.predicted, rel=1e-6, abs=1e-6)
        assert (ours.scores or ours.predicted) == expected
    np.testing.assert_allclose(
        short.score_plot.coordinates, whole.score_plot.coordinates, atol=1e-6
    )


def iterated_fold(X, monkeypatch):
    monkeypatch.setattr(subspace, "USUAL_STEPS", 70)
    stack = FoldStack(Pool(X[None]), "autoscale", [np.arange(20)])
    assert stack.n_train[0] >= subspace.FEWEST_ROWS_FOR_ARPACK
    return subspace.Gram(stack, 0), stack.matrix(0) @ stack.matrix(0).T


@pytest.mark.parametrize("kind", ["bands in noise", "few distinct rows", "a long tail"])
def test_iterations_solve_and_decompose_as_lapack_does(monkeypatch, kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(720, 3)) @ rng.normal(size=(3, 4000)) + 0.01 * rng.normal(size=(720, 4000))
    if kind == "few distinct rows":
        X = X[np.arange(len(X)) % 30]
    if kind == "a long tail":
        X = X.cumsum(axis=1)
    else:
        monkeypatch.delattr(subspace, "Tridiagonal")
    gram, matrix = iterated_fold(X, monkeypatch)
    vector, shifts = rng.normal(size=(700, 1)), np.array([4e3, 4, 4e-2])
    vector -= vector.mean()
    values, vectors = np.linalg.eigh(matrix)

    expected = vectors @ (vectors.T @ vector / (values[:, None] + shifts))
    size = np.abs(expected).max(axis=0)
    np.testing.assert_allclose(gram.solve(vector, shifts) / size, expected / size, atol=1e-7)
    overlaps = np.abs(gram.leading(3).T @ vectors[:, -3:])
    np.testing.assert_allclose(overlaps, np.eye(3), atol=1e-7)


@pytest.mark.parametrize("rank", [0, 2])
def test_iterations_find_no_more_axes_than_there_are(monkeypatch, rank):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(720, rank)) @ rng.normal(size=(rank, 730))
    gram, _ = iterated_fold(X, monkeypatch)
    assert gram.leading(5) is None
    assert not gram.solve(np.zeros((700, 1)), np.ones(1)).any()


def test_ridge_without_a_penalty_on_a_large_wide_table_is_least_squares():
    X, columns = large_and_wide(is_smooth=False)
    X[1] += 1
    result = run(make_table(X, **columns), "ridge", "amount", params={"alpha": 0}, cv_folds=2)
    fitted = [each.predicted for each in result.training_predictions]
    np.testing.assert_allclose(fitted, columns["amount"], rtol=1e-6)


@pytest.mark.parametrize("scaling", ["autoscale", "center"])
@pytest.mark.parametrize("left_out", ["scattered", "a cluster", "the extremes of a feature"])
def test_neighbours_in_a_large_pool_are_those_of_scikit_learn(scaling, left_out):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(neighbours.FEWEST_ROWS_TO_LIST + 405, 6)) * [1, 2, 3, 4, 5, 0] + 100
    rows = np.arange(400)
    if left_out == "a cluster":
        X[:200] = X[0] + 0.01 * (X[:200] - 100)
    if left_out == "the extremes of a feature":
        X[:200, 0] += 30 * rng.normal(size=200)
    stack = FoldStack(Pool(X[None]), scaling, [rows])
    queries = Queries(stack, X[None, rows], rows[None])

    expected = NearestNeighbors(n_neighbors=21).fit(stack.matrix(0)).kneighbors(queries.scaled[0])
    np.testing.assert_array_equal(neighbours.neighbours(queries, 21)[0].T, expected[1] + len(rows))


def test_knn_gives_the_same_result_with_and_without_lists(monkeypatch):
    X, columns = simulate(4, sizes=(50, 50, 40), signal=0.5)
    X[1] = X[0]
    table = make_table(X, **columns)
    searched = run(table, "knn", cv_folds=3)
    monkeypatch.setattr(neighbours, "FEWEST_ROWS_TO_LIST", 150)
    listed = run(table, "knn", cv_folds=3)
    assert (listed.cv, listed.training_predictions) == (searched.cv, searched.training_predictions)


def test_tied_neighbours_do_not_depend_on_the_way_they_are_searched(monkeypatch):
    X = np.random.default_rng(0).integers(0, 6, size=(3000, 4)).astype(float)
    in_bunches = neighbours.nearest(X, X[:200], 5)
    monkeypatch.setattr(neighbours, "BUNCH", len(X))
    np.testing.assert_array_equal(in_bunches, neighbours.nearest(X, X[:200], 5))


FOREST = {"method": "random_forest", "params": {"n_estimators": 8}}


@pytest.mark.parametrize("scaling", ["autoscale", "center", "none"])
def test_shared_trees_equal_a_forest_fitted_in_each_fold(scaling):
    """Whole numbers often lie midway between two others, and one class has a single sample."""
    X, columns = simulate(2, sizes=(6, 5, 1), signal=0.5)
    X = X.round()
    result = run(make_table(X, **columns), **FOREST, scaling=scaling)
    assert len(result.cv.folds) == 12
    assert_equals_scikit_learn(result, X, columns["kind"])


@pytest.mark.parametrize(
    "fields", [{}, {"holdout": {"fraction": 0.25}}, {"preprocessing": [{"step": "msc"}]}], ids=str
)
def test_the_script_repeats_a_forest_that_leaves_one_sample_out(fields):
    X, columns = simulate(2, signal=0.5)
    order = np.random.default_rng(0).permutation(len(X))
    table = make_table(X[order], **{name: each[order] for name, each in columns.items()})
    assert_script_agrees(publish(table, label_column="kind", **FOREST, **fields))


def test_no_shared_tree_learns_from_the_sample_that_it_predicts():
    X, columns = simulate(2, replicates=(3, 3), signal=0.5)
    before = run(make_table(X, **columns), **FOREST).cv.predictions[0]
    X[1:3] = X[-2:] + 1
    columns["kind"][:3] = "A" if before.true != "A" else "B"
    assert run(make_table(X, **columns), **FOREST).cv.predictions[0].scores == before.scores


def test_forty_folds_take_the_trees_of_a_few_forests(monkeypatch):
    grown, grow = [], Grower.forest
    monkeypatch.setattr(Grower, "forest", lambda *given: grown.extend(given[-1]) or grow(*given))
    X, columns = simulate(2, sizes=(20, 20))
    result = run(make_table(X, **columns), "random_forest", params={"n_estimators": 30})
    assert len(result.cv.folds) == 40
    assert 3 * 30 < len(grown) < 6 * 30


def test_a_tree_draws_all_replicates_of_a_sample_or_none():
    X, columns = simulate(2, replicates=(5, 5))
    samples = np.arange(len(X)) // 5
    forest, drawn = SampleForest(200), []
    forest.grow = lambda X, Y, weights, chance: drawn.append(np.count_nonzero(weights))
    forest.fit(X, columns["kind"], samples)
    drawn = np.array(drawn)
    assert not (drawn % 5).any()
    assert drawn.mean() / len(X) == pytest.approx(1 - np.exp(-1), abs=0.03)


def test_a_forest_tells_traces_apart_beside_a_class_with_millions():
    levels = np.repeat([1, 3, 1e7], 10) * np.random.default_rng(0).uniform(0.9, 1.1, 30)
    table = make_table(levels[:, None], kind=np.repeat(["A", "B", "C"], 10))
    assert run(table, **FOREST).cv.pooled.accuracy == 1


def test_the_script_repeats_a_forest_with_a_fold_of_one_class():
    X, columns = simulate(sizes=(6, 1))
    assert_script_agrees(publish(make_table(X, **columns), label_column="kind", **FOREST))


@pytest.mark.parametrize(("method", "label"), [("pls_da", "kind"), ("pls", "amount")])
@pytest.mark.parametrize("scheme", [{}, {"cv_method": "time_series", "cv_folds": 6}], ids=str)
def test_inner_folds_that_train_alike_score_as_they_do_apart(method, label, scheme):
    X, columns = simulate(1, (3,) * 11, (1, 3), n_features=5)
    table = make_table(X, **columns)
    study = find_study(table, check(table, method, label, **scheme).request)
    y = study.data.y
    tried = partial(tune, METHODS[method], study, labellings=np.array([y, y[::-1]]), strata=y)
    apart = np.concatenate([tried([split]).merits for split in study.splits])
    np.testing.assert_allclose(tried(study.splits).merits, apart, rtol=1e-9)


def test_pls_da_of_many_classes_finds_the_leading_direction_alone():
    X, columns = simulate(1, (3,) * 11, (2, 2), n_features=8)
    result = run(make_table(X, **columns), "pls_da", params={"n_components": 4}, cv_folds=3)
    assert_equals_scikit_learn(result, X, columns["kind"])
