import numpy as np
import pytest
from chemotools.baseline import PolynomialCorrection
from chemotools.derivative import SavitzkyGolay
from chemotools.scatter import MultiplicativeScatterCorrection, StandardNormalVariate
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler

from aliquot.chemometrics.data.splitting import inner_splits
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.selection.vip import vip

from .builders import make_table, run, simulate
from .reference import QUANTITY_METHODS, assert_equals_scikit_learn, pipeline

pytestmark = pytest.mark.filterwarnings(
    "ignore:Features .* are constant", "ignore::RuntimeWarning:sklearn"
)

LINEAR = [
    ("lda", {"shrinkage": 0}),
    ("lda", {"shrinkage": 0.05}),
    ("pls_da", {"n_components": 3}),
    ("knn", {"n_neighbors": 3}),
    ("pls", {"n_components": 3}),
    ("pcr", {"n_components": 3}),
    ("ridge", {"alpha": 0.5}),
]
OTHERS = [
    ("svm", {"kernel": "linear", "C": 0.1}),
    ("svm", {"kernel": "rbf", "C": 2}),
    ("logistic", {"C": 0.1}),
    ("random_forest", {"n_estimators": 4}),
    ("svr", {"kernel": "rbf", "C": 10, "epsilon": 0.5}),
    ("svr", {"kernel": "linear", "C": 0.1, "epsilon": 0.5}),
    ("gradient_boosting", {"n_estimators": 4}),
]


def compare(method, X, columns, before=(), spectral=False, **fields):
    label = "amount" if method in QUANTITY_METHODS else "kind"
    result = run(make_table(X, spectral=spectral, **columns), method, label, **fields)
    assert_equals_scikit_learn(result, X, columns[label], before)
    return result


@pytest.mark.parametrize(("method", "params"), LINEAR + OTHERS)
@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10_000),
    sizes=st.lists(st.integers(3, 7), min_size=2, max_size=5),
    n_features=st.sampled_from([4, 7, 15, 40, 130]),
    scaling=st.sampled_from(["autoscale", "center", "pareto", "none"]),
    scheme=st.sampled_from(["group", "kfold", "stratified", "stratified_group"]),
    k=st.sampled_from([None, None, 4]),
)
def test_random_shapes(method, params, seed, sizes, n_features, scaling, scheme, k):
    X, columns = simulate(seed, sizes, n_features=n_features)
    if method in QUANTITY_METHODS:
        scheme = {"stratified": "kfold", "stratified_group": "group"}.get(scheme, scheme)
    selection = k and {"k": k}
    fields = {"scaling": scaling, "cv_method": scheme, "feature_selection": selection}
    compare(method, X, columns, params=params, cv_folds=3, **fields)


def large_offset(X):
    X += 1e6


def wild_cell(X):
    X[7, 2] = 1e6


def wild_row(X):
    X[7] = 1e6 * np.sin(np.arange(X.shape[1]) + 1)


def collinear(X):
    X[:, 1] = 2 * X[:, 0] - X[:, 3]


def constant(X):
    X[:, 2] = 0.1


def constant_in_one_fold(X):
    X[:, 2] = 0
    X[0, 2] = 3


@pytest.mark.parametrize(("method", "params"), LINEAR)
@pytest.mark.parametrize(
    "spoil", [large_offset, wild_cell, wild_row, collinear, constant, constant_in_one_fold]
)
@pytest.mark.parametrize(
    ("n_features", "scaling"), [(6, "autoscale"), (6, "center"), (70, "center")]
)
def test_awkward_columns(method, params, spoil, n_features, scaling):
    X, columns = simulate(3, n_features=n_features)
    spoil(X)
    compare(method, X, columns, params=params, scaling=scaling, cv_folds=5)


@pytest.mark.parametrize(("method", "params"), LINEAR + OTHERS[:4])
def test_class_absent_from_a_training_fold(method, params):
    compare(method, *simulate(5, sizes=(5, 4, 1)), params=params)


def test_recipe_runs_in_order_and_inside_folds():
    X, columns = simulate(4, n_features=40)
    X[np.random.default_rng(0).random(X.shape) < 0.03] = np.nan
    recipe = [
        {"step": "axis_range", "min": 1010, "max": 1070},
        {"step": "log", "offset": 9},
        {"step": "normalize"},
        {"step": "msc"},
        {"step": "detrend"},
        {"step": "savgol", "window_length": 7, "deriv": 1},
        {"step": "snv"},
    ]
    before = [
        FunctionTransformer(lambda X: X[:, 5:36]),
        SimpleImputer(strategy="median"),
        FunctionTransformer(lambda X: np.log10(X + 9)),
        Normalizer("l1"),
        MultiplicativeScatterCorrection(),
        PolynomialCorrection(2),
        SavitzkyGolay(7, 2, 1, mode="interp"),
        StandardNormalVariate(),
    ]
    fields = {"preprocessing": recipe, "params": {"n_components": 3}, "cv_folds": 4}
    result = compare("pls", X, columns, before, spectral=True, **fields)
    assert [step.step for step in result.request.preprocessing[:2]] == ["axis_range", "impute"]


@pytest.mark.parametrize(
    ("method", "name", "grid", "n_features"),
    [
        ("lda", "shrinkage", [1, 0.1, 0.001], 60),
        ("lda", "shrinkage", [0.9, 0.3, 0], 5),
        ("pls", "n_components", [1, 2, 3, 6], 60),
        ("pls_da", "n_components", [1, 2, 5], 12),
        ("ridge", "alpha", [100, 1, 0.01], 12),
        ("knn", "n_neighbors", [7, 3, 1], 12),
    ],
)
def test_tuning_equals_grid_search_on_the_same_inner_folds(method, name, grid, n_features):
    X, columns = simulate(11, sizes=(8, 7, 6), n_features=n_features, signal=0.5)
    label = "amount" if method in QUANTITY_METHODS else "kind"
    y, table = columns[label], make_table(X, **columns)
    result = run(table, method, label, params={name: grid}, cv_folds=4)
    study = find_study(table, result.request)
    for fold, outer in zip(result.cv.folds, study.splits, strict=True):
        inner = inner_splits(study.data, study.request, outer, study.data.y)

        def pooled(model, X_test, y_test, training=y[outer.train]):
            if method in QUANTITY_METHODS:
                return -((model.predict(X_test) - y_test) ** 2).sum()
            sizes = (training == y_test[:, None]).sum(axis=1)
            return ((model.predict(X_test) == y_test) / sizes).sum()

        search = GridSearchCV(
            pipeline(method, {name: grid[0]}),
            [{"steps": [pipeline(method, {name: value}).steps]} for value in grid],
            scoring=pooled,
            cv=[(split.train, split.test) for split in inner],
            refit=False,
        ).fit(X, y)
        assert fold.params[name] == grid[search.cv_results_["mean_test_score"].round(9).argmax()]


@pytest.mark.parametrize(("method", "params"), [*LINEAR[:3], *LINEAR[4:], OTHERS[2], OTHERS[5]])
@pytest.mark.parametrize(("sizes", "scaling"), [((6, 5), "none"), ((6, 5, 4), "autoscale")])
def test_coefficients_reproduce_predictions_from_unscaled_values(method, params, sizes, scaling):
    X, columns = simulate(1, sizes)
    label = "amount" if method in QUANTITY_METHODS else "kind"
    fields = {"params": params, "scaling": scaling, "feature_selection": {"k": 4}}
    table = make_table(X, **columns)
    result = run(table, method, label, cv_method="none", **fields)
    used = [table.feature_names.index(name) for name in result.model.features]
    values = X[:, used] @ np.transpose(result.model.coefficients) + result.model.intercept
    ours = [each.predicted for each in result.training_predictions]
    if label == "amount":
        np.testing.assert_allclose(values[:, 0], ours, rtol=1e-8)
    else:
        assert np.array(result.classes)[values.argmax(axis=1)].tolist() == ours


@pytest.mark.parametrize("n_features", [6, 90])
def test_pca_scores_and_variance(n_features):
    X, columns = simulate(6, n_features=n_features)
    result = run(make_table(X, **columns), "pca", None)
    pca = PCA(5, svd_solver="full")
    scores = pca.fit_transform(StandardScaler().fit_transform(X))
    np.testing.assert_allclose(result.explained_variance, pca.explained_variance_ratio_)
    np.testing.assert_allclose(np.transpose(result.score_plot.coordinates), scores, atol=1e-8)
    assert result.cv is None


@pytest.mark.parametrize(("sizes", "n_features"), [((6, 5), 6), ((6, 5, 4), 6), ((6, 5, 4), 90)])
def test_discriminant_axes(sizes, n_features):
    X, columns = simulate(6, sizes, n_features=n_features)
    plot = run(make_table(X, **columns), params={"shrinkage": 0}, cv_method="none").score_plot
    model = pipeline("lda", {"shrinkage": 0}).fit(X, columns["kind"])
    assert plot.axes == ["LD1", "LD2"][: len(sizes) - 1]
    np.testing.assert_allclose(np.abs(plot.coordinates).T, np.abs(model.transform(X)), atol=1e-6)
    np.testing.assert_allclose(plot.explained_variance, model[-1].explained_variance_ratio_)
    members = np.array(plot.coordinates)[:, columns["kind"] == "A"]
    np.testing.assert_allclose(plot.ellipses[0].covariance, np.atleast_2d(np.cov(members)))
    assert plot.ellipses[0].radius ** 2 == pytest.approx(5.991, abs=1e-3)


def test_vip():
    X, columns = simulate(6, n_features=20)
    result = run(make_table(X, **columns), "pls_da", params={"n_components": 4}, cv_method="none")
    expected = vip(StandardScaler().fit_transform(X), columns["kind"], 4, has_classes=True)
    np.testing.assert_allclose(result.model.vip, expected, rtol=1e-6)
