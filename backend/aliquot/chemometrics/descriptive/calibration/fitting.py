"""From one analyte's series to its curve."""

from statistics import pvariance
from typing import Any

import numpy as np
from scipy.stats import f

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.descriptive.calibration.limits import with_limits
from aliquot.chemometrics.descriptive.calibration.shapes import SHAPES
from aliquot.chemometrics.descriptive.calibration.standards import Series, responses, samples_of
from aliquot.chemometrics.schemas.curves import FittedCurve, Standard
from aliquot.chemometrics.validation.study import Study

TOTAL_RESPONSE = "Total response"
SIGNIFICANCE = 0.05
NOTABLE_SCATTER = 3


def _named(parameters: list[float]) -> dict[str, Any]:
    if len(parameters) == 2:
        intercept, slope = parameters
        sign = "+" if slope >= 0 else "\N{MINUS SIGN}"
        equation = f"{intercept:.5g} {sign} {abs(slope):.5g} c"
        return {"intercept": intercept, "slope": slope, "equation": equation}
    start, end, xmid, scal = parameters
    sign = "+" if end >= start else "\N{MINUS SIGN}"
    return {
        "lower_asymptote": start,
        "upper_asymptote": end,
        "midpoint": np.exp(xmid),
        "hill_slope": 1 / scal,
        "equation": f"{start:.4g} {sign} {abs(end - start):.4g} / "
        f"(1 + ({np.exp(xmid):.4g} / c)^{1 / scal:.4g})",
    }


def _inverse_root(gradient: Floats) -> Floats:
    """R with R R' = inv(G'G). Columns are evened out first, since their units differ."""
    lengths = np.linalg.norm(gradient, axis=0).clip(1e-300)
    _, singular, turn = np.linalg.svd(gradient / lengths, full_matrices=False)
    return np.asarray(turn.T / singular.clip(1e-12) / lengths[:, None])


def fit_curve(series: Series, study: Study) -> FittedCurve:
    params, units, data = study.request.params, series.units, study.data
    shape, (by_row, origin) = SHAPES[str(params["model"])], responses(series, study)
    c, signals = units.y.astype(float), units.means(by_row[:, None])[:, 0]
    is_fitted = (c > 0) | shape.fits_blanks
    parameters = shape.fit(c[is_fitted], signals[is_fitted])
    expected = shape.signal(parameters, c)
    residuals, freedom = signals - expected, int(is_fitted.sum()) - len(parameters)
    total = signals[is_fitted].var() * is_fitted.sum()
    unexplained = np.sum(residuals[is_fitted] ** 2)
    # Rounding alone is no noise to base a limit on.
    variance = unexplained / freedom * (unexplained > 1e-20 * total)
    needed = f.isf(SIGNIFICANCE, len(parameters) - 1, freedom) * variance * (len(parameters) - 1)
    blanks, n_repeats = signals[c == 0], len(by_row) - len(units)
    within, names = by_row - signals[units.of_row], samples_of(data)[1]
    curve = FittedCurve(
        analyte=series.analyte,
        model=params["model"],
        signal_name=TOTAL_RESPONSE if origin else study.material.processed.names[0],
        origin=origin,
        alpha=params["alpha"],
        parameters=parameters.tolist(),
        **_named(parameters.tolist()),
        covariance_root=(
            np.sqrt(variance) * _inverse_root(shape.gradient(parameters, c[is_fitted]))
        ).tolist(),
        r2=1 - unexplained / total if total else 0,
        residual_sd=np.sqrt(variance),
        degrees_of_freedom=freedom,
        residual_sum_of_squares=np.sum(
            (by_row - expected[units.of_row])[is_fitted[units.of_row]] ** 2
        ),
        replicate_sd=np.sqrt(within @ within / n_repeats) if n_repeats else None,
        n_standards=is_fitted.sum(),
        n_blanks=len(blanks),
        blank_mean=blanks.mean() if len(blanks) else None,
        blank_sd=blanks.std(ddof=1) if len(blanks) > 1 else None,
        lowest=c[c > 0].min(),
        highest=c.max(),
        responds=bool(total - unexplained > needed),
        standards=[
            Standard(
                sample=names[series.rows[members[0]]],
                rows=[row for index in series.rows[members] for row in data.table_rows[index]],
                concentration=c[unit],
                signals=by_row[members].tolist(),
                signal=signals[unit],
                is_fitted=bool(is_fitted[unit]),
                residual=residuals[unit],
            )
            for unit, members in enumerate(units.members)
        ],
    )
    return with_limits(curve)


def is_bent(curve: FittedCurve) -> bool:
    """Mandel's test: whether a parabola fits a line's standards better, at the 1% level."""
    fitted = [each for each in curve.standards if each.is_fitted]
    if curve.model != "linear" or len(fitted) < 5 or not curve.residual_sd:
        return False
    c, residuals = np.array(
        [(each.concentration / curve.highest, each.residual) for each in fitted]
    ).T
    left = np.sum((residuals - np.polyval(np.polyfit(c, residuals, 2), c)) ** 2)
    freedom = len(c) - 3
    return bool(residuals @ residuals - left > f.isf(0.01, 1, freedom) * left / freedom)


def scatter_ratio(curve: FittedCurve) -> float | None:
    """The SD at the highest third of the repeated levels over that at the lowest, if it is clearly
    greater: by an F test at 1%, and by enough to matter."""
    levels: dict[float, list[float]] = {}
    for each in curve.standards:
        if each.is_fitted:
            levels.setdefault(each.concentration, []).extend(each.signals)
    repeated = [signals for signals in levels.values() if len(signals) > 1]
    if not (n := (len(repeated) + 1) // 3):
        return None
    (low, n_low), (high, n_high) = _pooled(repeated[:n]), _pooled(repeated[-n:])
    if low <= 0 or high / low <= max(f.isf(0.01, n_high, n_low), NOTABLE_SCATTER**2):
        return None
    return float(np.sqrt(high / low))


def _pooled(levels: list[list[float]]) -> tuple[float, int]:
    """The variance within them, and its degrees of freedom."""
    freedom = sum(len(each) - 1 for each in levels)
    return sum(pvariance(each) * len(each) for each in levels) / freedom, freedom
