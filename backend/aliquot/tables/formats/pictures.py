"""Knows a picture by its first bytes. Its wells are found with those of its whole series."""

import re

from aliquot.errors import InputError
from aliquot.tables.formats.plate import Plates
from aliquot.tables.formats.source import Format, Source
from aliquot.tables.options import FileOptions

_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n|II[*+]\x00|MM\x00[*+]")
_HEIF = re.compile(rb".{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)", re.DOTALL)


def is_picture(held: Plates | None) -> bool:
    return held is not None and held.layout.format == FORMAT.name


def _read(source: Source, options: FileOptions) -> Plates:
    if _HEIF.match(source.content):
        raise InputError(
            "HEIC and AVIF pictures cannot be read. Export the picture as JPEG (Preview on a Mac: "
            "File, Export; Photos on Windows: Save as). An iPhone takes JPEG after Settings, "
            "Camera, Formats, Most Compatible.",
            "file",
        )
    return Plates([])


FORMAT = Format(
    "picture",
    "Photographs of plates (JPEG, PNG, TIFF)",
    lambda content: bool(_SIGNATURE.match(content) or _HEIF.match(content)),
    _read,
)
