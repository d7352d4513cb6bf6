"""Directions to plot rows along."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from aliquot.chemometrics.algebra.basis import fix_signs
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.algebra.subspace import leading_basis
from aliquot.chemometrics.archive import Array
from aliquot.chemometrics.arrays import divide


@dataclass(frozen=True)
class Axes:
    """Directions to plot rows along, in the scaled features."""

    kind: Literal["pca", "lda", "pls"]
    directions: Array
    """(A, p) Scores are scaled rows times these."""
    loadings: Array
    """(A, p)"""
    explained: Array
    names: list[str] | None = None
    """By default they are numbered, after their kind."""


def principal_axes(stack: FoldStack, count: int) -> Axes:
    """The first principal components of a stack's first fold; fewer if its rank is lower."""
    basis = leading_basis(stack, count)
    count = min(count, int(np.count_nonzero(basis.values[0])))
    directions = basis.directions[0, :, :count].T
    directions = directions * fix_signs(directions)[:, None]
    explained = divide(basis.values[0, :count], stack.squares[0].sum(keepdims=True))
    return Axes("pca", directions, directions, explained)
