"""Metrics of predicted classes."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, divide, members_of
from aliquot.chemometrics.schemas.metrics.base import ClassMetric, ClassSets


@ClassMetric.named("Accuracy", is_share=True)
def accuracy(sets: ClassSets) -> Floats:
    """The share assigned to the right class."""
    return divide(sets.correct.sum(axis=1), sets.n)


@ClassMetric.named("Balanced accuracy", is_share=True, ranks_models=True)
def balanced_accuracy(sets: ClassSets) -> Floats:
    """Accuracy with every class counting equally, however small."""
    sensitivities = divide(sets.correct, sets.actual).sum(axis=1)
    return sets.given_two_classes(sensitivities / np.count_nonzero(sets.actual, axis=1))


@ClassMetric.named("Macro F1", decimals=3)
def f1_macro(sets: ClassSets) -> Floats:
    """Balances missed and false assignments, averaged over the classes. 1 is perfect."""
    named = sets.actual + sets.assigned
    scores = divide(2 * sets.correct, named).sum(axis=1)
    return sets.given_two_classes(scores / np.count_nonzero(named, axis=1))


def _agreement(sets: ClassSets) -> Floats:
    """The share that is correct, beyond chance, times n squared."""
    beyond: Floats = sets.correct.sum(axis=1) * sets.n - np.vecdot(sets.actual, sets.assigned)
    return beyond


@ClassMetric.named("MCC", decimals=3)
def mcc(sets: ClassSets) -> Floats:
    """Matthews correlation between true and predicted class. 1 is perfect; 0 is chance."""
    n, actual, assigned = sets.n, sets.actual, sets.assigned
    assigned_squares = np.vecdot(assigned, assigned) + (n - assigned.sum(axis=1)) ** 2
    spread = np.sqrt((n**2 - assigned_squares) * (n**2 - np.vecdot(actual, actual)))
    return sets.given_two_classes(divide(_agreement(sets), spread))


@ClassMetric.named("Cohen's kappa", decimals=3)
def kappa(sets: ClassSets) -> Floats:
    """Agreement beyond what chance would give. 1 is perfect; 0 is chance."""
    most = sets.n**2 - np.vecdot(sets.actual, sets.assigned)
    return sets.given_two_classes(divide(_agreement(sets), most))


def _mean_area(true: Indices, scores: Floats) -> float:
    """The mean over the classes present of each against the rest, by counting ordered pairs."""
    areas = []
    for code in np.unique(true):
        own, others = scores[true == code, code], np.sort(scores[true != code, code])
        wins = np.searchsorted(others, own, "left") + np.searchsorted(others, own, "right")
        areas.append(wins.mean() / (2 * len(others)))
    return float(np.mean(areas))


@ClassMetric.named("ROC AUC", decimals=3)
def roc_auc(sets: ClassSets) -> Floats:
    """How often a member of a class outscores a non-member. 1 is perfect; 0.5 is chance."""
    areas = sets.given_two_classes(np.zeros(len(sets.n)))
    if len(defined := np.flatnonzero(areas == 0)):
        members = members_of(sets.sets)
        areas[defined] = [
            _mean_area(sets.true[members[index]], sets.scores[members[index]]) for index in defined
        ]
    return areas
