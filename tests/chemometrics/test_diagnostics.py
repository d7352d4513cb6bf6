"""Diagnostics against scikit-learn, SciPy and the textbook formulas."""

import numpy as np
import pytest
from scipy import linalg, stats
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.preprocessing import scale

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.diagnostics import out_of_fold as folds
from aliquot.chemometrics.model.diagnostics.outliers import contributions
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError
from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import read_table
from tests.chemometrics.builders import make_table, run, simulate, simulated_table

LABELS = {"classification": "kind", "regression": "amount", "exploration": None}


def out_of_fold(table, result):
    return folds.out_of_fold(Analysed(table, result), lambda share: None)


@pytest.mark.parametrize("method", ["pca", "pls"])
def test_t2_q_and_loadings_equal_scikit_learn(method):
    X, columns = simulate(n_features=9)
    table, Z, n = make_table(X, **columns), scale(X), len(X)
    found = diagnose(table, run(table, method, "amount", params={"n_components": 3}))
    model = PCA(3) if method == "pca" else PLSRegression(3, scale=False)
    scores = model.fit(Z, columns["amount"]).transform(Z)
    loadings = model.components_ if method == "pca" else model.x_loadings_.T
    residuals = Z - scores @ loadings

    assert np.abs(found.loadings.values) == pytest.approx(np.abs(loadings))
    assert found.outliers.t2 == pytest.approx((scores**2 / scores.var(0, ddof=1)).sum(axis=1))
    assert found.outliers.q == pytest.approx((residuals**2).sum(axis=1))
    limit = (n - 1) ** 2 / n * stats.beta.ppf(0.95, 3 / 2, (n - 4) / 2)
    assert found.outliers.limits.t2 == pytest.approx(limit)


def outliers_of(X, method, kinds=None):
    table, label = (make_table(X), None) if kinds is None else (make_table(X, kind=kinds), "kind")
    params = {"n_neighbors": 1} if method == "knn" else {"n_components": 3}
    options = {"cv_method": "none"} if label else {}
    return diagnose(table, run(table, method, label, params=params, **options)).outliers


SPREADS = {
    "even": np.ones(8),
    "spectrum": 1 / np.arange(1, 81),
    "one direction over noise, where Jackson and Mudholkar's h0 is negative": np.r_[
        30, 20, 10, 4, np.full(76, 0.5)
    ],
}


@pytest.mark.parametrize("method", ["pca", "knn", "pls_da"])
@pytest.mark.parametrize(("n", "shape"), list(zip([24, 60, 120], SPREADS, strict=True)))
def test_the_limits_hold_their_levels_in_every_class(method, n, shape):
    """The classes lie far apart, and the first is three times as wide as the others."""
    rng, spreads, kinds = np.random.default_rng(0), SPREADS[shape], np.arange(n) % 3
    turn, past, alarms = np.linalg.qr(rng.normal(size=(len(spreads),) * 2))[0], [], []
    for _ in range(4800 // n):
        X = rng.normal(size=(n, len(spreads)))
        if method != "pca":
            X = X * np.where(kinds, 1, 3)[:, None] + 9 * rng.normal(size=X[:3].shape)[kinds]
        found = outliers_of(X * spreads @ turn, method, None if method == "pca" else kinds)
        past.append([np.greater(found.t2, found.limits.t2), np.greater(found.q, found.limits.q)])
        alarms.append(any(row.is_outlier for row in found.flagged))
    assert np.mean(past, axis=(0, 2)) == pytest.approx([0.05, 0.05], abs=0.015)
    assert np.mean(past, axis=(0, 1))[kinds == 0].mean() == pytest.approx(0.05, abs=0.03)
    assert np.mean(alarms) <= 0.2  # Each of the two statistics may raise one in 20.


@pytest.mark.parametrize("method", ["pca", "knn", "pls_da"])
@pytest.mark.parametrize("n_features", [6, 40, 500])
def test_one_wild_cell_in_24_rows_is_an_outlier(method, n_features):
    rng, kinds = np.random.default_rng(0), np.arange(24) % 3
    for _ in range(10):
        X = rng.normal(10, 1, (24, n_features))
        X[5, 3] *= 1000
        flagged = outliers_of(X, method, None if method == "pca" else kinds).flagged
        wild = [(row.row, row.feature, row.is_outlier) for row in flagged if row.has_wild_value]
        assert (wild, flagged[0].row) == ([(5, "f3", True)], 5)


def test_heavy_tails_rare_compounds_and_a_small_class_s_marker_are_not_wild():
    rng, kinds = np.random.default_rng(0), np.repeat(["common", "rare"], [55, 5])
    X = rng.lognormal(0, 1.5, (60, 300))
    X[1:, 0] = 0
    X[55:, 1] = rng.normal(1e6, 1e5, 5)
    assert not any(row.has_wild_value for row in outliers_of(X, "knn", kinds).flagged)


def test_a_row_is_judged_against_its_own_class():
    rng, kinds = np.random.default_rng(0), np.repeat(list("ABC"), [40, 40, 4])
    X = rng.normal(size=(84, 8)) + 8 * rng.normal(size=(3, 8))[np.arange(84) // 40]
    kinds[0] = "B"
    table = make_table(X, kind=kinds)
    result = run(table, cv_method="none")
    found, parts = diagnose(table, result).outliers, contributions(Analysed(table, result), 0)

    assert [row.row for row in found.flagged if row.is_outlier] == [0]
    assert (sum(parts.t2), sum(parts.q)) == pytest.approx((found.t2[0], found.q[0]))


def test_components_that_leave_nothing_have_no_q_limit():
    table = simulated_table(n_features=3)
    found = diagnose(table, run(table, "pca", None, params={"n_components": 3})).outliers
    assert (found.limits.q, max(found.q)) == (None, 0)


def test_a_spiked_cell_is_named_by_its_table_row_after_exclusions():
    X, columns = simulate(sizes=(12, 12), n_features=30)
    X[20, 7] += 15 * X[:, 7].std()
    table = make_table(X, spectral=True, **columns)
    result = run(table, "pls", "amount", exclusions=[{"row": 2}], cv_folds=3)
    found, model = diagnose(table, result).outliers, Analysed(table, result)
    worst, parts = found.flagged[0], contributions(model, 20)

    assert (worst.row, worst.index, worst.feature, worst.is_outlier) == (20, 19, "f7", True)
    assert np.argmax(getattr(parts, worst.statistic)) == 7
    assert (sum(parts.t2), sum(parts.q)) == pytest.approx((found.t2[19], found.q[19]))
    with pytest.raises(InputError, match="not fitted on row 3"):
        contributions(model, 2)


@pytest.mark.parametrize(
    ("method", "label", "extreme"), [("pls", "Fat", ["T140", "T34"]), ("pca", None, ["T140"])]
)
def test_the_five_spiked_tecator_spectra_lead_the_outliers(reference_data, method, label, extreme):
    content = (reference_data / "tecator-semicolon" / "tecator_train.csv").read_bytes()
    table = read_table(Source("tecator_train.csv", content), ImportOptions()).table
    result = run(table, method, label)
    model = Analysed(table, result)
    found, spiked = diagnose(table, result).outliers, {"T1", "T6", "T17", "T30", "T60"}
    outliers, n, a = [row for row in found.flagged if row.is_outlier], 172, found.n_components
    reference = PCA(a) if method == "pca" else PLSRegression(a, scale=False)
    scores = reference.fit(table.features, table.column("Fat").numbers).transform(table.features)
    t2 = (scores**2 / scores.var(0, ddof=1)).sum(axis=1)
    limit = (n - 1) ** 2 / n * stats.beta.isf(0.05 / n, a / 2, (n - a - 1) / 2)

    assert {row.sample for row in outliers[:5]} == spiked
    assert [row.sample for row in outliers[5:]] == extreme
    assert set(np.array(table.sample_names)[t2 > limit]) - spiked == set(extreme)
    for row in outliers[:5]:
        spike = table.features[row.row].argmax()
        assert row.feature == table.feature_names[spike]
        assert np.argmax(getattr(contributions(model, row.row), row.statistic)) == spike


def test_roc_curves_equal_scikit_learn():
    table = simulated_table(signal=0.5)
    result = run(table, "logistic", params={"C": 1}, holdout={"fraction": 0.3})
    sets = {(each.source, each.unit): each.curves for each in diagnose(table, result).roc}
    assert len(sets) == 4
    for key, listed in [
        (("cross_validation", "row"), result.cv.predictions),
        (("cross_validation", "sample"), result.cv.sample_predictions),
        (("holdout", "row"), result.holdout.predictions),
    ]:
        for code, curve in enumerate(sets[key]):
            pairs = [p.true == curve.label for p in listed], [p.scores[code] for p in listed]
            assert curve.auc == pytest.approx(roc_auc_score(*pairs))
            assert curve.false_positive_rate == pytest.approx(roc_curve(*pairs)[0])
            assert curve.true_positive_rate == pytest.approx(roc_curve(*pairs)[1])


def test_the_acceptance_plot_shows_the_verdicts_of_the_result():
    table = simulated_table(sizes=(9, 8, 8), signal=0.8)
    result = run(table, "simca", cv_folds=5, params={"n_components": 2})
    final, held_out = diagnose(table, result).acceptance, out_of_fold(table, result).acceptance
    for classes, listed in (final, result.training_predictions), (held_out, result.cv.predictions):
        for each in classes:
            accepted = [each.label in p.accepted for p in listed]
            assert (np.add(each.score, each.residual) <= 1).tolist() == accepted
            assert 0 < sum(accepted) < len(accepted)
    for each, distances in zip(final, held_out, strict=True):
        inside = np.add(distances.score, distances.residual) <= 1
        own = np.array(table.annotations["kind"].text) == each.label
        assert each.n_components == 2
        assert each.cross_validation.sensitivity == pytest.approx(inside[own].mean())
        assert each.cross_validation.specificity == pytest.approx(1 - inside[~own].mean())


def test_out_of_fold_scores_equal_scikit_learn_with_procrustes():
    X, columns = simulate()
    table = make_table(X, **columns)
    result = run(table, params={"shrinkage": 0}, cv_folds=5)
    final, expected = np.array(result.score_plot.coordinates).T, np.empty((len(X), 2))
    for fold in result.cv.folds:
        train = np.delete(np.arange(len(X)), fold.test_rows)
        lda = LinearDiscriminantAnalysis().fit(X[train], columns["kind"][train])
        own, centre = lda.transform(X[train]), final[train].mean(axis=0)
        turn, size = linalg.orthogonal_procrustes(own, final[train] - centre)
        tested = lda.transform(X[fold.test_rows])
        expected[fold.test_rows] = tested @ turn * size / (own**2).sum() + centre
    assert np.transpose(out_of_fold(table, result).scores.coordinates) == pytest.approx(expected)


@pytest.mark.parametrize(
    "request_",
    [
        {"method": "pls_da", "params": {"n_components": 5}},
        {"method": "lda", "params": {"shrinkage": 0.1}},
        {"method": "knn", "params": {"n_neighbors": 3}, "feature_selection": {"k": 20}},
    ],
)
def test_noise_that_separates_in_training_does_not_out_of_fold(request_):
    kind = np.tile(["A", "B"], 30)
    table = make_table(np.random.default_rng(1).normal(size=(60, 1000)), kind=kind)
    result = run(table, **request_)
    areas = [
        roc_auc_score(kind, plot.coordinates[0])
        for plot in (result.score_plot, out_of_fold(table, result).scores)
    ]
    assert abs(areas[0] - 0.5) > 0.45
    assert abs(areas[1] - 0.5) < 0.2


def test_too_many_folds_are_merged_and_still_test_every_row(monkeypatch):
    monkeypatch.setattr(folds, "BUDGET_SECONDS", 0)
    table = simulated_table()
    found = out_of_fold(table, run(table))
    assert (found.n_folds, found.merged_folds) == (10, True)
    assert found.indices == list(range(table.n_rows))


@pytest.mark.parametrize("method", ["lda", "pls_da", "simca"])
def test_walk_forward_folds_that_lack_a_class_place_only_the_tested_rows(method):
    X, columns = simulate(sizes=(8, 8, 8))
    columns["kind"][:-9][columns["kind"][:-9] == "C"] = "A"
    columns["kind"][np.isin(columns["sample_name"], columns["sample_name"][-10:])] = "C"
    table = make_table(X, **columns)
    result = run(table, method, cv_method="time_series", cv_folds=2)
    found = out_of_fold(table, result)
    assert found.indices == [each.row for each in result.cv.predictions]
    assert np.isfinite(found.scores.coordinates).all()


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_rebuilt_from_its_stored_result(method):
    table, label = simulated_table(), LABELS[METHODS[method].task]
    options = {"cv_folds": 2, "feature_selection": {"k": 4}} if label else {}
    result = run(table, method, label, **options)
    model = Analysed(table, load_result(result.model_dump_json().encode()))
    assert len(diagnose(table, model.result).outliers.t2) == table.n_rows
    if label:
        assert np.isfinite(out_of_fold(table, model.result).scores.coordinates).all()


@pytest.mark.parametrize(("method", "label"), [("lda", "kind"), ("pls", "amount"), ("pca", None)])
def test_a_model_that_comes_out_differently_names_both_versions(method, label):
    X, columns = simulate(signal=0.5)
    result = run(make_table(X, **columns), method, label)
    result.provenance.versions = {"scikit-learn": "0.24.2"}
    X[0, 0] += 0.1
    with pytest.raises(
        InputError, match=r"scikit-learn 0\.24\.2; this server has .*scikit-learn 1"
    ):
        Analysed(make_table(X, **columns), result)
