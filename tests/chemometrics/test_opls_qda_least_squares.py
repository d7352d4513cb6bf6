import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.metrics import r2_score
from sklearn.preprocessing import scale

from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.validation.permutation import design_shuffle

from .builders import make_table, refusal, run, simulate, simulated_table
from .reference import assert_equals_scikit_learn


def test_opls_da_on_sacurine_is_trygg_and_wolds_and_fits_as_in_ropls(reference_data):
    matrix, samples = (
        pd.read_csv(reference_data / "sacurine" / f"sacurine_{name}.tsv", sep="\t", index_col=0)
        for name in ("dataMatrix", "sampleMetadata")
    )
    table = make_table(matrix.T, gender=samples["gender"].tolist())
    result = run(table, "opls_da", "gender", params={"n_orthogonal": 2})
    pls = run(table, "pls_da", "gender", params={"n_components": 3})
    assert (result.model.r2x, result.model.r2y) == approx((0.275, 0.730), abs=5e-4)
    assert result.cv.pooled == pls.cv.pooled
    assert sum(result.score_plot.explained_variance) == approx(result.model.r2x)

    Z, y, orthogonal = scale(table.features), scale(np.where(samples["gender"] == "M", 1.0, 0)), []
    X, w = Z.copy(), Z.T @ y / np.linalg.norm(Z.T @ y)
    for _ in range(2):
        p = X.T @ (X @ w)
        w_orthogonal = p - (w @ p) * w
        orthogonal.append(t := X @ w_orthogonal / np.linalg.norm(w_orthogonal))
        X -= np.outer(t, t @ X / (t @ t))
    ours, theirs = np.array(result.score_plot.coordinates), np.array([X @ w, *orthogonal])
    assert result.score_plot.axes == ["Predictive 1", "Orthogonal 1", "Orthogonal 2"]
    np.testing.assert_allclose(ours, theirs * np.sign(ours * theirs)[:, :1], atol=1e-8)

    points = describe(Subject(table, result), "s-plot").marks[0]
    assert points.x == approx(np.cov(ours[0], Z.T)[0, 1:])
    assert points.y == approx(np.corrcoef(ours[0], Z.T)[0, 1:])


def test_with_more_classes_the_orthogonal_scores_hold_nothing_of_them():
    X, columns = simulate(n_features=9)
    columns["kind"][columns["sample_name"] == "s000"] = "Z"  # One fold lacks this class.
    result = run(make_table(X, **columns), "opls_da", params={"n_orthogonal": 2})
    scores = np.array(result.score_plot.coordinates)
    assert result.score_plot.axes[2:4] == ["Predictive 3", "Orthogonal 1"]
    assert scores[3:] @ (columns["kind"][:, None] == result.classes) == approx(0, abs=1e-9)
    assert np.corrcoef(scores) == approx(np.eye(5), abs=1e-9)
    assert_equals_scikit_learn(result, X, columns["kind"])


@pytest.mark.parametrize("method", ["pls_da", "opls_da"])
def test_each_permutations_r2y_and_q2_are_those_of_an_analysis_of_its_labels(method):
    X, columns = simulate()
    name = "n_components" if method == "pls_da" else "n_orthogonal"
    table, params = make_table(X, **columns), {name: 2}
    result = run(table, method, params=params, n_permutations=3)
    responses, fit = columns["kind"][:, None] == result.classes, result.permutation.fit
    scores = [each.scores for each in result.cv.predictions]
    assert result.cv.pooled.q2 == approx(
        r2_score(responses, scores, multioutput="variance_weighted")
    )

    labellings = design_shuffle(find_study(table, result.request)).labellings(42, range(3))
    for index, y in enumerate(labellings):
        alone = run(make_table(X, **columns | {"kind": y.astype(str)}), method, params=params)
        assert (fit.r2y[index], fit.q2[index]) == approx((alone.model.r2y, alone.cv.pooled.q2))
        a, b = (scale(each, with_std=False).ravel() for each in (np.eye(3)[y], responses))
        assert fit.correlation[index] == approx(abs(np.corrcoef(a, b)[0, 1]))
    *_, line, true, shuffled = describe(Subject(table, result), "permutation-fit").marks
    assert (shuffled.x, shuffled.y) == (fit.correlation, fit.q2)
    assert true.y == line.y[1:] == [result.cv.pooled.q2]
    assert run(table, "lda").cv.pooled.q2 is None


@pytest.mark.parametrize("reg_param", [0, 0.3])
def test_qda_is_scikit_learns_on_autoscaled_features(reg_param):
    X, columns = simulate(n_features=4, signal=0.3)
    result = run(make_table(X, **columns), "qda", params={"reg_param": reg_param})
    theirs = QuadraticDiscriminantAnalysis(reg_param=reg_param).fit(scale(X), columns["kind"])
    scores = [each.scores for each in result.training_predictions]
    np.testing.assert_allclose(scores, theirs.predict_proba(scale(X)), atol=1e-8)


def test_qda_runs_with_six_rows_a_class_and_batches_its_permutations():
    X, columns = simulate(sizes=(6,) * 4, replicates=(1, 1), n_features=14, signal=3)
    table = make_table(X, **columns)
    tuned = run(table, "qda")
    assert tuned.model.tuning and tuned.cv.pooled.accuracy > 0.7
    assert_equals_scikit_learn(tuned, X, columns["kind"])
    assert "the smallest has 5" in refusal(table, "qda", params={"reg_param": 0})[1]

    result = run(table, "qda", params={"reg_param": 0.2}, n_permutations=3)
    y = design_shuffle(find_study(table, result.request)).labellings(42, range(3))[2]
    alone = run(
        make_table(X, **columns | {"kind": y.astype(str)}), "qda", params={"reg_param": 0.2}
    )
    assert result.permutation.null[2] == approx(alone.cv.pooled.balanced_accuracy)


def test_least_squares_is_refused_where_it_has_no_unique_answer():
    wide, (X, columns) = simulated_table(n_features=80), simulate()
    assert "more rows than features" in refusal(wide, "least_squares", "amount")[1]
    summed = make_table(np.c_[X, X[:, 0] + X[:, 1]], **columns)
    assert "calculated exactly" in refusal(summed, "least_squares", "amount")[1]
    snv = {"preprocessing": [{"step": "snv"}]}
    assert "after preprocessing" in refusal(simulated_table(), "least_squares", "amount", **snv)[1]

    # The copy enters second, so the smallest number is sound and the chosen one is not.
    twice = make_table(np.c_[X[:, :2], X[:, 0]], amount=(X[:, :2] / X[:, :2].std(0)) @ [5, 1])
    tuned = run(twice, "least_squares", "amount", feature_selection={"method": "anova"})
    assert [each.code for each in tuned.notices].count("dependent_features") == 1

    selected = run(wide, "least_squares", "amount", feature_selection={}, feature_curve=True)
    assert max(selected.request.feature_selection.k) < selected.n_rows
    assert selected.feature_curve[-1].k < selected.n_rows
    constant = run(make_table(np.c_[X, np.ones(len(X))], **columns), "least_squares", "amount")
    assert constant.model.coefficients[0][-1] == approx(0)
