"""A result in plain sentences."""

from aliquot.chemometrics.request import AnalysisRequest
from aliquot.chemometrics.result import AnalysisResult, ClassMetrics, CrossValidation, Evaluation
from aliquot.chemometrics.schemes import SCHEMES

SPLITS_REPLICATES, RECOGNITION, ALL_ROWS = (
    "splits_replicates",
    "recognition",
    "selection_on_all_rows",
)


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that stays short."""
    if 100 <= abs(value) < 1e7:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:#.3g}".removesuffix(".")


def percent(share: float) -> str:
    """Whole percents, but never 100% for less than all."""
    return f"{share:.0%}" if not 0.995 <= share < 1 else f"{min(share, 0.999):.1%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def describe_validation(request: AnalysisRequest) -> str:
    text = SCHEMES[request.cv_method or "none"].label
    if request.group_column:
        text += f" by “{request.group_column}”"
    if request.cv_folds:
        text += f", {request.cv_folds} folds"
    if request.cv_repeats > 1:
        text += f", {request.cv_repeats} repeats"
    if (selection := request.feature_selection) is not None:
        where = "inside each fold" if selection.scope == "inside_folds" else "once on all rows"
        text += f", features selected {where}"
    return text


def headline(result: AnalysisResult) -> str:
    if result.explained_variance is not None:
        shares = result.explained_variance
        return f"{count(len(shares), 'component')} explain {percent(sum(shares))}"
    record = result.cv or result.holdout
    if record is None:
        return "Not validated"
    judged = record.per_sample if _counts_samples(record) and record.per_sample else record.pooled
    if isinstance(judged, ClassMetrics):
        noun = "samples" if _counts_samples(record) else "rows"
        return f"{percent(judged.accuracy)} of {judged.n:,} {noun} correct"
    return f"RMSE {figure(judged.rmse)}" + ("" if judged.q2 is None else f", Q² {judged.q2:.3f}")


def answer(result: AnalysisResult) -> str:
    if result.explained_variance is not None:
        return _describe_components(result, result.explained_variance)
    sentences = []
    if (cv := result.cv) is not None:
        codes = {notice.code for notice in result.notices}
        is_unseen = not codes & {SPLITS_REPLICATES, RECOGNITION, ALL_ROWS}
        sentences += [
            describe_record(cv, "unseen" if is_unseen else "tested"),
            *_context(result, cv),
        ]
        if RECOGNITION in codes:
            sentences.append("This measures recognising known samples, not predicting new ones.")
        elif not is_unseen:
            sentences.append("These figures are optimistic: the folds did not keep samples unseen.")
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


def _counts_samples(record: CrossValidation | Evaluation) -> bool:
    if isinstance(record, CrossValidation):
        return record.verdict_unit == "sample"
    return record.per_sample is not None


def describe_record(record: CrossValidation | Evaluation, adjective: str) -> str:
    by_sample, interval = _counts_samples(record), record.interval
    judged = record.per_sample if by_sample and record.per_sample else record.pooled
    subjects = f"{judged.n:,} {adjective} {'sample' if by_sample else 'row'}{'s' * (judged.n != 1)}"
    if isinstance(judged, ClassMetrics):
        assert interval is not None
        is_mean = isinstance(record, CrossValidation) and record.n_repeats > 1
        correct = f"On average {judged.n_correct:,.1f}" if is_mean else f"{judged.n_correct:,.0f}"
        return (
            f"{correct} of {subjects} were assigned correctly ({percent(judged.accuracy)}, "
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
