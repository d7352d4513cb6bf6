"""What support vector machines share. One kernel matrix per fold serves every C and labelling."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.kernels import (
    MOST_KERNEL_ENTRIES,
    MOST_KERNEL_ROWS,
    fold_gamma,
    fold_kernel,
    rbf,
)
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.methods.adapter import (
    EstimatorMethod,
    describe_plane,
)
from aliquot.chemometrics.methods.base import (
    Cost,
    Description,
    Grids,
    Model,
    Parameter,
    Parameters,
    Relative,
    Settings,
    Shape,
)
from aliquot.chemometrics.methods.kernel_exact import ExactModel
from aliquot.chemometrics.methods.shared_parameters import stopping, stops_early
from aliquot.chemometrics.schemas.request import ParamValue, Scaling

MOST_ITERATIONS = 100_000_000
"""Where libsvm has not arrived by then, the exact solver takes over."""
MOST_EASY_ROWS = 1000
"""Beyond this, libsvm's early stop costs less than the optimum of an easy problem."""

KERNEL = Parameter(
    name="kernel",
    label="Kernel",
    help="Linear draws flat boundaries; RBF draws curved ones.",
    kind="choice",
    choices=["linear", "rbf"],
    tunable=True,
)
GAMMA = Parameter(
    name="gamma",
    label="Gamma (RBF)",
    help="Larger values let the boundary bend more tightly.",
    kind="number",
    choices=["scale", "auto"],
    minimum=0,
    maximum=1e15,
    tunable=True,
    positive=True,
)


def support_kernel(saved: Saved, params: Parameters, rows: Floats) -> Iterator[Floats]:
    """Of scaled rows against a stored model's support vectors, a block of rows at a time."""
    support, offset = saved["training"][saved["support"]], saved["offset"]
    width = max(1, len(support), len(saved["is_trained"]) ** 2)
    if params["kernel"] == "linear":
        support += offset
    for block in gen_batches(len(rows), max(1, MOST_KERNEL_ENTRIES // width)):
        if params["kernel"] == "linear":
            yield (rows[block] + offset) @ support.T
        else:
            yield rbf(rows[block], support, float(saved["gamma"]))


def support_of(estimator: Estimator) -> Saved:
    return {
        "support": estimator.support_,
        "n_support": estimator.n_support_,
        "dual": estimator.dual_coef_,
        "intercept": estimator.intercept_,
    }


def _query_kernel(queries: Queries, fold: int, kernel: ParamValue, gamma: ParamValue) -> Floats:
    return fold_kernel(queries.stack, fold, kernel, gamma, queries.scaled[fold])


def _keeps_kernel(stack: FoldStack) -> bool:
    return bool(stack.n_rows <= MOST_KERNEL_ROWS)


class StalledError(Exception):
    """libsvm ran out of iterations, or the kernel overflowed its single precision."""


class KernelMethod(EstimatorMethod):
    needs_training_rows = True
    weighs_rows = True
    spread_power = 0
    highest_spectral_power = 5
    """Of ten, for C. Spectra differ in small directions, which only a weak penalty lets in."""

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        # Wide tables are nearly always separable by a plane; narrow ones gain from a curve.
        usual = "linear" if shape.is_wide and "gamma" not in given else "rbf"
        kernels = given.get("kernel", [usual])
        is_linear = kernels == ["linear"]
        highest = self.highest_spectral_power if shape.is_spectral else 2 + is_linear
        grids: Grids = {"kernel": kernels}
        grids["C"] = [
            Relative(10.0**power, -is_linear, self.spread_power) for power in range(-1, highest + 1)
        ]
        if not is_linear:
            grids["gamma"] = ["scale"]
        scales = self.spread_power and "C" not in given
        tolerance = Relative(1e-3, spread_power=1) if scales else 1e-3
        # With the RBF kernel on other tables, libsvm is quick and stops close to the optimum.
        is_hard = "linear" in kernels or shape.is_spectral
        return grids | stopping(given, tolerance, not is_hard and shape.n_rows > MOST_EASY_ROWS)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        if stops_early(path[0]):
            with suppress(StalledError):
                return super().fit(stack, labels, path, seed)
        return ExactModel(self.label, stack, labels, path)

    def labellings_at_once(self, settings: Settings) -> int:
        """Labellings share a fold's kernel, but folds start from each other."""
        return 0 if stops_early(settings) else 8

    def needs_basis(self, pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
        return False

    def fit_one(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        try:
            estimator = self._solve(stack, fold, y, {**params, "max_iter": MOST_ITERATIONS}, seed)
        except ValueError:
            raise StalledError from None
        if estimator.fit_status_:
            raise StalledError
        return estimator

    def _solve(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        if not _keeps_kernel(stack):
            return super().fit_one(stack, fold, y, params, seed)
        kernel = stack.once(fold_kernel, fold, params["kernel"], params.get("gamma", ""))
        estimator = self.estimator({**params, "kernel": "precomputed", "gamma": 1.0}, seed)
        return estimator.fit(kernel, y)

    def inputs(self, queries: Queries, fold: int, params: Parameters) -> Floats:
        if not _keeps_kernel(queries.stack):
            return super().inputs(queries, fold, params)
        return queries.once(_query_kernel, fold, params["kernel"], params.get("gamma", ""))

    def describe(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Description:
        """A linear machine has one plane for a quantity or two classes, else one for each pair."""
        if params["kernel"] != "linear" or len(estimator.dual_coef_) > 1:
            return Description()
        support = stack.matrix(0)[estimator.support_] + stack.offset[0]
        return describe_plane(estimator, estimator.dual_coef_ @ support, stack)

    def save_estimator(self, estimator: Estimator, stack: FoldStack, params: Parameters) -> Saved:
        gamma = fold_gamma(stack, 0, params.get("gamma", ""))
        return support_of(estimator) | {"gamma": np.array(gamma, dtype=float)}

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        pairs = shape.n_rows**2
        if not stops_early(path[0]):
            rows, is_linear = shape.n_rows, path[0]["kernel"] == "linear"
            if is_linear:  # No more weights are free than there are features.
                pairs = rows * min(rows, 1000 + shape.n_features)
            # Spectra are seldom scaled, and their folds then share the rows' products.
            products = 0 if shape.is_spectral else shape.n_features * (5e-9 * rows + 3e-11 * pairs)
            fit = min(2e-11 * rows, 5e-9 if is_linear else 1.4e-8) * pairs
            fit += 8e-7 * shape.n_classes**2
            return Cost(3e-9 * (pairs + shape.n_test * rows) + products, 1e-4 + len(path) * fit)
        kernel = 1e-3 + pairs * (8e-9 + 3e-11 * shape.n_features)
        per_pair = 1.5e-7 if shape.is_spectral else 1.5e-8
        if not (shape.n_classes or shape.is_wide) and path[0]["kernel"] == "linear":
            per_pair = 8e-7  # No plane passes through all rows, and libsvm is slow to settle.
        fit = 7e-4 + per_pair * pairs + 4e-6 * shape.n_classes**2
        if shape.n_rows > MOST_KERNEL_ROWS:
            return Cost(0, len(path) * (fit + 3e-10 * pairs * shape.n_features))
        return Cost(kernel, len(path) * fit)
