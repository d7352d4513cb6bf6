"""Files brought to columns that are already known: further rows, or new samples to predict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from aliquot.errors import InputError, Problem, listing
from aliquot.tables.cells.notation import TEXT
from aliquot.tables.combine.aligning import Aligner, Spectrum, lacking
from aliquot.tables.combine.kinds import Look, apparent_kinds, settle_kinds
from aliquot.tables.combine.opening import Opened, open_all
from aliquot.tables.formats.quantities import convert, is_convertible, lost_values
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.roles import propose_roles
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, known_names
from aliquot.tables.layouts.odd_cells import fill_below_limit
from aliquot.tables.layouts.sheet import Sheet, best_reading
from aliquot.tables.limits import MANY_FILES, check_stacked_cells
from aliquot.tables.notes import Note, error, info, warning
from aliquot.tables.options import FileLayout, FileOptions
from aliquot.tables.table import Quantity

_OPTICAL = ("Wavelength", "Wavenumber", "Position")


@dataclass
class Unread(Sheet):
    """Holds a file's place, and gives no rows."""

    problem: Problem

    @property
    def named_problem(self) -> Problem:
        message = f"{self.source.filename}: {self.problem.message}"
        return Problem(field=self.problem.field, message=message)


@dataclass
class Further:
    """Reads files to match a table or a model. It serves one reading."""

    features: Sequence[str]
    others: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    spectrum: Spectrum | None = None
    quantity: Quantity | None = None
    """The table's, or else that of the first file to state one."""
    needed: Sequence[str] | None = None
    """By a model. Its other features are read where a file has them."""
    _converted: list[tuple[list[Note], str, int]] = field(default_factory=list, init=False)

    @property
    def uncovered(self) -> set[str]:
        """The points of the spectrum that some file has no value for."""
        return self._aligner.uncovered if self._aligner else set()

    @property
    def _owner(self) -> str:
        return "the table" if self.needed is None else "the model"

    @cached_property
    def _wanted(self) -> list[str]:
        return [*self.others, *self.features]

    @cached_property
    def _required(self) -> set[str]:
        return set(self.needed or self.features)

    @cached_property
    def _aligner(self) -> Aligner | None:
        """Channels are numbered, not placed, so nothing lies between two of them."""
        if not self.spectrum or self.spectrum.axis.name == "Channel":
            return None
        beside = list(set(self._wanted).difference(self.spectrum.points))
        return Aligner(self.spectrum, self._required, beside, self.needed is not None)

    def read(self, files: Sequence[tuple[Source, FileOptions]], n_cells: int = 0) -> list[Sheet]:
        """`n_cells` are in the table already."""
        sheets: list[Sheet] = []
        ahead = open_all(files if len(files) >= MANY_FILES else [])
        for source, options in files:
            opened = next(ahead, Opened())
            try:
                sheet = self._read(source, options, opened)
            except InputError as refusal:
                sheet = _unread(source, options, refusal.problems[0])
            n_cells += sheet.frame.kinds.size
            check_stacked_cells(n_cells)
            sheets.append(sheet)
        self._add_notes()
        return sheets

    def _read(self, source: Source, options: FileOptions, opened: Opened) -> Sheet:
        if opened.problem and not options.pivot:  # Its fellows may have been pivoted already.
            raise InputError.of([opened.problem])
        sheet = opened.sheet(source, options)
        if sheet is None or not self._is_usable(sheet):
            sheet = best_reading(source, options, self._score, len(self._required))
        fill_below_limit(sheet)
        band = self._band(sheet.frame)
        if self._aligner and band and self._must_move(sheet.frame, band, self._aligner):
            sheet = self._aligner.move(sheet, band)
        elif sheet.frame.names != self._wanted:
            sheet = self._renamed(sheet)
        if not self._has_all(sheet.frame):
            missing = [n for n in self.needed or self.features if n not in sheet.frame.index]
            why = f"Its columns are {listing(sheet.frame.names)}."
            if sheet.layout.orientation == "map":
                why = f"Maps need the same wavelengths, the same way round. {why}"
            raise lacking(missing, len(self._required), self._owner, why)
        return self._in_kind(sheet, band.axis.quantity if band else None)

    def _is_usable(self, sheet: Sheet) -> bool:
        """A sheet that was parsed apart has no cells to quote, and was not held to these names."""
        frame = sheet.frame
        if sheet.layout.measured and self._aligner:
            return True
        texts = (frame.names[c] for c in np.flatnonzero((frame.kinds == TEXT).any(axis=0)))
        unknown = [name for name in texts if name not in self.others]
        if unknown and known_names(unknown, self.features, self.aliases):
            return False
        return bool(frame.band and self._aligner) or self._n_named(frame) == len(self._required)

    def _band(self, frame: Frame) -> Band | None:
        if frame.band or not self._aligner:
            return frame.band
        bands = propose_roles(frame).bands
        return bands[0] if len(bands) == 1 and bands[0].axis.name != "Channel" else None

    def _has_all(self, frame: Frame) -> bool:
        return frame.names == self._wanted or self._required <= frame.index.keys()

    def _n_named(self, frame: Frame) -> int:
        if self._has_all(frame):
            return len(self._required)
        return len(
            self._required & {*known_names(frame.names, self._wanted, self.aliases).values()}
        )

    def _score(self, sheet: Sheet) -> int:
        n = self._n_named(sheet.frame)
        return len(self._required) if n < len(self._required) and self._band(sheet.frame) else n

    def _must_move(self, frame: Frame, band: Band, aligner: Aligner) -> bool:
        if aligner.has_other_unit(band.axis):
            return True
        # For the files of a folder, matching thousands of names would cost more than moving them.
        return not self._has_all(frame) and (
            bool(frame.band) or self._n_named(frame) < len(self._required)
        )

    def _renamed(self, sheet: Sheet) -> Sheet:
        frame = sheet.frame
        if frame.band and frame.names[-len(self.features) :] == self.features:
            known = known_names(frame.names[: -len(self.features)], self.others, {})
        else:
            known = known_names(frame.names, self._wanted, self.aliases)
        if all(old == new for old, new in known.items()):
            return sheet
        names = [known.get(name, name) for name in frame.names]
        declared = {known.get(name, name): role for name, role in frame.declared.items()}
        return replace(sheet, frame=replace(frame, names=names, declared=declared))

    def _in_kind(self, sheet: Sheet, stated: Quantity | None) -> Sheet:
        frame, spectrum = sheet.frame, self.spectrum
        if (stated and stated == self.quantity) or not (spectrum or stated):
            return sheet
        points = spectrum.points if spectrum else self.features
        if frame.names[-len(points) :] == points:
            columns = np.arange(len(frame.names) - len(points), len(frame.names))
        else:
            columns = np.array([frame.index.get(name, -1) for name in points])
        apparent = None
        if spectrum and spectrum.look and spectrum.axis.name in _OPTICAL:
            values = np.where(columns >= 0, frame.numbers[:, columns], np.nan)
            apparent = apparent_kinds(Look.of(values), spectrum.look)
        own, wanted, question = settle_kinds(
            stated, self.quantity, apparent, sheet.options, self._owner
        )
        sheet.notes += filter(None, [question])
        if not is_convertible(own, wanted):
            message = f"It is in {own}, which cannot be converted to the {wanted} of {self._owner}."
            raise InputError(message, "file")
        self.quantity = wanted or own or self.quantity
        if not own or not wanted or own == wanted:
            return sheet
        numbers, present = frame.numbers.copy(), columns[columns >= 0]
        numbers[:, present], n_lost = convert(numbers[:, present], own, wanted)
        self._converted.append((sheet.notes, own, n_lost))
        return replace(sheet, frame=replace(frame, numbers=numbers))

    def _add_notes(self) -> None:
        """In words that are the same for all files, so that each note stands once."""
        n_lost: Counter[str] = Counter()
        for _, own, n in self._converted:
            n_lost[own] += n
        for notes, own, _ in self._converted:
            message = f"Converted from {own} to {self.quantity}, like {self._owner}."
            message += lost_values(n_lost[own], self.quantity)
            notes.append((warning if n_lost[own] else info)("converted", message))
        if self._aligner:
            self._aligner.add_notes()


def _unread(source: Source, options: FileOptions, problem: Problem) -> Unread:
    nothing = Frame([], np.empty((0, 0)), np.empty((0, 0), np.uint8), lambda wanted: [])
    notes = [error("unreadable", problem.message)]
    return Unread(source, options, FileLayout(), nothing, notes, problem)
