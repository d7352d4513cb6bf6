"""What is kept or dropped as one: a feature, a sensor's channels and times, or an interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from aliquot.chemometrics.algebra.stack import pad
from aliquot.chemometrics.arrays import Floats, Indices, Mask, members_of
from aliquot.chemometrics.schemas.request import Unit


@dataclass(frozen=True, eq=False)
class Units:
    noun: Unit
    names: list[str]
    of_feature: Indices

    @classmethod
    def single(cls, features: list[str]) -> "Units":
        return cls("feature", features, np.arange(len(features)))

    @classmethod
    def sensors(cls, sensor_of_feature: Sequence[str]) -> "Units":
        codes, names = pd.factorize(np.array(sensor_of_feature, dtype=object))
        return cls("sensor", names.tolist(), codes)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def are_single(self) -> bool:
        return len(self) == len(self.of_feature)

    @cached_property
    def members(self) -> tuple[Indices, Mask]:
        """(units, most features) Each one's features, padded, and which of them are real."""
        if self.are_single:
            return np.argsort(self.of_feature)[:, None], np.ones((len(self), 1), dtype=bool)
        return pad(members_of(self.of_feature))

    @cached_property
    def _widths(self) -> Indices:
        return np.sort(np.bincount(self.of_feature))

    def most_features(self, k: int) -> int:
        return int(self._widths[-k:].sum())

    def fewest_features(self, k: int) -> int:
        return int(self._widths[:k].sum())

    def highest(self, values: Floats) -> Floats:
        """(B, units) From a value for each feature."""
        return values if self.noun == "feature" else values[:, self.members[0]].max(axis=-1)

    def in_order(self, features: Indices) -> Indices:
        """The units of these features, each once."""
        return np.asarray(pd.unique(self.of_feature[features]))
