"""The optimum of a support vector machine: for the script, and for tables of very many rows.

Classification and regression are one problem in the rows' weights w: minimise
w'Kw / 2 - targets'w + epsilon |w|, where the weights add up to zero and each lies within its
bounds. For two classes the targets are +1 and -1, epsilon is zero, and a weight has its target's
sign. At the optimum, no weight that can rise has a larger residual than one that can fall.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from aliquot.chemometrics.algebra.active_set import (
    EXACT,
    RIDGE,
    ROUGHEST,
    ROUNDING,
    TOUCHING,
    solve,
)
from aliquot.chemometrics.algebra.kernels import between, kernel_times
from aliquot.chemometrics.arrays import Floats, Indices

MOST_FREE, NEWCOMERS = 2000, 250
"""A block holds so many free rows, and so many of the worst that can rise, and that can fall."""


def residual_range(
    residuals: Floats, epsilon: float, low: Floats, high: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """What the objective gains as each weight rises, and loses as it falls."""
    rising = residuals - np.where(weights >= 0, epsilon, -epsilon)
    falling = residuals - np.where(weights > 0, epsilon, -epsilon)
    return np.where(weights < high, rising, -np.inf), np.where(weights > low, falling, np.inf)


def snap(weights: Floats, low: Floats, high: Floats) -> Floats:
    """Puts weights on the bounds that they all but touch, since the intercept depends on it."""
    near = TOUCHING * np.abs(weights).max()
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
            system[:-1, :-1] = kernel[np.ix_(free, free)] / unit + RIDGE * np.eye(len(free))
            system[-1, -1] = 0
            residuals = (targets[free] - kernel[free] @ weights - epsilon * signs) / unit
            step = np.linalg.solve(system, np.append(residuals, -weights.sum()))[:-1]
            ends = np.where(step * signs < 0, 0, np.where(signs > 0, high[free], low[free]))
            share = np.abs(step) / np.abs(ends - weights[free])
            weights[free] += step / max(1, share.max())
            if share.max() < 1:
                break
            weights[free[share.argmax()]] = ends[share.argmax()]
        weights = snap(weights, low, high)
        rising, falling = residual_range(targets - weights @ kernel, epsilon, low, high, weights)
        up, down = rising.argmax(), falling.argmin()
        gap, rounding = rising[up] - falling[down], ROUNDING * unit * np.abs(weights).sum()
        if rounding > ROUGHEST * size:
            break
        if gap <= EXACT * size + rounding:
            return weights, float(rising[up] + falling[down]) / 2
        # Free the worst pair, as libsvm does.
        curvature = kernel[up, up] + kernel[down, down] - 2 * kernel[up, down]
        top, bottom = high[up] * (weights[up] >= 0), low[down] * (weights[down] <= 0)
        move = min(gap / max(curvature, RIDGE * unit), top - weights[up], weights[down] - bottom)
        weights[up] = top if move == top - weights[up] else weights[up] + move
        weights[down] = bottom if move == weights[down] - bottom else weights[down] - move
    raise FloatingPointError("C is too large for values of this size.")


def solve_in_blocks(
    rows: Floats,
    gamma: float | None,
    quantity: Floats,
    epsilon: float,
    order: Indices,
    edges: Indices,
    path: Floats,
    shares: Floats,
    intercepts: Floats,
) -> None:
    """As `active_set.solve_machines`, for rows whose kernel is too large to keep."""
    classes = [(k, order[a:b]) for k, (a, b) in enumerate(pairwise(edges)) if b > a]
    if len(edges) == 2:
        unit = np.ones(len(order))
        found = _along_path(rows[order], gamma, quantity[order], epsilon, -unit, unit, path)
        for point, (share, intercept) in enumerate(found):
            shares[point, 0, order], intercepts[point] = share, intercept
    for pair, ((first, own), (second, other)) in enumerate(combinations(classes, 2)):
        members, counts = np.concatenate([own, other]), [len(own), len(other)]
        high, slots = np.repeat([1.0, 0.0], counts), np.repeat([second - 1, first], counts)
        found = _along_path(rows[members], gamma, 2 * high - 1, 0, high - 1, high, path)
        for point, (share, intercept) in enumerate(found):
            shares[point, slots, members], intercepts[point, pair] = share, intercept


def _along_path(
    rows: Floats,
    gamma: float | None,
    targets: Floats,
    epsilon: float,
    least_shares: Floats,
    most_shares: Floats,
    path: Floats,
) -> Iterator[tuple[Floats, float]]:
    """Solves for the free and the worst rows while the others stand still, until none is amiss."""
    size, unit = np.abs(targets).max(), np.vecdot(rows, rows).max() if gamma is None else 1
    weights, shares = np.zeros((2, len(targets)))
    for C in path:
        low, high = C * least_shares, C * most_shares
        weights = C * shares if np.abs(shares).max() == 1 else weights
        residuals, n_rounds = targets - kernel_times(rows, rows, gamma, weights), 0
        while True:
            rising, falling = residual_range(residuals, epsilon, low, high, weights)
            n_rounds += 1
            rounding = ROUNDING * unit * np.abs(weights).sum() * n_rounds
            if not rising.max() - falling.min() > 2 * EXACT * size + rounding:
                break
            free = np.flatnonzero((low < weights) & (weights < high) & (weights != 0))
            if len(free) > MOST_FREE:
                free = free[np.argsort(-np.abs(rising[free] - rising[free].mean()))[:MOST_FREE]]
            worst = np.argsort(-rising)[:NEWCOMERS], np.argsort(falling)[:NEWCOMERS]
            block = np.unique(np.concatenate([free, *worst]))
            own, before, after = rows[block], weights[block], weights[block]
            gram, room = between(own, own, gamma), np.empty(len(block) * (len(block) + 8))
            left, total = residuals[block] + gram @ before, before.sum() - weights.sum()
            solve(gram, left, epsilon, low[block], high[block], after, total, size, room)
            weights[block] = after
            residuals -= kernel_times(rows, own, gamma, after - before)
        rising, falling = residual_range(residuals, epsilon, low, high, snap(weights, low, high))
        shares, is_sure = weights / C, rounding <= ROUGHEST * size
        yield shares, (rising.max() + falling.min()) / 2 if is_sure else np.nan
