"""Every format that can be read. Pages and messages take their lists from here."""

import struct
from contextlib import suppress
from dataclasses import replace

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid
from aliquot.tables.formats import delimited, pictures, workbook
from aliquot.tables.formats.blocks import merge_blocks
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.plate import Plates
from aliquot.tables.formats.source import Format, Source, UnknownFormatError
from aliquot.tables.formats.spectrometers.signatures import SPECTROMETERS
from aliquot.tables.limits import check_bytes
from aliquot.tables.options import FileOptions

FORMATS: list[Format] = [
    pictures.FORMAT,
    *SPECTROMETERS,
    workbook.FORMAT,
    delimited.FORMAT,
]
"""Tried in this order, so a format stands above any that would also take its files."""


def open_file(source: Source, options: FileOptions) -> Grid | Measured | Plates:
    check_bytes(len(source.content))
    for each in FORMATS:
        if each.recognises(source.content):
            with suppress(UnknownFormatError):
                return _read(each, source, options)
    raise InputError(
        "The file is not a table in a format that can be read: "
        f"{'; '.join(each.title for each in FORMATS)}. If it is text, name its encoding.",
        "file",
    )


def _read(chosen: Format, source: Source, options: FileOptions) -> Grid | Measured | Plates:
    try:
        read = chosen.read(source, options)
        opened = read if isinstance(read, Grid | Measured | Plates) else merge_blocks(read, options)
    except (struct.error, ValueError, IndexError, EOFError) as error:  # As parsers meet an end.
        message = f"The file is damaged or cut off. It begins as {chosen.title}."
        raise InputError(message, "file") from error
    return replace(opened, layout=opened.layout.model_copy(update={"format": chosen.name}))
