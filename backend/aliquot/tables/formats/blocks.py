"""A file's blocks of spectra, each with its own axis or kind of value, as one set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.quantities import convert, is_convertible, lost_values
from aliquot.tables.formats.resampling import resampling, span
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, fix, info, warning
from aliquot.tables.options import FileOptions
from aliquot.tables.table import Axis


def merge_blocks(blocks: Sequence[Measured], options: FileOptions) -> Measured:
    """On the first block's axis and in its kind of value, over the range that all share."""
    if len(blocks) == 1:
        return blocks[0]
    sets = _sets(blocks)
    if len(sets) == 1:
        return _merge(blocks)
    chosen = options.sheet if options.sheet in sets else next(iter(sets))
    merged = _merge(sets[chosen])
    message = (
        f"The file holds spectra that cannot share a table: {listing(sets)}. "
        f"Those in {chosen} are read."
    )
    fixes = (fix(f"Read {name}", sheet=name) for name in sets if name != chosen)
    note = (info if options.sheet == chosen else warning)("unlike_blocks", message, *fixes)
    layout = merged.layout.model_copy(update={"sheets": list(sets), "sheet": chosen})
    return replace(merged, layout=layout, notes=[note, *merged.notes])


def _sets(blocks: Sequence[Measured]) -> dict[str, list[Measured]]:
    """Blocks that can be converted and aligned, named by their kind and range."""
    sets: list[tuple[list[Measured], NDArray[np.bool_]]] = []
    for block in blocks:
        for members, shared in sets:
            if (covered := shared & _covered(block.axis, members)).sum() > 1:
                members.append(block)
                shared &= covered
                break
        else:
            sets.append(([block], np.ones(len(block.axis.positions), bool)))
    return {f"{m[0].axis.quantity or 'values'}, {span(m[0].axis)}": m for m, _ in sets}


def _covered(own: Axis, members: list[Measured]) -> NDArray[np.bool_] | bool:
    wanted = _axis(members)
    try:
        return is_convertible(own.quantity, wanted.quantity) and resampling(own, wanted).is_covered
    except InputError:
        return False


def _axis(blocks: Sequence[Measured]) -> Axis:
    stated = (block.axis.quantity for block in blocks if block.axis.quantity)
    return replace(blocks[0].axis, quantity=next(stated, None))


def _merge(blocks: Sequence[Measured]) -> Measured:
    axis, n_spectra = _axis(blocks), sum(len(block.values) for block in blocks)
    check_shape(n_spectra, len(axis.positions))
    shared = np.ones(len(axis.positions), bool)
    parts, n_lost, n_moved = [], 0, 0
    for block in blocks:
        values, n = convert(block.values.astype(np.float64), block.axis.quantity, axis.quantity)
        if not np.array_equal(block.axis.positions, axis.positions):
            moved = resampling(block.axis, axis)
            values, shared = moved.apply(values), shared & moved.is_covered
            n_moved += len(values)
        parts.append(values)
        n_lost += n
    notes = list({note.message: note for block in blocks for note in block.notes}.values())
    notes += _notes(blocks, axis, shared, n_moved, n_lost)
    names = dict.fromkeys(name for block in blocks for name in block.annotations)
    return Measured(
        np.vstack(parts)[:, shared],
        replace(axis, positions=axis.positions[shared]),
        {name: _annotation(blocks, name) for name in names},
        blocks[0].layout,
        notes,
    )


def _notes(
    blocks: Sequence[Measured], axis: Axis, shared: NDArray[np.bool_], n_moved: int, n_lost: int
) -> list[Note]:
    notes = []
    if kinds := {block.axis.quantity for block in blocks} - {axis.quantity, None}:
        message = (
            f"Spectra in {listing(sorted(map(str, kinds)))} are converted to {axis.quantity}, "
            f"like the first.{lost_values(n_lost, axis.quantity)}"
        )
        notes.append((warning if n_lost else info)("converted", message))
    if n_moved:
        message = (
            f"The axes differ, so {n_moved:,} of the spectra are interpolated onto that of the "
            f"first, over the range that all share: {span(axis, shared)}, "
            f"{shared.sum():,} of its {count(len(shared), 'point')}."
        )
        notes.append((warning if shared.mean() < 0.9 else info)("aligned", message))
    return notes


def _annotation(blocks: Sequence[Measured], name: str) -> list[str] | NDArray[np.float64]:
    """Empty for a block that lacks it."""
    parts = [block.annotations.get(name, np.full(len(block.values), np.nan)) for block in blocks]
    if all(isinstance(part, np.ndarray) for part in parts):
        return np.concatenate(parts)
    cells = (cell for part in parts for cell in part)
    return [c if isinstance(c, str) else "" if np.isnan(c) else f"{c:.15g}" for c in cells]
