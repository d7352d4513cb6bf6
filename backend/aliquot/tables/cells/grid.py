"""Every cell of a file or sheet, before anything is known of its layout.

A Python string for each cell would take 60 bytes, so a row's text is kept as one string and cut
only when it is wanted. What the cells hold is kept in two matrices.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.cells import notation, percent
from aliquot.tables.cells.notation import SEPARATOR
from aliquot.tables.cells.parsing import parse_rows
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, fix, info, quoted
from aliquot.tables.options import DecimalMark, FileLayout, FileOptions, Percent

Indices = NDArray[np.intp]
_EVIDENCE_CHARACTERS = 300_000
_MARKED_NUMBER = re.compile(
    rf"(?:^|\x1f) *<? *[+{notation.MINUS_SIGNS}-]?"
    r"(\d+[.,][\d.,]*(?:[eE][+-]?\d+)?)[ \xa0%]*(?=\x1f|$)"
)
_PERCENT_RULES: dict[Percent, str] = {
    "shown": "as they are shown: 12.3% is 12.3",
    "fraction": "as fractions: 12.3% is 0.123",
    "stored": "as they are stored: 12.3% is 0.123, or 12.3 where the cell holds text",
}


@dataclass(frozen=True, eq=False)
class Grid:
    lines: list[str]
    lengths: Indices
    """How many cells each row had before all were padded to one width."""
    numbers: NDArray[np.float64]
    kinds: NDArray[np.uint8]
    layout: FileLayout
    notes: list[Note]
    undecided: str | None
    """A number such as `1,234`, if nothing else in the file says how to read it."""

    @property
    def decimal(self) -> DecimalMark:
        return self.layout.decimal

    def row(self, index: int) -> list[str]:
        return [notation.clean(cell) for cell in self.lines[index].split(SEPARATOR)]

    def cell(self, row: int, column: int) -> str:
        return notation.clean(self.lines[row].split(SEPARATOR, column + 1)[column])

    def columns(self, indices: Sequence[int], rows: Indices | list[int]) -> list[list[str]]:
        """Several columns in one pass, since cutting the rows is the cost."""
        n_cuts = max(indices, default=0) + 1
        # One flat list, since a list for each row would keep the garbage collector busy.
        picked = [
            parts[index]
            for row in np.asarray(rows if indices else []).tolist()
            for parts in [self.lines[row].split(SEPARATOR, n_cuts)]
            for index in indices
        ]
        return [notation.clean_all(picked[n :: len(indices)]) for n in range(len(indices))]


def column_letters(index: int) -> str:
    """As a spreadsheet names its columns."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def build_grid(
    lines: list[str], options: FileOptions, layout: FileLayout, notes: Sequence[Note] = ()
) -> Grid:
    """`layout` holds what the reader found; its `percent` is the scale that the file stores."""
    lengths = np.array([line.count(SEPARATOR) + 1 for line in lines], dtype=np.intp)
    width = int(lengths.max(initial=1))
    check_shape(len(lines), width)
    for row in np.flatnonzero(lengths < width).tolist():
        lines[row] += SEPARATOR * int(width - lengths[row])
    decimal, undecided = (
        (options.decimal, None) if options.decimal else _decimal_mark(lines, layout.delimiter)
    )
    notes = list(notes)
    if options.decimal is None and decimal == "," and not undecided:
        notes.append(info("decimal_comma", "Numbers are read with a decimal comma."))
    scale = _percent_scale(options.percent or "shown", layout, percent.has_percentages(lines))
    if scale == "fraction":
        lines = percent.as_fractions(lines, decimal)
    if scale:
        other = (
            fix("Read 12.3% as 0.123", percent="fraction")
            if scale == "shown"
            else fix("Read 12.3% as 12.3", percent="shown")
        )
        notes.append(info("percent", f"Percentages are read {_PERCENT_RULES[scale]}.", other))

    numbers, kinds = parse_rows(percent.without_signs(lines), width, decimal)
    if not kinds.any():
        subject = f"The sheet {quoted(layout.sheet)}" if layout.sheet else "The file"
        raise InputError(f"{subject} is empty.", "file")
    layout = layout.model_copy(update={"decimal": decimal, "percent": scale})
    return Grid(lines, lengths, numbers, kinds, layout, notes, undecided)


def _percent_scale(wanted: Percent, layout: FileLayout, has_signs: bool) -> Percent | None:
    """`stored` comes to one of the other two, unless the file has cells of both sorts."""
    if not (has_signs or layout.percent):
        return None
    if wanted != "stored" or (has_signs and layout.percent):
        return wanted
    return layout.percent or "shown"


def _decimal_mark(lines: list[str], delimiter: str | None) -> tuple[DecimalMark, str | None]:
    """The mark that most numbers show beyond doubt, or else the first number that is in doubt."""
    with_commas = list(islice((line for line in lines if "," in line), 10))
    if not with_commas and delimiter != ";":
        return ".", None
    step = 1 + sum(map(len, lines)) // _EVIDENCE_CHARACTERS
    sample = SEPARATOR.join(line[:50_000] for line in with_commas + lines[step // 2 :: step])
    votes = {".": 0, ",": 0}
    doubtful = []
    for text in _MARKED_NUMBER.findall(sample):
        last = "," if text.rfind(",") > text.rfind(".") else "."
        if notation.EITHER_WAY.fullmatch(text):
            doubtful.append(text)
        elif text.count(last) == 1:
            votes[last] += 1
        elif notation.parse_number(text) is not None:
            votes["." if last == "," else ","] += 1
    if any(votes.values()) or not doubtful:
        return ("," if votes[","] > votes["."] else "."), None
    if with_comma := next((text for text in doubtful if "," in text), None):
        return ",", with_comma
    # Semicolons come from places where 1.234 beside 987 is likely to be a whole number.
    beside_hundreds = re.search(r"\x1f *-?[1-9]\d\d *(\x1f|$)", SEPARATOR.join(lines[1:200]))
    return ".", doubtful[0] if delimiter == ";" and beside_hundreds else None
