"""Long tables, with a line for each sample and analyte or dye, spread into a row per sample."""

from itertools import permutations

import numpy as np
import pandas as pd

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES, codes_of, is_nested
from aliquot.tables.layouts.axis import MIN_POINTS
from aliquot.tables.layouts.frame import Frame, cut_out
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import FileOptions, Pivot

_MAX_COLUMNS = 30
_MAX_VALUES = 8


def spread(frame: Frame, options: FileOptions, notes: list[Note]) -> tuple[Frame, Pivot | None]:
    """As the options say, or where headings and values agree. Either alone raises the question."""
    is_long, keep = options.orientation == "long", "Keep the lines as rows"
    pivot = None if options.orientation == "rows" else options.pivot
    if not pivot and len(frame.names) <= _MAX_COLUMNS and (is_long or not options.orientation):
        pivot, is_sure = _find_pivot(frame, is_long)
        if pivot and not (is_sure or is_long):
            n_features = len(set(frame.text(frame.index[pivot.feature]))) * len(pivot.values)
            message = (
                f"Each {quoted(pivot.rows[0])} has a line for each {quoted(pivot.feature)}. The "
                f"lines are read as {count(frame.n_rows, 'row')}. If they are parts of one "
                f"measurement, pivot them into {count(n_features, 'feature')} a sample."
            )
            do = fix(f"Pivot by {pivot.feature}", orientation="long", pivot=pivot.model_dump())
            notes.append(warning("maybe_long", message, do, fix(keep, orientation="rows")))
            return frame, None
    if not pivot and is_long:
        message = "Choose the columns that name the sample and the feature, and the values."
        raise InputError(message, "options.pivot")
    if not pivot:
        return frame, None
    wide, left_out = _gather(frame, pivot)
    message = (
        f"The lines of each {listing(map(quoted, pivot.rows))} are one row, with "
        f"{listing(pivot.values)} for each {quoted(pivot.feature)} as features."
    )
    if left_out:
        message += f" Left out for differing within a row: {listing(left_out)}."
    notes.append(info("long_format", message, fix(keep, orientation="rows", pivot=None)))
    return wide, pivot


def _find_pivot(frame: Frame, is_long: bool) -> tuple[Pivot | None, bool]:
    """Headings propose the sample, the feature and the value. Also whether that is beyond doubt."""
    numeric = np.flatnonzero((frame.kinds >= NUMBER).mean(axis=0) > 0.5).tolist()
    counters = [name for name in frame.names if name in names.REPLICATE]
    sample = _headed(frame, names.SAMPLE, names.SUBJECT, names.IDENTIFIER)
    feature = _headed(frame, names.SUBSTANCE, names.FEATURE, names.AXIS)
    value, is_sure, found = _headed(frame, names.RESULT), sample is not None, None
    if is_timed := feature is None:  # Traces over time, or else a log.
        feature, is_sure = _headed(frame, names.CLOCK), False
    if sample is None:
        sample = next((c for c, k in enumerate(frame.kinds[0]) if k == TEXT and c != feature), None)
    if sample is not None and feature is not None and value is not None:
        samples, features = frame.text(sample), frame.text(feature)
        each_has = len(set(zip(samples, features, strict=True))) / len(set(samples))
        # Beside other numbers, a few recurring concentrations are the design.
        values = frame.numbers[frame.kinds[:, value] == NUMBER, value]
        are_levels = len(numeric) > 2 and len(np.unique(values)) <= len(values) / 4
        fewest = max(MIN_POINTS, len(set(features)) / 2) if is_timed else 2
        if is_long or (each_has >= fewest and len(numeric) <= _MAX_VALUES and not are_levels):
            found = sample, feature, [value]
            is_sure &= len(numeric) <= 6 and each_has * 2 > len(set(features))
    if not (chosen := found or _crossed_columns(frame, numeric)):
        return None, False
    rows, values = [frame.names[chosen[0]], *counters], [frame.names[c] for c in chosen[2]]
    return Pivot(rows=rows, feature=frame.names[chosen[1]], values=values), is_sure and bool(found)


def _headed(frame: Frame, *families: names.Names) -> int | None:
    return next((c for each in families for c, n in enumerate(frame.names) if n in each), None)


def _crossed_columns(frame: Frame, numeric: list[int]) -> tuple[int, int, list[int]] | None:
    """A sample, a feature by which the values differ more than by all else, and those values."""
    if not 0 < len(numeric) <= _MAX_VALUES:
        return None
    usable = [c for c, n in enumerate(frame.names) if n not in names.REPLICATE | names.CLASS]
    keys = [c for c in usable[:6] if c not in numeric or not (frame.numbers[:, c] % 1 > 0).any()]
    codes = {frame.index[name]: codes_of(text) for name, text in frame.load_text(keys).items()}
    sizes = {c: n for c, code in codes.items() if 3 <= (n := code.max() + 1) <= len(code) / 2}
    best, best_share = None, 0.5
    # Of two columns that could be the sample, the one with more values comes first.
    for sample, feature in permutations(sorted(sizes, key=lambda c: -sizes[c]), 2):
        n_pairs = len(pd.unique(codes[sample] * sizes[feature] + codes[feature]))
        is_sample = sample not in numeric or frame.names[sample] in names.ROW_NAME
        n_needed = max(0.8 * sizes[sample] * sizes[feature], frame.n_rows / MAX_REPLICATES)
        if not is_sample or n_pairs < n_needed or frame.names[feature] in names.ROW_NAME:
            continue
        table = pd.DataFrame(frame.numbers)[[c for c in numeric if c in usable]]
        for key in sample, feature:  # What is the same throughout a sample or a dye describes it.
            table = table.loc[:, table.groupby(codes[key]).nunique().max() > 1]
        ranks = table.rank()
        share = (ranks.groupby(codes[feature]).transform("mean").var() / ranks.var()).mean()
        if share > best_share:
            best, best_share = (sample, feature, list(map(int, table.columns))), share
    return best


def _gather(frame: Frame, pivot: Pivot) -> tuple[Frame, list[str]]:
    """A sample's second line for a feature starts its second row. Also gives what is left out."""
    wanted = [pivot.feature, *pivot.rows, *pivot.values]
    if absent := [name for name in wanted if name not in frame.index]:
        message = f"There is no column {listing(map(quoted, absent))} to pivot."
        raise InputError(f"{message} The columns are {listing(frame.names)}.", "options.pivot")
    if len(set(wanted)) < len(wanted):
        raise InputError("Each column can have only one part in a pivot.", "options.pivot")
    others = [name for name in frame.names if name not in (pivot.feature, *pivot.values)]
    text = frame.load_text(frame.index[name] for name in (pivot.feature, *others))
    features = [cell or "Unnamed" for cell in text[pivot.feature]]
    samples = codes_of(list(zip(*(text[name] for name in pivot.rows), strict=True)))
    levels, level_of = codes_of(features), dict.fromkeys(features)
    repeats = pd.Series(levels).groupby([samples, levels]).cumcount()
    rows = codes_of((repeats * len(samples) + samples).tolist()).tolist()
    kept = [name for name in others if is_nested(rows, text[name])]
    check_shape(max(rows) + 1, len(kept) + len(level_of) * len(pivot.values))

    assert frame.origin
    grid, lines, letters = frame.origin
    by_level = np.full((max(rows) + 1, len(level_of)), -1)
    by_level[rows, levels] = lines[:, 0]
    last = by_level.max(axis=1, keepdims=True)
    lines = np.hstack([last.repeat(len(kept), axis=1), by_level.repeat(len(pivot.values), axis=1)])
    sources = [frame.index[name] for name in (*kept, *pivot.values * len(level_of))]
    suffixes = [f" {name}" for name in pivot.values] if len(pivot.values) > 1 else [""]
    headings = [*kept, *(level + suffix for level in level_of for suffix in suffixes)]
    wide = cut_out(grid, headings, lines, letters[:, sources], {})
    wide.declared, wide.hints = dict.fromkeys(kept, "metadata"), [pivot.feature]
    return wide, [name for name in others if name not in kept]
