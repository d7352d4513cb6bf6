"""Support vector classification."""

import numpy as np
from sklearn.svm import SVC

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.base import (
    PENALTY,
    Answers,
    Parameters,
)
from aliquot.chemometrics.methods.kernel import GAMMA, KERNEL, KernelMethod, support_kernel


def _decide(saved: Saved, kernel: Floats) -> Floats:
    """As `SVC.decision_function`. A support vector has a weight against each other class."""
    dual, intercept, ends = saved["dual"], saved["intercept"], saved["n_support"].cumsum()
    if len(ends) == 2:
        return np.asarray(kernel @ dual[0] + intercept)
    own = map(slice, ends - saved["n_support"], ends)
    sums = np.stack([kernel[:, each] @ dual[:, each].T for each in own], axis=1)
    first, second = np.triu_indices(len(ends), 1)
    pairs = sums[:, first, second - 1] + sums[:, second, first] + intercept
    margins = np.zeros((len(kernel), len(ends), len(ends)))
    margins[:, first, second], margins[:, second, first] = pairs, -pairs
    # A margin of zero is a win for the earlier class.
    wins = np.where(np.tri(len(ends), dtype=bool), margins > 0, margins >= 0).sum(axis=2)
    total = margins.sum(axis=2)
    return np.asarray(wins + total / (3 * (np.abs(total) + 1)))


def _vote(scores: Floats) -> tuple[Floats, Indices]:
    if scores.ndim == 1:
        return np.outer(scores, [-0.5, 0.5]), (scores > 0).astype(np.intp)
    # Each score is a class's pairwise wins, plus less than a third. libsvm counts wins alone.
    return scores, scores.round().argmax(axis=1)


class Svm(KernelMethod):
    name = "svm"
    label = "SVM"
    help = "Support vector machine: the widest margin between classes, flat or curved."
    sentence = "a support vector machine (SVM), one class against another"
    task = "classification"
    score_kind = "score"
    parameters = (KERNEL, PENALTY, GAMMA)

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        return SVC(**params)

    def classify(self, estimator: Estimator, inputs: Floats) -> tuple[Floats, Indices]:
        return _vote(estimator.decision_function(inputs))

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        blocks = [_decide(saved, kernel) for kernel in support_kernel(saved, params, rows)]
        return _vote(np.concatenate(blocks))
