"""Files with a sample in each column: spectra side by side, peak tables, MetaboAnalyst's layout."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.groups import MAX_REPLICATES, MIN_UNNAMED_SAMPLES
from aliquot.tables.layouts.axis import is_axis_like, is_smooth, log_sizes
from aliquot.tables.layouts.frame import Frame, Placed, unique_names
from aliquot.tables.layouts.headers import as_name
from aliquot.tables.layouts.layout import Layout, is_unit_row
from aliquot.tables.layouts.orientation import DATA_FILE
from aliquot.tables.layouts.spectra import on_first_axis
from aliquot.tables.notes import Note, info

_SIGNAL_WORDS = re.compile(r"^(area|datafile): *|( peak |:)(area|height)$", re.IGNORECASE)
_RAW_BLOCK = "Raw abundance"
"""Progenesis QI heads its second copy of the samples so."""


def transpose(
    grid: Grid, layout: Layout, body: Indices, file_stem: str, first_row: int
) -> tuple[Placed, list[Note]]:
    header = {row: grid.row(row) for row in layout.header}
    axis_copies = _axis_copies(grid, layout, body)
    samples = _sample_columns(grid, layout, list(header.values()), axis_copies)
    # Rows of classes and batches may stand above the names, as MS-DIAL writes them.
    while len(samples) > 2 and (top := min(header, default=0)) > first_row:
        if not grid.kinds[top - 1, samples].all():
            break
        header[top - 1] = grid.row(top - 1)
    samples = _without_repeats(grid, samples, header)
    if not len(samples):
        raise InputError(
            "With samples in columns, no column holds measurements.", "options.orientation"
        )
    described = np.setdiff1d(layout.columns, samples).tolist()
    notes: list[Note] = []
    if len(axis_copies) > 1 and np.array_equal(np.add(axis_copies, 1), samples):
        grid, body, notes = on_first_axis(grid, body, samples)
    feature_names = _feature_names(grid, body, described, list(header.values()), axis_copies)

    labels: dict[int, list[str]] = {}
    for row, texts in header.items():
        # Some spectrometers write the name above the sample's own copy of the axis.
        values = [texts[c] or (texts[c - 1] if c - 1 in axis_copies else "") for c in samples]
        is_signal = len(set(values)) == 1 and values[0] in names.SIGNAL
        if not is_signal and not (labels and is_unit_row(values)) and any(values):
            labels[row] = [_SIGNAL_WORDS.sub("", value) for value in values]
    headings = {row: _first_text(header[row][c] for c in described) for row in labels}
    if len(samples) == 1 and not labels:
        labels[-1], headings[-1] = [file_stem], "sample"
    if labels and not any(heading in names.SAMPLE for heading in headings.values()):
        row = max(labels, key=lambda row: (len(set(labels[row])), row in layout.header, row))
        n_names, levels = len(set(labels[row])), np.unique(grid.numbers[row, samples])
        are_classes = 1 < n_names < min(MIN_UNNAMED_SAMPLES, len(samples) / MAX_REPLICATES)
        # Samples are numbered 1, 2, 3. Concentrations recur, or have decimals, or start at zero.
        is_amount = n_names < len(samples) or (levels % 1).any() or levels[0] == 0
        are_levels = n_names > 2 and np.isfinite(levels).all() and np.median(np.diff(levels)) != 1
        if is_amount and are_levels:
            headings[row] = "Heading"
        elif headings[row] not in names.CLASS:
            headings[row] = "label" if are_classes else "sample"

    rows = np.array([*labels, *body], dtype=np.intp)
    numbers = np.ascontiguousarray(grid.numbers[np.ix_(rows, samples)].T)
    kinds = np.ascontiguousarray(grid.kinds[np.ix_(rows, samples)].T)
    for position, (row, values) in enumerate(labels.items()):
        if row < 0 or values != [header[row][column] for column in samples]:
            numbers[:, position], kinds[:, position] = np.nan, np.where(values, TEXT, 0)

    def text_of(position: int) -> list[str]:
        if position < len(labels):
            return labels[int(rows[position])]
        texts = grid.row(rows[position])
        return [texts[column] for column in samples]

    frame = Frame(
        unique_names([*(heading or "label" for heading in headings.values()), *feature_names]),
        numbers,
        kinds,
        lambda positions: [text_of(position) for position in positions],
        grid.decimal,
        hints=[texts[column] for texts in header.values() for column in described],
    )
    if len(details := [c for c in described if c not in axis_copies[1:]]) > 1 and header:
        shown = listing(_first_text(t[c] for t in header.values()) or "unnamed" for c in details)
        notes.append(info("feature_details", f"These describe the features, not samples: {shown}."))
    return Placed(frame, rows[None, :], samples[:, None]), notes


def _first_text(cells: Iterable[str]) -> str:
    return next(filter(None, cells), "")


def _axis_copies(grid: Grid, layout: Layout, body: Indices) -> list[int]:
    if layout.axis_column is None:
        return []
    values = grid.numbers[np.ix_(body[:200], layout.measured)]
    axis = grid.numbers[body[:200], layout.axis_column, None]
    if layout.axis_column == layout.measured[0] and len(layout.measured) % 2 == 0:
        is_axis = [is_axis_like(x[~np.isnan(x)]) for x in values.T[:20]]
        if all(is_axis[::2]) and not any(is_axis[1::2]):  # Pairs of x and y.
            return list(layout.measured[::2].tolist())
    # Each scan of a monochromator stops at slightly different wavelengths.
    half_step = np.fmin.reduce(np.abs(np.diff(axis[:, 0])), initial=np.inf) / 2
    same = np.isclose(values, axis, rtol=0, atol=half_step, equal_nan=True)
    return [int(column) for column in layout.measured[same.all(axis=0)]]


def _sample_columns(
    grid: Grid, layout: Layout, header: list[list[str]], axis_copies: list[int]
) -> Indices:
    # A sample without a single value still stands between the others.
    first, last = (layout.measured if len(layout.measured) else layout.columns)[[0, -1]]
    between = layout.columns[(layout.columns >= first) & (layout.columns <= last)]
    has_text = (grid.kinds[np.ix_(layout.body, between)] == TEXT).sum(axis=0) > 1
    usable = np.union1d(layout.measured, between[~has_text]) if len(layout.measured) else between
    naming = [] if axis_copies == [layout.columns[-1]] else [layout.name_column]
    candidates = np.setdiff1d(usable, [*naming, *axis_copies])
    if not header:
        return candidates
    top = header[-1]
    from_files = [c for c in candidates if any(DATA_FILE.search(row[c]) for row in header)]
    if len(from_files) >= 2:
        # A file may have a column each for its peak's area, height, m/z and retention time.
        kinds = ([c for c in from_files if q in top[c].casefold()] for q in ("area", "height"))
        return np.array(next(filter(None, kinds), from_files))
    families = (names.MASS, names.RETENTION, names.AXIS, names.SUBSTANCE, names.FEATURE)
    candidates = candidates[[not any(top[c] in each for each in families) for c in candidates]]
    is_described = len(layout.columns) - len(candidates) > 1 or not top[first]
    if len(candidates) < 4 or len(axis_copies) > 1 or not is_described:
        return candidates
    return _like_columns(grid, layout, candidates, top)


def _like_columns(grid: Grid, layout: Layout, candidates: Indices, top: list[str]) -> Indices:
    """Programs describe a peak in columns of any name, but write the samples side by side."""
    places = np.searchsorted(layout.columns, candidates)
    run = max(np.split(candidates, np.flatnonzero(np.diff(places) > 1) + 1), key=len)
    values = grid.numbers[np.ix_(layout.body[:500], run)]
    if is_smooth(values.T):
        return candidates
    # A blank is far weaker than the samples, but lacks values or rises and falls with them.
    sizes, ranks = log_sizes(values), np.nan_to_num(values).argsort(axis=0).argsort(axis=0)
    is_like = np.abs(sizes - np.median(sizes[len(run) // 2 :])) < 1
    typical = ranks[:, is_like].sum(axis=1) / max(1, is_like.sum())
    is_count = ~(values % 1 > 0).any(axis=0) & (values[:, is_like] % 1 > 0).any()
    is_like |= ~is_count & (np.abs(ranks - typical[:, None]).mean(axis=0) < len(values) / 6)
    is_like |= ((~(values > 0)).mean(axis=0) > 0.5) & ~np.isnan(values).all(axis=0)
    stems = Counter(re.sub(r"\d+", "#", top[column]) for column in run)
    is_like |= [stems[re.sub(r"\d+", "#", top[column])] > 1 for column in run]
    kept = np.flatnonzero(is_like)
    return run[kept[0] : kept[-1] + 1] if len(kept) else run


def _without_repeats(grid: Grid, samples: Indices, header: dict[int, list[str]]) -> Indices:
    """Leaves out means of the samples, and the raw values that follow the normalised ones."""
    kept = [c for c in samples if not any(row[c] in names.SUMMARY for row in header.values())]
    for row in range(min(max(header, default=0), 3)):
        if _RAW_BLOCK in (texts := grid.row(row)):
            kept = [column for column in kept if column < texts.index(_RAW_BLOCK)] or kept
    return np.array(kept, dtype=np.intp)


def _feature_names(
    grid: Grid, body: Indices, described: list[int], header: list[list[str]], axes: list[int]
) -> list[str]:
    """The first column of distinct names; else mass and retention time; else the first column."""
    described = described[:30]
    texts = dict(zip(described, grid.columns(described, body), strict=True))
    named = [c for c in described if np.mean(grid.kinds[body, c] == NUMBER) < 0.5]
    named = [c for c in named if len(set(texts[c]) - {""}) > 0.8 * len(body)]

    def headed(family: names.Names) -> list[int]:
        return [c for c in described if any(row[c] in family for row in header)][:1]

    chosen = named[:1] or headed(names.MASS) + headed(names.RETENTION)
    chosen = chosen or [c for c in axes[:1] if c in texts] or described[:1]
    parts = zip(*(map(as_name, texts[c], grid.kinds[body, c]) for c in chosen), strict=True)
    joined = ("@".join(filter(None, part)) for part in parts)
    return [name or f"Row {row + 1}" for name, row in zip(joined, body, strict=True)]
