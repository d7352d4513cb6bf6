"""What is worth a look on plates that were read without error."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import compress

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.notes import Note, OptionFix, fix, info, quoted, warning
from aliquot.tables.plate_schemas import ROLE, PlateOptions, PlatesView
from aliquot.tables.plates.design import NO_WELL
from aliquot.tables.plates.measuring import Measurement
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.plates.signal import FORMULAS

_NEAR_ZERO = 0.02
"""Of the plate's typical reading."""
_FEWEST_VALUES = 4


def change(label: str, sent: PlateOptions, **fields: object) -> OptionFix:
    return fix(label, plate=sent.model_copy(update=fields).model_dump(exclude_unset=True))


def same_readings(plates: Sequence[FiledPlate]) -> dict[str, list[str]]:
    """By plate, the others that have one of its reads, well for well."""
    holders: dict[bytes, dict[str, None]] = defaultdict(dict)
    for each in plates:
        for read in each.plate.reads:
            if len(np.unique(read.values[-1])) > _FEWEST_VALUES:
                holders[read.values.tobytes()][each.name] = None
    same: dict[str, dict[str, None]] = defaultdict(dict)
    for names in holders.values():
        for name in names if len(names) > 1 else []:
            same[name] |= names
    return {name: [other for other in others if other != name] for name, others in same.items()}


def _places(wells: dict[str, list[str]]) -> str:
    listed = {name: each for name, each in wells.items() if each}
    if len(wells) == 1:
        return listing(next(iter(listed.values())))
    return listing((f"{name} ({listing(each, 4)})" for name, each in listed.items()), 4)


def advise(
    view: PlatesView,
    measured: Sequence[Measurement],
    sent: PlateOptions,
    is_trained: bool,
    set_aside: Collection[str],
) -> Iterator[Note]:
    """`is_trained`: a model has settled the formula, so no other is offered.

    `set_aside` are the sensors that the user has made metadata.
    """
    options = view.options
    for group in sorted({tuple(sorted([p.name, *p.same_as])) for p in view.plates if p.same_as}):
        names = listing(map(quoted, group))
        message = f"These plates have the same readings, so one may be a copy: {names}."
        yield warning("same_plates", message)
    for code, what, wells in (
        ("overflow", "overflowed", {p.name: p.overflowed for p in view.plates}),
        ("unread_wells", "gave no reading", {m.filed.name: m.unread for m in measured}),
    ):
        if n := sum(map(len, wells.values())):
            message = f"{count(n, 'well')} {what}. Such readings count as missing"
            yield warning(code, f"{message}: {_places(wells)}.")
    unused = {m.filed.name: m.design.unused for m in {id(m.design): m for m in measured}.values()}
    if any(unused.values()):
        message = f"Not used, since the map gives them no sensor or no sample: {_places(unused)}."
        yield warning("unused_wells", message)
    yield from _beyond_maps(view, measured)
    if renamed := [m.filed.name for m in measured if m.has_other_names]:
        names = listing(map(quoted, renamed))
        message = f"The reads of {names} have other names, and are matched by their order."
        yield warning("reads_by_order", message)
    if FORMULAS[options.signal].divides:
        yield from _near_zero(measured, sent, options.reference == "blank", is_trained, set_aside)
    elif options.signal == "raw" and not is_trained:
        yield from _unused_reference(measured, sent, bool(options.series))
    if options.combine == "none" and any((m.design.wells == NO_WELL).any() for m in measured):
        message = "Some sensors have fewer wells than others, so rows have missing values."
        combine = change("Combine the replicates", sent, combine="median")
        yield warning("uneven_replicates", message, combine)
    if options.series and sent.series is None:
        message = f"Taken as one plate, read again: {listing(map(quoted, options.series[0]))}"
        message += ", and likewise the others." if len(options.series) > 1 else "."
        yield info("series", message, change("Keep the plates apart", sent, series=[]))


def _beyond_maps(view: PlatesView, measured: Sequence[Measurement]) -> Iterator[Note]:
    """A map of 96 wells also fits the corner of a plate of 384, but is seldom meant to."""
    for plate, each in zip(view.plates, measured, strict=True):
        if plate.map is None:
            continue
        rows, columns = view.maps[plate.map].rows, view.maps[plate.map].columns
        is_read = np.isfinite(each.filed.plate.reads[0].values[0])
        if n := int(is_read.sum() - is_read[:rows, :columns].sum()):
            yield warning(
                "smaller_map",
                f"The plate map is for {rows} x {columns} wells, but the plate "
                f"{quoted(plate.name)} has {plate.rows} x {plate.columns}. Only its top left is "
                f"used, which leaves out {count(n, 'well')} with readings.",
            )
            return


def _unused_reference(
    measured: Sequence[Measurement], sent: PlateOptions, is_series: bool
) -> Iterator[Note]:
    """Only the chemist knows whether to subtract or to divide."""
    if any((m.design.blanks != NO_WELL).any() for m in measured):
        level, cause = warning, "The map's blank wells are not used"
    elif any("blank" in m.design.labels.get(ROLE, []) for m in measured):
        level, cause = info, "The map's blank wells are rows like the samples"
    elif is_series:
        yield info(
            "time_zero_unused",
            "The signal is the raw reading, not its change since the first one.",
            change("Subtract the first reading", sent, signal="difference"),
            change("Divide by it", sent, signal="ratio"),
        )
        return
    else:
        return
    yield level(
        "blanks_unused",
        f"{cause}, since the signal is the raw reading.",
        change("Subtract the blank", sent, signal="difference"),
        change("Divide by the blank", sent, signal="ratio"),
    )


def _near_zero(
    measured: Sequence[Measurement],
    sent: PlateOptions,
    is_blank: bool,
    is_trained: bool,
    set_aside: Collection[str],
) -> Iterator[Note]:
    plates: Counter[str] = Counter()
    for each in measured:
        is_small = np.zeros(len(each.design.sensors), dtype=bool)
        for signals in each.signals:
            readings = np.abs(signals.sample[np.isfinite(signals.sample)])
            limit = _NEAR_ZERO * np.median(readings) if readings.size else 0
            divisors = signals.reference - signals.reference_background
            is_small |= (divisors <= limit).any(axis=(0, 2))
        plates.update(n for n in compress(each.design.sensors, is_small) if n not in set_aside)
    if plates:
        which = listing(
            f"{quoted(name) + ' ' if name else ''}on {n} of {count(len(measured), 'plate')}"
            for name, n in plates.most_common()
        )
        message = (
            f"The {'blank' if is_blank else 'first reading'} is near zero or below, so "
            f"dividing by it gives mostly noise: {which}."
        )
        fixes = [] if is_trained else [change("Take the difference", sent, signal="difference")]
        message += " Leave such a sensor out, or take the difference." if fixes else ""
        yield warning("blank_near_zero", message, *fixes)
