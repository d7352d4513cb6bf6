"""The exported script, run on the exported table, gives Aliquot's own predictions."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.reports.script import write_script
from aliquot.tables.output.csv_file import csv_chunks
from tests.chemometrics.builders import make_table, simulate, simulated_table
from tests.reports.builders import publish

TABLE = simulated_table(signal=0.6)
SPECTRA = simulated_table(spectral=True, n_features=60, signal=0.4)
FEW_TREES = {"n_estimators": 5, "max_features": 1}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])


def recompute(publication):
    script = write_script(publication)
    assert "aliquot" not in script, "It must not need Aliquot"
    Path("script.py").write_text(script, encoding="utf-8")
    Path("table.csv").write_bytes("".join(csv_chunks(publication.table)).encode())
    runpy.run_path("script.py")
    text = {"predicted": str} if publication.result.classes else None
    return pd.read_csv("recomputed.csv", dtype=text, keep_default_na=False)


def assert_recomputes(table, method="lda", label=None, **fields):
    label = label or ("amount" if METHODS[method].task == "regression" else "kind")
    if fields.get("cv_method") not in ("leave_one_out", "none"):
        fields.setdefault("cv_folds", 3)
    publication = publish(table, method, label, **fields)
    result, theirs = publication.result, recompute(publication)
    ours = {
        (name or f"fold {each.fold + 1}", (each.rows or [each.row])[0] + 1): each.predicted
        for name, predictions in [
            (None, result.cv.predictions)
            if result.cv
            else ("training", result.training_predictions),
            ("hold-out", result.holdout.predictions if result.holdout else []),
        ]
        for each in predictions
    }
    theirs = theirs.set_index(["fit", "row"])["predicted"].to_dict()
    if result.classes:
        assert theirs == {key: value or "" for key, value in ours.items()}
    else:
        assert theirs == pytest.approx(ours, rel=1e-4 if method == "svr" else 1e-7)
    return result


@pytest.mark.parametrize("table", [TABLE, SPECTRA], ids=["narrow", "wide"])
@pytest.mark.parametrize("method", [name for name in METHODS if name != "pca"])
def test_every_method(method, table):
    params = FEW_TREES if method in ("random_forest", "gradient_boosting") else {}
    assert_recomputes(table, method, params=params)


@pytest.mark.parametrize("n_components", ["auto", 2])
@pytest.mark.parametrize("limits", ["held_out", "training"])
def test_simca_with_accepted_and_rejected_rows(n_components, limits):
    table = simulated_table(sizes=(18, 12, 2) if n_components == "auto" else (18, 12))
    params = {"n_components": n_components, "limits": limits}
    result = assert_recomputes(table, "simca", params=params)
    assert {each.predicted for each in result.cv.predictions} >= {"A", "B", None}


@pytest.mark.parametrize("average", [False, True])
def test_pca_scores(average):
    publication = publish(
        SPECTRA, "pca", preprocessing=[{"step": "msc"}], average_replicates=average
    )
    theirs = recompute(publication).filter(like="PC").to_numpy().T
    ours = np.array(publication.result.score_plot.coordinates)
    np.testing.assert_allclose(theirs * np.sign(theirs[:, :1] * ours[:, :1]), ours, atol=1e-8)


def with_gaps():
    X, columns = simulate(n_features=60)
    X[np.random.default_rng(0).random(X.shape) < 0.02] = np.nan
    return make_table(X, spectral=True, **columns)


@pytest.mark.parametrize(
    "recipe",
    [
        [{"step": "axis_range", "min": 1020}, {"step": "snv"}, {"step": "axis_range", "max": 1080}],
        [{"step": "msc"}, {"step": "savgol", "deriv": 1}, {"step": "axis_range", "min": 1030}],
        [{"step": "baseline", "method": "als", "lam": 100}],
        [{"step": "msc"}, {"step": "baseline", "method": "arpls"}],
        [{"step": "baseline", "method": "polynomial"}],
        [{"step": "normalize", "method": "sum"}, {"step": "log", "offset": 1}],
        [{"step": "normalize", "method": "pqn"}],
    ],
    ids=lambda recipe: "-".join(step.get("method", step["step"]) for step in recipe),
)
def test_every_step(recipe):
    assert_recomputes(SPECTRA, "pls", preprocessing=recipe, params={"n_components": 3})


@pytest.mark.parametrize("strategy", [None, "mean", "half_minimum", "knn"])
def test_missing_values(strategy):
    fill = [{"step": "impute", "strategy": strategy}] if strategy else []
    assert_recomputes(with_gaps(), "ridge", preprocessing=[*fill, {"step": "snv"}])
    assert_recomputes(with_gaps(), "ridge", preprocessing=fill, average_replicates=True)


@pytest.mark.parametrize("method", ["ridge", "svr"])
@pytest.mark.parametrize("scaling", ["autoscale", "center", "pareto", "none"])
def test_every_scaling_with_a_feature_that_one_fold_sees_constant(scaling, method):
    X, columns = simulate()
    X[:, 0] = 20
    X[0, 0] = 23
    assert_recomputes(make_table(X, **columns), method, scaling=scaling)


@pytest.mark.parametrize("method", ["lda", "pls"])
@pytest.mark.parametrize("scope", ["inside_folds", "all_rows"])
@pytest.mark.parametrize("merit", ["anova", "mutual_information", "vip"])
def test_every_selection(merit, scope, method):
    table = simulated_table(n_features=12, signal=0.3)
    k = 4 if merit == "mutual_information" else [2, 4, 7]
    assert_recomputes(table, method, feature_selection={"method": merit, "k": k, "scope": scope})


def dated():
    X, columns = simulate(sizes=(10, 10), signal=0.5)
    sample = np.unique(columns["sample_name"], return_inverse=True)[1]
    return make_table(X, **columns, day=(sample * 7) % 20, plate=sample % 4)


@pytest.mark.parametrize("method", ["knn", "ridge"])
@pytest.mark.parametrize(
    "fields",
    [
        {"cv_method": "kfold", "cv_repeats": 2},
        {"cv_method": "leave_one_out", "average_replicates": True},
        {"cv_method": "none", "holdout": {"fraction": 0.3}},
        {"group_column": "plate", "holdout": {"column": "plate", "values": ["2"]}},
        {"cv_method": "time_series"},
        {"order_column": "day", "window": 4, "gap": 1, "holdout": {"fraction": 0.2}},
        {"order_column": "day", "average_replicates": True},
        {"average_replicates": True, "holdout": {"fraction": 0.2}, "exclusions": [{"row": 0}]},
        {"rows": list(range(3, 50)), "features": ["f4", "f1", "f2"], "random_state": 7},
    ],
    ids=lambda fields: "-".join(map(str, fields)),
)
def test_every_scheme(fields, method):
    assert_recomputes(dated(), method, **fields)


@pytest.mark.parametrize("scheme", ["stratified", "stratified_group"])
def test_stratified_schemes(scheme):
    assert_recomputes(TABLE, "lda", cv_method=scheme, cv_repeats=2)


def test_a_past_that_holds_one_class():
    X, columns = simulate(sizes=(8, 8))
    day = (columns["kind"] == "B") * 100 + np.arange(len(X))
    table = make_table(X, **columns, day=day)
    assert_recomputes(table, "logistic", order_column="day", params={"C": 1})


def test_numeric_classes_keep_their_order_for_ties():
    X, columns = simulate(signal=0.1)
    kinds = np.select([columns["kind"] == "A", columns["kind"] == "B"], [10, 9], 100)
    assert_recomputes(make_table(X, kind=kinds), "knn", params={"n_neighbors": 2})


def test_a_feature_as_the_label():
    assert_recomputes(TABLE, "pls", label="f2")


def test_another_table_is_refused():
    recompute(publish(TABLE))
    Path("table.csv").write_text("".join(csv_chunks(SPECTRA)), encoding="utf-8", newline="")
    with pytest.raises(SystemExit, match="not the table of the analysis"):
        runpy.run_path("script.py")
