"""The flat sweep of `benchmarks.search` in pls4all and nirs4all, which are no dependencies.

It runs in an environment of their own, reads X, y and the folds from a file, and prints JSON.
"""

import json
import sys
import tempfile
from time import process_time

import nirs4all
import numpy as np
import pls4all
from nirs4all.operators.transforms import Detrend, IdentityTransformer, SavitzkyGolay
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import KFold

COMPONENTS = 10
given = np.load(sys.argv[1])
X, y, folds = given["X"], given["y"], given["folds"]


def in_pls4all() -> list[float]:
    """The RMSE of the raw spectra, by components."""
    kind, bank, plan = pls4all.OperatorKind, pls4all.OperatorBank(), pls4all.ValidationPlan()
    bank.add(kind.IDENTITY)
    bank.add(kind.DETREND_POLY, [2])
    bank.add(kind.SAVGOL_SMOOTH, [15, 2])
    for window, deriv in ((7, 1), (15, 1), (15, 2)):
        bank.add(kind.SAVGOL_DERIVATIVE, [window, 2, deriv])
    plan.n_samples = len(X)
    for fold in range(5):
        plan.add_fold(
            np.flatnonzero(folds != fold).tolist(), np.flatnonzero(folds == fold).tolist()
        )
    config = pls4all.Config()
    config.solver, config.scale_x, config.scale_y = pls4all.Solver.SIMPLS, False, False
    sizes = {"x_rows": len(X), "x_cols": X.shape[1], "y_rows": len(X), "y_cols": 1}
    found = pls4all.aom_global_select(
        pls4all.Context(), config, bank, flat, y.tolist(), plan, COMPONENTS, **sizes
    )
    return found.rmse_curves[0][:COMPONENTS]


def in_nirs4all() -> None:
    filters = [SavitzkyGolay(w, 2, deriv) for w, deriv in ((15, 0), (7, 1), (15, 1), (15, 2))]
    models = [{"model": PLSRegression(n + 1, scale=False)} for n in range(COMPONENTS)]
    pipeline = [{"_or_": [IdentityTransformer(), Detrend(), *filters]}, KFold(5), *models]
    with tempfile.TemporaryDirectory() as folder:
        quiet = {"verbose": 0, "save_artifacts": False, "save_charts": False}
        nirs4all.run(pipeline=pipeline, dataset=(X, y), workspace_path=folder, refit=False, **quiet)


flat, seconds = X.ravel().tolist(), {}
for work, times in ((in_pls4all, 7), (in_nirs4all, 1)):
    for _ in range(times):
        start = process_time()
        work()
        seconds.setdefault(work.__name__, []).append(process_time() - start)
print(json.dumps({"rmse": in_pls4all()} | {name: min(each) for name, each in seconds.items()}))
