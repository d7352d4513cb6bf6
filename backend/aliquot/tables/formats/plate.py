"""Plates as a reader's export or a photograph states them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.notes import Note
from aliquot.tables.options import FileLayout
from aliquot.tables.plate_schemas import PlateMap

SHAPES = [(2, 3), (3, 4), (4, 6), (6, 8), (8, 12), (16, 24), (32, 48)]
"""Rows and columns of the plates of 6 to 1,536 wells."""


@dataclass(frozen=True, eq=False)
class Read:
    """One thing that was measured in each well: a wavelength, a gain, a colour channel."""

    name: str
    values: NDArray[np.float64]
    """Shape (times, rows, columns); an end point has one time. NaN where there is no reading."""
    times: NDArray[np.float64] | None = None
    """Increasing. None for an end point."""
    time_unit: str = "s"
    wavelength: float | None = None
    """In nm, for a point of a spectrum."""
    overflowed: NDArray[np.bool_] | None = None
    """Shaped as `values`, which are NaN there."""
    is_aid: bool = False
    """Another read is worked out from it, and by default it is no feature itself."""


@dataclass(frozen=True, eq=False)
class Plate:
    reads: Sequence[Read]
    """All of one shape, each with a name of its own."""
    name: str = ""
    """As the file calls it. The only plate of a file is named after the file instead."""
    date: str | None = None
    """ISO 8601, with the time of day if it is known."""
    map: PlateMap | None = None
    """The export's own."""
    has_serial_names: bool = False
    """Its map numbers the samples afresh on each plate: SPL1, Un0001."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """Further columns, the same for all its wells."""
    unread: frozenset[str] = frozenset()
    """Wells for which the file has a word, such as MISSED, in place of a reading."""
    written_date: tuple[int, int] | None = None
    """The two numbers before the year, as in 4/11/2024, whose order `date` only assumes."""

    @property
    def shape(self) -> tuple[int, int]:
        _, rows, columns = self.reads[0].values.shape
        return rows, columns


@dataclass(frozen=True, eq=False)
class Plates:
    """What a format returns. Plain data, so that it can come back from another process."""

    plates: Sequence[Plate]
    origin: str = ""
    """Completes "Plates were read from ..." in the methods paragraph: `BMG MARS exports`."""
    layout: FileLayout = field(default_factory=FileLayout)
    notes: Sequence[Note] = ()


def standard_shape(n_rows: int, n_columns: int) -> tuple[int, int] | None:
    """The smallest plate that has so many rows and columns."""
    return next((s for s in SHAPES if s[0] >= n_rows and s[1] >= n_columns), None)
