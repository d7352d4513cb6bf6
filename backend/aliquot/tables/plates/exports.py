"""The exports of plate readers' software. What it calculated is no reading."""

import hashlib
import re
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from aliquot.errors import InputError, listing
from aliquot.processes.supervisor import TaskFailed
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import clean
from aliquot.tables.formats.isolation import run_isolated
from aliquot.tables.formats.plate import Plate, Plates, Read
from aliquot.tables.formats.workbook import unpacked_size
from aliquot.tables.limits import MEGABYTE
from aliquot.tables.notes import info, quoted, warning
from aliquot.tables.plate_schemas import MAX_SIDE, well_name, well_place
from aliquot.tables.plates.maps import map_of_export
from aliquot.tables.plates.readings import OVERFLOW, Floats, gather_read, with_own_names

_SOFTWARE = {
    "gen5": "BioTek Gen5",
    "tecan": "Tecan",
    "softmax": "SoftMax Pro",
    "bmg": "BMG",
    "skanit": "SkanIt",
    "envision": "EnVision",
}
_SIGNATURE = re.compile(
    r"^\W*(Software Version|Procedure Details|##BLOCKS|Plate information|Test ?name:|Test ID:"
    r"|Application: *(Spark|Tecan)|Measurement results|Calculated results|Results for "
    r"|Results of Photometric|Raw Data +\(|Date of measurement|Instrument serial number:"
    r"|Plate definition file|Basic assay information|User: .*Path:)"
    r"|(^|\x1f)(Well positions|Wavelength\(s\) \[nm\])(\x1f|$)",
    re.IGNORECASE | re.MULTILINE,
)
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-](?:\d\d){1,2}\b")
_GLANCE_LINES, _GLANCE_WIDTH = 30, 120
_BMG_CEILING = 260_000
"""A BMG reader writes this for a fluorescence beyond its range."""


def is_export(grid: Grid) -> bool:
    """A glance at the first and last lines, which is all that an ordinary table pays."""
    ends = grid.lines[:_GLANCE_LINES] + grid.lines[-_GLANCE_LINES:]
    return bool(_SIGNATURE.search("\n".join(line[:_GLANCE_WIDTH] for line in ends)))


def read_export(content: bytes, grid: Grid) -> Plates | None:
    """None if the library does not know the file, or finds no readings in it."""
    tables = _tables(content, grid.layout.sheet is not None)
    found = [each for each in tables if len(each[1])]
    if not found or not (software := _software(found[0][0])):
        return None
    if any(max(_shape(*each)) > MAX_SIDE for each in found):
        return None
    has_raw = any(
        _is_measured(about, read, readings) for about, readings in found for read in about["reads"]
    )
    plates = []
    calculated: dict[str, int] = {}
    for about, readings in found:
        kept = [r for r in about["reads"] if not has_raw or _is_measured(about, r, readings)]
        calculated |= {clean(read["label"]): 0 for read in about["reads"] if read not in kept}
        if plate := _plate(about, readings, kept):
            plates.append(replace(plate, written_date=_written_date(about, plate.date, grid)))
    notes = []
    if lost := [quoted(clean(about["name"])) for about, readings in tables if not len(readings)]:
        message = f"No readings could be taken from {listing(lost)}. If the export has some,"
        notes.append(warning("unread_plates", f"{message} paste them into a grid of their own."))
    if not has_raw:
        message = "The export holds only values that its software calculated, so those are read."
        notes.append(warning("calculated_only", message))
    elif calculated:
        message = f"Calculated by the reader's software, so left out: {listing(calculated, 4)}."
        notes.append(info("calculated_reads", message))
    layout = grid.layout.model_copy(update={"sheet": None, "sheets": []})
    return Plates(plates, f"{software} exports", layout, notes) if plates else None


def _size(found: list[tuple[dict[str, Any], Floats]]) -> int:
    return sum(readings.nbytes + 20_000 for _, readings in found) + 100


# A preview reads the same files again at each change of an option.
@cached(
    LRUCache(50 * MEGABYTE, getsizeof=_size),
    key=lambda content, is_workbook: hashlib.sha256(content).digest(),
    lock=threading.Lock(),
)
def _tables(content: bytes, is_workbook: bool) -> list[tuple[dict[str, Any], Floats]]:
    from aliquot.tables.plates import export_process  # Its library is large.

    suffix = ("xlsx" if content.startswith(b"PK") else "xls") if is_workbook else "txt"
    task = partial(export_process.read, content, f"export.{suffix}")
    try:
        return run_isolated(task, 5 * unpacked_size(content))
    except TaskFailed as failure:
        message = "The plate reader's export is damaged, or too large to read."
        raise InputError(message, "file") from failure


def _software(about: dict[str, Any]) -> str | None:
    return next((name for key, name in _SOFTWARE.items() if key in about.get("export", "")), None)


def _shape(about: dict[str, Any], readings: Floats) -> tuple[int, int]:
    rows, columns = readings[:, :2].max(axis=0).astype(int).tolist()
    return max(rows, about.get("plate_rows", 1)), max(columns, about.get("plate_columns", 1))


def _is_scan(readings: Floats) -> bool:
    return len(np.unique(readings[np.isfinite(readings[:, 3]), 3])) > 1


def _is_measured(about: dict[str, Any], read: dict[str, Any], readings: Floats) -> bool:
    """The library takes a spectrum without a stated mode for calculated, but not a path length."""
    if read.get("calculated"):
        is_derived = read.get("mode") != "unknown" or re.match("Blank|Corr", read["label"])
        return not is_derived and _is_scan(readings[readings[:, 2] == read["read"]])
    if _software(about) == "EnVision":  # A calculation's grid is the one that names no label.
        return bool(read["label"] != "Plate matrix" or len(about["reads"]) == 1)
    is_formula = _software(about) == "SkanIt" and read.get("unit") == "Value"
    return not (is_formula or read["label"].endswith("Pathlength"))


def _written_date(about: dict[str, Any], date: str | None, grid: Grid) -> tuple[int, int] | None:
    """SoftMax Pro's stands in the last line."""
    if not date:
        return None
    month, day = int(date[5:7]), int(date[8:10])
    for found in _DAY_AND_MONTH.findall(about.get("acquired_raw") or grid.lines[-1][:1000]):
        if (pair := (int(found[0]), int(found[1]))) in ((month, day), (day, month)):
            return pair
    return (month, day) if about.get("date_order_assumed") else None


def _plate(about: dict[str, Any], readings: Floats, kept: list[dict[str, Any]]) -> Plate | None:
    shape = _shape(about, readings)
    reads = with_own_names([each for read in kept for each in _reads(about, read, readings, shape)])
    if not any(np.isfinite(read.values).any() for read in reads):
        return None
    numbers = {read["read"] for read in kept}
    odd = [each for each in about.get("non_numeric", []) if each["read"] in numbers]
    unread = frozenset(each["well"] for each in odd if each["text"].strip())
    has_reading = np.any([np.isfinite(read.values).any(axis=0) for read in reads], axis=0)
    wells = [well_name(*place) for place in np.argwhere(has_reading).tolist()]
    own_map = map_of_export(about.get("layout") or {}, shape, [*wells, *sorted(unread)])
    date = about.get("acquired_at") or about.get("saved_at")
    return Plate(reads, clean(about["name"]), date, own_map, has_serial_names=True, unread=unread)


def _reads(
    about: dict[str, Any], read: dict[str, Any], readings: Floats, shape: tuple[int, int]
) -> Iterator[Read]:
    """One, or one for each point of a spectrum."""
    own = readings[readings[:, 2] == read["read"]]
    if _software(about) == "SoftMax Pro" and np.isfinite(own[:, 4]).any():
        own = own[np.isfinite(own[:, 4])]  # Old versions put the rates below, without a time.
    if not len(own):
        return
    rows, columns, _, wavelengths, times, values = own.T
    wells = ((rows - 1) * shape[1] + columns - 1).astype(np.intp)
    places = [
        well_place(each["well"]) or (0, 0)
        for each in about.get("non_numeric", [])
        if each["read"] == read["read"] and OVERFLOW.fullmatch(each["text"].strip())
    ]
    overflowed = np.isnan(values) & np.isin(wells, [r * shape[1] + c for r, c in places])
    if _software(about) == "BMG" and read.get("mode") == "fluorescence":
        overflowed |= values == _BMG_CEILING
    label = re.sub(r" \(wavelength \d+ of \d+\)", "", clean(read["label"]))
    if not _is_scan(own):
        stated = read.get("wavelength_nm") or read.get("emission_nm")
        name = label if not stated or f"{stated:g}" in label else f"{label} {stated:g} nm"
        name += " nm" * name.isdigit()
        yield gather_read(name, shape, wells, values, overflowed, times)
        return
    is_only = sum(_is_scan(readings[readings[:, 2] == r["read"]]) for r in about["reads"]) == 1
    for wavelength in dict.fromkeys(wavelengths[np.isfinite(wavelengths)].tolist()):
        at = wavelengths == wavelength
        name = f"{wavelength:g} nm" if is_only else f"{label} {wavelength:g} nm"
        point = gather_read(name, shape, wells[at], values[at], overflowed[at], times[at])
        yield replace(point, wavelength=wavelength)
