"""Steps that run along the axis, and must not run across a gap in it."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import Field
from scipy.ndimage import median_filter
from sklearn.compose import ColumnTransformer

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.phrases import count

GAP = 3.5
"""A step this many times those around it is a gap: three or more points are missing."""

Places = tuple[float, ...]
AxisUse = Annotated[Literal["followed", "ignored"], Field(title="Gaps in the axis")]
"""`ignored` takes the features as one evenly spaced stretch."""


@dataclass(frozen=True)
class Stretch:
    columns: slice
    places: Places | None = None
    """Of its points, in usual steps from the first. None if they are evenly spaced."""

    def __len__(self) -> int:
        return int(self.columns.stop - self.columns.start)


@lru_cache(maxsize=16)
def find_stretches(axis: bytes) -> list[Stretch]:
    positions = np.frombuffer(axis)
    is_rounded = (np.allclose(positions.round(n), positions, 0, 1e-9) for n in range(7))
    last_digit = next((10.0**-n for n, rounded in enumerate(is_rounded) if rounded), 0)
    steps = np.abs(np.diff(positions))
    usual = np.maximum(median_filter(steps, 9, mode="mirror"), last_digit)
    ends = [0, *(np.flatnonzero(steps > GAP * usual) + 1).tolist(), len(positions)]
    return [Stretch(slice(a, b), _places(positions[a:b], last_digit)) for a, b in pairwise(ends)]


def _places(positions: Floats, last_digit: float) -> Places | None:
    """Rounding in the headings does not make an axis uneven, even if it lacks some points."""

    def is_straight(places: Floats) -> bool:
        slope, start = np.polyfit(places, positions, 1)
        # A missing point shifts all later ones by a whole step.
        rounding = min(1.2 * last_digit, 0.9 * abs(slope) if steps.all() else np.inf)
        return bool(np.ptp(positions - start - slope * places) <= max(rounding, 0.02 * abs(slope)))

    steps = np.abs(np.diff(positions))
    if len(positions) < 3 or is_straight(np.arange(len(positions), dtype=float)):
        return None
    steps_taken = steps / np.median(steps[steps > 0])
    whole = np.r_[0, np.maximum(1, steps_taken.round()).cumsum()]
    places = whole if is_straight(whole) else np.r_[0, steps_taken.cumsum()]
    return tuple(places.round(6).tolist())


class AlongAxis(Step):
    if TYPE_CHECKING:  # Each step declares the field itself, so that it comes last in the dialog.
        axis: AxisUse = "followed"

    @property
    @abstractmethod
    def fewest_points(self) -> int:
        """That a stretch needs."""

    @abstractmethod
    def for_stretch(self, stretch: Stretch) -> Estimator: ...

    def stretches(self, features: Signals) -> list[Stretch]:
        if features.positions is None or self.axis == "ignored":
            return [Stretch(slice(0, len(features.names)))]
        return find_stretches(features.positions.tobytes())

    def check_features(self, features: Signals) -> None:
        self.require_features(self.fewest_points, len(features.names))
        if len(shortest := min(self.stretches(features), key=len)) < self.fewest_points:
            names = features.names[shortest.columns]
            raise cannot_run(
                f"{self.label} treats each stretch of the axis alone and needs "
                f"{self.fewest_points} points in it, but the one that starts at “{names[0]}” has "
                f"{count(len(names), 'point')}. Leave that stretch out of the features."
            )

    def reference(self, features: Signals) -> Estimator:
        parts = [
            (f"stretch {number}", self.for_stretch(stretch), stretch.columns)
            for number, stretch in enumerate(self.stretches(features), 1)
        ]
        return ColumnTransformer(parts) if parts[1:] else parts[0][1]

    def apply(self, saved: Saved, signals: Signals) -> Floats:
        return np.hstack(
            [
                self.for_stretch(stretch).transform(signals.values[:, stretch.columns])
                for stretch in self.stretches(signals)
            ]
        )

    def extent(self, features: Signals) -> str:
        """Ends the sentence, where the axis has gaps."""
        n_stretches = len(self.stretches(features))
        return f" in each of the {n_stretches} stretches of the axis" * (n_stretches > 1)
