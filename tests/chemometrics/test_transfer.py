"""Transfer between instruments, on simulated spectra and on corn."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from chemotools.adaptation import PiecewiseDirectStandardization
from scipy.spatial.distance import pdist
from sklearn.linear_model import Ridge

import aliquot
from aliquot.chemometrics.model.transfer import suggestion
from aliquot.chemometrics.model.transfer.filtering import filtered_pairs, fit_filter
from aliquot.chemometrics.model.transfer.measured import Sample
from aliquot.chemometrics.model.transfer.piecewise import fit_piecewise, held_out_pairs
from aliquot.chemometrics.model.transfer.standards import Standards
from aliquot.chemometrics.model.transfer.suggestion import kennard_stone
from aliquot.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
AXIS = np.arange(1000, 1120, 2.0)


def spectra(seed, n, shift=0.0, gain=1.0, offset=0.0, axis=AXIS, prefix="S"):
    """A seed gives the same samples on every instrument."""
    amounts = np.random.default_rng(seed).uniform(1, 3, (n, 3))
    bands = np.exp(-(((axis + shift - np.array([[1035], [1060], [1085]])) / 14) ** 2))
    noise = np.random.default_rng([seed, int(100 * (shift + gain + offset))]).normal
    values = gain * amounts @ bands + offset * ((axis - 1000) / 120) ** 2
    frame = pd.DataFrame(values + noise(0, 0.004, values.shape), columns=[f"{x:g}" for x in axis])
    frame.insert(0, "fat", amounts[:, 1])
    frame.insert(0, "sample", [f"{prefix}{chr(65 + i // 26)}{chr(65 + i % 26)}" for i in range(n)])
    return frame


def trained(frame, **request):
    return aliquot.analyse(aliquot.Table.from_frame(frame), **request).final_model


@pytest.fixture(scope="module")
def model():
    return trained(spectra(0, 40), method="pls", label_column="fat", params={"n_components": 3})


def codes(result):
    return {each.code for each in result.notices}


def test_piecewise_equals_ridge_and_chemotools_and_its_pairs_equal_refits():
    new, original = np.random.default_rng(0).normal(size=(2, 12, 9))
    ridge = np.full(9, 0.7)
    plain = Ridge(0.7).fit(new[:, 3:6], (original - new)[:, 4]).predict(new[:, 3:6])
    moved = fit_piecewise(new, original, 3, ridge).for_answers(new)
    np.testing.assert_allclose(moved[:, 4], new[:, 4] + plain)

    theirs = PiecewiseDirectStandardization(1, 2).fit(new[:, :2], X_source=original[:, :2])
    ours = fit_piecewise(new[:, :2], original[:, :2], 3, np.full(2, 1e-10))
    np.testing.assert_allclose(ours.for_answers(new[:, :2]), theirs.transform(new[:, :2]), 1e-6)

    pairs = held_out_pairs(new, original, 3, ridge)
    for i, j in (0, 0), (2, 7), (7, 2):
        fix = fit_piecewise(np.delete(new, [i, j], 0), np.delete(original, [i, j], 0), 3, ridge)
        np.testing.assert_allclose(pairs[i, j], fix.for_answers(new)[j])


def test_the_filter_is_generalised_least_squares_and_its_pairs_equal_refits(model):
    rng, stored = np.random.default_rng(0), model._file.model
    scale = stored.predictor.scale
    new, original, others = scale.mean + scale.divisor * rng.normal(size=(3, 12, len(AXIS)))
    samples = ([Sample("", row[None], None) for row in each] for each in (new, original, others))
    standards, gaps = Standards(stored, *samples), (original - new) / scale.divisor

    signal = scale(others).T @ scale(others) / 12 + 0.01 * gaps.var(0).sum() * np.eye(len(AXIS))
    plain = (scale(new) + gaps.mean(0)) @ np.linalg.solve(signal + np.cov(gaps.T), signal)
    ours = fit_filter(standards, np.arange(12), 0.01).for_answers(new)
    np.testing.assert_allclose(scale(ours), plain, atol=1e-8)

    pairs = filtered_pairs(standards, 0.01)
    for i, j in (0, 0), (2, 7), (7, 2):
        used, but_one = (np.delete(np.arange(12), each) for each in ([i, j], i))
        same_floor = 0.01 * gaps[but_one].var(0).sum() / gaps[used].var(0).sum()
        fix = fit_filter(standards, used, same_floor)
        np.testing.assert_allclose(pairs[i, j], fix.for_answers(new)[j], atol=1e-9)


def test_kennard_stone_takes_the_ends_and_then_the_widest_gap():
    assert kennard_stone(np.array([[0.0], [1], [4], [8], [10]]), 4) == [0, 4, 2, 3]


@pytest.mark.parametrize("n_scores", [1, 2, 5, 20])
def test_kennard_stone_finds_the_farthest_pair_from_the_outermost(n_scores, monkeypatch):
    monkeypatch.setattr(suggestion, "_MOST_DISTANCES", 400 * 40)
    rng = np.random.default_rng(n_scores)
    for draw in (rng.normal, rng.exponential, rng.poisson) * 10:
        points = draw(size=(400, n_scores)).astype(float)
        assert pdist(points[kennard_stone(points, 2)])[0] == pytest.approx(pdist(points).max())


@pytest.mark.parametrize(
    ("instrument", "is_named", "method"),
    [
        ({"offset": 0.5}, False, "offset"),
        ({"gain": 1.3, "offset": 0.5}, False, "slope_bias"),
        ({"shift": 3, "offset": 0.5, "axis": np.arange(995, 1125, 1.5)}, True, "pds"),
        ({"shift": 3, "offset": 0.5}, True, "filter"),
    ],
)
def test_each_difference_gets_its_correction(model, tmp_path, instrument, is_named, method):
    # Where the filter is open, it does as well on these.
    asked = {"original": spectra(0, 15)} if method == "pds" else {}
    if asked:
        model.save(tmp_path / "alone")
        model = aliquot.load_model(tmp_path / "alone")
    standards = (
        spectra(0, 15, **instrument) if is_named else spectra(1, 15, prefix="T", **instrument)
    )
    moved = model.transfer(standards.drop(columns="fat" if is_named else []), **asked)
    unseen = spectra(2, 100, prefix="U", **instrument)
    before, after = model.predict(unseen), moved.predict(unseen)
    assert moved.card.transfer.method == method
    assert after.external_test.pooled.rmse < 0.015 < before.external_test.pooled.rmse
    assert "other_instrument" in codes(before) - codes(after)
    assert after.frame()["in_domain"].mean() >= 0.9
    assert not moved.predict(spectra(2, 9, offset=-0.5)).frame()["in_domain"].any()
    moved.save(tmp_path / "moved")
    assert aliquot.load_model(tmp_path / "moved").predict(unseen).fields == after.fields


def test_the_same_instrument_needs_no_correction_even_after_a_transfer(model):
    moved = model.transfer(spectra(0, 15, offset=0.5))
    assert moved.transfer(spectra(0, 15)).card.transfer.method == "none"


def test_a_standard_has_no_say_in_its_own_figure(model):
    once = spectra(1, 8, gain=1.3, prefix="T")
    standards = pd.concat([once, once.assign(**{"1000": once["1000"] + 0.001})])
    wrong = standards.assign(fat=standards["fat"] + 2 * (standards["sample"] == "TAC"))
    fair, kept = (model.transfer(each, keep_suspects=True).report for each in (standards, wrong))
    assert kept.standards[2].after == pytest.approx(fair.standards[2].after)
    assert (fair.suspects, kept.suspects) == ([], ["TAC"])
    assert model.transfer(wrong).card.transfer.n_standards == 7


def test_refusals_name_their_cause(model):
    strangers = spectra(1, 6, prefix="T")
    for standards, settings, words in (
        (strangers[:2], {}, "at least 3 standards"),
        (strangers.drop(columns="fat"), {}, "No sample on the original instrument is called TAA"),
        (strangers, {"method": "pds"}, "measured on both instruments"),
        (spectra(0, 35), {"method": "filter"}, "10 samples that are no standards"),
    ):
        with pytest.raises(InputError, match=words):
            model.transfer(standards, **settings)


def test_scattered_outliers_and_one_sample_are_not_another_instrument(model):
    wild = spectra(3, 10)
    wild.iloc[:, 2:] += np.random.default_rng(0).normal(0, 0.2, (10, len(AXIS)))
    for batch in wild, spectra(3, 1, offset=0.5):
        result = model.predict(batch)
        assert not result.frame()["in_domain"].any() and "other_instrument" not in codes(result)


def test_a_classifier_is_transferred_by_names_or_by_classes():
    def classed(*arguments, **instrument):
        frame = spectra(*arguments, **instrument).query("abs(fat - 2) > 0.3")
        return frame.assign(fat=np.where(frame["fat"] > 2, "rich", "lean"))

    model = trained(classed(0, 60), method="pls_da", label_column="fat")
    for seed, prefix in (0, "S"), (1, "T"):
        moved = model.transfer(classed(seed, 24, offset=8, prefix=prefix))
        result = moved.predict(classed(2, 60, offset=8, prefix="U"))
        assert result.external_test.pooled.accuracy > 0.9
        assert result.frame()["in_domain"].mean() > 0.85


def test_corn_protein_crosses_to_both_instruments(reference_data):
    folder, is_unseen = reference_data / "instruments/corn", np.arange(80) % 4 == 3

    def corn(name):
        frame = pd.read_csv(folder / f"corn_{name}spec.csv").copy()
        frame.insert(0, "Protein", pd.read_csv(folder / "corn_propvals.csv")["Protein"])
        frame.insert(0, "sample", [f"C{row:02d}" for row in range(80)])
        return frame

    model = trained(
        corn("m5")[~is_unseen],
        method="pls",
        label_column="Protein",
        preprocessing=[{"step": "savgol", "window_length": 15, "deriv": 1}],
        scaling="center",
        params={"n_components": 10},
    )
    names = corn("m5")["sample"][~is_unseen]
    choices = model.suggest_standards()["sample"], names[:15], names[::4]
    for frame, chosen in product((corn("mp5"), corn("mp6")), choices):
        result = model.transfer(frame[frame["sample"].isin(chosen)]).predict(frame[is_unseen])
        assert result.external_test.pooled.rmse < 0.16
        assert all(each.predicted is not None for each in result.samples)
