"""About 95% of ordinary new samples pass, and what is unlike the training samples does not."""

import runpy
from itertools import islice

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.domain.bounds import upper_bound
from aliquot.chemometrics.model.domain.ruler import Clouds
from aliquot.chemometrics.model.prediction.predict import predict
from tests.chemometrics.builders import make_table, run
from tests.support.programs import ROOT


class Population:
    """Simulated samples of three classes, on a few latent factors, with noisy replicates."""

    def __init__(self, seed, n_features):
        self.rng = np.random.default_rng(seed)
        self.centres = 1.5 * self.rng.normal(size=(3, n_features))
        self.factors = self.rng.normal(size=(3, n_features))

    def rows(self, n_samples, n_replicates):
        rng, kinds = self.rng, np.arange(n_samples) % 3
        samples = self.centres[kinds] + rng.normal(size=(n_samples, 3)) @ self.factors
        samples += 0.4 * rng.normal(size=samples.shape)
        X = np.repeat(samples, n_replicates, axis=0)
        names = np.repeat([f"s{i}" for i in range(n_samples)], n_replicates)
        columns = {
            "sample_name": names,
            "kind": np.repeat(np.array(list("ABC"))[kinds], n_replicates),
        }
        return X + 0.4 * rng.normal(size=X.shape), columns


def fit(X, columns, method="pls_da", **request):
    table = make_table(X, **columns)
    params = {"n_components": 4} if method == "pls_da" else {"shrinkage": 0.1}
    return model_of(table, run(table, method, cv_method="none", params=params, **request))


def passing(entries):
    return np.mean([each.in_domain for each in entries])


@pytest.mark.parametrize(
    ("n_samples", "n_replicates", "n_features", "options"),
    [
        (45, 3, 8, {"method": "lda"}),
        (30, 3, 300, {}),
        (60, 1, 300, {"feature_selection": {"k": 10}}),
        (12, 4, 20, {}),
    ],
    ids=["narrow", "wide", "wide, selected", "few samples"],
)
def test_about_95_percent_of_ordinary_new_samples_pass(
    n_samples, n_replicates, n_features, options
):
    shares = []
    for seed in range(12):
        population = Population(seed, n_features)
        model = fit(*population.rows(n_samples, n_replicates), **options)
        X, columns = population.rows(150, n_replicates)
        result = predict(model, make_table(X, sample_name=columns["sample_name"]))
        shares.append([passing(result.rows), passing(result.samples)])
    assert np.mean(shares, axis=0) == pytest.approx([0.95, 0.95], abs=0.03)


@pytest.mark.parametrize("options", [{}, {"method": "lda"}, {"feature_selection": {"k": 10}}])
def test_the_training_rows_of_a_wide_table_are_like_themselves(options):
    X = np.random.default_rng(0).normal(size=(40, 2000))
    model = fit(X, {"kind": np.tile(["A", "B"], 20)}, **options)
    assert passing(predict(model, make_table(X)).rows) >= 0.95


def test_a_large_table_is_calibrated_with_approximate_components():
    population = Population(0, 650)
    X, columns = population.rows(650, 1)
    model = fit(X, columns, scaling="center")
    result = predict(model, make_table(population.rows(1000, 1)[0]))
    assert passing(result.rows) == pytest.approx(0.95, abs=0.03)
    components = model.whole.domain.ruler.components
    best = PCA(len(components), svd_solver="full").fit(X).explained_variance_.sum()
    assert (X @ components.T).var(axis=0, ddof=1).sum() == pytest.approx(best, rel=0.01)


def test_the_distance_to_the_nearest_class_is_that_of_mahalanobis():
    rng = np.random.default_rng(0)
    axes, spreads = np.linalg.qr(rng.normal(size=(9, 3)))[0].T, np.array([30, 4, 1])
    centres, rows = rng.normal(size=(4, 9)), rng.normal(size=(20, 9))
    covariance = axes.T * (spreads**2 - 0.25) @ axes + 0.25 * np.eye(9)
    expected = cdist(rows, centres, "mahalanobis", VI=np.linalg.inv(covariance)).min(axis=1)
    np.testing.assert_allclose(Clouds(centres, axes, spreads, 0.5).distance(rows), expected)


def test_a_model_keeps_the_medians_of_features_with_gaps():
    X, columns = Population(0, 12).rows(30, 1)
    X[np.random.default_rng(0).random(X.shape) < 0.1] = np.nan
    assert fit(X, columns).medians.tolist() == np.nanmedian(X, axis=0).tolist()


def test_one_replicate_of_a_new_sample_is_judged_as_its_row():
    population = Population(0, 12)
    model = fit(*population.rows(30, 6))
    result = predict(model, make_table(population.rows(40, 1)[0]))
    assert [each.distance for each in result.samples] == [each.distance for each in result.rows]


def test_a_difference_only_in_dropped_features_is_seen():
    population = Population(0, 40)
    X, columns = population.rows(45, 2)
    model = fit(X, columns, "lda", feature_selection={"k": 5})
    dropped = [j for j in range(40) if j not in model.predictor.columns][:3]
    new = population.rows(20, 1)[0]
    before = predict(model, make_table(new.copy()))
    new[:, dropped] += 5 * X[:, dropped].std(axis=0)
    after = predict(model, make_table(new))

    assert [(each.extrapolated or each).scores for each in after.rows] == [
        each.scores for each in before.rows
    ]
    assert passing(before.rows) >= 0.85
    assert {each.reason for each in after.rows} == {"new_pattern"}


def test_a_row_far_out_in_the_plane_of_the_model_is_seen():
    X, columns = Population(0, 200).rows(45, 2)
    far = X.mean(axis=0) + 4 * (X[columns["kind"] == "A"].mean(axis=0) - X.mean(axis=0))
    [answer] = predict(fit(X, columns, "lda"), make_table([far])).samples
    assert (answer.extrapolated.predicted, max(answer.extrapolated.scores)) == (
        "A",
        pytest.approx(1),
    )
    assert (answer.in_domain, answer.reason) == (False, "extreme")


def test_a_row_far_out_in_a_few_selected_features_of_many_is_seen():
    rng, kind = np.random.default_rng(0), np.tile(["A", "B"], 30)
    X = rng.normal(size=(60, 3000))
    X[kind == "A", :3] += 3
    model = fit(X, {"kind": kind}, "lda", feature_selection={"k": 3})
    new = rng.normal(size=(10, 3000))
    new[:, :3] = 9
    assert {each.reason for each in predict(model, make_table(new)).rows} == {"extreme"}


def test_the_gap_between_tight_classes_is_outside():
    rng, kind = np.random.default_rng(0), np.tile(["A", "B"], 30)
    X = rng.normal(size=(60, 6)) + 12 * (kind == "A")[:, None]
    [answer] = predict(fit(X, {"kind": kind}, "lda"), make_table([X.mean(axis=0)])).rows
    assert answer.reason == "no_neighbour"


def test_the_gaps_between_standards_are_inside_and_what_lies_beyond_is_not():
    rng = np.random.default_rng(0)
    spectrum, interference = rng.uniform(size=(2, 40))

    def measure(amounts):
        return np.outer(amounts, spectrum) + 0.3 * rng.normal(size=(len(amounts), 40))

    amounts = np.repeat([0.0, 10, 20, 40, 80], 6)
    table = make_table(measure(amounts), amount=amounts)
    result = run(table, "pls", "amount", params={"n_components": 1}, group_replicates=False)
    model = model_of(table, result)
    assert passing(predict(model, make_table(measure(np.linspace(1, 79, 100)))).rows) > 0.85
    unlike = np.vstack([measure([200]), measure([30]) + 5 * interference])
    assert passing(predict(model, make_table(unlike)).rows) == 0


def test_where_each_class_is_one_sample_its_readings_set_the_limit():
    rng, kind = np.random.default_rng(0), np.repeat([0, 1, 2], 60)
    centres, spreads = 5 * rng.normal(size=(3, 6)), np.array([[0.3], [0.6], [1.2]])

    def readings(kind):
        return centres[kind] + spreads[kind] * rng.normal(size=(len(kind), 6))

    names = kind.astype(str)
    model = fit(readings(kind), {"sample_name": names, "kind": names}, "lda")
    assert 0.92 <= passing(predict(model, make_table(readings(np.tile(kind, 5)))).rows) <= 0.98


def test_a_new_class_that_differs_only_where_the_classes_are_tight_is_outside():
    """As in spectra: scatter swamps everything, and the classes part along one faint direction."""
    rng, kind = np.random.default_rng(0), np.tile([0, 1, 2], 40)
    factors, faint = 3 * rng.normal(size=(12, 40)), rng.normal(size=40)

    def rows(places):
        X = rng.normal(size=(len(places), 12)) @ factors + np.outer(places, 0.1 * faint)
        return X + 0.02 * rng.normal(size=X.shape)

    model = fit(rows(kind), {"kind": kind.astype(str)}, "lda")
    between = predict(model, make_table(rows(np.full(50, 0.5)))).rows
    assert passing(predict(model, make_table(rows(np.tile(kind, 3)))).rows) >= 0.9
    assert np.mean([each.reason == "far_from_classes" for each in between]) >= 0.9


def test_on_real_tables_ordinary_samples_pass_and_an_unseen_class_mostly_does_not(reference_data):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "domain.py"))
    tables = islice(benchmark["real_tables"](reference_data), benchmark["N_TUNED"])
    shares = np.array([benchmark["measure"](*each[1:]) for each in tables])
    assert shares[:, 1].min() >= 0.93
    assert shares[:, 2].mean() <= 0.3


def test_gross_training_outliers_do_not_widen_the_limit():
    population = Population(0, 30)
    X, columns = population.rows(30, 1)
    spread = X.std(axis=0)
    X[[3, 17], [5, 9]] += 50 * spread[[5, 9]]
    new = population.rows(20, 1)[0]
    new[:, 20:23] += 4 * spread[20:23]
    assert passing(predict(fit(X, columns, scaling="center"), make_table(new)).rows) == 0


@pytest.mark.parametrize("n", [8, 19, 100])
def test_the_bound_covers_95_percent_of_new_values(n):
    rng = np.random.default_rng(0)
    bounds = [upper_bound(rng.normal(size=n), np.arange(n)) for _ in range(400)]
    assert np.mean(rng.normal(size=(500, 1)) <= bounds) == pytest.approx(0.955, abs=0.02)
