"""A file as it was sent, and what a format must say to read it."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.plate import Plates
from aliquot.tables.options import FileOptions


@dataclass(frozen=True)
class Source:
    filename: str
    """With its folders, divided by `/`."""
    content: bytes = field(repr=False)

    @property
    def stem(self) -> str:
        return stem_of(self.filename)

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.content).digest()

    @contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as refusal:
            raise InputError(f"{self.filename}: {refusal}", refusal.problems[0].field) from refusal


def stem_of(filename: str) -> str:
    """Without its folders and its extension. OPUS numbers repeats as `.0` and `.1`, which stay."""
    return re.sub(r"\.[A-Za-z]\w{0,4}$", "", filename.rpartition("/")[2]) or "table"


@dataclass(frozen=True)
class Format:
    """Formats that one library reads share their `read`, and differ in the rest."""

    name: str
    """As the API gives it in `layout.format`."""
    title: str
    """As pages and messages list it."""
    recognises: Callable[[bytes], bool]
    """A glance at the content, never a parse: it is asked of every file."""
    read: Callable[[Source, FileOptions], Grid | Plates | Measured | Sequence[Measured]]
    """Cells whose layout is still to be found, plates, or spectra: several blocks of them if their
    axes or kinds differ, which are then aligned and converted. Refuses with InputError."""


class UnknownFormatError(Exception):
    """The file is not of the format after all."""
