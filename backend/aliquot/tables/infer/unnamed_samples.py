"""Samples that no column names, but that replicate numbers or recurring values give away."""

from collections.abc import Collection, Mapping

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables import vocabulary as names
from aliquot.tables.groups import (
    MAX_REPLICATES,
    MIN_UNNAMED_SAMPLES,
    class_columns,
    codes_of,
    combine,
    is_nested,
    is_same_grouping,
)
from aliquot.tables.infer.roles import restarts
from aliquot.tables.notes import Note, fix, info, quoted, warning
from aliquot.tables.table import Annotation

Inferred = tuple[list[str] | None, list[Note]]
"""The sample of each row, if it can be told."""


def infer_samples(annotations: Mapping[str, Annotation], settled: Collection[str]) -> Inferred:
    """`settled` are the columns that the user has built or given a role."""
    candidates = [name for name in annotations if name not in settled]
    counter = next((name for name in candidates if name in names.REPLICATE), None)
    groups, notes = _by_replicate_numbers(annotations, counter) if counter else (None, [])
    if groups:
        return groups, notes
    classes = {name: annotations[name].text for name in class_columns(annotations)}
    for name in candidates:
        others = [text for other, text in classes.items() if other != name]
        if groups := _by_shared_value(name, annotations[name], others):
            return _grouped(groups, f"rows that share their {quoted(name)}")
    return None, notes


def _by_replicate_numbers(annotations: Mapping[str, Annotation], counter: str) -> Inferred:
    text, numbers = annotations[counter].text, annotations[counter].numbers
    if len(set(text)) == len(text):
        return None, []  # It counts the rows, as the order of runs does.
    blocks = restarts(codes_of(text) if numbers is None else numbers)
    classes = [annotations[name].text for name in class_columns(annotations)]
    combined = combine(classes)
    if len(classes) > 1 and len(set(zip(combined, text, strict=True))) == len(text):
        groups, how = combined, "agree in " + listing(class_columns(annotations))
    elif blocks is not None and all(is_nested(blocks.tolist(), c) for c in classes[:1]):
        groups, how = [f"Sample {block + 1}" for block in blocks], "follow each other"
    else:
        message = (
            f"{quoted(counter)} counts replicates, but no column says of which sample. "
            "Rows are taken as independent until you build the sample column."
        )
        return None, [warning("unnamed_replicates", message)]
    if len(set(groups)) == len(groups) or any(is_same_grouping(groups, c) for c in classes):
        return None, []
    return _grouped(groups, f"the replicates counted in {quoted(counter)} that {how}")


def _by_shared_value(name: str, column: Annotation, classes: list[list[str]]) -> list[str] | None:
    """A bottle's number, or a reference value copied to each of its spectra."""
    is_number = name in names.COUNTER
    if column.numbers is None or np.isnan(column.numbers).any() or name in names.DESIGN:
        return None
    if name in names.REPLICATE or (name in names.CLASS and name not in names.REFERENCE):
        return None
    blocks = column.numbers if is_number else np.cumsum(np.diff(column.numbers, prepend=0) != 0)
    codes = codes_of(blocks.tolist()).tolist()
    sizes = np.bincount(codes)
    is_in_class = any(len(set(text)) < len(sizes) and is_nested(codes, text) for text in classes)
    if (
        len(sizes) < MIN_UNNAMED_SAMPLES
        or np.mean((sizes > 1) & (sizes <= MAX_REPLICATES)) < 0.8
        # Levels that come again, and whole numbers that may be classes, are the design.
        or len(set(column.text)) < 0.7 * len(sizes)
        or not (is_number or is_in_class or (column.numbers % 1).any())
        or any(is_same_grouping(column.text, text) for text in classes)
    ):
        return None
    return [f"Sample {code + 1}" for code in codes]


def _grouped(groups: list[str], members: str) -> Inferred:
    message = (
        f"No column names the samples, so {members} are one sample, which gives "
        f"{count(len(set(groups)), 'sample')}."
    )
    undo = fix("Every row is its own sample", group_replicates=False)
    return groups, [info("replicates_grouped", message, undo)]
