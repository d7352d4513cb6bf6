"""Which columns are proposed as features, and why the other numeric ones are not.

A column of numbers was not measured if its heading says so, if it shadows another, if its values
are too orderly for chance, or if it stands apart from a block of like columns.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Indices
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import codes_of, count_distinct, is_same_grouping
from aliquot.tables.layouts import axis
from aliquot.tables.layouts.axis import MIN_POINTS, Band, find_bands
from aliquot.tables.layouts.frame import Frame, Mask

_EDGE = 12
"""Counters and codes are looked for among this many columns at either end."""
_MAX_CODES, _FIRST_ROWS, _MANY_ROWS = 30, 60, 20
_NUMBERED, _UNNAMED = re.compile(r"(\D*)(\d{1,6})"), re.compile(r"Column \d+")
_QUANTITY = re.compile(r"-?\d[\d.,]* ?([^\d.,].{0,20})")
_NAME_WITH_NUMBER = re.compile(r"0\d+|\d+[ _-]?[^\W\d_].*|[^\W\d_]+[ _-]?\d+")
_SPREAD = re.compile(
    r"(?i:(?<![a-z])(?:err(?:or)?|unc(?:ertainty)?|r?sd|std|st\.?dev|sigma)(?![a-z]))|±|\+/-"
    r"|(?<=[ _.(])[12]?(?:se|sem|SE|SEM)\b"
)
_TRIM = " _.()0123456789"
_UNCERTAINTY, _SETTING = "the uncertainty of another column", "a setting of the instrument"
SENSOR_SIGNAL, NO_VALUES = "a sensor's signal", "it has no values"
WITH_UNITS = "its cells hold a unit or an uncertainty beside the number"
NEVER_A_LABEL = {_UNCERTAINTY, _SETTING, SENSOR_SIGNAL, "an identifier", "a row counter"}
_CODES = [(names.REPLICATE, "a replicate number"), (names.CLASS, "a class code")]
_CODES += [(names.DESIGN, "part of the design"), (names.DESCRIPTION, "a counter or an identifier")]
Reasons = Iterator[tuple[int, str]]
"""What a rule gives. It gets the columns that are still open, and which ones are features."""


@dataclass
class Proposal:
    is_feature: Mask
    reasons: dict[str, str]
    """For each column that has numbers and is no feature."""
    bands: list[Band]


def propose_roles(frame: Frame, settled: Collection[str] = ()) -> Proposal:
    if frame.band:
        return Proposal(np.isin(np.arange(len(frame.names)), frame.band.columns), {}, [frame.band])
    n_values = np.count_nonzero(frame.kinds >= NUMBER, axis=0)
    n_text = np.count_nonzero(frame.kinds == TEXT, axis=0)
    # One stray cell must not turn a feature into metadata unnoticed, even in a table of two rows.
    numeric = (n_values > n_text) | ((n_values == 1) & (n_text == 1))
    found = dict(_with_text(frame, numeric, n_values, n_text))
    numeric[list(found)] = False
    hints = [*frame.hints, *(frame.names[c] for c in np.flatnonzero(~numeric)[:20])]
    # The numbers that stand in for a missing header say nothing until the class is set aside.
    typed = ["" if _UNNAMED.fullmatch(name) else name for name in frame.names]
    bands = [b for b in find_bands(typed, frame.numbers, hints) if numeric[b.columns].mean() > 0.5]
    in_band = np.isin(np.arange(len(numeric)), [c for band in bands for c in band.columns])
    # In a file of one spectrum, a single stray cell is all that its point has.
    in_band &= (n_values > 0) | (n_text == 1)
    is_feature: Mask = numeric | in_band
    for rule in _by_heading, _shadows, _orderly, _apart:
        for column, reason in list(rule(frame, np.flatnonzero(is_feature & ~in_band), is_feature)):
            # Values alone never take the last feature.
            if frame.names[column] not in settled and (rule is _by_heading or is_feature.sum() > 1):
                is_feature[column], found[column] = False, reason
    for name, role in frame.declared.items():
        if role == "feature":
            is_feature[frame.index[name]] = True
        elif is_feature[column := frame.index[name]] and name not in settled:
            is_feature[column], found[column] = False, "the file says so"
    if not any(typed):
        bands = find_bands(np.where(is_feature, frame.names, "").tolist(), frame.numbers)
    return Proposal(is_feature, {frame.names[column]: why for column, why in found.items()}, bands)


def _with_text(frame: Frame, numeric: Mask, n_values: Indices, n_text: Indices) -> Reasons:
    """Columns whose text is no slip among measurements, and empty ones."""
    for column in np.flatnonzero(~numeric & ((n_values > 0) | (n_text == 0))).tolist():
        yield column, "more text than numbers" if n_values[column] else NO_VALUES
    for column in np.flatnonzero(numeric & (n_text >= 3))[:_EDGE].tolist():
        if len(set(frame.text(column))) <= min(_EDGE, frame.n_rows / 3):  # 0, 5, 10, blank
            yield column, "a few levels, some of them text"
    is_whole = len(numeric) > 1 and numeric[0] and _is_whole(frame.numbers[:, 0])
    if is_whole and len(set(filter(_NAME_WITH_NUMBER.fullmatch, frame.text(0)))) > 1:  # 01, 03 rim
        yield 0, "an identifier"
    for name, text in _labels(frame, numeric).items():
        cells = [_QUANTITY.fullmatch(cell) for cell in text[:20] if cell]
        n = sum(bool(m and (m[1].startswith(("±", "+/-")) or names.is_unit(m[1]))) for m in cells)
        if n > len(cells) / 2 and name not in names.DESCRIPTION:
            yield frame.index[name], WITH_UNITS


def _by_heading(frame: Frame, columns: Indices, _: Mask) -> Reasons:
    """A heading is believed where the values bear it out: codes are whole, and a clock runs on."""
    named = {column: frame.names[column] for column in columns.tolist()}
    # With nothing else measured, the response to a concentration is the signal.
    is_calibration = all(name in names.DESCRIPTION for name in named.values())
    is_calibration = is_calibration and any(name in names.AMOUNT for name in named.values())
    for column, name in named.items():
        values = frame.numbers[:, column]
        if name in names.REFERENCE or (name == "y" and "x" not in frame.index):
            if not (is_calibration and names.words(name) == "response"):
                yield column, "a reference value or a property of the sample"
        elif name not in names.DESCRIPTION:
            is_clock = name in names.CLOCK and (name not in names.SIGNAL or len(columns) > 3)
            if is_clock and _runs_on(values):
                yield column, "a time"
        elif name in names.SAMPLE | names.SUBJECT:
            yield column, "an identifier"
        elif re.search("^time|date$", names.words(name)):
            yield column, "a time"
        elif _is_whole(values) or (name in names.COUNTER and TEXT in frame.kinds[:, column]):
            yield column, next(reason for family, reason in _CODES if name in family)


def _runs_on(times: np.ndarray) -> bool:
    """Throughout, or until it starts again for the next recording."""
    first = np.split(times, np.flatnonzero(np.diff(times) < 0)[:1] + 1)[0]
    return any(len(run) >= MIN_POINTS and axis.is_regular(run) for run in (times, first))


def _shadows(frame: Frame, columns: Indices, _: Mask) -> Reasons:
    """`Fe Error` beside `Fe`, or `Fe_std` anywhere. What stands before such pairs is a setting."""
    pairs: dict[str, dict[int, int]] = defaultdict(dict)
    for previous, column in pairwise(columns.tolist()):
        before, name = frame.names[previous], frame.names[column]
        if found := _SPREAD.search(name):
            stem = name[: found.start()].strip(" _.(") or name[found.end() :].strip(_TRIM)
            # `MQ3_mean` and `MQ3_std` both describe a sensor's response, and SE may be selenium.
            is_clear = found[0].lower() not in ("std", "se")
            if (is_clear and column == previous + 1 and stem in before) or stem in frame.index:
                pairs[""][column] = frame.index.get(stem, previous)
        elif name.startswith(before) and (ending := name[len(before) :]).strip(_TRIM):
            own, other = np.abs(frame.numbers[:_FIRST_ROWS, [column, previous]]).T
            if ending[0] in " _." and np.mean(own < other / 3) > 0.8:
                pairs[ending][column] = previous
    shadows = {c: p[c] for ending, p in pairs.items() for c in p if len(p) > 2 or not ending}
    yield from ((column, _UNCERTAINTY) for column in shadows)
    before_all = columns[columns < min(shadows.values(), default=0)].tolist()
    yield from ((c, _SETTING) for c in before_all if len(shadows) >= max(3, len(before_all)))


def _orderly(frame: Frame, columns: Indices, is_feature: Mask) -> Reasons:
    """Settings, clocks, and numbers that count or name the rows, their replicates or classes."""
    # The first rows already rule out most columns of a large table.
    head = frame.numbers[:_FIRST_ROWS, columns]
    n_distinct, whole = count_distinct(head), _is_whole(head)
    values = frame.numbers[:, columns[open_ := whole | (n_distinct <= _MAX_CODES)]]
    n_distinct[open_], whole[open_] = count_distinct(values), _is_whole(values)
    few = (n_distinct >= 2) & (n_distinct <= min(_MAX_CODES, frame.n_rows / 2))
    # `f1` beside `f2` and `f3` is a feature, however much it looks like a counter or a code.
    is_single, is_tall = _series_sizes(frame, columns) == 0, frame.n_rows >= _MANY_ROWS

    if len(columns) > 3 and is_tall:
        # What an instrument writes before its results stays the same; its clock steps evenly.
        is_fixed = (n_distinct == 1) & is_single & (np.abs(head[0]) > 0)
        is_fixed = (is_fixed & (frame.kinds[0, columns] == NUMBER))[:_EDGE]
        # Several calibration constants also mark what varies between them as the instrument's.
        constants = np.flatnonzero(is_fixed & ~whole[:_EDGE])
        n = constants[-1] + 1 if len(set(head[0, constants])) >= 3 else is_fixed.argmin()
        yield from ((column, _SETTING) for column in columns[:n] if len(columns) > 3 * n - 3)
        for end, inner in columns[[[0, 1], [-1, -2]]].tolist():
            is_even = [axis.is_even(frame.numbers[:, column]) for column in (end, inner)]
            if is_even == [True, False] and not _NUMBERED.fullmatch(frame.names[end]):
                yield end, "it steps evenly, as a time or a position does"

    labels = _labels(frame, is_feature)
    sizes = {name: len(set(text)) for name, text in labels.items() if name not in names.SAMPLE}
    # Among counts or presence flags, few whole values are the rule and say nothing.
    codes_stand_out = (few & whole).sum() <= len(columns) / 2
    counts_up = (np.diff(head, axis=0) == 1).all(axis=0) & is_tall
    is_apart = _edges(whole & is_single) | (whole & is_single & counts_up)
    for position in np.flatnonzero(few | is_apart).tolist():
        column, numbers = int(columns[position]), frame.numbers[:, columns[position]]
        alike = [name for name in sizes if few[position] and sizes[name] == n_distinct[position]]
        codes = np.nan_to_num(numbers, nan=np.inf).tolist() if alike else []
        twins = (name for name in alike if is_same_grouping(labels[name], codes))
        if (codes_stand_out or is_tall) and (twin := next(twins, None)):
            yield column, f"it only recodes {twin}"
        elif is_apart[position]:
            code = _as_code(frame, column, labels) if codes_stand_out and few[position] else None
            if reason := _names_rows(frame, column, stands_out=whole.mean() < 0.5) or code:
                yield column, reason


def _as_code(frame: Frame, column: int, labels: dict[str, list[str]]) -> str | None:
    """A few whole values: small ones that lie in order, or any that recur equally often."""
    numbers = frame.numbers[:, column]
    sizes = np.unique(numbers[~np.isnan(numbers)], return_counts=True)[1]
    if np.nanmax(np.abs(numbers)) <= _MAX_CODES:
        if restarts(numbers) is not None:
            return "a replicate number"
        is_sorted = 1 + np.count_nonzero(np.diff(numbers)) == len(sizes) <= len(numbers) / 3
        is_class = is_sorted or _UNNAMED.fullmatch(frame.names[column])
        is_outcome = column == len(frame.names) - 1 and len(sizes) == 2 and not _has_label(labels)
        if is_outcome or (is_class and not any(name in names.CLASS for name in labels)):
            return "a class code"
    is_balanced = len(sizes) > 2 and sizes.min() >= max(4, 0.8 * sizes.max())
    return "part of the design" if is_balanced and len(numbers) >= _MANY_ROWS else None


def _names_rows(frame: Frame, column: int, stands_out: bool) -> str | None:
    """Whole numbers in order or, in the first column, without the repeats that chance gives."""
    values, is_index = frame.numbers[:, column], column == 0 and _UNNAMED.fullmatch(frame.names[0])
    steps, n_distinct = np.diff(values), len(np.unique(values))
    # The more order it shows, the fewer rows it takes to rule out chance.
    fewest = 10 if is_index or axis.in_order(values) else np.inf if column else 30
    if 0 <= values[0] < 2 and (steps == 1).all():
        fewest = 8 if column else 4
    if (len(values) >= fewest and axis.counts_rows(values)) or (is_index and (steps > 0).all()):
        # Nobody counts rows as 1.10E+02, unless a program writes all numbers so, from 0 or 1.
        return None if values[0] > 1 and "e" in frame.text(column)[0].lower() else "a row counter"
    is_stamp = column == 0 and n_distinct == 1 and len(values) >= 5 and values[0] > 9999
    is_key = is_index and stands_out and n_distinct > max(9, 0.9 * len(values))
    return "an identifier" if is_stamp or is_key else None


def _apart(frame: Frame, columns: Indices, is_feature: Mask) -> Reasons:
    """A few columns outside a block: before a text, or beside spectra or `V1` to `V60`."""
    starts, ends = np.flatnonzero(np.diff(np.r_[False, is_feature, False])).reshape(-1, 2).T
    longest = max(ends - starts, default=0)
    is_short = (ends - starts <= max(1, longest / 10)) & (starts > 0) & (ends < len(is_feature))
    is_short[is_short] = np.mean(frame.kinds[:, ends[is_short]] >= NUMBER, axis=0) < 0.5
    lone = [c for run in map(range, starts[is_short], ends[is_short]) for c in run if c in columns]
    if longest >= MIN_POINTS + len(lone) - 1:
        yield from ((c, "it stands among the descriptions, apart from the features") for c in lone)
    are_spectra = len(columns) * 2 <= is_feature.sum()
    beside = columns[_series_sizes(frame, columns) < (MIN_POINTS if are_spectra else 4)].tolist()
    if are_spectra:
        yield from ((column, "a reference value beside the spectra") for column in beside)
    elif len(beside) <= min(_EDGE, len(columns) / 5) and not _has_label(_labels(frame, is_feature)):
        others = (column for column in beside if frame.names[column] not in names.SIGNAL)
        yield from ((column, "a reference value beside numbered features") for column in others)


def constant_within_samples(frame: Frame, columns: Indices, samples: Sequence[str]) -> list[int]:
    """Replicates never agree exactly, so a column in which they all do was not measured on them."""
    _, starts, codes = np.unique(codes_of(samples), return_index=True, return_inverse=True)
    if not len(columns) or len(samples) - len(starts) < 4:
        return []
    ends = frame.numbers[:, columns[[0, -1]]]
    if (np.abs(ends - ends[starts[codes]]) > 0).any(axis=0).all():  # Spares a large table the rest.
        return []
    values = frame.numbers[:, columns]
    constant = np.isclose(values, values[starts[codes]], 0, 0, equal_nan=True).all(axis=0)
    at_edge = _edges(constant & (_series_sizes(frame, columns) == 0)) & (constant.mean() < 0.5)
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    return list(columns[at_edge & varies & (np.mean(values == 0, axis=0) <= 0.7)].tolist())


def restarts(values: np.ndarray) -> Indices | None:
    """For replicate numbers (1, 2, 3, 1, 2, 3), the block that each row lies in."""
    steps = np.diff(values)
    is_start = np.r_[True, steps <= 0]
    if not (values.min() <= 1 and 2 <= is_start.sum() <= len(values) / 1.8):
        return None
    shares = np.mean(values[is_start] == values.min()), np.mean(steps[steps > 0] == 1)
    return np.cumsum(is_start, dtype=np.intp) - 1 if min(shares) >= 0.8 else None


def _is_whole(values: np.ndarray) -> Mask:
    return np.asarray(((values == np.round(values)) | np.isnan(values)).all(axis=0))


def _edges(eligible: Mask) -> Mask:
    """The eligible columns that reach either end without a break."""
    n_first, n_last = (np.cumprod(each[:_EDGE]).sum() for each in (eligible, eligible[::-1]))
    places = np.arange(len(eligible))
    return np.asarray((places < n_first) | (places[::-1] < n_last))


def _series_sizes(frame: Frame, columns: Indices) -> Indices:
    """For each of these columns, the length of the series (`f1`, `f2`, `f3`) it is in, or 0."""
    series: dict[str, dict[int, int]] = defaultdict(dict)
    for position, column in enumerate(columns.tolist()):
        if match := _NUMBERED.fullmatch(frame.names[column]):
            series[match[1]][position] = int(match[2])
    sizes = np.zeros(len(columns), dtype=np.intp)
    for stem, members in series.items():
        is_unbroken = min(members.values()) <= 1 < len(members) >= max(members.values())
        if is_unbroken and stem != "Column " and stem not in names.DESCRIPTION:
            sizes[list(members)] = len(members)
    return sizes


def _labels(frame: Frame, is_feature: Mask) -> dict[str, list[str]]:
    return frame.load_text(np.flatnonzero(~is_feature)[:50].tolist())


def _has_label(labels: dict[str, list[str]]) -> bool:
    recurring = (name for name, text in labels.items() if 2 <= len(set(text)) <= len(text) / 2)
    is_named = any(name in names.REFERENCE or name == "y" for name in labels)
    return is_named or any(name not in names.BOOKKEEPING for name in recurring)
