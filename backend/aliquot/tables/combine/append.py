"""Further files with the same features, stacked below the first: one per plate or replicate."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.cells.notation import EMPTY, TEXT
from aliquot.tables.combine.aligning import Spectrum
from aliquot.tables.combine.file_names import FILE_COLUMN, distinct_stems
from aliquot.tables.combine.further import Further, Unread
from aliquot.tables.combine.kinds import Look
from aliquot.tables.formats.measured import SAMPLE
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.columns import Columns, annotation_of
from aliquot.tables.infer.roles import NO_VALUES, Proposal, propose_roles
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, as_index, unique_names
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.limits import MAX_STACKED_CELLS, check_shape
from aliquot.tables.notes import Note, info, quoted, warning
from aliquot.tables.options import FileOptions, ImportOptions
from aliquot.tables.table import Table

_CELL_OPTIONS = {"below_limit", "missing_values", "stray_text", "short_rows", "percent", "hidden"}
_CELL_OPTIONS |= {"trace"}
"""An appended file takes these from the first, unless it has its own."""


def append_files(
    first: Sheet,
    proposal: Proposal,
    options: ImportOptions,
    appended: Sequence[tuple[Source, FileOptions]],
) -> tuple[list[Sheet], Frame, Proposal]:
    """A sheet for every file, and all of them as one frame with the first file's roles."""
    further = _like(first, proposal, options)
    options = options.model_copy(update={"trace": first.layout.trace or options.trace})
    inherited = {id(own): own for _, own in appended}
    for key, own in inherited.items():
        shared = _CELL_OPTIONS - own.model_dump(exclude_defaults=True).keys()
        update = options.model_dump(include=shared) | {"pivot": own.pivot or first.layout.pivot}
        inherited[key] = own.model_copy(update=update)
    files = [(source, inherited[id(own)]) for source, own in appended]
    sheets = [first, *further.read(files, first.frame.kinds.size)]
    asked = {note.message: note for note in first.notes if note.code == "several_traces"}
    for sheet in sheets[1:]:
        sheet.notes = [asked.get(note.message, note) for note in sheet.notes]  # So it comes once.
        sheet.notes += _compare_columns(sheet, first)
    frame = stack(sheets, further.uncovered)
    proposal = _keep_roles(proposal, first.frame, frame)
    if len(proposal.bands) == 1:
        [band] = proposal.bands
        proposal.bands = [Band(band.columns, replace(band.axis, quantity=further.quantity))]
    return sheets, frame, proposal


def _like(first: Sheet, proposal: Proposal, options: ImportOptions) -> Further:
    frame = first.frame
    features = [
        name
        for name, is_feature in zip(frame.names, proposal.is_feature, strict=True)
        if options.roles.get(
            options.rename.get(name, name),
            options.roles.get(name, "feature" if is_feature else "metadata"),
        )
        == "feature"
    ]
    known = set(features)
    others = [name for name in frame.names if name not in known]
    further = Further(features, others, {new: old for old, new in options.rename.items()})
    if len(proposal.bands) == 1:
        [band] = proposal.bands
        points = [frame.names[column] for column in band.columns]
        look = Look.of(frame.numbers[:, as_index(np.array(band.columns))])
        further.spectrum, further.quantity = Spectrum(points, band.axis, look), band.axis.quantity
    return further


def _compare_columns(sheet: Sheet, first: Sheet) -> list[Note]:
    notes: list[Note] = []
    if isinstance(sheet, Unread) or sheet.frame.names == first.frame.names:
        return notes
    if extra := [name for name in sheet.frame.names if name not in first.frame.index]:
        message = f"Not in the first file, so kept as metadata: {listing(extra)}."
        notes.append(info("extra_columns", message))
    if absent := [name for name in first.frame.names if name not in sheet.frame.index]:
        notes.append(warning("absent_columns", f"Absent, so empty in its rows: {listing(absent)}."))
    return notes


def stack(sheets: Sequence[Sheet], left_out: Collection[str] = ()) -> Frame:
    """Columns are matched by name, and a last one tells the files apart."""
    sheets = [sheet for sheet in sheets if not isinstance(sheet, Unread)]
    frames = [sheet.frame for sheet in sheets]
    headers = {id(frame.names): frame.names for frame in frames}  # Like files share one list.
    names = [n for n in dict.fromkeys(chain.from_iterable(headers.values())) if n not in left_out]
    names += unique_names([FILE_COLUMN], names)
    index = {name: column for column, name in enumerate(names)}
    places = {key: np.array([index.get(n, -1) for n in own], int) for key, own in headers.items()}
    shape = (sum(frame.n_rows for frame in frames), len(names))
    check_shape(*shape, MAX_STACKED_CELLS)
    numbers, kinds = np.full(shape, np.nan), np.full(shape, EMPTY, np.uint8)
    kinds[:, -1] = TEXT
    start = 0
    for frame in frames:
        place = places[id(frame.names)]
        own = as_index(np.flatnonzero(place >= 0))
        where = slice(start, start + frame.n_rows), as_index(place[own])
        numbers[where], kinds[where] = frame.numbers[:, own], frame.kinds[:, own]
        start += frame.n_rows
    given = {names[-1]: _per_row(unique_names(s.source.filename for s in sheets), frames)}
    if samples := _sample_names(sheets):
        given[SAMPLE], kinds[:, index[SAMPLE]] = samples, TEXT

    def fetch(columns: Sequence[int]) -> list[list[str]]:
        wanted = [names[column] for column in columns]
        texts = {name: [*given.get(name, [])] for name in wanted}
        in_files = [name for name in wanted if name not in given]
        for frame in frames if in_files else []:
            frame.load_text(frame.index[name] for name in in_files if name in frame.index)
            for name in in_files:
                column = frame.index.get(name)
                texts[name] += [""] * frame.n_rows if column is None else frame.text(column)
        return [texts[name] for name in wanted]

    if band := frames[0].band:
        place = places[id(frames[0].names)][band.columns]
        axis = replace(band.axis, positions=band.axis.positions[place >= 0])
        band = Band(place[place >= 0].tolist(), axis)
    return replace(frames[0], names=names, numbers=numbers, kinds=kinds, fetch=fetch, band=band)


def _per_row(cells: Iterable[str], frames: Sequence[Frame]) -> list[str]:
    return [cell for cell, frame in zip(cells, frames, strict=True) for _ in range(frame.n_rows)]


def holds_only_spectra(sheet: Sheet) -> bool:
    """As an instrument writes them, with no sample column that a person has filled in."""
    is_export = sheet.layout.orientation in ("columns", "map") and sheet.frame.n_rows == 1
    return (sheet.layout.measured or is_export) and sheet.frame.names[:1] == [SAMPLE]


def _sample_names(sheets: Sequence[Sheet]) -> list[str] | None:
    """Where spectra are named after their files, but those names do not tell them apart."""
    if len(sheets) < 2 or not all(map(holds_only_spectra, sheets)):
        return None
    typed = [sheet.frame.text(0) for sheet in sheets]
    stems = distinct_stems([sheet.source.filename for sheet in sheets])
    if len({name for names in typed for name in names}) == 1:  # A heading, such as `Intensity`.
        return _per_row(stems, [sheet.frame for sheet in sheets])
    if "/" not in "".join(stems):
        return None
    return [
        stem + name.removeprefix(sheet.source.stem) if name.startswith(sheet.source.stem) else name
        for sheet, names, stem in zip(sheets, typed, stems, strict=True)
        for name in names
    ]


def add_file_columns(
    columns: Columns, sheets: Sequence[Sheet], by_file: Iterable[tuple[str, list[str]]]
) -> None:
    for name, cells in by_file:
        columns.add(name, annotation_of(_per_row(cells, [sheet.frame for sheet in sheets])))


def note_repeated_rows(sheets: list[Sheet], table: Table) -> None:
    """Rows that an earlier file has too, as when one export holds the last one as well."""
    starts = np.cumsum([0, *(sheet.frame.n_rows for sheet in sheets)])
    for sheet, start, end in zip(sheets[1:], starts[1:], starts[2:], strict=False):
        firsts = table.first_identical_row[start:end]
        has_values = ~np.isnan(table.features[start:end]).all(axis=1)
        if len(rows := np.flatnonzero((firsts < start) & has_values)):
            files = np.unique(np.searchsorted(starts, firsts[rows], "right") - 1)
            samples = dict.fromkeys(table.sample_names[start + row] for row in rows)
            message = (
                f"The same measurements are already in "
                f"{listing(quoted(sheets[file].source.filename) for file in files)}, and would "
                f"count twice: {len(rows):,} of {count(end - start, 'row')} ({listing(samples)})."
            )
            sheet.notes.append(warning("repeated_rows", message))


def _keep_roles(first: Proposal, frame: Frame, stacked: Frame) -> Proposal:
    """The first file decides the roles, but for the columns in which it has no values."""
    proposal = propose_roles(stacked)
    for column, name in enumerate(stacked.names):
        if name not in frame.index:
            proposal.is_feature[column] = False
        elif first.reasons.get(name) != NO_VALUES:
            proposal.is_feature[column] = first.is_feature[frame.index[name]]
    return replace(proposal, reasons=proposal.reasons | first.reasons)
