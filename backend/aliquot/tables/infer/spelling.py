"""Names that differ only by letter case, spacing or a full stop."""

import unicodedata
from collections import Counter, defaultdict

from aliquot.errors import listing
from aliquot.tables.cells.notation import without_spacing
from aliquot.tables.groups import class_columns
from aliquot.tables.infer.columns import Columns
from aliquot.tables.infer.samples import Samples
from aliquot.tables.notes import Note, fix, quoted, warning
from aliquot.tables.table import Annotation

_SHORTEST_WORD = 4
"""Case tells shorter ones apart: Co and CO, Aa and AA."""


def similar_names(text: list[str]) -> list[list[str]]:
    """Sets of values that differ only by case, spacing or a full stop, the commonest first."""
    counts = Counter(text)
    found = defaultdict(list)
    for value in counts:
        folded = unicodedata.normalize("NFKC", value).casefold()
        found[without_spacing(folded).removesuffix(".")].append(value)
    twins = (values for key, values in found.items() if key and len(values) > 1)
    return [sorted(values, key=lambda value: -counts[value]) for values in twins]


def with_similar_merged(column: Annotation) -> Annotation:
    usual = {value: values[0] for values in similar_names(column.text) for value in values}
    return Annotation([usual.get(cell, cell) for cell in column.text], column.numbers)


def mend_slips(columns: Columns, samples: Samples) -> list[Note]:
    """One `BLACK` among many `Black` would otherwise be a class of its own."""
    owners = columns.annotations[samples.column].text if samples.column else None
    notes = []
    for name in class_columns(columns.annotations):
        column = columns.annotations[name]
        twins = similar_names(column.text) if name != samples.column else []
        if twins and all(_is_slip(values, column.text, owners) for values in twins):
            columns.annotations[name] = with_similar_merged(column)
            samples.mended.append(name)
            changes = listing(
                f"{quoted(odd)} as {quoted(usual)}" for usual, *rest in twins for odd in rest
            )
            undo = fix("Keep them apart", merge_similar=[])
            notes.append(
                warning("slips_mended", f"In {quoted(name)}, a slip is assumed: {changes}.", undo)
            )
    return notes


def _is_slip(spellings: list[str], text: list[str], owners: list[str] | None) -> bool:
    """The odd spellings occur once, or only on samples that also have the usual one."""
    usual, *odd = spellings
    if len(usual) < _SHORTEST_WORD:
        return False
    counts = Counter(text)
    if counts[usual] >= 3 and all(counts[value] == 1 for value in odd):
        return True
    pairs = set(zip(owners or [], text, strict=False))
    return bool(pairs) and all((owner, usual) in pairs for owner, value in pairs if value in odd)
