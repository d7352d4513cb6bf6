"""Support vector classification."""

import numpy as np
from sklearn.svm import SVC

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.base import Answers, Parameters
from aliquot.chemometrics.methods.kernel import (
    GAMMA,
    KERNEL,
    KernelMethod,
    support_kernel,
    support_of,
)
from aliquot.chemometrics.methods.kernel_exact import pair_margins
from aliquot.chemometrics.methods.kernel_reference import ConvergedSVC, vote, wins_and_margins
from aliquot.chemometrics.methods.shared_parameters import (
    PENALTY,
    SOLVER,
    TOLERANCE,
    for_library,
    stops_early,
)


def _decide(saved: Saved, kernel: Floats) -> Floats:
    """As `SVC.decision_function`."""
    counts = saved["n_support"]
    margins = pair_margins(kernel, saved["dual"], counts) + saved["intercept"]
    return margins[:, 0] if len(counts) == 2 else wins_and_margins(margins, len(counts))


class Svm(KernelMethod):
    name = "svm"
    label = "SVM"
    help = "Support vector machine: the widest margin between classes, flat or curved."
    sentence = "a support vector machine (SVM), one class against another"
    task = "classification"
    score_kind = "score"
    parameters = (KERNEL, PENALTY, GAMMA, SOLVER, TOLERANCE)

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        machine = SVC() if stops_early(params) else ConvergedSVC()
        return machine.set_params(**for_library(params))

    def classify(self, estimator: Estimator, inputs: Floats) -> tuple[Floats, Indices]:
        if estimator.kernel != "precomputed":
            return vote(estimator.decision_function(inputs))
        # scikit-learn's checks of its arguments take longer than the sums do.
        return vote(_decide(support_of(estimator), inputs[:, estimator.support_]))

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        blocks = [_decide(saved, kernel) for kernel in support_kernel(saved, params, rows)]
        return vote(np.concatenate(blocks))
