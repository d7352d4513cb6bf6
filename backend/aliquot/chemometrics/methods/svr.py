"""Support vector regression."""

import numpy as np
from sklearn.svm import SVR

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.methods.base import Answers, Grids, Parameter, Parameters, Relative, Shape
from aliquot.chemometrics.methods.kernel import GAMMA, KERNEL, KernelMethod, support_kernel
from aliquot.chemometrics.methods.kernel_reference import ConvergedSVR
from aliquot.chemometrics.methods.shared_parameters import (
    PENALTY,
    SOLVER,
    TOLERANCE,
    for_library,
    stops_early,
)


class Svr(KernelMethod):
    name = "svr"
    label = "SVR"
    help = "Support vector regression: follows curved responses."
    sentence = "support vector regression (SVR)"
    task = "regression"
    spread_power = 1
    # Beyond this libsvm needs seconds for one regression on collinear spectra.
    highest_spectral_power = 3
    parameters = (
        KERNEL,
        PENALTY,
        GAMMA,
        Parameter(
            name="epsilon",
            label="Epsilon",
            help="Errors below this, in the label's units, cost nothing.",
            kind="number",
            minimum=0,
            maximum=1e15,
            tunable=True,
            larger_is_simpler=True,
        ),
        SOLVER,
        TOLERANCE,
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return super().default_grids(shape, given) | {"epsilon": [Relative(0.1, spread_power=1)]}

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        machine = SVR() if stops_early(params) else ConvergedSVR()
        return machine.set_params(**for_library(params))

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        sums = [kernel @ saved["dual"].T for kernel in support_kernel(saved, params, rows)]
        return np.vstack(sums) + saved["intercept"], None
