"""Forward selection by Wilks' lambda, |W| / |T|, or for a quantity by the partial F.

Adding a feature multiplies lambda by its within-class over its total sum of squares, each after
regression on those chosen. T is label-free, and W = T - M'M with M only K x p. So a step adds a row
l to a Cholesky factor of T, and needs no W: with u the chosen feature's column of M, over the root
of what is left of its total, M becomes (I - uu')^-1/2 (M - u l), and each feature's factor is again
1 - |its column|^2 / what is left of its total. For a quantity M is y'Z / |y|.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.utils import gen_batches

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets, divide
from aliquot.chemometrics.selection.base import Chosen, Context, Selector, take_first
from aliquot.chemometrics.selection.plain import SelectInTurn, first_lowest, lowest_first
from aliquot.chemometrics.selection.units import Units

RIDGE = 1e-9
"""Added to the diagonal of both scatters, so that a copy of a chosen feature adds nothing."""
CONSTANT = 2.0
TAKEN = 3.0
"""In place of lambda's factor, which is at most 1, they put a feature last."""
BLOCK_ELEMENTS = 100_000


def most_steps(n_rows: int, n_classes: int, largest_set: int) -> int:
    """Past this the within-class scatter is singular. The rest follow in their order then."""
    return max(0, (n_rows - max(n_classes, 1) - 1) // largest_set)


class SelectByWilksLambda(SelectInTurn):
    """Adds the feature that lowers Wilks' lambda most, with the rest of its sensor, k times."""

    def __init__(
        self, k: int, n_classes: int, sets: Indices | None = None, sizes: Indices | int = 1
    ) -> None:
        self.k, self.n_classes, self.sets, self.sizes = k, n_classes, sets, sizes

    def fit(self, X: Floats, y: Targets) -> Self:
        sets, varies = self.set_of_feature(X), np.ptp(X, axis=0) > 0
        total = (X - X.mean(axis=0)) * varies
        total /= np.where(varies, np.linalg.norm(total, axis=0), 1)
        design = y[:, None] == np.unique(y) if self.n_classes else (y - y.mean())[:, None]
        within = total - design @ np.linalg.lstsq(design.astype(float), total)[0]

        def left(values: Floats, order: list[int]) -> Floats:
            """Each feature's sum of squares after regression on the chosen ones."""
            chosen = values[:, np.isin(sets, order)]
            basis = np.linalg.qr(np.vstack([chosen, RIDGE**0.5 * np.eye(chosen.shape[1])]))[0]
            padded = np.vstack([values, np.zeros((chosen.shape[1], len(sets)))])
            return np.asarray(((padded - basis @ (basis.T @ padded)) ** 2).sum(axis=0) + RIDGE)

        def factors(order: list[int]) -> Floats:
            ratios = np.where(varies, left(within, order) / left(total, order), CONSTANT)
            return np.where(np.isin(sets, order), TAKEN, ratios)

        order: list[int] = []
        for _ in range(min(self.k, most_steps(len(X), self.n_classes, np.bincount(sets).max()))):
            order.append(int(sets[first_lowest(factors(order))]))
        return self.keep(X, order + sets[lowest_first(factors(order))].tolist())


def _norms(stack: FoldStack) -> Floats:
    return divide(~stack.is_constant[0], np.sqrt(stack.squares[0].clip(0)))


def _unit_columns(stack: FoldStack) -> Floats:
    return stack.matrix(0) * stack.once(_norms)


def _correlation_matrix(stack: FoldStack) -> Floats:
    return np.asarray(stack.scatter[0] * stack.once(_norms) * stack.once(_norms)[:, None])


def _correlations(stack: FoldStack, features: Indices) -> Floats:
    """(B, p) Of one feature for each labelling with all."""
    if not stack.is_wide:
        return stack.once(_correlation_matrix)[features]
    return stack.once(_unit_columns)[:, features].T @ stack.once(_unit_columns)


def _between(stack: FoldStack, labels: Labels) -> Floats:
    """(B, K, p) M, for features of unit length."""
    if labels.n_classes:
        squares = labels.means(stack)[0] * stack.n_train[0]
    else:
        y = labels.values[0][:, stack.training_rows(0)]
        squares = y.var(axis=1, keepdims=True) * y.shape[1] * (np.ptp(y, axis=1)[:, None] > 0)
    weights = divide(squares > 0, np.sqrt(squares))[..., None]
    return np.asarray(labels.sums(stack)[0] * weights * stack.once(_norms))


def _sweep(stack: FoldStack, between: Floats, units: Units, k: int, n_steps: int) -> Indices:
    """(B, k) The units in their order of entry. `between` is used up."""
    (members, is_real), each = units.members, np.arange(len(between))
    totals = np.full((len(between), stack.n_features), 1 + RIDGE)
    last = np.tile(CONSTANT * stack.is_constant[0], (len(between), 1))
    factor = np.empty((len(between), n_steps * members.shape[1], stack.n_features))
    order = np.empty((len(between), k), dtype=np.intp)
    for step in range(min(k, n_steps + 1)):
        ratios = 1 - np.einsum("bkp,bkp->bp", between, between) / totals
        np.maximum(ratios, last, out=ratios)
        if step == n_steps:
            places = np.argsort(lowest_first(ratios), axis=1).astype(float)
            order[:, step:] = np.argsort(-units.highest(-places), axis=1)[:, : k - step]
            break
        chosen = order[:, step] = units.of_feature[first_lowest(ratios)]
        last[each[:, None], members[chosen]] = TAKEN
        for place, features in enumerate(members[chosen].T if step + 1 < k else ()):
            done = step * members.shape[1] + place
            inverse_root = (is_real[chosen, place] / np.sqrt(totals[each, features]))[:, None]
            row = _correlations(stack, features)
            row -= np.vecmat(factor[each, :done, features], factor[:, :done])
            row = np.multiply(row, inverse_root, out=factor[:, done])
            np.maximum(totals - row * row, RIDGE, out=totals)
            u = between[each, :, features] * inverse_root
            root = np.sqrt(np.maximum(1 - np.vecdot(u, u), RIDGE / 2))[:, None]
            change = np.vecmat(u / (root * (1 + root)), between) - row / root
            between += u[..., None] * change[:, None]
            between[each, :, features] = 0
    return order


class Stepwise(Selector):
    name = "stepwise"
    label = "Stepwise"
    help = "Adds whichever helps most beside those already chosen: finds the fewest sensors."
    keeps_exactly_k = knows_units = True
    most_tuned = 20

    def reference(self, k: int, context: Context) -> Estimator:
        return SelectByWilksLambda(k, context.n_classes, **context.sets)

    def sentence(self, context: Context) -> str:
        rule = "lowest Wilks' lambda" if context.has_classes else "highest partial F"
        return f"that entered first in forward stepwise selection, by the {rule},"

    def seconds(self, n_rows: int, n_features: int, n_classes: int, k: int, n_units: int) -> float:
        n_swept = min(k * n_features / n_units, n_rows)
        products = 1e-10 * n_rows * (n_features > n_rows) + 2e-10 * n_swept
        sweeps = n_swept * (4e-7 + n_features * (8e-9 + 3e-9 * max(1, n_classes) + products))
        return sweeps + super().seconds(n_rows, n_features, n_classes, k, n_units)

    def choose(
        self, stack: FoldStack, labels: Labels, sizes: Sequence[int], context: Context
    ) -> list[Chosen]:
        units, k, between = context.units, sizes[-1], _between(stack, labels)
        largest = units.most_features(1)
        n_steps = min(k, most_steps(int(stack.n_train[0]), labels.n_classes, largest))
        size = 1 + BLOCK_ELEMENTS // (stack.n_features * (between.shape[1] + n_steps * largest))
        blocks = gen_batches(len(between), max(size, 8))
        order = np.vstack([_sweep(stack, between[block], units, k, n_steps) for block in blocks])
        return take_first(order, units, sizes)
