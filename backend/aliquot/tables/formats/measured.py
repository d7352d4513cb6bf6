"""Spectra as an instrument's file states them, which leaves nothing to guess."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note
from aliquot.tables.options import FileLayout
from aliquot.tables.table import Axis

SAMPLE, TITLE, TIME = "sample", "Title", "Time"
"""Annotations that all formats name alike. A time is ISO 8601 text."""


@dataclass(frozen=True, eq=False)
class Measured:
    """Plain data, so that it can come back from another process."""

    values: NDArray[np.floating] | NDArray[np.integer]
    """Shape (spectra, points), in the file's order. What is not finite is missing."""
    axis: Axis
    """With its unit, and the kind of value."""
    annotations: Mapping[str, Sequence[str] | NDArray[np.float64]] = field(default_factory=dict)
    """Text or numbers, one for each spectrum. Without SAMPLE, the file's name or the titles name
    the samples."""
    layout: FileLayout = field(default_factory=FileLayout)
    """A file with several sets of spectra lists them as `sheets`; the option `sheet` chooses."""
    notes: Sequence[Note] = ()

    def __post_init__(self) -> None:
        n_spectra, n_points = self.values.shape
        check_shape(n_spectra, n_points)
        if not self.values.size:
            raise ValueError("There are no values.")
        if n_points != len(self.axis.positions) or not np.isfinite(self.axis.positions).all():
            raise ValueError("The axis does not fit the values.")
        if any(len(column) != n_spectra for column in self.annotations.values()):
            raise ValueError("The annotations do not fit the values.")
