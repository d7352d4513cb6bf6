"""Whether a model was shown to do better than guessing."""

from aliquot.chemometrics.schemas.result import AnalysisResult

SIGNIFICANT = 0.05
NO_BETTER = "The model's validation does not show that it does better than guessing."


def beats_chance(result: AnalysisResult) -> bool | None:
    """By the permutation test, or else by whether the 95% interval leaves out the baseline."""
    if result.kind == "curve":
        return all(each.responds for each in result.curves)
    if result.permutation:
        return result.permutation.p_value <= SIGNIFICANT
    if (cv := result.cv) is None or cv.interval is None:
        return None
    if result.task == "regression":
        return cv.interval.high < cv.baseline
    return cv.interval.low > cv.baseline
