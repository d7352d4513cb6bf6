"""Plates, their maps and a formula in; a frame, and what is told of the plates, out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.formats.plate import Read
from aliquot.tables.layouts.frame import Frame
from aliquot.tables.notes import Note, error, quoted, warning
from aliquot.tables.plate_schemas import (
    PlateMap,
    PlateOptions,
    PlatesView,
    PlateView,
    ReadInfo,
    ShownRead,
    well_name,
    well_place,
)
from aliquot.tables.plates import doubts, naming, wording
from aliquot.tables.plates.alignment import describe_reads
from aliquot.tables.plates.columns import DATE, Laid, lay_out
from aliquot.tables.plates.dates import settle_dates
from aliquot.tables.plates.design import NO_WELL, Design, design_of, sensors_of, well_by_well
from aliquot.tables.plates.finding import PlateFiles
from aliquot.tables.plates.inheritance import inherit
from aliquot.tables.plates.measuring import Measurement, check_formula, measure
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.table import Role

_MOST_SHOWN = 150_000
"""Readings in a view, unless one read of each plate is more."""
_MOST_TIMES = 31


@dataclass(frozen=True)
class Gathered:
    frame: Frame
    """Its `declared` has the role of every column."""
    sensors: dict[str, str]
    view: PlatesView
    notes: list[Note]
    are_plates_samples: bool


def gather(
    files: PlateFiles, sent: PlateOptions, trained: PlatesView | None, roles: Mapping[str, Role]
) -> Gathered:
    """`trained` are the plates that a model was made from. `roles` are by column or by sensor.

    Where the formula cannot be applied, that is an error note beside the raw readings, so that
    the plates can still be seen and their map mended.
    """
    asked, notes = inherit(sent, files, trained) if trained else (sent, [])
    series = naming.propose_series(files.plates) if asked.series is None else asked.series
    dated, day_first, assumed = settle_dates(
        files.plates, sent, trained.options.day_first if trained else None
    )
    plates = naming.join_series(dated, series)
    reads, notes = (trained.reads, notes) if trained else describe_reads(plates)
    asked = asked.model_copy(update={"series": series, "day_first": day_first})
    options, stale = _settled(asked, files, plates, reads)
    maps = [_map_for(each, options) for each in plates]
    if options.reference is None:
        has_blanks = any("blank" in m.variables.get("role", {}).values() for m in maps if m)
        is_timed = all(reads[position].times for position in options.reads or [])
        options.reference = "time_zero" if is_timed and not has_blanks else "blank"
    applied = options
    try:
        measured = _measure_all(plates, maps, reads, options)
    except InputError as refusal:
        if not (refusal.problems[0].field or "").startswith("options.plate"):
            raise
        notes.append(error("plate_formula", str(refusal)))
        applied = PlateOptions(
            reads=options.reads, reference="blank", name_labels=options.name_labels
        )
        measured = _measure_all(plates, [None] * len(plates), reads, applied)
    if options.places_only is None:
        options.places_only = bool(trained and options.map and not (sent.map or files.map))
    borrowed = maps if sent.places_only else [options.map] * options.places_only
    used = maps if applied is options else [None] * len(maps)
    laid = lay_out(measured, used, reads, applied, borrowed)
    view = _view(measured, maps, list(reads), options, applied, laid, files.origins)
    if applied is options:
        in_use = {s for n, s in laid.sensors.items() if roles.get(n, roles.get(s)) != "metadata"}
        set_aside = set(laid.sensors.values()) - in_use
        notes += doubts.advise(view, measured, sent, trained is not None, set_aside)
    if DATE in laid.frame.names:
        notes += assumed
    return Gathered(
        laid.frame, laid.sensors, view, [*files.notes, *stale, *notes], laid.are_plates_samples
    )


def _settled(
    sent: PlateOptions, files: PlateFiles, plates: Sequence[FiledPlate], reads: Sequence[ReadInfo]
) -> tuple[PlateOptions, list[Note]]:
    aids = {read.name for read in plates[0].plate.reads if read.is_aid}
    usual = [position for position, read in enumerate(reads) if read.name not in aids]
    chosen = list(dict.fromkeys(sent.reads or usual))
    if max(chosen) >= len(reads):
        raise InputError(
            f"The plates have {count(len(reads), 'read')} ({listing(r.name for r in reads)}), "
            f"counted from 0, so there is no read {max(chosen)}.",
            "options.plate.reads",
        )
    shapes = {each.name: each.plate.shape for each in plates}
    left_out = {
        (each.plate, each.well): each
        for each in sent.left_out
        if np.less(well_place(each.well) or 0, shapes.get(each.plate, 0)).all()
    }
    unknown = [
        f"{w.well} of {quoted(w.plate)}" for w in sent.left_out if (w.plate, w.well) not in left_out
    ]
    unknown += [quoted(name) for each in sent.maps for name in each.plates if name not in shapes]
    message = f"Named for a map or to be left out, but not among the plates: {listing(unknown)}."
    labels = naming.propose_labels(list(shapes)) if sent.name_labels is None else sent.name_labels
    settled = {
        "map": sent.map or files.map,
        "reads": chosen,
        "left_out": list(left_out.values()),
        "name_labels": labels,
    }
    return sent.model_copy(update=settled), [warning("unknown_plates", message)] * bool(unknown)


def _map_for(filed: FiledPlate, options: PlateOptions) -> PlateMap | None:
    chosen = [each.map for each in options.maps if filed.name in each.plates]
    plate_map = chosen[-1] if chosen else options.map or filed.plate.map
    return plate_map if plate_map and any(plate_map.variables.values()) else None


def _check_fit(filed: FiledPlate, plate_map: PlateMap) -> None:
    """A list of wells does not say how large its plate is, so a smaller map is in order."""
    rows, columns = filed.plate.shape
    places = (
        well_place(well) or (0, 0) for cells in plate_map.variables.values() for well in cells
    )
    if any(row >= rows or column >= columns for row, column in places):
        raise InputError(
            f"The plate map is for {plate_map.rows} x {plate_map.columns} wells, but the plate "
            f"{quoted(filed.name)} has {rows} x {columns}.",
            "options.plate.map",
        )


def _measure_all(
    plates: Sequence[FiledPlate],
    maps: Sequence[PlateMap | None],
    reads: Sequence[ReadInfo],
    options: PlateOptions,
) -> list[Measurement]:
    is_raw = options.signal == "raw"
    is_timed = all(reads[n].times for n in options.reads or [])
    if not is_raw and options.reference == "time_zero" and not is_timed:
        message = "The wells were read only once, so they have no time zero."
        raise InputError(message, "options.plate.reference")
    designs: dict[tuple[int, tuple[int, int]], Design] = {}
    left_out: dict[str, set[str]] = {}
    for each in options.left_out:
        left_out.setdefault(each.plate, set()).add(each.well)
    measured = []
    for filed, plate_map in zip(plates, maps, strict=True):
        shape = filed.plate.shape
        if (key := (id(plate_map), shape)) not in designs:
            if plate_map:
                _check_fit(filed, plate_map)
            keeps_blanks = is_raw or options.reference == "time_zero"
            layout, is_combined = plate_map or well_by_well(shape), options.combine != "none"
            designs[key] = design_of(layout, shape, options.background, is_combined, keeps_blanks)
            check_formula(filed, designs[key], options)
        measured.append(measure(filed, designs[key], reads, options, left_out.get(filed.name, ())))
    if not any(len(each.rows) for each in measured):
        if any(maps) or left_out:
            raise InputError(
                "No sample is left: the map marks none among the wells that were read and kept.",
                "options.plate.map",
            )
        raise InputError("Every well of the plate is empty.", "file")
    if len({each.design.sensors == [""] for each in measured if len(each.rows)}) > 1:
        bare = listing(quoted(each.filed.name) for each in measured if each.design.sensors == [""])
        raise InputError(
            f"Other plates have sensors, but no map gives any to {bare}.", "options.plate.map"
        )
    return measured


def _shown_times(position: int, read: Read, room: int) -> list[ShownRead]:
    """Evenly spread, and always the last."""
    n_times = len(read.values)
    steps = np.linspace(n_times - 1, 0, min(n_times, room, _MOST_TIMES)).round().astype(int)
    return [
        ShownRead(
            read=position,
            time=None if read.times is None else float(read.times[step]),
            values=[x if x == x else None for x in read.values[step].ravel().tolist()],
        )
        for step in steps[::-1]
    ]


def _view(
    measured: Sequence[Measurement],
    maps: Sequence[PlateMap | None],
    reads: list[ReadInfo],
    options: PlateOptions,
    applied: PlateOptions,
    laid: Laid,
    origins: Sequence[str],
) -> PlatesView:
    distinct: list[PlateMap] = []
    for own in {id(each): each for each in maps if each}.values():
        distinct += [own] * (own not in distinct)
    chosen = options.reads or []
    room = max(1, _MOST_SHOWN // sum(int(np.prod(each.filed.plate.shape)) for each in measured))
    shown = range(len(reads)) if len(reads) <= room else chosen[:: -(-len(chosen) // room)]
    same = doubts.same_readings([each.filed for each in measured])
    views, start = [], 0
    for each, plate_map in zip(measured, maps, strict=True):
        rows, columns = each.filed.plate.shape
        wells = each.design.wells[each.rows]
        used = np.nonzero(wells != NO_WELL)
        views.append(
            PlateView(
                name=each.filed.name,
                files=each.filed.files,
                rows=rows,
                columns=columns,
                date=each.filed.plate.date,
                map=distinct.index(plate_map) if plate_map else None,
                readings=[
                    reading
                    for n in shown
                    if (read := each.reads[n])
                    for reading in _shown_times(n, read, room // len(shown))
                ],
                overflowed=each.overflowed,
                same_as=same.get(each.filed.name, []),
                table_rows={
                    well_name(*divmod(well, columns)): start + row
                    for row, well in zip(used[0].tolist(), wells[used].tolist(), strict=True)
                },
            )
        )
        start += len(each.rows)
    used_reads = [reads[position] for position in chosen]
    n_sensors = len(set(laid.sensors.values()))
    formula = wording.formula(applied, used_reads, bool(n_sensors))
    first = next(each for each in measured if len(each.rows))
    firsts = [laid.first_features[name] for name in first.design.sensors]
    return PlatesView(
        plates=views,
        reads=reads,
        maps=distinct,
        sensors=list(dict.fromkeys(name for each in distinct for name in sensors_of(each))),
        options=options,
        name_parts=naming.name_parts(views[0].name),
        formula=formula,
        worked=wording.worked_well(first, used_reads[0], applied, firsts),
        method=wording.method(views, origins, used_reads, n_sensors, applied, formula),
    )
