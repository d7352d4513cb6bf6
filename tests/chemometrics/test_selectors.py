import numpy as np
import pytest
from sklearn.feature_selection import f_classif, mutual_info_classif, mutual_info_regression

from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.selection.mutual_information import (
    information_on_classes,
    information_on_quantity,
)
from aliquot.chemometrics.selection.registry import SELECTORS
from tests.reports.scripts import assert_recomputes

from .builders import make_table, refusal, run, simulate, simulated_table


def test_an_unknown_selector_is_refused():
    field, message = refusal(simulated_table(), feature_selection={"method": "lasso"})
    assert field == "feature_selection.method"
    assert "“lasso”" in message and "mutual_information" in message


def test_selected_features_are_listed_best_first():
    X, columns = simulate(n_features=30)
    result = run(make_table(X, **columns), feature_selection={"k": 6})
    best = np.argsort(-f_classif(X, columns["kind"])[0])[:6]
    assert result.feature_selection.selected == [f"f{index}" for index in best]
    assert result.model.features == [f"f{index}" for index in sorted(best)]


def test_mutual_information_is_scikit_learns_where_no_class_is_small():
    X, columns = simulate(n_features=30)
    kind = np.r_[["alone"], columns["kind"][1:]]
    expected = mutual_info_classif(X, kind, random_state=1)
    np.testing.assert_allclose(information_on_classes(X, kind, 1), expected, atol=1e-9)
    amount = X[:, 0] ** 2 + X[:, 1]
    expected = mutual_info_regression(X, amount, random_state=1)
    np.testing.assert_allclose(information_on_quantity(X, amount, 1), expected, atol=1e-9)


@pytest.mark.parametrize("estimate", [information_on_classes, information_on_quantity])
@pytest.mark.parametrize("decimals", [1, 12])
def test_mutual_information_does_not_depend_on_rounding_or_units(estimate, decimals):
    rng, y = np.random.default_rng(0), np.arange(30) % 6
    X = 100 + (rng.normal(size=(30, 60)) + y[:, None] / 3).round(decimals)
    nudged = X * (1 + 2e-16 * rng.integers(-2, 3, X.shape))
    for other in (nudged, (X - X.mean(axis=0)) / 7):
        assert np.array_equal(estimate(other, y, 42), estimate(X, y, 42))


def test_the_script_selects_as_the_page_does_in_small_classes():
    table = simulated_table(spectral=True, sizes=(7,) * 5, n_features=200, signal=0.4)
    selection = {"method": "mutual_information", "k": 7}
    fields = {"average_replicates": True, "preprocessing": [{"step": "snv"}]}
    assert_recomputes(table, feature_selection=selection, **fields)


def test_a_stored_model_keeps_its_features_when_the_selector_changes(monkeypatch):
    table = simulated_table(n_features=30)
    result = run(table, feature_selection={"method": "mutual_information", "k": 4})
    monkeypatch.setitem(SELECTORS, "mutual_information", SELECTORS["anova"])
    assert run(table, feature_selection=result.request.feature_selection).model != result.model
    fitted = Analysed(table, result).predictor
    assert [table.feature_names[index] for index in fitted.columns] == result.model.features
