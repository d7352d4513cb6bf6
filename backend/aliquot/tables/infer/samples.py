"""Which rows are one sample. When in doubt they are kept together, since that cannot leak."""

import re
from dataclasses import dataclass, field
from itertools import islice

from pydantic import JsonValue

from aliquot.errors import InputError, listing
from aliquot.tables import vocabulary as names
from aliquot.tables.groups import (
    MAX_REPLICATES,
    MIN_UNNAMED_SAMPLES,
    class_columns,
    combine,
    is_nested,
)
from aliquot.tables.infer.columns import Columns, filled_down
from aliquot.tables.infer.unnamed_samples import infer_samples
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.notes import Note, error, fix, info, quoted, warning
from aliquot.tables.options import ImportOptions
from aliquot.tables.table import Annotation

_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{1,2}:\d\d")
_MAX_CANDIDATES = 50
AS_TYPED = " (as typed)"


@dataclass
class Samples:
    column: str | None = None
    full_names: str | None = None
    """The column that keeps the names as typed, where they were shortened."""
    is_generated: bool = False
    """The file has no such column."""
    is_settled: bool = False
    """The user has said which rows are one sample."""
    mended: list[str] = field(default_factory=list)
    """Class columns in which a slip of spelling was mended."""
    notes: list[Note] = field(default_factory=list)

    @property
    def generated(self) -> list[str]:
        return list(filter(None, [self.column if self.is_generated else None, self.full_names]))


def requested_sample(options: ImportOptions) -> list[str]:
    by_role = [name for name, role in options.roles.items() if role == "sample"]
    if len(by_role) > 1:
        raise InputError(
            f"Only one column can be the sample, not {listing(by_role)}. Combine them instead.",
            "options.sample_column",
        )
    chosen = by_role if options.sample_column is None else options.sample_column
    return [chosen] if isinstance(chosen, str) else chosen or []


def settle_samples(columns: Columns, options: ImportOptions) -> Samples:
    """Chooses the sample column and leaves it with the sample of every row."""
    if options.sample_column is False:
        return Samples(is_settled=True)
    chosen = [columns.resolve(name, "sample_column") for name in requested_sample(options)]
    is_built = len(chosen) > 1 or any(rule.name in chosen for rule in options.derived)
    samples = Samples(is_settled=is_built or options.group_replicates is not None)
    columns.demote(chosen)
    if len(chosen) > 1:
        combined = combine(columns.get(name).text for name in chosen)
        samples.column = columns.add(" + ".join(chosen), Annotation(combined))
        samples.is_generated = True
    else:
        samples.column = chosen[0] if chosen else _find_column(columns, options, samples.notes)
    if samples.column is None:
        return _infer_column(columns, options)
    _fill_gaps(columns, samples.column, options, samples.notes)
    return samples


def _find_column(columns: Columns, options: ImportOptions, notes: list[Note]) -> str | None:
    n_rows = columns.frame.n_rows
    built = {rule.name for rule in options.derived}
    candidates = {
        name: columns.annotations[name]
        for name in columns.order
        if name in columns.annotations and name not in options.roles and name not in built
        and any(columns.annotations[name].text)
    }  # fmt: skip
    if stated := [name for name in candidates if columns.frame.declared.get(name) == "sample"]:
        return stated[0]
    for family in (names.SAMPLE_NAME, names.SAMPLE, names.SUBJECT):
        if found := [name for name in candidates if name in family]:
            name = max(found, key=lambda each: _how_telling(each, candidates[each]))
            notes += _may_be_classes(name, candidates, options)
            return name

    first_ones = islice(candidates.items(), _MAX_CANDIDATES)
    full = {name: c for name, c in first_ones if sum(map(bool, c.text)) > 0.8 * n_rows}
    sizes = {name: len(set(column.text)) for name, column in full.items()}
    texts = [n for n, c in full.items() if c.numbers is None and not _DATE_OR_TIME.match(c.text[0])]
    small = [name for name in full if sizes[name] * MAX_REPLICATES >= n_rows]
    identifiers = [n for n in small if n in names.IDENTIFIER and (n in texts or sizes[n] < n_rows)]
    plain = [name for name in texts if name not in names.CLASS | names.BOOKKEEPING]
    classes = [full[name].text for name in class_columns(full)]
    # Many small groups, each within one class, are samples under another name: "oil", "wine".
    nested = [
        name
        for name in plain
        if name in small
        and MIN_UNNAMED_SAMPLES <= sizes[name] < n_rows
        and any(len(set(c)) < sizes[name] and is_nested(full[name].text, c) for c in classes)
    ]
    nested.sort(key=lambda name: -sizes[name])
    distinct = [name for name in plain if sizes[name] > 0.8 * n_rows]
    # Too many for classes; in a first column without a heading, even if each has six rows.
    most_rows = {name: 6 if name == columns.order[0] == "Column 1" else 1.9 for name in plain}
    many = [n for n in plain if sizes[n] >= max(MIN_UNNAMED_SAMPLES, n_rows / most_rows[n])]
    chosen = next(iter(identifiers + distinct + nested + many), None)
    if chosen:
        message = f"{quoted(chosen)} is taken as the sample column."
        notes.append(
            info("sample_column", message, fix("Use no sample column", sample_column=False))
        )
    return chosen


def _may_be_classes(
    name: str, candidates: dict[str, Annotation], options: ImportOptions
) -> list[Note]:
    """A few names with dozens of rows each, where nothing else could be the label."""
    text = candidates[name].text
    n = len(set(text))
    others = (c for each, c in candidates.items() if each != name and each not in names.BOOKKEEPING)
    has_label = any(1 < len(set(column.text)) <= n for column in islice(others, _MAX_CANDIDATES))
    if has_label or not 1 < n < min(MIN_UNNAMED_SAMPLES, len(text) / MAX_REPLICATES):
        return []
    message = (
        f"{quoted(name)} makes {len(text):,} rows only {n} samples, whose rows stay in one fold. "
        "Does it name their classes instead?"
    )
    copy: JsonValue = {"kind": "combine", "name": "Class", "columns": [name]}
    derived = [*(rule.model_dump() for rule in options.derived), copy]
    undo = fix("It names the classes", sample_column=False, derived=derived)
    return [
        warning("samples_or_classes", message, undo, fix("They are samples", sample_column=name))
    ]


def _how_telling(name: str, column: Annotation) -> tuple[bool, bool, bool]:
    """Beside `Sample no.` 1, 2, 3, a `Sample ID` that repeats is the one that shows replicates."""
    return name == "sample_name", len(set(column.text)) < len(column.text), column.numbers is None


def _infer_column(columns: Columns, options: ImportOptions) -> Samples:
    if options.group_replicates not in (None, True):
        return Samples(is_settled=True)
    built = {rule.name for rule in options.derived}
    groups, notes = infer_samples(columns.annotations, options.roles.keys() | built)
    column = columns.add("sample", Annotation(groups)) if groups else None
    return Samples(column, is_generated=bool(groups), notes=notes)


def _fill_gaps(columns: Columns, name: str, options: ImportOptions, notes: list[Note]) -> None:
    text = columns.annotations[name].text
    gaps = [row for row, cell in enumerate(text) if not cell]
    if not gaps:
        return
    typed_once = bool(text[0]) and len(text) / 3 <= len(gaps) > len(text) - len(set(text))
    if options.fill_down is None and options.unnamed_rows == "refuse" and typed_once:
        # Labels that are typed only beside the name are filled with it.
        beside = [n for n, c in columns.annotations.items() if not any(c.text[row] for row in gaps)]
        columns.annotations |= {n: filled_down(columns.annotations[n], text) for n in beside}
        message = f"An empty cell in {quoted(name)} is read as a replicate of the sample above it."
        undo = fix("Each is its own sample", unnamed_rows="separate")
        notes.append(info("filled_down", message, undo))
        return

    stand_ins = iter(unique_names((f"Row {row + 1}" for row in gaps), text))
    columns.annotations[name] = Annotation([cell or next(stand_ins) for cell in text])
    if options.unnamed_rows == "refuse":
        message = (
            f"{quoted(name)} names no sample in table {'row' if len(gaps) == 1 else 'rows'} "
            f"{listing(row + 1 for row in gaps)} (counted below the header). Fill in the names, "
            "repeat the name above or keep them apart."
        )
        fixes = [fix("Each is its own sample", unnamed_rows="separate")]
        if text[0]:
            fixes.append(fix("Repeat the name above", fill_down=[*(options.fill_down or []), name]))
        notes.append(error("unnamed_rows", message, *fixes))
