"""How each spectrometer's file begins, and who parses it."""

import re
from collections.abc import Callable
from functools import partial

from aliquot.tables.formats.source import Format
from aliquot.tables.formats.spectrometers import asd, library, matlab, spc, text_exports
from aliquot.tables.formats.spectrometers.block import Block
from aliquot.tables.formats.spectrometers.reading import read_binary, read_text

_HEAD = 8_000
_MARK = rb"(?:\xef\xbb\xbf)?"
_IR_SOLUTION = rb"##TITLE=.*\n(##(DATA TYPE|[XY]UNITS)=.*\n){3} *\d"
_JCAMP = _MARK + rb"(?i:(?!" + _IR_SOLUTION + rb")\s*(\$\$.*\n\s*)*## ?(TITLE|JCAMP.?DX) *=)"
# Flags, version, technique, exponent and a count whose high byte is zero; or the old layout.
# A zip, and so a workbook, can begin alike.
_SPC = rb"(?!PK\x03\x04)(?s:.K[\0-\x0e].{4}\0|.M.[\0\xff].{3}[\x40-\x49].{20,220}\0\0)"
_MATLAB = rb"\w+ \d\.\d MAT-file|(?s:[\0\1\n\x14\x1e(23]\0{3}.{8}[\0\1]\0{3}[\2-@]\0{3}\w+\0)"
_OCEAN = rb"(OOIBase32 Version|SpectraSuite Data File|Data from .* Node\s|(?s:.*)\n>>>>>.*<<<<<)"
_JASCO = rb"TITLE[,;\t].*\nDATA TYPE[,;\t]"
_CARY = (
    rb".*?([,;\t])\1.*\nWave(length|number) \([^)\n]*\)\1"
    rb"(Abs|%[TR]|F\(R\)|Log\(1/R\)|Intensity \(a\.u\.\))(\1Wave.*|\1)\r?\n"
)
_SHIMADZU = (
    rb'((.*\n)?"?Wavelength nm\.?"?[,;\t ]"?(Abs\.?|[TR]%|%[TR]|Intensity|Energy)"?\s*\n|'
    + _IR_SOLUTION
    + rb")"
)
_LAB_SOLUTIONS = rb"\[Header\]\s+Application Name[\t,;](Lab|[LG]C) ?[Ss]olution"
_AVANTES = rb"(.*\n){1,12}Wave *;.*\n\[nm\] *;"
_EZCHROM = rb"Version:[,;\t]\d+\s+Maxchannels:"
_METROHM = rb"\d{4}-\d\d-\d\d [\d:]+ UTC.*\n(.*\n){1,6}\d+\r?\nmin;"
_CHI = (
    rb".*\n.*(Pulse|Square Wave|Linear Sweep).* Voltammetry\r?\n(.*\n){1,4}Instrument Model: +CHI"
    rb"(.*\n)+?Potential/V[,\t]"
)
_NIRSCAN = rb"(.*\n){3,60}Wavelength \(nm\),Absorbance \(AU\),Reference Signal"
_CHROMELEON = rb"(File Path|URL)\t(.*\n)+?(Chromatogram|Raw) Data:\s+Time \(min\)\tStep"
_WIRE = rb"(#[A-Za-z]+\t+){0,4}#Wave\t+#Intensity\s"
_ENLIGHTEN = rb"ENLIGHTEN Version,(.*\n)+?((Pixel|Wave\w+),)+Processed(?!.*Processed)"
_by_library = partial(read_binary, library.parse)


def _begins(pattern: bytes) -> Callable[[bytes], bool]:
    rule = re.compile(pattern)
    return lambda content: rule.match(content, 0, _HEAD) is not None


def _text(
    name: str, title: str, pattern: bytes, parse: Callable[[str, str], list[Block]]
) -> Format:
    return Format(name, title, _begins(_MARK + pattern), partial(read_text, parse))


def _holds_stream(name: str) -> Callable[[bytes], bool]:
    """In an OLE container, which an xls workbook is too."""
    entry = f"{name}\0".encode("utf-16-le").ljust(64, b"\0")
    return lambda content: content.startswith(b"\xd0\xcf\x11\xe0") and entry in content


def _is_jws(content: bytes) -> bool:
    return content.startswith(b"L~S ") or _holds_stream("Y-Data")(content)


SPECTROMETERS = [
    Format("opus", "Bruker OPUS", _begins(rb"\n\n\xfe\xfe"), _by_library),
    Format("omnic", "Thermo OMNIC (spa, spg)", _begins(rb"Spectral (Data|Exte) File"), _by_library),
    Format("perkinelmer", "PerkinElmer (sp)", _begins(rb"PEPE2D|PE [^\n]*PEDS"), _by_library),
    Format("wdf", "Renishaw WiRE (wdf)", _begins(rb"WDF1\x01"), _by_library),
    Format("jcamp", "JCAMP-DX", _begins(_JCAMP), partial(read_binary, library.parse_jcamp)),
    Format("spc", "Galactic SPC", _begins(_SPC), partial(read_binary, spc.parse)),
    Format("asd", "ASD", _begins(rb"(?s)(ASD|as[2-9]).{0,156}\0"), partial(read_binary, asd.parse)),
    Format("matlab", "MATLAB (mat)", _begins(_MATLAB), matlab.read),
    Format("uvprobe", "Shimadzu UVProbe (spc)", _holds_stream("DataStorage1"), _by_library),
    Format("jws", "JASCO (jws)", _is_jws, _by_library),
    _text("ocean", "Ocean Optics text", _OCEAN, text_exports.parse_ocean),
    _text("jasco", "JASCO text", _JASCO, text_exports.parse_jasco),
    _text("cary_text", "Cary text", _CARY, text_exports.parse_cary),
    _text("shimadzu", "Shimadzu text", _SHIMADZU, text_exports.parse_shimadzu),
    _text(
        "labsolutions", "Shimadzu chromatograms", _LAB_SOLUTIONS, text_exports.parse_chromatogram
    ),
    _text("avantes", "Avantes text", _AVANTES, text_exports.parse_avantes),
    _text("ezchrom", "EZChrom chromatograms", _EZCHROM, text_exports.parse_ezchrom),
    _text("metrohm", "Metrohm chromatograms", _METROHM, text_exports.parse_metrohm),
    _text("chi", "CH Instruments voltammograms", _CHI, text_exports.parse_chi),
    _text("nirscan", "NIRscan text", _NIRSCAN, text_exports.parse_nirscan),
    _text("chromeleon", "Chromeleon chromatograms", _CHROMELEON, text_exports.parse_chromeleon),
    _text("wire_text", "Renishaw text", _WIRE, text_exports.parse_wire),
    _text("enlighten", "Wasatch ENLIGHTEN text", _ENLIGHTEN, text_exports.parse_enlighten),
]
