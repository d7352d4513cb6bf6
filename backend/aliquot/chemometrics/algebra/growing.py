"""The compiled grower of decision trees, for classes and for a quantity.

Rows are sorted by each feature once per pool, and a fold or a bootstrap is a weight for each row.
Every cut between two neighbours is tried, so there are no bins, and a row of weight 0 leaves no
trace. A "line" is a node's rows in the order of one feature. Where splits try many of the features,
a node deals all its lines to its children. Where they try few, a line is made from the rows' ranks.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.compiled import kernel, subroutine

TIE = 1e-10
"""Splits are equally good if they differ by less than this share of the node's squared error."""
CLOSE = 1e-12
"""Values that differ by less do so by rounding, and are not parted."""
MIDWAY = 0.5000001
"""Where a threshold lies. A value midway between two others goes left, however it was rounded."""
LEAF_CHILD = -1

Rows = NDArray[np.uint32]
"""Unsigned, which spares the compiled code a test for negative indices."""

# A power of two times de Bruijn's number has six top bits of its own.
_DE_BRUIJN = np.uint64(0x03F79D71B4CB0A89)
_POWERS = np.uint64(1) << np.arange(64, dtype=np.uint64)
_EXPONENTS = np.argsort(_POWERS * _DE_BRUIJN >> 58).astype(np.uint64)
_ONE, _SIX, _TOP, _LOW = np.array([1, 6, 58, 63], dtype=np.uint64)


def next_chance(chance: int) -> int:
    """A linear congruential generator of 32 bits."""
    return (1664525 * chance + 1013904223) & 0xFFFFFFFF


_next_chance = subroutine(next_chance)


@subroutine
def _line_up(rows: Rows, ranks: Rows, order: Rows, marks: NDArray[np.uint64], line: Rows) -> None:
    """Sorts by marking a bit for each rank, and reading the bits off."""
    for i in range(len(rows)):
        rank = np.uint64(ranks[rows[i]])
        marks[rank >> _SIX] |= _ONE << (rank & _LOW)
    filled = np.uint64(0)
    for word in range(len(marks)):
        bits = marks[word]
        while bits:
            bit = _EXPONENTS[(bits & -bits) * _DE_BRUIJN >> _TOP]
            line[filled] = order[np.uint64(64 * word) + bit]
            filled += _ONE
            bits = bits & (bits - _ONE)
        marks[word] = 0


@subroutine
def _deal(line: Rows, goes_left: NDArray[np.uint8], n_left: np.int64, into: Rows) -> None:
    left, right = np.uint64(0), np.uint64(n_left)
    for i in range(len(line)):
        is_left = np.uint64(goes_left[line[i]])
        into[left if is_left else right] = line[i]
        left += is_left
        right += _ONE - is_left


@subroutine
def _threshold(column: Floats, centre: float, gain: float, below: int, above: int) -> float:
    """Between two rows, in the fold's scale. Infinite if they cannot be parted."""
    low, high = (column[below] - centre) * gain, (column[above] - centre) * gain
    return float(low + MIDWAY * (high - low) if high - low > CLOSE * (1 + abs(low)) else np.inf)


@subroutine
def _cut_quantity(
    line: Rows, deviations: Floats, factors: Floats, bar: float, tie: float, scale: Any
) -> tuple[float, float]:
    """The gain that a further cut must pass, and the threshold of the last one that did."""
    total, found = 0.0, np.inf
    for i in range(len(line) - 1):
        total += deviations[line[i]]
        gain = total * total * factors[i]
        if gain > bar:
            threshold = _threshold(*scale, line[i], line[i + 1])  # type: ignore[call-arg]
            if threshold < np.inf:
                bar, found = gain + tie, threshold
    return bar, found


@subroutine
def _cut_classes(
    line: Rows, node: Any, fewest: int, bar: float, tie: float, scale: Any
) -> tuple[float, float]:
    """Likewise. Each side's sum of squared class counts is updated as a row changes sides."""
    classes, weights, counts, left_counts, total, squares = node
    for k in range(len(counts)):
        left_counts[k] = 0
    left, left_squares, right_squares = np.int64(0), np.int64(0), squares
    unsplit, found = squares / total, np.inf
    for i in range(len(line) - fewest):
        k, weight = classes[line[i]], np.int64(weights[line[i]])
        before = left_counts[k]
        left_counts[k] = before + weight
        left_squares += weight * (2 * before + weight)
        right_squares -= weight * (2 * (counts[k] - before) - weight)
        left += weight
        purity, sizes = left_squares * (total - left) + right_squares * left, left * (total - left)
        if purity > (bar + unsplit) * sizes and i + 1 >= fewest:
            threshold = _threshold(*scale, line[i], line[i + 1])  # type: ignore[call-arg]
            if threshold < np.inf:
                bar, found = purity / sizes - unsplit + tie, threshold
    return bar, found


@subroutine
def _weigh_quantity(
    rows: Rows, residuals: Floats, fewest: int, deviations: Floats, factors: Floats
) -> tuple[float, float]:
    """A node's mean, and its squared error unless that is rounding. Prepares `_cut_quantity`."""
    size, mean, error = len(rows), 0.0, 0.0
    for i in range(size):
        mean += residuals[rows[i]]
    mean /= size
    for i in range(size):
        deviations[rows[i]] = deviation = residuals[rows[i]] - mean
        error += deviation * deviation
    for i in range(size - 1):
        is_allowed = fewest <= i + 1 <= size - fewest
        factors[i] = size / ((i + 1) * (size - i - 1)) if is_allowed else np.nan
    return mean, error if error > TIE**2 * (error + size * mean * mean) else 0.0


@subroutine
def _count_classes(rows: Rows, classes: Rows, weights: Any, counts: Any) -> tuple[int, int]:
    """A node's weight, and the sum of its squared class counts."""
    total, squares = 0, 0
    for k in range(len(counts)):
        counts[k] = 0
    for i in range(len(rows)):
        counts[classes[rows[i]]] += weights[rows[i]]
    for k in range(len(counts)):
        total += counts[k]
        squares += counts[k] * counts[k]
    return total, squares


@subroutine
def _keep_drawn(line: Rows, weights: Any, into: Rows) -> int:
    size = 0
    for i in range(len(line)):
        into[size] = line[i]
        size += weights[line[i]] > 0
    return size


@kernel(
    "i8(Tuple((f8[:, ::1], f8[::1], f8[::1], u4[:, ::1], u4[:, ::1])),"
    " Tuple((u4[::1], f8[::1], f8)), u1[:, ::1], i8[::1], UniTuple(i8, 3),"
    " Tuple((u4[:, :, ::1], i8[::1], i8[:, ::1], i8[:, ::1], u8[::1], u1[::1], f8[:, ::1])),"
    " Tuple((i8[::1], i4[:, ::1], i4[::1], f8[::1], f8[::1], i4[::1], i4[::1], f8[::1])))"
)
def grow_trees(
    table: Any, labels: Any, draws: Any, seeds: Indices, limits: Any, room: Any, nodes: Any
) -> int:
    """Fills `nodes` with a tree for each seed, and says how many nodes that took.

    `draws` has the rows' weights for each tree, or once for all. A quantity has no classes and
    weights of 0 or 1, and each tree takes `rate` times its fit off the `residuals`.
    """
    values, centres, gains, order, ranks = table
    (classes, residuals, rate), (deepest, fewest, n_tried) = labels, limits
    lines, shuffled, waiting, counts, marks, goes_left, work = room
    roots, children, features, thresholds, merits, starts, leaf_classes, leaf_values = nodes
    # The last line has the rows in their own order, and the one before it is spare.
    n_features, n_dealt, n_nodes, n_values, n_drawn = len(order), lines.shape[1] - 2, 0, 0, 0
    for tree in range(len(seeds)):
        weights, chance, roots[tree] = draws[tree % len(draws)], seeds[tree], n_nodes
        if tree < len(draws):
            for row in range(len(weights)):
                lines[0, -2, row] = row
            n_drawn = _keep_drawn(lines[0, -2], weights, lines[0, -1])
            for feature in range(n_dealt):
                _keep_drawn(order[feature], weights, lines[0, feature])
        for feature in range(n_features):
            shuffled[feature] = feature
        waiting[0, 0], waiting[0, 1], waiting[0, 2], waiting[0, 3], n_waiting = 0, n_drawn, 0, -1, 1
        while n_waiting:
            n_waiting -= 1
            top = waiting[n_waiting]
            start, end, depth, parent = top[0], top[1], top[2], top[3]
            if parent >= 0:  # It is a right child.
                children[parent, 1] = n_nodes - roots[tree]
            # The root's lines are kept for the next tree. Deeper ones take turns in two layers.
            own, below = lines[1 + depth % 2 if depth else 0], lines[2 - depth % 2]
            rows, mean, total, squares = own[-1, start:end], 0.0, 0, 0
            if len(classes):
                total, squares = _count_classes(rows, classes, weights, counts[0])
                error = total - squares / total
            else:
                mean, error = _weigh_quantity(rows, residuals, fewest, work[0], work[1])
            bar, best, threshold, tie = -1.0, 0, np.inf, TIE * error
            can_split = error > 0 and depth < deepest and len(rows) >= 2 * fewest
            for place in range(n_features * can_split):
                if place >= n_tried and threshold < np.inf:
                    break
                chance = _next_chance(chance)
                other = place + (chance * (n_features - place) >> 32)
                feature = shuffled[other]
                shuffled[other], shuffled[place] = shuffled[place], feature
                line = own[feature if n_dealt else -2, start:end]
                if not n_dealt:
                    _line_up(rows, ranks[feature], order[feature], marks, line)
                scale = values[:, feature], centres[feature], gains[feature]
                if len(classes):
                    node = classes, weights, counts[0], counts[1], total, squares
                    bar, found = _cut_classes(line, node, fewest, bar, tie, scale)
                else:
                    bar, found = _cut_quantity(line, work[0], work[1], bar, tie, scale)
                if found < np.inf:
                    best, threshold = feature, found
            features[n_nodes], thresholds[n_nodes] = best, threshold
            if threshold < np.inf:
                n_left = np.int64(0)  # A literal would have `_deal` compiled twice.
                for row in rows:
                    is_left = (values[row, best] - centres[best]) * gains[best] <= threshold
                    goes_left[row] = is_left
                    n_left += is_left
                _deal(rows, goes_left, n_left, below[-1, start:end])
                for feature in range(n_dealt * (depth + 1 < deepest)):
                    _deal(own[feature, start:end], goes_left, n_left, below[feature, start:end])
                children[n_nodes, 0], merits[n_nodes] = n_nodes + 1 - roots[tree], bar - tie
                top[0], top[2], top[3] = start + n_left, depth + 1, n_nodes
                top = waiting[n_waiting + 1]
                top[0], top[1], top[2], top[3] = start, start + n_left, depth + 1, -1
                n_waiting += 2
            else:
                children[n_nodes, 0], children[n_nodes, 1] = LEAF_CHILD, LEAF_CHILD
                merits[n_nodes] = 0
                for k in range(counts.shape[1]):
                    if counts[0, k] or not len(classes):
                        leaf_classes[n_values] = k
                        leaf_values[n_values] = counts[0, k] / total if len(classes) else mean
                        n_values += 1
                for i in range(len(rows) * (not len(classes))):
                    residuals[rows[i]] -= rate * mean
            n_nodes += 1
            starts[n_nodes] = n_values
    return n_nodes
