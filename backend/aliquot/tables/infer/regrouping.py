"""Putting the replicates that were found into the table's sample column, and saying so."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from aliquot.phrases import count
from aliquot.tables.groups import class_columns, is_amount
from aliquot.tables.infer.columns import Columns, annotation_of
from aliquot.tables.infer.doubts import suggest_label
from aliquot.tables.infer.groupings import check_columns, columns_of
from aliquot.tables.infer.levels import Finding, Level
from aliquot.tables.infer.likeness import MOST_FEATURES, spread_evenly
from aliquot.tables.infer.replicates import Label, find_replicates
from aliquot.tables.infer.samples import AS_TYPED, Samples
from aliquot.tables.layouts.frame import as_index
from aliquot.tables.notes import Note, OptionFix, fix, info, warning
from aliquot.tables.options import ByName, Grouping, ImportOptions
from aliquot.tables.table import Table


def regroup(columns: Columns, samples: Samples, options: ImportOptions) -> Samples:
    """Changes the columns, but not `samples`."""
    wanted = options.group_replicates
    if wanted is False or (wanted is None and samples.is_settled):
        return samples
    table = _draft_table(columns, samples, options)
    finding = find_replicates(table, np.arange(table.n_rows), _likely_label(table))
    if wanted is None:
        level = finding.grouped
    elif wanted is True:
        level = finding.grouped or finding.question
        if level is None and samples.column and table.n_samples > table.n_rows / 2:
            level = Level(table, ByName(column=samples.column, stop=-1))
    else:
        for name in columns_of(wanted):
            columns.resolve(name, "group_replicates")
        check_columns(wanted, table.annotations, "options.group_replicates")
        level = Level(table, wanted)
    # A rule also shortens a lone name, whose replicates may come in other files.
    if level is None or (level.n_samples == table.n_samples and not isinstance(wanted, Grouping)):
        return replace(samples, notes=[*samples.notes, *_open_notes(finding)])
    notes = [note for note in samples.notes if note.code != "unnamed_replicates"]
    if level.n_samples < table.n_samples:
        notes.append(_grouped_note(level, finding))
    samples = replace(samples, notes=notes)
    rule, grouped = level.rule, annotation_of(level.names)
    if isinstance(rule, ByName) and rule.column == samples.column:
        typed = columns.annotations[rule.column]
        samples.full_names = columns.add(rule.column + AS_TYPED, typed, after=rule.column)
        columns.annotations[rule.column] = grouped
    else:
        samples.column, samples.is_generated = columns.add("sample", grouped), True
    return samples


@contextmanager
def tentatively_regrouped(
    columns: Columns, samples: Samples, options: ImportOptions
) -> Iterator[Samples]:
    """With shortened names, which are then put back."""
    rule, name = options.group_replicates, samples.column
    is_early = isinstance(rule, Grouping) and not all(n in columns for n in columns_of(rule))
    grouped = samples if is_early or name is None else regroup(columns, samples, options)
    yield grouped
    for added in set(grouped.generated) - set(samples.generated):
        columns.order.remove(added)
        column = columns.annotations.pop(added)
        if name and added == grouped.full_names:
            columns.annotations[name] = column


def _draft_table(columns: Columns, samples: Samples, options: ImportOptions) -> Table:
    """With no more features than the search looks at."""
    frame, unwanted = columns.frame, {n for n, role in options.roles.items() if role != "feature"}
    names = [n for n in frame.names if n not in columns.annotations and n not in unwanted]
    names = [names[position] for position in spread_evenly(len(names), MOST_FEATURES)]
    positions = np.array([frame.index[name] for name in names], dtype=np.intp)
    annotations = {n: columns.annotations[n] for n in columns.order if n in columns.annotations}
    features = frame.numbers[:, as_index(positions)]
    return Table([*annotations, *names], names, features, annotations, samples.column)


def _likely_label(table: Table) -> Label | None:
    if (name := suggest_label(table)) is None:
        return None
    column = table.annotations[name]
    return Label(name, is_amount(name, column) or not class_columns({name: column}))


def _offer(level: Level) -> OptionFix:
    label = f"Group them into {count(level.n_samples, 'sample')}"
    return fix(label, group_replicates=level.rule.model_dump())


def _grouped_note(level: Level, finding: Finding) -> Note:
    message = (
        f"Replicates such as {level.members} are one sample: "
        f"{count(level.table.n_rows, 'row')} are {count(level.n_samples, 'sample')}.{level.reason}"
    )
    found = filter(None, [finding.grouped, *finding.others])
    others = [each for each in found if each.n_samples != level.n_samples]
    for other in others:
        message += f" Another level has {count(other.n_samples, 'group')}, such as {other.members}."
    undo = fix("Keep them as separate samples", group_replicates=False)
    return info("replicates_grouped", message, undo, *map(_offer, others))


def _open_notes(finding: Finding) -> list[Note]:
    if level := finding.question:
        separate = fix("They are separate samples", group_replicates=False)
        return [warning("replicates_possible", level.question, _offer(level), separate)]
    return [info("wider_groups", each.remark, _offer(each)) for each in finding.others]
