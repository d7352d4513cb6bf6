"""Replicates that hide in names: `oil3_a`, `oil3_b`. Serial numbers (`HU_011`) are not such."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from aliquot.tables import vocabulary
from aliquot.tables.cells.notation import without_spacing
from aliquot.tables.groups import MAX_REPLICATES, class_columns, is_nested, is_same_grouping
from aliquot.tables.table import Annotation

MANY_STEMS = 5
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi"]
FILE_EXTENSION = re.compile(
    r"\.(csv|txt|sp[ac]?|dx|jdx|dpt|asc|asd|mz(ml|xml)|raw|cdf|d|png|jpe?g|tiff?)$", re.IGNORECASE
)
_MARK = (
    r"(?:tech)?(?:rep(?:l|licate|eat)?|scan|inj(?:ection)?|dup)"
    r"[\s_.#-]*(?P<suffix>\d+|[a-z](?![a-z]))"
)
_MARKED = re.compile(rf"(?P<stem>.*?)[\s_.,(-]*(?<![a-z]){_MARK}\)?(?P<rest>.*)", re.IGNORECASE)
_TURN = r"(?:run|trial|spot|shot|pos|meas(?:urement)?|spectrum)[ _-]?"
_TIME_STAMP = re.compile(r"[ _-]20\d{6}(?:[ _T-]?\d{4,6})?$")
_DATE = re.compile(r"(19|20)\d\d-[01]\d-[0-3]\d")
_SUFFIXES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<stem>.*?\S)(?:[\s_.,#/-]+(?:r|m|{_TURN})?|(?<=\d)r|\s*\()(?P<suffix>\d{{1,5}})\)?",
        rf"(?P<stem>.*?\S)(?:[\s_.,#/-]+(?:{_TURN})?|(?<=\d)|\s*\()(?P<suffix>[a-z])\)?",
        r"(?P<stem>.*?\S)[\s_.,#/-]+(?P<suffix>i{1,3}|iv|vi?)",
    )
]


@dataclass(frozen=True)
class Series:
    """Names split into a stem and a place in a series."""

    stems: list[str]
    places: list[int | None]
    is_marked: bool
    """The names say so themselves: `rep2`."""

    @cached_property
    def n_recurring(self) -> int:
        """Stems that come with more than one suffix."""
        return sum(len(places) > 1 for places in self._by_stem.values())

    def is_short_and_recurring(self) -> bool:
        series = [places for places in self._by_stem.values() if len(places) > 1]
        from_the_start = [
            places
            for places in series
            if min(places) <= 1 and max(places) <= min(MAX_REPLICATES, 2 * len(places))
        ]
        return len(from_the_start) >= max(2, 0.7 * len(series))

    def is_long_and_uniform(self) -> bool:
        """Many stems, each with the same series from its start: twenty scans of every tablet."""
        first, *others = self._by_stem.values()
        is_whole = min(first) <= 1 < len(first) >= max(first)
        return is_whole and len(others) + 1 >= MANY_STEMS and all(each == first for each in others)

    @cached_property
    def _by_stem(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for stem, place in zip(self.stems, self.places, strict=True):
            found[stem].add(place or 0)
        return found


def find_series(names: list[str]) -> Series | None:
    """The way of cutting a suffix that joins the most names, if any joins two."""
    bare = [
        _TIME_STAMP.sub("", FILE_EXTENSION.sub("", name))
        if len(name) < 150 and not _DATE.fullmatch(name)
        else ""
        for name in names
    ]
    patterns = [each for each in (_MARKED, *_SUFFIXES) if any(map(each.fullmatch, bare))]
    best = max(
        (_split(names, bare, pattern) for pattern in patterns),
        default=None,
        key=lambda s: (
            s.is_marked and s.n_recurring > 0,
            s.is_short_and_recurring(),
            -len(set(s.stems)),
        ),
    )
    return best if best and best.n_recurring else None


def _split(names: list[str], bare: list[str], pattern: re.Pattern[str]) -> Series:
    spelling: dict[str, str] = {}
    stems, places = [], []
    for name, match in zip(names, map(pattern.fullmatch, bare), strict=True):
        stem = name
        if match:
            stem = (match["stem"] + match.groupdict().get("rest", "")).strip(" _.,-") or name
        stems.append(spelling.setdefault(without_spacing(stem), stem))
        places.append(_place(match["suffix"].lower(), pattern is _SUFFIXES[-1]) if match else None)
    return Series(stems, places, pattern is _MARKED)


def _place(suffix: str, is_roman: bool) -> int:
    if suffix.isdecimal():
        return int(suffix)
    return (
        _ROMAN.index(suffix) + 1 if is_roman and suffix in _ROMAN else ord(suffix[0]) - ord("a") + 1
    )


def are_replicates(series: Series, others: Mapping[str, Annotation]) -> bool | None:
    """True if so, False for serial numbers, None where they could be either.

    `Control_1` to `Control_6` beside `Treated_1` to `Treated_6` are usually twelve samples of two
    classes, so a few stems need further evidence, and so do stems that are themselves the classes.
    """
    if series.is_marked:
        return True
    is_short = series.is_short_and_recurring()
    if not (is_short or series.is_long_and_uniform()):
        return False

    stems = series.stems
    classes = {name: others[name].text for name in class_columns(others)}
    if any(is_nested(stems, c) and len(set(c)) < len(set(stems)) for c in classes.values()):
        return True
    same = [name for name, text in classes.items() if is_same_grouping(stems, text)]
    if any(name in vocabulary.CLASS for name in same):
        return None  # Grouping would leave one sample in each class.
    quantities = {
        name: column.text
        for name, column in others.items()
        if column.numbers is not None and len(set(column.text)) > 2
    }
    if any(n not in vocabulary.CLASS and is_nested(stems, text) for n, text in quantities.items()):
        return True
    if not is_short or any(
        name in vocabulary.REFERENCE and len(set(text)) == len(text)
        for name, text in quantities.items()
    ):
        return None  # Replicates would share their reference value.
    is_numbered = len({re.sub(r"\d+", "", stem) for stem in stems}) * 2 <= len(set(stems))
    is_many = series.n_recurring >= MANY_STEMS
    return ((is_numbered and is_many) if same else (is_numbered or is_many)) or None
