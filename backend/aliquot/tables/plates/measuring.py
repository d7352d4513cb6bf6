"""One plate through its map and the formula."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError, listing
from aliquot.tables.formats.plate import Read
from aliquot.tables.notes import quoted
from aliquot.tables.plate_schemas import PlateOptions, ReadInfo, well_name
from aliquot.tables.plates import kinetics
from aliquot.tables.plates.alignment import match_reads, readings_of
from aliquot.tables.plates.design import NO_WELL, Design
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.plates.photos.differences import colour_signal
from aliquot.tables.plates.readings import Floats
from aliquot.tables.plates.signal import Signals, compute


@dataclass(frozen=True, eq=False)
class Measurement:
    filed: FiledPlate
    design: Design
    reads: list[Read | None]
    """The plate's own, for each read of the table, chosen or not."""
    signals: list[Signals]
    """For each chosen read."""
    features: Floats
    """Shape (the design's rows, sensors, features of a sensor)."""
    rows: NDArray[np.intp]
    """Those of the design's rows in which a well was read, and not left out."""
    overflowed: list[str]
    unread: list[str]
    has_other_names: bool


def check_formula(filed: FiledPlate, design: Design, options: PlateOptions) -> None:
    plate = f"the plate {quoted(filed.name)}"
    if options.background and (design.backgrounds == NO_WELL).all(axis=1).any():
        message = f"The map of {plate} has no well of the background, {quoted(options.background)}."
        raise InputError(message, "options.plate.background")
    if options.signal == "raw" or options.reference != "blank":
        return
    if lacking := list(compress(design.sensors, design.blanks[:, 0] == NO_WELL)):
        is_some = len(lacking) < len(design.sensors)
        which = f" for {listing(map(quoted, lacking))}" if is_some else ""
        message = f"The signal needs blanks, but {plate} has none{which}. Mark them in its map."
        raise InputError(message, "options.plate.signal")


def measure(
    filed: FiledPlate,
    design: Design,
    wanted: Sequence[ReadInfo],
    options: PlateOptions,
    left_out: Collection[str],
) -> Measurement:
    names = [well_name(*place) for place in np.ndindex(filed.plate.shape)]
    is_kept = np.array([name not in left_out for name in names])
    has_reading, overflowed = np.zeros(len(names), bool), np.zeros(len(names), bool)
    reads, signals, features, has_other_names = match_reads(filed, wanted), [], [], False
    places = {info.name: position for position, info in enumerate(wanted)}

    def kept_readings(name: str) -> Floats:
        readings = readings_of(filed, reads[places[name]], wanted[places[name]])
        return np.where(is_kept[:, None], readings, np.nan)

    for position in options.reads or []:
        read, info = reads[position], wanted[position]
        readings = readings_of(filed, read, info)
        assert read is not None
        has_reading |= np.isfinite(readings).any(axis=1)
        if read.overflowed is not None:
            overflowed |= read.overflowed.any(axis=0).ravel()
        has_other_names |= read.name != info.name
        kept = np.where(is_kept[:, None], readings, np.nan)
        special = colour_signal(info.name, places, kept_readings, design, options)
        signals.append(special or compute(kept, design, options))
        features.append(kinetics.take(signals[-1].values, info, options))
    unread = np.array([name in filed.plate.unread for name in names]) & ~has_reading & ~overflowed
    is_present = np.append((has_reading | overflowed | unread) & is_kept, False)
    return Measurement(
        filed,
        design,
        reads,
        signals,
        np.concatenate(features, axis=2),
        np.flatnonzero(is_present[design.wells].any(axis=(1, 2))),
        [names[well] for well in np.flatnonzero(overflowed)],
        [names[well] for well in np.flatnonzero(unread)],
        has_other_names,
    )
