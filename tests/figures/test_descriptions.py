"""The numbers in each figure, against scikit-learn, SciPy and NumPy on the same simulated table."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose
from scipy.stats import chi2, zscore
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from aliquot.chemometrics.comparison import rank, read_record
from aliquot.chemometrics.figures.estimates import ranking_figure
from aliquot.chemometrics.figures.style import HIGHLIGHT, palette, spectral_axis
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.diagnostics.out_of_fold import out_of_fold
from aliquot.chemometrics.model.diagnostics.outliers import contributions
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.errors import InputError
from aliquot.tables.table import Axis
from tests.chemometrics.builders import make_table, simulate
from tests.figures.builders import described, marks, subject_of, tick_texts

X, COLUMNS = simulate(seed=1, sizes=(8, 7, 6), signal=0.6)
# Natural order differs from the order of `classes`.
NAMES = ["tea 2", "tea 10", "tea 11"]
KIND = np.array(NAMES)[np.unique(COLUMNS["kind"], return_inverse=True)[1]]
AMOUNT, SAMPLES = COLUMNS["amount"], COLUMNS["sample_name"]
TABLE = make_table(X, **{**COLUMNS, "kind": KIND})
SPECTRA = make_table(X, spectral=True, **{**COLUMNS, "kind": KIND})
EACH_SAMPLE = {"cv_method": "group", "cv_folds": 21}
TWO = {"params": {"n_components": 2}, "scaling": "autoscale"}


@pytest.fixture(scope="module")
def lda():
    return subject_of(TABLE, **EACH_SAMPLE, n_permutations=39, feature_curve=True)


@pytest.fixture(scope="module")
def pca():
    return subject_of(TABLE, "pca", params={"n_components": 3}, scaling="autoscale")


def by_row(figure, field):
    """A field of the points that stand for rows, in the order of the table."""
    found = {
        rows[0]: value
        for mark in marks(figure, "points")
        if mark.rows
        for rows, value in zip(mark.rows, getattr(mark, field), strict=True)
    }
    return np.array([found[row] for row in sorted(found)])


def held_out(estimator, y):
    return cross_val_predict(estimator, X, y, groups=SAMPLES, cv=LeaveOneGroupOut())


def test_the_confusion_matrix_has_true_classes_down_and_predicted_ones_across(lda):
    expected = confusion_matrix(KIND, held_out(LinearDiscriminantAnalysis(), KIND), labels=NAMES)
    assert (expected != expected.T).any()
    figure = described(lda, "confusion", unit="row")
    assert figure.marks[0].counts == expected.tolist()
    assert (figure.x.title, figure.y.title) == ("Predicted class", "True class")
    assert tick_texts(figure.x) == tick_texts(figure.y) == NAMES
    assert np.array_equal(np.sign(figure.marks[0].shades), (expected > 0) * (2 * np.eye(3) - 1))
    assert np.sum(described(lda, "confusion").marks[0].counts, axis=1).tolist() == [8, 7, 6]


def test_the_area_under_each_drawn_roc_curve_is_its_auc(lda):
    figure, predictions = described(lda, "roc", unit="row"), lda.result.cv.predictions
    assert figure.y.title == "Sensitivity"
    for name, line in zip(NAMES, figure.marks[1:], strict=True):
        scores = [each.scores[lda.result.classes.index(name)] for each in predictions]
        area = roc_auc_score([each.true == name for each in predictions], scores)
        assert np.trapezoid(line.y, line.x) == pytest.approx(area) != 0.5
        assert (line.name, line.style) == (f"{name} ({area:.3f})", lda.styles[name])


def test_residuals_are_predicted_minus_reference():
    subject = subject_of(TABLE, "pls", "amount", **EACH_SAMPLE, **TWO)
    expected = held_out(PLSRegression(2), AMOUNT)
    fit, errors = (described(subject, name, unit="row") for name in ("predicted", "residuals"))
    assert_allclose([by_row(fit, "x"), by_row(fit, "y")], [AMOUNT, expected])
    assert_allclose([by_row(errors, "x"), by_row(errors, "y")], [AMOUNT, expected - AMOUNT])
    rmse = np.sqrt(np.mean((expected - AMOUNT) ** 2))
    assert_allclose([guide.at for guide in errors.guides], [-2 * rmse, 0, 2 * rmse])
    assert_allclose(by_row(described(subject, "scores"), "shades"), AMOUNT)


def test_scores_lie_on_the_chosen_axes_within_their_ellipses(pca):
    reference = PCA(3).fit(zscore(X))
    expected = reference.transform(zscore(X))
    figure = described(pca, "scores", x="PC3", y="PC1")
    places = np.column_stack([by_row(figure, "x"), by_row(figure, "y")])
    assert_allclose(np.abs(zscore(places)), np.abs(zscore(expected[:, [2, 0]])))
    assert (figure.x.title[:3], figure.y.title[:3], figure.legend) == ("PC3", "PC1", NAMES)
    assert by_row(figure, "hover")[4] == f"{SAMPLES[4]}\nRow 5\nLabel: {KIND[4]}"
    for outline, points in zip(marks(figure, "line"), marks(figure, "points"), strict=True):
        own = places[outline.name == KIND]
        offsets = np.column_stack([outline.x, outline.y]) - own.mean(axis=0)
        squares = np.sum(offsets @ np.linalg.inv(np.cov(own.T)) * offsets, axis=1)
        assert_allclose(squares, chi2.ppf(0.95, 2))
        assert {KIND[row] for (row,) in points.rows} == {points.name}
    assert not marks(described(pca, "scores", ellipses=False), "line")
    space = described(pca, "scores", dimensions=3, names="samples")
    assert_allclose(by_row(space, "z"), places[:, 0])
    assert by_row(space, "labels").tolist() == SAMPLES.tolist()

    bars, cumulative = described(pca, "variance").marks
    assert_allclose(bars.y, reference.explained_variance_ratio_)
    assert_allclose(cumulative.y, reference.explained_variance_ratio_.cumsum())
    figure = described(pca, "loadings", axes=["PC2"])
    order = np.argsort(-np.abs(reference.components_[1]))
    assert tick_texts(figure.x) == [f"f{index}" for index in order]
    assert_allclose(np.abs(figure.marks[0].y), np.abs(reference.components_[1, order]))


def test_an_axis_that_the_model_lacks_is_named(pca):
    with pytest.raises(InputError, match="Y axis: this figure has no “PC9”, only PC1, PC2, PC3"):
        described(pca, "scores", y="PC9")


def test_t2_lies_across_and_q_up_and_contributions_add_up_to_them(pca):
    scaled = zscore(X, ddof=1)
    found = pca.diagnostics.outliers
    reference = PCA(found.n_components).fit(scaled)
    scores = reference.transform(scaled)
    t2 = np.sum(scores**2 / reference.explained_variance_, axis=1)
    squares = (scaled - reference.inverse_transform(scores)) ** 2
    figure = described(pca, "influence")
    q = by_row(figure, "y")
    assert_allclose(by_row(figure, "x"), t2)
    assert_allclose(q / q.sum(), squares.sum(axis=1) / squares.sum())
    assert [(guide.axis, guide.at) for guide in figure.guides[:2]] == [
        ("x", found.limits.t2),
        ("y", found.limits.q),
    ]
    subject = replace(pca, contributions=contributions(Analysed(TABLE, pca.result), 7))
    assert sum(described(subject, "contributions", statistic="t2").marks[0].y) == pytest.approx(
        t2[7]
    )
    bars = described(subject, "contributions", statistic="q").marks[0]
    assert_allclose(bars.y, np.sort(squares[7])[::-1] * q[7] / squares[7].sum())


def test_stems_run_from_zero_to_the_coefficient_of_each_selected_wavelength():
    subject = subject_of(SPECTRA, "pls", "amount", feature_selection={"k": 4}, cv_folds=3, **TWO)
    kept = sorted(int(name[1:]) for name in subject.result.model.features)
    expected = PLSRegression(2).fit(X[:, kept], AMOUNT).coef_[0]
    assert expected.min() < 0 < expected.max()
    (stems,) = described(subject, "weights", weight="coefficient").marks
    assert_allclose([stems.x, stems.y], [1000 + 2 * np.array(kept), expected])
    assert_allclose([stems.spans.low, stems.spans.high], [expected.clip(max=0), expected.clip(0)])

    (chosen,) = described(subject, "selection").marks
    frequencies = subject.result.feature_selection.frequencies
    assert dict(zip(chosen.x, chosen.y, strict=True)) == {
        1000 + 2 * int(each.name[1:]): each.frequency for each in frequencies
    }


def test_each_class_gets_its_own_coefficients(lda):
    figure, model = described(lda, "weights"), lda.result.model
    for name, bars in zip(NAMES, figure.marks, strict=True):
        weights = model.coefficients[lda.result.classes.index(name)]
        own = dict(zip(model.features, weights, strict=True))
        assert (bars.name, bars.y) == (name, [own[each] for each in tick_texts(figure.x)])


def test_infrared_spectra_run_downwards_and_break_at_a_gap():
    values, columns = simulate(n_features=20)
    positions = np.r_[1000:1010, 1500:1510].astype(float)
    table = replace(make_table(values, **columns), axis=Axis(positions, "Wavenumber", "cm⁻¹"))
    subject = subject_of(table, "pca", preprocessing=[{"step": "snv"}])
    figure = described(subject, "loadings", axes=["PC1"])
    assert (figure.x.title, figure.x.reversed) == ("Wavenumber (cm⁻¹)", True)
    assert not spectral_axis(SPECTRA).reversed
    assert [line.x for line in figure.marks] == [positions[:10].tolist(), positions[10:].tolist()]
    left, right, *_ = described(subject, "spectra").marks
    row = values.tolist().index(left.y + right.y)
    assert left.name == columns["kind"][row]
    left, right, *_ = described(subject, "spectra", stage="preprocessed").marks
    assert_allclose(zscore(left.y + right.y), zscore(values[row]))
    assert np.mean(left.y + right.y) == pytest.approx(0)


def test_the_shaded_corner_holds_the_rows_that_the_class_accepts():
    subject = subject_of(TABLE, "simca", cv_folds=3)
    folds = out_of_fold(Analysed(TABLE, subject.result), lambda _: None)
    subject = replace(subject, out_of_fold=folds)
    for is_held_out, predictions in enumerate(
        [subject.result.training_predictions, subject.result.cv.predictions]
    ):
        figure = described(subject, "acceptance", label="tea 2", out_of_fold=is_held_out)
        corner = Path(np.column_stack([figure.marks[0].x, figure.marks[0].y]))
        inside = corner.contains_points(np.column_stack([by_row(figure, k) for k in "xy"]))
        accepted = {each.row for each in predictions if "tea 2" in each.accepted}
        assert 0 < len(accepted) < len(X)
        assert set(np.flatnonzero(inside)) == accepted
    counts = described(subject, "confusion", unit="row").marks[0].counts
    rejected = [each.true for each in predictions if each.predicted is None]
    assert [line[3] for line in counts] == [rejected.count(name) for name in NAMES]


def test_a_new_sample_lies_where_its_training_twin_does(lda):
    new = predict(model_of(TABLE, lda.result), make_table([X[0], X[0] * 9]))
    figure = described(replace(lda, prediction=new), "new-scores")
    twin, stranger = figure.marks[-2:]
    assert_allclose([*twin.x, *twin.y], [by_row(figure, "x")[0], by_row(figure, "y")[0]])
    assert twin.style.color == lda.styles[new.rows[0].predicted].color
    assert (stranger.style.color, stranger.style.marker) == (HIGHLIGHT, "x")
    assert twin.rows is stranger.rows is None


def test_two_classes_get_a_line_of_points_each():
    rows = np.flatnonzero(KIND != "tea 10")
    figure = described(subject_of(TABLE, rows=rows.tolist(), cv_folds=3), "scores")
    lines = np.array(tick_texts(figure.y))[by_row(figure, "y").round().astype(int)]
    assert lines.tolist() == KIND[rows].tolist()
    # A class keeps its style when another is left out.
    styles = palette(TABLE, "kind").styles
    assert [mark.style for mark in figure.marks] == [styles[0], styles[2]]


def test_the_histogram_holds_every_permutation(lda):
    figure, test = described(lda, "permutation"), lda.result.permutation
    (bars,) = figure.marks
    nearest = np.abs(np.subtract.outer(test.null, bars.x)).argmin(axis=1)
    assert np.abs(np.cumsum(bars.y) - np.bincount(nearest).cumsum()).max() <= 1
    assert (sum(bars.y), figure.guides[0].at) == (39, test.observed)
    assert f"{sum(each >= test.observed for each in test.null)} of 39" in figure.caption
    curve = described(lda, "feature-curve").marks[0]
    assert (curve.x[-1], curve.y[-1]) == (6, pytest.approx(lda.result.cv.pooled.balanced_accuracy))


def test_the_tuning_curve_rings_the_best_setting():
    subject = subject_of(TABLE, "pls", "amount", params={"n_components": [3, 1, 2]}, cv_folds=3)
    line, ring = described(subject, "tuning").marks
    scores = {point.params["n_components"]: point.score for point in subject.result.model.tuning}
    assert (line.x, line.y) == ([1, 2, 3], [scores[n] for n in (1, 2, 3)])
    assert (ring.x, ring.y) == ([min(scores, key=scores.get)], [min(scores.values())])


def test_the_ranking_puts_each_method_on_its_line(lda):
    knn = subject_of(TABLE, "knn", **EACH_SAMPLE)
    records = [read_record(each.result, lambda: TABLE) for each in (lda, knn)]
    standings = dict(zip(["LDA", "kNN"], rank(records), strict=True))
    figure = ranking_figure(standings, records[0])
    drawn = {
        tick_texts(figure.y)[int(y)]: values
        for mark in figure.marks
        for y, *values in zip(mark.y, mark.spans.low, mark.x, mark.spans.high, strict=True)
    }
    assert drawn == {n: [s.interval.low, s.score, s.interval.high] for n, s in standings.items()}
    assert figure.guides[0].at == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    "names", [["2", "10", "a", "Eb", "été", "tea 2", "Tea 10", "чай"], [-1.0, 0.25, 0.5, 10.0]]
)
def test_classes_are_listed_in_natural_order(names):
    table = make_table(np.eye(len(names)), kind=names[::-1])
    assert palette(table, "kind").classes == [str(name) for name in names]


def test_hundreds_of_classes_share_few_marks_and_keep_their_styles():
    names = [f"c{index}" for index in range(300)]
    table = make_table(np.random.default_rng(0).normal(size=(300, 3)), kind=names)
    subject = subject_of(table, "pca")
    figure = described(subject, "scores")
    assert (len(figure.marks), figure.legend) == (88, [])
    assert all(
        subject.styles[names[r]] == mark.style for mark in figure.marks for (r,) in mark.rows
    )
