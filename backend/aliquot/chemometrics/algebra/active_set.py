"""The compiled solver of the problem that `margins` states.

It takes turns at two kinds of step. One moves the worst pair of weights, as libsvm does. That is
cheap, and frees weights from their bounds, but crawls at a large C. The other is Newton's step for
all free weights, from a Cholesky factor that is updated as they come and go. A large C does not
slow it down. Each kind gets about as much time as the other, and both lower the objective.
"""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.compiled import kernel, subroutine

EXACT = 1e-11
ROUGHEST = 1e-3
"""Shares of the largest target: the gap that is wanted, and the most that rounding may leave."""
ROUNDING = 2e-15
RIDGE = 1e-13
"""Free rows may depend on each other. The step is then very long, and ends at a bound."""
TOUCHING = 1e-12
"""A weight this near a bound, as a share of the largest, does not fix the intercept."""
PAIR_STEP_COST = 16.0
"""For each row, in the multiplications of a Newton step."""
NEVER = 1e300


@subroutine
def _is_free(weight: float, low: float, high: float) -> bool:
    return (low < weight) & (weight < high) & (weight != 0)


@subroutine
def _limit(weight: float, low: float, high: float, direction: float) -> float:
    """Where a weight that moves this way has to stop."""
    return 0.0 if weight * direction < 0 else high if direction > 0 else low


@subroutine
def _rise(weight: float, high: float, epsilon: float, near: float) -> float:
    """Add it to the residual for what the objective gains as the weight rises."""
    return -NEVER if weight >= high - near else -epsilon if weight >= -near else epsilon


@subroutine
def _subtract(values: Floats, factor: float, row: Floats) -> None:
    for i in range(len(values)):
        values[i] -= factor * row[i]


@subroutine
def _balance(weights: Floats, low: Floats, high: Floats, total: float) -> None:
    """Makes the weights add up to `total`, by the free ones if they have room."""
    lack, largest = total, 0.0
    for weight in weights:
        lack, largest = lack - weight, max(largest, abs(weight))
    for turn in range(2):
        for i, weight in enumerate(weights):
            may_shrink = turn == 1 and weight * lack < 0 and abs(lack) > TOUCHING * largest
            if may_shrink or _is_free(weight, low[i], high[i]):
                end = _limit(weight, low[i], high[i], lack)
                if abs(end - weight) > abs(lack):
                    weights[i] += lack
                    return
                weights[i], lack = end, lack - (end - weight)


@subroutine
def _forward(factor: Floats, values: Floats, size: int) -> None:
    for i in range(size):
        values[i] /= factor[i, i]
        _subtract(values[i + 1 : size], values[i], factor[i, i + 1 : size])


@subroutine
def _remove(factor: Floats, ones: Floats, free: Indices, size: int, place: int) -> None:
    """Takes a column out of the upper factor, and rotates it and `ones` back into shape."""
    for i in range(place + 1):
        row = factor[i, place:size]
        for j in range(len(row) - 1):
            row[j] = row[j + 1]
    for i in range(place, size - 1):
        upper, lower = factor[i, i : size - 1], factor[i + 1, i + 1 : size]
        length = np.sqrt(upper[0] ** 2 + lower[0] ** 2)
        cosine, sine = upper[0] / length, lower[0] / length
        for j in range(len(upper)):
            above, below = upper[j], lower[j]
            upper[j], lower[j] = cosine * above + sine * below, cosine * below - sine * above
        above, below = ones[i], ones[i + 1]
        ones[i], ones[i + 1] = cosine * above + sine * below, cosine * below - sine * above
        for j in range(len(lower) - 1):
            lower[j] = lower[j + 1]
        free[i] = free[i + 1]


@subroutine
def _newton_step(factor: Floats, ones: Floats, step: Floats, size: int) -> None:
    """Turns the free rows' residuals into the step that levels them and keeps the sum."""
    _forward(factor, step, size)
    along = length = total = 0.0
    for i in range(size):
        along, length = along + step[i] * ones[i], length + ones[i] ** 2
    for i in range(size - 1, -1, -1):
        row, later, value = factor[i, i + 1 : size], step[i + 1 : size], 0.0
        for j in range(len(row)):
            value += row[j] * later[j]
        step[i] = (step[i] - along / length * ones[i] - value) / factor[i, i]
        total += step[i]
    for i in range(size):
        step[i] -= total / size


@kernel("f8(f8[:, ::1], f8[::1], f8, f8[::1], f8[::1], f8[::1], f8, f8, f8[::1])", reorder=True)
def solve(
    gram: Floats,
    targets: Floats,
    epsilon: float,
    low: Floats,
    high: Floats,
    weights: Floats,
    total: float,
    largest_target: float,
    room: Floats,
) -> float:
    """Moves weights within their bounds to the optimum where they add up to `total`.

    Gives the intercept, or NaN if rounding would decide it. `room` has n (n + 8) entries.
    """
    n = len(weights)
    work = room[: n * (n + 8)].reshape(n + 8, n)
    residuals, rise, fall, diagonal = work[0], work[1], work[2], work[3]
    ones, step, levels, before, factor = work[4], work[5], work[6], work[7], work[8:]
    free, is_factored = np.empty(n, np.int64), np.zeros(n, np.bool_)
    unit = shift = peak = 0.0
    for i in range(n):
        diagonal[i] = gram[i, i]
        unit, shift = max(unit, diagonal[i]), shift + diagonal[i] / n
    # A constant added to the kernel changes no step, and fills in the rank that centring took.
    shift = shift if shift > 0 else 1.0
    size = n_changed = n_steps = n_rounds = 0
    is_stale = True
    while True:
        if is_stale:
            _balance(weights, low, high, total)
            n_changed, peak, is_stale = 0, 0.0, False
            for i in range(n):
                residuals[i] = targets[i]
            for i, weight in enumerate(weights):
                rise[i] = _rise(weight, high[i], epsilon, 0.0)
                fall[i] = -_rise(-weight, -low[i], epsilon, 0.0)
                n_changed += _is_free(weight, low[i], high[i])
                if weight != 0:
                    _subtract(residuals, weight, gram[i])
        up, highest, lowest, mass = 0, -NEVER, NEVER, 0.0
        for i in range(n):
            if residuals[i] + rise[i] > highest:
                up, highest = i, residuals[i] + rise[i]
            lowest = min(lowest, residuals[i] + fall[i])
            mass += abs(weights[i])
        # Rounding adds up as the rounds go by, so there is an end even where it swamps the steps.
        rounding, peak = ROUNDING * unit * mass * (1 + n_rounds / (10 * n)), max(peak, mass)
        if not highest - lowest > EXACT * largest_target + rounding:
            # The residuals still carry the rounding of far larger weights.
            if not peak > 4 * mass:
                break
            is_stale = True
            continue

        n_free = size + n_changed
        newton_cost = n_free * (n + n_changed * n_free / 6 + n_free) - 4 * PAIR_STEP_COST * n
        if n_changed == n_steps == 0 or n_steps * n * PAIR_STEP_COST < newton_cost:
            row, down = gram[up], 0
            for i in range(n):
                gap = max(highest - residuals[i] - fall[i], 0.0) * (fall[i] < NEVER)
                step[i] = gap * gap / max(diagonal[up] + diagonal[i] - 2 * row[i], RIDGE * shift)
            best = 0.0
            for i in range(n):
                if step[i] > best:
                    down, best = i, step[i]
            curvature = max(diagonal[up] + diagonal[down] - 2 * row[down], RIDGE * shift)
            top = _limit(weights[up], low[up], high[up], 1.0)
            bottom = _limit(weights[down], low[down], high[down], -1.0)
            move = (highest - residuals[down] - fall[down]) / curvature
            move = min(move, top - weights[up], weights[down] - bottom)
            for i, change, end in ((up, move, top), (down, -move, bottom)):
                old = weights[i]
                weights[i] = new = end if move >= abs(end - old) else old + change
                rise[i] = _rise(new, high[i], epsilon, 0.0)
                fall[i] = -_rise(-new, -low[i], epsilon, 0.0)
                n_changed += _is_free(new, low[i], high[i]) != is_factored[i]
                n_changed -= _is_free(old, low[i], high[i]) != is_factored[i]
                _subtract(residuals, new - old, gram[i])
            n_steps += 1
            continue

        for place in range(size - 1, -1, -1):
            i = free[place]
            if not _is_free(weights[i], low[i], high[i]):
                _remove(factor, ones, free, size, place)
                size, is_factored[i] = size - 1, False
        for i in range(n):
            before[i] = weights[i]
            if not is_factored[i] and _is_free(weights[i], low[i], high[i]):
                for j in range(size):
                    step[j] = gram[i, free[j]] + shift
                _forward(factor, step, size)
                pivot, one = diagonal[i] + shift, 1.0
                for j in range(size):
                    factor[j, size] = step[j]
                    pivot, one = pivot - step[j] ** 2, one - step[j] * ones[j]
                factor[size, size] = np.sqrt(abs(pivot) + RIDGE * (diagonal[i] + shift))
                free[size], ones[size], is_factored[i] = i, one / factor[size, size], True
                size += 1
        for j in range(size):
            i = free[j]
            levels[i] = residuals[i] + rise[i] - residuals[free[0]] - rise[free[0]]
        # The best weights off the bounds, where each that reaches a bound stays there.
        while size > 1:
            for j in range(size):
                step[j] = levels[free[j]]
            _newton_step(factor, ones, step, size)
            length, blocked = 1.0, -1
            for j in range(size):
                i = free[j]
                distance = abs(_limit(before[i], low[i], high[i], step[j]) - weights[i])
                if distance < length * abs(step[j]):
                    length, blocked = distance / abs(step[j]), j
            for j in range(size):
                i = free[j]
                end, new = (
                    _limit(before[i], low[i], high[i], step[j]),
                    weights[i] + length * step[j],
                )
                weights[i] = end if j == blocked or (new - end) * step[j] > 0 else new
                levels[i] *= 1 - length
            if blocked < 0:
                break
            is_factored[free[blocked]] = False
            _remove(factor, ones, free, size, blocked)
            size -= 1
        for i, weight in enumerate(weights):
            if weight != before[i]:
                rise[i] = _rise(weight, high[i], epsilon, 0.0)
                fall[i] = -_rise(-weight, -low[i], epsilon, 0.0)
                _subtract(residuals, weight - before[i], gram[i])
        n_changed, n_steps, n_rounds = 0, 0, n_rounds + 1

    near, highest, lowest = 0.0, -NEVER, NEVER
    for weight in weights:
        near = max(near, TOUCHING * abs(weight))
    for i, weight in enumerate(weights):
        highest = max(highest, residuals[i] + _rise(weight, high[i], epsilon, near))
        lowest = min(lowest, residuals[i] - _rise(-weight, -low[i], epsilon, near))
    return (highest + lowest) / 2 if rounding <= ROUGHEST * largest_target else np.nan


@kernel(
    "void(f8[:, ::1], f8[::1], f8, i8[::1], i8[::1], f8[::1], f8[:, :, ::1], b1, f8[:, ::1])",
)
def solve_machines(
    gram: Floats,
    quantity: Floats,
    epsilon: float,
    order: Indices,
    edges: Indices,
    path: Floats,
    shares: Floats,
    is_started: bool,
    intercepts: Floats,
) -> None:
    """One fold's machine for each pair of classes, or for a quantity, at each C of a rising path.

    `order` lists the training rows class by class, between `edges`. `shares` (path, K - 1, n) are
    the weights over C, a row's against each other class. If `is_started`, they hold a start.
    """
    n_classes, most = len(edges) - 1, 0
    for first in range(n_classes):
        most = max(most, edges[first + 1] - edges[first])
    most = min(2 * most, len(order))
    room, blocks = np.empty(most * (most + 8)), np.empty(most * most)
    vectors, places = np.empty((4, most)), np.empty((2, most), np.int64)
    pair = -1
    for first in range(max(1, n_classes - 1)):
        for second in range(min(first + 1, n_classes - 1), n_classes):
            n_first, n_second = edges[first + 1] - edges[first], edges[second + 1] - edges[second]
            if not (n_first and n_second):
                continue
            pair, n = pair + 1, n_first + n_second * (second > first)
            targets, low = vectors[0, :n], vectors[1, :n]
            high, weights = vectors[2, :n], vectors[3, :n]
            rows, slots, largest_target = places[0, :n], places[1, :n], 0.0
            for i in range(n):
                is_first = i < n_first
                rows[i] = order[edges[first] + i if is_first else edges[second] + i - n_first]
                slots[i] = max(first, second - 1) if is_first else first
                targets[i] = quantity[rows[i]] if second == first else 1.0 if is_first else -1.0
                largest_target, weights[i] = max(largest_target, abs(targets[i])), 0.0
            block = blocks[: n * n].reshape(n, n)
            for i in range(n):
                source, copy = gram[rows[i]], block[i]
                for j in range(n):
                    copy[j] = source[np.uint64(rows[j])]
            is_held, intercept = True, 0.0
            for point, C in enumerate(path):
                # Once no weight is held back by C, more room is no use.
                if is_held:
                    for i in range(n):
                        low[i] = -C if second == first or i >= n_first else 0.0
                        high[i] = C if i < n_first else 0.0
                        if is_started or point:
                            weights[i] = C * shares[point - (not is_started), slots[i], rows[i]]
                    intercept = solve(
                        block, targets, epsilon, low, high, weights, 0.0, largest_target, room
                    )
                intercepts[point, pair], is_held = intercept, False
                for i in range(n):
                    shares[point, slots[i], rows[i]] = weights[i] / C
                    is_held |= abs(weights[i]) >= C
