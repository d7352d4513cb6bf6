"""Colours, unlabelled rows and rays on a score plot, and the margins of confusion matrices."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import scale

from aliquot.chemometrics.figures.style import spectral_axis
from aliquot.chemometrics.schemas.upgrades import request_from_format_1
from aliquot.library.reading import Table
from tests.chemometrics.builders import make_table
from tests.figures.builders import described, marks, subject_of, tick_texts

KINDS = np.array(list("ABC")).repeat(12)
X = np.random.default_rng(0).normal(size=(36, 4)) + np.eye(3, 4).repeat(12, axis=0)
EMPTY = [3, 4, 5, 33, 34, 35]
IS_EMPTY = np.isin(np.arange(36), EMPTY)
SAMPLES = [f"s{row // 3}" for row in range(36)]
DOSES = np.arange(36) / 2
TABLE = make_table(
    X,
    sample_name=SAMPLES,
    kind=np.where(IS_EMPTY, "", KINDS),
    dose=np.where(IS_EMPTY, np.nan, DOSES),
    day=["Mon", "Tue", "Wed"] * 12,
)


def places(figure):
    """By table row."""
    return {
        row: (x, y)
        for mark in marks(figure, "points")
        for rows, x, y in zip(mark.rows, mark.x, mark.y, strict=True)
        for row in rows
    }


def rows_named(figure, name):
    (mark,) = (each for each in marks(figure, "points") if each.name == name)
    return [row for rows in mark.rows for row in rows]


@pytest.mark.parametrize("label", ["kind", "dose"])
def test_pca_keeps_rows_without_a_label(label):
    subject = subject_of(TABLE, "pca", label)
    figure = described(subject, "scores")
    drawn = [places(figure)[row] for row in range(36)]
    assert_allclose(np.abs(drawn), np.abs(PCA(2).fit_transform(scale(X))), rtol=0.02)
    assert (rows_named(figure, "No label"), figure.legend[-1]) == (EMPTY, "No label")
    assert (figure.color_scale is None) == (label == "kind")
    assert [each.label for each in subject.result.score_plot.ellipses] == (
        subject.result.classes or []
    )
    averaged = subject_of(TABLE, "pca", "kind", average_replicates=True)
    assert rows_named(described(averaged, "scores"), "No label") == EMPTY


def test_a_pca_of_the_first_release_keeps_its_rows():
    kept = request_from_format_1({"preprocessing": []})["include_unlabelled"]
    assert subject_of(TABLE, "pca", include_unlabelled=kept).result.n_rows == 30


def test_unlabelled_rows_lie_where_a_supervised_model_puts_them():
    subject = subject_of(TABLE, cv_folds=3)
    figure = described(subject, "scores")
    drawn = np.array([places(figure)[row] for row in range(36)])
    expected = LinearDiscriminantAnalysis().fit(X[~IS_EMPTY], KINDS[~IS_EMPTY]).transform(X)
    factors = drawn[0] / expected[0]
    assert_allclose(drawn, expected * factors, atol=1e-8)
    assert (subject.result.n_rows, rows_named(figure, "No label")) == (30, EMPTY)
    assert len(places(described(subject, "scores", unlabelled=False))) == 30


def test_any_column_recolours_the_same_points():
    subject = subject_of(TABLE, "pca")
    by_day = described(subject, "scores", color_by="day")
    assert places(by_day) == places(described(subject, "scores"))
    assert (by_day.legend_title, by_day.legend) == ("day", ["Mon", "Tue", "Wed"])
    assert rows_named(by_day, "Tue") == list(range(1, 36, 3))
    assert [each.name for each in marks(by_day, "line")] == by_day.legend
    feature = TABLE.feature_names[2]
    shaded = described(subject, "scores", color_by=feature)
    assert (shaded.color_scale.title, shaded.marks[0].shades) == (feature, X[:, 2].tolist())


def test_a_biplots_rays_are_the_loadings_times_the_axes_spread():
    figure = described(subject_of(TABLE, "pca"), "scores", biplot=True, ellipses=False)
    ends = {line.hover[1]: (line.x[1], line.y[1]) for line in marks(figure, "line") if line.hover}
    pca, drawn = PCA(2).fit(scale(X)), np.array([places(figure)[row] for row in range(36)])
    signs = np.sign(drawn[0] / pca.transform(scale(X))[0])
    ratios = np.array([ends[name] for name in TABLE.feature_names]) / (signs * pca.components_.T)
    ratios /= np.sqrt(pca.explained_variance_)
    assert_allclose(ratios, abs(ratios[0, 0]))


def test_both_matrices_count_samples_and_give_the_share_correct():
    subject = subject_of(make_table(X, sample_name=SAMPLES, kind=KINDS), cv_folds=4)
    (validated,), (training,) = (
        described(subject, "confusion", source=source).marks
        for source in ("cross_validation", "training")
    )
    assert np.sum(validated.counts) == np.sum(training.counts) == 12
    model = LinearDiscriminantAnalysis().fit(X, KINDS)
    votes = [Counter(each).most_common() for each in model.predict(X).reshape(12, 3)]
    likeliest = model.classes_[model.predict_proba(X).reshape(12, 3, 3).mean(axis=1).argmax(axis=1)]
    verdicts = [a[0][0] if len(a) < 3 else b for a, b in zip(votes, likeliest, strict=True)]
    expected = pd.crosstab(KINDS[::3], np.array(verdicts)).to_numpy()
    assert training.counts == expected.tolist()
    assert_allclose(training.correct, expected.diagonal() / 4)
    by_row = described(subject, "confusion", source="training", unit="row")
    assert (np.sum(by_row.marks[0].counts), tick_texts(by_row.y)) == (36, list("ABC"))


@pytest.mark.parametrize(
    ("step", "title"),
    [
        (1.9295, "Wavenumber (cm⁻¹)"),
        (3.857, "Wavenumber (cm⁻¹)"),
        (2, "Position"),
        (0.5, "Position"),
    ],
)
def test_bare_positions_are_wavenumbers_if_spaced_as_an_interferometer_does(step, title):
    positions = (1005.35 + step * np.arange(80)).round(2)
    spectra = np.outer(np.arange(1, 7), np.sin(positions / 30) + 2)
    axis = spectral_axis(Table.from_frame(pd.DataFrame(spectra, columns=positions.astype(str))))
    assert (axis.title, axis.reversed) == (title, title != "Position")
