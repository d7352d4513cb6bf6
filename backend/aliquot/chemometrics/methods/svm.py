"""Support vector classification."""

import numpy as np
from sklearn.svm import SVC

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices
from aliquot.chemometrics.methods.base import (
    PENALTY,
    SOLVER,
    TOLERANCE,
    Answers,
    Parameters,
    for_library,
    stops_early,
)
from aliquot.chemometrics.methods.kernel import (
    GAMMA,
    KERNEL,
    KernelMethod,
    support_kernel,
    support_of,
)
from aliquot.chemometrics.methods.kernel_reference import ConvergedSVC, vote, wins_and_margins


def _decide(saved: Saved, kernel: Floats) -> Floats:
    """As `SVC.decision_function`."""
    if "weights" in saved:
        n_classes = int(saved["is_trained"].sum())
        return wins_and_margins(kernel @ saved["weights"].T + saved["intercept"], n_classes)
    # In libsvm's layout, a support vector has a weight against each other class.
    dual, intercept, ends = saved["dual"], saved["intercept"], saved["n_support"].cumsum()
    if (n_classes := len(ends)) == 2:
        return np.asarray(kernel @ dual[0] + intercept)
    own = map(slice, ends - saved["n_support"], ends)
    sums = np.stack([kernel[:, each] @ dual[:, each].T for each in own], axis=1)
    first, second = np.triu_indices(n_classes, 1)
    return wins_and_margins(
        sums[:, first, second - 1] + sums[:, second, first] + intercept, n_classes
    )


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
