"""One file as a frame, with what was assumed on the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from aliquot.errors import InputError
from aliquot.phrases import name_rows
from aliquot.tables.cells import notation
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import EMPTY, NUMBER, TEXT, clean
from aliquot.tables.formats.measured import SAMPLE, TITLE, Measured
from aliquot.tables.formats.plate import Plates
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.block_names import heading_rows
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.layouts.headers import read_rows
from aliquot.tables.layouts.layout import find_layout, measurement_rows
from aliquot.tables.layouts.long_tables import spread
from aliquot.tables.layouts.maps import UNFOLD, map_in_grid, map_in_spectra, unfold
from aliquot.tables.layouts.orientation import describe_verdict, judge_orientation
from aliquot.tables.layouts.transposed import transpose
from aliquot.tables.layouts.well_blocks import list_wells
from aliquot.tables.notes import Note, fix, info, warning
from aliquot.tables.options import FileLayout, FileOptions

_NO_ROWS = "The file is not a table of measurements: it has no rows below its header."
_LAYOUTS = [
    ("rows", None),
    ("rows", 1),
    ("columns", None),
    ("rows", 0),
    ("wells", None),
    ("map", None),
]
"""Orientations, each with its number of header rows."""
_Reading = tuple[Frame, dict[str, Any], list[Note]]
"""With the fields of the file's layout that were settled."""


@dataclass
class Sheet:
    source: Source
    options: FileOptions
    layout: FileLayout
    frame: Frame
    notes: list[Note]


def read_sheet(source: Source, opened: Grid | Measured | Plates, options: FileOptions) -> Sheet:
    if isinstance(opened, Plates):
        raise InputError("The file holds a plate, but a table is needed here.", "file")
    if isinstance(opened, Measured):
        frame, found, notes = _read_spectra(opened, source.stem, options)
    else:
        frame, found, notes = _read_grid(opened, source.stem, options)
        above = np.flatnonzero(opened.kinds[: found["skip_rows"]].any(axis=1))
        if options.skip_rows is None and len(above):
            message = f"Left out as a title or notes above the table: {name_rows(above)}."
            # Several words just above a table without a header are likely to be that header.
            is_odd = not found.get("header_rows", 1) and (opened.kinds[above[-1]] == TEXT).sum() > 2
            undo = fix("Start at the first row", skip_rows=0)
            notes.insert(0, (warning if is_odd else info)("title_rows", message, undo))
    if options.missing_values:
        _mark_missing(frame, options.missing_values)
    layout = opened.layout.model_copy(update=found)
    return Sheet(source, options, layout, frame, [*opened.notes, *notes])


def best_reading(
    source: Source, options: FileOptions, score: Callable[[Sheet], int], perfect: int
) -> Sheet:
    """For a file whose columns are known: the usual reading, unless another scores higher."""
    opened = open_file(source, options)
    best, best_score, failure = None, -1, None
    # The fellow of a long table may have been pivoted already.
    chosen = options.model_dump(include={"orientation", "header_rows"}, exclude_none=True)
    others = ({"orientation": way, "header_rows": n, "pivot": None} | chosen for way, n in _LAYOUTS)
    for layout in [{}, *others]:
        try:
            sheet = read_sheet(source, opened, options.model_copy(update=layout))
        except InputError as error:
            failure = failure if layout else error
            continue
        if (points := score(sheet)) > best_score:
            best, best_score = sheet, points
        if best_score >= perfect or (sheet.layout.measured and best_score):
            break
    if failure and best_score <= 0:
        raise failure
    assert best is not None
    return best


def _read_grid(grid: Grid, file_stem: str, options: FileOptions) -> _Reading:
    if options.orientation == "wells":
        frame, top = list_wells(grid)
        return frame, {"orientation": "wells", "skip_rows": top}, []
    orientation, notes = options.orientation or ("long" if options.pivot else None), []
    layout = find_layout(grid, options, allow_axis=orientation in (None, "columns", "map"))
    as_map = map_in_grid(grid, layout) if orientation in (None, "map") else None
    if (unfolded := unfold(as_map, orientation, file_stem)) and as_map:
        above = np.count_nonzero(grid.kinds[as_map.top : layout.body[0]].any(axis=1))
        place = {"orientation": "map", "skip_rows": as_map.top, "header_rows": int(above)}
        return unfolded[0], place, unfolded[1]
    if not orientation and len(layout.body):
        verdict = judge_orientation(grid, layout)
        notes = describe_verdict(grid, layout, verdict)
        for note in notes if as_map and verdict.is_doubtful else []:
            note.fixes.append(UNFOLD)
        orientation = "columns" if verdict.in_columns else "rows"
        if layout.axis_column is not None and not verdict.in_columns:
            layout = find_layout(grid, options, allow_axis=False)
    body, left_out = measurement_rows(grid, layout, options.keep_summary_rows)
    if not len(body):
        raise InputError(_NO_ROWS, "file")
    top, pivot = layout.top, None
    if orientation == "columns":
        frame, top = transpose(grid, layout, body, file_stem, options, notes)
    else:
        if len(headings := heading_rows(grid, layout, body)):
            without = replace(layout, body=np.setdiff1d(layout.body, headings))
            left_out = measurement_rows(grid, without, options.keep_summary_rows)[1]
        frame, pivot = spread(read_rows(grid, layout, body, headings, notes), options, notes)
    found = {"skip_rows": top, "header_rows": len(layout.header) + layout.top - top, "pivot": pivot}
    return frame, {**found, "orientation": "long" if pivot else orientation}, notes + left_out


def _read_spectra(measured: Measured, file_stem: str, options: FileOptions) -> _Reading:
    """The sample, the other annotations, then a column for each point, unless they are a map."""
    if unfolded := unfold(map_in_spectra(measured), options.orientation, file_stem):
        return unfolded[0], {"orientation": "map"}, unfolded[1]
    n, titles = len(measured.values), [clean(str(t)) for t in measured.annotations.get(TITLE, [])]
    if not all(titles) or len(set(titles)) < 2:  # A lone title is often the instrument's default.
        titles = [f"{file_stem} {number + 1}" for number in range(n)] if n != 1 else [file_stem]
    annotations = {SAMPLE: titles, **measured.annotations}
    given = dict(enumerate(annotations.values()))
    texts = {c: list(map(clean, a)) for c, a in given.items() if not isinstance(a, np.ndarray)}
    before = (np.full(n, np.nan) if column in texts else given[column] for column in given)
    numbers = np.column_stack([*before, measured.values])
    is_number = np.abs(numbers) <= notation.MAX_MAGNITUDE
    numbers[~is_number] = np.nan
    kinds = np.where(is_number, np.uint8(NUMBER), np.uint8(EMPTY))
    for column, text in texts.items():
        kinds[:, column] = np.where(text, TEXT, EMPTY)

    def text_of(column: int) -> list[str]:
        return texts.get(column) or ["" if np.isnan(x) else f"{x:.15g}" for x in numbers[:, column]]

    positions = np.asarray(measured.axis.positions, np.float64)
    names, columns = _columns(tuple(annotations), positions.tobytes())
    frame = Frame(names, numbers, kinds, lambda wanted: list(map(text_of, wanted)))
    frame.declared, frame.band = {SAMPLE: "sample"}, Band(columns, measured.axis)
    return frame, {"measured": True}, []


@lru_cache(maxsize=4)
def _columns(annotations: tuple[str, ...], positions: bytes) -> tuple[list[str], list[int]]:
    """All names, and the places of the points. The files of a folder share one copy."""
    points = (f"{position:.10g}" for position in np.frombuffer(positions).tolist())
    names = unique_names([*map(clean, annotations), *points])
    return names, list(range(len(annotations), len(names)))


def _mark_missing(frame: Frame, spellings: list[str]) -> None:
    """A number such as -999 is missing however it is written."""
    values = [notation.parse_number(text, frame.decimal) for text in spellings]
    is_limit = frame.kinds == notation.BELOW_LIMIT
    missing = np.isin(frame.numbers, np.array(values, dtype=float)) & ~is_limit
    with_text = np.flatnonzero(((frame.kinds == TEXT) | is_limit).any(axis=0)).tolist()
    wanted = {text.strip().casefold() for text in spellings}
    for column, texts in zip(with_text, frame.fetch(with_text), strict=True):
        missing[:, column] |= [text.casefold() in wanted for text in texts]
    frame.kinds = np.where(missing, np.uint8(notation.MISSING), frame.kinds)
    frame.numbers = np.where(missing, np.nan, frame.numbers)
