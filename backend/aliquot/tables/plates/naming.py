"""What names say: which plates are one plate read again, and labels."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from aliquot.errors import InputError, NoSuchPlates, listing
from aliquot.tables.formats.plate import Plate, Read
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.notes import quoted

_SECONDS = {"s": 1, "sec": 1, "min": 60, "h": 3600, "hr": 3600}
_TIME = re.compile(
    r"(?<![^\W_])(?:t ?=? ?)?(\d+(?:\.\d+)?) ?(s|sec|min|h|hr)(?![^\W_])"
    r"|(?<![^\W\d_])(before|pre|after|post)(?![^\W\d_])",
    re.IGNORECASE,
)
_DIVIDERS = " _-,:;/"
STEPS = "steps"
"""The unit of time where only the order is known."""


@dataclass(frozen=True, eq=False)
class FiledPlate:
    """A plate under the name that it has in the table."""

    name: str
    plate: Plate
    files: list[str]


def split_time(name: str) -> tuple[str, float, str] | None:
    """The rest of a name such as `tea_10min` or `tea before`, its time, and the time's unit."""
    if not (found := list(_TIME.finditer(name))):
        return None
    match = found[-1]
    rest = (name[: match.start()].rstrip(_DIVIDERS) + name[match.end() :]).strip(_DIVIDERS)
    if match[3]:
        return rest, float(match[3].lower() in ("after", "post")), STEPS
    return rest, float(match[1]) * _SECONDS[match[2].lower()], "s"


def stack_times(steps: Sequence[Read], times: Sequence[float], unit: str) -> Read:
    values = np.concatenate([step.values for step in steps])
    over = [np.zeros(s.values.shape, bool) if s.overflowed is None else s.overflowed for s in steps]
    stacked = replace(steps[0], values=values, overflowed=np.concatenate(over))
    return replace(stacked, times=np.array(times), time_unit=unit)


def propose_series(plates: Sequence[FiledPlate]) -> list[list[str]]:
    """Only if every plate is in one, and each starts before the sample or at time zero.

    Otherwise `tea_2h` and `tea_4h` are more likely two brews than one plate.
    """
    groups: dict[str, list[tuple[float, str]]] = {}
    for each in plates:
        timed = split_time(each.name)
        if not timed or any(read.times is not None for read in each.plate.reads):
            return []
        groups.setdefault(timed[0], []).append((timed[1], each.name))
    series = [sorted(group) for group in groups.values()]
    if not all(len(dict(each)) == len(each) > 1 and each[0][0] == 0 for each in series):
        return []
    return [[name for _, name in each] for each in series]


def join_series(plates: Sequence[FiledPlate], series: Sequence[Sequence[str]]) -> list[FiledPlate]:
    """Each series becomes one plate with times, in the place of its first."""
    by_name = {each.name: each for each in plates}
    named = Counter(name for each in series for name in each)
    field = "options.plate.series"
    if unknown := named.keys() - by_name.keys():
        message = f"A series names plates that do not exist: {listing(sorted(unknown))}."
        raise NoSuchPlates(message, field, unknown)
    if twice := [name for name, n in named.items() if n > 1]:
        raise InputError(f"A series must name each plate once: {listing(twice)}.", field)
    joined = {names[0]: _joined([by_name[name] for name in names]) for names in series if names}
    kept = [joined.get(p.name, p) for p in plates if p.name in joined or p.name not in named]
    names = unique_names(each.name for each in kept)
    return [replace(each, name=name) for each, name in zip(kept, names, strict=True)]


def _joined(steps: Sequence[FiledPlate]) -> FiledPlate:
    first = steps[0]
    if len(steps) == 1:
        return first
    for step in steps:
        reads = step.plate.reads
        is_alike = (step.plate.shape, len(reads)) == (first.plate.shape, len(first.plate.reads))
        if not is_alike or any(read.times is not None for read in reads):
            raise InputError(
                f"{quoted(step.name)} cannot be in a series with {quoted(first.name)}: each needs "
                "the same wells and reads, read once.",
                "options.plate.series",
            )
    timed = list(filter(None, (split_time(step.name) for step in steps)))
    times, unit = [time for _, time, _ in timed], timed[0][2] if timed else STEPS
    if len(times) < len(steps) or (np.diff(times) <= 0).any():
        times, unit = [float(step) for step in range(len(steps))], STEPS
    reads = [
        stack_times(each, times, unit) for each in zip(*(s.plate.reads for s in steps), strict=True)
    ]
    unread = frozenset[str]().union(*(step.plate.unread for step in steps))
    files = list(dict.fromkeys(name for step in steps for name in step.files))
    name = (timed[0][0] if timed else "") or first.name
    return FiledPlate(name, replace(first.plate, reads=reads, unread=unread), files)


def name_parts(name: str) -> list[str]:
    """Dates such as 2024-04-11 and amounts such as 1e-3 or 10^-3 stay whole."""
    return [part for part in re.split(r"(?<![\d^])(?<!\d[eE])-|-(?!\d)|[_ /]", name) if part]


def propose_labels(names: Sequence[str]) -> list[str]:
    """Parts that several plates share, but not all. `repeat_3` is a column called `repeat`."""
    parts = [name_parts(name) for name in names]
    lengths = [len(each) for each in parts]
    # A few plates with a remark at the end, such as `redo`, do not cost the others their labels.
    if lengths.count(min(lengths)) < 0.8 * len(lengths):
        parts = [each[:1] for each in parts]
    columns = list(zip(*parts, strict=False))[:20]
    labels = []
    for position, values in enumerate(columns):
        word = columns[position - 1] if position else ("",)
        is_named = len(set(word)) == 1 and word[0].isalpha() and all(map(str.isdigit, values))
        name = word[0] if is_named else f"Name part {position + 1}"
        labels.append(name if 1 < len(set(values)) < len(names) else "")
    return labels
