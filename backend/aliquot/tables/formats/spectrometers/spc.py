"""Galactic SPC. No library at hand reads both layouts, and every multifile, rightly.

A header, perhaps a list of positions, then for each spectrum a subheader and its values.
"""

import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.formats.spectrometers.block import Block, c_string, damaged

_NEW = struct.Struct("<BxxbIddIBB2xI52x130s30sI260x")
_OLD = struct.Struct("<BxhfffBBH4B40x130s30s")
_SUBHEADER = struct.Struct("<xb2xf8xI12x")
_SHORT, _MULTI, _OWN_LABELS, _OWN_AXES, _LISTED_AXIS = 0x01, 0x04, 0x20, 0x40, 0x80
_FLOATS = -128
"""In place of an exponent."""
_X_LABELS = {
    1: "cm-1", 2: "µm", 3: "nm", 4: "s", 5: "min", 6: "Hz", 9: "m/z", 10: "ppm",
    13: "Raman shift", 14: "eV", 16: "channel", 17: "channel", 18: "angle", 22: "points",
}  # fmt: skip
_Y_LABELS = {
    0: "intensity", 2: "absorbance", 3: "Kubelka-Munk", 4: "counts", 10: "log(1/R)",
    12: "intensity", 13: "intensity", 14: "energy", 128: "transmittance", 129: "reflectance",
    130: "single beam", 131: "emission",
}  # fmt: skip


def parse(content: bytes) -> list[Block]:
    return _parse_old(content) if content[1] == 0x4D else _parse_new(content)


def _parse_new(content: bytes) -> list[Block]:
    flags, exponent, n_points, first, last, n_spectra, x, y, date, title, labels, log = (
        _NEW.unpack_from(content)
    )
    if log > len(content):
        raise damaged("its log is missing")
    x_label, y_label = _labels(flags, x, y, labels)
    time = _time(date >> 20, date >> 16 & 15, date >> 11 & 31, date >> 6 & 31, date & 63)
    described = x_label, y_label, [c_string(title)], [time]
    n_spectra = n_spectra if flags & _MULTI else 1
    start = _NEW.size
    if flags & _OWN_AXES:
        spectra = _with_own_axes(content, flags, exponent, n_spectra)
        return [Block(axis, values, *described, is_peak_list=x == 9) for axis, values in spectra]
    if flags & _LISTED_AXIS:
        positions = np.frombuffer(content, "<f4", n_points, start).astype(np.float64)
        start += 4 * n_points
    rows = []
    for _ in range(n_spectra):
        row, start = _values(content, start, start + _SUBHEADER.size, n_points, flags, exponent)
        rows.append(row)
    if not flags & _LISTED_AXIS:
        positions = np.linspace(first, last, len(rows[0]))
    is_peak_list = x == 9 and bool(flags & _LISTED_AXIS)
    return [Block(positions, np.array(rows), *described, is_peak_list=is_peak_list)]


def _with_own_axes(
    content: bytes, flags: int, exponent: int, n_spectra: int
) -> Iterator[tuple[NDArray[np.float64], NDArray[np.float64]]]:
    directory = _NEW.unpack_from(content)[2]  # In place of the number of points.
    start = _NEW.size
    for number in range(n_spectra):
        if directory and flags & _MULTI:
            start = struct.unpack_from("<I8x", content, directory + 12 * number)[0]
        n_points = _SUBHEADER.unpack_from(content, start)[2]
        positions = np.frombuffer(content, "<f4", n_points, start + _SUBHEADER.size)
        after_axis = start + _SUBHEADER.size + positions.nbytes
        values, start = _values(content, start, after_axis, n_points, flags, exponent)
        yield positions.astype(np.float64), values[None]


def _parse_old(content: bytes) -> list[Block]:
    flags, exponent, n_points, first, last, x, y, year, *date, title, labels = _OLD.unpack_from(
        content
    )
    rows: list[NDArray[np.float64]] = []
    start = _OLD.size
    # The header does not say how many spectra follow.
    while not rows or (flags & _MULTI and start < len(content)):
        at = start + _SUBHEADER.size
        row, start = _values(content, start, at, int(n_points), flags, exponent, is_old=True)
        rows.append(row)
    described = *_labels(flags, x, y, labels), [c_string(title)], [_time(year & 0xFFF, *date)]
    return [Block(np.linspace(first, last, len(rows[0])), np.array(rows), *described)]


def _values(
    content: bytes,
    subheader: int,
    start: int,
    n_points: int,
    flags: int,
    exponent: int,
    is_old: bool = False,
) -> tuple[NDArray[np.float64], int]:
    """One spectrum, and where it ends. Integers are fractions of 2 ** exponent."""
    if n_points < 1:
        raise damaged("a spectrum has no points")
    if flags & _MULTI and exponent != _FLOATS:
        exponent = _SUBHEADER.unpack_from(content, subheader)[0]
    kind = "<f4" if exponent == _FLOATS else "<i2" if flags & _SHORT else "<i4"
    stored = np.frombuffer(content, kind, n_points, start)
    if is_old and kind == "<i4":  # The high word comes first.
        stored = stored.view("<u2").reshape(-1, 2)[:, ::-1].copy().view(kind).ravel()
    scale = 1.0 if exponent == _FLOATS else 2.0 ** (exponent - 8 * stored.itemsize)
    return stored.astype(np.float64) * scale, start + stored.nbytes


def _labels(flags: int, x: int, y: int, labels: bytes) -> tuple[str, str]:
    own = [*labels.split(b"\0"), b""] if flags & _OWN_LABELS else [b"", b""]
    return c_string(own[0]) or _X_LABELS.get(x, ""), c_string(own[1]) or _Y_LABELS.get(y, "")


def _time(*parts: int) -> str:
    year, month, day, hour, minute = parts
    year += 1900 * (year < 200)
    if not (month and day and 1950 < year < 2200):  # Some programs leave rubbish here.
        return ""
    return f"{year}-{month:02}-{day:02}T{hour:02}:{minute:02}"
