"""The curves and their limits by the textbook's formulas, for the exported script."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import brentq, curve_fit
from scipy.stats import linregress, t


def line_with_limits(c: Any, signal: Any, alpha: float) -> dict[str, float]:
    """DIN 32645, for one measurement of a sample and k = 3."""
    line, n = linregress(c, signal), len(c)
    sd = np.sqrt(np.sum((signal - line.intercept - line.slope * c) ** 2) / (n - 2))

    def margin(at: float, risk: float) -> float:
        leverage = 1 / n + (at - c.mean()) ** 2 / np.sum((c - c.mean()) ** 2)
        return float(t.isf(risk, n - 2) * sd / abs(line.slope) * np.sqrt(1 + leverage))

    found = {"Slope": line.slope, "Intercept": line.intercept, "Residual SD": sd}
    found |= {"Decision limit": margin(0, alpha), "Detection limit": 2 * margin(0, alpha)}
    reached = [at for at in np.linspace(0, 3 * c.max(), 300) if 3 * margin(at, alpha / 2) < at]
    if reached:
        limit = brentq(lambda at: 3 * margin(at, alpha / 2) - at, 0, reached[0], xtol=1e-300)
        found["Quantification limit"] = limit
    return found


def logistic_with_limits(c: Any, signal: Any, alpha: float, start: list[float]) -> dict[str, float]:
    def logistic(c: Any, first: float, last: float, midpoint: float, hill: float) -> Any:
        return last + (first - last) / (1 + (c / midpoint) ** hill)

    fitted, covariance = curve_fit(
        logistic, c, signal, start, maxfev=100_000, ftol=1e-15, xtol=1e-15
    )
    first, last, midpoint, hill = fitted
    sd = np.sqrt(np.sum((signal - logistic(c, *fitted)) ** 2) / (len(c) - 4))
    share = t.isf(alpha, len(c) - 4) * np.sqrt(sd**2 + covariance[0, 0]) / abs(last - first)
    found = {"Signal at zero": first, "Plateau": last, "Midpoint": midpoint, "Hill slope": hill}
    for name, rise in (("Decision limit", share), ("Detection limit", 2 * share)):
        found[name] = midpoint * (rise / (1 - rise)) ** (1 / hill) if rise < 1 else np.nan
    return found | {"Residual SD": sd}


def calibration_curves(
    X: pd.DataFrame,
    y: "pd.Series[float]",
    samples: object,
    series: list[list[list[int]]],
    blank: float | str,
    alpha: float,
    starts: list[list[float]] | None,
) -> pd.DataFrame:
    """`series` lists, for each analyte, the rows of each standard. `starts` are for logistics."""
    lines = []
    for index, standards in enumerate(series):
        values = [X.loc[np.array(rows) - 1].to_numpy() for rows in standards]
        c = np.array([y[rows[0] - 1] for rows in standards])
        blanks = {at: values[at].mean(axis=0) for at in np.flatnonzero(c == 0).tolist()}
        signal = np.array([each.mean() for each in values])
        for at, own in enumerate(values if X.shape[1] > 1 else []):
            others = [mean for other, mean in blanks.items() if other != at or len(blanks) == 1]
            origin = np.mean(others, axis=0) if blank == "measured" else float(blank)
            signal[at] = np.linalg.norm(own - origin, axis=1).mean()
        if starts:
            lines.append(logistic_with_limits(c, signal, alpha, starts[index]))
        else:
            lines.append(line_with_limits(c[c > 0], signal[c > 0], alpha))
    return pd.DataFrame(lines)
