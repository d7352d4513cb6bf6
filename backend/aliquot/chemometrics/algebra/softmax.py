"""Penalised multinomial regressions on many folds, each solved to its optimum.

Each minimises sum_i weight_i (logsumexp(z_i) - z_i[y_i]) + penalty |W|^2 / 2 with z = W x + b. The
solver is L-BFGS, preconditioned by a Hessian in the principal axes of the rows: whole for the
leading axes, and diagonal for the rest. Folds take turns so that each resembles the one before,
whose solution and Hessian it starts with. That sets the speed alone: each problem is strictly
convex, so its optimum owes nothing to the others.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from aliquot.chemometrics.algebra.quasi_newton import MEMORY, descend
from aliquot.chemometrics.algebra.stack import SCALE_POWER, FoldStack, Pool
from aliquot.chemometrics.arrays import Floats, Indices, divide
from aliquot.chemometrics.schemas.request import Scaling

FEWEST_DENSE, MOST_DENSE, MOST_DENSE_AXES = 90, 240, 24
"""The whole Hessian is kept for so many unknowns over all classes, and so many for each."""
DOMINANT = 4
"""Times the median axis's variance. Between axes with less, a Hessian's entries soon go stale."""
PATIENCE = 2.5
"""A Hessian is renewed once the steps under it have taken so many times as long as making it."""
CAUTION = 3
"""A diagonal understates the largest curvatures, so it is multiplied by this."""
LONGEST_ROUND, MOST_STEPS = 80, 6000
"""For one problem: under one Hessian, and in all."""
LEAST_CURVATURE = 1e-12
"""For the intercept, which has no penalty. Less where the slopes have less."""
ENOUGH_STEPS, BALANCE = 600, 1e-9
"""Where steps never get small, a fit ends after so many, once its gradient's terms cancel so far.

Along a direction that parts some classes at almost no penalty, rounding alone makes long steps.
"""


@dataclass(frozen=True, eq=False)
class Design:
    """The pool's rows as each fold scales them, on orthonormal axes that are nearly principal.

    Those span the rows, and so the optimum. A first axis of length one serves all folds.
    """

    axes: Floats
    """(G, r - 1, p) Those of each whole pool. A fold that scales differently has its own."""
    rows: Floats
    """(F, n, r) Led by a one."""

    @cached_property
    def columns(self) -> Floats:
        return self.rows.mT.copy()

    @cached_property
    def n_dominant(self) -> int:
        squares = np.vecdot(self.columns[0, 1:], self.columns[0, 1:])
        return int(np.count_nonzero(squares > DOMINANT * squares[len(squares) // 2]))

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.sqrt(np.vecdot(self.rows[..., 1:], self.rows[..., 1:])))


def _whole_design(pool: Pool, scaling: Scaling) -> tuple[Design, Floats]:
    """And the gain that it has."""
    gain = FoldStack(pool, scaling).gain
    scaled = pool.rows * gain[:, None]
    if scaled.shape[2] > scaled.shape[1]:
        axes = np.linalg.svd(scaled.mT, full_matrices=False)[0]
    else:
        axes = np.linalg.eigh(scaled.mT @ scaled)[1][..., ::-1].copy()
    return Design(axes.mT.copy(), np.insert(scaled @ axes, 0, 1, axis=2)), gain


def design_of(stack: FoldStack) -> Design:
    whole, gain = stack.pool.once(_whole_design, stack.scaling)
    if not SCALE_POWER[stack.scaling] or stack.n_train.min() == stack.n_rows:
        return whole
    # A feature that is constant in a fold gets no weight, whatever its gain.
    ratios = np.where(stack.is_constant, 1, divide(stack.gain, gain, otherwise=1))
    axes, rows = whole.axes[0], np.ones((stack.n_folds, *whole.rows.shape[1:]))
    for own, ratio in zip(rows, ratios, strict=True):
        if len(axes) == len(ratio):
            own[:, 1:] = stack.pool.rows[0] @ (axes * (gain * ratio)).T
        else:  # Scaled anew, the rows span another space, whose axes this makes orthonormal.
            stretched = axes * ratio
            factor = lapack.dpotrf((stretched @ stretched.T).T, overwrite_a=True)[0]
            own[:, 1:] = blas.dtrmm(1, factor, whole.rows[0, :, 1:].T).T
    return Design(whole.axes, rows)


class Solver:
    """For problems of one shape in turn. It keeps its Hessian from one to the next."""

    def __init__(self, n_classes: int, design: Design) -> None:
        n_rows, width = design.rows.shape[1:]
        wanted = min(max(1 + design.n_dominant, FEWEST_DENSE // n_classes), MOST_DENSE // n_classes)
        self._n_lead = min(width, MOST_DENSE_AXES, max(2, wanted))
        size = n_classes * self._n_lead
        self._errors = np.empty((n_classes, n_rows))
        self._history = np.empty((2, MEMORY, n_classes * width))
        self._inverse, self._diagonal = np.empty((size, size)), np.empty((n_classes, width))
        # Rough costs, in multiplications.
        making = 2e6 + 20 * n_rows * width + size**2 * (n_rows + 2 * size + 200)
        stepping = 1e4 + n_classes * n_rows * (2 * width + 60) + 2 * size**2
        self._life, self._steps_left = int(4 + PATIENCE * making / stepping), 0

    def forget(self) -> None:
        self._steps_left = 0

    def minimise(
        self,
        rows: Floats,
        columns: Floats,
        codes: Indices,
        weights: Floats,
        penalty: float,
        planes: Floats,
        tolerance: float,
        lengths: Floats,
    ) -> bool:
        """As `descend`, with new Hessians as it goes. Tells whether the planes arrived."""
        problem, count = (rows, columns, codes, weights, penalty, planes, self._errors), 0
        while count < MOST_STEPS:
            known = self._inverse, self._diagonal, self._history
            first, most = count, count + min(self._steps_left, LONGEST_ROUND)
            is_done, count = descend(*problem, *known, first, most, tolerance, lengths)
            self._steps_left -= count - first
            if is_done:
                return True
            if count >= ENOUGH_STEPS:
                gradient = self._errors @ rows
                gradient[:, 1:] += penalty * planes[:, 1:]
                if (np.abs(gradient) <= BALANCE * np.abs(self._errors).sum(0) @ np.abs(rows)).all():
                    return True
            self._renew(columns, codes, weights, penalty)
        return False

    def _renew(self, columns: Floats, codes: Indices, weights: Floats, penalty: float) -> None:
        errors, lead, every = np.abs(self._errors), self._n_lead, np.arange(len(self._errors))
        chances = np.where(codes == every[:, None], weights - errors, errors)
        leading, curvature = columns[:lead], errors * (1 + 1e-13 - errors)
        ridge = np.full(len(columns), penalty)
        ridge[0] = min(LEAST_CURVATURE, penalty / (np.abs(leading).max() ** 2))
        diagonal = curvature @ (columns**2).T
        diagonal[:, lead:] *= CAUTION
        diagonal += ridge
        weighted = (chances[:, None] * leading).reshape(len(self._inverse), -1)
        hessian = -(weighted @ weighted.T)
        blocks = hessian.reshape(len(every), lead, -1, lead)
        blocks[every, :, every] = (curvature[:, None] * leading) @ leading.T
        np.fill_diagonal(hessian, (1 + 1e-11) * diagonal[:, :lead].ravel())
        # Adding the same to every class changes nothing, so that direction may get any curvature.
        blocks += np.diag(diagonal[:, :lead].mean(axis=0) / len(every))[:, None]
        root = lapack.dtrtri(lapack.dpotrf(hessian.T, overwrite_a=True)[0], overwrite_c=True)[0]
        self._inverse, self._diagonal = root @ root.T, 1 / diagonal
        self._steps_left = self._life
