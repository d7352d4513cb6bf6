"""Further files with the same features, stacked below the first: one per plate or replicate."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.cells.notation import EMPTY, TEXT
from aliquot.tables.infer.roles import NO_VALUES, Proposal, propose_roles
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, count, info, quoted, warning

FILE_COLUMN = "Source file"


def check_features(sheet: Sheet, features: Sequence[str], table: str) -> None:
    if missing := [name for name in features if name not in sheet.frame.index]:
        raise InputError(
            f"{quoted(sheet.source.filename)} lacks {len(missing):,} of the "
            f"{count(len(features), 'feature')} of {table}: {listing(missing, 20)}. "
            f"Its columns are {listing(sheet.frame.names)}.",
            "file",
        )


def compare_columns(sheet: Sheet, first: Sheet) -> list[Note]:
    notes = []
    if extra := [name for name in sheet.frame.names if name not in first.frame.index]:
        message = f"Not in the first file, so kept as metadata: {listing(extra)}."
        notes.append(info("extra_columns", message))
    if absent := [name for name in first.frame.names if name not in sheet.frame.index]:
        notes.append(warning("absent_columns", f"Absent, so empty in its rows: {listing(absent)}."))
    return notes


def stack(sheets: list[Sheet]) -> Frame:
    """Columns are matched by name, and a last one tells the files apart."""
    frames = [sheet.frame for sheet in sheets]
    names = list(dict.fromkeys(name for frame in frames for name in frame.names))
    names += unique_names([FILE_COLUMN], names)
    index = {name: column for column, name in enumerate(names)}
    shape = (sum(frame.n_rows for frame in frames), len(names))
    check_shape(*shape)
    numbers, kinds = np.full(shape, np.nan), np.full(shape, EMPTY, np.uint8)
    kinds[:, -1] = TEXT
    start = 0
    for frame in frames:
        where = slice(start, start + frame.n_rows), [index[name] for name in frame.names]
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

    first = frames[0]
    return Frame(names, numbers, kinds, fetch, first.decimal, first.declared, first.hints)


def keep_roles(first: Proposal, stacked: Frame) -> Proposal:
    """The first file decides the roles, but for the columns in which it has no values."""
    proposal = propose_roles(stacked)
    for column, name in enumerate(stacked.names):
        if column >= len(first.is_feature):
            proposal.is_feature[column] = False
        elif first.reasons.get(name) != NO_VALUES:
            proposal.is_feature[column] = first.is_feature[column]
    return replace(proposal, reasons=proposal.reasons | first.reasons)
