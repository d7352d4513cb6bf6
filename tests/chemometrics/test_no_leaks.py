"""Held-out rows have no say in a model, and noise scores as noise."""

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.metrics import balanced_accuracy_score, r2_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from aliquot.chemometrics.data.splitting import inner_splits
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.validation.permutation import design_shuffle

from .builders import check, codes, make_table, run, simulate
from .reference import pipeline


def test_holdout_rows_reach_neither_folds_nor_final_model():
    X, columns = simulate(2, sizes=(8, 8, 7), n_features=40)
    before = run(make_table(X, **columns), "pls_da", holdout={"fraction": 0.25})
    held = [each.row for each in before.holdout.predictions]
    X[held] *= 7
    after = run(make_table(X, **columns), "pls_da", holdout={"fraction": 0.25})

    assert (after.cv, after.model) == (before.cv, before.model)
    assert after.holdout != before.holdout
    samples = {each.sample for each in before.holdout.predictions}
    assert len(samples) == 6
    assert not samples & {each.sample for each in before.training_predictions}
    assert [each.n for each in before.holdout.per_sample.per_class] == [2, 2, 2]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"cv_method": "stratified_group", "cv_repeats": 2},
        {"group_column": "plate"},
        {"order_column": "plate", "gap": 1, "cv_folds": 2},
        {"order_column": "day", "window": 6},
    ],
    ids=str,
)
def test_no_sample_on_both_sides_of_any_split(fields):
    X, columns = simulate(3, sizes=(9, 8, 7))
    sample = np.unique(columns["sample_name"], return_inverse=True)[1]
    columns |= {"plate": sample // 2, "day": sample + np.arange(len(X)) % 3}
    table = make_table(X, **columns)
    study = find_study(table, check(table, "pls_da", **fields).request)
    unit, time = columns[fields.get("group_column", "sample_name")], fields.get("order_column")
    for outer in study.splits:
        inner = inner_splits(study.data, study.request, outer, study.data.y)
        assert inner
        for split in [outer, *inner]:
            assert not set(unit[split.train]) & set(unit[split.test])
            if time:
                ages = columns[time][split.test].min() - columns[time][split.train]
                assert ages.min() > fields.get("gap", 0)
        assert all({*split.train, *split.test} <= {*outer.train} for split in inner)


def noise(seed, n_features=8, design="replicates"):
    """Labels that have nothing to do with the values, though replicates and batches show."""
    rng = np.random.default_rng(seed)
    n_samples, n_replicates = 24, 1 if design == "rows" else 3
    batch = np.arange(n_samples) // 6
    shares = np.array([0.15, 0.85, 0.3, 0.7])[batch] if design == "batches" else 0.5
    kind = np.argsort(np.argsort(rng.random(n_samples) - shares)) // 12
    centres = rng.normal(size=(n_samples, n_features))
    if design == "batches":
        centres += 2 * rng.normal(size=(4, n_features))[batch]
    if design == "before and after":
        kind = np.arange(n_samples) % 2
    sample = np.repeat(np.arange(n_samples), n_replicates)
    X = centres[sample] + 0.2 * rng.normal(size=(len(sample), n_features))
    amount = rng.normal(size=n_samples)[sample]
    names = sample // 2 if design == "before and after" else sample
    return make_table(X, sample_name=names, kind=kind[sample], batch=batch[sample], amount=amount)


@pytest.mark.parametrize(
    "fields",
    [
        {"method": "lda"},
        {"method": "pls_da"},
        {"method": "knn"},
        {"method": "lda", "feature_selection": {"k": 5}},
        {"method": "svm", "cv_folds": 4},
    ],
    ids=str,
)
def test_noise_scores_no_better_than_chance(fields):
    scores = [run(noise(seed, 100), **fields).cv.pooled.balanced_accuracy for seed in range(8)]
    assert np.mean(scores) < 0.5 + 2 * np.std(scores) / np.sqrt(len(scores))


def test_noise_has_no_predictive_power_for_a_quantity():
    assert np.mean([run(noise(seed, 100), "pls", "amount").cv.pooled.q2 for seed in range(8)]) < 0


def test_leakage_check_shows_what_the_shortcuts_would_claim():
    result = run(noise(0, 1000), feature_selection={"k": 10}, leakage_check=True)
    scores = {each.name: each.pooled.accuracy for each in result.leakage}
    assert scores["honest"] == result.cv.pooled.accuracy < 0.7
    assert min(scores["row_folds"], scores["selection_on_all_rows"]) > 0.8


def test_leakage_check_of_a_leaky_request_adds_the_honest_figure():
    table = noise(0, 20)
    result = run(table, cv_method="kfold", leakage_check=True)
    assert [each.pooled for each in result.leakage] == [run(table).cv.pooled, result.cv.pooled]
    assert "optimistic" in result.summary


@pytest.mark.parametrize(
    ("design", "fields"),
    [
        ("replicates", {}),
        ("replicates", {"method": "pls", "label_column": "amount", "params": {"n_components": 2}}),
        ("replicates", {"params": {"shrinkage": [1, 0.01]}, "cv_folds": 4}),
        ("rows", {"cv_method": "stratified", "cv_folds": 4}),
        ("batches", {"group_column": "batch"}),
        ("before and after", {}),
    ],
    ids=str,
)
def test_permutation_test_holds_its_level(design, fields):
    n_tables = 200
    tables = (noise(seed, design=design) for seed in range(n_tables))
    p = np.array([run(each, n_permutations=39, **fields).permutation.p_value for each in tables])
    assert (p <= 0.05).sum() <= binom.ppf(0.99, n_tables, 0.05)
    assert 0.42 < p.mean() < 0.62


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"method": "pls_da"},
        {"method": "knn", "cv_method": "stratified", "cv_folds": 3},
        {"method": "ridge", "label_column": "amount"},
        {"label_column": "sample_name"},
    ],
    ids=str,
)
def test_clear_signal_gives_the_smallest_p_value(fields):
    X, columns = simulate(4, sizes=(8, 8, 7), n_features=12, signal=3)
    assert run(make_table(X, **columns), n_permutations=49, **fields).permutation.p_value == 1 / 50


@pytest.mark.parametrize(
    "fields",
    [
        {"params": {"shrinkage": 0}},
        {"params": {"shrinkage": 0.1}, "feature_selection": {"k": 3}},
        {"method": "pls_da", "params": {"n_components": 3}},
        {"method": "knn", "params": {"n_neighbors": 3}, "feature_selection": {"k": 4}},
        {"method": "pls", "label_column": "amount", "params": {"n_components": 2}},
    ],
    ids=str,
)
@pytest.mark.parametrize("n_features", [9, 60])
def test_null_scores_equal_scikit_learn_on_the_permuted_labels(fields, n_features):
    X, columns = simulate(5, replicates=(2, 5), n_features=n_features)
    table = make_table(X, **columns)
    result = run(table, n_permutations=30, cv_folds=4, **fields)
    shuffle = design_shuffle(find_study(table, result.request))
    model = pipeline(result.request.method, result.model.params)
    score = balanced_accuracy_score if result.classes else r2_score
    for number in (0, 13, 29):
        y = shuffle.labellings(42, range(number, number + 1))[0]
        predicted = cross_val_predict(model, X, y, groups=columns["sample_name"], cv=GroupKFold(4))
        assert result.permutation.null[number] == pytest.approx(score(y, predicted))
    pooled = result.cv.pooled
    assert result.permutation.observed == pytest.approx(
        getattr(pooled, result.permutation.statistic)
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"method": "pls", "feature_selection": {"k": [2, 5]}},
        {"method": "ridge", "feature_selection": {"k": 3, "scope": "all_rows"}},
    ],
    ids=str,
)
def test_each_permutation_repeats_selection_and_tuning(fields):
    X, columns = simulate(5, n_features=20)
    table = make_table(X, **columns)
    result = run(table, label_column="amount", n_permutations=15, **fields)
    labellings = design_shuffle(find_study(table, result.request)).labellings(42, range(15))
    for number in (0, 14):
        permuted = make_table(X, **columns | {"amount": labellings[number]})
        expected = run(permuted, label_column="amount", **fields).cv.pooled.q2
        assert result.permutation.null[number] == pytest.approx(expected)


def shuffled(columns, **fields):
    X = np.random.default_rng(0).normal(size=(len(columns["kind"]), 3))
    table = make_table(X, **columns)
    study = find_study(table, check(table, n_permutations=99, **fields).request)
    return study.data.y, design_shuffle(study).labellings(0, range(20))


SAMPLE = np.repeat(np.arange(12), 2)


def assert_moves(labellings, y, units, blocks):
    assert (labellings != y).any()
    for labels in labellings:
        assert all(len(set(labels[units == unit])) == 1 for unit in set(units))
        assert all(sorted(labels[blocks == b]) == sorted(y[blocks == b]) for b in set(blocks))


def test_labels_move_between_whole_groups_that_share_one():
    columns = {"sample_name": SAMPLE, "plate": SAMPLE // 2, "kind": SAMPLE // 6}
    y, labellings = shuffled(columns, group_column="plate")
    assert_moves(labellings, y, SAMPLE // 2, 0 * SAMPLE)


def test_labels_stay_inside_mixed_groups():
    columns = {"sample_name": SAMPLE, "plate": SAMPLE // 4, "kind": (SAMPLE % 3 == 0) * 1}
    y, labellings = shuffled(columns, group_column="plate")
    assert_moves(labellings, y, SAMPLE, SAMPLE // 4)


def test_before_and_after_are_swapped_within_each_sample():
    y, labellings = shuffled({"sample_name": SAMPLE, "kind": np.arange(24) % 2})
    assert_moves(labellings, y, np.arange(24), SAMPLE)


def test_replicates_of_before_and_after_move_together():
    rows = np.arange(48)
    y, labellings = shuffled({"sample_name": rows // 6, "kind": rows // 3 % 2})
    assert_moves(labellings, y, rows // 3, rows // 6)


def test_plates_of_one_label_that_share_samples_move_together():
    plate = SAMPLE // 3 * 2 + np.arange(24) % 2
    columns = {"sample_name": SAMPLE, "plate": plate, "kind": SAMPLE // 6}
    y, labellings = shuffled(columns, group_column="plate")
    assert_moves(labellings, y, SAMPLE // 3, 0 * SAMPLE)
    y, labellings = shuffled(columns | {"kind": plate % 2}, group_column="plate")
    assert_moves(labellings, y, plate, SAMPLE // 3)


def test_sample_names_stay_within_the_day_that_is_left_out():
    day = np.arange(24) % 2
    y, labellings = shuffled(
        {"sample_name": SAMPLE, "kind": SAMPLE, "day": day}, group_column="day"
    )
    assert_moves(labellings, y, np.arange(24), day)


def test_labels_stay_within_folds_that_sorted_names_have_stratified():
    sample = np.repeat(np.arange(24), 2)
    y, labellings = shuffled({"sample_name": sample, "kind": sample // 12}, cv_folds=4)
    assert_moves(labellings, y, sample, sample % 4)


def test_labels_still_move_when_each_stratified_fold_is_one_sample():
    columns = {"sample_name": SAMPLE, "kind": SAMPLE // 6}
    y, labellings = shuffled(columns, cv_method="stratified_group", cv_folds=12)
    assert_moves(labellings, y, SAMPLE, 0 * SAMPLE)


def test_row_folds_of_the_leakage_check_split_the_groups_of_a_table_without_samples():
    plate = np.repeat(np.arange(12), 5)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12, 20))[plate] + 0.1 * rng.normal(size=(60, 20))
    table = make_table(X, plate=plate, kind=plate % 2)
    honest, by_rows = run(table, group_column="plate", leakage_check=True).leakage
    assert (honest.pooled.accuracy < 0.8, by_rows.pooled.accuracy) == (True, 1)
    assert "plate" not in by_rows.description


def test_too_few_arrangements_are_named():
    sample = np.repeat(np.arange(6), 3)
    X = np.random.default_rng(0).normal(size=(18, 3))
    checked = check(make_table(X, sample_name=sample, kind=sample // 3), n_permutations=999)
    assert "few_arrangements" in codes(checked.notices)
    assert "10 distinct ways" in checked.notices[-1].message
