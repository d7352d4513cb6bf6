"""Files with a sample in each column: spectra side by side, peak tables, MetaboAnalyst's layout."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pandas as pd

from aliquot.errors import InputError, listing
from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import EMPTY, NUMBER, TEXT
from aliquot.tables.formats.blocks import merge_blocks
from aliquot.tables.formats.measured import Measured
from aliquot.tables.groups import MAX_REPLICATES, MIN_UNNAMED_SAMPLES
from aliquot.tables.layouts.axis import in_order, is_regular, is_smooth, is_swept, log_sizes
from aliquot.tables.layouts.frame import Frame, as_index, cut_out
from aliquot.tables.layouts.headers import as_name
from aliquot.tables.layouts.layout import Layout, is_unit_row
from aliquot.tables.layouts.orientation import DATA_FILE
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import FileOptions
from aliquot.tables.table import Axis

_SIGNAL_WORDS = re.compile(r"^(area|datafile): *|( peak |:)(area|height)$", re.IGNORECASE)
_UNIT = re.compile(r"[(\[/]\D+$")
_MOST_TRACES = 8
_Header = dict[int, list[str]]
_RAW_BLOCK = "Raw abundance"
"""Progenesis QI heads its second copy of the samples so."""


def transpose(
    grid: Grid, layout: Layout, body: Indices, stem: str, options: FileOptions, notes: list[Note]
) -> tuple[Frame, int]:
    """The header rows become the first columns. Also gives the top row, and adds to `notes`."""
    header = {row: grid.row(row) for row in layout.header}
    axes = _axis_copies(grid, layout, body)
    samples = _sample_columns(grid, layout, header, axes)
    # Rows of classes and batches may stand above the names, as MS-DIAL writes them.
    top, first_row = layout.top, options.skip_rows or 0
    while header and len(samples) > 2 and top > first_row and grid.kinds[top - 1, samples].all():
        top -= 1
        header[top] = grid.row(top)
    samples = _without_repeats(grid, samples, header, options.keep_summary_rows)
    if not len(samples):
        message = "With samples in columns, no column holds measurements."
        raise InputError(message, "options.orientation")
    described = np.setdiff1d(layout.columns, samples).tolist()
    if len(axes) > 1 and np.array_equal(np.add(axes, 1), samples):
        grid, body = _on_first_axis(grid, body, samples, notes)

    above = [[header[row][column] for column in samples] for row in sorted(header, reverse=True)]
    titles = max(above if axes else [], key=_how_like_names, default=[])
    if options.trace in titles:
        samples = samples[[titles.index(options.trace)]]
    elif options.trace and titles:
        message = f"No curve is headed {quoted(options.trace)}. Read as samples: {listing(titles)}."
        notes.append(warning("absent_trace", message))
    elif len(axes) == 1 and 1 < len(titles) <= _MOST_TRACES:
        notes += _may_be_traces(titles, grid.numbers[np.ix_(body, samples)], options)

    labels: dict[int, list[str]] = {}
    for row, texts in header.items() if options.trace not in titles else ():
        # Some spectrometers write the name above the sample's own copy of the axis.
        values = [texts[c] or (texts[c - 1] if c - 1 in axes else "") for c in samples]
        is_signal = len(set(values)) == 1 and values[0] in names.SIGNAL
        if not is_signal and not (labels and is_unit_row(values)) and any(values):
            labels[row] = [_SIGNAL_WORDS.sub("", value) for value in values]
    headings = {r: next((header[r][c] for c in described if header[r][c]), "label") for r in labels}
    if len(samples) == 1 and not labels:
        labels[-1], headings[-1] = [stem], "sample"
    if labels and not any(heading in names.SAMPLE for heading in headings.values()):
        row = max(labels, key=lambda row: (len(set(labels[row])), row in layout.header, row))
        n_names, levels = len(set(labels[row])), np.unique(grid.numbers[row, samples])
        are_classes = 1 < n_names < min(MIN_UNNAMED_SAMPLES, len(samples) / MAX_REPLICATES)
        # Samples are numbered 1, 2, 3. Concentrations recur, or have decimals, or start at zero.
        is_amount = n_names < len(samples) or (levels % 1).any() or levels[0] == 0
        are_levels = n_names > 2 and np.isfinite(levels).all() and np.median(np.diff(levels)) != 1
        if is_amount and are_levels:
            headings[row] = "Heading"
        elif headings[row] == "label" or headings[row] not in names.CLASS:
            headings[row] = "label" if are_classes else "sample"
        elif n_names == len(samples) and len(described) > 1:  # It is the class of each compound.
            headings[row] = "sample"

    typed = {row: [texts[column] for column in samples] for row, texts in header.items()}
    written = {n: cells for n, (row, cells) in enumerate(labels.items()) if cells != typed.get(row)}
    features = _feature_names(grid, body, described[:30], header, axes)
    rows = np.array([[*labels, *body]], dtype=np.intp)
    frame = cut_out(grid, [*headings.values(), *features], rows, samples[:, None], written)
    frame.hints = [texts[column] for texts in header.values() for column in axes[:1] or described]
    if len(details := [c for c in described if c not in axes[1:]]) > 1 and header:
        shown = listing(next((t[c] for t in header.values() if t[c]), "unnamed") for c in details)
        notes.append(info("feature_details", f"These describe the features, not samples: {shown}."))
    return frame, int(rows.min(where=rows >= 0, initial=layout.top))


def _how_like_names(cells: list[str]) -> tuple[bool, int]:
    return not is_unit_row(cells), len(set(cells))


def _may_be_traces(titles: list[str], values: np.ndarray, options: FileOptions) -> list[Note]:
    """A few columns of unlike units or sizes may be one sample's result, reference and dark."""
    kinds = {(title in names.SIGNAL, *_UNIT.findall(title)) for title in titles}
    if _share_a_stem(titles).any() or (len(kinds) == 1 and np.ptp(log_sizes(values)) < 1.5):
        return []
    message = f"Are these {len(titles)} samples, or traces of one sample: {listing(titles)}?"
    fixes = (fix(f"Read only {title}", trace=title) for title in titles)
    if options.orientation:
        return [info("several_traces", message, *fixes)]
    return [warning("several_traces", message, *fixes, fix("Keep all", orientation="columns"))]


def _axis_copies(grid: Grid, layout: Layout, body: Indices) -> list[int]:
    if layout.axis_column is None:
        return []
    values = grid.numbers[np.ix_(body[:200], layout.measured)]
    axis = grid.numbers[body[:200], layout.axis_column, None]
    if layout.axis_column in layout.measured[::2] and len(layout.measured) % 2 == 0:
        is_axis = [is_regular(x) or is_swept(x) for x in (c[~np.isnan(c)] for c in values.T[:20])]
        if all(is_axis[::2]) and not any(is_axis[1::2]):  # Pairs of x and y.
            return list(layout.measured[::2].tolist())
    # Each scan of a monochromator stops at slightly different wavelengths.
    half_step = np.fmin.reduce(np.abs(np.diff(axis[:, 0])), initial=np.inf) / 2
    same = np.isclose(values, axis, rtol=0, atol=half_step, equal_nan=True)
    return list(layout.measured[same.all(axis=0)].tolist())


def _on_first_axis(
    grid: Grid, body: Indices, spectra: Indices, notes: list[Note]
) -> tuple[Grid, Indices]:
    """Columns that each have an axis to their left, in the rows of the range that all share."""
    x, y = (grid.numbers[np.ix_(body, columns)] for columns in (spectra - 1, spectra))
    is_point = ~np.isnan(x)
    step = np.nanmedian(np.abs(np.diff(x[:, 0])))
    if is_swept(x[is_point[:, 0], 0]):  # Interpolating would mix the way there with the way back.
        if (np.abs(x - x[:, :1]) > step / 2).any():
            raise InputError("The scans sweep different ranges. Import them apart.", "file")
        return grid, body[is_point[:, 0]]
    if np.allclose(x, x[:, :1], rtol=0, atol=step / 20, equal_nan=True):
        return grid, body
    axes = (Axis(x[used, n], "Position") for n, used in enumerate(is_point.T))
    blocks = [Measured(y[None, is_point[:, n], n], axis) for n, axis in enumerate(axes)]
    merged = merge_blocks(blocks, FileOptions())
    if len(merged.values) < len(blocks):
        raise InputError("The spectra share no range of their axes. Import them apart.", "file")
    notes += merged.notes
    rows = body[np.isin(x[:, 0], merged.axis.positions)]
    numbers, kinds, cells = grid.numbers.copy(), grid.kinds.copy(), np.ix_(rows, spectra)
    numbers[cells] = merged.values.T
    # Stray text stays where it is, so that its cell is named.
    found = np.where(np.isnan(merged.values.T), EMPTY, NUMBER)
    kinds[cells] = np.where(kinds[cells] == TEXT, TEXT, found)
    return replace(grid, numbers=numbers, kinds=kinds), rows


def _sample_columns(grid: Grid, layout: Layout, header: _Header, axes: list[int]) -> Indices:
    # A sample without a single value still stands between the others.
    first, last = (layout.measured if len(layout.measured) else layout.columns)[[0, -1]]
    between = layout.columns[(layout.columns >= first) & (layout.columns <= last)]
    has_text = (grid.kinds[np.ix_(layout.body, between)] == TEXT).sum(axis=0) > 1
    usable = np.union1d(layout.measured, between[~has_text]) if len(layout.measured) else between
    values = grid.numbers[as_index(layout.body)]
    down = values[:, layout.name_column]
    is_curve = not (header or axes or in_order(down)) and is_smooth(down[None])
    naming = [] if is_curve or axes == [layout.columns[-1]] else [layout.name_column]
    candidates = np.setdiff1d(usable, [*naming, *axes])
    if axes and axes[0] > first and is_swept(values[:, axes[0]]):
        # A potentiostat writes its clock, then potentials, currents, and then ranges and flags.
        after = [c for c in candidates if c > axes[0] and not is_swept(values[:, c])]
        return np.array(list(takewhile(lambda c: (values[:, c] % 1 > 0).any(), after)), np.intp)
    if not header:
        return candidates
    top = header[max(header)]
    from_files = [c for c in candidates if any(DATA_FILE.search(t[c]) for t in header.values())]
    if len(from_files) >= 2:
        # A file may have a column each for its peak's area, height, m/z and retention time.
        kinds = ([c for c in from_files if q in top[c].casefold()] for q in ("area", "height"))
        return np.array(next(filter(None, kinds), from_files))
    candidates = candidates[[top[column] not in names.PEAK_DETAIL for column in candidates]]
    is_described = len(layout.columns) - len(candidates) > 1 or not top[first]
    if len(candidates) < 4 or len(axes) > 1 or not is_described:
        return candidates

    # Programs describe a peak in columns of any name, but write the samples side by side.
    places = np.searchsorted(layout.columns, candidates)
    run = max(np.split(candidates, np.flatnonzero(np.diff(places) > 1) + 1), key=len)
    values = values[:500, run]
    if is_smooth(values.T):
        return candidates
    # A blank is far weaker than the samples, but lacks values or rises and falls with them.
    sizes, ranks = log_sizes(values), np.nan_to_num(values).argsort(axis=0).argsort(axis=0)
    is_like = np.abs(sizes - np.median(sizes[len(run) // 2 :])) < 1
    typical = ranks[:, is_like].sum(axis=1) / max(1, is_like.sum())
    is_count = ~(values % 1 > 0).any(axis=0) & (values[:, is_like] % 1 > 0).any()
    is_like |= ~is_count & (np.abs(ranks - typical[:, None]).mean(axis=0) < len(values) / 6)
    is_like |= ((~(values > 0)).mean(axis=0) > 0.5) & ~np.isnan(values).all(axis=0)
    kept = np.flatnonzero(is_like | _share_a_stem([top[column] for column in run]))
    return run[kept[0] : kept[-1] + 1] if len(kept) else run


def _share_a_stem(titles: list[str]) -> np.ndarray:
    return pd.Index([re.sub(r"\d+", "#", title) for title in titles]).duplicated(keep=False)


def _without_repeats(grid: Grid, samples: Indices, header: _Header, keep_sums: bool) -> Indices:
    """Leaves out means of the samples, and the statistics and raw values around normalised ones."""
    kept = [c for c in samples if not any(row[c] in names.SUMMARY for row in header.values())]
    for row in range(min(max(header, default=0), 3)):
        if _RAW_BLOCK in (texts := grid.row(row)):
            end = texts.index(_RAW_BLOCK)
            start = max((c for c in range(end) if texts[c] and not keep_sums), default=0)
            kept = [column for column in kept if start <= column < end] or kept
    return np.array(kept, dtype=np.intp)


def _feature_names(
    grid: Grid, body: Indices, described: list[int], header: _Header, axes: list[int]
) -> list[str]:
    """The first column of distinct names; else mass and retention time; else the axis."""
    texts = dict(zip(described, grid.columns(described, body), strict=True))
    # Neither numbers nor a spectrum written into one cell (`50:18 51:4`) make a name.
    named = [c for c in described if np.mean(grid.kinds[body, c] == NUMBER) < 0.5]
    named = [c for c in named if not re.fullmatch(r"[\d.:; ]{40,}", max(texts[c], key=len))]
    chosen = [c for c in named if len(set(texts[c]) - {""}) > 0.8 * len(body)][:1]
    for family in () if chosen else (names.MASS, names.RETENTION):
        chosen += [c for c in described if any(row[c] in family for row in header.values())][:1]
    chosen = chosen or [c for c in axes[:1] if c in texts] or described[:1]
    rows = zip(body, *(map(as_name, texts[c], grid.kinds[body, c]) for c in chosen), strict=True)
    return ["@".join(filter(None, part)) or f"Row {row + 1}" for row, *part in rows]
