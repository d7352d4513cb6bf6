"""Spectra moved from their own axis onto another: linear between points, and never beyond them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.table import Axis

_NANOMETRES = {"nm": 1.0, "µm": 1e3}
_SAME_POINT = 1e-3
"""Of a step. Closer positions differ only by how they were rounded."""
_GAP = 1.6
"""A step this much wider than both its neighbours is a stretch that was not measured."""


@dataclass(frozen=True)
class Resampling:
    """For each wanted point, the measured points on either side of it."""

    below: NDArray[np.intp]
    above: NDArray[np.intp]
    weight: NDArray[np.float64]
    """Of the point above."""
    is_covered: NDArray[np.bool_]
    is_near: NDArray[np.bool_]
    """Covered, or at most half a step from a measured point, whose value it then takes."""
    shift: float
    """The furthest that a covered point lies from a measured one."""
    coarseness: float
    """The measured step over the wanted one."""

    def apply(self, values: NDArray[np.floating] | NDArray[np.integer]) -> NDArray[np.float64]:
        below = values[:, self.below].astype(np.float64)
        with np.errstate(invalid="ignore", over="ignore"):
            return np.asarray(below + self.weight * (values[:, self.above] - below))


def resampling(own: Axis, wanted: Axis) -> Resampling:
    targets = wanted.positions
    points, places = np.unique(in_unit_of(own, wanted), return_index=True)
    if len(points) < 2:
        raise InputError("A single point cannot be aligned with a spectrum.", "file")
    steps = np.diff(points)
    neighbours = np.fmax(np.r_[np.nan, steps[:-1]], np.r_[steps[1:], np.nan])
    is_gap = steps > _GAP * neighbours
    left = np.clip(np.searchsorted(points, targets) - 1, 0, len(steps) - 1)
    weight = (targets - points[left]) / steps[left]
    nearest = left + (weight > 0.5)
    distance = np.abs(targets - points[nearest])
    wanted_step = _step(targets)
    step = np.fmin(np.where(is_gap, neighbours, steps)[left], wanted_step)
    is_hit = distance <= _SAME_POINT * step
    is_between = (weight > 0) & (weight < 1) & ~is_gap[left] & ~is_hit
    return Resampling(
        below=places[np.where(is_between, left, nearest)],
        above=places[np.where(is_between, left + 1, nearest)],
        weight=np.where(is_between, weight, 0),
        is_covered=is_between | is_hit,
        is_near=is_between | (distance <= step / 2),
        shift=float(distance.max(where=is_between, initial=0)),
        coarseness=float(np.median(steps[left]) / wanted_step),
    )


def _step(positions: NDArray[np.float64]) -> float:
    steps = np.diff(np.unique(positions))
    return float(np.median(steps)) if len(steps) else np.inf


def differ_in_unit(own: Axis, wanted: Axis) -> bool:
    """Not if one names none; nor with the same ends and points, as when a user has retitled one."""
    if len({own.unit, wanted.unit} - {None, ""}) < 2:
        return False
    have_same_ends = np.array_equal(own.positions[[0, -1]], wanted.positions[[0, -1]])
    return not (have_same_ends and np.isin(wanted.positions, own.positions).all())


def in_unit_of(own: Axis, wanted: Axis) -> NDArray[np.float64]:
    positions = np.asarray(own.positions, np.float64)
    if not differ_in_unit(own, wanted):
        return positions
    if own.unit in _NANOMETRES and wanted.unit in _NANOMETRES:
        return positions * _NANOMETRES[own.unit] / _NANOMETRES[wanted.unit]
    # A Raman shift is in cm⁻¹ too, but has no wavelength without that of the laser.
    for length, inverse in (own, wanted), (wanted, own):
        is_wavenumber = (inverse.name, inverse.unit) == ("Wavenumber", "cm⁻¹")
        if length.unit in _NANOMETRES and is_wavenumber and (positions > 0).all():
            return 1e7 / _NANOMETRES[length.unit] / positions
    raise InputError(
        f"Its axis is {own.name} in {own.unit}, which cannot be converted to "
        f"{wanted.name} in {wanted.unit}.",
        "file",
    )


def amount(value: float, axis: Axis, digits: int = 6) -> str:
    return f"{value:.{digits}g} {axis.unit or ''}".strip()


def span(axis: Axis, kept: NDArray[np.bool_] | slice = slice(None)) -> str:
    """For a message: `400 to 700 nm`."""
    first, last = axis.positions[kept][[0, -1]]
    return f"{first:.6g} to {amount(last, axis)}"
