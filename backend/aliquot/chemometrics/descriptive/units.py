"""What is counted: a sample under one label, however many replicates it has."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import Floats, Indices, Targets, first_of, members_of

_CONTROL = re.compile(
    r"(controls?|ctrl|ctl|blanks?|healthy|normal|untreated|placebo|vehicle|sham|wt|wild.?type"
    r"|before|pre|baseline|reference|neg(ative)?)([\W_\d].*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Units:
    of_row: Indices
    subjects: Indices
    """Of each unit. In a paired design several units share one."""
    y: Targets

    @staticmethod
    def of(subjects: Indices, y: Targets) -> "Units":
        pairs = subjects * len(y) + np.unique(y, return_inverse=True)[1]
        first, of_row = np.unique(first_of(pairs), return_inverse=True)
        return Units(of_row, subjects[first], y[first])

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def members(self) -> list[Indices]:
        return members_of(self.of_row)

    def means(self, X: Floats) -> Floats:
        """(units, p) Of the replicates that have a value."""
        return X if len(X) == len(self) else pd.DataFrame(X).groupby(self.of_row).mean().to_numpy()


def control_class(names: Iterable[str]) -> str | None:
    """The class that others are compared with, if the name of just one says so."""
    found = [name for name in names if _CONTROL.fullmatch(name)]
    return found[0] if len(found) == 1 else None
