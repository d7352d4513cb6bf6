"""Predictions for new rows equal those of a scikit-learn pipeline fitted on the training rows."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.metrics import confusion_matrix, root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.preprocessing.recipe import needed_features
from aliquot.errors import InputError
from tests.chemometrics.builders import codes, make_table, run, run_and_save, simulate


class Study:
    """Simulated samples, of which the later ones are new."""

    def __init__(self, n_training=24, spectral=False, **options):
        X, columns = simulate(**{"sizes": (12, 12, 12), "signal": 0.8, **options})
        is_old = columns["sample_name"] < f"s{n_training:03}"
        self.X, self.new_X, self.spectral = X[is_old], X[~is_old], spectral
        self.old = {name: values[is_old] for name, values in columns.items()}
        self.new = {name: values[~is_old].astype(object) for name, values in columns.items()}

    def predict(self, method="lda", label="kind", given=("sample_name",), **request):
        table = make_table(self.X, spectral=self.spectral, **self.old)
        self.analysis, predictor = run_and_save(table, method, label, **request)
        new = make_table(self.new_X, **{name: self.new[name].tolist() for name in given})
        return predict(model_of(table, self.analysis, predictor), new)


def lda(*steps):
    return make_pipeline(*steps, StandardScaler(), LinearDiscriminantAnalysis())


def test_classes_scores_and_the_external_test():
    study = Study()
    result = study.predict(given=["sample_name", "kind"], feature_selection={"k": 4})
    reference = lda(SelectKBest(k=4)).fit(study.X, study.old["kind"])
    expected = reference.predict(study.new_X)

    assert [each.predicted for each in result.rows] == expected.tolist()
    scores = np.array([each.scores for each in result.rows])
    assert scores == pytest.approx(reference.predict_proba(study.new_X), abs=1e-9)
    matrix = confusion_matrix(study.new["kind"], expected)
    assert result.external_test.pooled.confusion_matrix == matrix.tolist()
    assert [each.sample for each in result.samples] == list(dict.fromkeys(study.new["sample_name"]))
    for sample in result.samples:
        votes = expected[sample.rows].tolist()
        assert votes.count(sample.predicted) == max(map(votes.count, votes))


def test_a_quantity_with_its_expected_error():
    study = Study()
    given = ["sample_name", "amount"]
    result = study.predict("pls", "amount", given, params={"n_components": 3})
    reference = make_pipeline(StandardScaler(), PLSRegression(3, scale=False))
    expected = reference.fit(study.X, study.old["amount"]).predict(study.new_X)

    assert [each.predicted for each in result.rows] == pytest.approx(expected)
    assert result.samples[0].predicted == pytest.approx(expected[result.samples[0].rows].mean())
    assert result.rows[0].expected_error == study.analysis.cv.pooled.rmse
    assert result.samples[0].expected_error == study.analysis.cv.per_sample.rmse
    rmse = root_mean_squared_error(study.new["amount"], expected)
    assert result.external_test.pooled.rmse == pytest.approx(rmse)


def test_the_interval_holds_about_95_percent_of_new_values():
    study = Study(n_training=200, sizes=(600,), replicates=(1, 1))
    result = study.predict("pls", "amount", ["amount"], cv_folds=5, params={"n_components": 2})
    covered = [each.interval.low <= each.true <= each.interval.high for each in result.rows]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.035)


def test_replicates_are_averaged_as_in_the_analysis():
    study = Study()
    result = study.predict(average_replicates=True)
    means = pd.DataFrame(study.X).groupby(study.old["sample_name"]).mean()
    kinds = pd.Series(study.old["kind"]).groupby(study.old["sample_name"]).first()
    new_means = pd.DataFrame(study.new_X).groupby(study.new["sample_name"]).mean()
    expected = lda().fit(means, kinds).predict_proba(new_means)

    assert np.array([each.scores for each in result.samples]) == pytest.approx(expected, abs=1e-9)
    assert [(each.row, each.rows) for each in result.rows] == [
        (None, s.rows) for s in result.samples
    ]


@pytest.mark.parametrize("strategy", [None, "knn"])
def test_gaps_are_filled_from_the_training_rows_even_if_those_had_none(strategy):
    study = Study()
    study.new_X[[0, 0, 5], [1, 2, 3]] = np.nan
    study.new_X[8] = np.nan
    recipe = [{"step": "impute", "strategy": strategy}] if strategy else []
    result = study.predict(preprocessing=recipe)
    imputer = KNNImputer() if strategy else SimpleImputer(strategy="median")
    expected = lda(imputer).fit(study.X, study.old["kind"]).predict_proba(study.new_X)

    scores = [(each.extrapolated or each).scores for each in result.rows]
    assert np.array(scores) == pytest.approx(expected, abs=1e-9)
    assert [each.row for each in result.rows if each.predicted is None] == [0, 8]
    assert (result.n_filled, result.rows[0].n_filled) == (9, 2)
    assert "9 missing values in rows 1, 6, 9" in result.notices[0].message
    assert (result.rows[8].in_domain, result.rows[8].reason) == (False, "incomplete")


def test_a_row_that_cannot_be_preprocessed_costs_only_itself():
    study = Study(spectral=True, n_features=20)
    request = {"method": "pls_da", "preprocessing": [{"step": "snv"}], "cv_method": "none"}
    whole = study.predict(**request)
    study.new_X[1] = 0
    result = study.predict(given=["sample_name", "kind"], **request)

    assert (result.rows[1].predicted, result.rows[1].reason) == (None, "unusable")
    assert result.rows[2].scores == pytest.approx(whole.rows[2].scores)
    assert result.external_test.pooled.n == len(result.rows) - 1
    assert "no prediction for row 2" in result.notices[0].message
    study.new_X[:] = 0
    with pytest.raises(InputError, match="all values are equal"):
        study.predict(**request)


def test_unknown_classes_count_as_wrong_and_empty_labels_not_at_all():
    study = Study()
    first, second = (study.new["sample_name"] == name for name in ("s024", "s025"))
    study.new["kind"][first], study.new["kind"][second] = "Z", ""
    result = study.predict(given=["sample_name", "kind"])
    test = result.external_test

    assert test.unknown_classes == ["Z"]
    assert (test.per_sample.n, test.pooled.n) == (11, len(second) - second.sum())
    assert (sum(test.per_sample.confusion_matrix[3]), test.per_sample.confusion_matrix[3][3]) == (
        1,
        0,
    )
    assert "unknown_classes" in codes(result.notices)


def test_copies_of_training_rows_are_predicted_but_not_scored():
    study, given = Study(), ["sample_name", "kind"]
    clean = study.predict(given=given)
    assert (clean.n_training_rows, clean.external_test.pooled.n) == (0, len(clean.rows))
    study.new["sample_name"][0] = "s003"
    assert "s003" in study.predict(given=given).notices[0].message

    study.new_X[:2] = study.X[:2]
    result = study.predict(given=given)
    assert len(result.rows) == len(clean.rows)
    assert [each.row for each in result.external_test.predictions] == [*range(2, len(clean.rows))]
    assert codes(result.notices) == {"training_rows"}
    assert "rows 1, 2 (of s003, s024)" in result.notices[0].message
    assert [each.untested for each in result.rows[:3]] == ["training_row", "training_row", None]

    study.new_X[:] = study.X[0]
    assert study.predict(given=given).external_test is None


def test_labels_that_only_say_unknown_are_no_test():
    study = Study()
    study.new["kind"][:] = "unknown"
    assert study.predict(given=["kind"]).external_test is None


def test_text_among_reference_values_is_left_out_of_the_test():
    study = Study()
    study.new["amount"][0] = "pending"
    result = study.predict("pls", "amount", ["amount"], cv_method="none")
    assert result.external_test.pooled.n == len(result.rows) - 1
    assert codes(result.notices) == {"text_labels", "unlabelled_rows", "not_validated"}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_its_training_rows_their_stored_answers(method):
    study = Study(n_training=9)
    study.new_X = np.vstack([study.X, np.full(6, 1e90)])
    label = "amount" if METHODS[method].task == "regression" else "kind"
    *rows, wild = study.predict(method, label, given=[], cv_method="none").rows
    stored = study.analysis.training_predictions

    assert [each.predicted for each in rows] == pytest.approx([each.predicted for each in stored])
    coordinates = np.transpose(study.analysis.score_plot.coordinates)
    assert np.array([each.coordinates for each in rows]) == pytest.approx(coordinates)
    assert not wild.in_domain


@pytest.mark.parametrize("method", ["lda", "pls_da", "knn", "simca", "pca"])
@pytest.mark.parametrize("n_features", [1, 2, 50])
def test_the_smallest_tables_still_give_a_verdict(method, n_features):
    X = np.random.default_rng(0).normal(size=(5, n_features))
    table = make_table(X, kind=list("AAABB") if n_features == 2 else list("AABBC"))
    model = model_of(table, run(table, method, cv_method="none"))
    result = predict(model, make_table([X[0], X[0] + 1000]))
    assert [each.in_domain for each in result.rows] == [True, False]
    assert "few_samples" in codes(result.notices)


def test_a_calibration_fold_that_cannot_be_fitted_is_passed_over():
    X = [[0.5, 2.5], [1.5, 1.5]] * 4 + [[0.7, 2.9]]
    table = make_table(X, sample_name=list("abcdefghi"), kind=list("ABABABABA"))
    model = model_of(table, run(table, cv_method="none", params={"shrinkage": 0}))
    assert not predict(model, make_table([[9, 9]])).rows[0].in_domain


def test_votes_stand_behind_a_verdict_and_acceptance_agrees_with_it():
    study = Study(replicates=(3, 5), signal=0.5)
    study.X[::7] += 3 * study.X.std(axis=0)  # One replicate pulls its sample's mean score away.
    study.predict("simca", cv_folds=4, params={"n_components": 1, "limits": "training"})
    cv, by_mean = study.analysis.cv, []
    for sample in cv.sample_predictions:
        cast = Counter(cv.predictions[row].predicted for row in sample.rows)
        assert {vote.label: vote.n for vote in sample.votes} == cast
        assert (sample.votes[0].label, sample.votes[0].n) == (sample.predicted, max(cast.values()))
        assert sample.predicted in sample.accepted if sample.predicted else not sample.accepted
        by_mean.append((max(sample.scores) >= -1) == bool(sample.predicted))
    assert not all(by_mean)


@pytest.mark.parametrize(
    ("cells", "averaged"), [(np.nan, False), (np.nan, True), (0, False), (0, True), (None, False)]
)
def test_an_empty_flat_or_wild_replicate_has_no_say_in_its_sample(cells, averaged):
    study = Study(spectral=True, n_features=20, replicates=(3, 3))
    request = {"method": "pls", "label": "amount", "given": ["sample_name", "amount"]}
    request |= {"preprocessing": [{"step": "snv"}], "average_replicates": averaged, "cv_folds": 3}
    study.new_X[1] = np.arange(20) ** 9.0 if cells is None else cells
    spoiled = study.predict(**request)
    study.new_X = np.delete(study.new_X, 1, axis=0)
    study.new = {name: np.delete(values, 1) for name, values in study.new.items()}
    clean = study.predict(**request)
    sample, expected = spoiled.samples[0], clean.samples[0]

    assert (sample.rows, sample.left_out, sample.in_domain) == ([0, 1, 2], [1], True)
    assert (sample.predicted, sample.distance) == pytest.approx(
        (expected.predicted, expected.distance)
    )
    assert spoiled.external_test.per_sample.rmse == pytest.approx(
        clean.external_test.per_sample.rmse
    )
    assert any("s024" in each.message and "row 2" in each.message for each in spoiled.notices)


@pytest.mark.parametrize(("method", "label"), [("lda", "kind"), ("ridge", "amount")])
def test_nonsense_gets_no_answer_and_the_test_scores_what_was_withheld(method, label):
    study = Study(replicates=(3, 3))
    study.new_X[:3] *= 10
    result = study.predict(method, label, ["sample_name", label], cv_folds=3)

    for entry in (*result.rows[:3], result.samples[0]):
        assert (entry.predicted, entry.scores, entry.interval, entry.votes) == (None,) * 4
        assert entry.extrapolated.scores or entry.extrapolated.interval
    scored = result.external_test.sample_predictions[0]
    assert scored.predicted == result.samples[0].extrapolated.predicted
    assert all(each.predicted and not each.extrapolated for each in result.samples[1:])
    assert "too far for any answer" in result.summary


@pytest.mark.parametrize(
    ("classes", "typed", "unknown"),
    [
        (["1", "2", "3"], ["1.0", "02", "3,0"], []),
        (["0.5", "Green", "x"], ["0.50", "green", "x"], []),
        (["1", "01", "2"], ["1", "1.0", "2"], ["1.0"]),
    ],
)
def test_labels_match_classes_however_they_are_written(classes, typed, unknown):
    study = Study()
    for columns, names in (study.old, classes), (study.new, typed):
        columns["kind"] = np.array([names["ABC".index(each)] for each in columns["kind"]])
    result = study.predict(given=["kind"], cv_method="none")
    assert result.external_test.unknown_classes == unknown
    assert {each.true for each in result.rows} <= {*classes, *unknown}


RANGE, SNV = {"step": "axis_range", "min": 1010, "max": 1028}, {"step": "snv"}


@pytest.mark.parametrize(
    ("recipe", "k", "n_needed"),
    [
        ([RANGE, SNV], None, 10),
        ([SNV, RANGE], None, 20),
        ([{"step": "log"}], 3, 3),
        ([RANGE, SNV], 3, 10),
    ],
)
def test_a_model_needs_only_the_features_that_it_uses(recipe, k, n_needed):
    study = Study(spectral=True, n_features=20)
    whole = study.predict(preprocessing=recipe, feature_selection=k and {"k": k}, cv_method="none")
    model = model_of(make_table(study.X, spectral=True, **study.old), study.analysis)
    needed = needed_features(
        study.analysis.request.preprocessing, model.signals(study.X), study.analysis.model.features
    )
    X = study.new_X[:, [int(name[1:]) for name in needed]]
    result = predict(
        model, make_table(np.vstack([X, X[0] * np.geomspace(1, 9, n_needed)]), names=needed)
    )
    *rows, odd = result.rows

    assert (len(needed), result.n_filled, result.only_selected_features) == (
        n_needed,
        0,
        n_needed == 3,
    )
    assert np.array([each.scores for each in rows]) == pytest.approx(
        np.array([each.scores for each in whole.rows])
    )
    assert np.mean([each.in_domain for each in rows]) > 0.8
    assert not odd.in_domain
    with pytest.raises(InputError, match=needed[0]):
        predict(model, make_table(X[:, 1:], names=needed[1:]))
