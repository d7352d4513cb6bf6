"""How a regression's held-out predictions follow the reference: line, recovery, detection limit."""

from typing import Literal

import numpy as np
import pandas as pd
from scipy.stats import linregress, t

from aliquot.chemometrics.schemas.curves import Level, Recovery
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.phrases import figure

MOST_LEVELS, FEWEST_BLANKS = 24, 3


def _level(reference: float, predicted: "pd.Series[float]") -> Level:
    mean, sd = predicted.mean(), predicted.std() if len(predicted) > 1 else None
    return Level(
        reference=reference,
        n=len(predicted),
        mean=mean,
        sd=sd,
        recovery=mean / reference if reference else None,
        rsd=sd / abs(mean) if sd is not None and reference and mean else None,
    )


def recovery_of(
    predictions: Predictions,
    source: Literal["cross_validation", "holdout"] = "cross_validation",
) -> Recovery | None:
    """From the first repeat, since a mean over repeats is steadier than any one prediction."""
    first = predictions.take(predictions.repeats == 0)
    columns = {"sample": first.samples, "true": first.true, "predicted": first.predicted}
    frame = pd.DataFrame(columns).dropna()
    units = frame.groupby(["true", "sample"], as_index=False)["predicted"].mean()
    true, predicted, n = units["true"].to_numpy(float), units["predicted"], len(units)
    if n < 3 or not np.ptp(true) or np.ptp(predicted) <= 1e-12 * predicted.abs().max():
        return None
    line, reach = linregress(true, predicted), t.isf(0.025, n - 2)
    references = np.unique(true).tolist()
    recur = len(references) <= min(MOST_LEVELS, n / 2)
    # A zero among negative values is a point of a scale, and no blank.
    blanks = predicted[(true == 0) & (true.min() == 0) & (len(references) > 2)]
    has_limit = (
        len(blanks) >= FEWEST_BLANKS and line.slope > reach * line.stderr and blanks.std() > 0
    )
    limit = 3.3 * blanks.std() / line.slope if has_limit else None
    summary = (
        f"The line through the held-out predictions has a slope of {figure(line.slope)} ± "
        f"{figure(reach * line.stderr)} and an intercept of {figure(line.intercept)} ± "
        f"{figure(reach * line.intercept_stderr)} (95%, n = {n:,}); 1 and 0 are ideal."
    )
    if limit:
        summary += (
            f" The detection limit, as 3.3 SD of {len(blanks):,} held-out blanks over that slope, "
            f"is {figure(limit)}; the blanks read {figure(blanks.mean())} on average."
        )
    return Recovery(
        source=source,
        n=n,
        slope=line.slope,
        intercept=line.intercept,
        slope_margin=reach * line.stderr,
        intercept_margin=reach * line.intercept_stderr,
        levels=[_level(each, predicted[true == each]) for each in references] if recur else [],
        n_blanks=len(blanks),
        detection_limit=limit,
        summary=summary,
    )
