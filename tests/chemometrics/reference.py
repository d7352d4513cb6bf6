"""The parts' reference estimators as one plain pipeline, refitted per fold."""

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import has_fit_parameter

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.selection.base import Context
from aliquot.chemometrics.selection.registry import SELECTORS
from aliquot.chemometrics.selection.units import Units

QUANTITY_METHODS = [name for name, method in METHODS.items() if method.task == "regression"]


def pipeline(method, params, scaling="autoscale", selection="anova", before=(), context=None):
    params, scaler = dict(params), SCALINGS[scaling].reference
    steps = [*before, scaler()] if scaler else [*before]
    if k := params.pop("k", None):
        context = context or Context(
            None, 2 * (method not in QUANTITY_METHODS), 42, Units.single([])
        )
        steps.append(SELECTORS[selection].estimator(k, context))
    return make_pipeline(*steps, METHODS[method].reference(params, 42, scaling))


def _fit(result, X, y, params, rows, before, context):
    request = result.request
    selection = request.feature_selection and request.feature_selection.method
    y = np.array([result.classes.index(name) for name in y]) if result.classes else y
    model = pipeline(request.method, params, request.scaling, selection, before, context)
    names = [each.sample for each in result.training_predictions]
    in_order = sorted(set(names), key=lambda name: (len(name), name))  # Row 2 before Row 10.
    samples = np.array([in_order.index(name) for name in names])
    holding_out = [name for name, step in model.steps[-2:] if has_fit_parameter(step, "groups")]
    return model.fit(X[rows], y[rows], **{f"{name}__groups": samples[rows] for name in holding_out})


def assert_new_rows_equal_scikit_learn(
    result, X, y, rows, new_X, before=(), context=None, tolerance=1e-6
):
    model = _fit(result, X, y, result.model.params, slice(None), before, context)
    _compare([each.extrapolated or each for each in rows], model, new_X, result, tolerance)


def assert_equals_scikit_learn(result, X, y, before=(), context=None, tolerance=1e-6):
    """Refit every fold with the parameters that it reports, and compare all its predictions."""

    def fit(params, rows):
        return _fit(result, X, y, params, rows, before, context)

    ours = {(each.repeat, each.row): each for each in result.cv.predictions}
    for fold in result.cv.folds:
        test = np.array(fold.test_rows)
        model = fit(fold.params, np.delete(np.arange(len(X)), test))
        _compare([ours[fold.repeat, row] for row in test], model, X[test], result, tolerance)
    model = fit(result.model.params, slice(None))
    _compare(result.training_predictions, model, X, result, tolerance)


def _compare(predictions, model, X, result, tolerance):
    values = [each.predicted for each in predictions]
    if result.classes is None:
        np.testing.assert_allclose(values, model.predict(X), rtol=tolerance)
        return
    assert values == [[*result.classes, None][code] for code in model.predict(X)]
    scores = np.array([each.scores for each in predictions], dtype=float)[:, model.classes_]
    expected = getattr(model, "predict_proba", None) or model.decision_function
    expected = expected(X)
    if expected.ndim == 1:
        scores = scores[:, 1] - scores[:, 0]
    np.testing.assert_allclose(scores, expected, rtol=tolerance, atol=tolerance)
