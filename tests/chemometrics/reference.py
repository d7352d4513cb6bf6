"""Each method as a plain scikit-learn pipeline, refitted per fold."""

from functools import partial

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.feature_selection import (
    SelectKBest,
    f_classif,
    f_regression,
    mutual_info_classif,
    mutual_info_regression,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

QUANTITY_METHODS = ("pls", "pcr", "ridge", "svr", "gradient_boosting")


def tight_pls(n_components, tol=1e-24):
    return PLSRegression(n_components, scale=False, tol=tol, max_iter=100_000)


def one_hot(y):
    return (np.asarray(y)[:, None] == np.unique(y)).astype(float)


class PlsDa(ClassifierMixin, BaseEstimator):
    def __init__(self, n_components=2, tol=1e-24):
        self.n_components = n_components
        self.tol = tol

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.pls_ = tight_pls(self.n_components, self.tol).fit(X, one_hot(y))
        return self

    def decision_function(self, X):
        return self.pls_.predict(X)

    def predict(self, X):
        return self.classes_[self.decision_function(X).argmax(axis=1)]


class ParetoScaler(StandardScaler):
    def fit(self, X, y=None):
        super().fit(X)
        self.scale_ = np.sqrt(self.scale_)
        return self


def vip(X, y, n_components=3):
    pls = tight_pls(n_components).fit(X, y if y.dtype.kind == "f" else one_hot(y))
    explained = (pls.x_scores_**2).sum(axis=0) * (pls.y_loadings_**2).sum(axis=0)
    return np.sqrt(X.shape[1] * pls.x_weights_**2 @ explained / explained.sum())


def logistic(C, **params):
    penalty = {"alpha": 1 / C} if "alpha" in LogisticRegression().get_params() else {"C": C}
    return LogisticRegression(**penalty, **params, max_iter=5000)


def estimator(method, params):
    if params.get("max_depth") == "unlimited":
        params = params | {"max_depth": None}
    match method:
        case "lda" if params["shrinkage"] == 0:
            return LinearDiscriminantAnalysis()
        case "lda":
            return LinearDiscriminantAnalysis(solver="lsqr", **params)
        case "pcr":
            return make_pipeline(PCA(**params, svd_solver="full"), LinearRegression(tol=1e-14))
    return {
        "pls": tight_pls,
        "pls_da": PlsDa,
        "ridge": partial(Ridge, solver="svd"),
        "knn": KNeighborsClassifier,
        "svm": SVC,
        "svr": SVR,
        "logistic": logistic,
        "random_forest": partial(RandomForestClassifier, random_state=42),
        "gradient_boosting": partial(GradientBoostingRegressor, random_state=42),
    }[method](**params)


def pipeline(method, params, scaling="autoscale", selection="anova", before=()):
    params = dict(params)
    steps = [*before]
    if scaling != "none":
        kinds = {"autoscale": StandardScaler(), "center": StandardScaler(with_std=False)}
        steps.append(kinds.get(scaling, ParetoScaler()))
    if k := params.pop("k", None):
        is_quantity = method in QUANTITY_METHODS
        information = mutual_info_regression if is_quantity else mutual_info_classif
        merit = {
            "anova": f_regression if is_quantity else f_classif,
            "mutual_information": partial(information, random_state=42),
            "vip": vip,
        }[selection]
        steps.append(SelectKBest(merit, k=k))
    return make_pipeline(*steps, estimator(method, params))


def assert_equals_scikit_learn(result, X, y, before=(), tolerance=1e-6):
    """Refit every fold with the parameters that it reports, and compare all its predictions."""
    request = result.request
    selection = request.feature_selection and request.feature_selection.method
    ours = {(each.repeat, each.row): each for each in result.cv.predictions}
    for fold in result.cv.folds:
        test = np.array(fold.test_rows)
        model = pipeline(request.method, fold.params, request.scaling, selection, before)
        model.fit(np.delete(X, test, axis=0), np.delete(y, test))
        _compare([ours[fold.repeat, row] for row in test], model, X[test], result, tolerance)
    model = pipeline(request.method, result.model.params, request.scaling, selection, before)
    _compare(result.training_predictions, model.fit(X, y), X, result, tolerance)


def _compare(predictions, model, X, result, tolerance):
    values = [each.predicted for each in predictions]
    if result.classes is None:
        np.testing.assert_allclose(values, model.predict(X), rtol=tolerance)
        return
    assert values == model.predict(X).tolist()
    known = [result.classes.index(name) for name in model.classes_]
    scores = np.array([each.scores for each in predictions], dtype=float)[:, known]
    expected = getattr(model, "predict_proba", None) or model.decision_function
    expected = expected(X)
    if expected.ndim == 1:
        scores = scores[:, 1] - scores[:, 0]
    np.testing.assert_allclose(scores, expected, rtol=tolerance, atol=tolerance)
