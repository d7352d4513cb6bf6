"""The stored model's format, its awkward cases, and what it refuses."""

import struct
import zlib
from dataclasses import replace

import numpy as np
import pytest
from sklearn.impute import KNNImputer

from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import dump_model, load_model
from aliquot.chemometrics.preprocessing.impute import MEDIANS, MedianFiller, fill_from_neighbours
from aliquot.errors import InputError

from .builders import make_table, run_and_save, simulate, simulated_table
from .reference import assert_new_rows_equal_scikit_learn

ONCE = {"cv_method": "none"}


def stored(table, *arguments, **fields):
    result, predictor = run_and_save(table, *arguments, **ONCE, **fields)
    return result, load_model(dump_model(model_of(table, result, predictor)))


@pytest.mark.parametrize(
    ("method", "label", "n_classes", "params"),
    [
        ("random_forest", "kind", 3, {"n_estimators": 2}),
        ("random_forest", "kind", 2, {"n_estimators": 6, "min_samples_leaf": 3}),
        ("random_forest", "kind", 3, {"n_estimators": 2, "draw": "rows"}),
        ("gradient_boosting", "amount", 2, {"n_estimators": 5}),
        ("svm", "kind", 2, {"kernel": "linear", "C": 0.3}),
        ("svm", "kind", 5, {"kernel": "linear", "C": 0.3}),
        ("svm", "kind", 5, {"kernel": "rbf", "C": 3}),
        ("svr", "amount", 2, {"kernel": "linear", "C": 0.1, "tol": 1e-9}),
        ("svr", "amount", 2, {"kernel": "rbf", "C": 1, "epsilon": 1e3}),  # No support vector.
        ("logistic", "kind", 2, {"C": 1}),
        ("knn", "kind", 3, {"n_neighbors": 4}),
    ],
)
def test_tied_votes_and_values_on_a_threshold_go_as_in_scikit_learn(
    method, label, n_classes, params
):
    rng = np.random.default_rng(0)
    X, new = 2.0 * rng.integers(1, 6, (60, 5)), 1.0 * rng.integers(2, 11, (300, 5))
    if method in ("knn", "svm"):  # Here it is the votes that tie.
        X, new = X + rng.random(X.shape), new + rng.random(new.shape)
    y = rng.normal(size=60) if label == "amount" else rng.permutation(60) % n_classes
    y = y if label == "amount" else y.astype(str)
    result, model = stored(
        make_table(X, **{label: y}), method, label, params=params, scaling="none"
    )

    rows = predict(model, make_table(new)).rows
    assert_new_rows_equal_scikit_learn(result, X, y, rows, new, tolerance=1e-5)


@pytest.mark.parametrize("method", ["lda", "svm", "random_forest", "knn", "simca", "pls_da"])
@pytest.mark.parametrize("held", [["A"], ["A", "C"]])
def test_a_class_that_only_the_hold_out_set_has_never_wins(method, held):
    X, columns = simulate(sizes=(6, 6, 6, 6)[: 2 + len(held)])
    table = make_table(X, **columns)
    result, model = stored(table, method, holdout={"column": "kind", "values": held})

    rows = predict(model, make_table(X)).rows
    for then in result.holdout.predictions:
        now = rows[then.row].extrapolated or rows[then.row]
        assert (now.predicted, now.scores) == (then.predicted, pytest.approx(then.scores))


def test_filling_from_neighbours_equals_scikit_learn_with_ties_and_strangers():
    rng = np.random.default_rng(0)
    values = np.where(rng.random((90, 4)) < 0.5, np.nan, rng.integers(0, 3, (90, 4)))
    for n_training in (8, 50):
        training, new = values[:n_training], values[50:]
        expected = KNNImputer().fit(training).transform(new)
        np.testing.assert_allclose(fill_from_neighbours(new, training), expected)


@pytest.mark.parametrize("method", ["knn", "svm", "lda"])
def test_the_training_rows_are_stored_once_and_only_if_the_method_needs_them(method):
    table = simulated_table(sizes=(100, 100, 100), n_features=30)
    result, predictor = run_and_save(table, method, **ONCE)
    whole = dump_model(model_of(table, result, predictor))

    assert len(predictor) < 0.15 * table.features.nbytes
    assert int(len(whole) / table.features.nbytes) == (method != "lda")


def rewritten(content, old, new):
    """With a checksum that fits."""
    body = content[32:].replace(old, new, 1)
    assert len(old) == len(new) and body != content[32:]
    return content[:24] + struct.pack("<I", zlib.crc32(body)) + content[28:32] + body


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: b"", "not a model"),
        (lambda content: b"sample,kind\n" * 9, "not a model"),
        (lambda content: content[:-9], "damaged"),
        (lambda content: content[:20] + b"\x63" + content[21:], "format 99.*Upgrade"),
        (lambda content: rewritten(content, b'"snv"', b'"new"'), "does not know"),
        (lambda content: rewritten(content, b'"<f8"', b'"|O8"'), "does not know"),
    ],
)
def test_a_model_that_cannot_be_read_says_why(spoil, message):
    _, model = stored(simulated_table(), preprocessing=[{"step": "snv"}])
    with pytest.raises(InputError, match=message):
        load_model(spoil(dump_model(model)))


@pytest.mark.parametrize("use", [model_of, diagnose])
def test_the_predictor_of_another_analysis_is_refused(use):
    table = simulated_table()
    result, _ = run_and_save(table, **ONCE)
    for other_table, fields in (
        (simulated_table(seed=1), {}),
        (table, {"method": "knn"}),
        (table, {"feature_selection": {"k": 2}}),
    ):
        with pytest.raises(InputError, match="not that of this analysis"):
            use(table, result, run_and_save(other_table, **ONCE, **fields)[1])


def test_a_step_that_a_library_has_changed_names_both_versions(monkeypatch):
    recipe = [{"step": "savgol", "window_length": 5}]
    _, model = stored(simulated_table(n_features=12), preprocessing=recipe)
    made = model.card.provenance.model_copy(update={"versions": {"scipy": "0.9"}})
    content = dump_model(replace(model, card=replace(model.card, provenance=made)))
    monkeypatch.setattr("scipy.signal.savgol_filter", lambda X, **_: X)

    with pytest.raises(InputError, match=r"no longer preprocesses.*scipy 0\.9; this .*scipy 1"):
        load_model(content)


@pytest.mark.parametrize("shape", [(1, 3), (8, 5), (700, 300)])
@pytest.mark.parametrize("missing", [0, 0.6, 1])
def test_the_quick_medians_are_those_of_scikit_learn(shape, missing):
    rng = np.random.default_rng(0)
    training, new = np.where(
        rng.random((2, *shape)) < missing, np.nan, rng.normal(size=(2, *shape))
    )
    training[:, 1] = new[0, 1] = np.nan
    expected = MEDIANS.reference(None).fit(training).transform(new)
    np.testing.assert_array_equal(MedianFiller().fit(training).transform(new), expected)
