"""The arithmetic of quality control. The exported script holds this very source."""

from typing import Any

import numpy as np
import pandas as pd

WIDTHS = (np.inf, 0.3, 0.15, 0.075)
"""Of the Gaussian window, as a share of the batch's run. An endless one fits a straight line."""
NEEDED_GAIN = 0.9
"""A more supple curve must bring the QCs' error down to this share."""


def drift_in_batch(logs: Any, order: Any, is_qc: Any) -> Any:
    """(rows, features) The QCs' logarithm at each injection; at a QC, from the other QCs.

    Each feature takes the stiffest curve that predicts left-out QCs about best: a constant, a
    line, or a local line. Before the first QC and after the last, the curve is held level.
    """
    known, first, last = ~np.isnan(logs[is_qc]), order[is_qc].min(), order[is_qc].max()
    values, present = np.where(known, logs[is_qc], 0), known.astype(float)
    apart = (order[is_qc] - order.clip(first, last)[:, None]) / ((last - first) or 1)
    is_other = np.arange(len(order))[:, None] != np.flatnonzero(is_qc)

    def error(curve: Any) -> Any:
        return np.nansum(np.abs(curve[is_qc] - logs[is_qc]), axis=0)

    with np.errstate(invalid="ignore", divide="ignore"):
        best = (is_other @ values) / (is_other @ present)
        for width in (each for each in WIDTHS if each * (len(known) - 1) >= 1):
            near = is_other * (np.exp(-0.5 * (apart / width) ** 2) + 1e-12)
            weight = near @ present
            centre, mean = (near * apart) @ present / weight, near @ values / weight
            spread = (near * apart**2) @ present / weight - centre**2
            slope = ((near * apart) @ values / weight - centre * mean) / (spread + 1e-4)
            curve = mean - slope * centre
            is_better = (error(curve) < NEEDED_GAIN * error(best)) & (known.sum(axis=0) >= 5)
            best = np.where(is_better, curve, best)
    return best


def control_levels(X: Any, is_qc: Any) -> Any:
    """Each feature's median in the QCs. A zero is a peak that was not found."""
    return pd.DataFrame(np.where(X[is_qc] > 0, X[is_qc], np.nan)).median().to_numpy()


def correct_drift(X: Any, order: Any, batches: Any, is_qc: Any, levels: Any) -> Any:
    """Divides by the drift and multiplies by `levels`. Rows of batch -1 stay as they are."""
    corrected = np.array(X, dtype=float)
    for batch in np.unique(batches[is_qc]):
        rows = batches == batch
        logs = np.log(np.where(X[rows] > 0, X[rows], np.nan))
        factors = levels / np.exp(drift_in_batch(logs, order[rows], is_qc[rows]))
        corrected[rows] *= np.where(np.isfinite(factors), factors, 1)
    return corrected


def relative_sd(controls: Any) -> Any:
    """Of each feature, over the QCs that have it. It takes three."""
    found = pd.DataFrame(np.where(controls > 0, controls, np.nan))
    return (found.std() / found.mean()).where(found.count() >= 3).to_numpy()


def judge_features(
    raw: Any, corrected: Any, is_qc: Any, is_blank: Any, limits: dict[str, float | None]
) -> pd.DataFrame:
    """A line for each feature. `removed_by` names the first filter that it fails, if any."""
    blanks = np.nan_to_num(raw[is_blank]).clip(0).sum(axis=0) / max(is_blank.sum(), 1)
    found = pd.DataFrame(
        {
            "raw_rsd": relative_sd(raw[is_qc]),
            "rsd": relative_sd(corrected[is_qc]),
            "missing": 1 - (raw[is_qc] > 0).mean(axis=0),
            "blank_ratio": np.nan_to_num(control_levels(raw, is_qc))
            / np.where(blanks > 0, blanks, np.nan),
            "removed_by": None,
        }
    )
    if (most := limits["max_rsd"]) is not None:
        found.loc[~(found["rsd"] <= most), "removed_by"] = "rsd"
    if (least := limits["min_blank_ratio"]) is not None:
        found.loc[found["blank_ratio"] < least, "removed_by"] = "blank"
    if (most := limits["max_missing"]) is not None:
        found.loc[found["missing"] > most + 1e-12, "removed_by"] = "missing"
    return found
