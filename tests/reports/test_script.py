"""The exported script, run on the exported table, gives Aliquot's own predictions."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.reports.script import write_script
from tests.chemometrics.builders import make_table, simulate, simulated_table
from tests.reports.builders import publish
from tests.reports.scripts import assert_recomputes, recompute
from tests.tables.support import read, with_features

TABLE = simulated_table(signal=0.6)
SPECTRA = simulated_table(spectral=True, n_features=60, signal=0.4)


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
    theirs = recompute(publication)[0].filter(like="PC").to_numpy().T
    ours = np.array(publication.result.score_plot.coordinates)
    np.testing.assert_allclose(theirs * np.sign(theirs[:, :1] * ours[:, :1]), ours, atol=1e-8)


def test_a_label_in_percent():
    table = read(with_features(dose=[f"{n * 1.5}%" for n in range(12)]))
    assert_recomputes(table, "ridge", "dose")


def with_gaps():
    X, columns = simulate(n_features=60)
    X[np.random.default_rng(0).random(X.shape) < 0.02] = np.nan
    return make_table(X, spectral=True, **columns)


@pytest.mark.parametrize(
    "recipe",
    [
        [{"step": "axis_range", "min": 1020}, {"step": "snv"}, {"step": "axis_range", "max": 1080}],
        [{"step": "msc"}, {"step": "savgol", "deriv": 1}, {"step": "axis_range", "min": 1030}],
        [{"step": "msc"}, {"step": "baseline", "method": "arpls"}],
        [{"step": "normalize", "method": "sum"}, {"step": "log", "offset": 1}],
    ],
    ids=lambda recipe: "-".join(step.get("method", step["step"]) for step in recipe),
)
def test_steps_in_a_row(recipe):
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


@pytest.mark.parametrize("average", [False, True])
def test_classes_and_samples_named_like_missing_values(average):
    X, columns = simulate(sizes=(4, 4, 4, 4))
    names = {"A": "None", "B": "NA", "C": "nan", "D": "null"}
    columns["kind"] = [names[each] for each in columns["kind"]]
    columns["sample_name"] = [
        {"s000": "NA", "s001": "N/A"}.get(x, x) for x in columns["sample_name"]
    ]
    result = assert_recomputes(make_table(X, **columns), average_replicates=average)
    assert set(result.classes) == set(names.values())


def test_it_prints_the_headline_and_the_holdout_figure():
    publication = publish(TABLE, "knn", params={"n_neighbors": 2}, holdout={"fraction": 0.3})
    printed = recompute(publication)[1]
    cv, held = publication.result.cv.per_sample, publication.result.holdout.per_sample
    assert cv.accuracy != publication.result.cv.pooled.accuracy
    assert printed.startswith(f"Cross-validation: {cv.accuracy:.1%} of {cv.n} samples correct\n")
    assert f"Hold-out: {held.accuracy:.1%} of {held.n} samples correct\n" in printed


def test_it_names_the_libraries_that_it_needs_and_no_others():
    recipe = [{"step": "baseline", "method": "polynomial"}]
    script = write_script(publish(SPECTRA, "pca", preprocessing=recipe))
    needed = re.findall(r'"([\w-]+)==', script.splitlines()[1])
    assert needed == ["numpy", "pandas", "pybaselines", "scikit-learn"]


def test_a_fold_that_scikit_learn_cannot_fit_is_named():
    X = np.array([[0.0], [0], [1], [5], [5], [5]])
    publication = publish(make_table(X, sample_name=range(6), kind=list("AAABBB")))
    with pytest.raises(SystemExit, match=r"cannot fit fold \d .*vary, within their classes"):
        recompute(publication)


def test_it_says_why_mutual_information_of_format_1_may_not_repeat():
    publication = publish(TABLE, feature_selection={"method": "mutual_information", "k": 2})
    stored = json.dumps(publication.result.model_dump(mode="json") | {"format_version": 1})
    old = replace(publication, result=load_result(stored.encode()))
    assert "The script selects anew" in recompute(old)[1]
    assert "The script selects anew" not in recompute(publication)[1]


def test_another_table_is_refused():
    with pytest.raises(SystemExit, match="not the table of the analysis"):
        recompute(publish(TABLE), SPECTRA)


@pytest.mark.parametrize("picked_from", [None, 30])
def test_it_says_when_its_figures_are_optimistic(capsys, picked_from):
    X, columns = simulate()
    assert_recomputes(make_table(X, **columns), picked_from=picked_from)
    assert ("optimistic" in capsys.readouterr().err) == bool(picked_from)
