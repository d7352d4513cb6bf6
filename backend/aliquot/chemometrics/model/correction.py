"""What a transferred model does to another instrument's rows, and to its answers for them."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from aliquot.chemometrics.archive import Array
from aliquot.chemometrics.arrays import Floats


def windows(rows: Floats, width: int) -> Floats:
    """(rows, p, width) The points around each one, with zeros past the ends."""
    return sliding_window_view(np.pad(rows, ((0, 0), (width // 2, width // 2))), width, axis=1)


@dataclass(frozen=True, eq=False)
class Filter:
    patterns: Array
    """(A, p) In which the difference between the instruments varies."""
    weights: Array
    """(A, p) They measure how much of each a row holds."""

    def part_of(self, rows: Floats) -> Floats:
        return np.asarray(rows @ self.weights.T @ self.patterns)


@dataclass(frozen=True, eq=False)
class Correction:
    """Rows come after the recipe, and before selection and scaling."""

    shift: Array
    """(p,)"""
    band: Array | None = None
    """(p, window) What each point gains from those around it."""
    filter: Filter | None = None
    only_for_domain: bool = False
    """The answers need no correction, though the rows may differ in ways that the model ignores."""
    slope: float = 1.0
    bias: float = 0.0
    """Of a predicted quantity."""

    def for_domain(self, rows: Floats) -> Floats:
        moved: Floats = rows + self.shift
        if self.band is not None:
            moved += np.einsum("npw,pw->np", windows(rows, self.band.shape[1]), self.band)
        if self.filter is not None:
            moved -= self.filter.part_of(rows)
        return moved

    def for_answers(self, rows: Floats) -> Floats:
        return rows if self.only_for_domain else self.for_domain(rows)

    def quantities(self, predicted: Floats) -> Floats:
        return self.slope * predicted + self.bias
