"""How each spectrometer's file begins, and who parses it."""

import re
from collections.abc import Callable
from functools import partial

from aliquot.tables.formats.source import Format
from aliquot.tables.formats.spectrometers import library, text_exports
from aliquot.tables.formats.spectrometers.reading import read_binary, read_text

_HEAD = 8_000
_by_library = partial(read_binary, library.parse)


def _begins(pattern: bytes) -> Callable[[bytes], bool]:
    rule = re.compile(pattern)
    return lambda content: rule.match(content, 0, _HEAD) is not None


SPECTROMETERS = [
    Format("opus", "Bruker OPUS", _begins(rb"\n\n\xfe\xfe"), _by_library),
    Format("omnic", "Thermo OMNIC (spa, spg)", _begins(rb"Spectral (Data|Exte) File"), _by_library),
    Format("perkinelmer", "PerkinElmer (sp)", _begins(rb"PEPE2D|PE [^\n]*PEDS"), _by_library),
    Format("wdf", "Renishaw WiRE (wdf)", _begins(rb"WDF1\x01"), _by_library),
    Format(
        "ocean",
        "Ocean Optics text",
        _begins(rb"(?s)OOIBase32 Version|SpectraSuite Data File|.*>>>>> ?Begin "),
        partial(read_text, text_exports.parse_ocean),
    ),
]
