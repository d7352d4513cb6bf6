"""What passes from step to step."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.phrases import name_rows
from aliquot.errors import InputError, listing


@dataclass(frozen=True)
class Signals:
    """Values with enough about their rows and columns to say where a step fails."""

    values: Floats
    rows: Indices
    """In the table."""
    names: list[str]
    positions: Floats | None

    def take(self, rows: Indices) -> "Signals":
        return replace(self, values=self.values[rows], rows=self.rows[rows])

    def narrow(self, kept: Mask) -> "Signals":
        positions = None if self.positions is None else self.positions[kept]
        return Signals(self.values[:, kept], self.rows, list(compress(self.names, kept)), positions)

    def refusal(self, cause: str, cells: Mask, remedy: str) -> InputError:
        names = listing(self.names[index] for index in np.flatnonzero(cells.any(axis=0)))
        rows = name_rows(self.rows[cells.any(axis=1)])
        return InputError(f"{cause} in {rows} (columns {names}). {remedy}", "preprocessing")
