"""The formula in words, with one well worked through, and the sentences for a methods paragraph."""

from collections.abc import Sequence

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.formats.colour import DELTA_E
from aliquot.tables.plate_schemas import PlateOptions, PlateView, ReadInfo, WorkedWell, well_name
from aliquot.tables.plates.design import NO_WELL
from aliquot.tables.plates.kinetics import chosen_times
from aliquot.tables.plates.measuring import Measurement
from aliquot.tables.plates.naming import STEPS
from aliquot.tables.plates.signal import FORMULAS


def _times(times: Sequence[float], unit: str) -> str:
    written = [f"{time:g}" for time in times]
    if len(times) > 6:
        return f"{len(times)} times from {written[0]} to {written[-1]} {unit}"
    if unit in (STEPS, "cycles"):
        return f"{unit if len(times) > 1 else unit.removesuffix('s')} {listing(written)}"
    return f"{listing(written)} {unit}"


def _taken(read: ReadInfo, options: PlateOptions) -> str:
    kinetics, unit = options.kinetics, read.time_unit
    window = min(kinetics.window, len(read.times or []))
    if kinetics.take == "times":
        return f"its value at {_times(chosen_times(read, options), unit)}"
    return {
        "end": "its last value",
        "initial_slope": f"its least-squares slope over the first {window} readings (per {unit})",
        "max_slope": f"its steepest least-squares slope over {window} readings (per {unit})",
        "area": f"the area under it by the trapezoidal rule (time in {unit})",
    }[kinetics.take]


def formula(options: PlateOptions, reads: Sequence[ReadInfo], has_sensors: bool) -> str:
    """`reads` are the chosen ones."""
    is_raw, is_combined = options.signal == "raw", options.combine != "none"
    centre = options.combine if is_combined else "median"
    sample = (
        f"the {centre} of a sample's replicate wells" if is_combined else "the reading of a well"
    )
    terms = f"I is {sample}"
    if not is_raw and options.reference == "time_zero":
        terms += " and I0 is the same at the first reading"
    elif not is_raw:
        owner = "the same sensor's blank wells" if has_sensors else "the blank wells"
        terms += f" and I0 is the {centre} of {owner} on the same plate"
    sentences = [
        f"Signal = {FORMULAS[options.signal].written.format(i='I', i0='I0')}, where {terms}."
    ]
    if options.background:
        both = ", for samples and blanks alike" * (not is_raw and options.reference == "blank")
        sentences.append(
            f'The {centre} of the "{options.background}" wells is subtracted first{both}.'
        )
    if not is_raw and any(read.name == DELTA_E for read in reads):
        sentences.append(f"{DELTA_E} is the distance between I and I0 in CIELAB.")
    timed = next((read for read in reads if read.times), None)
    is_plain_pair = timed and len(timed.times or []) == 2 and options.kinetics.take == "times"
    if timed and not (is_plain_pair and len(chosen_times(timed, options)) == 1):
        sentences.append(f"From the signal over time comes {_taken(timed, options)}.")
    return " ".join(sentences)


def worked_well(
    each: Measurement, read: ReadInfo, options: PlateOptions, features: Sequence[str]
) -> WorkedWell | None:
    """The first value of the first chosen read. `features` has its name for each sensor."""
    signals = each.signals[0]
    finite = np.argwhere(np.isfinite(signals.values[..., -1]) & np.isfinite(each.features[..., 0]))
    if not len(finite) or read.name == DELTA_E:
        return None
    row, sensor = finite[0].tolist()
    step = len(read.times or [0]) - 1
    if read.times and options.kinetics.take == "times":
        step = int(np.abs(np.subtract(read.times, chosen_times(read, options)[0])).argmin())

    def number(term: np.ndarray) -> str:
        value = np.broadcast_to(term, signals.values.shape)[row, sensor, step]
        return f"{value:.6g}" if not value < 0 else f"({value:.6g})"

    def net(term: np.ndarray, behind: np.ndarray) -> str:
        return f"({number(term)} \u2212 {number(behind)})" if options.background else number(term)

    text = FORMULAS[options.signal].written.format(
        i=net(signals.sample, signals.background),
        i0=net(signals.reference, signals.reference_background),
    )
    signal, value = signals.values[row, sensor, step], each.features[row, sensor, 0]
    if options.background or options.signal != "raw":
        text += f" = {signal:.5g}"
    if read.times:
        text += f" at {_times([read.times[step]], read.time_unit)}"
        text += f"; the whole curve gives {value:.5g}" * bool(signal != value)
    wells = each.design.wells[row, sensor]
    return WorkedWell(
        plate=each.filed.name,
        wells=[
            well_name(*divmod(w, each.filed.plate.shape[1]))
            for w in wells[wells != NO_WELL].tolist()
        ],
        feature=features[sensor],
        text=text,
        value=value,
    )


def left_out_wells(options: PlateOptions) -> list[str]:
    """One phrase for each reason."""
    by_reason: dict[str, dict[str, list[str]]] = {}
    for each in options.left_out:
        by_reason.setdefault(each.reason.strip(), {}).setdefault(each.plate, []).append(each.well)
    return [
        ", ".join(f"{', '.join(wells)} of {plate}" for plate, wells in plates.items())
        + f" ({reason or 'no reason given'})"
        for reason, plates in by_reason.items()
    ]


def _were(n: int, noun: str) -> str:
    return f"{count(n, noun)} {'was' if n == 1 else 'were'}"


def method(
    plates: Sequence[PlateView],
    origins: Sequence[str],
    reads: Sequence[ReadInfo],
    n_sensors: int,
    options: PlateOptions,
    formula_text: str,
) -> str:
    sizes = " or ".join(dict.fromkeys(f"{plate.rows * plate.columns:,}" for plate in plates))
    source = f" from {' and '.join(origins)}" if origins else ""
    sentences = [
        f"{count(len(plates), 'plate')} of {sizes} wells {'was' if len(plates) == 1 else 'were'} "
        f"read{source}, using {listing((read.name for read in reads), 6)}."
    ]
    if n_sensors:
        sentences.append(f"A plate map assigned the wells to {count(n_sensors, 'sensor')}.")
    sentences.append(formula_text)
    if options.combine == "none" and any(
        len(set(p.table_rows.values())) > 1 and p.map is not None for p in plates
    ):
        sentences.append("Replicate wells were kept as separate rows of their sample.")
    if n := sum(len(plate.overflowed) for plate in plates):
        sentences.append(f"{_were(n, 'overflowed well')} treated as missing.")
    if options.left_out:
        reasons = "; ".join(left_out_wells(options))
        sentences.append(f"{_were(len(options.left_out), 'well')} left out: {reasons}.")
    return " ".join(sentences)
