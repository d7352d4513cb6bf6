"""The rows of all plates as one frame: the sample, its labels, the plate and date, the features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.tables.cells.notation import EMPTY, NUMBER, TEXT, parse_number
from aliquot.tables.layouts.axis import MIN_POINTS, Band
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.limits import check_shape
from aliquot.tables.plate_schemas import ROLE, PlateMap, PlateOptions, ReadInfo, well_name
from aliquot.tables.plates import kinetics
from aliquot.tables.plates.design import NO_WELL
from aliquot.tables.plates.measuring import Measurement
from aliquot.tables.plates.naming import name_parts
from aliquot.tables.table import Axis, Role

SAMPLE_NAME, WELL, PLATE, DATE = "sample_name", "Well", "Plate", "Date"


@dataclass(frozen=True)
class Laid:
    frame: Frame
    sensors: dict[str, str]
    """By feature."""
    first_features: dict[str, str]
    """By sensor."""
    are_plates_samples: bool


def _samples(each: Measurement, is_local: bool) -> list[str]:
    """`is_local`: the map's names hold for this plate only, so its own goes before them."""
    design, plate = each.design, each.filed.name
    return [
        f"{plate} {design.tellers[row]}".strip() if not (name := design.samples[row])
        else f"{plate} {name}" if is_local
        else name
        for row in each.rows.tolist()
    ]  # fmt: skip


def _described(
    each: Measurement,
    plate_map: PlateMap | None,
    options: PlateOptions,
    is_alone: bool,
    is_borrowed: bool,
) -> dict[str, list[str]]:
    design, filed, rows = each.design, each.filed, each.rows.tolist()
    is_serial = plate_map is filed.plate.map and filed.plate.has_serial_names
    is_local = not is_alone and (plate_map is None or is_serial or is_borrowed)
    columns = {SAMPLE_NAME: _samples(each, is_local)}
    if design.sensors == [""]:
        columns[WELL] = [
            " ".join(well_name(*divmod(w, filed.plate.shape[1])) for w in wells if w != NO_WELL)
            for wells in design.wells[rows, 0].tolist()
        ]
    shared = dict(zip(options.name_labels or [], name_parts(filed.name), strict=False))
    shared.pop("", None)
    if folder := filed.files[0].rpartition("/")[0]:
        shared["Folder"] = folder
    own = {
        name: [text[row] for row in rows]
        for name, text in design.labels.items()
        if not is_borrowed or name == ROLE
    }
    shared |= filed.plate.labels
    labels = [*own.items(), *((name, [text] * len(rows)) for name, text in shared.items())]
    if design.sensors != [""] and max(design.replicates, default=1) > 1:
        labels.append(("Replicate", [str(design.replicates[row]) for row in rows]))
    fixed = {PLATE: filed.name, DATE: (filed.plate.date or "")[:10]}
    names = unique_names((name for name, _ in labels), [SAMPLE_NAME, WELL, *fixed])
    columns |= {name: text for name, (_, text) in zip(names, labels, strict=True)}
    return columns | {name: [text] * len(rows) for name, text in fixed.items()}


def _annotations(
    measured: Sequence[Measurement],
    maps: Sequence[PlateMap | None],
    options: PlateOptions,
    borrowed: Sequence[PlateMap | None],
) -> dict[str, list[str]]:
    is_alone = len(measured) == 1
    parts = [
        _described(m, own, options, is_alone, any(own is each for each in borrowed))
        for m, own in zip(measured, maps, strict=True)
        if len(m.rows)
    ]
    columns = {
        name: [cell for part in parts for cell in part.get(name) or [""] * len(part[SAMPLE_NAME])]
        for name in dict.fromkeys(name for part in parts for name in part)
    }
    if columns[SAMPLE_NAME] == columns.get(WELL):
        del columns[SAMPLE_NAME]
    if is_alone and not any(maps):  # The wells say all.
        del columns[PLATE], columns[DATE]
    if len(set(columns.get("Folder", []))) == 1:
        del columns["Folder"]
    return {name: text for name, text in columns.items() if any(text)}


def _axis(reads: Sequence[ReadInfo], options: PlateOptions) -> Axis | None:
    """Of the features of one sensor."""
    wavelengths = [read.wavelength for read in reads if read.wavelength and read.times is None]
    if len(set(wavelengths)) == len(reads) >= MIN_POINTS:
        return Axis(np.array(wavelengths), "Wavelength", "nm")
    if len(reads) == 1 and options.kinetics.take == "times":
        times = kinetics.chosen_times(reads[0], options) if reads[0].times else []
        if len(times) >= MIN_POINTS:
            return Axis(np.array(times), "Time", reads[0].time_unit)
    return None


def lay_out(
    measured: Sequence[Measurement],
    maps: Sequence[PlateMap | None],
    reads: Sequence[ReadInfo],
    options: PlateOptions,
    borrowed: Sequence[PlateMap | None],
) -> Laid:
    chosen = [reads[position] for position in options.reads or []]
    sensors = list(
        dict.fromkeys(name for m in measured if len(m.rows) for name in m.design.sensors)
    )
    channels = [
        (read.name if len(chosen) > 1 or not (suffix or any(sensors)) else "", suffix)
        for read in chosen
        for suffix in kinetics.suffixes(read, options)
    ]
    annotations = _annotations(measured, maps, options, borrowed)
    n_rows, n_before = sum(len(each.rows) for each in measured), len(annotations)
    check_shape(n_rows, n_before + len(sensors) * len(channels))
    owners = [sensor for sensor in sensors for _ in channels]
    features = unique_names(
        ("_".join(filter(None, (s, *c))) for s in sensors for c in channels), annotations
    )
    values = np.full((n_rows, len(sensors), len(channels)), np.nan)
    start, place = 0, {name: position for position, name in enumerate(sensors)}
    for each in measured:
        if n := len(each.rows):
            columns = [place[name] for name in each.design.sensors]
            values[start : start + n, columns] = each.features[each.rows]
            start += n
    numbers = np.hstack([np.full((n_rows, n_before), np.nan), values.reshape(n_rows, -1)])
    texts = list(annotations.values())
    for column, text in enumerate(texts[1:], 1):
        parsed = {cell: parse_number(cell) for cell in set(text)}
        numbers[:, column] = [np.nan if parsed[cell] is None else parsed[cell] for cell in text]
    kinds = np.where(np.isnan(numbers), np.uint8(EMPTY), np.uint8(NUMBER))
    for column, text in enumerate(texts):
        kinds[np.isnan(numbers[:, column]) & np.array(list(map(bool, text))), column] = TEXT

    def text_of(column: int) -> list[str]:
        if column < n_before:
            return list(texts[column])
        return ["" if np.isnan(x) else f"{x:.15g}" for x in numbers[:, column]]

    declared: dict[str, Role] = dict.fromkeys(annotations, "metadata")
    declared |= dict.fromkeys(features, "feature")
    declared[next(iter(annotations))] = "sample"
    axis = _axis(chosen, options) if len(sensors) == 1 else None
    band = Band(list(range(n_before, numbers.shape[1])), axis) if axis else None
    frame = Frame(
        [*annotations, *features],
        numbers,
        kinds,
        lambda wanted: list(map(text_of, wanted)),
        declared=declared,
        band=band,
    )
    return Laid(
        frame,
        {name: sensor for name, sensor in zip(features, owners, strict=True) if sensor},
        dict(zip(sensors, features[:: len(channels)], strict=True)),
        are_plates_samples=texts[0] == annotations.get(PLATE),
    )
