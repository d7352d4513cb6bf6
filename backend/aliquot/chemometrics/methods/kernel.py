"""What support vector machines share. One kernel matrix per fold serves every C and labelling."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.stack import FoldStack, Queries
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
    Parameter,
    Parameters,
    Relative,
    Settings,
    Shape,
)
from aliquot.chemometrics.schemas.dialog import Setting
from aliquot.chemometrics.schemas.request import ParamValue
from aliquot.errors import InputError

MOST_ITERATIONS = 100_000_000
MOST_KERNEL_ROWS = 4000
"""Above this a kernel matrix is too large to keep, and libsvm computes its entries on demand."""
MOST_KERNEL_ENTRIES = 2_000_000

KERNEL = Parameter(
    Setting(
        name="kernel",
        label="Kernel",
        help="Linear draws flat boundaries; RBF draws curved ones.",
        kind="choice",
        choices=["linear", "rbf"],
        tunable=True,
    )
)
GAMMA = Parameter(
    Setting(
        name="gamma",
        label="Gamma (RBF)",
        help="Larger values let the boundary bend more tightly.",
        kind="number",
        choices=["scale", "auto"],
        minimum=0,
        maximum=1e15,
        tunable=True,
    ),
    positive=True,
)


def _kernel(
    stack: FoldStack, fold: int, kernel: ParamValue, gamma: ParamValue, rows: Floats | None = None
) -> Floats:
    """Of scaled rows, by default the training rows themselves, against the training rows."""
    training, offset = stack.once(FoldStack.matrix, fold), stack.offset[fold]
    rows = training if rows is None else rows
    if kernel == "linear":
        return np.asarray((rows + offset) @ (training + offset).T)
    return _rbf(rows, training, _gamma(stack, fold, gamma))


def _gamma(stack: FoldStack, fold: int, gamma: ParamValue) -> float:
    if not isinstance(gamma, str):
        return gamma
    # The variance over all cells, as scikit-learn takes it: within features plus between them.
    within = stack.squares[fold].mean() / stack.n_train[fold]
    variance = within + stack.offset[fold].var() if gamma == "scale" else 1
    return float(1 / (stack.n_features * variance)) if variance else 1.0


def _rbf(rows: Floats, training: Floats, gamma: float) -> Floats:
    # Written out, because scikit-learn's checks of its arguments take longer than this does.
    exponents = rows @ training.T
    exponents *= 2 * gamma
    exponents -= gamma * np.vecdot(rows, rows)[:, None]
    exponents -= gamma * np.vecdot(training, training)
    if rows is training:
        # libsvm's path, and so its answer within tolerance, depends on these being exactly equal.
        np.fill_diagonal(exponents, 0)
    return np.asarray(np.exp(exponents, out=exponents))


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
            yield _rbf(rows[block], support, float(saved["gamma"]))


def _query_kernel(queries: Queries, fold: int, kernel: ParamValue, gamma: ParamValue) -> Floats:
    return _kernel(queries.stack, fold, kernel, gamma, queries.scaled[fold])


def _keeps_kernel(stack: FoldStack) -> bool:
    return bool(stack.n_rows <= MOST_KERNEL_ROWS)


class KernelMethod(EstimatorMethod):
    needs_training_rows = True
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
        return grids if is_linear else {**grids, "gamma": ["scale"]}

    def fit_one(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        try:
            estimator = self._solve(stack, fold, y, {**params, "max_iter": MOST_ITERATIONS}, seed)
        except ValueError:  # The kernel overflowed libsvm's single precision.
            estimator = None
        if estimator is None or estimator.fit_status_:
            raise InputError(
                f"{self.label} finds no solution with C = {params['C']:g} on values of this size. "
                "Choose Autoscale, or a smaller C.",
                "params.C",
            )
        return estimator

    def _solve(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        if not _keeps_kernel(stack):
            return super().fit_one(stack, fold, y, params, seed)
        kernel = stack.once(_kernel, fold, params["kernel"], params.get("gamma", ""))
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
        return {
            "support": estimator.support_,
            "n_support": estimator.n_support_,
            "dual": estimator.dual_coef_,
            "intercept": estimator.intercept_,
            "gamma": np.array(_gamma(stack, 0, params.get("gamma", "")), dtype=float),
        }

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        pairs = shape.n_rows**2
        per_pair = 1.5e-7 if shape.is_spectral else 1.5e-8
        if not (shape.n_classes or shape.is_wide) and path[0]["kernel"] == "linear":
            per_pair = 8e-7  # No plane passes through all rows, and libsvm is slow to settle.
        fit = 7e-4 + per_pair * pairs + 4e-6 * shape.n_classes**2
        if shape.n_rows > MOST_KERNEL_ROWS:
            return Cost(0, len(path) * (fit + 3e-10 * pairs * shape.n_features))
        return Cost(1e-3 + pairs * (8e-9 + 3e-11 * shape.n_features), len(path) * fit)
