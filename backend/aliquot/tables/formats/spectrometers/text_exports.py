"""The text that the programs of Ocean Optics, JASCO, Agilent (Cary) and Shimadzu export."""

import re

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.formats.spectrometers.block import Block, check_count, damaged

_OCEAN_MARK = re.compile(r">>>>> ?(Begin|End)[^<\n]{0,40}<<<<<")
_OCEAN_KINDS = {
    "absorbance": "absorbance",
    "transmission": "%T",
    "reflection": "%R",
    "scope": "counts",
}


def parse_ocean(text: str, filename: str) -> list[Block]:
    """OceanView, SpectraSuite and OOIBase32. Only the older two close their data with a mark."""
    head, _, body, *end = _OCEAN_MARK.split(text)
    header = _fields(head, ":")
    if not end and ("SpectraSuite" in head or "OOIBase" in head or not body.endswith("\n")):
        raise damaged("its data have no end")
    lines = body.strip("\n").splitlines()
    if lines[0].startswith("\t"):  # A time series: the axis, then a line for each spectrum.
        positions = _numbers([lines[0]])[0]
        times, _, rows = zip(*(line.split("\t", 2) for line in lines[1:]), strict=True)
        values = _numbers(list(rows))
    else:
        columns = _numbers(lines).T
        positions, values, times = columns[0], columns[1:], (header.get("date", ""),)
    for name, stated in header.items():
        if name.startswith("number of pixels"):
            check_count(len(positions), int(stated.split()[0]))
    # The header does not give the kind of value, but the programs put it in the file's name.
    named = re.findall("|".join(_OCEAN_KINDS), f"{filename} {head.splitlines()[0]}".lower())
    mode = header.get("xaxis mode", "Wavelengths")
    x_label = "nm" if mode == "Wavelengths" else mode
    return [Block(positions, values, x_label, _OCEAN_KINDS[named[-1]] if named else "", (), times)]


def _fields(head: str, separator: str) -> dict[str, str]:
    pairs = (line.partition(separator) for line in head.splitlines())
    return {name.strip().lower(): value.strip() for name, _, value in pairs}


def _numbers(lines: list[str], delimiter: str | None = None) -> NDArray[np.float64]:
    """Shape (lines, cells). A comma that does not divide cells is a decimal mark."""
    if delimiter != ",":
        lines = [line.replace(",", ".") for line in lines]
    return np.loadtxt(lines, delimiter=delimiter, comments=None, ndmin=2)
