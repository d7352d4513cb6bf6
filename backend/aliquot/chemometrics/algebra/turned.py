"""A pool on its own principal axes, for folds that are centred and not scaled.

Turning the features changes no distance, and so no answer of most methods. It leaves at most as
many columns as rows, and makes the pool's scatter a diagonal D. A fold's scatter is then D - U'U,
with U the few rows that it leaves out. By Woodbury's identity, with W = U (D + s I)^-1,
(D - U'U + s I)^-1 = (D + s I)^-1 + W' (I - W U')^-1 W. So one decomposition serves every fold,
method and parameter.
"""

from collections.abc import Callable

import numpy as np

from aliquot.chemometrics.algebra.basis import Basis, OwnAxes, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import Floats

SMALLEST_SHIFT = 1e-11
"""Of the pool's scatter. Below it, I - W U' is lost in rounding."""


def turned(pool: Pool) -> Pool:
    basis = eigenbasis(FoldStack(pool, "center"))
    rows = pool.rows @ basis.directions if basis.rows is None else basis.rows
    rank = max(1, np.count_nonzero(basis.values))
    return Pool(np.ascontiguousarray(rows[..., :rank]), n_turned=pool.rows.shape[2])


class Downdated(OwnAxes):
    """The turned pool's own axes, on which a fold's scatter is not quite diagonal."""

    def __init__(self, stack: FoldStack) -> None:
        super().__init__(stack.pool.squares, np.eye(stack.n_features)[None])
        self._removed = stack.removed

    def solve(self, vectors: Floats, weights: Floats, shifts: Floats) -> Floats:
        inverse = 1 / (weights * self.values + shifts)[:, None]
        weighted = self._removed * (weights[..., None] * inverse)
        system = np.eye(weighted.shape[1]) - weighted @ self._removed.mT
        plain = vectors[:, 0] * inverse
        mixtures = np.linalg.solve(system, self._removed @ plain.mT)
        return np.asarray(plain + mixtures.mT @ weighted)[:, None]


def is_downdated(size: int, n_left_out: int, n_shifts: int) -> bool:
    """Whether that is quicker than an eigenbasis for each fold."""
    return n_shifts * (n_left_out + 8) ** 2 < 3 * size**2


def downdated(stack: FoldStack, labels: Labels, find_shifts: Callable[[], Floats]) -> Basis | None:
    """For one labelling and its shifts (F, S), where it serves."""
    if not stack.pool.n_turned or max(labels.n_in_all, labels.n_labellings) > 1:
        return None
    shifts = find_shifts()
    is_quicker = is_downdated(stack.n_features, stack.n_rows - stack.n_train.min(), shifts.shape[1])
    is_precise = shifts.min() > SMALLEST_SHIFT * stack.pool.squares.max()
    return Downdated(stack) if is_quicker and is_precise else None
