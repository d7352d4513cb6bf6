"""Support vector classification."""

import numpy as np
from sklearn.svm import SVC

from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.base import (
    PENALTY,
    Parameters,
)
from aliquot.chemometrics.methods.kernel import GAMMA, KERNEL, KernelMethod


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
        scores = estimator.decision_function(inputs)
        if scores.ndim == 1:
            return np.outer(scores, [-0.5, 0.5]), (scores > 0).astype(np.intp)
        # Each score is a class's pairwise wins, plus less than a third. libsvm counts wins alone.
        return scores, scores.round().argmax(axis=1)
