"""The compiled L-BFGS steps on one problem that `softmax` states. Its arrays stay in the cache."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.compiled import kernel, subroutine

MEMORY = 12
LONGEST_STEP = 30.0
"""In logits. Where classes are separated, there is too little curvature to limit a step.

It doubles for as long as whole steps succeed.
"""
ROUNDING = 1e-10
LOWEST = -200.0
"""Smaller probabilities would be subnormal in products, which is slow."""
SERIES = 1 / np.cumprod([1.0, *range(1, 13)])[::-1]
INTERCEPT_STEPS = 5
"""The intercepts have no penalty to bound their error, so this many last steps are added."""


@subroutine
def _times(left: Floats, right: Floats, out: Floats) -> None:
    """left @ right.T, in tiles of 2 x 4. On so few rows BLAS takes two to four times as long."""
    last = len(right) - 1
    for a in range(0, len(right), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for k in range(0, len(left), 2):
            m = min(k + 1, len(left) - 1)
            ka = kb = kc = kd = ma = mb = mc = md = 0.0
            for i in range(right.shape[1]):
                u, v = left[k, i], left[m, i]
                w, x, y, z = right[a, i], right[b, i], right[c, i], right[d, i]
                ka, kb, kc, kd = ka + u * w, kb + u * x, kc + u * y, kd + u * z
                ma, mb, mc, md = ma + v * w, mb + v * x, mc + v * y, md + v * z
            out[k, a], out[k, b], out[k, c], out[k, d] = ka, kb, kc, kd
            out[m, a], out[m, b], out[m, c], out[m, d] = ma, mb, mc, md


@subroutine
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@subroutine
def _add(values: Floats, factor: float, other: Floats) -> None:
    for i in range(len(values)):
        values[i] += factor * other[i]


@subroutine
def _scale(values: Floats, factor: float) -> None:
    for i in range(len(values)):
        values[i] *= factor


@subroutine
def _cross_entropy(
    logits: Floats, codes: Indices, weights: Floats, errors: Floats, room: Floats
) -> float:
    """The loss. The last row of `room` gets the lead of each row's best class over the next.

    `errors` gets the loss's slope in the logits: weighted probabilities less the truth.
    """
    (n_classes, n), top, second, total = logits.shape, room[0], room[1], room[2]
    for i in range(n):
        top[i], second[i], total[i] = -np.inf, -np.inf, 0.0
    for k in range(n_classes):
        for i in range(n):
            value, best, next_best = logits[k, i], top[i], second[i]
            lower = best if value > best else value
            top[i] = value if value > best else best
            second[i] = lower if lower > next_best else next_best
    for k in range(n_classes):
        for i in range(n):
            # exp(x) = exp(x / 256) ^ 256 by a series, which unlike `exp` takes many x at once.
            x = logits[k, i] - top[i]
            x = (x if x > LOWEST else LOWEST) / 256
            odds = 0.0
            for power in range(len(SERIES)):
                odds = odds * x + SERIES[power]
            for _ in range(8):
                odds *= odds
            errors[k, i] = odds
    loss = 0.0
    for i in range(n):
        if weights[i]:
            loss += top[i] - logits[codes[i], i]
        room[-1, i] = top[i] - second[i]
        top[i], errors[codes[i], i] = errors[codes[i], i], 0.0
    for k in range(n_classes):
        _add(total, 1.0, errors[k])
    excess = 0.0  # Of the product of the rows' totals over 1, to keep a tiny loss's digits.
    for i in range(n):
        # The own class's error is the sum of the others', which keeps its digits near certainty.
        errors[codes[i], i] = -total[i]
        second[i] = weights[i] / (total[i] + top[i])
        more = weights[i] * (total[i] if top[i] == 1 else total[i] + top[i] - 1)
        excess = excess * (1 + more) + more
        if excess > 1e200 or i == n - 1:
            loss, excess = loss + np.log1p(excess), 0.0
    for k in range(n_classes):
        for i in range(n):
            errors[k, i] *= second[i]
    return loss


@subroutine
def _radius(slopes: Floats, errors: Floats, lengths: Floats, penalty: float) -> float:
    """By the penalty's curvature alone, the optimum's planes are within |gradient| / penalty.

    The gradient is that after the intercepts settle, which shifts the errors of each class's rows.
    """
    squares = 0.0
    for k in range(len(slopes)):
        total, weighted = 1e-300, 0.0
        for i in range(len(lengths)):
            total, weighted = total + abs(errors[k, i]), weighted + abs(errors[k, i]) * lengths[i]
        squares += _dot(slopes[k, 1:], slopes[k, 1:]) + (weighted / total * slopes[k, 0]) ** 2
    return float(np.sqrt(squares) / penalty)


@kernel(
    "Tuple((b1, i8))(f8[:, ::1], f8[:, ::1], i8[::1], f8[::1], f8, f8[:, ::1], f8[:, ::1],"
    " f8[:, ::1], f8[:, ::1], f8[:, :, ::1], i8, i8, f8, f8[::1])",
    reorder=True,
)
def descend(
    rows: Floats,
    columns: Floats,
    codes: Indices,
    weights: Floats,
    penalty: float,
    planes: Floats,
    errors: Floats,
    inverse: Floats,
    diagonal: Floats,
    history: Floats,
    count: int,
    most: int,
    tolerance: float,
    lengths: Floats,
) -> tuple[bool, int]:
    """Moves the planes (K, r) on from step `count` to `most`. Gives whether they arrived, and when.

    They have once a step changes no training row's logit by more than `tolerance`, or once the
    optimum can give no other class to a left-out row. That needs the rows' `lengths`.
    `columns` is `rows` (n, r) transposed. The inverse Hessian is taken to be `inverse` for the
    first coefficients of each class, and `diagonal` for the others.
    """
    (n_classes, n), width, size = errors.shape, len(columns), planes.size
    n_lead, steps, turns = len(inverse) // n_classes, history[0], history[1]
    logits, change, room = np.empty((n_classes, n)), np.empty((n_classes, n)), np.empty((4, n))
    work = np.zeros((6, max(size, MEMORY)))
    gradient, step, flat = work[0, :size], work[1, :size], planes.reshape(size)
    slopes, moves = gradient.reshape(planes.shape), step.reshape(planes.shape)
    leading, means, parts, bends = work[2, : len(inverse)], work[3, :width], work[4], work[5]
    for slot in range(min(count, MEMORY)):
        bends[slot] = _dot(steps[slot], turns[slot])
    _times(planes, rows, logits)
    first, loss, slope, reach, moved, before = count, np.inf, 0.0, np.inf, np.inf, np.inf
    limit, longest_row = LONGEST_STEP, 0.0
    for length in lengths:
        longest_row = max(longest_row, length)
    while True:
        # The step has been taken whole, and is shortened until the objective has fallen enough.
        for _ in range(30):
            new_loss = _cross_entropy(logits, codes, weights, errors, room)
            for k in range(n_classes):
                new_loss += penalty / 2 * _dot(planes[k, 1:], planes[k, 1:])
            if not new_loss > loss * (1 + ROUNDING) + 1e-4 * slope:
                break
            cut = min(max(-slope / (2 * (new_loss - loss - slope)), 0.1), 0.5)
            for position, move in ((flat, step), (logits.reshape(-1), change.reshape(-1))):
                _add(position, cut - 1, move)
                _scale(move, cut)
            slope, limit = slope * cut, LONGEST_STEP
        loss = new_loss
        if reach <= tolerance:
            return bool(loss < np.inf), count
        slot = (count - 1) % MEMORY
        if count > first:
            for i in range(size):
                steps[slot, i], turns[slot, i] = step[i], -gradient[i]
        _times(errors, columns, slopes)
        for k in range(n_classes):
            _add(slopes[k, 1:], penalty, planes[k, 1:])
        if count > first:
            _add(turns[slot], 1.0, gradient)
            bends[slot] = _dot(step, turns[slot])
        radius, is_clear = np.sqrt(2) * _radius(slopes, errors, lengths, penalty), len(lengths) > 0
        for i in range(len(lengths)):
            # The intercepts can undo a change at the longest row, and so add it at the others.
            doubt = radius * (lengths[i] + longest_row) + INTERCEPT_STEPS * max(moved, before)
            is_clear &= (weights[i] > 0) | (doubt < room[-1, i])
        if is_clear:
            return True, count
        if count >= most:
            return False, count

        for i in range(size):
            step[i] = -gradient[i]
        for past in range(count - 1, max(0, count - MEMORY) - 1, -1):
            slot = past % MEMORY
            if bends[slot] > 1e-200:
                parts[slot] = _dot(steps[slot], step) / bends[slot]
                _add(step, -parts[slot], turns[slot])
        for k in range(n_classes):
            for j in range(n_lead):
                leading[k * n_lead + j] = moves[k, j]
        for k in range(n_classes):
            for j in range(width):
                moves[k, j] *= diagonal[k, j]
            for j in range(n_lead):
                moves[k, j] = _dot(inverse[k * n_lead + j], leading)
            _add(means, 1 / n_classes, moves[k])
        for k in range(n_classes):  # At the optimum the planes add up to zero.
            _add(moves[k], -1.0, means)
        _scale(means, 0.0)
        for past in range(max(0, count - MEMORY), count):
            slot = past % MEMORY
            if bends[slot] > 1e-200:
                _add(step, parts[slot] - _dot(turns[slot], step) / bends[slot], steps[slot])

        _times(moves, rows, change)
        farthest, before, moved, reach = room[0], moved, 0.0, 0.0
        for k in range(n_classes):
            for i in range(n):
                length, longest = abs(change[k, i]), farthest[i]
                farthest[i] = length if k == 0 or length > longest else longest
        for i in range(n):
            moved, reach = max(moved, farthest[i]), max(reach, farthest[i] * weights[i])
        for position, move in ((flat, step), (logits.reshape(-1), change.reshape(-1))):
            if reach > limit:
                _scale(move, limit / reach)
            _add(position, 1.0, move)
        slope, count = _dot(gradient, step), count + 1
        limit = 2 * limit if reach > limit else limit
