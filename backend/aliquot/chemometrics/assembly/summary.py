"""A result in plain sentences."""

from aliquot.chemometrics.phrases import count, figure, percent
from aliquot.chemometrics.planning.notices import (
    ALL_ROWS,
    HOLDOUT_SPLITS_SAMPLES,
    RECOGNITION,
    SPLITS_REPLICATES,
)
from aliquot.chemometrics.planning.samples import UNDECIDED
from aliquot.chemometrics.schemas.result import (
    AnalysisResult,
    ClassMetrics,
    CrossValidation,
    Evaluation,
    QuantityMetrics,
)


def headline(result: AnalysisResult) -> str:
    if result.explained_variance is not None:
        shares = result.explained_variance
        verb = "explains" if len(shares) == 1 else "explain"
        return f"{count(len(shares), 'component')} {verb} {percent(sum(shares))}"
    record = result.cv or result.holdout
    if record is None:
        return "Not validated"
    judged, unit = _judged(record)
    doubt = " (replicates unsettled)" * any(each.code == UNDECIDED for each in result.notices)
    if isinstance(judged, ClassMetrics):
        return f"{percent(judged.accuracy)} of {count(judged.n, unit)} correct{doubt}"
    q2 = "" if judged.q2 is None else f", Q² {judged.q2:.3f}"
    return f"RMSE {figure(judged.rmse)}{q2}{doubt}"


def answer(result: AnalysisResult) -> str:
    if result.explained_variance is not None:
        return _describe_components(result, result.explained_variance)
    sentences, codes = [], {notice.code for notice in result.notices}
    if (cv := result.cv) is not None:
        is_unseen = not codes & {SPLITS_REPLICATES, RECOGNITION, ALL_ROWS, UNDECIDED}
        sentences += [
            describe_record(cv, "unseen" if is_unseen else "tested"),
            *_context(result, cv),
        ]
        if RECOGNITION in codes:
            sentences.append("This measures recognising known samples, not predicting new ones.")
        if SPLITS_REPLICATES in codes:
            sentences.append("These figures are optimistic: the folds did not keep samples unseen.")
        elif ALL_ROWS in codes:
            sentences.append("These figures are optimistic: test rows helped select the features.")
    elif result.holdout is None:
        sentences.append(
            "This model was not cross-validated, so how it does on new samples is unknown."
        )
        if isinstance(result.training, ClassMetrics):
            sentences.append(f"It fits {percent(result.training.accuracy)} of its training rows.")
        elif result.training is not None:
            sentences.append(f"It fits its training rows with RMSE {figure(result.training.rmse)}.")
    if result.holdout is not None:
        sentences.append(describe_record(result.holdout, "hold-out"))
    if UNDECIDED in codes and (result.cv or result.holdout):
        sentences.append("Some samples may be replicates of each other; if so, this is optimistic.")
    if HOLDOUT_SPLITS_SAMPLES in codes:
        sentences.append("The hold-out figure is optimistic: the model saw some of its samples.")
    return " ".join(sentences)


def _describe_components(result: AnalysisResult, shares: list[float]) -> str:
    text = (
        f"The first principal component explains {percent(shares[0])} of the variance in "
        f"{count(result.n_rows, 'row')} of {count(result.n_features, 'feature')}"
    )
    if len(shares) > 1:
        text += f", the first two {percent(sum(shares[:2]))}"
    if len(shares) > 2:
        text += f", and all {len(shares)} together {percent(sum(shares))}"
    return text + "."


def _judged(record: CrossValidation | Evaluation) -> tuple[ClassMetrics | QuantityMetrics, str]:
    """The figures that the headline gives, and what they count."""
    counts_rows = isinstance(record, CrossValidation) and record.verdict_unit == "row"
    if record.per_sample is None or counts_rows:
        return record.pooled, "row"
    return record.per_sample, "sample"


def describe_record(record: CrossValidation | Evaluation, adjective: str) -> str:
    (judged, unit), interval = _judged(record), record.interval
    subjects = count(judged.n, f"{adjective} {unit}")
    if isinstance(judged, ClassMetrics):
        assert interval is not None
        is_mean = isinstance(record, CrossValidation) and record.n_repeats > 1
        correct = f"On average {judged.n_correct:,.1f}" if is_mean else f"{judged.n_correct:,.0f}"
        verb = "was" if correct == "1" or judged.n == 1 else "were"
        return (
            f"{correct} of {subjects} {verb} assigned correctly ({percent(judged.accuracy)}, "
            f"95% interval {interval.low * 100:.0f}-{interval.high:.0%})."
        )
    span = f" (95% interval {figure(interval.low)}-{figure(interval.high)})" if interval else ""
    return f"The typical error (RMSE) on {subjects} was {figure(judged.rmse)}{span}."


def _context(result: AnalysisResult, cv: CrossValidation) -> list[str]:
    """What guessing would give, and the figure that the permutation test judges."""
    pooled, figures = cv.pooled, []
    has_replicates = cv.verdict_unit == "sample" and result.n_rows > result.n_samples
    over_rows = f" over all {pooled.n:,} rows" if has_replicates else ""
    if isinstance(pooled, ClassMetrics):
        sentences = [f"Always answering the largest class gives {percent(cv.baseline)}."]
        if pooled.balanced_accuracy is None:
            sentences = []
        else:
            figures.append(f"Balanced accuracy {percent(pooled.balanced_accuracy)}{over_rows}")
    else:
        sentences = [f"Always answering the mean gives {figure(cv.baseline)}."]
        if pooled.q2 is not None:
            figures.append(f"Q² {pooled.q2:.3f}{over_rows}")
    if result.permutation is not None:
        figures.append(f"p = {result.permutation.p_value:.3g}")
    return [*sentences, ", ".join(figures) + "."] if figures else sentences
