"""Which columns are proposed as features, and why the other numeric ones are not."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import count_distinct, is_bookkeeping, is_same_grouping
from aliquot.tables.layouts.axis import MIN_POINTS, Band, find_bands, is_regular
from aliquot.tables.layouts.frame import Frame

_EDGE = 12
"""Counters and codes are looked for among this many columns at either end."""
_MAX_CODES = 30
_FIRST_ROWS = 60
_NUMBERED = re.compile(r"(\D*)(\d{1,6})")
_QUANTITY = re.compile(r"-?\d[\d.,]* ?([^\d.,].{0,20})")
_NAME_WITH_NUMBER = re.compile(r"0\d+|\d+[ _-]?[^\W\d_].*|[^\W\d_]+[ _-]?\d+")
_SPREAD = re.compile(
    r"(?i:(?<![a-z])(?:err(?:or)?|unc(?:ertainty)?|r?sd|std|st\.?dev|sigma)(?![a-z]))|±|\+/-"
)
_TRIM = " _.()0123456789"
_UNCERTAINTY, _SETTING = "the uncertainty of another column", "a setting of the instrument"
SENSOR_SIGNAL = "a sensor's signal"
NEVER_A_LABEL = {_UNCERTAINTY, _SETTING, SENSOR_SIGNAL, "an identifier", "a row counter"}
NO_VALUES = "it has no values"
WITH_UNITS = "its cells hold a unit or an uncertainty beside the number"


@dataclass
class Proposal:
    is_feature: NDArray[np.bool_]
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
    reasons = {
        frame.names[c]: "more text than numbers" for c in np.flatnonzero(~numeric & (n_values > 0))
    }
    for column in np.flatnonzero(numeric & (n_text >= 3))[:_EDGE].tolist():
        if len(set(frame.text(column))) <= min(_EDGE, frame.n_rows / 3):  # 0, 5, 10, blank
            numeric[column], reasons[frame.names[column]] = False, "a few levels, some of them text"
    if len(numeric) > 1 and numeric[0] and _holds_names(frame):
        numeric[0], reasons[frame.names[0]] = False, "an identifier"
    hints = [*frame.hints, *(frame.names[c] for c in np.flatnonzero(~numeric)[:20])]
    # The numbers that stand in for a missing header say nothing until the class is set aside.
    unnamed = [_is_unnamed(name) for name in frame.names]
    typed = ["" if blank else name for name, blank in zip(frame.names, unnamed, strict=True)]
    bands = [b for b in find_bands(typed, frame.numbers, hints) if numeric[b.columns].mean() > 0.5]
    in_band = np.zeros(len(numeric), dtype=bool)
    for band in bands:
        # In a file of one spectrum, a single stray cell is all that its point has.
        in_band[band.columns] = (n_values + (n_text == 1))[band.columns] > 0
    is_feature: NDArray[np.bool_] = numeric | in_band

    def demote(column: int, reason: str) -> None:
        if frame.names[column] not in settled:
            is_feature[column], reasons[frame.names[column]] = False, reason

    for column in np.flatnonzero(is_feature & ~in_band).tolist():
        if reason := _reason_by_name(frame, column):
            demote(column, reason)
    # With nothing else measured, the response to a concentration is the signal.
    if not is_feature.any() and any(name in names.AMOUNT for name in reasons):
        for name in [each for each in reasons if names.words(each) == "response"]:
            is_feature[frame.index[name]] = numeric[frame.index[name]]
            del reasons[name]
    for column, reason in _shadows(frame, np.flatnonzero(is_feature & ~in_band)):
        demote(column, reason)
    if in_band.sum() * 2 >= is_feature.sum():
        beside = np.flatnonzero(is_feature & ~in_band)
        for column in beside[_series_sizes(frame, beside) < MIN_POINTS].tolist():
            demote(column, "a reference value beside the spectra")
    for column, reason in list(_reasons_by_value(frame, is_feature & ~in_band, ~is_feature)):
        if is_feature.sum() > 1:
            demote(column, reason)
    for column in _among_descriptions(is_feature, n_text > n_values):
        demote(column, "it stands among the descriptions, apart from the features")
    for column in _beside_series(frame, is_feature):
        demote(column, "a reference value beside numbered features")

    for name, role in frame.declared.items():
        if role == "feature":
            is_feature[frame.index[name]] = True
        elif is_feature[frame.index[name]]:
            demote(frame.index[name], "the file says so")
    for column in np.flatnonzero((n_values == 0) & (n_text == 0)).tolist():
        reasons[frame.names[column]] = NO_VALUES
    if all(unnamed):
        features = [
            name if kept else "" for name, kept in zip(frame.names, is_feature, strict=True)
        ]
        bands = find_bands(features, frame.numbers)
    reasons |= dict.fromkeys(_numbers_with_text(frame, ~numeric), WITH_UNITS)
    return Proposal(is_feature, reasons, bands)


def _holds_names(frame: Frame) -> bool:
    """`01`, `02`, `03 rim` in the first column are no measurements with slips among them."""
    if not _is_whole(frame.numbers[:, 0]):
        return False
    named = {cell for cell in frame.text(0) if _NAME_WITH_NUMBER.fullmatch(cell)}
    return len(named) >= 2


def _shadows(frame: Frame, columns: NDArray[np.intp]) -> Iterator[tuple[int, str]]:
    """`Fe Error` beside `Fe`, or `Fe_std` anywhere. What stands before such pairs is a setting."""
    pairs: dict[str, dict[int, int]] = defaultdict(dict)
    for previous, column in pairwise(columns.tolist()):
        before, name = frame.names[previous], frame.names[column]
        if found := _SPREAD.search(name):
            stem = name[: found.start()].strip(" _.(") or name[found.end() :].strip(_TRIM)
            # `MQ3_mean` and `MQ3_std` both describe a sensor's response.
            is_beside = column == previous + 1 and stem in before and found[0].lower() != "std"
            if is_beside or stem in frame.index:
                pairs[""][column] = frame.index.get(stem, previous)
        elif name.startswith(before) and (ending := name[len(before) :]).strip(_TRIM):
            own, other = np.abs(frame.numbers[:_FIRST_ROWS, [column, previous]]).T
            if ending[0] in " _." and np.mean(own < other / 3) > 0.8:
                pairs[ending][column] = previous
    shadows = {
        c: found[c] for end, found in pairs.items() for c in found if len(found) > 2 * bool(end)
    }
    yield from ((column, _UNCERTAINTY) for column in shadows)
    before_all = columns[columns < min(shadows.values(), default=0)].tolist()
    if len(shadows) >= max(3, len(before_all)):
        yield from ((column, _SETTING) for column in before_all)


def _among_descriptions(is_feature: NDArray[np.bool_], is_text: NDArray[np.bool_]) -> list[int]:
    """Lone columns of numbers before a text, where most features stand side by side."""
    starts, ends = np.flatnonzero(np.diff(np.r_[False, is_feature, False])).reshape(-1, 2).T
    lone = starts[(ends - starts == 1) & (starts > 0) & np.r_[is_text, False][ends]]
    return (
        list(lone.tolist()) if max(ends - starts, default=0) >= MIN_POINTS + len(lone) - 1 else []
    )


def _is_unnamed(name: str) -> bool:
    return name.startswith("Column ") and name[7:].isdigit()


def _series_sizes(frame: Frame, columns: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of these columns, the length of the series (`f1`, `f2`, `f3`) it is in, or 0."""
    series: dict[str, dict[int, int]] = defaultdict(dict)
    for position, column in enumerate(columns.tolist()):
        if match := _NUMBERED.fullmatch(frame.names[column]):
            series[match[1]][position] = int(match[2])
    sizes = np.zeros(len(columns), dtype=np.intp)
    for stem, members in series.items():
        is_unbroken = min(members.values()) <= 1 < len(members) >= max(members.values())
        if is_unbroken and stem != "Column " and not names.describes_rows(stem):
            sizes[list(members)] = len(members)
    return sizes


def _has_label(frame: Frame, is_metadata: NDArray[np.bool_]) -> bool:
    for column in np.flatnonzero(is_metadata)[:50].tolist():
        name = frame.names[column]
        if name in names.CLASS or name in names.REFERENCE or name == "y":
            return True
        if not is_bookkeeping(name) and 2 <= len(set(frame.text(column))) <= frame.n_rows / 2:
            return True
    return False


def _beside_series(frame: Frame, is_feature: NDArray[np.bool_]) -> list[int]:
    """`Brix` beside `V1` to `V60` is what they predict, unless another column could be that."""
    if _has_label(frame, ~is_feature):
        return []
    columns = np.flatnonzero(is_feature)
    beside = columns[_series_sizes(frame, columns) < 4]
    is_few = len(beside) <= min(_EDGE, len(columns) / 5)
    return [c for c in beside.tolist() if is_few and frame.names[c] not in names.SIGNAL]


def _numbers_with_text(frame: Frame, is_text: NDArray[np.bool_]) -> Iterator[str]:
    columns = np.flatnonzero(is_text)[:50].tolist()
    frame.load_text(columns)
    for column in columns:
        cells = [_QUANTITY.fullmatch(cell) for cell in frame.text(column)[:20] if cell]
        n = sum(bool(m and (m[1].startswith(("±", "+/-")) or names.is_unit(m[1]))) for m in cells)
        if n > len(cells) / 2 and not names.describes_rows(frame.names[column]):
            yield frame.names[column]


def _is_whole(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(((values == np.round(values)) | np.isnan(values)).all(axis=0))


def _reason_by_name(frame: Frame, column: int) -> str | None:
    name, values = frame.names[column], frame.numbers[:, column]
    if name in names.REFERENCE or (name == "y" and "x" not in frame.index):
        return "a reference value or a property of the sample"
    if not names.describes_rows(name):
        return None
    if name in names.SAMPLE or name in names.SUBJECT:
        return "an identifier"
    if names.words(name).startswith("time") or names.words(name).endswith("date"):
        return "a time"
    if not _is_whole(values):
        return None
    if name in names.REPLICATE:
        return "a replicate number"
    if name in names.CLASS:
        return "a class code"
    return "part of the design" if name in names.DESIGN else "a counter or an identifier"


def _reasons_by_value(
    frame: Frame, candidates: NDArray[np.bool_], is_metadata: NDArray[np.bool_]
) -> Iterator[tuple[int, str]]:
    columns = np.flatnonzero(candidates)
    # The first rows already rule out most columns of a large table.
    head = frame.numbers[:_FIRST_ROWS, columns]
    n_distinct, whole = count_distinct(head), _is_whole(head)
    open_ = whole | (n_distinct <= _MAX_CODES)
    values = frame.numbers[:, columns[open_]]
    n_distinct[open_], whole[open_] = count_distinct(values), _is_whole(values)
    few = (n_distinct >= 2) & (n_distinct <= min(_MAX_CODES, frame.n_rows / 2))

    described = np.flatnonzero(is_metadata)[:50].tolist()
    frame.load_text(described)
    labels = {frame.names[column]: frame.text(column) for column in described}
    sizes = {name: len(set(text)) for name, text in labels.items()}
    has_class = any(name in names.CLASS for name in labels)
    # Among counts or presence flags, few whole values are the rule and say nothing.
    codes_stand_out = (few & whole).mean() <= 0.5 if len(columns) else False

    if len(columns) > 3 and frame.n_rows >= 20:
        fixed = np.flatnonzero((n_distinct[:_EDGE] == 1) & (head[0, :_EDGE] % 1 > 0))
        if len(set(head[0, fixed])) >= 3 and len(columns) > 3 * fixed[-1]:
            yield from ((int(column), _SETTING) for column in columns[: fixed[-1] + 1])
        for end, inner in columns[[[0, 1], [-1, -2]]].tolist():
            is_even = [is_regular(frame.numbers[:, column]) for column in (end, inner)]
            if is_even == [True, False] and not _NUMBERED.fullmatch(frame.names[end]):
                yield end, "it steps evenly, as a time or a position does"

    # `f1` beside `f2` and `f3` is a feature, however much it looks like a counter or a code.
    at_edge = _edges(whole & (_series_sizes(frame, columns) == 0))
    for position in np.flatnonzero(few | at_edge).tolist():
        column, numbers = int(columns[position]), frame.numbers[:, columns[position]]
        twins = (
            name
            for name, text in labels.items()
            if few[position]
            and sizes[name] == n_distinct[position]
            and name not in names.SAMPLE
            and (codes_stand_out or frame.n_rows >= 20)
            and is_same_grouping(text, np.nan_to_num(numbers, nan=np.inf).tolist())
        )
        if twin := next(twins, None):
            yield column, f"it only recodes {twin}"
        elif not at_edge[position]:
            continue
        elif column == 0 and frame.n_rows >= 5 and n_distinct[0] == 1 and numbers[0] > 9999:
            yield column, "an identifier"
        elif _is_counter(numbers, frame.names[column], column) and not _has_exponent(frame, column):
            yield column, "a row counter"
        elif (
            column == 0
            and _is_unnamed(frame.names[0])
            and whole.mean() < 0.5
            and n_distinct[0] > max(9, 0.9 * len(numbers))
        ):
            yield column, "an identifier"
        elif not codes_stand_out or not few[position] or np.nanmax(np.abs(numbers)) > _MAX_CODES:
            continue
        elif restarts(numbers) is not None:
            yield column, "a replicate number"
        elif _is_class_code(numbers, frame.names[column], has_class) or (
            column == len(frame.names) - 1
            and n_distinct[position] == 2
            and not _has_label(frame, is_metadata)
        ):
            yield column, "a class code"


def _edges(eligible: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The eligible columns that reach either end without a break."""
    edge = np.zeros(len(eligible), dtype=bool)
    edge[:_EDGE] = np.logical_and.accumulate(eligible[:_EDGE])
    edge[::-1][:_EDGE] |= np.logical_and.accumulate(eligible[::-1][:_EDGE])
    return edge


def _is_counter(values: NDArray[np.float64], name: str, column: int) -> bool:
    steps = np.diff(values)
    is_unnamed = _is_unnamed(name) or names.words(name) in ("no", "n", "x", "i")
    if is_unnamed and column == 0:
        is_serial = len(np.unique(values)) == len(values) and np.ptp(values) < 3 * len(values)
        return bool((steps > 0).all() or (is_serial and len(values) >= 10))
    return bool(
        (len(steps) >= (7 if column else 3) and (steps == 1).all() and values[0] in (0, 1))
        or (len(steps) >= 9 and (steps * steps[0] > 0).all() and (abs(steps) == 1).mean() > 0.5)
    )


def _has_exponent(frame: Frame, column: int) -> bool:
    """Nobody counts rows as 1.10E+02, unless a program writes all numbers so, from 0 or 1."""
    return bool(frame.numbers[0, column] > 1) and "e" in frame.text(column)[0].lower()


def _is_class_code(values: NDArray[np.float64], name: str, has_class: bool) -> bool:
    n_runs = 1 + np.count_nonzero(np.diff(values))
    in_blocks = n_runs == len(np.unique(values)) and len(values) >= 3 * n_runs
    is_unnamed = _is_unnamed(name) or name == "Y"
    return bool(in_blocks or is_unnamed) and not has_class


def restarts(values: NDArray[np.float64]) -> NDArray[np.intp] | None:
    """For replicate numbers (1, 2, 3, 1, 2, 3), the block that each row lies in."""
    steps = np.diff(values)
    n_blocks = 1 + np.count_nonzero(steps <= 0)
    if np.isnan(values).any() or n_blocks < 2 or len(values) < 1.8 * n_blocks:
        return None
    starts = values[np.r_[True, steps <= 0]]
    if (
        np.mean(starts == values.min()) < 0.8
        or values.min() > 1
        or np.mean(steps[steps > 0] == 1) < 0.8
    ):
        return None
    return np.cumsum(np.r_[False, steps <= 0], dtype=np.intp)


def constant_within_samples(
    frame: Frame, columns: NDArray[np.intp], samples: Sequence[str]
) -> list[int]:
    """Replicates never agree exactly, so a column in which they all do was not measured on them."""
    if not len(columns):
        return []
    first_row: dict[str, int] = {}
    firsts = np.array([first_row.setdefault(name, row) for row, name in enumerate(samples)])
    if len(samples) - len(first_row) < 4 or len(first_row) < 2:
        return []
    repeats = np.flatnonzero(firsts != np.arange(len(firsts)))[:_FIRST_ROWS]
    differ = np.abs(frame.numbers[repeats] - frame.numbers[firsts[repeats]]) > 0
    if differ[:, columns[[0, -1]]].any(axis=0).all():
        return []
    values = frame.numbers[:, columns]
    constant = ((values == values[firsts]) | (np.isnan(values) & np.isnan(values[firsts]))).all(
        axis=0
    )
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    mostly_zero = np.mean(values == 0, axis=0) > 0.7
    if constant.mean() >= 0.5:
        return []
    at_edge = _edges(constant & (_series_sizes(frame, columns) == 0))
    return [int(column) for column in columns[at_edge & varies & ~mostly_zero]]
