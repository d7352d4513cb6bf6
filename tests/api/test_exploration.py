"""The explore routes, against SciPy, pandas and values worked by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.signal import savgol_filter
from scipy.stats import f_oneway, zscore

from tests.support.api import upload

VIEWS = ["curves", "curves/figure", "heatmap", "replicates", "replicates/figure", "missing"]


@pytest.fixture(scope="module")
def api(server):
    with server.client() as client:
        yield client


def store(api, X, samples, spectral=False, **metadata):
    names = [f"{900 + 2 * j} nm" if spectral else f"dye {chr(97 + j)}" for j in range(X.shape[1])]
    frame = pd.concat(
        [pd.DataFrame({"sample_name": samples, **metadata}), pd.DataFrame(X, columns=names)], axis=1
    )
    return upload(api, frame.to_csv(index=False).encode())


def post(api, experiment, view, **request):
    return api.post(f"/api/experiments/{experiment['id']}/explore/{view}", json=request)


def explore(api, experiment, view, **request):
    response = post(api, experiment, view, **request)
    assert response.status_code == 200, response.text
    return response.json()


def spectra(n_rows, n_points):
    random = np.random.default_rng(0)
    band = np.exp(-(np.linspace(-3, 3, n_points) ** 2))
    noise = random.normal(scale=0.01, size=(n_rows, n_points))
    return (random.uniform(1, 2, size=(n_rows, 1)) * band + noise).round(5)


def names(n_samples, replicates=1):
    return np.repeat([f"S{index:03}" for index in range(n_samples)], replicates)


def test_thinning_keeps_a_spike_a_dip_and_a_rare_class(api):
    X = spectra(700, 1100)
    X[345, 777] += 0.3
    X[601, 13] -= 0.3
    kinds = np.where(np.arange(700) == 222, "rare", "common")
    experiment = store(api, X, names(700), spectral=True, kind=kinds)

    answer = explore(api, experiment, "curves", label_column="kind")

    curves = {curve["row"]: curve for curve in answer["curves"]}
    assert len(curves) == 300
    assert 222 in curves
    assert 777 in curves[345]["features"]
    assert 13 in curves[601]["features"]
    for row, curve in curves.items():
        assert len(curve["values"]) <= 502
        np.testing.assert_allclose(curve["values"], X[row, curve["features"]])
    common, rare = answer["means"]
    assert (common["n_rows"], rare["n_rows"]) == (699, 1)
    np.testing.assert_allclose(common["values"], X[kinds == "common"].mean(axis=0), rtol=1e-6)


def test_a_recipe_gives_what_scipy_gives_on_the_selected_rows(api):
    X = spectra(30, 60)
    octane = np.linspace(83.1, 89.7, 30).round(2)
    experiment = store(api, X, names(30), spectral=True, octane=octane)
    recipe = [
        {"step": "axis_range", "min": 910, "max": 1000},
        {"step": "snv"},
        {"step": "savgol", "window_length": 7, "polyorder": 2, "deriv": 1, "axis": "followed"},
    ]
    rows = list(range(2, 30))

    answer = explore(
        api, experiment, "curves", rows=rows, preprocessing=recipe, label_column="octane"
    )

    expected = savgol_filter(zscore(X[rows, 5:51], axis=1), 7, 2, deriv=1)
    np.testing.assert_allclose([curve["values"] for curve in answer["curves"]], expected, rtol=1e-6)
    assert answer["positions"] == list(range(910, 1001, 2))
    assert answer["preprocessing"] == recipe
    assert [answer["label_scale"][curve["label"]] for curve in answer["curves"]] == [*octane[rows]]


@pytest.mark.parametrize("average", [False, True])
def test_the_heat_map_is_in_the_order_of_scipys_ward_clustering(api, average):
    X = np.random.default_rng(1).normal(size=(24, 7)) * np.arange(1, 8)
    experiment = store(api, X, names(8, 3))

    answer = explore(api, experiment, "heatmap", average_replicates=average)

    scaled = zscore(X.reshape(8, 3, 7).mean(axis=1) if average else X)
    tree = linkage(scaled, "ward")
    rows, columns = leaves_list(tree), leaves_list(linkage(scaled.T, "ward"))
    assert [row["rows"][0] for row in answer["rows"]] == [*rows * (3 if average else 1)]
    assert answer["columns"] == [f"dye {chr(97 + column)}" for column in columns]
    cells = [row["values"] for row in answer["rows"]]
    np.testing.assert_allclose(cells, scaled[np.ix_(rows, columns)], rtol=1e-6)
    heights = sorted(max(branch["heights"]) for branch in answer["row_tree"])
    np.testing.assert_allclose(heights, tree[:, 2])


def test_replicate_agreement_equals_the_analysis_of_variance(api):
    random = np.random.default_rng(2)
    sizes = np.array([3, 4, 5, 3, 6, 4, 1, 5])
    codes = np.repeat(np.arange(8), sizes)
    X = 1e6 + random.normal(size=(8, 6))[codes] + random.normal(scale=0.2, size=(len(codes), 6))
    X[8, 4] += 6
    experiment = store(api, X, names(8)[codes])

    answer = explore(api, experiment, "replicates")

    F = f_oneway(*(X[codes == code] - 1e6 for code in range(8))).statistic
    n0 = (sizes.sum() - (sizes**2).sum() / sizes.sum()) / 7
    shares = [feature["between_share"] for feature in answer["features"]]
    np.testing.assert_allclose(shares, np.maximum(F - 1, 0) / (F - 1 + n0), rtol=1e-6)
    variances = pd.DataFrame(X).groupby(codes).var().fillna(0)
    pooled = np.sqrt(np.average(variances, axis=0, weights=sizes - 1))
    np.testing.assert_allclose([f["within_sd"] for f in answer["features"]], pooled, rtol=1e-6)
    assert answer["n_replicated"] == 7
    unusual = [(r["row"], r["worst_feature"]) for r in answer["replicates"] if r["unusual"]]
    assert unusual == [(8, "dye e")]


@pytest.fixture(scope="module")
def gappy(api):
    X = np.random.default_rng(3).normal(size=(12, 4))
    X[:, 3] = 0.1
    X[[0, 0, 7, 9], [1, 2, 1, 3]] = np.nan
    return store(api, X, names(6, 2), kind=["A"] * 6 + ["B"] * 4 + [""] * 2)


def test_missing_values_are_counted_by_feature_row_and_class(api, gappy):
    answer = explore(api, gappy, "missing", label_column="kind")

    def counts(part, key):
        return {item[key]: item["n_missing"] for item in answer[part]}

    assert counts("features", "feature") == {"dye b": 2, "dye c": 1, "dye d": 1}
    assert counts("rows", "row") == {0: 2, 7: 1, 9: 1}
    assert counts("classes", "label") == {"": 0, "A": 2, "B": 2}
    assert answer["constant_features"] == ["dye d"]


def test_raw_curves_keep_gaps_and_other_views_say_that_they_filled_them(api, gappy):
    raw = explore(api, gappy, "curves")
    assert raw["preprocessing"] == []
    assert raw["curves"][0]["values"][1:3] == [None, None]
    for view in ("heatmap", "replicates"):
        steps = explore(api, gappy, view)["preprocessing"]
        assert steps == [{"step": "impute", "strategy": "median"}]


def test_each_line_of_the_figure_is_its_row_and_bridges_no_gap_in_the_axis(api):
    X, octane = spectra(30, 60), np.linspace(83.1, 89.7, 30).round(2)
    experiment = store(api, X, names(30), spectral=True, octane=octane)
    recipe = [{"step": "cut_out", "ranges": "939-979"}]

    answer = explore(api, experiment, "curves/figure", preprocessing=recipe, label_column="octane")

    figure = answer["figure"]
    assert figure["caption"].startswith("Processed data: ")
    assert answer["means"] is None
    scale = figure["color_scale"]
    assert (scale["low"], scale["high"]) == (83.1, 89.7)
    for row, colour in (0, scale["colors"][0]), (29, scale["colors"][-1]):
        left, right = (m for m in figure["marks"] if m["hover"][0].startswith(f"S{row:03} "))
        assert (left["x"], right["x"]) == ([*range(900, 940, 2)], [*range(980, 1020, 2)])
        np.testing.assert_allclose([left["y"], right["y"]], [X[row, :20], X[row, 40:]])
        assert left["style"]["color"] == colour


def test_the_figures_show_the_numbers_of_their_views(api, gappy):
    curves = explore(api, gappy, "curves/figure", label_column="kind")
    assert curves["figure"]["legend"] == curves["means"]["legend"] == ["A", "B", "No label"]
    assert [mark["name"] for mark in curves["figure"]["marks"][:3]] == ["A", "B", "No label"]
    assert curves["figure"]["marks"][0]["x"] == [0, 3]

    answer = explore(api, gappy, "replicates/figure", label_column="kind")
    by_row, by_feature = answer["figures"]
    ticks = by_row["x"]["ticks"]
    assert [
        (mark["name"], ticks[int(x)]["text"], y)
        for mark in by_row["marks"]
        for x, y in zip(mark["x"], mark["y"], strict=True)
    ] == [(r["label"] or "No label", r["sample"], r["distance"]) for r in answer["replicates"]]
    assert by_row["guides"][0]["at"] == answer["limit"]
    assert by_feature["marks"][0]["y"] == [f["between_share"] for f in answer["features"][:3]]

    missing = explore(api, gappy, "missing")["figure"]
    assert [tick["text"] for tick in missing["x"]["ticks"]] == ["dye b", "dye c", "dye d"]
    assert missing["marks"][0]["y"] == [2 / 12, 1 / 12, 1 / 12]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("rows", [[0], [0, 1], [10, 11]])
def test_every_view_takes_one_row_one_sample_or_unlabelled_rows(api, gappy, view, rows):
    assert explore(api, gappy, view, rows=rows, label_column="kind")["n_rows"] == len(rows)


@pytest.mark.parametrize(
    ("request_", "field", "cause"),
    [
        ({"label_column": "colour"}, "label_column", "colour"),
        ({"rows": [12]}, "rows", "12"),
        ({"rows": []}, "rows", "No rows"),
        ({"preprocessing": [{"step": "log"}]}, "preprocessing", "negative"),
        ({"preprocessing": [{"step": "savgol"}]}, "preprocessing", "11 features"),
    ],
)
def test_an_impossible_view_is_refused_with_its_cause(api, gappy, request_, field, cause):
    response = post(api, gappy, "curves", **request_)
    assert response.status_code == 422
    [problem] = response.json()["errors"]
    assert problem["field"].startswith(field)
    assert cause in problem["message"]
