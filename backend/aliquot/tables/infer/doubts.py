"""What is worth a look in a table that was read without error, and which label it suggests."""

from collections import Counter, defaultdict
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.groups import (
    MAX_REPLICATES,
    MIN_UNNAMED_SAMPLES,
    class_columns,
    combine,
    is_bookkeeping,
    is_nested,
    is_same_grouping,
    only_marks_controls,
)
from aliquot.tables.infer.giveaways import CUT_FROM_IT
from aliquot.tables.infer.name_labels import offer_labels
from aliquot.tables.infer.roles import NEVER_A_LABEL, NO_VALUES, WITH_UNITS
from aliquot.tables.infer.samples import AS_TYPED, Samples
from aliquot.tables.infer.spelling import similar_names
from aliquot.tables.layouts.axis import is_regular
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.options import ImportOptions
from aliquot.tables.table import Annotation, Table

_MAX_CHECKED_COLUMNS = 30


def advise(
    table: Table, options: ImportOptions, reasons: dict[str, str], samples: Samples
) -> list[Note]:
    classes = class_columns(_possible_labels(table, reasons))[:_MAX_CHECKED_COLUMNS]
    notes = [
        None if samples.is_generated else _sample_spans_classes(table, classes),
        _subjects(table),
        *_near_twins(table, classes, options.merge_similar or samples.mended),
        _identical_rows(table),
        _empty_rows(table),
        _labels_typed_once(table, classes, options),
        *_left_out(table, options, reasons),
        None if suggest_label(table, reasons) else offer_labels(table, options, samples),
    ]
    return [note for note in notes if note]


def _metadata(table: Table) -> dict[str, Annotation]:
    return {n: table.annotations[n] for n in table.column_names if table.role(n) == "metadata"}


def _possible_labels(table: Table, reasons: dict[str, str]) -> dict[str, Annotation]:
    """A title that only a few rows share names a specimen, not a class."""
    many = max(MIN_UNNAMED_SAMPLES, table.n_rows / MAX_REPLICATES)
    return {
        name: column
        for name, column in _metadata(table).items()
        if reasons.get(name) not in NEVER_A_LABEL
        and not (name in names.IDENTIFIER and len(set(column.text)) >= many)
    }


def suggest_label(table: Table, reasons: dict[str, str] | None = None) -> str | None:
    metadata = _possible_labels(table, reasons or {})
    classes = class_columns(metadata)[:_MAX_CHECKED_COLUMNS]
    named = [name for name in classes if name in names.CLASS]
    named = [name for name in named if names.words(name) in ("class", "label")] or named

    def rank(name: str) -> tuple[bool, bool, bool]:
        column = metadata[name]
        is_named = any(is_same_grouping(column.text, metadata[each].text) for each in named)
        return not only_marks_controls(name, column), is_named, column.numbers is None

    if classes:
        return max(classes, key=rank)
    n_levels = {
        name: min(3, len(set(column.text) - {""}))
        for name, column in metadata.items()
        if column.numbers is not None
        and table.n_rows > 2
        and not (is_bookkeeping(name) or name.endswith(AS_TYPED))
        and not (name in names.IDENTIFIER or name in names.CLOCK or _counts(column.numbers))
    }
    best = max(n_levels, key=n_levels.__getitem__, default=None)
    return best if best and n_levels[best] > 1 else None


def _counts(values: NDArray[np.float64]) -> bool:
    """Whether it numbers the rows, in any order and with gaps, or steps as an axis does."""
    steps = np.diff(np.sort(values))
    is_serial = (steps >= 1).all() and not (values % 1).any() and np.mean(steps == 1) > 0.7
    return bool(is_serial or (len(values) > 50 and is_regular(values)))


def _sample_spans_classes(table: Table, classes: list[str]) -> Note | None:
    if table.sample_column is None:
        return None
    samples = table.sample_names
    labels = {name: table.annotations[name].text for name in classes}
    conflicts = {n: _conflicts(samples, t) for n, t in labels.items() if not is_nested(samples, t)}
    spanned = [name for name in conflicts if conflicts[name]]
    named = [name for name in spanned if name in names.CLASS]
    if not spanned or (len(spanned) < len(classes) and not named):
        return None
    label = (named or spanned)[0]
    sample, values = next(iter(conflicts[label].items()))
    parts = [*spanned, table.sample_column]
    n_combined = len(set(combine(table.annotations[name].text for name in parts)))
    return warning(
        "sample_spans_classes",
        f"Is {quoted(table.sample_column)} enough to tell the samples apart? "
        f"{len(conflicts[label])} of its {table.n_samples} values come with more than one "
        f"{quoted(label)}: {quoted(sample)} with {listing(values, 4)}. If those are different "
        f"samples, combine {listing(parts)}. Until then, rows that share a value stay in one fold.",
        fix(f"Combine {listing(parts)} ({count(n_combined, 'sample')})", sample_column=[*parts]),
    )


def _conflicts(samples: list[str], labels: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for sample, label in dict.fromkeys(compress(zip(samples, labels, strict=True), labels)):
        found[sample].append(label)
    return {sample: values for sample, values in found.items() if len(values) > 1}


def _subjects(table: Table) -> Note | None:
    for name, column in _metadata(table).items():
        n = len(set(column.text)) if name in names.SUBJECT and all(column.text) else 0
        if 2 < n < table.n_samples and is_nested(table.sample_names, column.text):
            return warning(
                "several_samples_per_subject",
                f"{count(table.n_samples, 'sample')} come from {n} values of {quoted(name)}. To "
                "learn how a model does on new individuals, make that the sample column.",
                fix(f"Use {name} as the sample", sample_column=name),
            )
    return None


def _near_twins(table: Table, classes: list[str], merged: list[str]) -> list[Note]:
    return [
        warning(
            "similar_names",
            f"{quoted(name)} has names that differ only by letter case, spacing or a full stop, "
            f"and count as different: {listing((' and '.join(map(quoted, t)) for t in twins), 3)}.",
            fix("Merge them", merge_similar=[*merged, name]),
        )
        for name in filter(None, [table.sample_column, *classes])
        if (twins := similar_names(table.annotations[name].text))
    ]


def _identical_rows(table: Table) -> Note | None:
    samples = table.sample_names
    firsts = table.first_identical_row
    copies = [(row, firsts[row]) for row in np.flatnonzero(firsts != np.arange(table.n_rows))]
    if table.sample_column is None:
        message = "No column names the samples, so rows are taken as independent."
        if copies:
            message += f" Identical rows stay together ({count(len(copies), 'repeat')})."
        return info("no_sample_column", message)
    pairs = [f"{samples[a]} = {samples[b]}" for a, b in copies if samples[a] != samples[b]]
    if not pairs or len(table.feature_names) < 3:
        return None
    message = "Rows with different sample names are identical in every feature"
    return warning("identical_rows", f"{message}: {listing(pairs, 4)}.")


def _empty_rows(table: Table) -> Note | None:
    rows = np.flatnonzero(np.isnan(table.features).all(axis=1))
    if not len(rows) or not table.feature_names:
        return None
    shown = listing(f"{row + 1} ({table.sample_names[row]})" for row in rows)
    return warning("empty_rows", f"Every feature is missing in table row {shown}.")


def _labels_typed_once(table: Table, classes: list[str], options: ImportOptions) -> Note | None:
    for name in classes:
        text = table.annotations[name].text
        counts = Counter(text)
        if text[0] and counts.pop("", 0) > len(text) / 2 and max(counts.values()) == 1:
            return warning(
                "labels_typed_once",
                f"{quoted(name)} gives each value once and is empty below it. Rows without a "
                "label are left out of an analysis.",
                fix("Repeat the value above", fill_down=[*(options.fill_down or []), name]),
            )
    return None


def _left_out(table: Table, options: ImportOptions, reasons: dict[str, str]) -> list[Note]:
    by_reason = defaultdict(list)
    for name, column in _metadata(table).items():
        if name in reasons and name not in options.roles:
            is_doubtful = reasons[name].endswith(CUT_FROM_IT) or (
                column.numbers is None and any(column.text) and not names.describes_rows(name)
            )
            by_reason[reasons[name], is_doubtful].append(name)
    notes = []
    for (reason, is_doubtful), found in by_reason.items():
        promote = fix("Use as features", roles={**options.roles, **dict.fromkeys(found, "feature")})
        fixes = [] if reason in (WITH_UNITS, NO_VALUES) else [promote]
        message = f"Not among the features ({reason}): {listing(found)}."
        notes.append((warning if is_doubtful else info)("not_features", message, *fixes))
    return notes
