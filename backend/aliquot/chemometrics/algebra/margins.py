"""The optimum of a support vector machine, by active sets, which a large C does not slow down.

Classification and regression are one problem in the rows' weights w: minimise
w'Kw / 2 - targets'w + epsilon |w|, where the weights add up to zero and each lies within its
bounds. For two classes the targets are +1 and -1, epsilon is zero, and a weight has its target's
sign. At the optimum, no weight that can rise has a larger residual than one that can fall.
"""

import warnings
from collections.abc import Sequence

import daqp
import numpy as np
from sklearn import config_context
from sklearn.svm import SVC, SVR

from aliquot.chemometrics.arrays import Floats

EXACT = 1e-11
LIBSVM_TOLERANCE = 1e-3
"""Both are shares of the largest target."""
MOST_DAQP_PARTS = 130
RIDGE = 1e-10
"""daqp needs a kernel of full rank. `refine` takes out what this changes."""


def residual_range(
    kernel: Floats, targets: Floats, epsilon: float, low: Floats, high: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """What the objective gains as each weight rises, and loses as it falls."""
    residuals = targets - weights @ kernel
    rising = falling = residuals
    if epsilon:
        rising = residuals - np.where(weights >= 0, epsilon, -epsilon)
        falling = residuals - np.where(weights > 0, epsilon, -epsilon)
    return np.where(weights < high, rising, -np.inf), np.where(weights > low, falling, np.inf)


def snap(weights: Floats, low: Floats, high: Floats, share: float) -> Floats:
    """Puts weights on the bounds that they all but touch, since the intercept depends on it."""
    near = share * np.abs(weights).max(axis=-1, keepdims=True)
    weights = np.where(np.abs(weights) <= near, 0, weights)
    return np.where(weights >= high - near, high, np.where(weights <= low + near, low, weights))


def refine(
    kernel: Floats, targets: Floats, epsilon: float, low: Floats, high: Floats, weights: Floats
) -> tuple[Floats, float]:
    """The optimal weights and intercept, from any weights within the bounds that add up to zero."""
    size, unit = np.abs(targets).max(), kernel.diagonal().max() or 1.0
    weights = weights.copy()
    for _ in range(100 * len(weights)):
        # The best weights off the bounds, where each that reaches a bound stays there.
        while len(free := np.flatnonzero((low < weights) & (weights < high) & (weights != 0))):
            signs, system = np.sign(weights[free]), np.ones((len(free) + 1, len(free) + 1))
            system[:-1, :-1] = kernel[np.ix_(free, free)] / unit + 1e-13 * np.eye(len(free))
            system[-1, -1] = 0
            residuals = (targets[free] - kernel[free] @ weights - epsilon * signs) / unit
            step = np.linalg.solve(system, np.append(residuals, -weights.sum()))[:-1]
            ends = np.where(step * signs < 0, 0, np.where(signs > 0, high[free], low[free]))
            share = np.abs(step) / np.abs(ends - weights[free])
            weights[free] += step / max(1, share.max())
            if share.max() < 1:
                break
            weights[free[share.argmax()]] = ends[share.argmax()]
        weights = snap(weights, low, high, 1e-12)
        rising, falling = residual_range(kernel, targets, epsilon, low, high, weights)
        up, down = rising.argmax(), falling.argmin()
        gap, rounding = rising[up] - falling[down], 2e-15 * unit * np.abs(weights).sum()
        if rounding > LIBSVM_TOLERANCE * size:
            break
        if gap <= EXACT * size + rounding:
            return weights, float(rising[up] + falling[down]) / 2
        # Free the worst pair, as libsvm does.
        curvature = kernel[up, up] + kernel[down, down] - 2 * kernel[up, down]
        top, bottom = high[up] * (weights[up] >= 0), low[down] * (weights[down] <= 0)
        move = min(gap / max(curvature, 1e-13 * unit), top - weights[up], weights[down] - bottom)
        weights[up] = top if move == top - weights[up] else weights[up] + move
        weights[down] = bottom if move == weights[down] - bottom else weights[down] - move
    raise FloatingPointError("C is too large for values of this size.")


def solve_path(
    kernel: Floats, targets: Floats, epsilon: float | None, path: Sequence[float], is_final: bool
) -> tuple[Floats, Floats]:
    """Weights (len(path), n) and intercepts, for rising values of C. No epsilon for two classes.

    Unless they are final, weights that meet libsvm's tolerance are not refined.
    """
    C = np.array(path)[:, None]
    high, low = C * (targets > 0), -C * (targets < 0)
    if epsilon is not None:
        low = -(high := C * np.ones(len(targets)))
    weights = _by_libsvm(kernel, targets, epsilon, path)
    if len(weights) < len(path):
        weights = [*weights, *_by_daqp(kernel, targets, epsilon, path[len(weights) :])]
    return _finish(kernel, targets, epsilon or 0, low, high, np.array(weights), is_final)


def _finish(
    kernel: Floats,
    targets: Floats,
    epsilon: float,
    low: Floats,
    high: Floats,
    weights: Floats,
    is_final: bool,
) -> tuple[Floats, Floats]:
    weights = snap(weights, low, high, 1e-7)
    rising, falling = residual_range(kernel, targets, epsilon, low, high, weights)
    highest, lowest = rising.max(axis=1), falling.min(axis=1)
    is_balanced = np.abs(weights.sum(axis=1)) <= 1e-5 * np.abs(weights).max(axis=1)
    is_close = is_balanced & (highest - lowest <= LIBSVM_TOLERANCE * np.abs(targets).max())
    intercepts = (highest + lowest) / 2
    for point in np.flatnonzero(~is_close | is_final):
        weights[point], intercepts[point] = refine(
            kernel, targets, epsilon, low[point], high[point], _balanced(weights[point])
        )
    return weights, intercepts


def _balanced(weights: Floats) -> Floats:
    """Shrinks the heavier side's smallest weights until all add up to zero."""
    excess, weights = weights.sum(), weights.copy()
    heavier = np.flatnonzero(weights * excess > 0)
    heavier = heavier[np.argsort(np.abs(weights[heavier]))]
    left = np.maximum(np.abs(weights[heavier]).cumsum() - abs(excess), 0)
    weights[heavier] = np.sign(excess) * np.minimum(np.abs(weights[heavier]), left)
    return weights


def _by_libsvm(
    kernel: Floats, targets: Floats, epsilon: float | None, path: Sequence[float]
) -> list[Floats]:
    """Weights for as much of the path as libsvm solves sooner than daqp, whose cost is cubic."""
    n_parts = len(targets) * (1 if epsilon is None else 2)
    found: list[Floats] = []
    tolerance = LIBSVM_TOLERANCE / 2 * np.abs(targets).max()
    for C in path if n_parts > MOST_DAQP_PARTS else ():
        machine = SVC() if epsilon is None else SVR(epsilon=epsilon)
        machine.set_params(kernel="precomputed", C=C, tol=tolerance, max_iter=n_parts**2 // 4)
        with warnings.catch_warnings(action="ignore"), config_context(assume_finite=True):
            try:
                machine.fit(kernel, targets)
            except ValueError:  # The kernel overflowed its single precision.
                break
        if machine.fit_status_:
            break
        found.append(np.zeros(len(targets)))
        found[-1][machine.support_] = machine.dual_coef_[0]
        if np.abs(found[-1]).max() < C:  # No weight is held back, so more room is no use.
            return found + found[-1:] * (len(path) - len(found))
    return found


def _by_daqp(
    kernel: Floats, targets: Floats, epsilon: float | None, path: Sequence[float]
) -> Floats:
    """In units where kernel and targets are about one. Each C starts from the last."""
    n_rows, unit, size = len(targets), kernel.trace() / len(targets) or 1.0, np.abs(targets).max()
    # The constant changes nothing, as the weights add up to zero, but fills in a centred kernel.
    hessian, linear = kernel / unit + 1, -targets / size
    is_positive = targets > 0
    if epsilon is not None:  # A weight is the sum of a positive and a negative part.
        hessian, is_positive = np.tile(hessian, (2, 2)), np.arange(2 * n_rows) < n_rows
        linear = np.concatenate([linear + epsilon / size, linear - epsilon / size])
    n_parts = len(linear)
    hessian.flat[:: n_parts + 1] += RIDGE
    high, low, kinds = np.zeros(n_parts + 1), np.zeros(n_parts + 1), np.zeros(n_parts + 1, np.intc)
    high[:-1], low[:-1], kinds[-1] = is_positive, is_positive - 1.0, 5  # 5 marks an equation.
    solver, parts = daqp.Model(), np.zeros((len(path), n_parts))
    for point, C in enumerate(path):
        bound = C * unit / size
        if not point:
            total = np.ones((1, n_parts))
            if solver.setup(hessian, linear, total, bound * high, bound * low, kinds)[0] < 0:
                break
        elif np.abs(parts[point - 1]).max() < 0.999 * path[point - 1] * unit / size:
            parts[point:] = parts[point - 1]
            break
        else:
            solver.update(bupper=bound * high, blower=bound * low)
        found, _, status, _ = solver.solve()
        if status < 0:
            break
        parts[point] = found
    return np.asarray(parts.reshape(len(path), -1, n_rows).sum(axis=1) * (size / unit))
