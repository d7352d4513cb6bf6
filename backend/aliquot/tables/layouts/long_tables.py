"""Long tables, with a line for each sample and analyte or dye, spread into a row per sample."""

from itertools import permutations

import numpy as np
import pandas as pd

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.notation import EMPTY, NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES, codes_of, is_nested
from aliquot.tables.layouts.frame import Frame, Placed, unique_names
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import FileOptions, Pivot

_MAX_COLUMNS = 30
_MAX_VALUES = 8
_SAMPLES = (names.SAMPLE, names.SUBJECT, names.IDENTIFIER)


def spread(placed: Placed, options: FileOptions) -> tuple[Placed, Pivot | None, list[Note]]:
    """As the options say, or where headings and values agree. Values alone raise the question."""
    frame, is_long = placed.frame, options.orientation == "long"
    pivot = None if options.orientation == "rows" else options.pivot
    if not pivot and len(frame.names) <= _MAX_COLUMNS and (is_long or not options.orientation):
        pivot = _by_headings(frame, is_long)
        is_sure = is_long or (pivot and any(pivot.rows[0] in family for family in _SAMPLES))
        if (pivot := pivot or _by_values(frame)) and not is_sure:
            return placed, None, [_question(frame, pivot)]
    if not pivot and is_long:
        message = "Choose the columns that name the sample and the feature, and the values."
        raise InputError(message, "options.pivot")
    if not pivot:
        return placed, None, []
    wide, left_out = _gather(placed, pivot)
    message = (
        f"The lines of each {listing(map(quoted, pivot.rows))} are one row, with "
        f"{listing(pivot.values)} for each {quoted(pivot.feature)} as features."
    )
    if left_out:
        message += f" Left out for differing within a row: {listing(left_out)}."
    undo = fix("Keep the lines as rows", orientation="rows", pivot=None)
    return wide, pivot, [info("long_format", message, undo)]


def _question(frame: Frame, pivot: Pivot) -> Note:
    n_levels = len(set(frame.text(frame.index[pivot.feature])))
    message = (
        f"Each {quoted(pivot.rows[0])} has a line for each {quoted(pivot.feature)}. The lines are "
        f"read as {count(frame.n_rows, 'row')}. If they are parts of one measurement, pivot them "
        f"into {count(n_levels * len(pivot.values), 'feature')} a sample."
    )
    return warning(
        "maybe_long",
        message,
        fix(f"Pivot by {pivot.feature}", orientation="long", pivot=pivot.model_dump()),
        fix("Keep the lines as rows", orientation="rows"),
    )


def _numeric(frame: Frame) -> list[int]:
    return list(np.flatnonzero((frame.kinds >= NUMBER).mean(axis=0) > 0.5).tolist())


def _pivot(frame: Frame, sample: int, feature: int, values: list[int]) -> Pivot:
    counters = [name for name in frame.names if name in names.REPLICATE]
    rows = [frame.names[sample], *counters]
    return Pivot(rows=rows, feature=frame.names[feature], values=[frame.names[c] for c in values])


def _by_headings(frame: Frame, is_long: bool) -> Pivot | None:
    """Most samples come with most features, which a table of one analyte a sample lacks."""
    sample, feature, value = (
        next((c for family in each for c, name in enumerate(frame.names) if name in family), None)
        for each in (_SAMPLES, (names.SUBSTANCE, names.FEATURE, names.AXIS), (names.RESULT,))
    )
    if sample is None:
        sample = next((c for c, k in enumerate(frame.kinds[0]) if k == TEXT and c != feature), None)
    if sample is None or feature is None or value is None:
        return None
    samples, features = frame.text(sample), frame.text(feature)
    n_pairs, n_numeric = len(set(zip(samples, features, strict=True))), len(_numeric(frame))
    # Beside other numbers, a few recurring concentrations are the design, and those the results.
    values = frame.numbers[frame.kinds[:, value] == NUMBER, value]
    are_levels = n_numeric > 2 and len(np.unique(values)) <= len(values) / 4
    is_crossed = n_pairs >= max(2, len(set(features)) / 2 + 0.5) * len(set(samples))
    is_long = is_long or (n_numeric <= 6 and is_crossed and not are_levels)
    return _pivot(frame, sample, feature, [value]) if is_long else None


def _by_values(frame: Frame) -> Pivot | None:
    """Two columns are crossed, and the values differ more by one of them than by all else."""
    numeric = _numeric(frame)
    if not 0 < len(numeric) <= _MAX_VALUES:
        return None
    usable = [
        c for c, n in enumerate(frame.names) if not (n in names.REPLICATE or n in names.CLASS)
    ]
    keys = [c for c in usable[:6] if c not in numeric or not (frame.numbers[:, c] % 1 > 0).any()]
    frame.load_text(c for c in keys if c not in numeric)
    codes = {
        c: pd.factorize(frame.numbers[:, c], use_na_sentinel=False)[0]
        if c in numeric
        else codes_of(frame.text(c))
        for c in keys
    }
    sizes = {c: n for c, code in codes.items() if 3 <= (n := code.max() + 1) <= len(code) / 2}
    best, best_share = None, 0.5
    # Of two columns that could be the sample, the one with more values comes first.
    for sample, feature in permutations(sorted(sizes, key=lambda c: -sizes[c]), 2):
        n_pairs = len(pd.unique(codes[sample] * sizes[feature] + codes[feature]))
        is_sample = sample not in numeric or any(frame.names[sample] in f for f in _SAMPLES)
        n_needed = max(0.8 * sizes[sample] * sizes[feature], frame.n_rows / MAX_REPLICATES)
        if not is_sample or n_pairs < n_needed or any(frame.names[feature] in f for f in _SAMPLES):
            continue
        table = pd.DataFrame(frame.numbers)[[c for c in numeric if c in usable]]
        for key in sample, feature:  # What is the same throughout a sample or a dye describes it.
            table = table.loc[:, table.groupby(codes[key]).nunique().max() > 1]
        ranks = table.rank()
        share = (ranks.groupby(codes[feature]).transform("mean").var() / ranks.var()).mean()
        if share > best_share:
            best, best_share = _pivot(frame, sample, feature, list(map(int, table.columns))), share
    return best


def _gather(long: Placed, pivot: Pivot) -> tuple[Placed, list[str]]:
    """A sample's second line for a feature starts its second row. Also gives what is left out."""
    frame = long.frame
    wanted = [pivot.feature, *pivot.rows, *pivot.values]
    if absent := [name for name in wanted if name not in frame.index]:
        message = f"There is no column {listing(map(quoted, absent))} to pivot."
        raise InputError(f"{message} The columns are {listing(frame.names)}.", "options.pivot")
    if len(set(wanted)) < len(wanted):
        raise InputError("Each column can have only one part in a pivot.", "options.pivot")
    values = [frame.index[name] for name in pivot.values]
    others = [c for c, name in enumerate(frame.names) if name not in (pivot.feature, *pivot.values)]
    frame.load_text(others)
    features = [cell or "Unnamed" for cell in frame.text(frame.index[pivot.feature])]
    samples = codes_of(list(zip(*(frame.text(frame.index[n]) for n in pivot.rows), strict=True)))
    levels, level_of = codes_of(features), dict.fromkeys(features)
    repeats = pd.Series(levels).groupby([samples, levels]).cumcount()
    rows = codes_of((repeats * len(samples) + samples).tolist()).tolist()
    kept = [c for c in others if is_nested(rows, frame.text(c))]
    check_shape(max(rows) + 1, len(kept) + len(level_of) * len(values))

    by_level = np.full((max(rows) + 1, len(level_of)), -1)
    by_level[rows, levels] = np.arange(len(rows))
    last = by_level.max(axis=1, keepdims=True)
    lines = np.hstack([last.repeat(len(kept), axis=1), by_level.repeat(len(values), axis=1)])
    sources = np.array([*kept, *values * len(level_of)])
    numbers, kinds = frame.numbers[lines, sources], frame.kinds[lines, sources]
    numbers[lines < 0], kinds[lines < 0] = np.nan, EMPTY

    def text(column: int) -> list[str]:
        cells = frame.text(sources[column])
        return [cells[line] if line >= 0 else "" for line in lines[:, column]]

    described = [frame.names[c] for c in kept]
    suffixes = [f" {name}" for name in pivot.values] if len(values) > 1 else [""]
    wide = Frame(
        unique_names([*described, *(level + suffix for level in level_of for suffix in suffixes)]),
        numbers,
        kinds,
        lambda wanted: list(map(text, wanted)),
        frame.decimal,
        declared=dict.fromkeys(described, "metadata"),
        hints=[pivot.feature],
    )
    left_out = [frame.names[c] for c in others if c not in kept]
    return Placed(wide, long.grid_rows[lines, 0], long.grid_columns[:, sources]), left_out
