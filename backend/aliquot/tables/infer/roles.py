"""Which columns are proposed as features, and why the other numeric ones are not."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import count_distinct
from aliquot.tables.infer import codes
from aliquot.tables.layouts.axis import MIN_POINTS, Band, find_bands, is_regular
from aliquot.tables.layouts.frame import Frame

_QUANTITY = re.compile(r"-?\d[\d.,]* ?([^\d.,].{0,20})")
_NAME_WITH_NUMBER = re.compile(r"0\d+|\d+[ _-]?[^\W\d_].*|[^\W\d_]+[ _-]?\d+")
_SPREAD = re.compile(
    r"(?i:(?<![a-z])(?:err(?:or)?|unc(?:ertainty)?|r?sd|std|st\.?dev|sigma)(?![a-z]))|±|\+/-"
    r"|(?<=[ _.(])[12]?(?:se|sem|SE|SEM)\b"
)
_TRIM = " _.()0123456789"
_UNCERTAINTY, _SETTING = "the uncertainty of another column", "a setting of the instrument"
SENSOR_SIGNAL = "a sensor's signal"
NEVER_A_LABEL = {_UNCERTAINTY, _SETTING, SENSOR_SIGNAL, "an identifier", "a row counter"}
_CODES = [(names.REPLICATE, "a replicate number"), (names.CLASS, "a class code")]
_CODES += [(names.DESIGN, "part of the design")]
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
    for column in np.flatnonzero(numeric & (n_text >= 3))[: codes.EDGE].tolist():
        if len(set(frame.text(column))) <= min(codes.EDGE, frame.n_rows / 3):  # 0, 5, 10, blank
            numeric[column], reasons[frame.names[column]] = False, "a few levels, some of them text"
    if len(numeric) > 1 and numeric[0] and _holds_names(frame):
        numeric[0], reasons[frame.names[0]] = False, "an identifier"
    hints = [*frame.hints, *(frame.names[c] for c in np.flatnonzero(~numeric)[:20])]
    # The numbers that stand in for a missing header say nothing until the class is set aside.
    unnamed = [codes.is_unnamed(name) for name in frame.names]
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
        for column in beside[codes.series_sizes(frame, beside) < MIN_POINTS].tolist():
            demote(column, "a reference value beside the spectra")
    others = np.flatnonzero(is_feature & ~in_band)
    assigned = codes.find_codes(frame, others, ~is_feature)
    for column, reason in [*_settings(frame, others), *assigned]:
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
        bands = find_bands(np.where(is_feature, frame.names, "").tolist(), frame.numbers)
    reasons |= dict.fromkeys(_numbers_with_text(frame, ~numeric), WITH_UNITS)
    return Proposal(is_feature, reasons, bands)


def _holds_names(frame: Frame) -> bool:
    """`01`, `02`, `03 rim` in the first column are no measurements with slips among them."""
    cells = set(frame.text(0) if codes.is_whole(frame.numbers[:, 0]) else [])
    return sum(bool(_NAME_WITH_NUMBER.fullmatch(cell)) for cell in cells) >= 2


def _shadows(frame: Frame, columns: NDArray[np.intp]) -> Iterator[tuple[int, str]]:
    """`Fe Error` beside `Fe`, or `Fe_std` anywhere. What stands before such pairs is a setting."""
    pairs: dict[str, dict[int, int]] = defaultdict(dict)
    for previous, column in pairwise(columns.tolist()):
        before, name = frame.names[previous], frame.names[column]
        if found := _SPREAD.search(name):
            stem = name[: found.start()].strip(" _.(") or name[found.end() :].strip(_TRIM)
            # `MQ3_mean` and `MQ3_std` both describe a sensor's response, and SE may be selenium.
            is_clear = found[0].lower() not in ("std", "se")
            is_beside = is_clear and column == previous + 1 and stem in before
            if is_beside or stem in frame.index:
                pairs[""][column] = frame.index.get(stem, previous)
        elif name.startswith(before) and (ending := name[len(before) :]).strip(_TRIM):
            own, other = np.abs(frame.numbers[: codes.FIRST_ROWS, [column, previous]]).T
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
    has_block = max(ends - starts, default=0) >= MIN_POINTS + len(lone) - 1
    return list(lone.tolist()) if has_block else []


def _beside_series(frame: Frame, is_feature: NDArray[np.bool_]) -> list[int]:
    """`Brix` beside `V1` to `V60` is what they predict, unless another column could be that."""
    if codes.has_label(frame, ~is_feature):
        return []
    columns = np.flatnonzero(is_feature)
    beside = columns[codes.series_sizes(frame, columns) < 4]
    is_few = len(beside) <= min(codes.EDGE, len(columns) / 5)
    return [c for c in beside.tolist() if is_few and frame.names[c] not in names.SIGNAL]


def _numbers_with_text(frame: Frame, is_text: NDArray[np.bool_]) -> Iterator[str]:
    columns = np.flatnonzero(is_text)[:50].tolist()
    frame.load_text(columns)
    for column in columns:
        cells = [_QUANTITY.fullmatch(cell) for cell in frame.text(column)[:20] if cell]
        n = sum(bool(m and (m[1].startswith(("±", "+/-")) or names.is_unit(m[1]))) for m in cells)
        if n > len(cells) / 2 and not names.describes_rows(frame.names[column]):
            yield frame.names[column]


def _reason_by_name(frame: Frame, column: int) -> str | None:
    name = frame.names[column]
    if name in names.REFERENCE or (name == "y" and "x" not in frame.index):
        return "a reference value or a property of the sample"
    if not names.describes_rows(name):
        is_clock = name in names.CLOCK and name not in names.SIGNAL and frame.n_rows >= 20
        return "a time" if is_clock and is_regular(frame.numbers[:, column]) else None
    if name in names.SAMPLE or name in names.SUBJECT:
        return "an identifier"
    if names.words(name).startswith("time") or names.words(name).endswith("date"):
        return "a time"
    reason = next((why for family, why in _CODES if name in family), "a counter or an identifier")
    return reason if codes.is_whole(frame.numbers[:, column]) else None


def _settings(frame: Frame, columns: NDArray[np.intp]) -> Iterator[tuple[int, str]]:
    """What an instrument writes before its results stays the same; its clock steps evenly."""
    if len(columns) <= 3 or frame.n_rows < 20:
        return
    first = frame.numbers[:, columns[: codes.EDGE]]
    is_fixed = (count_distinct(first) == 1) & (frame.kinds[0, columns[: codes.EDGE]] == NUMBER)
    is_fixed &= (first[0] != 0) & (codes.series_sizes(frame, columns)[: codes.EDGE] == 0)
    # Several calibration constants also mark what varies between them as the instrument's.
    constants = np.flatnonzero(is_fixed & (first[0] % 1 > 0))
    n = constants[-1] + 1 if len(set(first[0, constants])) >= 3 else is_fixed.argmin()
    if len(columns) > 3 * n - 3:
        yield from ((column, _SETTING) for column in columns[:n].tolist())
    for end, inner in columns[[[0, 1], [-1, -2]]].tolist():
        is_even = [is_regular(frame.numbers[:, column]) for column in (end, inner)]
        if is_even == [True, False] and not codes.NUMBERED.fullmatch(frame.names[end]):
            yield end, "it steps evenly, as a time or a position does"
