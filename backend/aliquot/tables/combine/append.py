"""Further files with the same features, stacked below the first: one per plate or replicate."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, filterfalse

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.cells.notation import EMPTY, TEXT
from aliquot.tables.infer.roles import NO_VALUES, Proposal, propose_roles
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, count, info, quoted, warning
from aliquot.tables.table import Axis, Table

FILE_COLUMN = "Source file"


def check_features(
    sheet: Sheet, features: Sequence[str], table: str, axis: Axis | None = None
) -> None:
    if axis and (band := sheet.frame.band):
        for own, wanted in (band.axis.quantity, axis.quantity), (band.axis.unit, axis.unit):
            if own and wanted and own != wanted:
                raise InputError(
                    f"{quoted(sheet.source.filename)} is in {own}, but {table} is in {wanted}. "
                    f"Export it in {wanted}.",
                    "file",
                )
    if missing := list(filterfalse(sheet.frame.index.__contains__, features)):
        raise InputError(
            f"{quoted(sheet.source.filename)} lacks {len(missing):,} of the "
            f"{count(len(features), 'feature')} of {table}: {listing(missing, 20)}. "
            f"Its columns are {listing(sheet.frame.names)}.",
            "file",
        )


def compare_columns(sheet: Sheet, first: Sheet) -> list[Note]:
    notes: list[Note] = []
    if sheet.frame.names == first.frame.names:
        return notes
    if extra := [name for name in sheet.frame.names if name not in first.frame.index]:
        message = f"Not in the first file, so kept as metadata: {listing(extra)}."
        notes.append(info("extra_columns", message))
    if absent := [name for name in first.frame.names if name not in sheet.frame.index]:
        notes.append(warning("absent_columns", f"Absent, so empty in its rows: {listing(absent)}."))
    return notes


def stack(sheets: list[Sheet]) -> Frame:
    """Columns are matched by name, and a last one tells the files apart."""
    frames = [sheet.frame for sheet in sheets]
    names = list(dict.fromkeys(chain.from_iterable(frame.names for frame in frames)))
    names += unique_names([FILE_COLUMN], names)
    index = {name: column for column, name in enumerate(names)}
    shape = (sum(frame.n_rows for frame in frames), len(names))
    check_shape(*shape)
    numbers, kinds = np.full(shape, np.nan), np.full(shape, EMPTY, np.uint8)
    kinds[:, -1] = TEXT
    start = 0
    for frame in frames:
        is_in_order = frame.names == names[: len(frame.names)]
        columns = slice(len(frame.names)) if is_in_order else [index[n] for n in frame.names]
        where = slice(start, start + frame.n_rows), columns
        numbers[where], kinds[where] = frame.numbers, frame.kinds
        start += frame.n_rows
    filenames = unique_names(sheet.source.filename for sheet in sheets)

    def fetch(columns: Sequence[int]) -> list[list[str]]:
        wanted = [names[column] for column in columns]
        texts: list[list[str]] = [[] for _ in wanted]
        for frame, filename in zip(frames, filenames, strict=True):
            frame.load_text(frame.index[name] for name in wanted if name in frame.index)
            for name, text in zip(wanted, texts, strict=True):
                absent = [filename if name == names[-1] else ""] * frame.n_rows
                text += frame.text(frame.index[name]) if name in frame.index else absent
        return texts

    return replace(frames[0], names=names, numbers=numbers, kinds=kinds, fetch=fetch)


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


def keep_roles(first: Proposal, stacked: Frame) -> Proposal:
    """The first file decides the roles, but for the columns in which it has no values."""
    proposal = propose_roles(stacked)
    for column, name in enumerate(stacked.names):
        if column >= len(first.is_feature):
            proposal.is_feature[column] = False
        elif first.reasons.get(name) != NO_VALUES:
            proposal.is_feature[column] = first.is_feature[column]
    return replace(proposal, reasons=proposal.reasons | first.reasons)
