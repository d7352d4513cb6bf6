"""The steps that run along the axis, against values known beforehand."""

import numpy as np
import pytest
from chemotools.baseline import PolynomialCorrection
from scipy.signal import savgol_filter

from aliquot.chemometrics.preprocessing.recipe import Recipe, complete_recipe
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import request_from_format_1
from aliquot.errors import InputError

from .builders import make_table, predicted, run, simulate

TWO_STRETCHES = np.r_[1000:1100:4, 1400:1500:4]
UNEVEN = 1e7 / np.linspace(10_000, 4_000, 60)
DERIVATIVE = {"step": "savgol", "window_length": 7, "deriv": 1}
ALONG_AXIS = [
    DERIVATIVE,
    {"step": "detrend"},
    *({"step": "baseline", "method": method} for method in ("als", "arpls", "polynomial")),
]


def process(step, X, axis):
    X, axis = np.atleast_2d(X).astype(float), np.asarray(axis, dtype=float)
    signals = Signals(X, np.arange(len(X)), [f"{each:g}" for each in axis], axis)
    recipe = AnalysisRequest(method="pls", preprocessing=[step]).preprocessing
    return Recipe(complete_recipe(recipe, signals), signals).output.values


def spectra(n_points):
    return np.random.default_rng(0).normal(size=(4, n_points)).cumsum(axis=1)


@pytest.mark.parametrize(
    "axis",
    [
        np.arange(1000, 1200, 2),
        np.linspace(4000, 400, 333),
        np.linspace(4000, 400, 1867).round(2),
        *((400 + step * np.arange(300)).round() for step in (0.4, 1.3, 1.929, 2.003, 3.857)),
        [float(f"{each:.6g}") for each in np.linspace(650, 4000, 1738)],
    ],
)
def test_an_even_axis_gives_scipys_values_however_its_headings_are_rounded(axis):
    X = spectra(len(axis))
    assert np.array_equal(process(DERIVATIVE, X, axis), savgol_filter(X, 7, 2, 1))


@pytest.mark.parametrize("step", ALONG_AXIS, ids=str)
@pytest.mark.parametrize("axis", [TWO_STRETCHES, TWO_STRETCHES[::-1]], ids=["rising", "falling"])
def test_each_stretch_is_treated_alone(step, axis):
    X = spectra(50) + 100 * (axis > 1200)
    apart = [process(step, X[:, part], axis[part]) for part in (slice(25), slice(25, None))]
    np.testing.assert_allclose(process(step, X, axis), np.hstack(apart))
    assert not np.allclose(process(step | {"axis": "ignored"}, X, axis), np.hstack(apart))


def test_a_gap_made_by_the_choice_of_features():
    X, columns = simulate(n_features=60)
    table, kept = make_table(X, spectral=True, **columns), np.r_[:25, 35:60]
    features = [table.feature_names[index] for index in kept]
    ours = run(table, "pls", "amount", features=features, preprocessing=[DERIVATIVE])
    by_hand = np.hstack([savgol_filter(part, 7, 2, 1) for part in (X[:, :25], X[:, 35:])])
    expected = run(make_table(by_hand, spectral=True, **columns), "pls", "amount")
    np.testing.assert_allclose(predicted(ours), predicted(expected))


@pytest.mark.parametrize(
    "axis",
    [UNEVEN, np.r_[1000:1060:2, 1060:1300:10], np.delete(np.arange(1000, 1100), [40, 70, 71])],
    ids=["from wavenumbers", "two detectors", "missing points"],
)
@pytest.mark.parametrize("deriv", [0, 1, 2])
def test_a_parabola_keeps_its_derivatives_on_uneven_steps(axis, deriv):
    parabola = np.polynomial.Polynomial([3, -0.2, 1e-3])
    expected = parabola.deriv(deriv)(axis) * np.median(np.diff(axis)) ** deriv
    found = process(DERIVATIVE | {"deriv": deriv}, parabola(axis), axis)[0]
    np.testing.assert_allclose(found, expected, rtol=1e-4)


def test_a_missing_point_of_a_rounded_axis_changes_only_its_neighbours():
    axis, X = (400 + 1.929 * np.arange(100)).round(), spectra(100)
    found = process(DERIVATIVE, np.delete(X, 50, axis=1), np.delete(axis, 50))
    np.testing.assert_allclose(found[:, :47], savgol_filter(X, 7, 2, 1)[:, :47])


@pytest.mark.parametrize("n_points", [2, 4, 5])
def test_a_stretch_shorter_than_the_window_gets_one_polynomial(n_points):
    axis = TWO_STRETCHES[: 25 + n_points]
    found = process(DERIVATIVE, np.where(axis < 1200, axis, 50 - 2 * axis), axis)[0]
    np.testing.assert_allclose(found, np.where(axis < 1200, 4, -8))


@pytest.mark.parametrize("step", ALONG_AXIS, ids=str)
def test_a_stretch_too_short_is_named(step):
    with pytest.raises(InputError, match="starts at “1400” has 1 point"):
        process(step, spectra(26), TWO_STRETCHES[:26])


@pytest.mark.parametrize("axis", [np.linspace(1000, 2500, 200), UNEVEN], ids=["even", "uneven"])
@pytest.mark.parametrize("offset", [0, 1e5])
def test_a_polynomial_baseline_leaves_a_peak_whole_and_a_detrend_does_not(axis, offset):
    peak = 200 * np.exp(-0.5 * ((axis - 1500) / 50) ** 2)
    drift = offset + 0.1 * axis + 4e-5 * axis**2
    corrected = process(
        {"step": "baseline", "method": "polynomial"}, [peak + drift, 0 * peak], axis
    )
    np.testing.assert_allclose(corrected, [peak, 0 * peak], atol=0.5)
    assert process({"step": "detrend"}, peak + drift, axis).max() < 180
    np.testing.assert_allclose(process({"step": "detrend"}, drift, axis), 0, atol=1e-3)


def test_a_format_1_recipe_keeps_its_meaning():
    stored = [DERIVATIVE, {"step": "baseline", "method": "polynomial", "lam": 1e5, "order": 3}]
    request = AnalysisRequest(method="pls").model_dump() | {"preprocessing": stored}
    savgol, polynomial = request_from_format_1(request)["preprocessing"]
    X = spectra(50)
    assert np.array_equal(process(savgol, X, TWO_STRETCHES), savgol_filter(X, 7, 2, 1))
    detrended = PolynomialCorrection(3).fit_transform(X)
    np.testing.assert_allclose(process(polynomial, X, TWO_STRETCHES), detrended, atol=1e-9)
