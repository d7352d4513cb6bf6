"""Labels that hide in the sample names, offered when no column holds one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from aliquot.errors import listing
from aliquot.tables.groups import is_nested, is_same_grouping
from aliquot.tables.infer.derived import name_part
from aliquot.tables.infer.samples import Samples
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.notes import Note, fix, info
from aliquot.tables.options import ImportOptions, NamePart, NamePattern
from aliquot.tables.table import Table

_MAX_OFFERS = 3
_MAX_ROWS = 2000
_LETTER = r"[^\W\d_]"
_MAX_WORDS_LENGTH = 160


def offer_labels(table: Table, options: ImportOptions, samples: Samples) -> Note:
    offers: list[tuple[NamePart | NamePattern, list[str]]] = []
    if samples.column and not samples.is_generated:
        [name] = unique_names(["label"], table.column_names)
        typed = table.annotations[samples.full_names or samples.column].text[:_MAX_ROWS]
        owners = table.sample_names[:_MAX_ROWS]
        for rule, values in _candidates(name, samples.column, typed):
            sizes = Counter(dict(zip(owners, values, strict=True)).values())
            if (
                all(values)
                and is_nested(owners, values)
                and 2 <= len(sizes) <= sizes.total() / 3
                and min(sizes.values()) >= 2
                and not any(is_same_grouping(values, other) for _, other in offers)
            ):
                offers.append((rule, values))
    derived = [rule.model_dump() for rule in options.derived]
    fixes = (
        fix(
            f"Label from names: {listing(dict.fromkeys(values), 4)}",
            derived=[*derived, rule.model_dump()],
        )
        for rule, values in offers[:_MAX_OFFERS]
    )
    message = "No column looks like a label. Build one from part of the names, or join a file."
    return info("no_label", message, *fixes)


def _candidates(
    name: str, column: str, typed: list[str]
) -> Iterator[tuple[NamePart | NamePattern, list[str]]]:
    for part in (0, -1, 1, -2):
        rule = NamePart(kind="part", name=name, column=column, first=part, last=part)
        yield rule, [name_part(text, rule) for text in typed]
    for words in _dividing_words(typed):
        if len(choice := "|".join(words)) <= _MAX_WORDS_LENGTH:
            pattern = f"(?<!{_LETTER})({choice})(?!{_LETTER})"
            found = [match[1] if (match := re.search(pattern, text)) else "" for text in typed]
            yield NamePattern(kind="pattern", name=name, column=column, pattern=pattern), found


def _dividing_words(typed: list[str]) -> Iterator[list[str]]:
    """Sets of words of which each name has exactly one, wherever it stands: GLU, RS or HONEY."""
    rows_of = defaultdict(set)
    for row, text in enumerate(typed):
        for word in re.findall(f"{_LETTER}+", text):
            rows_of[word].add(row)
    common = sorted(rows_of, key=lambda word: (len(word) == 1, -len(rows_of[word])))[:100]
    for first in common[:10]:
        words, covered = [first], set(rows_of[first])
        for word in common:
            if covered.isdisjoint(rows_of[word]):
                words.append(word)
                covered |= rows_of[word]
        if len(covered) == len(typed):
            yield words
