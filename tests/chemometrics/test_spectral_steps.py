"""The steps for instruments' spectra, against values known beforehand. All data are simulated."""

from dataclasses import replace

import numpy as np
import pytest
from chemotools.scatter import ExtendedMultiplicativeScatterCorrection
from pydantic import ValidationError

from aliquot.chemometrics.preprocessing.recipe import Recipe, complete_recipe
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError

from .builders import make_table, predicted, run, simulate

ABSORBANCE, KUBELKA_MUNK = {"step": "absorbance"}, {"step": "kubelka_munk"}


def process(X, *steps, quantity=None, axis=None):
    X = np.atleast_2d(X).astype(float)
    axis = np.asarray(np.arange(X.shape[1]) if axis is None else axis, dtype=float)
    signals = Signals(X, np.arange(len(X)), [f"{each:g}" for each in axis], axis, quantity)
    recipe = AnalysisRequest(method="pls", preprocessing=list(steps)).preprocessing
    return Recipe(complete_recipe(recipe, signals), signals).output.values


@pytest.mark.parametrize(
    ("quantity", "given", "steps", "expected"),
    [
        ("transmittance", [1, 0.1, 0.01], [ABSORBANCE], [0, 1, 2]),
        ("% transmittance", [100, 10, 1], [ABSORBANCE], [0, 1, 2]),
        ("% reflectance", [10, 0, -1], [ABSORBANCE | {"highest": 4}], [1, 4, 4]),
        (None, [100, 10, 1], [ABSORBANCE | {"source": "% reflectance"}], [0, 1, 2]),
        ("reflectance", [1, 0.5, 0.1], [KUBELKA_MUNK], [0, 0.25, 4.05]),
        ("% reflectance", [100, 50, 10], [KUBELKA_MUNK], [0, 0.25, 4.05]),
        ("% reflectance", [100, 50, 10], [ABSORBANCE, KUBELKA_MUNK], [0, 0.25, 4.05]),
        ("reflectance", [0, 0.1, 1], [{"step": "cut_out", "ranges": "-1-0"}, ABSORBANCE], [1, 0]),
        (None, [3, 0, -4], [{"step": "vector_norm"}], [0.6, 0, -0.8]),
    ],
)
def test_known_values(quantity, given, steps, expected):
    assert process(given, *steps, quantity=quantity)[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("quantity", "steps", "message"),
    [
        (None, [ABSORBANCE], "Choose that under “Values are”"),
        ("absorbance", [ABSORBANCE], "already in absorbance"),
        ("counts", [ABSORBANCE | {"source": "transmittance"}], "the values are in counts"),
        ("transmittance", [KUBELKA_MUNK], "the values are in transmittance"),
        ("reflectance", [ABSORBANCE, ABSORBANCE], "already in absorbance"),
        ("reflectance", [{"step": "snv"}, ABSORBANCE], "needs to know"),
        ("% reflectance", [ABSORBANCE | {"source": "reflectance"}], "but the values are in %"),
        ("reflectance", [ABSORBANCE], "zero or negative values in row 1"),
        (None, [{"step": "cut_out"}], "Name the ranges"),
        (None, [{"step": "cut_out", "ranges": "0-1, 7-9"}], "nothing to cut out from 7 to 9"),
        (None, [{"step": "cut_out", "ranges": "0-9"}], "leaves nothing"),
        (None, [{"step": "emsc", "order": 1}], "cannot be fitted"),
    ],
)
def test_refusals(quantity, steps, message):
    with pytest.raises(InputError, match=message):
        process([0, 0.1, 0.2, 0.3], *steps, quantity=quantity)


def test_percentages_are_not_taken_for_absorbances():
    with pytest.raises(InputError, match="absorbances beyond 10"):
        process([40, 50, 60], KUBELKA_MUNK | {"source": "absorbance"})


def test_an_analysis_records_the_kind_that_it_took_from_the_table():
    X, columns = simulate(n_features=20)
    X = np.abs(X) / np.abs(X).max() + 0.01
    table = make_table(100 * 10**-X, spectral=True, **columns)
    table = replace(table, axis=replace(table.axis, quantity="% transmittance"))
    request = {"method": "pls", "label_column": "amount", "params": {"n_components": 2}}
    result = run(table, preprocessing=[ABSORBANCE], **request)
    assert result.request.preprocessing[0].source == "% transmittance"
    plain = run(make_table(X, spectral=True, **columns), **request)
    assert predicted(result) == pytest.approx(predicted(plain))


def test_ranges_are_cut_from_an_axis_that_runs_down():
    axis = np.arange(20, -20, -1)
    kept = process(axis, {"step": "cut_out", "ranges": "18-3.5; -15 to -2,"}, axis=axis)
    assert kept[0].tolist() == [20, 19, 3, 2, 1, 0, -1, -16, -17, -18, -19]
    with_commas = process(axis, {"step": "cut_out", "ranges": "18-3,5, -15 to -2"}, axis=axis)
    assert with_commas.tolist() == kept.tolist()
    with pytest.raises(ValidationError, match="“1350” is no range"):
        process(axis, {"step": "cut_out", "ranges": "1350; 5-1400"})


def test_emsc_equals_chemotools_on_an_even_axis():
    X = np.sin(np.arange(80) / 5) + 0.1 * np.random.default_rng(0).normal(size=(6, 80)).cumsum(1)
    expected = ExtendedMultiplicativeScatterCorrection(order=2).fit_transform(X)
    found = process(X, {"step": "emsc"})
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_emsc_removes_a_parabola_that_spans_a_gap():
    axis = np.r_[1000:1100:4, 1400:1500:2]
    X = [b * np.sin(axis / 9) + c * (axis / 1000 - 1.1) ** 2 for b, c in [(1, 0), (2, 9), (3, -4)]]
    assert np.ptp(process(X, {"step": "emsc"}, axis=axis), axis=0).max() < 1e-9


@pytest.mark.parametrize("width", [3, 5, 30])
def test_spikes_go_and_bands_stay(width):
    x = np.arange(600)
    gaussian = np.exp(-4 * np.log(2) * ((x - 150) / width) ** 2)
    lorentzian = 1 / (1 + (2 * (x - 400.3) / width) ** 2)
    clean = 5000 * (gaussian + lorentzian) + np.random.default_rng(0).normal(size=(20, 600))
    spiked, places = clean.copy(), [0, 50, 280, 281, 599]
    spiked[:, places] += [300, 40, 900, 200, 100]
    found = process(spiked, {"step": "despike"})
    assert np.abs(found - clean)[:, places].max() < 6
    assert (np.delete(found, places, 1) == np.delete(clean, places, 1)).all()
