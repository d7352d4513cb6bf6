import numpy as np
import pytest

from .builders import make_table, run, simulate
from .reference import assert_equals_scikit_learn


def sensitivity(result):
    return np.mean([each.true in each.accepted for each in result.holdout.predictions])


@pytest.mark.parametrize(
    ("n_features", "scaling"), [(8, "autoscale"), (150, "autoscale"), (150, "center")]
)
def test_a_class_accepts_about_95_percent_of_its_own_new_samples(n_features, scaling):
    rates = {"held_out": [], "training": []}
    for seed in range(6):
        X, columns = simulate(seed, sizes=(60, 60), n_features=n_features)
        table = make_table(X, **columns)
        fields = {"holdout": {"fraction": 0.8}, "cv_method": "none", "scaling": scaling}
        for limits, found in rates.items():
            params = {"limits": limits, "n_components": "auto" if limits == "held_out" else 5}
            found.append(sensitivity(run(table, "simca", params=params, **fields)))
    assert 0.9 < np.mean(rates["held_out"]) < 0.99
    assert np.mean(rates["training"]) < 0.9


def test_a_row_that_no_class_accepts_counts_as_wrong():
    X, columns = simulate(0, sizes=(12, 12))
    X[columns["sample_name"] == "s003"] += 200
    cv = run(make_table(X, **columns), "simca").cv
    stranger = next(each for each in cv.sample_predictions if each.sample == "s003")
    assert (stranger.predicted, stranger.accepted) == (None, [])
    wrong = sum(each.predicted != each.true for each in cv.predictions)
    assert cv.pooled.n - cv.pooled.n_correct == wrong >= sum(cv.pooled.unassigned) > 0


def test_peaks_that_one_sample_alone_has_do_not_reject_it():
    predictions = []
    for seed in range(4):
        X, columns = simulate(seed, sizes=(12, 12), replicates=(1, 1))
        table = make_table(np.hstack([X, 1e6 * np.eye(24)]), **columns)
        predictions += run(table, "simca").cv.predictions
    assert np.mean([each.true in each.accepted for each in predictions]) > 0.85


@pytest.mark.parametrize("params", [{}, {"limits": "training"}, {"n_components": 3}], ids=str)
def test_classes_of_one_size_keep_their_own_number_of_components(params):
    X, columns = simulate(0, (9, 9, 9), (1, 1), n_features=9)
    flat = columns["kind"] == "B"
    X[flat] = X[flat][:, :3] @ np.random.default_rng(0).normal(size=(3, 9))
    result = run(
        make_table(X, **columns), "simca", params=params, cv_method="stratified", cv_folds=3
    )
    assert_equals_scikit_learn(result, X, columns["kind"])
