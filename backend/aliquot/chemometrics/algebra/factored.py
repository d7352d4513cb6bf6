"""One labelling on a tall fold: a Cholesky factor of Z'Z + s I for each of a few shifts s.

A factor with its solves costs about a fifteenth of the fold's eigenbasis.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from aliquot.chemometrics.algebra.basis import Basis, OwnAxes, eigenbasis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.algebra.subspace import LARGEST_CONDITION
from aliquot.chemometrics.arrays import Floats

MOST_SHIFTS = 8


class Factored(OwnAxes):
    def __init__(self, stack: FoldStack) -> None:
        super().__init__(stack.squares, np.eye(stack.n_features)[None])
        self._scatter = stack.scatter

    def solve(self, vectors: Floats, weights: Floats, shifts: Floats) -> Floats:
        solved = vectors / shifts[..., None, None]
        for fold in np.flatnonzero(weights):
            matrix = self._scatter[fold] * (weights[fold] / shifts[fold])
            matrix.flat[:: len(matrix) + 1] += 1
            own = solved[fold, 0].T
            own[...] = lapack.dposv(matrix.T, own, lower=True, overwrite_a=True)[1]
        return solved


def factored(stack: FoldStack, labels: Labels, find_shifts: Callable[[], Floats]) -> Basis | None:
    """For one labelling and its shifts (F, S), where it serves."""
    if stack.is_wide or stack.knows(eigenbasis) or max(labels.n_in_all, labels.n_labellings) > 1:
        return None
    shifts = find_shifts()
    is_precise = (stack.squares.sum(axis=1) < LARGEST_CONDITION * shifts.T).all()
    return Factored(stack) if shifts.shape[1] <= MOST_SHIFTS and is_precise else None
