"""Stepwise and interval selection, whole sensors, and the feature curve's answer."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_predict

from aliquot.chemometrics.algebra.latent import converged_pls
from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.selection.intervals import held_out_rows, pls_errors
from aliquot.chemometrics.validation.loop import cross_validate
from aliquot.chemometrics.validation.permutation import design_shuffle

from .builders import check, from_frame, make_table, refusal, run, simulate, simulated_table


@pytest.fixture(scope="module")
def plates(reference_data):
    frame = pd.read_csv(reference_data / "plates" / "plates-fatty-acids" / "expected.csv")
    frame = frame[frame["sample_name"] != "O_repeat_9"]
    return from_frame(frame, ["sample_name", "analyte", "repeat", "date"])


def test_five_of_the_fatty_acid_sensors_do_as_well_as_all(plates):
    five = ["GRP22", "CCHept-L21S-I24Y", "CCHept-L28W", "GRP46", "CCHept-I24K"]
    selection = {"method": "stepwise", "k": 5}
    fields = {"params": {"shrinkage": 0}, "feature_selection": selection, "feature_curve": True}
    result = run(plates, "lda", "analyte", group_replicates=False, **fields)
    correct = {point.k: point.pooled.n_correct for point in result.feature_curve}

    assert result.feature_selection.selected == five
    assert [correct[k] for k in (2, 3, 5, 7)] == [47, 47, 48, 49]
    assert result.fewest_features.selected == five
    assert f"These 5 features do as well as all {len(plates.feature_names)}" in result.summary
    line, bars, ring = describe(Subject(plates, result), "feature-curve").marks
    assert (ring.x, ring.y) == ([5], [result.cv.pooled.balanced_accuracy])
    assert line.x == list(correct)
    assert bars.spans.low == [point.interval.low for point in result.feature_curve]


@pytest.mark.parametrize(("method", "label"), [("lda", "kind"), ("least_squares", "amount")])
def test_each_step_takes_the_lowest_ratio_of_determinants(method, label):
    X, columns = simulate(n_features=12, signal=0.5)
    y, order = columns[label], []
    design = y[:, None] == np.unique(y) if method == "lda" else np.c_[y, y**0]
    within, total = X - design @ np.linalg.lstsq(design * 1.0, X)[0], X - X.mean(axis=0)

    def wilks(added):
        W, T = within[:, [*order, added]], total[:, [*order, added]]
        return np.linalg.det(W.T @ W) / np.linalg.det(T.T @ T)

    for _ in range(8):
        order.append(min(set(range(12)) - set(order), key=wilks))
    # A copy and a constant add nothing.
    table = make_table(np.c_[X, 2 * X[:, order[0]], np.ones(len(X))], **columns)
    result = run(table, method, label, feature_selection={"method": "stepwise", "k": 8})
    assert result.feature_selection.selected == [f"f{index}" for index in order]


def sensor_table(**options):
    X, columns = simulate(n_features=11, **options)
    names = [f"dye{dye}_{channel}" for channel in "RGB" for dye in range(4)][:11]
    return make_table(X, names=names, **columns)


@pytest.mark.parametrize("selector", ["anova", "stepwise", "intervals"])
def test_permutations_of_unequal_sensors_equal_separate_analyses(selector):
    table = sensor_table(signal=0.3)
    selection = {"method": selector, "k": 2, "by_sensor": True}
    fields = {"feature_selection": selection, "params": {"shrinkage": 0.3}}
    result = run(table, **fields, n_permutations=4)
    kept = result.feature_selection.whole.selected
    assert len(kept) == 2
    assert result.model.features == [name for name in table.feature_names if name[:4] in kept]
    figure = describe(Subject(table, result), "selection")
    assert {tick.text for tick in figure.x.ticks} <= set(table.sensors)
    assert sum(figure.marks[0].y) == approx(2)

    labellings = design_shuffle(find_study(table, result.request)).labellings(42, range(4))
    for y, score in zip(labellings, result.permutation.null, strict=True):
        kind = make_table(table.features, kind=np.array(result.classes)[y]).annotations
        shuffled = replace(table, annotations=table.annotations | kind)
        assert run(shuffled, **fields).cv.pooled.balanced_accuracy == approx(score)


def test_the_curve_is_stepwise_and_by_sensor_unless_told_otherwise():
    result = run(sensor_table(sizes=(9, 9, 9), signal=3), feature_curve={})
    assert dict(result.request.feature_curve) == {"method": "stepwise", "by_sensor": True}
    assert [point.k for point in result.feature_curve] == [1, 2, 3, 4]
    assert result.feature_curve[-1].pooled == result.cv.pooled
    assert result.fewest_features.unit == "sensor"
    assert "as well as all 4 " in result.fewest_features.sentence


def test_intervals_find_the_two_bands_that_a_quantity_needs():
    rng = np.random.default_rng(0)
    X, (signal, background) = rng.normal(size=(40, 60)), 3 * rng.normal(size=(2, 40, 1))
    X[:, 10:20] += signal + background
    X[:, 40:50] += background
    axis = np.r_[100 + np.arange(30), 500 + np.arange(30)][::-1]
    table = make_table(X, axis=axis, amount=signal[:, 0])
    result = run(table, "pls", "amount", feature_selection={"method": "intervals", "k": 2})
    assert result.feature_selection.whole.selected == ["510 to 519", "110 to 119"]
    assert result.model.features == [f"f{index}" for index in (*range(10, 20), *range(40, 50))]


def test_intervals_hold_out_whole_samples_and_score_them_by_pls():
    X, columns = simulate(n_features=12)
    y, samples = columns["amount"], columns["sample_name"]
    tests = held_out_rows(samples, 0)
    assert (tests.sum(axis=0) == 1).all()
    assert not any(set(samples[each]) & set(samples[~each]) for each in tests)
    folds = [(np.flatnonzero(~each), np.flatnonzero(each)) for each in tests]
    errors = np.sum([list(pls_errors(X, y[:, None], each)) for each in tests], axis=0)
    assert errors[3] == approx(
        np.sum((cross_val_predict(converged_pls(4), X, y, cv=folds) - y) ** 2)
    )


def test_replicates_stay_together_for_intervals_when_groups_split_them():
    X, columns = simulate()
    table = make_table(X, spectral=True, day=np.arange(len(X)) % 4, **columns)
    study = find_study(table, check(table, group_column="day").request)
    assert np.array_equal(study.independent, study.data.samples)


@pytest.mark.parametrize("selector", ["stepwise", "intervals"])
def test_noise_with_replicates_stays_at_chance(selector):
    scores, answers = [], []
    for seed in range(5):
        table = simulated_table(True, seed=seed, sizes=(10, 10), n_features=30, signal=0)
        fields = {"feature_selection": {"method": selector, "k": 2}, "feature_curve": True}
        result = run(table, **fields, cv_method="stratified_group", cv_folds=5)
        scores.append(result.cv.pooled.balanced_accuracy)
        answers.append(result.fewest_features.k)
    assert np.mean(scores) < 0.6
    assert answers == [None] * 5


def test_what_cannot_be_selected_is_refused_by_name():
    table, intervals = sensor_table(), {"method": "intervals"}
    assert refusal(table, feature_selection={"k": 5, "by_sensor": True}) == (
        "feature_selection.k",
        "At most 4 sensors can be selected here, not 5.",
    )
    assert "no spectral axis" in refusal(table, feature_selection=intervals)[1]
    assert refusal(table, feature_curve=intervals | {"by_sensor": False})[0] == "feature_curve"
    too_many = intervals | {"n_intervals": 7}
    assert "6 points" in refusal(simulated_table(True), feature_selection=too_many)[1]


@pytest.mark.parametrize("n_features", [9, 90])
@pytest.mark.parametrize("selector", ["stepwise", "anova"])
def test_lda_on_every_size_at_once_is_lda_on_each(selector, n_features):
    X, columns = simulate(sizes=(6, 5, 1), n_features=n_features, signal=0.4)
    X[:, 0] = 7
    selection = {"method": selector, "k": [1, 2, 5, 9]}
    fields = {"feature_selection": selection, "params": {"shrinkage": 0}, "scaling": "none"}
    table = make_table(X, **columns)
    study = find_study(table, check(table, **fields).request)
    y = study.data.y
    labellings = np.array([y, y[::-1], np.roll(y, 5), y.clip(0, 1)])
    for batch in cross_validate(METHODS["lda"], study, study.splits[-3:], labellings):
        assert not batch.pipeline.stages
        split = study.splits[-3:][batch.folds[0]]
        for chosen, output in zip(batch.pipeline.chosen, batch.outputs, strict=True):
            for index, labels in enumerate(labellings[batch.labellings]):
                kept = X[:, chosen.mask[index]]
                lda = LinearDiscriminantAnalysis().fit(kept[split.train], labels[split.train])
                assert list(output.predicted[0, index]) == list(lda.predict(kept[split.test]))
                shares = softmax(output.scores[0, index].T, axis=1)[:, lda.classes_]
                assert shares == approx(lda.predict_proba(kept[split.test]), abs=1e-8)


def test_sizes_that_hold_a_copy_are_fitted_one_by_one():
    X, columns = simulate(n_features=3)
    table = make_table(np.c_[X, X], **columns)
    study = find_study(table, check(table, feature_selection={"method": "anova"}).request)
    batch = next(cross_validate(METHODS["lda"], study, study.splits[:1], study.data.y[None]))
    assert len(batch.pipeline.stages) == len(study.candidates) > 1
