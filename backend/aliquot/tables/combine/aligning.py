"""The spectra of further files, moved onto the axis of a table or a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.cells.notation import EMPTY, NUMBER
from aliquot.tables.combine.kinds import Look
from aliquot.tables.combine.opening import text_or_numbers
from aliquot.tables.formats.resampling import Resampling, amount, differ_in_unit, resampling, span
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, match_names
from aliquot.tables.layouts.odd_cells import check_values
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.notes import Note, info, warning
from aliquot.tables.table import Axis

_NARROW = 0.9
_COARSE = 1.5


@dataclass(frozen=True)
class Spectrum:
    """What the spectra of a table are like."""

    points: list[str]
    axis: Axis
    look: Look | None = None


def lacking(missing: list[str], n_required: int, owner: str, why: str) -> InputError:
    return InputError(
        f"It lacks {len(missing):,} of the {count(n_required, 'feature')} of {owner}: "
        f"{listing(missing, 20)}. {why}",
        "file",
    )


@dataclass
class Aligner:
    """A table shrinks to the range that all its files share. A model cannot, so it refuses."""

    spectrum: Spectrum
    required: set[str]
    beside: Sequence[str]
    """The known columns that are no points of the spectrum."""
    is_model: bool
    _is_shared: NDArray[np.bool_] = field(init=False)
    _last: tuple[object, Resampling] | None = field(default=None, init=False)
    _names: dict[object, tuple[list[str], Band]] = field(default_factory=dict, init=False)
    _moved: list[tuple[list[Note], float, bool]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._is_shared = np.ones(len(self.spectrum.points), bool)

    @property
    def uncovered(self) -> set[str]:
        return set(compress(self.spectrum.points, ~self._is_shared))

    @property
    def _owner(self) -> str:
        return "the model" if self.is_model else "the table"

    @cached_property
    def _is_required(self) -> NDArray[np.bool_]:
        return np.array([name in self.required for name in self.spectrum.points], bool)

    def has_other_unit(self, own: Axis) -> bool:
        return differ_in_unit(own, self.spectrum.axis)

    def move(self, sheet: Sheet, band: Band) -> Sheet:
        """Its other columns, and then the known points."""
        frame = sheet.frame
        move, kept = self._coverage(band.axis)
        columns = np.array(band.columns)
        others = np.delete(np.arange(len(frame.names)), columns).tolist()
        values = np.where(kept, move.apply(frame.numbers[:, columns]), np.nan)
        numbers = np.hstack([frame.numbers[:, others], values])
        kinds = np.where(np.isnan(numbers), np.uint8(EMPTY), np.uint8(NUMBER))
        kinds[:, : len(others)] = frame.kinds[:, others]
        own = tuple(frame.names[column] for column in others)
        names, new_band = self._columns(own)
        renamed = dict(zip(own, names, strict=False))
        declared = {renamed[name]: role for name, role in frame.declared.items() if name in renamed}
        fetch = partial(text_or_numbers, dict(enumerate(frame.fetch(others))), numbers)
        new = Frame(names, numbers, kinds, fetch, frame.decimal, declared, band=new_band)
        notes = [*sheet.notes, *self._doubts(band.axis, move, kept)]
        notes += check_values(sheet, [frame.names[column] for column in band.columns], {})
        self._is_shared &= kept
        if move.shift or not move.is_covered[self._is_required].all():
            is_held = bool((kept & ~move.is_covered & self._is_required).any())
            self._moved.append((notes, move.shift, is_held))
        return Sheet(sheet.source, sheet.options, sheet.layout, new, notes)

    def _coverage(self, own: Axis) -> tuple[Resampling, NDArray[np.bool_]]:
        axis, key = self.spectrum.axis, (own.positions.tobytes(), own.name, own.unit)
        if not self._last or self._last[0] != key:
            self._last = key, resampling(own, axis)
        move = self._last[1]
        kept = move.is_near if self.is_model else move.is_covered
        is_lacking = self._is_required & ~move.is_near
        inside = np.flatnonzero(kept & self._is_required & self._is_shared)
        if not self.is_model and len(inside) > 1:
            is_lacking[: inside[0]] = is_lacking[inside[-1] :] = False
        if is_lacking.any():
            why = (
                f"It was measured from {span(own)}, and {self._owner} needs "
                f"{span(axis, self._is_required)}. Values are not extrapolated, nor "
                "filled into a gap between the measured points."
            )
            missing = list(compress(self.spectrum.points, is_lacking))
            raise lacking(missing, len(self.required), self._owner, why)
        return move, kept

    def _columns(self, own: tuple[str, ...]) -> tuple[list[str], Band]:
        """Thousands of files share one copy."""
        if own not in self._names:
            known = match_names(own, self.beside)
            names = [*(known.get(name, name) for name in own), *self.spectrum.points]
            self._names[own] = names, Band(list(range(len(own), len(names))), self.spectrum.axis)
        return self._names[own]

    def _doubts(self, own: Axis, move: Resampling, kept: NDArray[np.bool_]) -> list[Note]:
        notes = []
        if self.has_other_unit(own):
            message = f"The axis is converted from {own.unit} to {self.spectrum.axis.unit}."
            notes.append(info("axis_converted", message))
        if self._is_required.any() and kept[self._is_required].mean() < _NARROW:
            message = f"It covers only {span(own)}, which cuts every spectrum to that range."
            notes.append(warning("narrow_range", message))
        if move.coarseness > _COARSE:
            message = (
                f"Its points lie {move.coarseness:.1f} times as far apart as those of "
                f"{self._owner}, so narrow peaks come out flatter."
            )
            notes.append(warning("coarse_axis", message))
        return notes

    def add_notes(self) -> None:
        """In words that are the same for all files, so that the note stands once."""
        if not self._moved:
            return
        axis, (lists, shifts, held) = self.spectrum.axis, zip(*self._moved, strict=True)
        message = f"The axis differs from that of {self._owner}."
        if max(shifts):
            message += (
                " The values are interpolated onto its points, which lie up to "
                f"{amount(max(shifts), axis, 2)} from the measured ones."
            )
        if n_cut := int((self._is_required & ~self._is_shared).sum()):
            message += (
                " All spectra keep the range that they share, "
                f"{span(axis, self._is_shared)}, which leaves out {count(n_cut, 'point')}."
            )
        if any(held):
            message += (
                " A point at most half a step beyond the last measured one takes that one's value."
            )
        for notes in lists:
            notes.append(info("aligned", message))
