import re
from collections.abc import Iterator
from typing import Literal

import numpy as np
from pydantic import Field, field_validator
from sklearn.preprocessing import FunctionTransformer

from aliquot.chemometrics.arrays import Estimator, Floats, Mask
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals

_NUMBER = r"\s*([-+]?(?:\d+[.,]\d+|\d+\.?|\.\d+))\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:-|\u2013|to){_NUMBER}")


def keep_runs(X: Floats, runs: list[tuple[int, int]]) -> Floats:
    """The features from each first to each last, counted from 1."""
    return np.hstack([X[:, first - 1 : last] for first, last in runs])


def _parts(text: str) -> Iterator[str]:
    """A comma is a decimal mark where that leaves one range, and otherwise divides ranges."""
    for part in re.split(r";|,\s", text):
        yield from [part] if _RANGE.fullmatch(part) else part.split(",")


def _ends(text: str) -> list[tuple[float, float]]:
    ends = []
    for part in filter(str.strip, _parts(text)):
        if (match := _RANGE.fullmatch(part)) is None:
            raise ValueError(f"“{part.strip()}” is no range. Write 1350-1450; 1800.5-1950")
        low, high = sorted(float(end.replace(",", ".")) for end in match.groups())
        ends.append((low, high))
    return ends


class CutOut(Step, title="Cut out ranges"):
    """Leave out stretches of the axis, such as water bands: 1350-1450, 1800-1950."""

    step: Literal["cut_out"]
    ranges: str = Field("", max_length=500, title="Ranges")

    mixes_features = changes_values = False

    @field_validator("ranges")
    @classmethod
    def _is_ranges(cls, text: str) -> str:
        _ends(text)
        return text

    def keeps(self, features: Signals) -> Mask:
        if (positions := features.positions) is None:
            raise cannot_run("This table has no spectral axis to cut ranges from.")
        if not (ranges := _ends(self.ranges)):
            raise cannot_run("Name the ranges to cut out, such as 1350-1450.")
        kept = np.ones(len(positions), bool)
        extent = f"the axis runs from {positions.min():g} to {positions.max():g}."
        for low, high in ranges:
            if not (inside := (positions >= low) & (positions <= high)).any():
                message = f"There is nothing to cut out from {low:g} to {high:g}; {extent}"
                raise cannot_run(message)
            kept &= ~inside
        if not kept.any():
            raise cannot_run(f"Cutting out these ranges leaves nothing; {extent}")
        return kept

    def reference(self, features: Signals) -> Estimator:
        edges = np.flatnonzero(np.diff(self.keeps(features), prepend=False, append=False))
        runs = [(start + 1, stop) for start, stop in edges.reshape(-1, 2).tolist()]
        return FunctionTransformer(keep_runs, kw_args={"runs": runs})

    def sentence(self, features: Signals, unit: str) -> str:
        ranges = " and ".join(f"{low:g} to {high:g}{unit}" for low, high in _ends(self.ranges))
        return f"removal of the axis from {ranges}"
