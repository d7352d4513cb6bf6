"""The running error against reference values, and whether it has left the validation's.

The latest samples are tested against the validation, which is itself an estimate from n samples.
With k errors in units of the validated error, their mean over sqrt(1/k + 1/n) follows t(n), and
their mean square F(k, n). Classes get Fisher's exact test. The level is low because the test is
made again with every new reference.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc, stdtr

from aliquot.phrases import figure, percent
from aliquot.portable.card import ModelCard
from aliquot.schema import Schema

WINDOW = 20
FEWEST = 5
LEVEL = 0.002
CLASS_LEVEL = 0.01
"""An exact test on few samples stays well below its level."""
LARGEST_ERROR = 3
"""A larger one counts as this, so that one mistyped reference does not stop the work."""


@dataclass(frozen=True)
class Checked:
    """An answer and its reference: both numbers, or both classes."""

    predicted: float | str
    reference: float | str
    expected_error: float | None


class Figures(Schema):
    n: int
    rmse: float | None = None
    bias: float | None = None
    """Predicted minus reference."""
    share_correct: float | None = None


class Performance(Schema):
    analyte: str | None
    overall: Figures
    latest: Figures
    """The last 20 samples, by time of measurement."""
    validated: Figures | None
    warning: str | None


def has_shifted(errors: Sequence[float], n: int) -> bool:
    """`errors` are in units of the error that a validation on `n` samples found."""
    mean = np.clip(errors, -LARGEST_ERROR, LARGEST_ERROR).mean()
    return bool(2 * stdtr(n, -abs(mean) / np.sqrt(1 / len(errors) + 1 / n)) < LEVEL)


def has_grown(errors: Sequence[float], n: int) -> bool:
    square = np.minimum(np.square(errors), LARGEST_ERROR**2).mean()
    return bool(fdtrc(len(errors), n, square) < LEVEL)


def errs_more(n_wrong: int, k: int, validated_wrong: int, n: int) -> bool:
    from scipy.stats import hypergeom  # Slow to load, and seldom needed.

    return bool(hypergeom.sf(n_wrong - 1, n + k, n_wrong + validated_wrong, k) < CLASS_LEVEL)


def performance(card: ModelCard, analyte: str | None, checked: list[Checked]) -> Performance:
    """`checked` has one for each sample, oldest first."""
    recent = checked[-WINDOW:]
    latest, validated = _figures(recent), _validated(card, analyte, recent)
    finding = _finding(recent, latest, validated) if validated else None
    lead = f"{analyte}: on" if analyte else "On"
    return Performance(
        analyte=analyte,
        overall=_figures(checked),
        latest=latest,
        validated=validated,
        warning=finding and f"{lead} the last {len(recent)} samples with references, {finding}.",
    )


def _figures(checked: list[Checked]) -> Figures:
    if isinstance(checked[0].reference, str):
        n_correct = sum(each.predicted == each.reference for each in checked)
        return Figures(n=len(checked), share_correct=n_correct / len(checked))
    errors = np.array([float(each.predicted) - float(each.reference) for each in checked])
    return Figures(n=len(checked), rmse=np.sqrt(np.mean(errors**2)), bias=errors.mean())


def _validated(card: ModelCard, analyte: str | None, recent: list[Checked]) -> Figures | None:
    """The error is that which was stated with these answers: less for a mean of replicates."""
    if card.validations:
        metrics = card.validations[0].metrics
        n = min(metrics.n, card.n_samples)
        if metrics.task == "classification":
            return Figures(n=n, share_correct=metrics.accuracy)
        n = min(n, card.transfer.n_standards) if card.transfer else n
    else:
        n = sum(each.degrees_of_freedom for each in card.curves if each.analyte == analyte)
    stated = [each.expected_error for each in recent if each.expected_error]
    return Figures(n=n, rmse=np.sqrt(np.mean(np.square(stated)))) if stated and n else None


def _finding(recent: list[Checked], latest: Figures, validated: Figures) -> str | None:
    k, n = latest.n, validated.n
    if k < FEWEST:
        return None
    if (share := latest.share_correct) is not None and (usual := validated.share_correct):
        if errs_more(round(k * (1 - share)), k, round(n * (1 - usual)), n):
            return f"{percent(share)} of its answers are right; in validation {percent(usual)} were"
        return None
    if not (validated.rmse and latest.rmse and latest.bias is not None):
        return None
    errors = [
        (float(each.predicted) - float(each.reference)) / (each.expected_error or validated.rmse)
        for each in recent
    ]
    beside = f"its error in validation was {figure(validated.rmse)}"
    if has_shifted(errors, n):
        side = "high" if latest.bias > 0 else "low"
        return f"it reads {figure(abs(latest.bias))} too {side} on average; {beside}"
    return f"its error is {figure(latest.rmse)}; {beside}" if has_grown(errors, n) else None
