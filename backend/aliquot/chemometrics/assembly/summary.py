"""A validated result in plain sentences."""

from collections.abc import Iterator, Sequence

from aliquot.chemometrics.assembly.search import describe_winner
from aliquot.chemometrics.schemas.caveats import Notice, caveats_on, marked, note
from aliquot.chemometrics.schemas.metrics.base import Source
from aliquot.chemometrics.schemas.metrics.registry import Q2, RMSE, RPD
from aliquot.chemometrics.schemas.records import (
    ClassMetrics,
    CrossValidation,
    Evaluation,
    QuantityMetrics,
    Shortcut,
)
from aliquot.chemometrics.schemas.result import ValidatedResult
from aliquot.phrases import count, figure, percent

NOTABLE_BIAS = 0.5
"""Of the RMSE. From here on, RPD is 15% better than it would be with the bias counted."""


def headline(result: ValidatedResult) -> str:
    record = result.cv or result.holdout
    if record is None:
        return "Not validated"
    judged, unit = judged_figures(record)
    if isinstance(judged, ClassMetrics):
        text = f"{percent(judged.accuracy)} of {count(judged.n, unit)} correct"
    else:
        text = _main_figure(judged, _source(record))
        text += "" if judged.q2 is None else f", Q² {Q2.show(judged.q2)}"
    return marked(text, caveats_on("cv" if result.cv else "holdout", result.notices))


def answer(result: ValidatedResult) -> str:
    """A caveat is said once, after the last figures that it applies to."""
    sentences = []
    if (cv := result.cv) is not None:
        caveats = [each.sentence for each in caveats_on("cv", result.notices)]
        sentences += [describe_record(cv, "tested" if caveats else "unseen"), *_context(result, cv)]
        if result.fewest_features:
            sentences.append(result.fewest_features.sentence)
        sentences += caveats
        if result.leakage:
            sentences.append(_conclude_leakage(result.leakage, is_clean=not caveats))
    elif result.holdout is None:
        sentences.append(
            "This model was not cross-validated, so how it does on new samples is unknown."
        )
        if isinstance(result.training, ClassMetrics):
            sentences.append(f"It fits {percent(result.training.accuracy)} of its training rows.")
        else:
            error = _main_figure(result.training, "training")
            sentences.append(f"It fits its training rows with {error}.")
    if result.holdout is not None:
        sentences.append(describe_record(result.holdout, "hold-out"))
        sentences += [each.sentence for each in caveats_on("holdout", result.notices)]
    if result.search is not None:
        sentences.append(describe_winner(result.search))
        if cv is not None:
            sentences.append("Cross-validation repeated the whole search without its test samples.")
    return " ".join(reversed(dict.fromkeys(reversed(sentences))))


def _source(record: Evaluation) -> Source:
    return "cv" if isinstance(record, CrossValidation) else "test"


def _main_figure(
    metrics: ClassMetrics | QuantityMetrics, source: Source, beside: Sequence[float] = ()
) -> str:
    if isinstance(metrics, ClassMetrics):
        return percent(metrics.accuracy, beside)
    return f"{RMSE.label_on(source)} {figure(metrics.rmse)}"


def _conclude_leakage(ways: list[Shortcut], is_clean: bool) -> str:
    if len(ways) == 1:
        return "The leakage check found no shortcut that could flatter this model."
    scored = [way.per_sample or way.pooled for way in ways]
    merits = [each.accuracy if isinstance(each, ClassMetrics) else -each.rmse for each in scored]
    plain, *others = (_main_figure(each, "cv", merits) for each in scored)
    gains = [
        f"{shown} {way.label[0].lower()}{way.label[1:]}"
        for way, shown, merit in zip(ways[1:], others, merits[1:], strict=True)
        if merit > merits[0] and shown != plain
    ]
    if isinstance(scored[0], ClassMetrics):
        plain += " of the samples" if ways[0].per_sample else " of the rows"
    if not gains:
        return f"In the leakage check, no shortcut improved on {plain} without one."
    taken = ", which this analysis avoids" if is_clean else ""
    return (
        f"The leakage check gives {plain} without shortcuts, against {' and '.join(gains)}{taken}."
    )


def judged_figures(
    record: Evaluation,
) -> tuple[ClassMetrics | QuantityMetrics, str]:
    """The figures that the headline gives, and what they count."""
    counts_rows = isinstance(record, CrossValidation) and record.verdict_unit == "row"
    if record.per_sample is None or counts_rows:
        return record.pooled, "row"
    return record.per_sample, "sample"


def describe_record(record: Evaluation, adjective: str) -> str:
    (judged, unit), interval = judged_figures(record), record.interval
    subjects = count(judged.n, f"{adjective} {unit}")
    if isinstance(judged, ClassMetrics):
        assert interval is not None
        is_mean = isinstance(record, CrossValidation) and record.n_repeats > 1
        correct = f"On average {judged.n_correct:,.1f}" if is_mean else f"{judged.n_correct:,.0f}"
        verb = "was" if correct == "1" or judged.n == 1 else "were"
        return (
            f"{correct} of {subjects} {verb} assigned correctly ({percent(judged.accuracy)}, "
            f"95% interval {percent(interval.low)[:-1]}-{percent(interval.high)})."
        )
    span = f" (95% interval {figure(interval.low)}-{figure(interval.high)})" if interval else ""
    name = RMSE.label_on(_source(record))
    error = f"The typical error ({name}) on {subjects} was {figure(judged.rmse)}{span}."
    return error + _explain_bias(judged)


def _explain_bias(judged: QuantityMetrics) -> str:
    """Where it is a large part of the error, and over two standard errors."""
    bias = judged.bias or 0
    is_real = bias**2 * (judged.n - 1) > 4 * (judged.rmse**2 - bias**2)
    if abs(bias) <= NOTABLE_BIAS * judged.rmse or not is_real or judged.n < 3:
        return ""
    text = f" Predictions were {figure(abs(bias))} too {'high' if bias > 0 else 'low'} on average"
    if judged.rpd is None or judged.q2 is None:
        return f"{text}."
    return (
        f"{text}. Q² ({Q2.show(judged.q2)}) counts this bias; RPD ({RPD.show(judged.rpd)}) does "
        "not, and holds only once it is corrected."
    )


def _context(result: ValidatedResult, cv: CrossValidation) -> list[str]:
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
            figures.append(f"Q² {Q2.show(pooled.q2)}{over_rows}")
    if result.permutation is not None:
        figures.append(f"p = {result.permutation.p_value:.3g}")
    sentences += [", ".join(figures) + "."] * bool(figures)
    r2x, r2y = result.model.r2x, result.model.r2y
    if isinstance(pooled, ClassMetrics) and not (r2x is None or r2y is None or pooled.q2 is None):
        sentences.append(
            f"R²X {Q2.show(r2x)} and R²Y {Q2.show(r2y)} in training; Q² {Q2.show(pooled.q2)}."
        )
    return sentences


def outcome_notices(result: ValidatedResult) -> Iterator[Notice]:
    cv = result.cv
    if cv is None or not isinstance(cv.pooled, ClassMetrics):
        return
    chance = 1 / sum(figures.n > 0 for figures in cv.pooled.per_class)
    score, rejects = cv.pooled.balanced_accuracy, any(cv.pooled.unassigned)
    depletes_class = cv.method in ("group", "kfold", "leave_one_out")
    is_explained = rejects or any(n.code in ("lost_class", "lone_class") for n in result.notices)
    if score is not None and score < chance and depletes_class and not is_explained:
        yield note(
            "below_chance",
            None,
            f"Balanced accuracy, {percent(score)}, is below chance ({percent(chance)}). Leaving a "
            "sample out makes its class the training minority, so a model with no real signal "
            "tends to vote against it. Read this as no signal, not as a reversed one.",
        )
