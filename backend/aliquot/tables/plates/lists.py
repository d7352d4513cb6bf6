"""Readings with a line for each well, a column for each well, or a bare grid for each cycle."""

import re
from dataclasses import replace

import numpy as np

from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.formats.plate import Plate, Read
from aliquot.tables.plate_schemas import MAX_SIDE, well_place
from aliquot.tables.plates.grids import stated_date
from aliquot.tables.plates.maps import WELL_HEADING, find_well_column, shape_around
from aliquot.tables.plates.readings import OVERFLOW, Floats, gather_read, with_own_names

_TIME = re.compile(r"\btime", re.IGNORECASE)
_WAVELENGTH = re.compile(r"wavelength", re.IGNORECASE)
_PLATE = re.compile(r"plate( ?(id|name|no\.?|number))?|barcode", re.IGNORECASE)
_COUNTER = re.compile(r"row|col(umn)?|reading|cycle.*|temp.*|t°.*", re.IGNORECASE)
_WELL_IN_HEADING = re.compile(r"(?:.*\()?([A-Z]{1,2}\d{1,2})\)?")
_CLOCK = re.compile(r"(\d+):(\d\d):(\d\d(?:\.\d+)?)")
_SECTION = re.compile(r"\W*Plate: *(\w+) - Wavelength: *(\d+)")
_CYCLE = re.compile(r"\W*Iteration: *\d+")
_HEADER_ROWS = 1000
"""Gen5 first lists the settings of every read."""


def _times(grid: Grid, heading: str, rows: list[int], column: int) -> Floats:
    """In seconds."""
    unit = (
        60 if re.search(r"\bmin", heading) else 3600 if re.search(r"\bh(ours?)?\b", heading) else 1
    )
    times: Floats = grid.numbers[rows, column] * unit
    for index in np.flatnonzero(np.isnan(times)).tolist():
        if clock := _CLOCK.fullmatch(grid.cell(rows[index], column)):
            times[index] = np.dot([float(part) for part in clock.groups()], [3600, 60, 1])
    return times


def _overflowed(grid: Grid, rows: list[int], columns: list[int]) -> np.ndarray:
    over: np.ndarray = grid.kinds[np.ix_(rows, columns)] == TEXT
    for row, column in np.argwhere(over).tolist():
        over[row, column] = bool(OVERFLOW.fullmatch(grid.cell(rows[row], columns[column])))
    return over


def _wells_in_lines(grid: Grid) -> list[Plate]:
    """Each column of numbers is a read. Further columns may give the plate, time or wavelength."""
    if not (heading := find_well_column(grid)):
        return []
    top, column = heading
    below = list(range(top + 1, len(grid.lines)))
    named = zip(below, map(well_place, grid.columns([column], below)[0]), strict=True)
    places = {row: place for row, place in named if place and max(place) < MAX_SIDE}
    if not places:
        return []
    names, shape = grid.row(top), shape_around(list(places.values()))
    clock, scan, plate = (
        next((c for c, name in enumerate(names) if matches(name)), None)
        for matches in (_TIME.search, _WAVELENGTH.match, _PLATE.fullmatch)
    )
    is_numeric = (grid.kinds[list(places)] >= NUMBER).mean(axis=0) > 0.5
    numeric = [c for c in np.flatnonzero(is_numeric).tolist() if c not in (clock, scan, plate)]
    measured = [c for c in numeric if not _COUNTER.fullmatch(names[c])]
    parts: dict[str, dict[str, list[int]]] = {}
    for row in places if measured else []:
        owner, wavelength = ("" if c is None else grid.cell(row, c) for c in (plate, scan))
        parts.setdefault(owner, {}).setdefault(wavelength, []).append(row)
    plates = []
    for owner, by_wavelength in parts.items():
        reads = []
        for wavelength, rows in by_wavelength.items():
            wells = np.array([places[row][0] * shape[1] + places[row][1] for row in rows])
            times = None if clock is None else _times(grid, names[clock], rows, clock)
            for c, over in zip(measured, _overflowed(grid, rows, measured).T, strict=True):
                name = f"{names[c]} {wavelength} nm" if wavelength else names[c] or "Read 1"
                read = gather_read(name, shape, wells, grid.numbers[rows, c], over, times)
                point = float(grid.numbers[rows[0], scan]) if scan is not None else np.nan
                reads.append(replace(read, wavelength=point) if np.isfinite(point) else read)
        plates.append(Plate(with_own_names(reads), owner, stated_date(grid)))
    return plates


def _wells_in_columns(grid: Grid) -> list[Plate]:
    """Under the first line of wells' names, a line for each time, wavelength or read."""
    for top in range(min(_HEADER_ROWS, len(grid.lines) - 1)):
        if np.count_nonzero(grid.kinds[top] == TEXT) < 3:
            continue
        names = grid.row(top)
        found = {c: m for c, name in enumerate(names) if (m := _WELL_IN_HEADING.fullmatch(name))}
        places = {c: place for c, m in found.items() if (place := well_place(m[1]))}
        is_heading = len(places) >= max(3, sum(map(bool, names)) - 4)
        if is_heading and (grid.kinds[top + 1, list(places)] >= NUMBER).any():
            break
    else:
        return []
    columns, shape = list(places), shape_around(list(places.values()))
    if max(shape) > MAX_SIDE:
        return []
    titles = grid.columns([max(columns[0] - 1, 0)], list(range(top + 1, len(grid.lines))))[0]
    are_reads = bool(columns[0] and WELL_HEADING.fullmatch(names[columns[0] - 1]))
    # Every well of a read may have overflowed.
    has_numbers = (grid.kinds[top + 1 :, columns] >= (TEXT if are_reads else NUMBER)).any(axis=1)
    rows = list(range(top + 1, top + 1 + int(np.logical_and.accumulate(has_numbers).sum())))
    wells = np.array([row * shape[1] + column for row, column in places.values()])
    values, over = grid.numbers[np.ix_(rows, columns)], _overflowed(grid, rows, columns)
    reads: list[Read] = []
    scan = next((c for c, name in enumerate(names) if _WAVELENGTH.match(name)), None)
    if scan is not None and np.isfinite(grid.numbers[rows, scan]).all():
        for line, wavelength in enumerate(grid.numbers[rows, scan].tolist()):
            read = gather_read(f"{wavelength:g} nm", shape, wells, values[line], over[line])
            reads.append(replace(read, wavelength=wavelength))
    elif are_reads:
        lines = np.flatnonzero((np.isfinite(values) | over).any(axis=1)).tolist()
        reads = [gather_read(titles[n] or "Read", shape, wells, values[n], over[n]) for n in lines]
    else:
        clock = next((c for c, name in enumerate(names) if _TIME.search(name)), None)
        times = (
            None if clock is None else _times(grid, names[clock], rows, clock).repeat(len(wells))
        )
        every = np.tile(wells, len(rows))
        reads.append(gather_read("Read 1", shape, every, values.ravel(), over.ravel(), times))
    return [Plate(with_own_names(reads), date=stated_date(grid))]


def _bare_grids(grid: Grid) -> list[Plate]:
    """As early SkanIt writes them: under a plate and wavelength, rows without letters."""
    sections: dict[tuple[str, str], list[list[int]]] = {}
    cycles: list[list[int]] = []
    for row, line in enumerate(grid.lines):
        if section := _SECTION.match(line):
            cycles = sections.setdefault((section[1], section[2]), [])
        elif _CYCLE.match(line):
            cycles.append([])
        elif cycles:
            cycles[-1].append(row)
    plates: dict[str, list[Read]] = {}
    shape = 8, 12
    for (plate, wavelength), cycles in sections.items():
        rows = [row for cycle in cycles if len(cycle) >= shape[0] for row in cycle[: shape[0]]]
        values = np.full((len(rows), shape[1]), np.nan)
        found = grid.numbers[rows, 1 : 1 + shape[1]]
        values[:, : found.shape[1]] = found
        if not rows or np.isfinite(grid.numbers[rows, 1 + shape[1] :]).any():
            return []
        wells = np.arange(values.size) % (shape[0] * shape[1])
        read = gather_read(f"{wavelength} nm", shape, wells, values.ravel(), wells < 0)
        plates.setdefault(f"Plate {plate}", []).append(read)
    return [Plate(reads, name) for name, reads in plates.items()]


def listed_plates(grid: Grid) -> list[Plate]:
    return _wells_in_lines(grid) or _wells_in_columns(grid) or _bare_grids(grid)
