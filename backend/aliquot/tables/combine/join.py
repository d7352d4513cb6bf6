"""Labels or reference values from a second file, matched to the table by sample."""

import re
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.cells.notation import NUMBER
from aliquot.tables.combine.feature_names import name_features
from aliquot.tables.combine.file_names import FILE_COLUMN, FOLDER_COLUMN, is_from_names, match_files
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.columns import Columns, annotation_of
from aliquot.tables.infer.samples import Samples
from aliquot.tables.layouts.frame import match_names
from aliquot.tables.layouts.odd_cells import check_values, fill_below_limit
from aliquot.tables.layouts.sheet import Sheet, best_reading, read_sheet
from aliquot.tables.limits import MAX_JOINED_COLUMNS, check_stacked_cells
from aliquot.tables.notes import Note, error, fix, info, quoted, warning
from aliquot.tables.options import JoinOptions
from aliquot.tables.table import Annotation

_MAX_KEY_COLUMNS = 30
_MAX_LISTED = 200
_FILE_EXTENSION = re.compile(
    r"\.(csv|txt|sp[ac]?|dx|jdx|dpt|asc|asd|mz(ml|xml)|raw|cdf|d|png|jpe?g|tiff?)$", re.IGNORECASE
)


@dataclass
class _Match:
    key: str
    on: str
    file_keys: list[str]
    """For each row of the file, its name."""
    keys: list[str]
    """For each row of the table, its name in the file, or ""."""

    @property
    def n_rows(self) -> int:
        return sum(map(bool, self.keys))


@dataclass
class Joined:
    sheet: Sheet
    unmatched: dict[int, str] = field(default_factory=dict)
    """The rows of the table that the file does not name, with their names."""
    columns: list[str] = field(default_factory=list)


def note_unmatched(joins: list[Joined]) -> None:
    """A row is not left empty if another file, such as another folder's, fills its columns."""
    for each in joins:
        fellows = [other for other in joins if set(other.columns) & set(each.columns)]
        left = (n for row, n in each.unmatched.items() if all(row in f.unmatched for f in fellows))
        if names := dict.fromkeys(left):
            shown = f"{count(len(names), 'sample')}, {listing(names, _MAX_LISTED)}"
            message = f"Not in this file, so left empty: {shown}."
            each.sheet.notes.append(warning("unmatched_samples", message))


def join(columns: Columns, samples: Samples, source: Source, options: JoinOptions) -> Joined:
    """Adds the file's columns as metadata, or names the features. The notes say what matched."""
    if options.by_row_order:
        return Joined(_join_in_order(columns, source, options))
    if options.on:
        targets = [columns.resolve(options.on, "on")]
    else:
        targets = list(filter(None, [samples.column, samples.full_names])) or list(
            columns.annotations
        )
        targets += [
            n for n in columns.annotations if n == FILE_COLUMN or n.startswith(FOLDER_COLUMN)
        ]
    names = {name: columns.get(name).text for name in targets[:_MAX_KEY_COLUMNS]}

    def score(sheet: Sheet) -> int:
        match = _best_match(sheet, names, options.key)
        return match.n_rows if match else 0

    sheet = best_reading(source, options, score, columns.frame.n_rows)
    if options.key and options.key not in sheet.frame.index:
        found = listing(sheet.frame.names)
        message = f"There is no column {quoted(options.key)}. The columns are {found}."
        raise InputError(message, "options.key")
    match = _best_match(sheet, names, options.key)
    # A counter beside the features' names may match numbered samples, so the features go first.
    if (match is None or match.n_rows < columns.frame.n_rows or _is_numbered(match)) and (
        described := None if options.on else name_features(columns, source, options)
    ):
        return Joined(described)
    if match is None or not match.n_rows:
        sheet.notes.append(_no_match(sheet, names, columns.frame.n_rows))
        return Joined(sheet)

    rows_of: dict[str, list[int]] = {}
    for row, key in enumerate(match.file_keys):
        rows_of.setdefault(key, []).append(row)
    added = _add_columns(
        columns,
        sheet,
        [rows_of[key] if key else [] for key in match.keys],
        match.key,
        options.fill_gaps,
    )
    how = f"Matched by {quoted(match.key)} to {quoted(match.on)}"
    sheet.notes.append(info("joined", f"{how}, adding {listing(added) or 'nothing'}."))
    pairs = zip(names[match.on], match.keys, strict=True)
    unmatched = {row: name for row, (name, key) in enumerate(pairs) if not key}
    used = {"", *match.keys}
    if unused := [key for key in rows_of if key not in used]:
        shown = f"{count(len(unused), 'name')}, {listing(unused, _MAX_LISTED)}"
        message = f"Not in the table, so left out: {shown}."
        sheet.notes.append(warning("unmatched_names", message))
    return Joined(sheet, unmatched, added)


def _is_numbered(match: _Match) -> bool:
    return all(map(str.isdigit, match.keys))


def _best_match(sheet: Sheet, names: dict[str, list[str]], key: str | None) -> _Match | None:
    frame = sheet.frame
    candidates = [n for n in frame.names if n == key] if key else frame.names[:_MAX_KEY_COLUMNS]
    frame.load_text(frame.index[name] for name in candidates)
    matches = []
    for on, text in names.items():
        for name in candidates:
            ours, theirs = list(set(text)), frame.text(frame.index[name])
            if on == FILE_COLUMN:
                theirs = _with_folders(sheet, theirs, ours)
                found = match_files(ours, list(set(theirs) - {""}))
            elif is_from_names(on) and len(names) > 1 and len(set(theirs)) < len(theirs):
                continue  # The folder stands beside each file's name, and is not the key.
            else:
                found = match_names(ours, list(set(theirs) - {""}), sample_key)
            matches.append(_Match(name, on, theirs, [found.get(cell, "") for cell in text]))
    return max(matches, key=lambda m: (m.n_rows, len(set(m.keys)), m.key == m.on), default=None)


def _with_folders(sheet: Sheet, keys: list[str], filenames: list[str]) -> list[str]:
    """Where names repeat, a column of folders may tell the files apart."""
    if len(set(keys)) == len(keys):
        return keys
    folders = {name.rpartition("/")[0].rpartition("/")[2] for name in filenames} - {""}
    for column in range(min(len(sheet.frame.names), _MAX_KEY_COLUMNS) if folders else 0):
        cells = sheet.frame.text(column)
        if cells != keys and len(folders.intersection(cells)) > len(folders) / 2:
            return [f"{folder}/{key}" for folder, key in zip(cells, keys, strict=True)]
    return keys


def sample_key(name: str) -> str:
    """`Oil-3`, `oil_3` and `oil 3.mzML` are one name; `001` and `01` are two."""
    name = re.sub(r"^(\d+)\.0$", r"\1", _FILE_EXTENSION.sub("", name))
    return re.sub(r"[\s_.-]+", " ", name.casefold())


def _no_match(sheet: Sheet, names: dict[str, list[str]], n_rows: int) -> Note:
    ours = listing(dict.fromkeys(next(iter(names.values()), ["none"])), 3)
    message = (
        f"No name in the file matches a sample. The table has {ours}; the file's first column "
        f"has {listing(dict.fromkeys(sheet.frame.text(0)), 3)}. Choose the columns to match."
    )
    in_order = (
        [fix("Match the rows in order", by_row_order=True)] if sheet.frame.n_rows == n_rows else []
    )
    return error("no_match", message, *in_order)


def _join_in_order(columns: Columns, source: Source, options: JoinOptions) -> Sheet:
    upright = options.model_copy(update={"orientation": options.orientation or "rows"})
    sheet = read_sheet(source, open_file(source, options), upright)
    n_rows = columns.frame.n_rows
    if sheet.frame.n_rows != n_rows:
        message = f"The file has {count(sheet.frame.n_rows, 'row')}, but the table has {n_rows:,}."
        raise InputError(message, "options.by_row_order")
    added = _add_columns(columns, sheet, [[row] for row in range(n_rows)], None)
    sheet.notes.append(info("joined", f"Matched row by row, adding {listing(added) or 'nothing'}."))
    return sheet


def _add_columns(
    columns: Columns, sheet: Sheet, rows: list[list[int]], key: str | None, fill_gaps: bool = False
) -> list[str]:
    """`rows` gives, for each row of the table, the rows of the file that bear its name."""
    frame = sheet.frame
    if len(frame.names) > MAX_JOINED_COLUMNS:
        message = f"It has {len(frame.names):,} columns; a join may add {MAX_JOINED_COLUMNS:,}."
        raise InputError(message, "file")
    check_stacked_cells(len(rows) * (len(columns.order) + len(frame.names)))
    numeric = list(compress(frame.names, frame.kinds.max(axis=0) >= NUMBER))
    sheet.notes += check_values(sheet, numeric, None)
    fill_below_limit(sheet)
    frame.load_text(range(len(frame.names)))
    firsts = [found[0] if found else -1 for found in rows]
    repeated = list({found[0]: found for found in rows if len(found) > 1}.values())
    added, conflicts = [], []
    for index, name in enumerate(frame.names):
        if name == key:
            continue
        column = frame.annotation(index)
        if clash := next((r for r in repeated if len({column.text[row] for row in r}) > 1), None):
            conflicts.append(f"{name} ({frame.place(clash[0], index)} and below)")
            continue
        text = [column.text[row] if row >= 0 else "" for row in firsts]
        twin = FOLDER_COLUMN if name.title() == FOLDER_COLUMN and name not in columns else name
        if twin in columns and columns.get(twin).text == text:
            continue
        if fill_gaps and name in columns.annotations:
            pairs = list(zip(columns.annotations[name].text, text, strict=True))
            if all(ours == theirs for ours, theirs in pairs if ours and theirs):
                columns.annotations[name] = annotation_of(
                    [ours or theirs for ours, theirs in pairs]
                )
                added.append(name)
                continue
        numbers = None if column.numbers is None else np.append(column.numbers, np.nan)[firsts]
        added.append(columns.add(name, Annotation(text, numbers)))
    if conflicts:
        message = f"Left out, because one sample is given different values: {listing(conflicts)}."
        sheet.notes.append((warning if added else error)("conflicting_values", message))
    return added
