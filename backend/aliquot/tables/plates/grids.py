"""Plates typed or pasted into a spreadsheet as grids, with any map that stands beside them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import BELOW_LIMIT, MISSING, NUMBER, TEXT
from aliquot.tables.formats.plate import Plate, Read
from aliquot.tables.layouts.well_blocks import Block
from aliquot.tables.plate_schemas import ROLE, SAMPLE, SENSOR, well_name
from aliquot.tables.plates.maps import variable_name
from aliquot.tables.plates.naming import split_time, stack_times
from aliquot.tables.plates.readings import OVERFLOW, with_own_names

_DESIGN = re.compile(
    rf"{SENSOR}|{ROLE}|{SAMPLE}|class|ph"
    r"|.*\b(conc(entrations?)?|dilutions?|doses?|replicates?|volumes?)(\b|_).*",
    re.IGNORECASE,
)
_CALCULATED = re.compile(
    r"\b(calc(ulated)?|corrected|subtract\w*|normali[sz]ed|reduced|ratio|average|mean)\b",
    re.IGNORECASE,
)
_PLATE = re.compile(r"plate[ _#:]*\w+", re.IGNORECASE)
_DATE = re.compile(r"\b(20\d\d-[01]\d-[0-3]\d)\b")


def is_variable(grid: Grid, block: Block) -> bool:
    """It belongs to the map: it holds words, or is called what only a map's variable is."""
    kinds = grid.kinds[block.cells]
    if _DESIGN.fullmatch(variable_name(block)):
        return True
    n_words = (kinds == TEXT).sum()
    return bool(n_words) and n_words - _overflowed(grid, block).sum() > (kinds >= NUMBER).sum()


def are_main_content(grid: Grid, blocks: Sequence[Block]) -> bool:
    """A sketch of the plate beside a table of results does not make the sheet a plate."""
    inside = sum(np.count_nonzero(grid.kinds[b.cells] >= NUMBER) + b.shape[1] for b in blocks)
    return bool(blocks and 3 * inside >= np.count_nonzero(grid.kinds >= NUMBER))


def is_calculated(block: Block) -> bool:
    return bool(_CALCULATED.search(f"{block.corner} {block.title}"))


def stated_date(grid: Grid) -> str | None:
    found = _DATE.search("\n".join(line[:200] for line in grid.lines[:15]))
    return found[1] if found else None


def _overflowed(grid: Grid, block: Block) -> np.ndarray:
    over = np.zeros(block.shape, dtype=bool)
    for row, column in np.argwhere(np.isin(grid.kinds[block.cells], [TEXT, MISSING])).tolist():
        over[row, column] = bool(
            OVERFLOW.fullmatch(grid.cell(block.top + row, block.left + column))
        )
    return over


def _plate_of(grid: Grid, block: Block, name: str) -> Plate:
    kinds = grid.kinds[block.cells]
    is_number = (kinds >= NUMBER) & (kinds != BELOW_LIMIT)
    values = np.where(is_number, grid.numbers[block.cells], np.nan)
    read = Read(name, values[None], overflowed=_overflowed(grid, block)[None])
    unread = (well_name(*place) for place in np.argwhere((kinds > 0) & ~is_number).tolist())
    return Plate([read], unread=frozenset(unread))


def _merged(parts: Sequence[Plate], name: str, date: str | None) -> Plate:
    reads = [
        replace(read, name=read.name or f"Read {number + 1}")
        for number, read in enumerate(part.reads[0] for part in parts)
    ]
    unread = frozenset[str]().union(*(part.unread for part in parts))
    timed = [split_time(read.name) for read in reads]
    if len(reads) > 1 and all(timed):
        series: dict[str, list[tuple[float, str, Read]]] = {}
        for (rest, time, unit), read in zip(filter(None, timed), reads, strict=True):
            series.setdefault(rest or "Read 1", []).append((time, unit, read))
        if all(len({time for time, _, _ in each}) == len(each) > 1 for each in series.values()):
            reads = []
            for rest, each in series.items():
                times, units, steps = zip(*sorted(each, key=lambda step: step[0]), strict=True)
                reads.append(replace(stack_times(steps, times, units[0]), name=rest))
    return Plate(with_own_names(reads), name, date, unread=unread)


def plates_of_blocks(grid: Grid, blocks: Sequence[Block]) -> Iterator[Plate]:
    """Grids are the reads of one plate, until another plate is named or a title comes again."""
    parts: list[Plate] = []
    name, date = "", stated_date(grid)
    for block in blocks:
        title = variable_name(block) if not block.title else block.title
        named = _PLATE.search(f"{block.corner} {block.title}")
        title = _PLATE.sub("", title).strip(" ,:;-_")
        is_new = named[0] != name if named else title and title in (p.reads[0].name for p in parts)
        if parts and (is_new or block.shape != parts[0].shape):
            yield _merged(parts, name, date)
            parts, name = [], ""
        name = named[0] if named else name
        parts.append(_plate_of(grid, block, title))
    if parts:
        yield _merged(parts, name, date)


def plate_as_it_stands(grid: Grid, blocks: Sequence[Block]) -> Plate:
    """Every grid is a read, under its title."""
    parts = [
        _plate_of(grid, block, block.title or f"Read {number + 1}")
        for number, block in enumerate(each for each in blocks if each.shape == blocks[0].shape)
    ]
    unread = frozenset[str]().union(*(part.unread for part in parts))
    return Plate(with_own_names([part.reads[0] for part in parts]), unread=unread)
