"""What passes from step to step."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.errors import InputError, listing
from aliquot.phrases import name_rows
from aliquot.tables.table import Quantity


@dataclass(frozen=True)
class Signals:
    """Values with enough about their rows and columns to say where a step fails."""

    values: Floats
    rows: Indices
    """In the table."""
    names: list[str]
    positions: Floats | None
    quantity: Quantity | None = None
    """The kind of value, where the table says."""

    def take(self, rows: Indices) -> "Signals":
        return replace(self, values=self.values[rows], rows=self.rows[rows])

    def narrow(self, kept: Mask) -> "Signals":
        positions = None if self.positions is None else self.positions[kept]
        names = list(compress(self.names, kept))
        return replace(self, values=self.values[:, kept], names=names, positions=positions)

    def refusal(self, cause: str, cells: Mask, remedy: str) -> InputError:
        names = listing(self.names[index] for index in np.flatnonzero(cells.any(axis=0)))
        rows = name_rows(self.rows[cells.any(axis=1)])
        return InputError(f"{cause} in {rows} (columns {names}). {remedy}", "preprocessing")
