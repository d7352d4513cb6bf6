"""What is worth a look in a table that was read without error, and which label it suggests."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables import groups
from aliquot.tables import vocabulary as names
from aliquot.tables.infer.giveaways import CUT_FROM_IT
from aliquot.tables.infer.name_labels import offer_labels
from aliquot.tables.infer.roles import NEVER_A_LABEL, NO_VALUES, WITH_UNITS
from aliquot.tables.infer.samples import AS_TYPED, Samples
from aliquot.tables.infer.spelling import similar_names
from aliquot.tables.layouts.axis import counts_rows, is_regular
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import ImportOptions
from aliquot.tables.table import Annotation, Table

_MAX_CHECKED_COLUMNS = 30
_NO_AMOUNTS = names.BOOKKEEPING | names.IDENTIFIER | names.CLOCK


def advise(
    table: Table, options: ImportOptions, reasons: dict[str, str], samples: Samples
) -> Iterator[Note]:
    classes = groups.class_columns(_possible_labels(table, reasons))[:_MAX_CHECKED_COLUMNS]
    yield from _check_samples(table, [] if samples.is_generated else classes)
    yield from _check_names(table, classes, options, options.merge_similar or samples.mended)
    yield from _check_rows(table)
    yield from _left_out(table, options, reasons)
    if not suggest_label(table, reasons) and (offer := offer_labels(table, options, samples)):
        yield offer


def _metadata(table: Table) -> dict[str, Annotation]:
    return {n: table.annotations[n] for n in table.column_names if table.role(n) == "metadata"}


def _possible_labels(table: Table, reasons: dict[str, str]) -> dict[str, Annotation]:
    """A title that only a few rows share names a specimen, not a class."""
    many = max(groups.MIN_UNNAMED_SAMPLES, table.n_rows / groups.MAX_REPLICATES)
    usable = {n: c for n, c in _metadata(table).items() if reasons.get(n) not in NEVER_A_LABEL}
    return {n: c for n, c in usable.items() if n not in names.IDENTIFIER or len(set(c.text)) < many}


def suggest_label(table: Table, reasons: dict[str, str] | None = None) -> str | None:
    metadata = _possible_labels(table, reasons or {})
    classes = groups.class_columns(metadata)[:_MAX_CHECKED_COLUMNS]
    named = [name for name in classes if name in names.CLASS]
    named = [name for name in named if names.words(name) in ("class", "label")] or named

    def rank(name: str) -> tuple[bool, bool, bool]:
        column = metadata[name]
        is_named = any(groups.is_same_grouping(column.text, metadata[n].text) for n in named)
        return not groups.only_marks_controls(name, column), is_named, column.numbers is None

    if classes:
        return max(classes, key=rank)
    # A number that counts the rows, or steps as an axis does, is no amount.
    n_levels = {
        name: min(3, len(set(column.text) - {""}))
        for name, column in metadata.items()
        if (x := column.numbers) is not None and len(x) > 2 and not name.endswith(AS_TYPED)
        if not (name in _NO_AMOUNTS or counts_rows(x) or (len(x) > 50 and is_regular(x)))
    }
    return max((n for n in n_levels if n_levels[n] > 1), key=n_levels.__getitem__, default=None)


def _check_samples(table: Table, classes: list[str]) -> Iterator[Note]:
    """The sample column may be too coarse for the classes, or finer than the subjects."""
    samples, column = table.sample_names, table.sample_column
    conflicts = {n: _conflicts(samples, table.annotations[n].text) for n in classes if column}
    spanned = [name for name in conflicts if conflicts[name]]
    suspects = [n for n in spanned if n in names.CLASS] or spanned * (spanned == classes)
    if column and suspects:
        sample, values = next(iter(conflicts[label := suspects[0]].items()))
        parts = [*spanned, column]
        n = len(set(groups.combine(table.annotations[name].text for name in parts)))
        yield warning(
            "sample_spans_classes",
            f"Is {quoted(column)} enough to tell the samples apart? {len(conflicts[label])} of its "
            f"{table.n_samples} values come with more than one {quoted(label)}: {quoted(sample)} "
            f"with {listing(values, 4)}. If those are different samples, combine "
            f"{listing(parts)}. Until then, rows that share a value stay in one fold.",
            fix(f"Combine {listing(parts)} ({count(n, 'sample')})", sample_column=[*parts]),
        )
    for name, subjects in _metadata(table).items():
        n = len(set(subjects.text)) if name in names.SUBJECT and all(subjects.text) else 0
        if 2 < n < table.n_samples and groups.is_nested(samples, subjects.text):
            yield warning(
                "several_samples_per_subject",
                f"{count(table.n_samples, 'sample')} come from {n} values of {quoted(name)}. To "
                "learn how a model does on new individuals, make that the sample column.",
                fix(f"Use {name} as the sample", sample_column=name),
            )


def _conflicts(samples: list[str], labels: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    pairs = [] if groups.is_nested(samples, labels) else zip(samples, labels, strict=True)
    for sample, label in dict.fromkeys(pairs):
        found[sample] += filter(None, [label])
    return {sample: values for sample, values in found.items() if len(values) > 1}


def _check_names(
    table: Table, classes: list[str], options: ImportOptions, merged: list[str]
) -> Iterator[Note]:
    for name in filter(None, [table.sample_column, *classes]):
        text = table.annotations[name].text
        if twins := [" and ".join(map(quoted, each)) for each in similar_names(text)]:
            yield warning(
                "similar_names",
                f"{quoted(name)} has names that differ only by letter case, spacing or a full "
                f"stop, and count as different: {listing(twins, 3)}.",
                fix("Merge them", merge_similar=[*merged, name]),
            )
        if text[0] and len(text) / 2 < text.count("") == len(text) - len(set(text)) + 1:
            yield warning(
                "labels_typed_once",
                f"{quoted(name)} gives each value once and is empty below it. Rows without a "
                "label are left out of an analysis.",
                fix("Repeat the value above", fill_down=[*(options.fill_down or []), name]),
            )


def _check_rows(table: Table) -> Iterator[Note]:
    samples, firsts = table.sample_names, table.first_identical_row
    copies = [(row, firsts[row]) for row in np.flatnonzero(firsts != np.arange(table.n_rows))]
    pairs = [f"{samples[a]} = {samples[b]}" for a, b in copies if samples[a] != samples[b]]
    if table.sample_column is None:
        message = "No column names the samples, so rows are taken as independent."
        repeats = f" Identical rows stay together ({count(len(copies), 'repeat')})."
        yield info("no_sample_column", message + repeats if copies else message)
    elif pairs and len(table.feature_names) >= 3:
        message = "Rows with different sample names are identical in every feature"
        yield warning("identical_rows", f"{message}: {listing(pairs, 4)}.")
    if table.feature_names and len(empty := np.flatnonzero(np.isnan(table.features).all(axis=1))):
        shown = listing(f"{row + 1} ({samples[row]})" for row in empty)
        yield warning("empty_rows", f"Every feature is missing in table row {shown}.")


def _left_out(table: Table, options: ImportOptions, reasons: dict[str, str]) -> Iterator[Note]:
    by_reason = defaultdict(list)
    for name, column in _metadata(table).items():
        if name in reasons and name not in options.roles:
            is_odd = column.numbers is None and any(column.text) and name not in names.DESCRIPTION
            by_reason[reasons[name], is_odd or reasons[name].endswith(CUT_FROM_IT)].append(name)
    for (reason, is_doubtful), found in by_reason.items():
        promote = fix("Use as features", roles={**options.roles, **dict.fromkeys(found, "feature")})
        fixes = [] if reason in (WITH_UNITS, NO_VALUES) else [promote]
        message = f"Not among the features ({reason}): {listing(found)}."
        yield (warning if is_doubtful else info)("not_features", message, *fixes)
