"""Single readings, each with its well and time, gathered into a plate's reads."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.cells.notation import MAX_MAGNITUDE
from aliquot.tables.formats.plate import Read
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.limits import check_cells

Floats = NDArray[np.float64]
OVERFLOW = re.compile(r"ov(e?r)?(fl?o?w?)?|#?sat(urated)?|range\?|\*{2,}|>.*", re.IGNORECASE)
"""What instruments write for a signal beyond the detector's range."""


def gather_read(
    name: str,
    shape: tuple[int, int],
    wells: NDArray[np.intp],
    values: Floats,
    overflowed: NDArray[np.bool_],
    times: Floats | None = None,
) -> Read:
    """`wells` count row after row. A well's nth reading belongs to the nth time.

    Wells are read one after another, so a cycle's time is that of its first well.
    """
    order = np.argsort(wells, kind="stable")
    cycles = np.empty_like(order)
    cycles[order] = np.arange(len(order)) - np.searchsorted(wells[order], wells[order])
    n_cycles = int(cycles.max()) + 1
    check_cells(n_cycles * shape[0] * shape[1])
    cube: Floats = np.full((n_cycles, shape[0] * shape[1]), np.nan)
    over: NDArray[np.bool_] = np.zeros(cube.shape, dtype=bool)
    cube[cycles, wells] = np.where(overflowed | (np.abs(values) > MAX_MAGNITUDE), np.nan, values)
    over[cycles, wells] = overflowed
    clock = np.full(n_cycles, np.nan)
    if times is not None:
        np.fmin.at(clock, cycles, times)
    # A run that was stopped early lists its remaining cycles empty.
    was_read = np.flatnonzero((np.isfinite(cube) | over).any(axis=1))
    kept = slice(int(was_read.max(initial=0)) + 1)
    cube, over, clock = cube[kept].reshape(-1, *shape), over[kept].reshape(-1, *shape), clock[kept]
    if len(clock) == 1:
        return Read(name, cube, overflowed=over)
    known = np.flatnonzero(np.isfinite(clock))
    if len(known) < 2 or (np.diff(clock[known]) <= 0).any():
        return Read(name, cube, np.arange(len(clock), dtype=float), "cycles", overflowed=over)
    steps = np.arange(len(clock))
    interval = np.median(np.diff(clock[known]) / np.diff(known))
    filled = np.interp(steps, known, clock[known]) + interval * (
        steps - steps.clip(*known[[0, -1]])
    )
    return Read(name, cube, filled.round(6), overflowed=over)


def with_own_names(reads: Sequence[Read]) -> list[Read]:
    names = unique_names(read.name for read in reads)
    return [replace(read, name=name) for read, name in zip(reads, names, strict=True)]
