"""A table as understood: a row per measurement, and columns that each have a role."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aliquot.tables.plate_schemas import PlatesView

Role = Literal["sample", "metadata", "feature"]
Quantity = Literal[
    "absorbance",
    "transmittance",
    "% transmittance",
    "reflectance",
    "% reflectance",
    "Kubelka-Munk",
    "counts",
    "intensity",
]
_CHANNEL = r"(?:d|Δ|delta)?[ _]?(?:[RGBHSV]|[Lab]\*?|red|green|blue|hue|sat(?:uration)?)"
_READ = rf"{_CHANNEL}|(?:t|ch)\d+|[\d./]+ ?(?:nm|s|min|h)|max|min|mean|slope|area|auc"
_SENSOR_IN_NAME = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(.+?)(?:[ _.:-]+\(?(?:{_READ})\)?){{1,3}}",  # dye1_R, dye1 (450 nm), dye1_R_30s
        rf"(.*\d){_CHANNEL}",  # dye1R
        rf"{_CHANNEL}[ _.:-]+(.+)",  # R_dye1
        r"(?:d|Δ)?(?-i:[RGB])(\d+)",  # R1
    )
]


@dataclass(frozen=True)
class Annotation:
    """A column that describes the rows: the sample, a class, a reference value, a date."""

    text: list[str]
    """The cells as typed, trimmed. An empty cell is ""."""
    numbers: NDArray[np.float64] | None = None
    """Set when every cell is a number or missing (NaN)."""


@dataclass(frozen=True)
class Axis:
    """Where the features lie on a spectral axis."""

    positions: NDArray[np.float64]
    """One per feature."""
    name: str
    unit: str | None = None
    quantity: Quantity | None = None
    """The kind of value that was measured along it, where the file says."""


@dataclass(frozen=True, eq=False)
class Table:
    """Immutable, and hashed by identity, so that work on a table can be cached."""

    column_names: list[str]
    """Every column, in display order."""
    feature_names: list[str]
    features: NDArray[np.float64]
    """Shape (rows, features). A missing value is NaN; nothing is infinite."""
    annotations: dict[str, Annotation]
    """Every column that is not a feature, the sample column included."""
    sample_column: str | None = None
    """Has no empty cell."""
    axis: Axis | None = None
    has_settled_samples: bool = False
    """The user has said which rows are one sample, so an analysis looks for no replicates."""
    stated_sensors: Mapping[str, str] = field(default_factory=dict)
    """By feature, where a plate map says which sensor it was measured on."""
    plates: PlatesView | None = None
    """The plates that the rows were made from."""
    derivation: str = ""
    """For a methods paragraph: how features were worked out from a file's columns."""

    @property
    def n_rows(self) -> int:
        return len(self.features)

    def role(self, name: str) -> Role:
        if name == self.sample_column:
            return "sample"
        return "metadata" if name in self.annotations else "feature"

    def column(self, name: str) -> Annotation:
        """Any column as text and numbers, a feature too."""
        if name in self.annotations:
            return self.annotations[name]
        numbers = self.features[:, self.feature_names.index(name)]
        return Annotation(["" if np.isnan(x) else f"{x:.15g}" for x in numbers], numbers)

    @cached_property
    def sensors(self) -> list[str]:
        """For each feature, its sensor: `dye1` for `dye1_R` and `dye1_G`. Else its own name."""
        if self.stated_sensors or self.axis:
            return [self.stated_sensors.get(name, name) for name in self.feature_names]
        return _sensors_by_name(self.feature_names)

    @cached_property
    def data_hash(self) -> str:
        """SHA-256 of the names, roles and values, whatever file they were read from."""
        text = {name: column.text for name, column in self.annotations.items()}
        described = [self.column_names, self.sample_column, text]
        digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
        digest.update(np.ascontiguousarray(self.features, "<f8").data)
        return digest.hexdigest()

    @cached_property
    def first_identical_row(self) -> NDArray[np.intp]:
        """For each row, the first row with the same feature values; usually itself."""
        firsts = np.arange(self.n_rows)
        # Rows whose bits add up differently are different, which spares most a closer look.
        sums = pd.Index(self.features.view(np.uint64).sum(axis=1))
        seen: dict[bytes, int] = {}
        for row in np.flatnonzero(sums.duplicated(keep=False)).tolist():
            firsts[row] = seen.setdefault(self.features[row].tobytes(), row)
        return firsts

    @cached_property
    def sample_names(self) -> list[str]:
        """The sample of each row. Without a sample column, identical rows are one sample."""
        if self.sample_column is not None:
            return self.annotations[self.sample_column].text
        return [f"Row {row + 1}" for row in self.first_identical_row.tolist()]

    @cached_property
    def n_samples(self) -> int:
        return len(set(self.sample_names))


def _sensors_by_name(names: list[str]) -> list[str]:
    """By the way of naming that groups the most features, if it groups at least half."""
    best, n_best = names, (len(names) - 1) // 2
    for pattern in _SENSOR_IN_NAME:
        stems = [match[1] if (match := pattern.fullmatch(name)) else None for name in names]
        sizes = Counter(filter(None, stems))
        shared = {stem for stem, size in sizes.items() if size > 1}
        if pattern is _SENSOR_IN_NAME[-1] and set(sizes.values()) != {3}:
            continue  # Without all of R1, G1 and B1, these may be wells or vitamins.
        n_grouped = sum(sizes[stem] for stem in shared)
        if len(shared) > 1 and n_grouped > n_best:
            pairs = zip(stems, names, strict=True)
            best = [stem if stem and stem in shared else name for stem, name in pairs]
            n_best = n_grouped
    return best
