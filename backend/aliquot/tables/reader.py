"""Files and options in, a table and notes out. The same input always gives the same table."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

import numpy as np

from aliquot.errors import InputError, Problem, listing
from aliquot.tables.combine import append
from aliquot.tables.combine.annotating import annotate
from aliquot.tables.combine.feature_names import name_from_sheet
from aliquot.tables.combine.file_names import (
    FILE_COLUMN,
    folder_columns,
    is_from_names,
    part_columns,
)
from aliquot.tables.combine.file_notes import by_level, gather_notes
from aliquot.tables.combine.further import Unread
from aliquot.tables.combine.plate_files import read_plates
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.building import apply_roles, build_table, demote_sample_properties
from aliquot.tables.infer.colour_columns import with_colours
from aliquot.tables.infer.columns import Columns
from aliquot.tables.infer.derived import inputs
from aliquot.tables.infer.doubts import advise, suggest_label
from aliquot.tables.infer.giveaways import CUT_FROM_IT, label_sources
from aliquot.tables.infer.roles import (
    SENSOR_SIGNAL,
    propose_roles,
)
from aliquot.tables.infer.samples import Samples, requested_sample
from aliquot.tables.layouts.axis import titled_bands
from aliquot.tables.layouts.odd_cells import check_values, fill_below_limit
from aliquot.tables.layouts.sheet import Sheet, read_sheet
from aliquot.tables.limits import check_files
from aliquot.tables.notes import Note, error, quoted, warning
from aliquot.tables.options import FileLayout, FileOptions, ImportOptions, JoinOptions
from aliquot.tables.output.description import TableSummary, summarise
from aliquot.tables.plates.sheet import PlateSheet
from aliquot.tables.table import Annotation, Table


@dataclass(frozen=True)
class Reading:
    table: Table
    notes: list[Note]
    """Errors first. A note's `file` counts the first file, the appended ones, then the joined."""
    layouts: list[FileLayout]
    reasons: dict[str, str]
    generated: list[str]
    former_names: dict[str, str] = field(default_factory=dict)
    unread: dict[int, Problem] = field(default_factory=dict)
    """Why some files gave no rows. Each has an error note too."""
    rows_per_file: list[int] = field(default_factory=list)
    """Of the first file and the appended ones, whose rows follow each other. Not for plates."""

    @property
    def errors(self) -> list[Note]:
        return [note for note in self.notes if note.level == "error"]

    def raise_errors(self) -> None:
        if self.errors:
            refusal = InputError(self.errors[0].message)
            refusal.problems = [note.as_problem() for note in self.errors]
            raise refusal

    def summary(self) -> TableSummary:
        summary = summarise(self.table, self.reasons, self._label(), self.generated)
        for column in summary.columns if self.former_names else []:
            column.former_name = self.former_names.get(column.name)
        return summary

    def _label(self) -> str | None:
        """What was typed into a table goes before what the files' names suggest."""
        typed = [name for name in self.table.column_names if not is_from_names(name)]
        if len(typed) == len(self.table.column_names):
            return suggest_label(self.table, self.reasons)
        return suggest_label(
            replace(self.table, column_names=typed), self.reasons
        ) or suggest_label(self.table, self.reasons)


def read_table(
    source: Source,
    options: ImportOptions,
    appended: Sequence[tuple[Source, FileOptions]] = (),
    joined: Sequence[tuple[Source, JoinOptions]] = (),
    settled: Collection[str] = (),
    set_aside: Mapping[str, str] | None = None,
) -> Reading:
    """Raises InputError if there is no table to show; what the user can settle is an error note.

    `settled` are the columns that an earlier reading of the same files proposed as features,
    and `set_aside` those that it did not, with its reasons.
    """
    further = [each for each, _ in (*appended, *joined)]
    check_files(1 + len(further), sum(len(each.content) for each in (source, *further)))
    with source.named_in_refusals():
        content = open_file(source, options)
    plates = read_plates([(source, options), *appended], content, options)
    with source.named_in_refusals() if appended else nullcontext():
        first = plates or read_sheet(source, content, options)
    fill_below_limit(first)
    options = options.model_copy(update={"percent": first.layout.percent or options.percent})
    proposal = propose_roles(first.frame, settled)
    for name, reason in (set_aside or {}).items():
        if name in first.frame.index and proposal.is_feature[first.frame.index[name]]:
            proposal.is_feature[first.frame.index[name]], proposal.reasons[name] = False, reason
    proposal.bands = titled_bands(first.frame.names, proposal.bands, options.axis)
    sheets, frame = [first], first.frame
    if plates:
        options, proposal.reasons = plates.settle(options), {}
    elif appended:
        sheets, frame, proposal = append.append_files(first, proposal, options, appended)
        proposal.bands = titled_bands(frame.names, proposal.bands, options.axis)
        cut = first.frame.index.keys() - frame.index.keys()
        roles = {name: role for name, role in options.roles.items() if name not in cut}
        options = options.model_copy(update={"roles": roles})

    columns = Columns(frame, list(frame.names))
    columns.demote(frame.names[column] for column in np.flatnonzero(~proposal.is_feature))
    columns.rename(options.rename)
    read = [sheet for sheet in sheets if not isinstance(sheet, Unread)]
    filenames = [sheet.source.filename for sheet in read]
    append.add_file_columns(columns, read, [*folder_columns(filenames), *part_columns(filenames)])
    if options.feature_sheet or not (proposal.bands or plates):
        first.notes += name_from_sheet(columns, first, options.feature_sheet, options.name_column)
    samples, joined_sheets = annotate(columns, options, joined)
    proposal.reasons |= {
        new: why for new, old in columns.former.items() if (why := proposal.reasons.get(old))
    }
    if samples.column and not plates:
        demote_sample_properties(columns, columns.annotations[samples.column].text, proposal)
    for name, label in label_sources(columns, samples.column, proposal).items():
        proposal.reasons[name] = f"{quoted(label)} {CUT_FROM_IT}"
        columns.demote([name])
    colours = [] if plates or not options.photo else options.photo.colour
    is_coloured = bool(set(colours) - {"rgb"})
    roles = {n: role for n, role in options.roles.items() if n in columns or not is_coloured}
    if plates:
        roles = plates.carry_roles(roles, [*columns.order, *columns.former.values()])
    apply_roles(columns, roles, samples)
    if plates:
        signals = (
            n for n in columns.annotations if columns.former.get(n, n) in plates.gathered.sensors
        )
        proposal.reasons |= dict.fromkeys(signals, SENSOR_SIGNAL)
    table = build_table(columns, samples, proposal.bands, options.quantity)

    append.note_repeated_rows(sheets, table)
    in_files = [columns.former.get(name, name) for name in table.feature_names]
    for sheet in sheets:
        sheet.notes += check_values(sheet, in_files, options.roles)
    if is_coloured:
        table = with_colours(table, colours, options.roles)
    notes = [*samples.notes, *advise(table, options, proposal.reasons, samples)]
    if not table.feature_names:
        notes.append(_no_features(table))
    if columns.awaited:
        message = f"There is no column to rename: {listing(map(quoted, columns.awaited))}."
        notes.append(warning("not_renamed", message))
    reading = _reading(table, sheets, joined_sheets, notes, proposal.reasons, samples)
    return replace(_with_plates(reading, first, columns.former), former_names=columns.former)


def read_new_samples(
    sheets: Sequence[Sheet],
    options: ImportOptions,
    feature_names: Sequence[str],
    joined: Sequence[tuple[Source, JoinOptions]] = (),
) -> Reading:
    """Sheets from `Further` as a table with these features, where they have them, in this order.

    The rest is metadata.
    """
    sheets = [replace(sheet, notes=[*sheet.notes]) for sheet in sheets]
    read = [sheet for sheet in sheets if not isinstance(sheet, Unread)]
    frame = append.stack(read) if len(sheets) > 1 else read[0].frame
    known = set(feature_names)
    feature_names = [name for name in feature_names if name in frame.index]
    others = [name for name in frame.names if name not in known]
    columns = Columns(frame, [*others, *feature_names])
    columns.demote(others)
    filenames = [sheet.source.filename for sheet in read]
    append.add_file_columns(columns, read, folder_columns(filenames))
    used = [*requested_sample(options), *(n for rule in options.derived for n in inputs(rule))]
    if (joined or FILE_COLUMN in used) and FILE_COLUMN not in columns:
        columns.add(FILE_COLUMN, Annotation(filenames * frame.n_rows))
    samples, joined_sheets = annotate(columns, options, joined)
    if taken := known & columns.annotations.keys():
        raise InputError(f"{listing(sorted(taken))}: the model needs this as a feature.", "options")
    table = build_table(columns, samples, [])
    for sheet in sheets:
        sheet.notes += check_values(sheet, table.feature_names, options.roles)
    reading = _reading(table, sheets, joined_sheets, samples.notes, {}, samples)
    return _with_plates(reading, sheets[0], {})


def _with_plates(reading: Reading, sheet: Sheet, former_names: dict[str, str]) -> Reading:
    """One sheet of plates stands for all their files."""
    if not isinstance(sheet, PlateSheet):
        return reading
    shift = len(sheet.layouts) - 1
    has_copies = any(note.code == "same_plates" for note in sheet.gathered.notes)
    notes = [
        note.model_copy(update={"file": note.file + shift}) if note.file else note
        for note in reading.notes
        if not (has_copies and note.code == "identical_rows")
    ]
    return replace(
        reading,
        table=sheet.attach(reading.table, former_names),
        notes=by_level([*sheet.gathered.notes, *notes]),
        layouts=[*sheet.layouts, *reading.layouts[1:]],
        rows_per_file=[],
    )


def _no_features(table: Table) -> Note:
    return error(
        "no_features",
        "The table has no numeric columns to use as features. "
        f"Its columns are {listing(map(quoted, table.column_names))}. If that is not what the file "
        "holds, set the delimiter, the header or the roles.",
    )


def _reading(
    table: Table,
    stacked: list[Sheet],
    joined: list[Sheet],
    notes: list[Note],
    reasons: dict[str, str],
    samples: Samples,
) -> Reading:
    sheets = [*stacked, *joined]
    of_files = gather_notes([(s.source.filename, s.notes) for s in sheets], len(stacked))
    layouts = [sheet.layout for sheet in sheets]
    unread = {n: s.named_problem for n, s in enumerate(sheets) if isinstance(s, Unread)}
    return Reading(
        table,
        by_level(of_files + notes),
        layouts,
        reasons,
        samples.generated,
        unread=unread,
        rows_per_file=[sheet.frame.n_rows for sheet in stacked],
    )
