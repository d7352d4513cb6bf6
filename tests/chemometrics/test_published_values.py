"""Figures printed by other tools and texts, on public data."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_iris

from aliquot.chemometrics.methods.simca import class_models
from aliquot.chemometrics.model.analysed import Analysed

from .builders import from_frame, make_table, run


@pytest.fixture(scope="module")
def tea(reference_data):
    frame = pd.read_csv(reference_data / "tea-array" / "tea_array.derived.csv")
    return from_frame(frame, ["sample_name", "tea_type", "brand", "repeat", "date"])


@pytest.mark.parametrize(
    ("fields", "correct"),
    [
        ({"cv_method": "group", "cv_folds": 5}, 154),
        ({"cv_method": "stratified", "cv_folds": 5}, 159),
        ({"cv_method": "kfold", "cv_folds": 5}, 161),
        ({"average_replicates": True}, 27),
        ({"label_column": "sample_name"}, 31),
        ({"feature_selection": {"k": 5}}, 140),
        ({"feature_selection": {"k": 5, "scope": "all_rows"}}, 139),
        ({"group_column": "brand"}, 155),
        ({"method": "knn", "params": {"n_neighbors": 5}}, 144),
        ({"method": "svm", "params": {"kernel": "rbf", "C": 1, "gamma": "scale"}}, 146),
        ({"method": "pls_da", "params": {"n_components": 5}}, 137),
    ],
)
def test_tea_correct_rows(tea, fields, correct):
    assert run(tea, **{"label_column": "tea_type"} | fields).cv.pooled.n_correct == correct


def test_tea_defaults(tea):
    result = run(tea, "lda", "tea_type")
    assert (result.cv.method, result.cv.n_folds) == ("group", 30)
    assert result.cv.pooled.confusion_matrix == [[48, 0, 12], [0, 60, 0], [15, 0, 45]]
    assert result.cv.fold_mean["accuracy"] == approx(0.85)
    assert result.cv.fold_std["accuracy"] == approx(0.2079, abs=5e-5)
    assert result.training.n_correct == 164
    variance = run(tea, "pca", None).explained_variance
    assert variance[:3] == approx([0.853485, 0.036445, 0.031299], abs=5e-7)


@pytest.fixture(scope="module")
def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return make_table(X, diagnosis=y, site=np.arange(len(y)) // 10)


@pytest.mark.parametrize(
    ("fields", "mean", "deviation"),
    [
        ({"cv_method": "kfold", "cv_folds": 5}, 0.972, 0.017),
        ({"cv_method": "stratified", "cv_folds": 5}, 0.979, 0.014),
        ({"cv_method": "stratified", "cv_folds": 10}, 0.977, 0.019),
        ({"cv_method": "stratified", "cv_folds": 5, "cv_repeats": 10}, 0.977, 0.015),
        ({"cv_method": "leave_one_out"}, 0.979, 0.144),
        ({"group_column": "site", "cv_folds": 5}, 0.981, 0.013),
    ],
)
def test_breast_cancer_under_each_scheme(cancer, fields, mean, deviation):
    cv = run(cancer, "logistic", "diagnosis", params={"C": 1}, random_state=0, **fields).cv
    assert (cv.fold_mean["accuracy"], cv.fold_std["accuracy"]) == approx(
        (mean, deviation), abs=5e-4
    )


def test_breast_cancer_nested_svm(cancer):
    grid = {"C": [0.01, 0.1, 1, 10], "gamma": ["scale", "auto"]}
    fields = {"cv_method": "kfold", "cv_folds": 5, "random_state": 0}
    cv = run(cancer, "svm", "diagnosis", params=grid, **fields).cv
    assert cv.fold_mean["roc_auc"] == approx(0.996, abs=5e-4)


@pytest.mark.parametrize(("scheme", "squared_error"), [("time_series", 1.163), ("kfold", 0.908)])
def test_autoregressive_series(scheme, squared_error):
    y = [1.0]
    for step in range(1, 36):
        y.append(0.6 * y[-1] + np.random.default_rng(step).normal())
    table = make_table(np.column_stack([[0, *y[:-1]], np.arange(36) % 12 + 1]), level=y)
    fields = {"cv_method": scheme, "cv_folds": 5, "random_state": 0, "scaling": "none"}
    folds = run(table, "ridge", "level", params={"alpha": 1}, **fields).cv.folds
    assert np.mean([fold.metrics["rmse"] ** 2 for fold in folds]) == approx(squared_error, abs=5e-4)


@pytest.fixture(scope="module")
def gasoline(reference_data):
    frame = pd.read_csv(reference_data / "gasoline-nir" / "gasoline.csv")
    role = np.where(frame.index < 50, "calibration", "test")
    return from_frame(frame, ["octane"], spectral=True, set=role)


def calibrate(table, method, n_components):
    fields = {"cv_method": "leave_one_out", "holdout": {"column": "set", "values": ["test"]}}
    return run(table, method, "octane", params={"n_components": n_components}, **fields)


@pytest.mark.parametrize(
    ("method", "errors"),
    [
        ("pls", [1.35695, 0.29662, 0.25241, 0.24758, 0.23979]),
        ("pcr", [1.47233, 1.48310, 0.28942, 0.25221, 0.26218]),
    ],
)
def test_gasoline_as_in_r_pls(gasoline, method, errors):
    ours = [calibrate(gasoline, method, count).cv.pooled.rmse for count in range(1, 6)]
    assert ours == approx(errors, abs=5e-6)


def test_gasoline_q2_vip_and_test_set(gasoline):
    result = calibrate(gasoline, "pls", 3)
    assert result.cv.pooled.q2 == approx(0.97221, abs=5e-6)
    assert max(result.model.vip) == approx(3.348076, abs=5e-7)
    assert calibrate(gasoline, "pls", 2).holdout.pooled.rmse == approx(0.24448, abs=5e-6)


def test_sacurine_as_in_ropls(reference_data):
    def read(name):
        path = reference_data / "sacurine" / f"sacurine_{name}.tsv"
        return pd.read_csv(path, sep="\t", index_col=0)

    table = make_table(read("dataMatrix").T, gender=read("sampleMetadata")["gender"].tolist())
    model = run(table, "pls_da", "gender", params={"n_components": 3}).model
    assert (model.r2x, model.r2y) == approx((0.275, 0.730), abs=5e-4)
    assert model.vip[4] == approx(0.7034828, abs=5e-8)


def test_olive_oils_leak_when_duplicates_are_split(reference_data):
    path = reference_data / "olive-ftir" / "FTIR_Spectra_olive_oils.csv"
    cells = pd.read_csv(path, header=None, index_col=0, dtype=str).to_numpy().T
    table = make_table(cells[:, 3:], sample_name=cells[:, 0].astype(int), kind=list(cells[:, 2]))
    assert run(table, params={"shrinkage": 0}).cv.pooled.n_correct == 110
    row_wise = run(table, params={"shrinkage": 0}, cv_method="stratified", cv_folds=5)
    assert row_wise.cv.pooled.n_correct == 119


def test_iris_leave_one_out():
    X, y = load_iris(return_X_y=True)
    assert run(make_table(X, kind=y), cv_method="leave_one_out").cv.pooled.n_correct == 147


def test_iris_simca_as_in_mdatools():
    X, y = load_iris(return_X_y=True)
    rows = np.arange(150)
    role = np.where(rows % 2, "test", "train")
    table = make_table(X, kind=y, role=role)
    result = run(
        table,
        "simca",
        rows=np.flatnonzero((role == "test") | (y == 1)).tolist(),
        holdout={"column": "role", "values": ["test"]},
        params={"n_components": 3, "limits": "training"},
        scaling="center",
        cv_method="none",
    )
    assert class_models(Analysed(table, result).predictor.saved)[1].limit.freedom.tolist() == [4, 1]
    accepted = [each.true for each in result.holdout.predictions if each.accepted == ["1"]]
    assert (accepted.count("1"), len(accepted)) == (25, 27)
