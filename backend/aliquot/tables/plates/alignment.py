"""Making plates comparable: the same reads, at the same times."""

import re
from collections.abc import Sequence

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.formats.plate import Read
from aliquot.tables.notes import Note, quoted, warning
from aliquot.tables.plate_schemas import ReadInfo
from aliquot.tables.plates.kinetics import at_times, on_schedule
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.plates.readings import Floats

_WAVELENGTH = re.compile(r"(?<![\d.])[2-9]\d\d(?!\d)")


def describe_reads(plates: Sequence[FiledPlate]) -> tuple[list[ReadInfo], list[Note]]:
    """Those of the first plate, over the times that all plates share."""
    described, notes = [], []
    for read in plates[0].plate.reads:
        times = read.times
        if times is not None:
            others = [
                (p.name, r.times) for p in plates for r in p.plate.reads if r.name == read.name
            ]
            reach = {
                name: np.isfinite(at_times(np.zeros(len(own)), own, times))
                for name, own in others
                if own is not None
            }
            shared = np.logical_and.reduce(list(reach.values()))
            if 2 <= shared.sum() < len(times):
                times = times[shared]
                short = listing(quoted(name) for name, covers in reach.items() if not covers.all())
                message = (
                    f"Only the times from {times[0]:g} to {times[-1]:g} {read.time_unit} are used, "
                    f"since {short} ran no longer."
                )
                notes.append(warning("shared_times", message))
        listed = None if times is None else times.tolist()
        described.append(ReadInfo.like(read, times=listed))
    return described, notes[:1]


def match_reads(filed: FiledPlate, wanted: Sequence[ReadInfo]) -> list[Read | None]:
    """By name, or else by order where the names do not state other wavelengths."""
    own = {read.name: read for read in filed.plate.reads}
    found = [own.get(each.name) for each in wanted]
    if len(own) == len(wanted):
        spare = own.keys() - {each.name for each in wanted}
        for position, (read, each) in enumerate(zip(own.values(), wanted, strict=True)):
            stated, expected = _WAVELENGTH.findall(read.name), _WAVELENGTH.findall(each.name)
            agrees = stated == expected or not (stated and expected)
            if not found[position] and read.name in spare and agrees:
                found[position] = read
    return found


def readings_of(filed: FiledPlate, read: Read | None, wanted: ReadInfo) -> Floats:
    """Shape (wells, times)."""
    if read is None:
        raise InputError(
            f"The plate {quoted(filed.name)} has no read {quoted(wanted.name)}. "
            f"Its reads are {listing(each.name for each in filed.plate.reads)}.",
            "file",
        )
    values = read.values.reshape(len(read.values), -1).T
    if read.times is None and wanted.times is None:
        return values
    if read.times is None or wanted.times is None or read.time_unit != wanted.time_unit:
        own, needed = (
            "once" if each.times is None else f"{len(each.times)} times (in {each.time_unit})"
            for each in (read, wanted)
        )
        message = f"The plate {quoted(filed.name)} was read {own}, but should be read {needed}."
        raise InputError(message, "file")
    return on_schedule(values, read.times, np.array(wanted.times))
