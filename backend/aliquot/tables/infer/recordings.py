"""Consecutive readings of one recording, told from a table that is merely sorted.

In a sorted table a row is no closer to the next than to any other of its class. In a recording
the mean squared step is a small part of that distance (von Neumann's ratio).
"""

from collections.abc import Mapping
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.groups import codes_of
from aliquot.tables.infer.groupings import runs_of
from aliquot.tables.infer.likeness import MOST_ROWS, Indices, ranks, spread_evenly
from aliquot.tables.layouts.axis import in_order
from aliquot.tables.options import Recordings
from aliquot.tables.table import Annotation, Table

SHORTEST = 10
SHORTEST_SURE = 30
LONGER_THAN_A_DILUTION_SERIES = 100
LOG_RATIO, CLEAR_RATIO, DOUBTFUL_RATIO = 0.05, 0.5, 0.65
_MOST_COLUMNS = 30


def find_recordings(table: Table, rows: Indices, label: str) -> tuple[Recordings, bool] | None:
    """The rule, and whether the evidence is clear. `rows` holds one row of each sample."""
    if not _changes_rarely(table.annotations[label]):
        return None
    columns = dict(islice(table.annotations.items(), _MOST_COLUMNS))
    steady = [name for name in {label: 0, **columns} if _changes_rarely(table.annotations[name])]
    rule = Recordings(columns=[name for name in steady if name not in names.CLOCK or name == label])
    runs = runs_of(rule, table.annotations, table.n_rows)
    ordered = _ordered_columns({n: c for n, c in columns.items() if n not in rule.columns}, runs)
    if not all(ordered.values()):
        return None  # Sorted by a concentration or the like.
    times = [name for name in ordered if name in names.CLOCK]
    rule.clock = next(iter(times or ordered), None)
    pieces = runs_of(rule, table.annotations, table.n_rows)
    if rule.clock and _join_up(table.annotations[rule.clock], pieces, runs):
        rule.clock = None
    else:
        runs = pieces
    length = np.median(np.bincount(runs)[runs])
    steps = np.flatnonzero(np.diff(runs[rows]) == 0)
    if length < SHORTEST or len(steps) < 2 * SHORTEST or not runs.any():
        return None

    steps = steps[spread_evenly(len(steps), MOST_ROWS // 2)]
    here, after = np.split(ranks(table.features, np.r_[rows[steps], rows[steps + 1]]), 2)
    cells = [[table.annotations[n].text[row] for row in rows[steps]] for n in rule.columns]
    classes = codes_of(list(zip(*cells, strict=True)))
    spread = sum(
        2 * len(own) * own.var(axis=0, ddof=1).sum()
        for own in (here[classes == code] for code in np.flatnonzero(np.bincount(classes) > 1))
    )
    ratio = ((after - here) ** 2).sum() / spread if spread else 1
    # With a single feature, the ratio of independent rows has a standard error of 1 / sqrt(n).
    if ratio > min(DOUBTFUL_RATIO, 1 - 3 / np.sqrt(len(steps))):
        return None
    is_timed = bool(times) or length >= LONGER_THAN_A_DILUTION_SERIES
    is_clear = ratio <= CLEAR_RATIO and length >= SHORTEST_SURE
    return rule, bool(is_clear and (is_timed or not _has_trend(here, runs[rows[steps]])))


def clock_of_log(table: Table, rows: Indices, label: str) -> str | None:
    """The time column, if the rows are one log in which the quantity `label` creeps along."""
    columns = dict(islice(table.annotations.items(), _MOST_COLUMNS))
    clocks = [name for name in columns if name in names.CLOCK]
    if not clocks or len(rows) < LONGER_THAN_A_DILUTION_SERIES:
        return None
    steps = spread_evenly(len(rows) - 1, MOST_ROWS // 2)
    firsts, values = rows[steps], table.annotations[label].text
    if len({values[row] for row in firsts}) <= len(firsts) / 2:  # Levels, measured in turn.
        return None
    here, after = np.split(ranks(table.features, np.r_[firsts, rows[steps + 1]]), 2)
    if not ((after - here) ** 2).mean() < LOG_RATIO * 2 * here.var(axis=0).mean():
        return None
    for name in clocks:
        times = columns[name].text if (numbers := columns[name].numbers) is None else numbers
        if in_order(
            np.unique([times[row] for row in firsts], return_inverse=True)[1].astype(float)
        ):
            return name
    return None


def _join_up(clock: Annotation, pieces: Indices, runs: Indices) -> bool:
    """Whether each piece ends where the one above starts: one recording, saved newest first."""
    assert clock.numbers is not None
    times, starts = clock.numbers, np.flatnonzero(np.diff(pieces, prepend=-1))
    ends = np.append(starts[1:], len(times)) - 1
    gaps = (times[starts[:-1]] - times[ends[1:]])[np.diff(runs[starts]) == 0]
    return bool(len(gaps) and np.median(np.abs(gaps)) <= 3 * np.median(np.diff(times)))


def _changes_rarely(column: Annotation) -> bool:
    return sum(1 for _ in groupby(column.text)) * SHORTEST <= len(column.text)


def _ordered_columns(columns: Mapping[str, Annotation], runs: Indices) -> dict[str, bool]:
    """Those that rise or fall along the runs, and whether each is a clock or a counter."""
    found = {}
    for name, column in columns.items():
        if column.numbers is None or not len(steps := np.diff(column.numbers)[np.diff(runs) == 0]):
            continue
        rising, falling = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
        if min(rising, falling) * SHORTEST < max(rising, falling):
            is_even = np.isclose(steps, np.median(steps), rtol=0.1).mean() > 0.9
            is_clock = name in names.CLOCK | names.BOOKKEEPING
            is_clock |= bool(is_even) and not names.names_an_amount(name)
            if rising > falling or not is_clock:
                found[name] = is_clock
    return found


def _has_trend(values: NDArray[np.float64], runs: Indices) -> bool:
    """Whether a feature follows the rows' order, as when they are sorted by something unlisted."""
    strengths = []
    for run in np.flatnonzero(np.bincount(runs) > 4):
        own = values[runs == run] - values[runs == run].mean(axis=0)
        order = np.arange(len(own)) - (len(own) - 1) / 2
        lengths = np.linalg.norm(own, axis=0) * np.linalg.norm(order)
        strengths.append(np.abs(order @ own) / np.maximum(lengths, 1e-9))
    return bool(strengths) and bool(np.median(strengths, axis=0).max() > 0.8)
