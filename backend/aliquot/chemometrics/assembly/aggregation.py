"""Metrics for many sets of predictions at once: every fold, or every repeat, in one pass."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide, finite_or_none
from aliquot.chemometrics.schemas.metrics.base import ClassSets, QuantitySets
from aliquot.chemometrics.schemas.metrics.registry import metrics_of
from aliquot.chemometrics.schemas.records import ClassFigures, ClassMetrics, QuantityMetrics

Figures = dict[str, Floats]
"""Each metric with a value per set, NaN where the set cannot define it."""


def measure(sets: ClassSets | QuantitySets) -> Figures:
    metrics = metrics_of("classification" if isinstance(sets, ClassSets) else "regression")
    return {metric.key: metric.compute(sets) for metric in metrics}


def summarise(figures: Figures) -> tuple[dict[str, float | None], dict[str, float | None]]:
    """The mean and the standard deviation of each metric, if every set defines it.

    The few sets that can define it are no fair sample of the others.
    """
    return (
        {name: finite_or_none(each.mean()) for name, each in figures.items()},
        {name: finite_or_none(each.std()) for name, each in figures.items()},
    )


def class_metrics(repeats: ClassSets, classes: list[str]) -> ClassMetrics:
    true, predicted = repeats.true, repeats.predicted
    n_repeats, n_classes = len(repeats.n), len(classes)
    # The column after the last class counts the rows that no class accepted.
    cells = true * (n_classes + 1) + predicted % (n_classes + 1)
    confusion = np.bincount(cells, minlength=n_classes * (n_classes + 1)).reshape(n_classes, -1)
    actual, assigned, correct = confusion.sum(1), confusion.sum(0)[:-1], confusion.diagonal()
    others = len(true) - actual
    rates = {
        "sensitivity": divide(correct, actual, np.nan),
        "specificity": divide(others - assigned + correct, others, np.nan),
        "precision": divide(correct, assigned, np.nan),
    }
    per_class = []
    for code, name in enumerate(classes):
        own = {key: finite_or_none(each[code]) for key, each in rates.items()}
        per_class.append(ClassFigures(name=name, n=int(actual[code]) // n_repeats, **own))
    return ClassMetrics(
        **summarise(measure(repeats))[0],
        n=len(true) // n_repeats,
        n_correct=correct.sum() / n_repeats,
        confusion_matrix=confusion[:, :-1].tolist(),
        unassigned=confusion[:, -1].tolist(),
        per_class=per_class,
    )


def quantity_metrics(repeats: QuantitySets) -> QuantityMetrics:
    means = summarise(measure(repeats))[0]
    n = len(repeats.true) // (int(repeats.sets.max()) + 1)
    return QuantityMetrics.model_validate(means | {"n": n, "r2": means["q2"]})
