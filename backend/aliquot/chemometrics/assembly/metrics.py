"""Metrics for many sets of predictions at once: every fold, or every repeat, in one pass."""

import numpy as np
from scipy.special import chdtri, ndtri

from aliquot.chemometrics.arrays import Floats, Indices, Targets, divide, finite_or_none, members_of
from aliquot.chemometrics.schemas.result import (
    ClassFigures,
    ClassMetrics,
    Interval,
    QuantityMetrics,
)

Figures = dict[str, Floats]
"""Each metric with a value per set, NaN where the set cannot define it."""


def _ratio(numerator: Floats | Indices, denominator: Floats | Indices) -> Floats:
    return divide(numerator, denominator, otherwise=np.nan)


def _class_counts(
    true: Indices, predicted: Indices, sets: Indices, n_classes: int
) -> tuple[Floats, Floats, Floats]:
    """(sets, K) each: rows of a class, rows assigned to it, and rows that are both."""
    size = (sets.max() + 1) * n_classes

    def tally(codes: Indices, weights: Targets) -> Floats:
        counts = np.bincount(sets * n_classes + codes, weights, size)
        return counts.reshape(-1, n_classes).astype(float)

    assigned = tally(np.maximum(predicted, 0), predicted >= 0)
    return tally(true, np.ones(len(true))), assigned, tally(true, true == predicted)


def class_figures(true: Indices, predicted: Indices, scores: Floats, sets: Indices) -> Figures:
    """A prediction of -1, no class, is wrong without being any class's false positive."""
    actual, assigned, correct = _class_counts(true, predicted, sets, scores.shape[1])
    n, n_correct = actual.sum(axis=1), correct.sum(axis=1)
    n_present = np.count_nonzero(actual, axis=1)
    by_chance = np.vecdot(actual, assigned)
    agreement = n_correct * n - by_chance
    assigned_squares = np.vecdot(assigned, assigned) + (n - assigned.sum(axis=1)) ** 2
    f1 = divide(2 * correct, actual + assigned).sum(axis=1)
    auc = np.full(len(n), np.nan)
    if (n_present > 1).any():
        for index, rows in enumerate(members_of(sets)):
            auc[index] = roc_auc(true[rows], scores[rows]) if n_present[index] > 1 else np.nan
    needing_two_classes = {
        "balanced_accuracy": divide(correct, actual).sum(axis=1) / n_present,
        "f1_macro": f1 / np.count_nonzero(actual + assigned, axis=1),
        "mcc": divide(
            agreement, np.sqrt((n**2 - assigned_squares) * (n**2 - np.vecdot(actual, actual)))
        ),
        "kappa": _ratio(agreement, n**2 - by_chance),
        "roc_auc": auc,
    }
    return {"accuracy": n_correct / n} | {
        name: np.where(n_present > 1, values, np.nan)
        for name, values in needing_two_classes.items()
    }


def roc_auc(true: Indices, scores: Floats) -> float:
    """The mean over the classes present of each against the rest, by counting ordered pairs."""
    areas = []
    for code in np.unique(true):
        own, others = scores[true == code, code], np.sort(scores[true != code, code])
        wins = np.searchsorted(others, own, "left") + np.searchsorted(others, own, "right")
        areas.append(wins.mean() / (2 * len(others)))
    return float(np.mean(areas))


def quantity_figures(true: Floats, predicted: Floats, sets: Indices) -> Figures:
    n = np.bincount(sets)

    def mean(values: Floats) -> Floats:
        return np.asarray(np.bincount(sets, values) / n, dtype=float)

    errors = predicted - true
    bias, squared_error = mean(errors), mean(errors**2)
    # Taking off a value of the set first makes the variance of equal values exactly zero.
    shifted = true - true[np.unique(sets, return_index=True)[1]][sets]
    variance = mean((shifted - mean(shifted)[sets]) ** 2)
    rpd = np.sqrt(_ratio(variance, mean((errors - bias[sets]) ** 2)))
    return {
        "rmse": np.sqrt(squared_error),
        "mae": mean(np.abs(errors)),
        "bias": bias,
        "q2": 1 - _ratio(squared_error, variance),
        "rpd": np.where(variance > 0, rpd, np.nan),
    }


def summarise(figures: Figures) -> tuple[dict[str, float | None], dict[str, float | None]]:
    """The mean and the standard deviation of each metric, over the sets that define it."""
    defined = {name: values[np.isfinite(values)] for name, values in figures.items()}
    return (
        {name: float(each.mean()) if len(each) else None for name, each in defined.items()},
        {name: float(each.std()) if len(each) else None for name, each in defined.items()},
    )


def class_metrics(
    true: Indices, predicted: Indices, scores: Floats, repeats: Indices, classes: list[str]
) -> ClassMetrics:
    n_repeats, n_classes = int(repeats.max()) + 1, len(classes)
    # The column after the last class counts the rows that no class accepted.
    cells = true * (n_classes + 1) + predicted % (n_classes + 1)
    confusion = np.bincount(cells, minlength=n_classes * (n_classes + 1)).reshape(n_classes, -1)
    actual, assigned, correct = confusion.sum(1), confusion.sum(0)[:-1], confusion.diagonal()
    others = len(true) - actual
    rates = (
        _ratio(correct, actual),
        _ratio(others - assigned + correct, others),
        _ratio(correct, assigned),
    )
    return ClassMetrics.model_validate(
        summarise(class_figures(true, predicted, scores, repeats))[0]
        | {
            "n": len(true) // n_repeats,
            "n_correct": correct.sum() / n_repeats,
            "confusion_matrix": confusion[:, :-1].tolist(),
            "unassigned": confusion[:, -1].tolist(),
            "per_class": [
                ClassFigures(
                    name=name,
                    n=int(count) // n_repeats,
                    sensitivity=finite_or_none(sensitivity),
                    specificity=finite_or_none(specificity),
                    precision=finite_or_none(precision),
                )
                for name, count, sensitivity, specificity, precision in zip(
                    classes, actual, *rates, strict=True
                )
            ],
        }
    )


def quantity_metrics(true: Floats, predicted: Floats, repeats: Indices) -> QuantityMetrics:
    means = summarise(quantity_figures(true, predicted, repeats))[0]
    n = len(true) // (int(repeats.max()) + 1)
    return QuantityMetrics.model_validate(means | {"n": n, "r2": means["q2"]})


def accuracy_interval(accuracy: float, n_samples: int) -> Interval:
    """Wilson's interval."""
    spread = ndtri(0.975) ** 2 / n_samples
    half = np.sqrt(spread * accuracy * (1 - accuracy) + spread**2 / 4)
    low, high = np.clip((accuracy + spread / 2 + np.array([-half, half])) / (1 + spread), 0, 1)
    return Interval(low=low, high=high)


def rmse_interval(rmse: float, squared_errors: Floats) -> Interval | None:
    """Chi-squared, from one squared error per sample, widened where their tail is heavy."""
    n = len(squared_errors)
    if n < 2 or not squared_errors.var():
        return None
    freedom = min(n, 2 * n * squared_errors.mean() ** 2 / squared_errors.var(ddof=1))
    low, high = rmse * np.sqrt(freedom / chdtri(freedom, [0.025, 0.975]))
    return Interval(low=low, high=high)
