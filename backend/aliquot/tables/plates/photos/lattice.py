"""Grows regular lattices through the centres of circles, ignoring those that lie off them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from aliquot.tables.plates.photos.geometry import Perspective, Points, fit_perspective, locate

_SEEDS = 12
_TOLERANCE = 0.17
"""Of the spacing."""
_CELL = np.array([[0.0, 0], [1, 0], [0, 1]])


@dataclass(frozen=True, eq=False)
class Lattice:
    perspective: Perspective
    places: Points
    """Of the circles that lie on it."""


def grow_lattices(
    centres: Points, roundness: NDArray[np.float64], radius: float
) -> Iterator[Lattice]:
    """One from each of the roundest circles that no earlier lattice explains."""
    is_explained = np.zeros(len(centres), dtype=bool)
    for _ in range(_SEEDS):
        if is_explained.all():
            return
        seed = int(np.argmin(is_explained))
        is_explained[seed] = True
        alike = roundness > 0.6 * roundness[seed]
        cell = _first_cell(centres[seed], centres[alike], radius)
        if cell is not None:
            usable = np.flatnonzero(roundness > 0.35 * roundness[seed])
            lattice, members = _grown(cell, centres[usable], roundness[usable])
            is_explained[usable[members]] = True
            yield lattice


def _first_cell(seed: Points, others: Points, radius: float) -> Points | None:
    """The seed, its nearest neighbour, and the nearest at about a right angle to that."""
    steps = (others - seed) @ [1, 1j]
    steps = steps[(abs(steps) > 1.9 * radius) & (abs(steps) < 12 * radius)]
    if not len(steps):
        return None
    first = steps[np.argmin(abs(steps))]
    across = steps[(abs(np.cos(np.angle(steps / first))) < 0.4) & (abs(steps) < 2.2 * abs(first))]
    second = across[np.argmin(abs(across))] if len(across) else first * 1j
    return np.asarray(
        seed + np.array([[0, 0], [first.real, first.imag], [second.real, second.imag]])
    )


def _grown(
    cell: Points, centres: Points, roundness: NDArray[np.float64]
) -> tuple[Lattice, NDArray[np.bool_]]:
    perspective = fit_perspective(_CELL, cell, flat=True)
    low, high, n_members = np.zeros(2), np.zeros(2), 0
    while True:
        exact = locate(perspective, centres)
        places = np.round(exact)
        reach = 1 + (high - low) // 3
        members = (np.hypot(*(exact - places).T) < _TOLERANCE) & (
            (places >= low - reach) & (places <= high + reach)
        ).all(axis=1)
        if n_members > 8:  # A stray circle may fit by chance, but not with its neighbours too.
            members[members] = _count_neighbours(places[members]) >= (2 if min(high - low) else 1)
        if members.sum() <= n_members:
            break
        n_members, kept = members.sum(), members
        found = places[members], centres[members], roundness[members] ** 2
        low, high = found[0].min(axis=0), found[0].max(axis=0)
        perspective = fit_perspective(  # The first cell settles what a single row leaves open.
            np.vstack([found[0], _CELL]),
            np.vstack([found[1], cell]),
            np.append(found[2], [0.01] * 3),
            flat=n_members < 14 or min(high - low) < 2,
        )
    return Lattice(perspective, found[0]), kept


def _count_neighbours(places: Points) -> NDArray[np.int_]:
    cells = tuple((places - places.min(axis=0, initial=0)).astype(int).T)
    taken = np.zeros([each.max(initial=0) + 1 for each in cells], dtype=int)
    taken[cells] = 1
    return np.asarray(ndimage.convolve(taken, np.ones((3, 3), int), mode="constant")[cells] - 1)
