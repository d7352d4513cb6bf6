"""From a signal at many times to features."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from aliquot.errors import InputError, listing
from aliquot.tables.plate_schemas import PlateOptions, ReadInfo
from aliquot.tables.plates.naming import STEPS
from aliquot.tables.plates.readings import Floats

_SUFFIXES = {
    "end": "end",
    "initial_slope": "initial slope",
    "max_slope": "max slope",
    "area": "area",
}


def at_times(values: Floats, times: Floats, wanted: Floats) -> Floats:
    """Linearly interpolated along the last axis; missing beyond half an interval from the ends."""
    after = np.searchsorted(times, wanted).clip(1, len(times) - 1)
    share = (wanted - times[after - 1]) / (times[after] - times[after - 1])
    left, right = values[..., after - 1], values[..., after]
    between = np.where(share <= 0, left, np.where(share >= 1, right, left + share * (right - left)))
    return np.where((share < -0.5) | (share > 1.5), np.nan, between)


def on_schedule(values: Floats, times: Floats, schedule: Floats) -> Floats:
    """Runs of one protocol differ by fractions of a cycle, and then keep their readings."""
    n = len(schedule)
    if len(times) >= n and (np.abs(times[:n] - schedule) <= 0.1 * np.diff(times).min()).all():
        return values[..., :n]
    return at_times(values, times, schedule)


def chosen_times(read: ReadInfo, options: PlateOptions) -> list[float]:
    """Against time zero, the first says nothing."""
    times = read.times or []
    if options.kinetics.times is None:
        return times[options.reference == "time_zero" and options.signal != "raw" :]
    wanted = sorted(set(options.kinetics.times))
    reachable = np.isfinite(at_times(np.zeros(len(times)), np.array(times), np.array(wanted)))
    if not reachable.all():
        outside = listing(f"{time:g}" for time, ok in zip(wanted, reachable, strict=True) if not ok)
        raise InputError(
            f"The wells were read from {times[0]:g} to {times[-1]:g} {read.time_unit}, "
            f"so there is no reading at {outside}.",
            "options.plate.kinetics.times",
        )
    return wanted


def suffixes(read: ReadInfo, options: PlateOptions) -> list[str]:
    """What tells the features of one read apart."""
    if read.times is None:
        return [""]
    if options.kinetics.take != "times":
        return [_SUFFIXES[options.kinetics.take]]
    times = chosen_times(read, options)
    if read.time_unit == STEPS and len(read.times) == 2:
        names = {0.0: "before", 1.0: "after"}
        return [""] if times == [1] else [names.get(time, f"{time:g}") for time in times]
    if read.time_unit in (STEPS, "cycles"):
        return [f"t{time:.10g}" for time in times]
    return [f"{time:.10g} {read.time_unit}" for time in times]


def take(values: Floats, read: ReadInfo, options: PlateOptions) -> Floats:
    """The last axis turns from the read's times into its features."""
    if read.times is None:
        return values
    times, kinetics = np.array(read.times), options.kinetics
    if kinetics.take == "times":
        return at_times(values, times, np.array(chosen_times(read, options)))
    if kinetics.take == "end":
        return values[..., -1:]
    if kinetics.take == "area":
        return np.asarray(np.trapezoid(values, times))[..., None]
    window = min(kinetics.window, len(times))
    used = slice(window if kinetics.take == "initial_slope" else None)
    spans = sliding_window_view(times[used], window)
    centred = spans - spans.mean(axis=1, keepdims=True)
    weights = centred / (centred**2).sum(axis=1, keepdims=True)
    slopes = np.einsum(
        "...nw,nw->...n", sliding_window_view(values[..., used], window, -1), weights
    )
    # The steepest, rising or falling: a quenched sensor responds too.
    steepest = np.nan_to_num(np.abs(slopes), nan=-1).argmax(axis=-1, keepdims=True)
    return np.take_along_axis(slopes, steepest, axis=-1)
